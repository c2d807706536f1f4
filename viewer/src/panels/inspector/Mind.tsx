// What goes on in an animal: its network, its rules, and what it senses, remembers and signals.

import "./mind.css";
import type { JSX } from "preact";
import type { Mind as Contents, RuleRow, SenseRow } from "../../protocol";
import { senseColour, signalColour } from "../../scene/colours";
import { world } from "../../state";
import { formatFigure } from "../../wording";
import { NetworkSection } from "./Network";

const NO_NUMBER = "no number";

export function Mind({
  mind: { rules, senses, memories, signals, hazards, network },
}: {
  mind: Contents;
}): JSX.Element {
  const unit = world.value?.unit === "seconds" ? "s" : "step";
  return (
    <>
      {network && <NetworkSection wiring={network} />}
      {rules.length > 0 && <Rules rules={rules} />}
      {senses.length > 0 && <Senses senses={senses} />}
      <Values title="Memory" pairs={memories} format={formatFigure} />
      {signals.length > 0 && (
        <section aria-label="Signals">
          <h3>Signals</h3>
          <dl class="mind-values">
            {signals.map(([name, range], at) => (
              <div key={name}>
                <dt>
                  <i class={range > 0 ? "lamp is-lit" : "lamp"} style={{ color: signalColour(at) }} /> {name}
                </dt>
                <dd class={range > 0 ? "" : "faint"}>
                  {range > 0 ? `carries ${formatFigure(range)}` : "silent"}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      <Values title="Hazards" pairs={hazards} format={(rate) => `${formatFigure(rate)} per ${unit}`} />
    </>
  );
}

function Rules({ rules }: { rules: RuleRow[] }): JSX.Element {
  return (
    <section aria-label="Rules">
      <h3>Rules</h3>
      <ol class="mind-rules">
        {rules.map(({ action, clauses, isInForce }, at) => (
          <li key={at} aria-current={isInForce}>
            <b>{action}</b>
            {clauses.map(([word, text]) => (
              <span key={word}>
                {" "}
                {word} <code>{text}</code>
              </span>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Senses({ senses }: { senses: SenseRow[] }): JSX.Element {
  return (
    <section aria-label="Senses">
      <h3>Senses</h3>
      <table class="mind-senses">
        <thead>
          <tr>
            <th scope="col">Sense</th>
            <th scope="col">Count</th>
            <th scope="col">Distance</th>
            <th scope="col">Bearing</th>
          </tr>
        </thead>
        <tbody>
          {senses.map(({ name, count, nearest }, at) => (
            <tr key={name} class={nearest ? "" : "faint"}>
              <th scope="row">
                <Dial bearing={nearest?.bearing ?? null} colour={senseColour(at)} />
                {name}
              </th>
              <td>{count === null ? NO_NUMBER : formatFigure(count)}</td>
              <td>{nearest ? formatFigure(nearest.distance) : "–"}</td>
              <td title={nearest ? `${formatFigure(nearest.bearing)} radians` : undefined}>
                {nearest ? side(nearest.bearing) : "–"}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Such as "40° left". */
function side(bearing: number): string {
  const degrees = Math.round((Math.abs(bearing) * 180) / Math.PI);
  if (degrees === 0 || degrees === 180) return degrees === 0 ? "ahead" : "behind";
  return `${degrees}° ${bearing < 0 ? "left" : "right"}`;
}

/** Straight ahead is up. */
function Dial({ bearing, colour }: { bearing: number | null; colour: string }): JSX.Element {
  return (
    <svg class="dial" viewBox="-10 -10 20 20" style={{ color: colour }} aria-hidden="true">
      <circle r="9" />
      {bearing !== null && (
        <path d="M0-7.5L4 5 0 2.5-4 5z" transform={`rotate(${(bearing * 180) / Math.PI})`} />
      )}
    </svg>
  );
}

type ValuesProps = { title: string; pairs: [string, number | null][]; format: (value: number) => string };

function Values({ title, pairs, format }: ValuesProps): JSX.Element | null {
  if (pairs.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <dl class="mind-values">
        {pairs.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value === null ? "not finite" : format(value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
