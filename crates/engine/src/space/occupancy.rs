//! Which cells are taken, in a world that allows one thing to a cell. In any other world all are free.

use glam::Vec2;

use super::grid::Grid;
use super::terrain::Terrain;

#[derive(Clone, Debug, Default)]
pub(crate) struct Occupancy {
    grid: Grid,
    /// Empty if cells can be shared.
    is_taken: Vec<bool>,
}

impl Occupancy {
    pub fn exclusive(terrain: &Terrain) -> Self {
        Self { grid: Grid::of(terrain), is_taken: vec![false; terrain.cover.len()] }
    }

    #[inline]
    pub fn is_exclusive(&self) -> bool {
        !self.is_taken.is_empty()
    }

    /// The number of the cell whose centre is at a point.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> usize {
        self.grid.number_at(point)
    }

    #[inline]
    pub fn is_free(&self, point: Vec2) -> bool {
        !self.is_exclusive() || !self.is_taken[self.cell_at(point)]
    }

    /// For a world in which cells are exclusive.
    #[inline]
    pub fn is_cell_free(&self, cell: usize) -> bool {
        !self.is_taken[cell]
    }

    #[inline]
    pub fn set_taken(&mut self, point: Vec2, is_taken: bool) {
        if self.is_exclusive() {
            let cell = self.cell_at(point);
            self.is_taken[cell] = is_taken;
        }
    }
}
