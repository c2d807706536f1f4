//! Which cells are taken, in a world that allows one thing to a cell. In any other world all are free.

use glam::Vec2;

use super::terrain::Terrain;

#[derive(Clone, Debug, Default)]
pub(crate) struct Occupancy {
    columns: usize,
    cell: f32,
    /// Empty if cells can be shared.
    is_taken: Vec<bool>,
}

impl Occupancy {
    pub fn exclusive(terrain: &Terrain) -> Self {
        Self {
            columns: terrain.columns as usize,
            cell: terrain.cell,
            is_taken: vec![false; terrain.cover.len()],
        }
    }

    #[inline]
    pub fn is_exclusive(&self) -> bool {
        !self.is_taken.is_empty()
    }

    /// The number of the cell whose centre is at a point.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> usize {
        (point.y / self.cell) as usize * self.columns + (point.x / self.cell) as usize
    }

    #[inline]
    pub fn is_free(&self, point: Vec2) -> bool {
        !self.is_exclusive() || !self.is_taken[self.cell_at(point)]
    }

    #[inline]
    pub fn set_taken(&mut self, point: Vec2, is_taken: bool) {
        if self.is_exclusive() {
            let cell = self.cell_at(point);
            self.is_taken[cell] = is_taken;
        }
    }
}
