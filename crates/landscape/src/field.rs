//! A number for each cell, and the filters that work on one.

use std::f32::consts::SQRT_2;

use crate::lattice::Lattice;

/// A number for each cell of a lattice.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub lattice: Lattice,
    pub values: Vec<f32>,
}

impl Field {
    pub fn from_cells(lattice: Lattice, value: impl FnMut(usize) -> f32) -> Self {
        Self { lattice, values: (0..lattice.cells()).map(value).collect() }
    }

    /// Samples a function at the centres of the cells of `lattice`, laid over the same area as `map`. The
    /// function's coordinates are in cells of `map`.
    pub fn sample(lattice: Lattice, map: Lattice, mut value: impl FnMut(f32, f32) -> f32) -> Self {
        let across = map.columns as f32 / lattice.columns as f32;
        let down = map.rows as f32 / lattice.rows as f32;
        let mut values = Vec::with_capacity(lattice.cells());
        for y in 0..lattice.rows {
            let south = (y as f32 + 0.5) * down;
            values.extend((0..lattice.columns).map(|x| value((x as f32 + 0.5) * across, south)));
        }
        Self { lattice, values }
    }

    /// Each cell's distance, in cells, from the nearest source. With no source it is longer than the map.
    pub fn distance(lattice: Lattice, is_source: impl Fn(usize) -> bool) -> Self {
        let far = (lattice.columns + lattice.rows) as f32;
        let mut field = Self::from_cells(lattice, |cell| if is_source(cell) { 0.0 } else { far });
        // The second sweep is the first one on the map turned half round.
        for _ in 0..2 {
            field.sweep_distance();
            field.values.reverse();
        }
        field
    }

    fn sweep_distance(&mut self) {
        let mut above = vec![f32::MAX; self.lattice.columns + 2];
        for row in self.values.chunks_exact_mut(self.lattice.columns) {
            let mut west = f32::MAX;
            for (value, north) in row.iter_mut().zip(above.windows(3)) {
                *value = value.min(north[1] + 1.0).min(north[0].min(north[2]) + SQRT_2).min(west + 1.0);
                west = *value;
            }
            above[1..=row.len()].copy_from_slice(row);
        }
    }

    /// Smooths with weights 1, 2, 1 along each axis.
    pub fn blur(&mut self) {
        let Lattice { columns, rows } = self.lattice;
        let mut above = self.values[..columns].to_vec();
        let mut sums = vec![0.0; columns + 2];
        for y in 0..rows {
            let row = y * columns..(y + 1) * columns;
            let below = &self.values[(y + 1).min(rows - 1) * columns..];
            for (((sum, north), here), south) in
                sums[1..].iter_mut().zip(&above).zip(&self.values[row.clone()]).zip(below)
            {
                *sum = north + 2.0 * here + south;
            }
            (sums[0], sums[columns + 1]) = (sums[1], sums[columns]);
            above.copy_from_slice(&self.values[row.clone()]);
            for (value, three) in self.values[row].iter_mut().zip(sums.windows(3)) {
                *value = (three[0] + 2.0 * three[1] + three[2]) / 16.0;
            }
        }
    }
}

/// The least and the greatest of some values, ignoring NaN. With none, the least is the greater.
pub(crate) fn range(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    // Comparisons, because `min` and `max` may choose either zero, differently on each platform.
    values.into_iter().fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), value| {
        (if value < least { value } else { least }, if value > most { value } else { most })
    })
}

/// Rises from 0 at `from` to 1 at `to`, level at both ends.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The share of its full depth that the sea has reached, `offshore` widths of the shelf from land.
pub(crate) fn shelf(offshore: f32) -> f32 {
    let fall = offshore * (0.35 + offshore);
    fall / (1.0 + fall)
}
