//! Fills gaps in a field from their surroundings.

use crate::field::{Field, range};
use crate::resample::Curve;

/// Sweeps of averaging at each scale. The coarser scales have already carried the broad shape across.
const SWEEPS: usize = 6;

/// Stretches a smooth surface over every NaN. At least one value must be known.
pub(super) fn fill(field: &mut Field) {
    let lattice = field.lattice;
    let missing: Vec<bool> = field.values.iter().map(|value| value.is_nan()).collect();
    interpolate(field);
    // Holding each gap within the heights of its rim stops distant hills raising land in a gap at sea.
    lattice.for_each_patch(missing.clone(), |gap| {
        let rim = gap.iter().flat_map(|&cell| lattice.beside(cell)).filter(|&cell| !missing[cell]);
        let (lowest, highest) = range(rim.map(|cell| field.values[cell]));
        for &cell in gap {
            field.values[cell] = field.values[cell].clamp(lowest, highest);
        }
    });
}

/// Takes a first guess from the field at half the resolution, filled likewise, and relaxes it.
fn interpolate(field: &mut Field) {
    let lattice = field.lattice;
    let gaps: Vec<usize> = (0..lattice.cells()).filter(|&cell| field.values[cell].is_nan()).collect();
    if gaps.is_empty() {
        return;
    }
    let half = lattice.coarsened(2.0);
    let mut coarse = Field::from_cells(half, |cell| {
        let (x, y) = half.position(cell);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter();
        mean(field, block.filter_map(|step| lattice.step((2 * x, 2 * y), step)))
    });
    interpolate(&mut coarse);
    let guess = coarse.resampled(lattice, Curve::Soft);
    for &cell in &gaps {
        field.values[cell] = guess.values[cell];
    }
    for _ in 0..SWEEPS {
        for &cell in &gaps {
            field.values[cell] = mean(field, lattice.beside(cell));
        }
    }
}

/// The mean of the known values among some cells, or NaN if there is none.
fn mean(field: &Field, cells: impl Iterator<Item = usize>) -> f32 {
    let known = cells.map(|cell| field.values[cell]).filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}
