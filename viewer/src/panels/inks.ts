// Colours for marks on a panel, or on a saved picture.

import { parseColour, type Rgb } from "../scene/colours";

export type Theme = { paper: string; text: string; faint: string; grid: string; marker: string };

/** The same as the page's own colours. */
export const DARK: Theme = {
  paper: "#18212b",
  text: "#e9eef3",
  faint: "#a3b1bf",
  grid: "#2a3643",
  marker: "#f3c45b",
};

export const WHITE: Theme = {
  paper: "#ffffff",
  text: "#22272e",
  faint: "#57606a",
  grid: "#e3e7eb",
  marker: "#9a6700",
};

/** Paul Tol's muted palette, as in the written reports, but with its darkest colours lightened and put last. */
const CAUSES = [
  "#ddcc77",
  "#88ccee",
  "#7d8590",
  "#cc6677",
  "#44aa99",
  "#aa4499",
  "#999933",
  "#6655cc",
  "#117733",
  "#882255",
];

export function causeColour(position: number): string {
  // Past the palette, steps of the golden angle in hue keep neighbours apart.
  const [hue, middle] = [position * 2.399963, 120 + 30 * (position % 3)];
  return CAUSES[position] ?? toHex([0, 2.094, 4.189].map((shift) => middle + 60 * Math.cos(hue + shift)));
}

/** A colour, made just light or dark enough to stand out on the paper. */
export function legible(colour: string, theme: Theme = DARK): string {
  if (colour === DARK.text) return theme.text;
  const paper = luminance(parseColour(theme.paper));
  // Thin lines are lost sooner on a dark ground.
  const [towards, least] = paper < 0.5 ? [255, 3.5] : [0, 2];
  let rgb = parseColour(colour);
  for (let step = 0; step < 30 && contrast(luminance(rgb), paper) < least; step++) {
    rgb = rgb.map((channel) => channel + (towards - channel) * 0.05) as Rgb;
  }
  return toHex(rgb);
}

/** As the Web Content Accessibility Guidelines define these two. */
function luminance(rgb: Rgb): number {
  const [red, green, blue] = rgb.map((channel) =>
    channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: number, other: number): number {
  return (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05);
}

function toHex(channels: number[]): string {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, "0")).join("")}`;
}
