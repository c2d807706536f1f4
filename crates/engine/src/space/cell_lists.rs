//! Who stands on which spot. For those who take only what they touch, it does an index's job for much less.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;

use super::grid::Grid;
use crate::core::{NO_ROW, PerRow, RowSet, for_blocks, for_chunks, prefetch, useful_parts};

/// In a large, sparse world distant cells share a list, to keep to this many lists for each row.
const MAX_LISTS_PER_ROW: usize = 4;

/// The most rows of cells in a [strip](Numbering).
const MAX_STRIP_CELLS: u32 = 16;

/// So far along a strip are the lists of those who come a few blocks later.
const LISTS_AHEAD: usize = 1024;

/// Threads add to the lists side by side, so the order within one must never decide a result.
#[derive(Debug, Default)]
pub(crate) struct CellLists {
    numbering: Numbering,
    /// The latest row in each list.
    latest: Vec<AtomicU32>,
    /// By row: the one before it in its list.
    earlier: Vec<u32>,
    chunks: Vec<()>,
}

impl CellLists {
    /// Lists every row, the dead too.
    pub fn rebuild(&mut self, grid: Grid, positions: &[Vec2]) {
        let numbering = Numbering::new(grid, MAX_LISTS_PER_ROW * positions.len());
        self.numbering = numbering;
        self.latest.resize_with(numbering.lists(), AtomicU32::default);
        for_chunks(0..numbering.lists(), &mut self.latest[..], &mut self.chunks, |_, latest, ()| {
            latest.iter_mut().for_each(|own| *own.get_mut() = NO_ROW)
        });
        self.earlier.resize(positions.len(), NO_ROW);
        let (latest, is_shared) = (&self.latest[..], useful_parts(positions.len()) > 1);
        for_blocks(
            0..positions.len(),
            &mut self.earlier[..],
            &mut self.chunks,
            #[inline(always)]
            |first, rows, earlier, ()| {
                let numbers =
                    RowSet::first(rows).map_of(&positions[first..][..rows], |point| numbering.list_at(point));
                for ((row, earlier), number) in (first as u32..).zip(&mut earlier[..rows]).zip(numbers) {
                    prefetch(latest, number as usize + LISTS_AHEAD);
                    let list = &latest[number as usize];
                    // An atomic exchange takes several times as long as these two steps.
                    if is_shared {
                        *earlier = list.swap(row, Relaxed);
                    } else {
                        *earlier = list.load(Relaxed);
                        list.store(row, Relaxed);
                    }
                }
            },
        );
    }

    /// Those of a set who may have company, and for each the first row that it will meet.
    #[inline(always)]
    pub fn may_meet(&self, set: RowSet, positions: &[Vec2]) -> (RowSet, PerRow<u32>) {
        let (numbering, latest) = (self.numbering, &self.latest[..]);
        let mut firsts = set.map_of(positions, |point| numbering.list_at(point));
        let met = set.those(|at| {
            firsts[at] = latest[firsts[at] as usize].load(Relaxed);
            firsts[at] != NO_ROW
        });
        (met, firsts)
    }

    /// The row that is met after one, or [`NO_ROW`].
    #[inline(always)]
    pub fn after(&self, row: usize) -> u32 {
        self.earlier[row]
    }

    /// The rows at a point, among others.
    #[inline(always)]
    pub fn around(&self, point: Vec2) -> impl Iterator<Item = usize> {
        let mut next = self.latest[self.numbering.list_at(point) as usize].load(Relaxed) as usize;
        std::iter::from_fn(move || {
            self.earlier.get(next).map(|&earlier| std::mem::replace(&mut next, earlier as usize))
        })
    }
}

/// Numbers the lists along strips of cells. The animals are sorted in much the same way, so a pass over them is a pass
/// through memory.
#[derive(Clone, Copy, Debug, Default)]
struct Numbering {
    grid: Grid,
    /// A strip has 2 to this power rows of cells.
    strip_bits: u32,
    /// The bits of a cell's number that tell its list.
    mask: u32,
}

impl Numbering {
    fn new(grid: Grid, lists: usize) -> Self {
        let strip_bits = (grid.cells.y as u32).min(MAX_STRIP_CELLS).ilog2();
        Self { grid, strip_bits, mask: (lists.min(1 << 31).next_power_of_two() - 1) as u32 }
    }

    fn lists(self) -> usize {
        let rows = (self.grid.cells.y as usize).next_multiple_of(1 << self.strip_bits);
        (self.grid.cells.x as usize * rows).min(self.mask as usize + 1)
    }

    /// The list of the cell that holds a point.
    #[inline(always)]
    fn list_at(self, point: Vec2) -> u32 {
        let cell = self.grid.cell_of(point).as_uvec2();
        let in_strip = cell.y & ((1 << self.strip_bits) - 1);
        ((cell.y - in_strip) * self.grid.cells.x as u32 + (cell.x << self.strip_bits) + in_strip) & self.mask
    }
}
