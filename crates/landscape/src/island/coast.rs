//! The outline: which cells are land and which are sea.

use ecotone_engine::Cover;

use super::plan::Plan;
use crate::field::{Field, range, smoothstep};
use crate::lattice::{Lattice, LowestFirst};
use crate::noise::{Draws, Noise, Purpose};
use crate::resample::Curve;

/// Exactly `land` cells of land, and one sea that is joined to the map's edge everywhere.
pub(super) fn draw(plan: &Plan, land: usize) -> Vec<Cover> {
    let mut firmness = landmass(plan).resampled(plan.sketch, Curve::Sharp);
    roughen(plan, &mut firmness);
    let mut firmness = firmness.resampled(plan.map, Curve::Sharp);
    // The edge goes under first, however much land is asked for.
    let (least, most) = range(firmness.values.iter().copied());
    for cell in plan.map.edge() {
        firmness.values[cell] -= most - least + 0.1;
    }
    drown(&firmness, plan.map.cells() - land)
}

/// The broad shapes: the higher the value, the more surely a place is land.
fn landmass(plan: &Plan) -> Field {
    let Plan { map, feature, seed, .. } = *plan;
    let shapes = Noise::new(Draws::new(seed, Purpose::Landmass), 1.5 * feature, 4, 0.62);
    let [east, south] = [Purpose::WarpEast, Purpose::WarpSouth]
        .map(|purpose| Noise::new(Draws::new(seed, purpose), 0.9 * feature, 2, 0.45));
    // On a large map the dome is far away. This swell takes its place, gathering the land into islands
    // with as much shore for their area as a lone island has.
    let grouping = Noise::new(Draws::new(seed, Purpose::Grouping), 3.6 * feature, 1, 0.5);
    let swell = 0.72 * smoothstep(2.6, 6.0, map.columns.max(map.rows) as f32 / feature);
    let (width, height) = (map.columns as f32, map.rows as f32);
    // 1 on the edge and 0 a landform's width inside it, so a small map is one dome and a large one is level.
    let outwards = |along: f32, side: f32| {
        let slope = (1.3 * feature).min(side / 2.0);
        (1.0 - along.min(side - along) / slope).clamp(0.0, 1.5)
    };
    // Falls ever faster, so the coast turns back before the edge can cut it straight.
    let brink = |outwards: f32| 1.1 * smoothstep(0.78, 1.1, outwards) + 3.0 * smoothstep(0.9, 1.15, outwards);
    Field::sample(map.coarsened((feature / 22.0).max(plan.spacing)), map, |x, y| {
        // Bending the coordinates draws blobs out into hooked peninsulas and winding bays.
        let (bent_x, bent_y) = (x + 0.15 * feature * east.at(x, y), y + 0.15 * feature * south.at(x, y));
        let (across, down) = (outwards(bent_x, width), outwards(bent_y, height));
        let dome = across * across + down * down;
        let rim = brink(outwards(x, width)) + brink(outwards(y, height));
        shapes.at(bent_x, bent_y) + swell * grouping.at(x, y) * (1.0 - dome).max(0.0) - 1.05 * dome - rim
    })
}

/// Adds coves, headlands and skerries to some stretches of coast, and leaves others as long beaches.
fn roughen(plan: &Plan, firmness: &mut Field) {
    let Plan { map, sketch, feature, spacing, seed } = *plan;
    let wavelength = feature / 7.0;
    let octaves = (0..5).filter(|&octave| wavelength / (1 << octave) as f32 >= 2.5 * spacing).count();
    if octaves == 0 {
        return;
    }
    let coves = Noise::new(Draws::new(seed, Purpose::Coves), wavelength, octaves as u8, 0.55);
    let ruggedness = Noise::new(Draws::new(seed, Purpose::Ruggedness), 0.8 * feature, 1, 0.5);
    let (coves, ruggedness) = (coves.field(sketch, map), ruggedness.field(sketch, map));
    for ((firmness, cove), ruggedness) in firmness.values.iter_mut().zip(coves.values).zip(ruggedness.values)
    {
        *firmness += cove * (0.05 + 0.2 * smoothstep(-0.5, 0.6, ruggedness));
    }
}

/// Lets the sea in from the edge, over the least firm ground first, until it holds `sea` cells.
fn drown(firmness: &Field, sea: usize) -> Vec<Cover> {
    let Field { lattice, values } = firmness;
    let mut cover = vec![Cover::Land; lattice.cells()];
    let level = level_with_at_most(values, sea);
    let mut missing = sea;
    let mut shore = Vec::new();
    lattice.flood(lattice.edge(), |cell| {
        if cover[cell] == Cover::Sea {
            return false;
        }
        if values[cell] >= level {
            shore.push(cell);
            return false;
        }
        cover[cell] = Cover::Sea;
        missing -= 1;
        true
    });
    // Basins inland lie below the level but stay dry, so the sea makes up for them along its shore.
    advance(*lattice, values, &mut cover, &shore, missing);
    cover
}

fn advance(lattice: Lattice, firmness: &[f32], cover: &mut [Cover], shore: &[usize], cells: usize) {
    let mut queued = vec![false; lattice.cells()];
    let mut queue = LowestFirst::default();
    let mut offer = |cell: usize, cover: &[Cover], queue: &mut LowestFirst| {
        if cover[cell] == Cover::Land && !std::mem::replace(&mut queued[cell], true) {
            queue.push(firmness[cell], cell);
        }
    };
    shore.iter().for_each(|&cell| offer(cell, cover, &mut queue));
    for _ in 0..cells {
        let Some(cell) = queue.pop() else { break };
        cover[cell] = Cover::Sea;
        lattice.beside(cell).for_each(|next| offer(next, cover, &mut queue));
    }
}

/// A value that nearly `count` of the values lie below, and no more.
fn level_with_at_most(values: &[f32], count: usize) -> f32 {
    // A power of two, so that a value's bin is exact. The end bins take whatever lies beyond them.
    const BINS_PER_UNIT: f32 = 1024.0;
    const ZERO: i32 = 16 * 1024;
    let mut histogram = vec![0u32; 2 * ZERO as usize];
    for value in values {
        let scaled = value * BINS_PER_UNIT;
        let bin = scaled as i32 - i32::from(scaled < (scaled as i32) as f32);
        histogram[(bin.clamp(-ZERO, ZERO - 1) + ZERO) as usize] += 1;
    }
    let mut below = 0;
    let bins = histogram.iter().take_while(|&&cells| {
        below += cells as usize;
        below <= count
    });
    match bins.count() as i32 {
        0 => f32::NEG_INFINITY,
        bins => (bins - ZERO) as f32 / BINS_PER_UNIT,
    }
}
