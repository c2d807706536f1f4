//! Finds neighbours. Cells suit the mean density, and a crowded cell has a finer index of its own.

mod search;
#[cfg(test)]
mod tests;

use glam::{Vec2, ivec2};

use super::bins::{Bins, NO_CELL};
use super::grid::Grid;
use super::plane::Space;

/// Cells per point, for few points and for many. More cells mean fewer distances to test, but a slower rebuild.
const CELLS_PER_POINT: [f32; 2] = [2.0, 0.5];
const MAX_CELLS_PER_SIDE: f32 = 16_384.0;

/// A cell with more points than this is crowded.
const CROWD: usize = 64;

/// Levels of finer indexes. Each parts a crowd a hundredfold or more, unless it stands on one spot.
const MAX_DEPTH: u32 = 3;

/// So many points no longer fit the processor's cache.
const MANY_POINTS: usize = 16_384;

/// Many points are put in order along strips of this many rows of cells. That gives a block a compact patch of the map
/// to read, instead of a long thin one.
const STRIP_CELLS: i32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub position: Vec2,
    pub row: u32,
}

/// The positions of one kind of thing.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    space: Space,
    /// The corner of its grid.
    origin: Vec2,
    bins: Bins,
    /// The crowded cells in order, and the finer index of each. Spare ones keep their memory.
    crowded: Vec<u32>,
    finer: Vec<Index>,
    /// Working memory: the points of a crowded cell.
    crowd: Vec<Vec2>,
    /// Those that have moved or come since the last rebuild, in no order.
    strays: Vec<Entry>,
    /// The rows that it knows of, or `None` if it must be rebuilt.
    rows: Option<usize>,
}

impl Index {
    pub fn new(space: Space) -> Self {
        let (origin, crowded, finer, crowd, strays) = Default::default();
        let mut bins = Bins::default();
        bins.sort(grid_for(space.size, 0), &[], |_, _| {});
        Self { space, origin, bins, crowded, finer, crowd, strays, rows: None }
    }

    pub fn invalidate(&mut self) {
        self.rows = None;
    }

    /// Takes in new rows, and rebuilds if it is invalid or would have too many strays.
    #[inline]
    pub fn refresh<T: Sync>(
        &mut self,
        positions: &[Vec2],
        states: &[T],
        is_present: impl Fn(&T) -> bool + Sync,
        max_strays: usize,
    ) {
        match self.rows {
            Some(rows) if self.strays.len() + positions.len() - rows <= max_strays => {
                self.strays.extend(
                    (rows..positions.len()).map(|row| Entry { position: positions[row], row: row as u32 }),
                );
                self.rows = Some(positions.len());
            }
            _ => self.rebuild(positions, states, is_present),
        }
    }

    /// Moves one row without a rebuild.
    pub fn relocate(&mut self, row: usize, from: Vec2, to: Vec2) {
        if self.rows.is_some_and(|rows| row < rows) && from != to {
            self.hide(row as u32, from);
            self.strays.retain(|entry| entry.row != row as u32);
            self.strays.push(Entry { position: to, row: row as u32 });
        }
    }

    fn hide(&mut self, row: u32, position: Vec2) {
        let cell = self.cell_at(position);
        if let Some(at) = self.bins.span(cell..cell + 1).find(|&at| self.bins.rows[at] == row) {
            self.bins.hide(at);
        }
        if let Ok(number) = self.crowded.binary_search(&(cell as u32)) {
            self.finer[number].hide(row, position);
        }
    }

    /// Indexes the rows whose state is present.
    pub fn rebuild<T: Sync>(
        &mut self,
        positions: &[Vec2],
        states: &[T],
        is_present: impl Fn(&T) -> bool + Sync,
    ) {
        self.strays.clear();
        self.rows = Some(positions.len());
        self.sort(grid_for(self.space.size, positions.len()), positions, states, is_present);
        // Offsets across a wrapped edge would need windows on both sides of a finer grid.
        self.refine(if self.space.wraps { 0 } else { MAX_DEPTH });
    }

    /// The rows whose state is present, in an order in which neighbours in the list are neighbours in the world.
    /// It leaves the index invalid.
    pub fn order_by_place<T: Sync>(
        &mut self,
        positions: &[Vec2],
        states: &[T],
        is_present: impl Fn(&T) -> bool + Sync,
    ) -> &[u32] {
        let (size, mut grid) = (self.space.size, grid_for(self.space.size, positions.len()));
        if positions.len() >= MANY_POINTS {
            let cells = ivec2(grid.cells.x, (grid.cells.y / STRIP_CELLS).max(1));
            grid = Grid::new(cells, cells.as_vec2() / size);
        }
        self.invalidate();
        self.sort(grid, positions, states, is_present);
        &self.bins.rows
    }

    fn sort<T: Sync>(
        &mut self,
        grid: Grid,
        positions: &[Vec2],
        states: &[T],
        is_present: impl Fn(&T) -> bool + Sync,
    ) {
        self.bins.sort(
            grid,
            positions,
            #[inline(always)]
            |rows, cells| {
                for ((cell, &position), state) in
                    cells.iter_mut().zip(&positions[rows.clone()]).zip(&states[rows])
                {
                    *cell = grid.number_at(position) as u32 | if is_present(state) { 0 } else { NO_CELL };
                }
            },
        );
    }

    fn refine(&mut self, depth: u32) {
        self.crowded.clear();
        if depth == 0 || self.bins.fullest as usize <= CROWD {
            return;
        }
        for cell in (0..self.bins.grid.count()).filter(|&cell| self.bins.span(cell..cell + 1).len() > CROWD) {
            let (span, crowd) = (self.bins.span(cell..cell + 1), &mut self.crowd);
            crowd.clear();
            crowd.extend(span.clone().map(|at| self.bins.position(at)));
            let bounds = |[low, high]: [Vec2; 2], &point: &Vec2| [low.min(point), high.max(point)];
            let [low, high] = crowd.iter().fold([crowd[0]; 2], bounds);
            if low == high {
                continue;
            }
            if self.finer.len() == self.crowded.len() {
                self.finer.push(Self::new(self.space));
            }
            let finer = &mut self.finer[self.crowded.len()];
            let grid = grid_for(Vec2::splat((high - low).max_element().max(1e-6)), crowd.len());
            finer.origin = low;
            finer.bins.sort(
                grid,
                crowd,
                #[inline(always)]
                |rows, cells| {
                    cells
                        .iter_mut()
                        .zip(&crowd[rows])
                        .for_each(|(cell, &point)| *cell = grid.number_at(point - low) as u32);
                },
            );
            finer.bins.rows.iter_mut().for_each(|row| *row = self.bins.rows[span.start + *row as usize]);
            finer.refine(depth - 1);
            self.crowded.push(cell as u32);
        }
    }

    #[inline(always)]
    fn cell_at(&self, position: Vec2) -> usize {
        self.bins.grid.number_at(position - self.origin)
    }

    #[inline(always)]
    fn finer_in(&self, cell: usize) -> Option<&Self> {
        self.crowded.binary_search(&(cell as u32)).ok().map(|number| &self.finer[number])
    }
}

fn grid_for(size: Vec2, points: usize) -> Grid {
    let cells_per_point = CELLS_PER_POINT[usize::from(points >= MANY_POINTS)];
    let side = (size.x * size.y / (cells_per_point * points.max(1) as f32)).sqrt();
    let cells = (size / side).clamp(Vec2::ONE, Vec2::splat(MAX_CELLS_PER_SIDE)).as_ivec2();
    Grid::new(cells, cells.as_vec2() / size)
}
