// Where the neurons of a network stand in its drawing, and how strongly each link is drawn.

import type { Wiring } from "../../protocol";

export type Neuron = {
  role: "input" | "output" | "hidden";
  name: string;
  x: number;
  y: number;
  radius: number;
  /** The height that it has to itself. */
  row: number;
  activation: number | null;
  bias: number | null;
};

export type Link = {
  from: number;
  to: number;
  weight: number;
  /** From 0 to 1: the size of its weight, and of what it carries now, against the greatest weight. */
  strength: number;
  flow: number;
};

/** In pixels: the whole width, the room for names on each side, and the height that rows should stay within. */
export type Frame = { width: number; left: number; right: number; height: number };

export type Drawing = { height: number; neurons: Neuron[]; links: Link[]; leftOut: number };

/** More would only be a mat, and slow to draw. */
export const MAX_LINKS = 300;

/** In pixels, from one neuron to the next. An input has one line of text, an output two, and a hidden neuron none. */
const LEAST_ROW = 17;
const LEAST_OUTPUT_ROW = 28;
const MOST_ROW = 46;
const LEAST_HIDDEN_ROW = 7;

/** A name on up to `most` lines of some letters each. It breaks after a space, a bracket or an underscore where it can. */
export function wrap(name: string, letters: number, most: number): string[] {
  const lines = [""];
  for (const piece of name.replace(/\s+/g, " ").split(/(?<=[ (_])/)) {
    const last = lines[lines.length - 1];
    if (last === "" || (last + piece).trimEnd().length <= letters || lines.length >= most)
      lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines
    .map((line) => line.trim())
    .map((line) => (line.length > letters ? `${line.slice(0, letters - 1).trimEnd()}…` : line));
}

/** With `only`, just the links of that neuron are drawn. */
export function layOut(
  { inputs, outputs, activations, links }: Wiring,
  frame: Frame,
  only: number | null,
): Drawing {
  const hidden = activations.length - inputs.length - outputs.length;
  const named = Math.max(inputs.length, outputs.length);
  const height = Math.max(
    Math.min(frame.height, MOST_ROW * Math.max(named, hidden, 2)),
    LEAST_ROW * inputs.length,
    LEAST_OUTPUT_ROW * outputs.length,
    LEAST_HIDDEN_ROW * hidden,
  );
  const [west, east] = [frame.left, frame.width - frame.right];
  const column = (
    role: Neuron["role"],
    names: string[],
    x: number,
    largest: number,
  ): Omit<Neuron, "activation" | "bias">[] => {
    const row = height / names.length;
    return names.map((name, at) => ({
      role,
      name,
      x,
      y: (at + 0.5) * row,
      row,
      radius: Math.min(largest, 0.34 * row),
    }));
  };
  const size = Math.min(11, (east - west) / 17);
  const biases = new Map(links.flatMap(([from, to, weight]) => (from === null ? [[to, weight]] : [])));
  const neurons = [
    ...column("input", inputs, west, size),
    ...column("output", outputs, east, 1.3 * size),
    ...column(
      "hidden",
      Array.from({ length: hidden }, (_, at) => `hidden ${at + 1}`),
      (west + east) / 2,
      size,
    ),
  ].map((neuron, at) => ({ ...neuron, activation: activations[at], bias: biases.get(at) ?? null }));

  const greatest = links.reduce((most, [, , weight]) => Math.max(most, Math.abs(weight)), 1);
  const all = links.flatMap(([from, to, weight]): Link[] => {
    if (from === null || (only !== null && from !== only && to !== only)) return [];
    const strength = Math.abs(weight) / greatest;
    return [{ from, to, weight, strength, flow: strength * Math.min(1, Math.abs(activations[from] ?? 0)) }];
  });
  // The order goes by weight alone, so that it holds still for as long as the animal lives.
  const drawn = all.sort((a, b) => a.strength - b.strength).slice(-MAX_LINKS);
  return { height, neurons, links: drawn, leftOut: all.length - drawn.length };
}
