import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Json, Shape } from "../../protocol";
import { Button } from "../../widgets/Button";
import { Options } from "../../widgets/Options";
import { Prose } from "../../widgets/Prose";
import { lastSound, merged, written } from "../draft";
import { ShapePicker } from "../form/looks";
import { overlay } from "../model/json";
import { KIND_ROSTERS, MAX_NAME_LENGTH, objectionTo } from "../model/names";
import { copyOf, freshEntry, freshLook, modelsIn, shapesFor } from "../model/recipes";
import { type Slot, slotIn } from "../slot";
import { turnTo } from "./place";
import { nounOf } from "./sections";

/** The page that adds an animal, a plant or the like. A name is enough. */
export function NewEntry({ roster }: { roster: Slot }): JSX.Element {
  const isKind = KIND_ROSTERS.includes(roster.key);
  const hasShape = isKind && roster.key !== "fields";
  const models = isKind ? modelsIn(merged.value, roster.key) : [];
  const [typed, setTyped] = useState("");
  const [model, setModel] = useState(models[0] ?? "");
  const [picked, setPicked] = useState<Shape | null>(null);
  const [objection, setObjection] = useState<string | null>(null);
  const id = useId();
  const nameBox = useRef<HTMLInputElement>(null);
  useEffect(() => nameBox.current?.focus(), []);

  const name = typed.trim().normalize();
  const { shape, colour } = freshLook(roster.key, name, lastSound.value?.kinds ?? []);
  const add = (event: Event): void => {
    event.preventDefault();
    const refusal = objectionTo(merged.value, roster.path, name);
    setObjection(refusal);
    if (refusal) return;
    const settings = model
      ? copyOf(merged.value, written.value, [roster.key, model])
      : freshEntry(merged.value, roster.key);
    const look: Json = hasShape ? { shape: picked ?? shape, colour } : isKind ? { colour } : {};
    slotIn(roster, name).put(overlay(settings, look));
    turnTo([roster.key, name]);
  };

  return (
    <form class="new-entry" onSubmit={add}>
      <header class="page-head">
        <div>
          <h3>New {nounOf(roster.key)}</h3>
          <p class="faint">
            {isKind ? (
              "A name is enough. You can change all the rest afterwards."
            ) : (
              <Prose text={roster.help} />
            )}
          </p>
        </div>
      </header>
      <div class="setting">
        <label for={id}>Name</label>
        <div class="control">
          <input
            id={id}
            ref={nameBox}
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </div>
        <div class="remarks" role="alert">
          {objection && <p class="making-note is-error">{objection}</p>}
        </div>
      </div>
      {models.length > 0 && (
        <div class="setting">
          <label for={`${id}-model`}>Starts with</label>
          <div class="control">
            <select
              id={`${id}-model`}
              value={model}
              onChange={(event) => setModel(event.currentTarget.value)}
            >
              <Options of={models.map((other) => [other, `the settings of ${other}`])} />
              <option value="">the default settings</option>
            </select>
          </div>
        </div>
      )}
      {hasShape && (
        <div class="setting">
          <span>Shape</span>
          <ShapePicker
            shapes={shapesFor(roster.key)}
            chosen={picked ?? shape}
            colour={colour}
            onPick={setPicked}
          />
        </div>
      )}
      <Button type="submit" class="primary">
        Add {nounOf(roster.key)}
      </Button>
    </form>
  );
}
