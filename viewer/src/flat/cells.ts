// Measures over the cells of the ground.

import type { Ground } from "../protocol";

/** The rise over one cell eastwards and southwards. */
export function slopeAt({ columns, rows, heights }: Ground, cell: number): number[] {
  const [column, row] = [cell % columns, Math.floor(cell / columns)];
  return [
    (heights[column < columns - 1 ? cell + 1 : cell] - heights[column > 0 ? cell - 1 : cell]) / 2,
    (heights[row < rows - 1 ? cell + columns : cell] - heights[row > 0 ? cell - columns : cell]) / 2,
  ];
}

/** In cells. */
export function fromEdge({ columns, rows }: Ground, cell: number): number {
  const [column, row] = [cell % columns, Math.floor(cell / columns)];
  return Math.min(column, row, columns - 1 - column, rows - 1 - row);
}

/** A mean over `reach` cells each way, in which the nearer count for more. */
export function blurred({ columns, rows }: Ground, values: Float32Array, reach: number): Float32Array {
  // Two running sums, one looking back and one ahead, make the weights a triangle at a cost that ignores `reach`.
  const pass = (from: Float32Array, step: number, count: number): Float32Array => {
    const to = new Float32Array(from.length);
    const stride = Math.abs(step);
    for (let line = 0; line < from.length / count; line++) {
      const first = line * (stride === 1 ? count : 1) + (step < 0 ? (count - 1) * stride : 0);
      let sum = (reach + 1) * from[first];
      for (let along = 0; along < count; along++) {
        sum += from[first + along * step] - from[first + Math.max(0, along - reach - 1) * step];
        to[first + along * step] = sum / (reach + 1);
      }
    }
    return to;
  };
  const across = pass(pass(values, 1, columns), -1, columns);
  return pass(pass(across, columns, rows), -columns, rows);
}
