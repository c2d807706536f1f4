import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { explains } from "../form/Row";
import { amountOf, rounded } from "../model/values";
import { inForce, type Slot } from "../slot";

type Props = {
  slot: Slot;
  label?: string;
  range: [least: number, most: number, step: number];
  /** With "%", the range is in per cent and the setting is a share. */
  unit?: string;
  /** These two stand in for the slot's own value, where that is not one number. */
  value?: number;
  onSlide?: (value: number) => void;
};

export function Slider({ slot, label, range: [least, most, step], unit = "", ...own }: Props): JSX.Element {
  const id = useId();
  const isShare = unit === "%";
  const value = own.value ?? rounded((amountOf(inForce(slot)) || 0) * (isShare ? 100 : 1), 6);
  // The track stretches to any value that the scenario has had, and does not shrink under the thumb.
  const reached = useRef([value, value]);
  reached.current = [Math.min(reached.current[0], value), Math.max(reached.current[1], value)];
  const slide = own.onSlide ?? ((to: number): void => slot.put(isShare ? `${to}%` : to));
  const shown = `${value.toLocaleString("en")}${isShare ? "" : " "}${unit}`;
  return (
    <div class="slider" {...explains(slot)}>
      <label for={id}>{label ?? slot.label}</label>
      <input
        id={id}
        type="range"
        min={Math.min(least, reached.current[0])}
        max={Math.max(most, reached.current[1])}
        step={step}
        value={value}
        aria-valuetext={shown}
        aria-description={slot.help}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{shown}</span>
    </div>
  );
}
