//! Changes a field's resolution: shrinking averages, and enlarging interpolates.

use crate::field::Field;
use crate::lattice::Lattice;

/// The curve that enlarging draws through the samples.
#[derive(Clone, Copy)]
pub(crate) enum Curve {
    /// Catmull-Rom: passes through every sample, and may overshoot.
    Sharp,
    /// A cubic B-spline: rounds off corners, and stays within the samples' range.
    Soft,
}

impl Curve {
    /// The weights of four samples, at `t` of the way from the second to the third.
    fn weights(self, t: f32) -> [f32; 4] {
        let u = 1.0 - t;
        match self {
            Self::Sharp => {
                let inner = |t: f32| 1.0 + t * t * (1.5 * t - 2.5);
                [-0.5 * t * u * u, inner(t), inner(u), -0.5 * u * t * t]
            }
            Self::Soft => {
                let inner = |t: f32| 2.0 / 3.0 + t * t * (0.5 * t - 1.0);
                [u * u * u / 6.0, inner(t), inner(u), t * t * t / 6.0]
            }
        }
    }
}

/// For each new cell along one axis, the old cells that make it and their weights.
struct Taps {
    per_cell: usize,
    taps: Vec<(u32, f32)>,
}

impl Taps {
    fn new(old: usize, new: usize, curve: Curve) -> Self {
        let ratio = old as f64 / new as f64;
        let per_cell = if new > old { 4 } else { ratio.ceil() as usize + 1 };
        let inside = |cell: f64| cell.clamp(0.0, (old - 1) as f64) as u32;
        let mut taps = Vec::with_capacity(new * per_cell);
        for cell in 0..new {
            if new > old {
                let centre = (cell as f64 + 0.5) * ratio - 0.5;
                let weights = curve.weights((centre - centre.floor()) as f32);
                taps.extend((0..4).map(|tap| (inside(centre.floor() - 1.0 + tap as f64), weights[tap])));
            } else {
                let (from, to) = (cell as f64 * ratio, (cell + 1) as f64 * ratio);
                taps.extend((0..per_cell).map(|tap| {
                    let source = from.floor() + tap as f64;
                    let overlap = to.min(source + 1.0) - from.max(source);
                    (inside(source), if overlap > 1e-6 { (overlap / ratio) as f32 } else { 0.0 })
                }));
            }
        }
        Self { per_cell, taps }
    }
}

/// Resamples a row at a time, so that a large result need never be held whole.
pub(crate) struct Resampler<'a> {
    source: &'a Field,
    across: Taps,
    down: Taps,
    blended: Vec<f32>,
    row: Vec<f32>,
}

impl<'a> Resampler<'a> {
    pub fn new(source: &'a Field, to: Lattice, curve: Curve) -> Self {
        Self {
            source,
            across: Taps::new(source.lattice.columns, to.columns, curve),
            down: Taps::new(source.lattice.rows, to.rows, curve),
            blended: vec![0.0; source.lattice.columns],
            row: vec![0.0; to.columns],
        }
    }

    pub fn row(&mut self, y: usize) -> &[f32] {
        self.blended.fill(0.0);
        for &(row, weight) in &self.down.taps[y * self.down.per_cell..][..self.down.per_cell] {
            let old = &self.source.values[self.source.lattice.index(0, row as usize)..];
            for (sum, value) in self.blended.iter_mut().zip(old) {
                *sum += weight * value;
            }
        }
        let term = |&(column, weight): &(u32, f32)| weight * self.blended[column as usize];
        if self.across.per_cell == 4 {
            // Enlarging is the generator's inner loop, and is much faster unrolled.
            for (value, [a, b, c, d]) in self.row.iter_mut().zip(self.across.taps.as_chunks().0) {
                *value = (term(a) + term(b)) + (term(c) + term(d));
            }
        } else {
            for (value, taps) in self.row.iter_mut().zip(self.across.taps.chunks(self.across.per_cell)) {
                *value = taps.iter().map(term).sum();
            }
        }
        &self.row
    }
}

impl Field {
    pub fn resampled(&self, to: Lattice, curve: Curve) -> Self {
        let mut resampler = Resampler::new(self, to, curve);
        let mut values = Vec::with_capacity(to.cells());
        for y in 0..to.rows {
            values.extend_from_slice(resampler.row(y));
        }
        Self { lattice: to, values }
    }
}
