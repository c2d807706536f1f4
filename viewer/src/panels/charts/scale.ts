// From an axis's numbers to places along it, and the round numbers to mark.

import type { Axis } from "./chart";

type Scale = {
  ticks: number[];
  /** From 0 at the axis's start to 1 at its end. */
  shareOf: (value: number) => number;
  valueAt: (share: number) => number;
};

const FULL = new Intl.NumberFormat("en", { maximumSignificantDigits: 7 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

/** The least of 1, 2 and 5 times a power of ten that is not under `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * 0.999) ?? 10);
}

/** `room` is about how many steps between ticks fit along it. */
export function scaleOf(axis: Axis, room: number): Scale {
  return axis.isLog ? logScale(axis, room) : linearScale(axis, Math.max(2, room));
}

export function formatTick(value: number, ticks: number[]): string {
  return (ticks.some((tick) => Math.abs(tick) >= 100_000) ? COMPACT : FULL).format(value + 0);
}

function linearScale({ low, high, isWhole, isTight }: Axis, room: number): Scale {
  if (high - low <= Math.abs(high) * 1e-6) {
    const margin = Math.abs(high) / 10 || 1;
    [low, high] = [low === 0 ? 0 : low - margin, high + margin];
  }
  const step = Math.max(isWhole ? 1 : 0, roundStep((high - low) / room));
  if (!isTight) [low, high] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  const [first, last] = [Math.ceil(low / step - 1e-6), Math.floor(high / step + 1e-6)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step),
    shareOf: (value) => (value - low) / (high - low),
    valueAt: (share) => low + share * (high - low),
  };
}

/** For counts. Nothing has no logarithm, so it is put a little under the least of the rest. */
function logScale({ low, high, hasZero }: Axis, room: number): Scale {
  const rungs = Array.from({ length: 33 }, (_, at) => [1, 2, 5][at % 3] * 10 ** Math.floor(at / 3));
  const least = rungs.findLast((rung) => rung <= low) ?? 1;
  const most = rungs.find((rung) => rung >= Math.max(high, 5 * least, 5)) ?? high;
  const top = Math.log10(most);
  const bottom = Math.log10(least) - (hasZero ? Math.log10(most / least) / Math.max(2, room) : 0);
  const within = rungs.filter((rung) => rung >= least && rung <= most);
  const stride = Math.ceil((top - bottom) / (1.3 * Math.max(2, room)));
  const marked =
    within.length <= Math.max(5, room + 2)
      ? within
      : within.filter((rung) => Math.log10(rung) % stride === 0);
  const ticks = hasZero ? [0, ...marked] : marked;
  return {
    ticks,
    shareOf: (value) => (Math.max(bottom, Math.log10(Math.max(0, value))) - bottom) / (top - bottom),
    valueAt: (share) => 10 ** (bottom + share * (top - bottom)),
  };
}
