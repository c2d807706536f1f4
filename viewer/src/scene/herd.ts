// Smooth motion between frames, which may come once a second or thirty times.

import type { Frame, WorldInfo } from "../protocol";

const TURN = 2 * Math.PI;

/** The body lengths covered in one cycle of the legs, and the most cycles in a second that still read as steps. */
const STRIDE_LENGTHS = 1.4;
const MAX_CYCLES_PER_SECOND = 3.5;

/** The animals of a frame, row for row, on their way from where they were drawn before it. */
export class Herd {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  /** In radians from east towards south. */
  readonly heading: Float32Array;
  /** The length of the body in world units, which grows with age. */
  readonly length: Float32Array;
  /** Where the legs are in their cycle, in radians, and how widely they swing, from 0 to 1. */
  readonly stride: Float32Array;
  readonly effort: Float32Array;
  /** Three sRGB bytes for each. */
  readonly colour: Uint8Array;

  /** What is still to go at the start, for x, y, heading and length. */
  private readonly gaps: Float32Array[];
  private readonly goals: Float32Array[];
  private readonly rows = new Map<number, number>();
  private latest: number;

  /** It takes `duration` from `began`, both in seconds, to get from `before` to `frame`. */
  constructor(
    world: WorldInfo,
    frame: Frame,
    before: Herd | null,
    private readonly began: number,
    private readonly duration: number,
  ) {
    const { id, kind, x, y, heading, size } = frame.animals;
    this.count = id.length;
    this.latest = began;
    this.x = x.slice();
    this.y = y.slice();
    this.heading = Float32Array.from(heading, (share) => (share / 256) * TURN);
    this.length = size.map((factor, row) => factor * world.kinds[kind[row]].length);
    this.stride = Float32Array.from(id, (own) => own % 7);
    this.effort = new Float32Array(this.count);
    this.colour = new Uint8Array(3 * this.count);
    this.goals = this.moving().map((column) => column.slice());
    this.gaps = this.goals.map(() => new Float32Array(this.count));

    const [width, height] = world.ground.size;
    const [gapX, gapY, gapHeading, gapLength] = this.gaps;
    for (let row = 0; row < this.count; row++) {
      this.rows.set(id[row], row);
      const old = before?.rowOf(id[row]);
      if (!before || old === undefined) continue;
      const [dx, dy] = [x[row] - before.x[old], y[row] - before.y[old]];
      // One that crosses a wrapped edge comes in from outside, and does not fly across the map.
      gapX[row] = world.ground.wraps ? shortest(dx, width) : dx;
      gapY[row] = world.ground.wraps ? shortest(dy, height) : dy;
      gapHeading[row] = shortest(this.heading[row] - before.heading[old], TURN);
      gapLength[row] = this.length[row] - before.length[old];
      this.stride[row] = before.stride[old] % TURN;
      this.effort[row] = before.effort[old];
    }
    this.advance(began);
  }

  rowOf(id: number): number | undefined {
    return this.rows.get(id);
  }

  /** Ends the move at once, with the legs in mid-stride. */
  settle(): void {
    const [gapX, gapY] = this.gaps;
    this.effort.set(gapX.map((gap, row) => (gap || gapY[row] ? 1 : this.effort[row])));
    for (const gap of this.gaps) gap.fill(0);
    this.latest = performance.now() / 1000;
  }

  /** Moves everybody to where they are at a time in seconds. */
  advance(now: number): void {
    const left = this.duration > 0 ? Math.max(0, 1 - (now - this.began) / this.duration) : 0;
    const elapsed = Math.max(0, now - this.latest);
    this.latest = now;
    this.moving().forEach((column, which) => {
      const [goal, gap] = [this.goals[which], this.gaps[which]];
      // A turn is over early in the move, so that nobody walks sideways.
      const share = column === this.heading ? left ** 3 : left;
      for (let row = 0; row < this.count; row++) column[row] = goal[row] - gap[row] * share;
    });

    const [gapX, gapY] = this.gaps;
    const easing = Math.min(1, elapsed * 10);
    for (let row = 0; row < this.count; row++) {
      const speed = left > 0 ? Math.sqrt(gapX[row] ** 2 + gapY[row] ** 2) / this.duration : 0;
      const cycles = Math.min(MAX_CYCLES_PER_SECOND, speed / (STRIDE_LENGTHS * this.length[row] || 1));
      this.stride[row] += cycles * TURN * elapsed;
      this.effort[row] += (Math.min(1, cycles * 2) - this.effort[row]) * easing;
    }
  }

  private moving(): Float32Array[] {
    return [this.x, this.y, this.heading, this.length];
  }
}

/** The difference of least magnitude on a circle. */
function shortest(difference: number, round: number): number {
  return difference - round * Math.round(difference / round);
}
