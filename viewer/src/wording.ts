// Numbers and times as the page shows them.

import type { WorldInfo } from "./protocol";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Whole from a hundred up, and else to three figures. */
export function formatNumber(number: number): string {
  return (Math.abs(number) >= 100 ? WHOLE : SHORT).format(number + 0);
}

/** Such as "1,250 s" or "1,250 steps". */
export function formatTime(time: number, unit: WorldInfo["unit"] | string): string {
  return `${formatNumber(time)} ${unit === "seconds" ? "s" : time === 1 ? "step" : "steps"}`;
}
