// A small world, and a map for it.

export const MEADOW = `format = 1
title = "A meadow"
map = { size = 120, lakes = 2 }
view.mode = "2d"

[plants.clover]
founders = 60

# Counted in May.
[animals.rabbit]
founders = 20 # an estimate
eats = ["clover"]
`;

/** A cone of 40 by 30 cells, as an ESRI ASCII grid. */
export function hill(peak = 18) {
  const row = (y) =>
    Array.from({ length: 40 }, (_, x) => (peak - Math.hypot(x - 20, y - 15)).toFixed(1)).join(" ");
  const rows = Array.from({ length: 30 }, (_, y) => row(y));
  return ["ncols 40", "nrows 30", "xllcorner 500000", "yllcorner 4000000", "cellsize 30", ...rows].join(
    "\r\n",
  );
}

/** As a file input takes it. */
export function file(name: string, text: string) {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}
