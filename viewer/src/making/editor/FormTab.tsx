import "../form/form.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { checked } from "../draft";
import { idOf, type Path, valueAt } from "../model/json";
import { rootSlot, slotIn } from "../slot";
import { Contents } from "./Contents";
import { Explanation } from "./Explanation";
import { NewEntry } from "./NewEntry";
import { Page } from "./Page";
import { page, sought } from "./place";

export function FormTab(): JSX.Element {
  const sheet = useRef<HTMLElement>(null);
  const wanted = sought.value;
  useEffect(() => {
    if (!wanted || !sheet.current) return;
    reveal(sheet.current, wanted.path);
    sought.value = null;
  }, [wanted]);

  // Adding and removing take away the control that had the focus, which would then leave the dialog.
  useEffect(() => {
    if (document.activeElement === document.body) sheet.current?.focus({ preventScroll: true });
  });

  const root = rootSlot.value;
  if (!root) {
    const isBroken = checked.value?.written === null;
    return (
      <p class="making-blank">
        {isBroken ? "The form needs valid TOML. Put the error right under Text, or undo it." : "Reading…"}
      </p>
    );
  }
  // The entry on show may have been removed, or have belonged to another scenario.
  const path = page.value.length === 2 && !valueAt(root.given, page.value) ? [] : page.value;
  const slot = path.reduce(slotIn, root);
  return (
    <div class="form-tab">
      <Contents root={root} shown={path} />
      <section key={idOf(path)} ref={sheet} class="sheet" aria-label="Settings" tabIndex={-1}>
        {slot.form.type === "roster" ? <NewEntry roster={slot} /> : <Page slot={slot} />}
      </section>
      <Explanation />
    </div>
  );
}

/** Scrolls to a setting and gives it the focus. */
function reveal(sheet: HTMLElement, path: Path): void {
  const places = [...sheet.querySelectorAll<HTMLElement>("[data-path]")];
  const place = places.find(({ dataset }) => dataset.path === idOf(path));
  place
    ?.querySelector<HTMLElement>("input, select, textarea, [aria-expanded]")
    ?.focus({ preventScroll: true });
  place?.scrollIntoView({ block: place.offsetHeight < sheet.clientHeight ? "center" : "start" });
}
