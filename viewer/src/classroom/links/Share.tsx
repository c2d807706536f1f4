// A link to the run, and the run as files.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import * as draft from "../../making/draft";
import type { Locks, Shared, WorldInfo } from "../../protocol";
import { keepsRuns, status } from "../../state";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Copyable, Fault, reasonOf } from "../parts";
import { isLike, keptSignal } from "../storage";
import { addressOf } from "./address";
import { downloadReplay, downloadTable } from "./downloads";
import { LockChooser, NO_LOCKS } from "./LockChooser";

/** Some mail and classroom programs cut an address at about this length. */
const SAFE_LENGTH = 2000;

function locksAnything({ settings, allBut, seed, tools }: Locks): boolean {
  return settings.length > 0 || allBut || seed || tools;
}

/** By scenario: the locks that were last chosen. */
const chosen = keptSignal<Record<string, Locks | undefined>>("locks", {});

export function Share({ info }: { info: WorldInfo }): JSX.Element {
  const kept = chosen.value[info.name];
  const locks = kept && isLike(kept, NO_LOCKS) ? kept : NO_LOCKS;
  const setLocks = (changed: Locks): void => {
    chosen.value = { ...chosen.value, [info.name]: changed };
  };
  const wasChanged = !!status.peek()?.commands;
  const [isWhole, setWhole] = useState(wasChanged);
  const [shared, setShared] = useState<Shared | null>(null);
  const [fault, setFault] = useState("");
  const report = (error: unknown): void => setFault(reasonOf(error));
  useEffect(() => {
    setShared(null);
    setFault("");
    ask({ type: "share", isWhole, locks: locksAnything(locks) ? locks : null }).then(setShared, report);
  }, [locks, isWhole, info.serial]);
  const address = shared ? addressOf(shared.link) : "";
  const remarks = [
    draft.text.value !== info.text &&
      "The editor has changes that are not running. Restart there to share them.",
    shared?.mapFile && `A link cannot carry ${shared.mapFile}. Send it too, to be dropped on the page first.`,
    address.length > SAFE_LENGTH &&
      "This link is long, and some programs would cut it. The replay file is safer.",
    keepsRuns.value &&
      "To open it, put the part from # after the address of a static site, or after the one that your viewer printed.",
  ];
  return (
    <Dialog title="Share" class="plain classroom">
      <div>
        <h3>A link</h3>
        <p>
          {wasChanged && !isWhole
            ? "It holds the scenario as it began and the seed, so it gives the run that Reset gives, without what was done by hand."
            : "It holds the scenario, your edits and the seed, so it gives everyone the same run."}
        </p>
        <Copyable label="Link" text={address} />
        {remarks.map(
          (remark) =>
            remark && (
              <p class="remark" key={remark}>
                {remark}
              </p>
            ),
        )}
        <Fault text={fault} />
        <label class="tick">
          <input type="checkbox" checked={isWhole} onChange={() => setWhole(!isWhole)} />
          Go on to the latest moment, with all that was done by hand on the way
        </label>
        {info.locks ? (
          <p class="faint">It has the locks of the link that you followed.</p>
        ) : (
          <LockChooser text={info.text} locks={locks} change={setLocks} />
        )}
        <h3>Files</h3>
        <div class="files">
          <Button onClick={() => downloadTable(info).catch(report)} icon="download">
            CSV
          </Button>
          <p>Numbers alive, deaths so far and gene means over time, for a spreadsheet.</p>
          <Button onClick={() => downloadReplay(info).catch(report)} icon="download">
            Replay file
          </Button>
          <p>
            Drop it on this page, or give it to <code>ecotone run</code>, to repeat the run exactly up to the
            moment shown.
          </p>
        </div>
      </div>
    </Dialog>
  );
}
