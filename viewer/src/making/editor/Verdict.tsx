import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { dialog } from "../../state";
import { Button } from "../../widgets/Button";
import { checked, isChecking } from "../draft";
import { FindingText } from "../parts";
import { findings } from "../slot";
import { leadTo } from "./place";

/** Longer names would crowd the cause out of the line. */
const MAX_SHOWN_LENGTH = 24;

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > MAX_SHOWN_LENGTH ? `${letters.slice(0, MAX_SHOWN_LENGTH).join("")}…` : name;
}

/** The status line: the error or a warning, as a button that leads to it. */
export function Verdict(): JSX.Element {
  const [turn, setTurn] = useState(0);
  const all = findings.value;
  const at = all[0]?.isError ? 0 : turn % all.length;
  const finding = all.at(at);
  const where = finding?.path.map(shortened).join(" › ") || (finding?.line ? `line ${finding.line}` : "");
  const follow = (): void => {
    dialog.value = "editor";
    if (finding) leadTo(finding);
  };
  return (
    <div class="making-verdict" role="status" aria-label="Check" aria-busy={isChecking.value}>
      {finding ? (
        <Button
          class={`making-note ${finding.isError ? "is-error" : "is-warning"}`}
          title="Go to it"
          onClick={follow}
        >
          <b>{finding.isError ? "Error" : "Warning"}</b> {where && <u>{where}:</u>}{" "}
          <FindingText finding={finding} />
        </Button>
      ) : (
        checked.value && <span class="is-sound">✓ The settings are valid</span>
      )}
      {all.length > 1 && !all[0].isError && (
        <Button class="quiet" title="The next warning" onClick={() => setTurn(at + 1)}>
          {at + 1} of {all.length} ›
        </Button>
      )}
    </div>
  );
}
