//! Who stands on which spot. For those who take only what they touch, it does an index's job for much less.

use glam::Vec2;

use super::grid::Grid;
use crate::core::{BLOCK_ROWS, CACHE_BYTES, NO_ROW, RowSet, blocks, prefetch, with_simd};

/// In a large, sparse world distant cells share a list, to keep to this many lists for each row.
const MAX_LISTS_PER_ROW: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct CellLists {
    grid: Grid,
    /// The latest row in each list. Their number is a power of two.
    latest: Vec<u32>,
    /// By row: the one before it in its list.
    earlier: Vec<u32>,
}

impl CellLists {
    /// Lists every row, the dead too.
    pub fn rebuild(&mut self, grid: Grid, positions: &[Vec2]) {
        self.grid = grid;
        self.latest.clear();
        self.latest.resize(grid.count().min(MAX_LISTS_PER_ROW * positions.len()).next_power_of_two(), NO_ROW);
        self.earlier.resize(positions.len(), NO_ROW);
        let latest = &mut self.latest[..];
        with_simd(
            #[inline(always)]
            || {
                let mut numbers = positions.chunks(BLOCK_ROWS).map(
                    #[inline(always)]
                    |points| grid.numbers_at(points),
                );
                let (mut coming, last) = (numbers.next(), latest.len() - 1);
                for (rows, earlier) in blocks(0..positions.len()).zip(self.earlier.chunks_mut(BLOCK_ROWS)) {
                    let Some(cells) = std::mem::replace(&mut coming, numbers.next()) else { break };
                    if size_of_val(latest) > CACHE_BYTES {
                        coming.iter().flatten().for_each(|&cell| prefetch(latest, cell as usize & last));
                    }
                    for ((row, earlier), cell) in rows.zip(earlier).zip(cells) {
                        *earlier = std::mem::replace(&mut latest[cell as usize & last], row as u32);
                    }
                }
            },
        );
    }

    /// Starts to fetch the list of a cell.
    #[inline(always)]
    pub fn prefetch(&self, cell: u32) {
        prefetch(&self.latest, cell as usize & (self.latest.len() - 1));
    }

    #[inline(always)]
    fn latest_at(&self, point: Vec2) -> u32 {
        self.latest[self.grid.number_at(point) & (self.latest.len() - 1)]
    }

    /// Those of a set who may have company. It tells `coming` of the first row that each will meet, for prefetching.
    #[inline(always)]
    pub fn may_meet(&self, set: RowSet, positions: &[Vec2], coming: impl Fn(usize)) -> RowSet {
        let (cells, latest) = (self.grid.numbers_at(positions), &self.latest[..]);
        let first = |at: usize| latest[cells[at] as usize & (latest.len() - 1)];
        let met = set.those(|at| first(at) != NO_ROW);
        if size_of_val(latest) > CACHE_BYTES {
            for row in met.map(|at| first(at) as usize) {
                prefetch(&self.earlier, row);
                coming(row);
            }
        }
        met
    }

    /// The rows at a point, among others.
    #[inline(always)]
    pub fn around(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let mut next = self.latest_at(point) as usize;
        std::iter::from_fn(move || {
            self.earlier.get(next).map(|&earlier| std::mem::replace(&mut next, earlier as usize))
        })
    }
}
