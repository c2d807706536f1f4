// What covers a cell of the ground, by the numbers that the run sends.

export const COVER = { land: 0, sea: 1, fresh: 2, tree: 3, rock: 4, outside: 5 } as const;

export function isWater(cover: number): boolean {
  return cover === COVER.sea || cover === COVER.fresh;
}
