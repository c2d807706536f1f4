// Numbers on a grid, stored row by row from the north-west corner.

export type Grid = { readonly columns: number; readonly rows: number };

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** A number from 0 to 1 that looks random, but is always the same for the same integers. */
export function scatter(index: number, purpose: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(purpose + 1, 0x7f4a7c15);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The mean over a square that reaches `radius` cells each way, taken `passes` times. */
export function blurred(
  { columns, rows }: Grid,
  values: Float32Array,
  radius: number,
  passes = 1,
): Float32Array {
  const [result, spare] = [values.slice(), new Float32Array(values.length)];
  const line = (from: Float32Array, to: Float32Array, first: number, step: number, count: number): void => {
    let sum = 0;
    for (let at = -radius; at <= radius; at++) sum += from[first + step * clamp(at, 0, count - 1)];
    for (let at = 0; at < count; at++) {
      to[first + step * at] = sum / (2 * radius + 1);
      sum += from[first + step * Math.min(count - 1, at + radius + 1)];
      sum -= from[first + step * Math.max(0, at - radius)];
    }
  };
  for (let pass = 0; pass < passes; pass++) {
    for (let row = 0; row < rows; row++) line(result, spare, row * columns, 1, columns);
    for (let column = 0; column < columns; column++) line(spare, result, column, columns, rows);
  }
  return result;
}

/** For each cell, the nearest source and its distance in cells. With no source, itself and `far`. */
export function nearest(
  { columns, rows }: Grid,
  isSource: (cell: number) => boolean,
  far = columns + rows,
): { source: Int32Array; distance: Float32Array } {
  const source = new Int32Array(columns * rows);
  const distance = new Float32Array(columns * rows);
  for (let cell = 0; cell < source.length; cell++) {
    source[cell] = cell;
    distance[cell] = isSource(cell) ? 0 : far;
  }
  const offer = (cell: number, from: number, length: number): void => {
    if (distance[from] + length >= distance[cell]) return;
    distance[cell] = distance[from] + length;
    source[cell] = source[from];
  };
  // One sweep from the north-west corner, and one back.
  for (const way of [1, -1]) {
    for (let down = 0; down < rows; down++) {
      for (let along = 0; along < columns; along++) {
        const cell = way > 0 ? down * columns + along : source.length - 1 - (down * columns + along);
        if (along > 0) offer(cell, cell - way, 1);
        if (down === 0) continue;
        offer(cell, cell - way * columns, 1);
        if (along > 0) offer(cell, cell - way * (columns + 1), Math.SQRT2);
        if (along < columns - 1) offer(cell, cell - way * (columns - 1), Math.SQRT2);
      }
    }
  }
  return { source, distance };
}
