//! Diffusion between neighbouring cells, by the explicit five-point scheme, and decay. Nothing crosses a wall.

use glam::{IVec2, Vec2};

use crate::core::for_chunks;
use crate::space::Grid;

/// Less than this becomes 0, since processors are slow with the very smallest numbers.
const TRACE: f32 = 1e-30;

/// The cells in a world unit along each axis, or 0 where there is only one cell, and so nowhere to spread to.
pub(super) fn fineness(grid: Grid) -> Vec2 {
    Vec2::select(grid.cells.cmpgt(IVec2::ONE), grid.cells_per_unit, Vec2::ZERO)
}

/// One step, for a coefficient in square world units.
pub(super) fn spread(
    values: &mut Vec<f32>,
    spare: &mut Vec<f32>,
    grid: Grid,
    wraps: bool,
    coefficient: f32,
    chunks: &mut Vec<()>,
) {
    let [across, down] = (coefficient * fineness(grid) * fineness(grid)).to_array();
    let (columns, rows) = (grid.cells.x as usize, grid.cells.y as usize);
    let before = |at: usize, count: usize| at.checked_sub(1).unwrap_or(if wraps { count - 1 } else { 0 });
    let after = |at: usize, count: usize| {
        Some(at + 1).filter(|&next| next < count).unwrap_or(if wraps { 0 } else { at })
    };
    let line = |y: usize| &values[y * columns..][..columns];
    spare.resize(values.len(), 0.0);
    for_chunks(0..values.len(), &mut spare[..], chunks, |cells, out, ()| {
        for y in cells.start / columns..cells.end.div_ceil(columns) {
            let (own, north, south, first) =
                (line(y), line(before(y, rows)), line(after(y, rows)), y * columns);
            for x in cells.start.max(first) - first..cells.end.min(first + columns) - first {
                let beside = own[before(x, columns)] + own[after(x, columns)];
                out[first + x - cells.start] =
                    own[x] + across * (beside - 2.0 * own[x]) + down * (north[x] + south[x] - 2.0 * own[x]);
            }
        }
    });
    std::mem::swap(values, spare);
}

/// One tick at a rate.
pub(super) fn fade(values: &mut [f32], rate: f32) {
    let kept = libm::expf(-rate);
    values
        .iter_mut()
        .for_each(|value| *value = if (*value * kept).abs() < TRACE { 0.0 } else { *value * kept });
}
