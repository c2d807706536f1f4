// The frames round a setting: a row for a single value, and a fold for a table.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId } from "preact/hooks";
import { isLocked } from "../../classroom/links/locks";
import { world } from "../../state";
import { Button } from "../../widgets/Button";
import { name } from "../draft";
import { explained, folds, setFold } from "../editor/place";
import { idOf, type Path, startsWith } from "../model/json";
import { FindingText } from "../parts";
import { findings, findingsAt, type Slot } from "../slot";
import type { Ties } from "./props";

/** Handlers that put a setting's help on show. */
export function explains(slot: Slot): { onPointerMove: () => void; onFocusIn: () => void } {
  const explain = (): void => {
    explained.value = slot;
  };
  return { onPointerMove: explain, onFocusIn: explain };
}

export function Findings({ at }: { at: Path }): JSX.Element {
  return (
    <>
      {findingsAt(at).map((finding) => (
        <p key={finding.cause} class={`making-note ${finding.isError ? "is-error" : "is-warning"}`}>
          <b>{finding.isError ? "Error" : "Warning"}</b> <FindingText finding={finding} />
        </p>
      ))}
    </>
  );
}

/** Says where a value comes from or, if it is written here, offers to take it out. */
export function Origin({ slot }: { slot: Slot }): JSX.Element {
  if (slot.written === undefined) {
    return <span class="origin">{slot.given === undefined ? "default" : "inherited"}</span>;
  }
  return (
    <Button
      class="quiet origin"
      label={`Put back ${slot.label}`}
      title="Put back the default, or the inherited value"
      onClick={(event) => {
        // This button is about to go.
        event.currentTarget.parentElement
          ?.querySelector<HTMLElement>("input, select, textarea, button")
          ?.focus();
        slot.put(null);
      }}
      icon="reset"
    />
  );
}

function isBarredByLink({ path }: Slot): boolean {
  return world.value?.name === name.value && isLocked(world.value.locks, path);
}

type RowProps = { slot: Slot; end?: ComponentChildren; children: (ties: Ties) => ComponentChildren };

export function Row({ slot, end, children }: RowProps): JSX.Element {
  const id = useId();
  const isBarred = isBarredByLink(slot);
  const isInvalid = findingsAt(slot.path).some((finding) => finding.isError);
  return (
    <div class="setting" data-path={idOf(slot.path)} {...explains(slot)}>
      <label for={id}>{slot.label}</label>
      <fieldset
        class={`control ${slot.given === undefined ? "is-default" : ""}`}
        role="none"
        disabled={isBarred}
      >
        {children({ id, "aria-describedby": `${id}-help`, "aria-invalid": isInvalid })}
      </fieldset>
      {isBarred ? <span class="origin">locked</span> : (end ?? <Origin slot={slot} />)}
      <div id={`${id}-help`} class="remarks">
        <span hidden>{slot.help}</span>
        <Findings at={slot.path} />
      </div>
    </div>
  );
}

type FoldProps = {
  slot: Slot;
  summary: string;
  /** The settings within it, if they are not simply those under the slot's path. */
  holds?: Path[];
  startsOpen?: boolean;
  /** Controls at the end of its heading. */
  end?: ComponentChildren;
  children: ComponentChildren;
};

export function Fold({ slot, summary, holds, startsOpen = false, end, children }: FoldProps): JSX.Element {
  const id = idOf(slot.path);
  const within = findings.value.filter(({ place }) =>
    (holds ?? [slot.path]).some((path) => startsWith(place, path)),
  );
  const isOpen = folds.value.get(id) ?? (startsOpen || within.length > 0);
  // Once a fault has opened it, it must not snap shut as that is put right.
  useEffect(() => {
    if (within.length > 0 && !folds.value.has(id)) setFold(id, true);
  }, [id, within.length]);
  return (
    <fieldset class="fold" aria-label={slot.label} data-path={id}>
      <div class="fold-head" {...explains(slot)}>
        <Button
          class="quiet"
          aria-label={slot.label}
          aria-description={slot.help}
          aria-expanded={isOpen}
          onClick={() => setFold(id, !isOpen)}
        >
          <b>{slot.label}</b>
          <Mark at={holds ?? [slot.path]} />
          {!isOpen && <span class="faint">{summary}</span>}
        </Button>
        {!isBarredByLink(slot) && end}
      </div>
      <Findings at={slot.path} />
      {isOpen && <div class="fold-body">{children}</div>}
    </fieldset>
  );
}

/** A badge on something that has an error or a warning within it. */
export function Mark({ at }: { at: Path[] }): JSX.Element | null {
  const first = findings.value.find(({ place }) => at.some((path) => startsWith(place, path)));
  if (!first) return null;
  return (
    <span class={`mark ${first.isError ? "is-error" : "is-warning"}`} aria-hidden="true">
      {first.isError ? "×" : "!"}
    </span>
  );
}
