// What an experiment shows.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { SpeciesBands } from "../../protocol";
import { Button } from "../../widgets/Button";
import { downloadCsv } from "../links/downloads";
import { TextTable } from "../parts";
import { BandCard, bandChart } from "./parts";
import type { Result } from "./Runner";

/** `control` is the setting's value there, in words. */
export type About = { title: string; name: string; unit: string; control: string };

const ARM_COLOURS = ["#56b4e9", "#e69f00"];
const ARM_NAMES = ["control", "changed"];
const MOST_CHARTS = 16;

function titleOf({ name, gene, observation, difference }: SpeciesBands): string {
  if (observation) return `${name}: ${observation}`;
  if (gene) return `${name}: the ${gene} gene`;
  if (!difference) return name;
  const [low, high] = difference;
  return `${name}: ${low > 0 ? "more than in the control" : high < 0 ? "fewer than in the control" : "no clear difference"}`;
}

/** Plants that survive grazing are always as many, and their chart would say nothing. */
function everVaries({ bands }: SpeciesBands): boolean {
  return new Set(bands.flat().flatMap(([, ...numbers]) => numbers)).size > 1;
}

export function Findings({ about, job, judgement }: Result<About>): JSX.Element {
  const charts = useMemo(
    () =>
      judgement.species.filter(everVaries).map((species) => {
        const series = species.bands.map((rows, arm) => ({
          name: ARM_NAMES[arm],
          colour: ARM_COLOURS[arm],
          rows,
        }));
        const quantity = species.gene
          ? "mean of its alleles"
          : species.observation
            ? "observed mean"
            : undefined;
        return bandChart(titleOf(species), about.unit, series, quantity);
      }),
    [judgement],
  );
  const save = (): void => {
    const observes = judgement.species.some(({ observation }) => observation);
    const last = (cell: string | null): (string | null)[] => (observes ? [cell] : []);
    const rows = judgement.species.flatMap(({ name, gene, observation, bands }) =>
      bands.flatMap((band, arm) =>
        band.map((row) => [name, gene, judgement.arms[arm], ...row, ...last(observation)]),
      ),
    );
    downloadCsv(`${about.name}-experiment.csv`, [
      ["species", "gene", "arm", ...charts[0].table()[0].slice(1), ...last("observation")],
      ...rows,
    ]);
  };
  return (
    <section class="stack results" aria-label="Results">
      <h3 aria-live="polite">
        {about.title}: {job.change?.[0]} at {job.change?.[1]} against {about.control}, over {job.replicates}{" "}
        seeds
      </h3>
      <div class="charts">
        {charts.slice(0, MOST_CHARTS).map((chart) => (
          <BandCard key={chart.title} chart={chart} />
        ))}
      </div>
      <p class="faint">
        A line is the median of the runs, and its band holds the middle 80 % of them. Below, brackets hold 95
        % intervals, and a difference is from the control. It is clear if its interval leaves out 0; about one
        in twenty will do that by chance.
      </p>
      {judgement.hitLimit > 0 && (
        <p class="remark">
          {judgement.hitLimit} runs stopped early at the limit on animals, so their arms have no mean numbers.
          Raise max_animals.
        </p>
      )}
      {judgement.tables.map(([title, rows]) => (
        <TextTable key={title} title={title} rows={rows} />
      ))}
      <p>
        <Button disabled={charts.length === 0} onClick={save} icon="download">
          CSV of the bands
        </Button>
      </p>
    </section>
  );
}
