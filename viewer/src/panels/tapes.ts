// The path that a tape of moves would trace on open ground.

/** In moves east and north of the start. */
type Point = [east: number, north: number];

const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const STEPS: Point[] = [
  [0, 1],
  [1, 1],
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, -1],
  [-1, 0],
  [-1, 1],
];

function movesOf(text: string): string[] {
  return text.split(/[\s|]+/);
}

export function hasCompassMoves(text: string): boolean {
  return movesOf(text).some((move) => COMPASS.includes(move));
}

/** It starts at the origin, facing north. Waits and random moves are left out. */
export function traceTape(text: string): Point[] {
  const points: Point[] = [[0, 0]];
  let heading = 0;
  for (const move of movesOf(text)) {
    const eighths = COMPASS.indexOf(move.toUpperCase());
    if (eighths < 0) continue;
    heading = COMPASS.includes(move) ? eighths : (heading + eighths) % 8;
    const [east, north] = points[points.length - 1];
    points.push([east + STEPS[heading][0], north + STEPS[heading][1]]);
  }
  return points;
}
