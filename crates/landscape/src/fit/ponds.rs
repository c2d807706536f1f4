//! Fills closed hollows with fresh water.

use ecotone_engine::{Cover, Terrain};

use crate::landscape::CLEARANCE;
use crate::lattice::{Lattice, LowestFirst};

/// Hollows shallower than this, in world units, are rounding errors on level ground.
const LEAST_DEPTH: f32 = CLEARANCE;

/// Fills to the brim up to `wanted` of the hollows that hold most water. Returns how many it filled.
pub(super) fn fill(terrain: &mut Terrain, wanted: usize) -> usize {
    let map = Lattice::of(terrain);
    let brims = brims(terrain);
    let depth = |cell: usize| brims[cell] - terrain.heights[cell];
    let mut submerged: Vec<bool> = (0..map.cells()).map(|cell| depth(cell) > LEAST_DEPTH).collect();

    let mut hollows = Vec::new();
    map.for_each_patch(submerged.clone(), |hollow| {
        hollows.push((hollow.iter().map(|&cell| f64::from(depth(cell))).sum::<f64>(), hollow[0]));
    });
    hollows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    hollows.truncate(wanted);
    for &(_, seed) in &hollows {
        for cell in map.take_patch(seed, &mut submerged) {
            terrain.cover[cell] = Cover::Fresh;
        }
    }
    hollows.len()
}

/// The level to which water could stand on each cell before it ran off the land, by priority flood.
fn brims(terrain: &Terrain) -> Vec<f32> {
    let map = Lattice::of(terrain);
    let mut brims = terrain.heights.clone();
    let mut reached: Vec<bool> = terrain.cover.iter().map(|&cover| cover != Cover::Land).collect();
    let mut queue = LowestFirst::default();
    for (cell, &height) in brims.iter().enumerate() {
        let inland = || map.around(cell).filter(|&next| terrain.cover[next] == Cover::Land).count() == 8;
        if !reached[cell] && !inland() {
            reached[cell] = true;
            queue.push(height, cell);
        }
    }
    while let Some(cell) = queue.pop() {
        for next in map.around(cell) {
            if !std::mem::replace(&mut reached[next], true) {
                brims[next] = brims[next].max(brims[cell]);
                queue.push(brims[next], next);
            }
        }
    }
    brims
}
