//! The points from which animals can drink: open ground beside drinkable water.

use glam::{IVec2, Vec2, ivec2};

use super::habitat::{Habitat, SIDES};
use super::index::Index;
use super::terrain::{Cover, Terrain};

/// The usual greatest gap between shore points, in world units: well under any animal's sight.
const SPACING: f32 = 4.0;

/// On a very long coast the gap grows, to keep to about this many points.
const MAX_POINTS: f32 = 8e6;

/// How far inland a shore point lies, in world units.
const INSET: f32 = 0.5;

pub(crate) fn index_shores(terrain: &Terrain, habitat: &Habitat, drinkable: &[Cover]) -> Index {
    let is_drinkable =
        |cell: IVec2| habitat.number(cell).is_some_and(|number| drinkable.contains(&terrain.cover[number]));
    let edges: Vec<(IVec2, IVec2)> = (0..habitat.cells.y)
        .flat_map(|y| (0..habitat.cells.x).map(move |x| ivec2(x, y)))
        .filter(|&cell| habitat.is_at_edge(cell))
        .flat_map(|cell| SIDES.map(|side| (cell, side)))
        .filter(|&(cell, side)| is_drinkable(cell + side))
        .collect();

    let per_edge = (habitat.cell / SPACING).min(MAX_POINTS / edges.len() as f32).ceil().max(1.0);
    let to_water = (habitat.cell / 2.0 - INSET).max(0.0);
    let points: Vec<Vec2> = edges
        .iter()
        .flat_map(|&(cell, side)| {
            let middle = habitat.centre_of(cell) + side.as_vec2() * to_water;
            let along = side.perp().as_vec2() * habitat.cell;
            (0..per_edge as u32).map(move |point| middle + along * ((point as f32 + 0.5) / per_edge - 0.5))
        })
        .collect();
    let mut index = Index::new(habitat.space);
    index.rebuild(&points, |_| true);
    index
}
