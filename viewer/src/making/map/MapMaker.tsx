import "./map.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { world } from "../../state";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Prose } from "../../widgets/Prose";
import { runDraft, uploadedMap } from "../actions";
import { change, merged, name, text, written } from "../draft";
import { explained } from "../editor/place";
import { Verdict } from "../editor/Verdict";
import { valueAt } from "../model/json";
import { asTyped } from "../model/values";
import { Outcome, SetAsideDrafts, UndoButton } from "../parts";
import { rootSlot, slotIn } from "../slot";
import { MapPreview } from "./MapPreview";
import { DropZone, FileSettings, FlatSettings, IslandSettings, TileSettings } from "./MapSettings";
import { type Source, sourceOf, switchSource } from "./sources";

const PANELS = { island: IslandSettings, flat: FlatSettings, tiles: TileSettings, file: FileSettings };

export function MapMaker(): JSX.Element {
  const seed = world.value?.seed ?? "1";
  // What was changed before this dialog opened cannot be seen in it.
  const opening = useRef(text.value).current;
  const root = rootSlot.value;
  const source = sourceOf(merged.value);
  const Panel = PANELS[source];
  return (
    <Dialog title={`The map of “${name.value}”`} class="making making-map">
      <SetAsideDrafts />
      <div class="panes">
        <div class="controls">
          {root && <Sources key={name.value} source={source} />}
          {root && <Panel map={slotIn(root, "map")} />}
          <Hint />
          <DropZone />
        </div>
        <MapPreview seed={seed} />
      </div>
      <footer>
        <Outcome />
        <Verdict />
        <UndoButton floor={opening} />
        <Button class="primary" onClick={() => runDraft(seed)} icon="play">
          Run on this map
        </Button>
      </footer>
    </Dialog>
  );
}

/** Help on the setting that the pointer or the focus is on. */
function Hint(): JSX.Element | null {
  const slot = explained.value;
  if (slot?.path[0] !== "map") return null;
  return (
    <p class="faint summary">
      <b>{slot.label}.</b> <Prose text={slot.help} />
    </p>
  );
}

function Sources({ source }: { source: Source }): JSX.Element {
  // A file or tiles stay on offer after another source has taken them out of the text.
  const known = useRef({ tiles: "", file: uploadedMap.value?.name ?? "" }).current;
  for (const key of ["tiles", "file"] as const) {
    known[key] = asTyped(valueAt(merged.value, ["map", key])) || known[key];
  }
  const button = (to: Source, label: string, content?: string): JSX.Element => (
    <Button
      aria-pressed={to === source}
      onClick={() => change(...switchSource(merged.value, written.value, to, content))}
    >
      {label}
    </Button>
  );
  return (
    <fieldset class="making-tabs" aria-label="Source of the map">
      {button("island", "Generated island")}
      {button("flat", "Flat")}
      {known.tiles && button("tiles", "Tiles", known.tiles)}
      {known.file && button("file", "File", known.file)}
    </fieldset>
  );
}
