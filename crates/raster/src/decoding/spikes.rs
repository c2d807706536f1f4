//! Finds cells that stand implausibly far above or below their surroundings.
//!
//! A spike lies far outside the quartiles of the window around it. A cliff is safe because more than a
//! quarter of the window shares its level, even at a corner; a summit is safe because its
//! flanks spread the quartiles.

use super::text;
use crate::grid::Grid;

/// A window of 9 by 9 cells is wider than the clumps that spikes come in.
const WINDOW_RADIUS: usize = 4;
/// With fewer heights than this in the window there is nothing to judge by.
const MIN_NEIGHBOURS: usize = 8;
/// In metres or grey levels. Trees, buildings and most sea stacks are lower.
const MIN_JUMP: f32 = 100.0;
/// The rise over one cell's width that real ground may add to `MIN_JUMP`.
const STEEPEST_SLOPE: f64 = 3.0;
/// Where cells have no size: how many typical steps between neighbours make a jump.
const TYPICAL_STEPS: f32 = 10.0;
/// Tukey's fence for far outliers, in interquartile ranges.
const FENCE: f32 = 3.0;
/// A clump hides its lesser members until the worst are set aside, so it is peeled in rounds.
const ROUNDS: usize = 8;

/// The spikes of a grid, in ascending order.
pub(crate) fn find(grid: &Grid) -> Vec<usize> {
    let jump = match grid.cell_metres {
        Some([x, y]) => MIN_JUMP + (STEEPEST_SLOPE * x.max(y)) as f32,
        None => MIN_JUMP.max(TYPICAL_STEPS * typical_step(grid)),
    };
    let mut suspects = cells_beside_a_jump(grid, jump);
    let mut spikes = Vec::new();
    let mut is_spike = vec![false; if suspects.is_empty() { 0 } else { grid.heights.len() }];
    let mut around = Vec::new();
    for _ in 0..ROUNDS {
        let (found, cleared): (Vec<usize>, Vec<usize>) = suspects.iter().partition(|&&cell| {
            let others = window(grid, cell, WINDOW_RADIUS).filter(|&other| other != cell && !is_spike[other]);
            around.clear();
            around.extend(others.map(|other| grid.heights[other]).filter(|height| !height.is_nan()));
            // Beside a known spike, a wide spread is more likely noise than the flank of a summit.
            let fence = if window(grid, cell, 1).any(|other| is_spike[other]) { 0.0 } else { FENCE };
            is_outlier(grid.heights[cell], &mut around, jump, fence)
        });
        if found.is_empty() {
            break;
        }
        found.iter().for_each(|&cell| is_spike[cell] = true);
        // The inside of a level clump has no jump beside it, and comes under suspicion only now.
        suspects = cleared;
        suspects.extend(found.iter().flat_map(|&cell| window(grid, cell, 1)).filter(|&cell| !is_spike[cell]));
        suspects.sort_unstable();
        suspects.dedup();
        spikes.extend(found);
    }
    spikes.sort_unstable();
    // Without a scale, an islet looks just like a spike. The fault is certain only if one
    // outdoes the whole map.
    if grid.cell_metres.is_none() && !any_leaves_range(grid, &spikes, &is_spike, jump) {
        return Vec::new();
    }
    spikes
}

/// Whether a spike lies more than `jump` above or below every other cell.
fn any_leaves_range(grid: &Grid, spikes: &[usize], is_spike: &[bool], jump: f32) -> bool {
    let ground = grid.heights.iter().zip(is_spike).filter(|&(_, &is_spike)| !is_spike);
    let (low, high) =
        ground.fold((f32::MAX, f32::MIN), |(low, high), (&height, _)| (low.min(height), high.max(height)));
    spikes.iter().any(|&cell| grid.heights[cell] > high + jump || grid.heights[cell] < low - jump)
}

/// Describes the grid's spikes, if it has any.
pub(crate) fn warning(grid: &Grid) -> Option<String> {
    let size = |cell: usize| grid.heights[cell].abs();
    let example = grid.spikes.iter().copied().max_by(|&a, &b| size(a).total_cmp(&size(b)))?;
    let (row, column) = grid.row_and_column(example);
    Some(format!(
        "The map has spikes in {}: heights implausibly far above or below the ground around them, such as {} \
         at row {row}, column {column} (counted from 0 at the north-west corner). They are probably faults \
         in the data. If they matter, smooth them in a GIS or use another source.",
        text::cells(grid.spikes.len()),
        grid.heights[example]
    ))
}

fn is_outlier(height: f32, around: &mut [f32], jump: f32, fence: f32) -> bool {
    if around.len() < MIN_NEIGHBOURS {
        return false;
    }
    let quarter = (around.len() - 1) / 4;
    let lower = *around.select_nth_unstable_by(quarter, f32::total_cmp).1;
    let upper = *around.select_nth_unstable_by(around.len() - 1 - quarter, f32::total_cmp).1;
    let margin = jump.max(fence * (upper - lower));
    height > upper + margin || height < lower - margin
}

/// The cells within `radius` rows and columns of a cell, itself included.
fn window(grid: &Grid, cell: usize, radius: usize) -> impl Iterator<Item = usize> {
    let (row, column) = grid.row_and_column(cell);
    let span = move |at: usize, size: usize| at.saturating_sub(radius)..size.min(at + radius + 1);
    span(row, grid.height)
        .flat_map(move |row| span(column, grid.width).map(move |column| row * grid.width + column))
}

/// A quick first pass, which leaves nothing to examine in most maps.
fn cells_beside_a_jump(grid: &Grid, jump: f32) -> Vec<usize> {
    // Jumps all over are the nature of the map, not faults in it. Giving up also bounds the time taken.
    let most = (grid.heights.len() / 10).clamp(10_000, 1_000_000);
    let mut cells = Vec::new();
    for stride in [1, grid.width] {
        for (cell, (here, next)) in grid.heights.iter().zip(&grid.heights[stride..]).enumerate() {
            // The pair that wraps round the end of a row only adds suspects, who are then cleared.
            if (here - next).abs() > jump {
                cells.extend([cell, cell + stride]);
                if cells.len() > 4 * most {
                    return Vec::new();
                }
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The upper quartile of the differences between neighbours, from a sample that leaves out level ground.
fn typical_step(grid: &Grid) -> f32 {
    const SAMPLE_CELLS: usize = 1 << 20;
    // Fewer steps than this could all belong to a handful of spikes on a plain.
    const MIN_STEPS: usize = 32;
    let sample = (0..grid.heights.len()).step_by((grid.heights.len() / SAMPLE_CELLS) | 1);
    let mut steps: Vec<f32> = sample
        .flat_map(|cell| [(cell, cell + 1), (cell, cell + grid.width)])
        .filter_map(|(cell, next)| Some((grid.heights.get(next)? - grid.heights[cell]).abs()))
        .filter(|&step| step > 0.0)
        .collect();
    if steps.len() < MIN_STEPS {
        return 0.0;
    }
    let upper_quartile = steps.len() * 3 / 4;
    *steps.select_nth_unstable_by(upper_quartile, f32::total_cmp).1
}
