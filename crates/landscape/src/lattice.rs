//! Ways of walking over a rectangle of cells: neighbours, floods, and lowest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ecotone_engine::Terrain;

/// Beyond this an `f32` position can no longer tell the parts of a cell apart.
pub(crate) const MAX_CELLS_A_SIDE: u32 = 1_000_000;

/// The eight steps to a cell's neighbours, clockwise from north. The even ones cross a side.
pub(crate) const COMPASS: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A rectangle of at least one cell, numbered row by row from the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub columns: usize,
    pub rows: usize,
}

impl Lattice {
    pub fn of(terrain: &Terrain) -> Self {
        Self { columns: terrain.columns as usize, rows: terrain.rows as usize }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    pub fn index(self, x: usize, y: usize) -> usize {
        y * self.columns + x
    }

    pub fn position(self, cell: usize) -> (usize, usize) {
        (cell % self.columns, cell / self.columns)
    }

    /// The same area in cells about `spacing` times as wide.
    pub fn coarsened(self, spacing: f32) -> Self {
        let shrink = |cells: usize| ((cells as f32 / spacing).ceil() as usize).clamp(1, cells);
        Self { columns: shrink(self.columns), rows: shrink(self.rows) }
    }

    /// The cell a step away from a position, unless that is off the map.
    pub fn step(self, (x, y): (usize, usize), (east, south): (isize, isize)) -> Option<usize> {
        let (x, y) = (x.wrapping_add_signed(east), y.wrapping_add_signed(south));
        (x < self.columns && y < self.rows).then(|| self.index(x, y))
    }

    /// The cells that share a side with this one.
    pub fn beside(self, cell: usize) -> impl Iterator<Item = usize> {
        let position = self.position(cell);
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(move |step| self.step(position, step))
    }

    /// The cells that share a side or a corner with this one.
    pub fn around(self, cell: usize) -> impl Iterator<Item = usize> {
        let position = self.position(cell);
        COMPASS.into_iter().filter_map(move |step| self.step(position, step))
    }

    /// The cells on the map's edge, each once.
    pub fn edge(self) -> impl Iterator<Item = usize> {
        (0..self.rows).flat_map(move |y| {
            let stride = if y == 0 || y + 1 == self.rows { 1 } else { (self.columns - 1).max(1) };
            (0..self.columns).step_by(stride).map(move |x| self.index(x, y))
        })
    }

    /// Spreads from the seeds across the sides of cells. `claim` is offered each cell that the flood
    /// touches and says whether it takes it; it must refuse a cell that it has taken before.
    pub fn flood(self, seeds: impl IntoIterator<Item = usize>, mut claim: impl FnMut(usize) -> bool) {
        // Working in runs along a row keeps the list short and reads memory in order.
        let mut runs = Vec::new();
        for seed in seeds {
            let (x, y) = self.position(seed);
            runs.push((y, x, x));
            while let Some((y, mut x, last)) = runs.pop() {
                let row = self.index(0, y);
                while x <= last {
                    if claim(row + x) {
                        let mut west = x;
                        while west > 0 && claim(row + west - 1) {
                            west -= 1;
                        }
                        while x + 1 < self.columns && claim(row + x + 1) {
                            x += 1;
                        }
                        runs.extend((y > 0).then(|| (y - 1, west, x)));
                        runs.extend((y + 1 < self.rows).then(|| (y + 1, west, x)));
                    }
                    x += 1;
                }
            }
        }
    }

    /// The connected patch that holds `seed`, of the cells still set in `unvisited`, which it clears.
    pub fn take_patch(self, seed: usize, unvisited: &mut [bool]) -> Vec<usize> {
        let mut patch = Vec::new();
        self.flood([seed], |cell| {
            let taken = std::mem::take(&mut unvisited[cell]);
            patch.extend(taken.then_some(cell));
            taken
        });
        patch
    }

    /// Calls `visit` with each connected patch of the cells set in `members`.
    pub fn for_each_patch(self, mut members: Vec<bool>, mut visit: impl FnMut(&[usize])) {
        for seed in 0..self.cells() {
            if members[seed] {
                visit(&self.take_patch(seed, &mut members));
            }
        }
    }
}

/// Hands out cells lowest first, with ties going to the lower index.
#[derive(Default)]
pub(crate) struct LowestFirst(BinaryHeap<Reverse<u64>>);

impl LowestFirst {
    pub fn push(&mut self, level: f32, cell: usize) {
        // Flipped this way, a float's bits sort as the float does, so one comparison settles both.
        let bits = level.to_bits();
        let key = if level.is_sign_negative() { !bits } else { bits | 1 << 31 };
        self.0.push(Reverse(u64::from(key) << 32 | cell as u64));
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|Reverse(entry)| entry as u32 as usize)
    }
}
