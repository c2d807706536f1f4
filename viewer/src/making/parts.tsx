// Small pieces that the three dialogs share.

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { portrait } from "../figures/portrait";
import type { Kind } from "../protocol";
import { Button } from "../widgets/Button";
import { Prose } from "../widgets/Prose";
import { single } from "../widgets/single";
import { faultInWords } from "../wording";
import { receive, task } from "./actions";
import * as draft from "./draft";
import type { Finding } from "./slot";

export function Portrait({ of }: { of: Pick<Kind, "shape" | "colour"> }): JSX.Element {
  return <img class="making-portrait" src={portrait(of.shape, of.colour)} alt="" draggable={false} />;
}

export function FindingText({ finding }: { finding: Finding }): JSX.Element {
  return <Prose text={faultInWords(finding)} />;
}

type FileButtonProps = { label: string; children: ComponentChildren };

/** `label` names the file input itself, which the button stands in for. */
export function FileButton({ label, children }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (picker: HTMLInputElement): void => {
    void receive([...(picker.files ?? [])]);
    // Otherwise picking the same file again would do nothing.
    picker.value = "";
  };
  return (
    <>
      <Button onClick={() => input.current?.click()} icon="upload">
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label={label}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}

/** With `floor`, it does not go back past that earlier text. */
export function UndoButton({ floor = null }: { floor?: string | null }): JSX.Element {
  return (
    <Button
      disabled={draft.history.value.length === 0 || draft.text.value === floor}
      onClick={draft.undo}
      icon="reset"
    >
      Undo
    </Button>
  );
}

/** What is being waited for, or how the last action went. */
export function Outcome(): JSX.Element | null {
  const message = task.value ? { text: task.value, isFault: false } : draft.message.value;
  if (!message) return null;
  return (
    <p class={`making-note ${message.isFault ? "is-error" : ""}`} role={message.isFault ? "alert" : "status"}>
      <Prose text={message.text} />
    </p>
  );
}

/** Offers back each unsaved draft that another scenario displaced, the latest first. */
export function SetAsideDrafts(): JSX.Element | null {
  const scenarios = draft.setAside.value;
  if (scenarios.length === 0) return null;
  const discard = (scenario: draft.ScenarioText): void => {
    draft.setAside.value = scenarios.filter((other) => other !== scenario);
  };
  return (
    <div class="making-set-aside-list">
      {scenarios.toReversed().map((scenario) => (
        <div class="making-set-aside" key={scenario.text}>
          <p>Your unsaved changes to “{scenario.name}” have been set aside.</p>
          <Button onClick={single(() => draft.open(scenario))}>Bring them back</Button>
          <Button class="quiet" onClick={single(() => discard(scenario))}>
            Discard them
          </Button>
        </div>
      ))}
    </div>
  );
}
