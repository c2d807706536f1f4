//! Equal cells laid over a rectangle, numbered row by row.

use glam::{IVec2, Vec2, ivec2};

use super::terrain::Terrain;
use crate::core::{PerRow, RowSet, UpTo, read_cell};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    pub cells: IVec2,
    pub cells_per_unit: Vec2,
    last: [UpTo; 2],
}

impl Grid {
    pub fn new(cells: IVec2, cells_per_unit: Vec2) -> Self {
        Self { cells, cells_per_unit, last: cells.to_array().map(|cells| UpTo::new(cells as u32 - 1)) }
    }

    pub fn of(terrain: &Terrain) -> Self {
        Self::new(ivec2(terrain.columns as i32, terrain.rows as i32), Vec2::splat(1.0 / terrain.cell))
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.cells.element_product() as usize
    }

    /// The cell that holds a point, or else the nearest one.
    #[inline(always)]
    pub fn cell_of(&self, point: Vec2) -> IVec2 {
        let scaled = point * self.cells_per_unit;
        ivec2(self.last[0].floor(scaled.x), self.last[1].floor(scaled.y))
    }

    #[inline(always)]
    pub fn contains(&self, cell: IVec2) -> bool {
        ((cell.x as u32) < self.cells.x as u32) & ((cell.y as u32) < self.cells.y as u32)
    }

    /// The number of a cell that it contains.
    #[inline(always)]
    pub fn number(&self, cell: IVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as u32 as usize
    }

    #[inline(always)]
    pub fn number_at(&self, point: Vec2) -> usize {
        self.number(self.cell_of(point))
    }

    /// The same for a set of a block's points.
    #[inline(always)]
    pub fn numbers_at(self, set: RowSet, points: &[Vec2]) -> PerRow<u32> {
        set.map_of(points, |point| self.number_at(point) as u32)
    }

    /// The values of a block's cells. The loop is so short that many reads from memory are under way at once.
    #[inline(always)]
    pub fn look_up<T: Copy + Default>(self, by_cell: &[T], points: &[Vec2]) -> PerRow<T> {
        let (mut values, numbers) = ([T::default(); _], self.numbers_at(RowSet::first(points.len()), points));
        values
            .iter_mut()
            .zip(&numbers[..points.len()])
            .for_each(|(value, &number)| *value = read_cell(by_cell, number as usize));
        values
    }
}
