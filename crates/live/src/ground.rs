//! The terrain, as it is sent.

use ecotone_engine::{Gait, Terrain};
use ecotone_scenario::Scenario;

use crate::protocol::{BiomeLook, Ground, Payload};

/// A grid over a world with about the proportions of its terrain, and no more than `most` cells along a side.
pub(crate) fn coarse_grid([columns, rows]: [u32; 2], most: u32) -> [u32; 2] {
    let step = (f64::from(columns.max(rows)) / f64::from(most)).max(1.0);
    [columns, rows].map(|side| ((f64::from(side) / step).round() as u32).max(1))
}

pub(crate) fn ground(
    scenario: &Scenario,
    terrain: &Terrain,
    sea_level: f32,
    most: u32,
    payload: &mut Payload,
) -> Ground {
    let model = scenario.model();
    let [columns, rows] = coarse_grid([terrain.columns, terrain.rows], most);
    let middle = |at: u32, coarse: u32, fine: u32| {
        ((2 * u64::from(at) + 1) * u64::from(fine) / (2 * u64::from(coarse))) as usize
    };
    let cells = || {
        (0..rows).flat_map(move |row| {
            let start = middle(row, rows, terrain.rows) * terrain.columns as usize;
            (0..columns).map(move |column| start + middle(column, columns, terrain.columns))
        })
    };
    let biomes = model.biomes.iter().zip(scenario.appearance().biome_colours);
    Ground {
        columns,
        rows,
        size: terrain.size(),
        cell: terrain.cell,
        wraps: model.wraps,
        heights: payload.add(cells().map(|cell| terrain.heights[cell])),
        cover: payload.add(cells().map(|cell| u8::from(terrain.cover[cell]))),
        biome: payload.add(cells().filter_map(|cell| terrain.biomes.get(cell).copied())),
        biomes: biomes
            .map(|(biome, colour)| BiomeLook { name: biome.name.clone(), colour, current: biome.current })
            .collect(),
        sea_level,
        is_lattice: model.species.iter().any(|species| species.movement.gait != Gait::Glide),
    }
}
