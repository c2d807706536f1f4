// The settings that matter for each source of a map.

import type { JSX } from "preact";
import { Button } from "../../widgets/Button";
import { uploadedMap } from "../actions";
import { change } from "../draft";
import { Control } from "../form/Control";
import { Entry } from "../form/Entry";
import { explains } from "../form/Row";
import { amountOf, asPair, asTyped, readQuantity } from "../model/values";
import { FileButton } from "../parts";
import { inForce, type Slot, slotIn } from "../slot";
import { Slider } from "./Slider";
import { mapEdits, presets, resized } from "./sources";

type Props = { map: Slot };

/** Short enough to read out to a class. */
const MAX_ROLLED_SEED = 9999;

function sidesOf(map: Slot): number[] {
  return asPair(inForce(slotIn(map, "size"))).map((side) => amountOf(side) || 0);
}

function Size({ map }: Props): JSX.Element {
  const size = slotIn(map, "size");
  const isGrid = inForce(slotIn(map, "one_per_cell")) === true;
  return (
    <Slider
      slot={size}
      range={isGrid ? [16, 200, 2] : [40, 2000, 2]}
      unit="units"
      value={Math.max(...sidesOf(map))}
      onSlide={(longer) => size.put(resized(inForce(size), longer))}
    />
  );
}

function Relief({ map }: Props): JSX.Element {
  return <Slider slot={slotIn(map, "relief")} range={[0, 150, 1]} unit="units" />;
}

function Obstacles({ map }: Props): JSX.Element {
  return (
    <>
      <Slider slot={slotIn(map, "trees")} range={[0, 20, 0.1]} unit="%" />
      <Slider slot={slotIn(map, "rocks")} range={[0, 10, 0.1]} unit="%" />
    </>
  );
}

function Line({ slot, label }: { slot: Slot; label?: string }): JSX.Element {
  const id = `map-${slot.key}`;
  return (
    <div class="line" {...explains(slot)}>
      <label for={id}>{label ?? slot.label}</label>
      <Control slot={slot} ties={{ id }} />
    </div>
  );
}

function MapSeed({ map }: Props): JSX.Element {
  const seed = slotIn(map, "seed");
  return (
    <div class="line" {...explains(seed)}>
      <label for="map-seed">Map seed</label>
      <Entry
        id="map-seed"
        value={asTyped(seed.given)}
        placeholder="the run's"
        onCommit={(typed) => seed.put(readQuantity(typed))}
      />
      <Button onClick={() => seed.put(1 + Math.floor(Math.random() * MAX_ROLLED_SEED))}>
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <rect x="3.5" y="3.5" width="17" height="17" rx="4" />
          <path d="M8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01" stroke-width="2.6" />
        </svg>
        Roll
      </Button>
    </div>
  );
}

export function IslandSettings({ map }: Props): JSX.Element {
  return (
    <>
      <fieldset class="presets" aria-label="Presets">
        {presets(Math.min(...sidesOf(map))).map(([name, settings]) => (
          <Button key={name} onClick={() => change(...mapEdits(settings))}>
            {name}
          </Button>
        ))}
      </fieldset>
      <Size map={map} />
      <Slider slot={slotIn(map, "land")} label="Land share" range={[5, 90, 1]} unit="%" />
      <Relief map={map} />
      <Slider slot={slotIn(map, "lakes")} range={[0, 120, 1]} />
      <Slider slot={slotIn(map, "lake_size")} range={[2, 60, 1]} unit="units" />
      <Slider slot={slotIn(map, "sea_level")} range={[-10, 20, 0.5]} unit="units" />
      <Obstacles map={map} />
      <MapSeed map={map} />
    </>
  );
}

export function FlatSettings({ map }: Props): JSX.Element {
  return (
    <>
      <p class="faint">Level land, with no water to drink.</p>
      <Size map={map} />
      <Obstacles map={map} />
      <Line slot={slotIn(map, "edges")} />
      <MapSeed map={map} />
    </>
  );
}

export function TileSettings({ map }: Props): JSX.Element {
  const tiles = slotIn(map, "tiles");
  return (
    <>
      <p class="faint">Each letter is a cell, and stands for the biome that has it as its symbol.</p>
      <Control slot={tiles} ties={{ "aria-label": "Tiles as text" }} />
    </>
  );
}

export function FileSettings({ map }: Props): JSX.Element {
  const file = asTyped(slotIn(map, "file").given);
  const isTrueScale = inForce(slotIn(map, "scale")) === true;
  return (
    <>
      <h3>{file}</h3>
      {uploadedMap.value?.name === file && <p class="faint summary">{uploadedMap.value.summary}</p>}
      <Line slot={slotIn(map, "sea_level")} />
      <Slider slot={slotIn(map, "ponds")} range={[0, 120, 1]} />
      <Line slot={slotIn(map, "nodata")} label="No data is" />
      <Line slot={slotIn(map, "crop")} label="Crop the sea" />
      <Line slot={slotIn(map, "scale")} label="True scale" />
      {!isTrueScale && <Size map={map} />}
      {!isTrueScale && <Relief map={map} />}
      {isTrueScale && /\.(png|jpe?g)$/i.test(file) && (
        <>
          <Line slot={slotIn(map, "pixel_metres")} />
          <Line slot={slotIn(map, "level_metres")} />
        </>
      )}
    </>
  );
}

export function DropZone(): JSX.Element {
  return (
    <div class="drop-zone">
      <FileButton label="Elevation file">Choose an elevation file</FileButton>
      <p class="faint">
        Or drop one here: GeoTIFF, ESRI ASCII, SRTM, PNG or JPEG, with any files of the same name.
      </p>
    </div>
  );
}
