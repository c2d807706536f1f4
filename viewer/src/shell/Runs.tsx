import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../link/client";
import type { StoredRun } from "../protocol";
import { closeDialog, world } from "../state";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Headings } from "../widgets/Headings";
import { formatTime } from "../wording";

const STATES: Partial<Record<string, string>> = {
  time: "finished",
  extinction: "died out",
  limit: "reached the limit",
  interrupt: "stopped early",
  running: "unfinished",
};

/** The runs in the database, to replay. */
export function Runs(): JSX.Element {
  const [runs, setRuns] = useState<StoredRun[] | null>(null);
  const [fault, setFault] = useState("");
  const fail = (error: Error): void => setFault(error.message);
  useEffect(() => void ask({ type: "runs" }).then(setRuns, fail), []);
  const record = world.value?.record;
  return (
    <Dialog title={record ? `Runs in ${record.file}` : "Runs"} class="plain runs">
      <div>
        <p class="fault" role="alert">
          {fault}
        </p>
        {runs?.length === 0 && <p>Nothing is being recorded.</p>}
        {runs && runs.length > 0 && (
          <table>
            <Headings of={["Run", "Scenario", "Seed", "Length", "Outcome", "Started", "Replay"]} />
            <tbody>
              {runs.map(({ run, title, seed, time, unit, state, branchedFrom, started }) => (
                <tr key={run} aria-current={run === record?.run}>
                  <th scope="row">{run}</th>
                  <td>
                    {title} {branchedFrom && <span class="faint">(a branch of run {branchedFrom})</span>}
                  </td>
                  <td>{seed}</td>
                  <td>{formatTime(time, unit)}</td>
                  <td>{STATES[state] ?? state}</td>
                  <td>{new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}</td>
                  <td>
                    <Button
                      aria-label={`Open run ${run}`}
                      disabled={run === record?.run}
                      onClick={() => ask({ type: "open", run }).then(closeDialog, fail)}
                    >
                      Open
                    </Button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </Dialog>
  );
}
