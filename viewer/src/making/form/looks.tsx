// The controls for how a kind is drawn.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type Json, SHAPES, type Shape } from "../../protocol";
import { Button } from "../../widgets/Button";
import { shapesFor } from "../model/recipes";
import type { Form } from "../model/schema";
import { Portrait } from "../parts";
import { kindNamed } from "../slot";
import type { ControlProps } from "./props";

const NO_COLOUR = "#a3b1bf";

export function isShapeChoice(form: Form): boolean {
  return form.type === "choice" && form.options.some(({ value }) => value === SHAPES[0]);
}

export function asColour(value: Json | undefined): string {
  return typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value) ? value : NO_COLOUR;
}

export function ColourControl({ slot, ties }: ControlProps): JSX.Element {
  const colour =
    slot.given ?? (["biomes", "layers"].includes(slot.path[0]) ? undefined : kindNamed(slot.path[1])?.colour);
  return (
    <>
      <input
        {...ties}
        type="color"
        value={asColour(colour)}
        onChange={(event) => slot.put(event.currentTarget.value)}
      />
      <span class="faint">{colour === undefined ? "not set" : String(colour)}</span>
    </>
  );
}

export function ShapeControl({ slot, ties }: ControlProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const kind = kindNamed(slot.path[1]);
  const shape = SHAPES.find((known) => known === slot.given) ?? kind?.shape;
  const colour = asColour(kind?.colour);
  // Any kind may take any shape, but the likely ones come first.
  const shapes = [...new Set([...shapesFor(slot.path[0]), ...SHAPES])];
  return (
    <>
      <Button {...ties} class="shape" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {shape && <Portrait of={{ shape, colour }} />}
        {shape ?? "not set"}
      </Button>
      {isOpen && <ShapePicker shapes={shapes} chosen={shape} colour={colour} onPick={slot.put} />}
    </>
  );
}

type PickerProps = { shapes: Shape[]; chosen?: Shape; colour: string; onPick: (shape: Shape) => void };

export function ShapePicker({ shapes, chosen, colour, onPick }: PickerProps): JSX.Element {
  const group = useId();
  return (
    <fieldset class="shapes" aria-label="Shapes">
      {shapes.map((shape) => (
        <label key={shape}>
          <input type="radio" name={group} checked={shape === chosen} onChange={() => onPick(shape)} />
          <Portrait of={{ shape, colour }} />
          {shape}
        </label>
      ))}
    </fieldset>
  );
}
