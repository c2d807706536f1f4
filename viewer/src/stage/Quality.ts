// Lowers the cost of drawing, step by step, while frames come too slowly. It never touches the run.

import type { Level } from "../scene/view";

const LEVELS: Level[] = [
  { resolution: 1, hasShadows: true },
  { resolution: 0.75, hasShadows: true },
  { resolution: 0.75, hasShadows: false },
  { resolution: 0.5, hasShadows: false },
];

/** Slower than the 30 frames a second to which a laptop on its battery may be held. */
const SLOW_SECONDS = 0.045;

/** A verdict takes this long and this many frames, so that a stall or a hidden tab cannot decide it. */
const WINDOW_SECONDS = 2;
const LEAST_FRAMES = 7;

export class Quality {
  private step = 0;
  private gaps: number[] = [];

  get level(): Level {
    return LEVELS[this.step];
  }

  /** Takes the seconds since the last frame. Gives whether the level has fallen. It never rises, so it cannot flicker. */
  note(gap: number): boolean {
    this.gaps.push(gap);
    if (this.gaps.length < LEAST_FRAMES || this.gaps.reduce((sum, own) => sum + own) < WINDOW_SECONDS)
      return false;
    const gaps = this.gaps.splice(0).sort((a, b) => a - b);
    const falls = gaps[gaps.length >> 1] > SLOW_SECONDS && this.step + 1 < LEVELS.length;
    if (falls) this.step += 1;
    return falls;
  }
}
