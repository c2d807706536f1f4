//! Layers: named grids of numbers over the map.

use glam::{IVec2, Vec2};

use super::expression::Expression;
use crate::space::{Grid, Terrain};

/// The most cells in all the layers of a world together.
pub const MAX_LAYER_CELLS: u64 = 200_000_000;

/// The most steps of diffusion in a tick.
pub const MAX_DIFFUSION_STEPS: f32 = 200.0;

/// The most of its value that a cell passes to each neighbour in one such step. Over a quarter the scheme is unstable.
const MAX_DIFFUSION_SHARE: f32 = 0.2;

/// A number for each cell of a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// For observers only.
    pub name: String,
    /// About the side of its cells, if they are not the terrain's. A whole number of them cover the map.
    pub cell: Option<f32>,
    /// How its values come about.
    pub kind: LayerKind,
}

/// How a layer's values come about.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerKind {
    /// They are worked out from the ground and from earlier layers, none of which a tick changes.
    Fixed(Expression),
    /// They are worked out in each tick, from the ground, the clock and earlier layers.
    Derived(Expression),
    /// They last from tick to tick.
    Kept {
        /// Those at the start, which may read earlier layers.
        start: Expression,
        /// What they become in each tick, from the old values of all layers.
        next: Option<Expression>,
        /// The coefficient of diffusion, in square world units per tick.
        spread: f32,
        /// The rate of exponential decay, per tick.
        fade: f32,
    },
}

impl Layer {
    /// Its columns and rows on a terrain.
    pub fn cells(&self, terrain: &Terrain) -> [u32; 2] {
        match self.cell {
            Some(cell) => terrain.size().map(|side| ((side / cell).round() as u32).max(1)),
            None => [terrain.columns, terrain.rows],
        }
    }

    /// What its values are worked out from.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let (first, next) = match &self.kind {
            LayerKind::Fixed(value) | LayerKind::Derived(value) => (value, &None),
            LayerKind::Kept { start, next, .. } => (start, next),
        };
        [first].into_iter().chain(next)
    }

    pub(crate) fn cell_count(&self, terrain: &Terrain) -> u64 {
        self.cells(terrain).map(u64::from).iter().product()
    }

    #[inline]
    pub(crate) fn grid(&self, terrain: &Terrain) -> Grid {
        if self.cell.is_none() {
            return Grid::of(terrain);
        }
        let cells = IVec2::from(self.cells(terrain).map(|cells| cells as i32));
        Grid::new(cells, cells.as_vec2() / Vec2::from(terrain.size()))
    }

    /// The steps of diffusion that a tick takes, for a coefficient and the side of a cell.
    pub fn diffusion_steps(spread: f32, cell: f32) -> f32 {
        (spread / (cell * cell) / MAX_DIFFUSION_SHARE).ceil()
    }
}
