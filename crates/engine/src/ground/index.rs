//! Finds neighbours: points sorted by cell with a counting sort, so that a row of cells is one slice.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::space::Space;

/// Cells per point. More cells mean fewer distances to test, but a slower rebuild.
const CELLS_PER_POINT: f32 = 2.0;
const MAX_CELLS_PER_SIDE: f32 = 16_384.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub position: Vec2,
    pub row: u32,
}

/// The positions of one kind of thing. The cell size follows their number.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    space: Space,
    cells: IVec2,
    cells_per_unit: Vec2,
    /// Where each cell's entries start, with the total at the end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Those that have moved or come since the last rebuild, in no order.
    strays: Vec<Entry>,
    /// The rows that it knows of, or `None` if it must be rebuilt.
    rows: Option<usize>,
}

impl Index {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            cells: IVec2::ONE,
            cells_per_unit: Vec2::ZERO,
            starts: vec![0; 2],
            entries: Vec::new(),
            strays: Vec::new(),
            rows: None,
        }
    }

    pub fn invalidate(&mut self) {
        self.rows = None;
    }

    /// Takes in new rows, and rebuilds if it is invalid or would have too many strays.
    pub fn refresh(&mut self, positions: &[Vec2], is_present: impl Fn(usize) -> bool, max_strays: usize) {
        match self.rows {
            Some(rows) if self.strays.len() + positions.len() - rows <= max_strays => {
                self.strays.extend(
                    (rows..positions.len()).map(|row| Entry { position: positions[row], row: row as u32 }),
                );
                self.rows = Some(positions.len());
            }
            _ => self.rebuild(positions, is_present),
        }
    }

    /// Moves one row without a rebuild.
    pub fn relocate(&mut self, row: usize, from: Vec2, to: Vec2) {
        if self.rows.is_none_or(|rows| row >= rows) || from == to {
            return;
        }
        let (cell, row) = (self.cell_number(from), row as u32);
        let in_cell = &mut self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        // No search finds a point at no distance.
        in_cell.iter_mut().filter(|entry| entry.row == row).for_each(|entry| entry.position = Vec2::NAN);
        self.strays.retain(|entry| entry.row != row);
        self.strays.push(Entry { position: to, row });
    }

    /// Indexes the rows for which `is_present` holds.
    pub fn rebuild(&mut self, positions: &[Vec2], is_present: impl Fn(usize) -> bool) {
        self.strays.clear();
        self.rows = Some(positions.len());
        let size = self.space.size;
        let side = (size.x * size.y / (CELLS_PER_POINT * positions.len().max(1) as f32)).sqrt();
        self.cells = (size / side).clamp(Vec2::ONE, Vec2::splat(MAX_CELLS_PER_SIDE)).as_ivec2();
        self.cells_per_unit = self.cells.as_vec2() / size;
        let present = || positions.iter().enumerate().filter(|&(row, _)| is_present(row));

        // Counts are stored two places on, so that after filling each cell's cursor is the next cell's start.
        self.starts.clear();
        self.starts.resize(self.cells.element_product() as usize + 2, 0);
        for (_, &position) in present() {
            let cell = self.cell_number(position);
            self.starts[cell + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, Entry::default());
        for (row, &position) in present() {
            let cell = self.cell_number(position);
            let cursor = &mut self.starts[cell + 1];
            self.entries[*cursor as usize] = Entry { position, row: row as u32 };
            *cursor += 1;
        }
    }

    /// All entries as of the last rebuild, cell by cell.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    fn cell_of(&self, position: Vec2) -> IVec2 {
        (position * self.cells_per_unit).as_ivec2().min(self.cells - 1)
    }

    #[inline]
    fn cell_number(&self, position: Vec2) -> usize {
        let cell = self.cell_of(position);
        (cell.y * self.cells.x + cell.x) as usize
    }

    /// Calls `visit` once with each entry within `radius` of `centre`, and its squared distance.
    #[inline]
    pub fn for_each_within(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(Entry, f32)) {
        self.search(centre, radius * radius, |entry, squared| {
            visit(entry, squared);
            false
        });
    }

    /// Like [`Self::for_each_within`], but in a crowd it looks at only about `most` entries, evenly spread from a
    /// random start. Each has the same chance to be among them, and a crowd's cost does not grow with its square.
    #[inline]
    pub fn for_some_within(
        &self,
        centre: Vec2,
        radius: f32,
        most: usize,
        random: u64,
        mut visit: impl FnMut(Entry),
    ) {
        let (low, high) = self.window(centre, self.cell_of(centre), radius * radius);
        let spans = || (low.y..=high.y).flat_map(|y| self.spans(y, low.x, high.x));
        let stride = spans().map(|span| span.len()).sum::<usize>().div_ceil(most).max(1);
        self.strays
            .iter()
            .filter(|entry| self.space.is_within(centre, entry.position, radius))
            .for_each(|&entry| visit(entry));
        let mut skip = (random % stride as u64) as usize;
        for span in spans() {
            let mut next = span.start + skip;
            while next < span.end {
                if self.space.is_within(centre, self.entries[next].position, radius) {
                    visit(self.entries[next]);
                }
                next += stride;
            }
            skip = next - span.end;
        }
    }

    /// Like [`Self::for_each_within`], but the radius shrinks to each entry for which `visit` returns true.
    /// Rows of cells are taken from the centre outwards, so a near hit ends the search early.
    #[inline]
    pub fn search(&self, centre: Vec2, mut limit_squared: f32, mut visit: impl FnMut(Entry, f32) -> bool) {
        for &entry in &self.strays {
            let squared = self.space.offset(centre, entry.position).length_squared();
            if squared <= limit_squared && visit(entry, squared) {
                limit_squared = squared;
            }
        }
        if self.entries.is_empty() {
            return;
        }
        let home = self.cell_of(centre);
        let (mut low, mut high) = self.window(centre, home, limit_squared);
        let mut offset = 0;
        while home.y + offset <= high.y || home.y - offset >= low.y {
            for y in [home.y + offset, home.y - offset].into_iter().take(if offset == 0 { 1 } else { 2 }) {
                if y < low.y || y > high.y {
                    continue;
                }
                let before = limit_squared;
                for span in self.spans(y, low.x, high.x) {
                    for &entry in &self.entries[span] {
                        let squared = self.space.offset(centre, entry.position).length_squared();
                        if squared <= limit_squared && visit(entry, squared) {
                            limit_squared = squared;
                        }
                    }
                }
                if limit_squared < before {
                    (low, high) = self.window(centre, home, limit_squared);
                }
            }
            offset += 1;
        }
    }

    /// The corner cells of a square that holds the disc. Where edges wrap they may lie off the grid, but the
    /// square never holds a cell twice.
    #[inline]
    fn window(&self, centre: Vec2, home: IVec2, radius_squared: f32) -> (IVec2, IVec2) {
        // The margin covers rounding in the distance test.
        let reach = (radius_squared.sqrt() * 1.000_01 + self.space.size * 1e-6).min(self.space.size);
        let (low, high) = ((centre - reach) * self.cells_per_unit, (centre + reach) * self.cells_per_unit);
        if !self.space.wraps {
            return (low.as_ivec2().clamp(IVec2::ZERO, home), high.as_ivec2().min(self.cells - 1));
        }
        let (low, high) = (low.floor().as_ivec2().min(home), high.as_ivec2());
        let whole = (home - self.cells / 2, home + (self.cells - 1) / 2);
        let laps = low.cmplt(whole.0) | high.cmpgt(whole.1);
        (IVec2::select(laps, whole.0, low), IVec2::select(laps, whole.1, high))
    }

    /// The entries of the cells `first..=last` in one row: two slices if that crosses a wrapped edge.
    #[inline]
    fn spans(&self, y: i32, first: i32, last: i32) -> [Range<usize>; 2] {
        let columns = self.cells.x;
        let row = if self.space.wraps { y.rem_euclid(self.cells.y) } else { y } * columns;
        let span = |first: i32, last: i32| {
            self.starts[(row + first) as usize] as usize..self.starts[(row + last + 1) as usize] as usize
        };
        if first < 0 {
            [span(0, last), span(first + columns, columns - 1)]
        } else if last >= columns {
            [span(first, columns - 1), span(0, last - columns)]
        } else {
            [span(first, last), 0..0]
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::random::{Dice, Draws, Purpose};

    /// Half the coordinates are whole numbers, which gives ties, and points on edges and cell borders.
    fn point(draws: &mut Draws, size: Vec2) -> Vec2 {
        let point = (vec2(draws.unit(), draws.unit()) * size).min(size * 0.999_999);
        if draws.coin() { point.floor() } else { point }
    }

    #[test]
    fn the_index_equals_brute_force() {
        for case in 0..600 {
            let mut draws = Dice::new(case, Purpose::Tie, 0).draws(0);
            let size = vec2(draws.between([1.0, 200.0]), draws.between([1.0, 200.0])).ceil();
            let space = Space { size, wraps: case % 2 == 0 };
            let count = draws.below([4, 30, 400][case as usize % 3]);
            let mut points: Vec<Vec2> = (0..count).map(|_| point(&mut draws, size)).collect();
            let is_present = |row: usize| row % 7 != 3;
            let mut index = Index::new(space);
            index.rebuild(&points, is_present);
            for _ in 0..case % 5 * count.min(1) {
                let (row, to) = (draws.below(count) as usize, point(&mut draws, size));
                if is_present(row) {
                    index.relocate(row, std::mem::replace(&mut points[row], to), to);
                }
            }
            if case % 4 == 0 && is_present(points.len()) {
                points.push(point(&mut draws, size));
                index.refresh(&points, is_present, 10);
            }

            for radius in [0.0, 1.0, 5.0, draws.between([0.0, 60.0]), size.x / 2.0, size.y, 1e4, 1e30] {
                let centre = point(&mut draws, size);
                let squared = |row: usize| space.offset(centre, points[row]).length_squared();
                let expected: Vec<usize> = (0..points.len())
                    .filter(|&row| is_present(row) && squared(row) <= radius * radius)
                    .collect();

                let mut found = Vec::new();
                index.for_each_within(centre, radius, |entry, _| found.push(entry.row as usize));
                found.sort_unstable();
                assert_eq!(found, expected, "case {case}, radius {radius}");

                // Over all starts, a sample takes each entry equally often. These strides all divide 2520.
                let mut sampled = vec![0; points.len()];
                for start in 0..if case % 20 < 3 { 2520 } else { 0 } {
                    index
                        .for_some_within(centre, radius, 40, start, |entry| sampled[entry.row as usize] += 1);
                }
                let counts: Vec<u32> = expected.iter().map(|&row| sampled[row]).collect();
                assert_eq!(counts.iter().sum::<u32>(), sampled.iter().sum::<u32>(), "case {case}");
                assert!(
                    counts.iter().all(|&count| (count == counts[0] || !index.strays.is_empty())
                        && (count > 0) == (case % 20 < 3)),
                    "case {case}"
                );

                let mut nearest = None;
                index.search(centre, radius * radius, |entry, squared| {
                    let candidate = (squared, entry.row as usize);
                    nearest = Some(nearest.filter(|&best| best < candidate).unwrap_or(candidate));
                    true
                });
                let closest =
                    expected.iter().map(|&row| (squared(row), row)).min_by(|a, b| a.partial_cmp(b).unwrap());
                assert_eq!(nearest, closest, "case {case}, radius {radius}");
            }
        }
    }
}
