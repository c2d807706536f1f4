//! The points from which animals can drink: open ground beside drinkable water.

use glam::{IVec2, Vec2, ivec2};

use super::grid::Grid;
use super::habitat::{Habitat, SIDES};
use super::index::Index;
use super::survey::measure_clearance;
use super::terrain::{Cover, Terrain};
use crate::core::read_cell;

/// The usual greatest gap between shore points, in world units: well under any animal's sight.
const SPACING: f32 = 4.0;

/// On a very long coast the gap grows, to keep to about this many points.
const MAX_POINTS: f32 = 8e6;

/// How far inland a shore point lies, in world units.
const INSET: f32 = 0.5;

#[derive(Debug)]
pub(crate) struct Shores {
    pub index: Index,
    grid: Grid,
    cell: f32,
    /// By cell: the king's moves to the nearest that has a shore point, or less than 1 if it has one itself.
    gaps: Vec<i8>,
}

impl Shores {
    pub fn new(terrain: &Terrain, habitat: &Habitat, drinkable: &[Cover]) -> Self {
        let (grid, points) = (habitat.grid, shore_points(terrain, habitat, drinkable));
        let mut index = Index::new(habitat.space);
        index.rebuild(&points, &points, |_| true);
        let mut gaps = Vec::new();
        if !points.is_empty() {
            let mut is_dry = vec![true; grid.count()];
            points.iter().for_each(|&point| is_dry[grid.number_at(point)] = false);
            gaps = measure_clearance(is_dry.into_iter(), grid.cells.x as usize);
        }
        Self { index, grid, cell: habitat.cell, gaps }
    }

    #[inline(always)]
    pub fn has_any(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// False if there is no shore within a distance of a point. It spares most of the thirsty a search in each tick.
    #[inline(always)]
    pub fn may_be_near(&self, point: Vec2, distance: f32) -> bool {
        // A hundredth of a cell covers rounding.
        self.has_any()
            && (f32::from(read_cell(&self.gaps, self.grid.number_at(point))) - 1.01) * self.cell <= distance
    }
}

fn shore_points(terrain: &Terrain, habitat: &Habitat, drinkable: &[Cover]) -> Vec<Vec2> {
    let is_drinkable =
        |cell: IVec2| habitat.number(cell).is_some_and(|number| drinkable.contains(&terrain.cover[number]));
    let edges: Vec<(IVec2, IVec2)> = (0..habitat.grid.cells.y)
        .flat_map(|y| (0..habitat.grid.cells.x).map(move |x| ivec2(x, y)))
        .filter(|&cell| habitat.is_at_edge(cell))
        .flat_map(|cell| SIDES.map(|side| (cell, side)))
        .filter(|&(cell, side)| is_drinkable(cell + side))
        .collect();

    let per_edge = (habitat.cell / SPACING).min(MAX_POINTS / edges.len() as f32).ceil().max(1.0);
    let to_water = (habitat.cell / 2.0 - INSET).max(0.0);
    edges
        .iter()
        .flat_map(|&(cell, side)| {
            let middle = habitat.centre_of(cell) + side.as_vec2() * to_water;
            let along = side.perp().as_vec2() * habitat.cell;
            (0..per_edge as u32).map(move |point| middle + along * ((point as f32 + 0.5) / per_edge - 0.5))
        })
        .collect()
}
