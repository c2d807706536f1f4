// A contest's ranking, with its uncertainty.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Portrait } from "../../making/parts";
import type { ContestRules, Entry, Rank } from "../../protocol";
import { Button } from "../../widgets/Button";
import { Headings } from "../../widgets/Headings";
import { formatNumber } from "../../wording";
import { BandCard, bandChart } from "../lab/parts";
import type { Result } from "../lab/Runner";
import { downloadCsv } from "../links/downloads";

const HEADINGS = ["Place", "Could be", "Species", "Mean number (95 % interval)", "Seeds won", "Points"];

function headline(ranking: Rank[]): string {
  const leaders = ranking.filter(({ range }) => range[0] === 1).map(({ species }) => species);
  if (ranking[0].range[1] === 1)
    return `${ranking[0].species} wins, by more than chance is likely to explain.`;
  const rivals =
    leaders.length > 1 && leaders.length <= 4 ? ` between ${new Intl.ListFormat("en").format(leaders)}` : "";
  return `It is too close to call${rivals}. More seeds may settle it.`;
}

export function Ranking({
  rules,
  about,
  job,
  judgement,
}: Result<Entry[]> & { rules: ContestRules }): JSX.Element {
  const rows = judgement.ranking.flatMap((rank) =>
    about.filter(({ name }) => name === rank.species).map((entry) => ({ ...rank, entry })),
  );
  const chart = useMemo(() => {
    const series = rows.map(({ entry: { name, colour } }) => ({
      name,
      colour,
      rows: judgement.species.find((species) => species.name === name)?.bands[0] ?? [],
    }));
    return bandChart("Median numbers over time", "seconds", series);
  }, [judgement]);
  const top = Math.max(1, ...rows.map(({ score }) => score[2]));
  const percent = (number: number): string => `${(100 * Math.max(0, number)) / top}%`;
  const save = (): void =>
    downloadCsv("contest.csv", [
      [
        "place",
        "best place",
        "worst place",
        "species",
        "mean number",
        "low",
        "high",
        "seeds won",
        ...rules.talents.map(({ key }) => key),
      ],
      ...rows.map(({ place, range, species, score, wins, entry }) => [
        ...[place, ...range, species, ...score, wins],
        ...rules.talents.map(({ key }) => entry.points[key] ?? 0),
      ]),
    ]);
  return (
    <section class="stack results" aria-label="Results">
      <h3 aria-live="polite">{headline(judgement.ranking)}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard. */}
      <section class="scrolling" aria-label="Ranking" tabIndex={0}>
        <table>
          <Headings of={HEADINGS} />
          <tbody>
            {rows.map(({ place, range: [best, worst], score: [mean, low, high], wins, entry }) => (
              <tr key={entry.name}>
                <td>{place}</td>
                <td>{best === worst ? best : `${best} to ${worst}`}</td>
                <th scope="row">
                  <Portrait of={entry} /> <bdi>{entry.name}</bdi>
                </th>
                <td>
                  {formatNumber(mean)} ({formatNumber(Math.max(0, low))} to {formatNumber(high)})
                  <span
                    class="interval"
                    style={{ "--low": percent(low), "--mean": percent(mean), "--high": percent(high) }}
                  />
                </td>
                <td>{wins}</td>
                <td class="faint spent">
                  {rules.talents
                    .filter(({ key }) => entry.points[key])
                    .map(({ key, label }) => `${label}\u00a0${entry.points[key]}`)
                    .join(", ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="faint">
        From {job.replicates} seeds, drawn from seed {job.seed}. “Could be” gives the places that these runs
        cannot rule out.
      </p>
      <div class="charts">
        <BandCard chart={chart} />
      </div>
      <p>
        <Button onClick={save} icon="download">
          CSV of the ranking
        </Button>
      </p>
    </section>
  );
}
