/** In a model, x leads, y is up and z is to its right. One unit is the length of its body. */
export type Vector = [x: number, y: number, z: number];

export function plus(a: Vector, b: Vector, factor = 1): Vector {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function unit(a: Vector): Vector {
  return plus([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));
}

/** Points out of the side from which the corners run anticlockwise, and is twice the area long. */
export function areaNormal([a, b, c]: Vector[]): Vector {
  return cross(plus(b, a, -1), plus(c, a, -1));
}

/** A number from 0 to 1 that looks random, and is always the same for the same whole number. */
export function scatter(seed: number): number {
  let bits = Math.imul(seed ^ (seed >>> 16) ^ 0x2c1b3c6d, 0x45d9f3b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
