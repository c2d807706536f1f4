// The colours of a model's faces, which are relative to a coat that is chosen only when it is drawn.

import { parseColour } from "../scene/colours";
import type { Vector } from "./vector";

/** A face's sRGB colour is `coat` times the coat's, plus the rest. All run from 0 to 1. */
export type Paint = [red: number, green: number, blue: number, coat: number];

/** One paint, or one for each face by its middle and the way that it faces. */
export type Pattern = Paint | ((at: Vector, facing: Vector) => Paint);

/** The coat, with a share of another colour mixed in. */
export function tinged(colour: string, share: number): Paint {
  const [red, green, blue] = parseColour(colour).map((channel) => (channel / 255) * share);
  return [red, green, blue, 1 - share];
}

export function fixed(colour: string): Paint {
  return tinged(colour, 1);
}

export function lighter(share: number): Paint {
  return tinged("#fffaf0", share);
}

export function darker(share: number): Paint {
  return tinged("#14100e", share);
}

export const COAT = lighter(0);
export const BLACK = fixed("#1c1719");
export const WHITE = fixed("#fffdf6");
export const PINK = fixed("#f2a3a8");

/** Another paint for the faces that look down. */
export function bellied(belly: Paint, back: Paint = COAT): Pattern {
  return (_, facing) => (facing[1] < -0.35 ? belly : back);
}

/** Three bytes as 0xrrggbb. */
export function rgbToNumber(red: number, green: number, blue: number): number {
  return (red << 16) | (green << 8) | blue;
}

/** What a carcass fades towards, as a level of grey, and how far. */
export const PALLOR = { grey: 0.78, share: 0.42 };
