import "./editor.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { world } from "../../state";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Switch } from "../../widgets/Switch";
import { applyDraft, runDraft, saveDraft } from "../actions";
import * as draft from "../draft";
import { FileButton, Outcome, SetAsideDrafts, UndoButton } from "../parts";
import { findings } from "../slot";
import { FormTab } from "./FormTab";
import { leadTo, tab } from "./place";
import { TextTab } from "./TextTab";
import { Verdict } from "./Verdict";

export function Editor(): JSX.Element {
  const [seed, setSeed] = useState(world.value?.seed ?? "");
  const isNotToml = draft.checked.value?.written === null;
  useEffect(() => {
    if (isNotToml) tab.value = "text";
  }, [isNotToml]);
  return (
    <Dialog title={`Edit “${draft.name.value}”`} class="making making-editor">
      <div class="making-bar">
        <Switch
          label="Way of editing"
          chosen={tab}
          options={[
            ["form", "Form"],
            ["text", "Text"],
          ]}
        />
        <Difference />
        <UndoButton />
        <FileButton label="Scenario file">Load</FileButton>
        <Button onClick={saveDraft} icon="download">
          Save
        </Button>
      </div>
      <SetAsideDrafts />
      {tab.value === "form" ? <FormTab /> : <TextTab />}
      <footer>
        <Outcome />
        <Verdict />
        {world.value?.allowsInterventions && (
          <Button
            title="Change the rules now, and keep the animals that are alive"
            onClick={() => applyDraft().then(leadToError)}
          >
            Apply to the running world
          </Button>
        )}
        <label class="seed">
          Seed
          <input
            value={seed}
            placeholder="random"
            readOnly={world.value?.locks?.seed && world.value.name === draft.name.value}
            inputMode="numeric"
            autocomplete="off"
            onInput={(event) => setSeed(event.currentTarget.value)}
          />
        </label>
        <Button class="primary" onClick={() => runDraft(seed.trim() || null).then(leadToError)} icon="play">
          Restart
        </Button>
      </footer>
    </Dialog>
  );
}

function leadToError(): void {
  const error = findings.value.find(({ isError }) => isError);
  if (error) leadTo(error);
}

/** Whether the draft differs from the running world. */
function Difference(): JSX.Element {
  const running = world.value;
  if (!running || running.text === draft.text.value)
    return <p class="faint">This is the world that is running.</p>;
  return (
    <p class="faint">
      This differs from the running world.{" "}
      <Button class="making-link" onClick={() => draft.open({ name: running.name, text: running.text })}>
        Go back to that
      </Button>
    </p>
  );
}
