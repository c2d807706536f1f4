//! Points sorted by cell with a counting sort, so that a row of cells is one slice.

use std::ops::Range;

use glam::Vec2;
use wide::{f32x4, f32x8};

use super::grid::Grid;
use crate::core::{CHUNK_ROWS, for_chunks, for_parts, useful_parts};
use crate::core::{LANES, prefetch_eastward};

/// The cell of a point that is left out.
pub(super) const NO_CELL: u32 = u32::MAX;

/// Where the places after the last point are, which let a search read past the end of any slice. Its square is finite.
const FAR_AWAY: f32 = 1e18;

/// The most bands of cells that are sorted side by side. Their number has no bearing on the result.
const MAX_BANDS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Bins {
    pub grid: Grid,
    /// Where each cell's points start, with the total at the end.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// The place of each point in the list that was sorted.
    pub rows: Vec<u32>,
    /// The most points in one cell.
    pub fullest: u32,
    /// Working memory: the cell of each point, and the least and greatest in each chunk.
    cells: Vec<u32>,
    extents: Vec<[u32; 2]>,
}

impl Bins {
    /// Sorts points by the cell that `cell_of` gives for each row. Within a cell they keep their order.
    pub fn sort(&mut self, grid: Grid, points: &[Vec2], cell_of: impl Fn(Range<usize>, &mut [u32]) + Sync) {
        self.grid = grid;
        self.cells.resize(points.len(), NO_CELL);
        let extents = for_chunks(
            0..points.len(),
            &mut self.cells[..],
            &mut self.extents,
            #[inline(always)]
            |rows, cells, extent| {
                cell_of(rows, cells);
                // Adding one takes `NO_CELL` round to 0.
                *extent = cells.iter().fold([NO_CELL, 0], |[first, end], &cell| {
                    [first.min(cell), end.max(cell.wrapping_add(1))]
                });
            },
        );
        let source = Source { points, cells: &self.cells, extents };

        self.starts.resize(grid.count() + 1, 0);
        let cells_per_band = grid.count().div_ceil(useful_parts(points.len()).min(MAX_BANDS));
        let mut bands: [Band; MAX_BANDS] = Default::default();
        let mut used = 0;
        for (band, cursors) in bands.iter_mut().zip(self.starts[1..].chunks_mut(cells_per_band)) {
            (band.first_cell, band.cursors) = ((used * cells_per_band) as u32, cursors);
            used += 1;
        }
        let bands = &mut bands[..used];
        for_parts(points.len(), bands, &|band| band.count(&source));

        let total = bands.iter().map(|band| band.total).sum();
        self.rows.resize(total, 0);
        for column in [&mut self.xs, &mut self.ys] {
            column.resize(total + LANES, 0.0);
            column[total..].fill(FAR_AWAY);
        }
        let (mut xs, mut ys, mut rows, mut before) =
            (&mut self.xs[..], &mut self.ys[..], &mut self.rows[..], 0);
        for band in bands.iter_mut() {
            (band.xs, xs) = xs.split_at_mut(band.total);
            (band.ys, ys) = ys.split_at_mut(band.total);
            (band.rows, rows) = rows.split_at_mut(band.total);
            band.before = before;
            before += band.total as u32;
        }
        for_parts(points.len(), bands, &|band| band.fill(&source));
        self.fullest = bands.iter().map(|band| band.fullest).max().unwrap_or(0);
    }

    /// Orders the points from west to east in each cell that has more than so many. `rows` is not kept in step.
    pub fn order_crowds(&mut self, most_unordered: usize, spare: &mut Vec<Vec2>) {
        if self.fullest as usize <= most_unordered {
            return;
        }
        for ends in self.starts.windows(2).filter(|ends| (ends[1] - ends[0]) as usize > most_unordered) {
            let span = ends[0] as usize..ends[1] as usize;
            spare.clear();
            spare.extend(span.clone().map(|at| Vec2::new(self.xs[at], self.ys[at])));
            spare.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
            span.zip(&*spare).for_each(|(at, point)| (self.xs[at], self.ys[at]) = (point.x, point.y));
        }
    }

    /// The points of the cells with these numbers.
    #[inline(always)]
    pub fn span(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    #[inline(always)]
    pub fn position(&self, at: usize) -> Vec2 {
        self.points().position(at)
    }

    #[inline(always)]
    pub fn points(&self) -> Points<'_> {
        Points { xs: &self.xs, ys: &self.ys[..self.xs.len()] }
    }

