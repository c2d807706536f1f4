//! Hills shaped as if by rivers.
//!
//! Where erosion balances uplift, a slope is steeper the faster the land rises and gentler the more land
//! drains through it. Climbing inland from the coast at that slope gives branching valleys with ridges
//! between them, without simulating the erosion.

use std::f32::consts::SQRT_2;

use super::plan::Plan;
use crate::field::{Field, range, smoothstep};
use crate::lattice::{COMPASS, Lattice, LowestFirst};
use crate::noise::{Draws, Noise, Purpose};

/// The drained area at which a hillside turns into a gully, in squares one landform wide.
const GULLY_AREA: f32 = 0.0006;

/// Heights from 0 to 1 on the sketch. `ashore` is above 0 on land.
pub(super) fn raise(plan: &Plan, ashore: &Field) -> Field {
    let Plan { map, sketch, feature, spacing, seed } = *plan;
    let mut outlet: Vec<bool> = ashore.values.iter().map(|&ashore| ashore <= 0.0).collect();
    sketch.edge().for_each(|cell| outlet[cell] = true);
    let inland = Field::distance(sketch, |cell| outlet[cell]);
    let features_per_cell = spacing / feature;

    let mut slopes = Noise::new(Draws::new(seed, Purpose::Uplift), feature, 2, 0.5).field(sketch, map);
    // Plains where the noise is low and ranges where it is high, easing off to a strip along the coast.
    for (uplift, &inland) in slopes.values.iter_mut().zip(&inland.values) {
        let inland = inland * features_per_cell;
        let upland = smoothstep(-0.25, 0.75, *uplift + inland.min(0.4));
        *uplift = (0.09 + upland) * (0.35 + 0.65 * smoothstep(0.0, 0.08, inland));
    }
    let drained = drained_cells(plan, &inland, &slopes);
    for (slope, &drained) in slopes.values.iter_mut().zip(&drained) {
        if drained > 0 {
            let area = drained as f32 * features_per_cell * features_per_cell;
            *slope *= features_per_cell * (0.04 + 1.0 / (1.0 + area / GULLY_AREA).sqrt());
        }
    }
    drop(drained);

    let mut heights = climb(&slopes, &inland);
    heights.blur();
    // Plains get a gentle roll, which fades out at the shore.
    let hummocks = Noise::new(Draws::new(seed, Purpose::Hummocks), (feature / 6.0).max(8.0), 2, 0.5);
    for (height, hummock) in heights.values.iter_mut().zip(hummocks.field(sketch, map).values) {
        *height += hummock * (0.25 * *height).min(0.002);
    }
    even_out_summits(&mut heights);
    heights
}

/// How many cells drain through each cell of land, itself included. `inland` is 0 at the outlets.
fn drained_cells(plan: &Plan, inland: &Field, uplift: &Field) -> Vec<u32> {
    let Plan { map, sketch, feature, spacing, seed } = *plan;
    let draws = Draws::new(seed, Purpose::Rivers);
    let bends = Noise::new(draws.branch(0), (feature / 5.0).max(8.0), 2, 0.6).field(sketch, map);
    let chance = draws.branch(1);
    // Rivers grow upstream over a rough first guess at the heights; its bumps make them wind and fork.
    let guess = |cell: usize| {
        inland.values[cell]
            + feature / spacing * (0.05 * bends.values[cell] + 0.15 * uplift.values[cell])
            + 4.0 * chance.unit(cell as u64)
    };

    let mut drained = vec![0u32; sketch.cells()];
    let mut queue = LowestFirst::default();
    for cell in coast(inland) {
        drained[cell] = 1;
        queue.push(guess(cell), cell);
    }
    let mut reaches = Vec::new();
    while let Some(cell) = queue.pop() {
        for source in sketch.around(cell) {
            if drained[source] == 0 && inland.values[source] > 0.0 {
                drained[source] = 1;
                reaches.push((source as u32, cell as u32));
                queue.push(guess(source), source);
            }
        }
    }
    for (source, mouth) in reaches.into_iter().rev() {
        drained[mouth as usize] += drained[source as usize];
    }
    drained
}

/// The cells of land that are next to an outlet.
fn coast(inland: &Field) -> impl Iterator<Item = usize> {
    (0..inland.values.len()).filter(|&cell| inland.values[cell] == 1.0)
}

/// The least height at which each cell is reached from the coast, by fast marching.
fn climb(slopes: &Field, inland: &Field) -> Field {
    let lattice = slopes.lattice;
    let mut settled: Vec<bool> = inland.values.iter().map(|&inland| inland == 0.0).collect();
    let mut heights = Field::from_cells(lattice, |cell| if settled[cell] { 0.0 } else { f32::MAX });
    let mut queue = LowestFirst::default();
    for cell in coast(inland) {
        heights.values[cell] = 0.5 * slopes.values[cell];
        queue.push(heights.values[cell], cell);
    }
    while let Some(cell) = queue.pop() {
        if std::mem::replace(&mut settled[cell], true) {
            continue;
        }
        for direction in 0..COMPASS.len() {
            let next = neighbour(lattice, cell, direction);
            if settled[next] {
                continue;
            }
            let rise = slopes.values[next] * if direction % 2 == 0 { 1.0 } else { SQRT_2 };
            let [left, right] = [2, 6].map(|turn| heights.values[neighbour(lattice, next, direction + turn)]);
            let height = plane_through(heights.values[cell], left.min(right), rise);
            if height < heights.values[next] {
                heights.values[next] = height;
                queue.push(height, next);
            }
        }
    }
    heights
}

/// The neighbour of a cell that is not on the edge; those are all outlets, and never climbed.
fn neighbour(lattice: Lattice, cell: usize, direction: usize) -> usize {
    let (east, south) = COMPASS[direction % COMPASS.len()];
    cell.wrapping_add_signed(south * lattice.columns as isize + east)
}

/// The height of a cell on a plane that climbs `rise` a step, given neighbours at right angles to each other.
fn plane_through(behind: f32, aside: f32, rise: f32) -> f32 {
    let gap = behind - aside;
    if gap.abs() < rise {
        (behind + aside + (2.0 * rise * rise - gap * gap).sqrt()) / 2.0
    } else {
        behind + rise
    }
}

/// Scales to 1, pressing down the few tallest ranges, which would otherwise flatten the rest of a large map.
fn even_out_summits(heights: &mut Field) {
    const USUAL_SUMMIT: f32 = 0.07;
    for height in &mut heights.values {
        if *height > USUAL_SUMMIT {
            let excess = *height - USUAL_SUMMIT;
            *height = USUAL_SUMMIT + excess / (1.0 + excess / USUAL_SUMMIT);
        }
    }
    let highest = range(heights.values.iter().copied()).1.max(1e-9);
    heights.values.iter_mut().for_each(|height| *height /= highest);
}
