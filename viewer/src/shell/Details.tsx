import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../link/client";
import { closeDialog, status, world } from "../state";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { formatNumber, formatTime } from "../wording";

/** What it takes to cite a run, or to repeat it. */
export function Details(): JSX.Element | null {
  const [info, now] = [world.value, status.value];
  const [seed, setSeed] = useState(info?.seed ?? "");
  const [fault, setFault] = useState("");
  if (!info || !now) return null;
  const restart = (chosen: string | null): void => {
    ask({ type: "reset", seed: chosen }).then(closeDialog, (error: Error) => setFault(error.message));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    restart(seed);
  };
  const { record } = info;
  return (
    <Dialog title="This run" class="plain">
      <div>
        <p>{info.description}</p>
        <dl>
          <dt>Scenario</dt>
          <dd>{info.name}</dd>
          <dt>Time</dt>
          <dd>
            {formatTime(now.time, info.unit)} of {formatTime(now.until * info.tickLength, info.unit)} (tick{" "}
            {formatNumber(now.tick)})
          </dd>
          <dt>Recorded</dt>
          <dd>
            {record ? `as run ${record.run} in ${record.file}` : "nowhere"}
            {record?.branchedFrom && `, a branch of run ${record.branchedFrom}`}
          </dd>
          <dt>Digest</dt>
          <dd>
            {now.digest ? (
              <code data-digest={now.digest}>{now.digest}</code>
            ) : (
              "Pause between ticks to see it."
            )}
          </dd>
        </dl>
        <form onSubmit={submit}>
          <label>
            Seed{" "}
            <input
              value={seed}
              inputMode="numeric"
              readOnly={info.locks?.seed}
              required
              onInput={(event) => setSeed(event.currentTarget.value)}
            />
          </label>
          <Button type="submit" class="primary">
            Start again
          </Button>
          <Button disabled={info.locks?.seed} onClick={() => restart(null)}>
            {info.locks?.seed ? "The link has locked the seed" : "Start with a new seed"}
          </Button>
        </form>
        <p class="fault" role="alert">
          {fault}
        </p>
      </div>
    </Dialog>
  );
}