    /// Puts a point at no distance from anything, so that no search finds it.
    pub fn hide(&mut self, at: usize) {
        self.xs[at] = f32::NAN;
    }
}

/// The sorted points. A loop that holds this keeps the columns' addresses in registers.
#[derive(Clone, Copy)]
pub(super) struct Points<'a> {
    xs: &'a [f32],
    ys: &'a [f32],
}

impl Points<'_> {
    #[inline(always)]
    pub fn position(self, at: usize) -> Vec2 {
        Vec2::new(self.xs[at], self.ys[at])
    }

    /// In a slice that is in order. In one that is nearly so, it is nearly right.
    pub fn count_west_of(self, span: Range<usize>, x: f32) -> usize {
        self.xs[span].partition_point(|&own| own < x)
    }

    /// The offsets from a centre of [`LANES`] points, from one on.
    #[inline(always)]
    pub fn offsets(self, at: usize, centre: Vec2) -> [f32x8; 2] {
        let lanes = |column: &[f32]| {
            f32x8::from(<[f32; LANES]>::try_from(&column[at..at + LANES]).unwrap_or_default())
        };
        [lanes(self.xs) - f32x8::splat(centre.x), lanes(self.ys) - f32x8::splat(centre.y)]
    }
}

/// The least of some numbers, none of them NaN.
#[inline(always)]
pub(super) fn least_of(lanes: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    let [a, b, c, d] = f32x4::from([a, b, c, d]).fast_min(f32x4::from([e, f, g, h])).to_array();
    let [a, b, ..] = f32x4::from([a, b, c, d]).fast_min(f32x4::from([c, d, a, b])).to_array();
    if a < b { a } else { b }
}

struct Source<'a> {
    points: &'a [Vec2],
    cells: &'a [u32],
    extents: &'a [[u32; 2]],
}

impl Source<'_> {
    /// The chunks that may have points in a band. Rows are roughly in order of place, so these are few.
    fn chunks_in(&self, first_cell: u32, cells: usize) -> impl Iterator<Item = Range<usize>> {
        let overlaps = move |&[first, end]: &[u32; 2]| first < first_cell + cells as u32 && end > first_cell;
        let chunks = self.extents.iter().enumerate().filter(move |(_, extent)| overlaps(extent));
        chunks.map(|(chunk, _)| chunk * CHUNK_ROWS..self.cells.len().min((chunk + 1) * CHUNK_ROWS))
    }
}

/// A run of cells, with its part of the output.
#[derive(Default)]
struct Band<'a> {
    first_cell: u32,
    /// For each cell: first its count, then its next free place, and so at last its end.
    cursors: &'a mut [u32],
    total: usize,
    fullest: u32,
    /// The points of earlier bands.
    before: u32,
    xs: &'a mut [f32],
    ys: &'a mut [f32],
    rows: &'a mut [u32],
}

impl Band<'_> {
    fn count(&mut self, source: &Source) {
        let (cursors, first_cell, mut total) = (&mut *self.cursors, self.first_cell, 0);
        cursors.fill(0);
        for rows in source.chunks_in(first_cell, cursors.len()) {
            for &cell in &source.cells[rows] {
                if let Some(count) = cursors.get_mut(cell.wrapping_sub(first_cell) as usize) {
                    *count += 1;
                    total += 1;
                }
            }
        }
        self.total = total;
    }

    fn fill(&mut self, source: &Source) {
        let (cursors, first_cell, before) = (&mut *self.cursors, self.first_cell, self.before);
        let (xs, ys, sorted_rows) =
            (&mut self.xs[..self.total], &mut self.ys[..self.total], &mut self.rows[..self.total]);
        let (mut start, mut fullest) = (before, 0);
        for cursor in cursors.iter_mut() {
            let count = std::mem::replace(cursor, start);
            start += count;
            fullest = fullest.max(count);
        }
        self.fullest = fullest;
        for rows in source.chunks_in(first_cell, cursors.len()) {
            for ((row, &cell), point) in
                rows.clone().zip(&source.cells[rows.clone()]).zip(&source.points[rows])
            {
                if let Some(cursor) = cursors.get_mut(cell.wrapping_sub(first_cell) as usize) {
                    let at = (*cursor - before) as usize;
                    prefetch_eastward(xs, at);
                    prefetch_eastward(ys, at);
                    prefetch_eastward(sorted_rows, at);
                    (xs[at], ys[at], sorted_rows[at]) = (point.x, point.y, row as u32);
                    *cursor += 1;
                }
            }
        }
    }
}
