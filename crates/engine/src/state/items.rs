//! The items of one kind, stored as columns. Like animals, they keep their rows until the next compaction.

use super::item_stocks::ItemStocks;
use crate::core::{Amount, Reader, RowMove, SnapshotError, Writer};
use crate::model::{Form, ItemKind};
use glam::Vec2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Items {
    /// A carcass has the id of the animal that it was.
    pub id: Vec<u64>,
    pub position: Vec<Vec2>,
    pub stock: ItemStocks,
    pub is_present: Vec<bool>,
    /// How many are present.
    pub count: u32,
    /// Ticks for which spawning waits, because of meals.
    pub delay: u32,
}

impl Items {
    pub fn rows(&self) -> usize {
        self.id.len()
    }

    pub fn present_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows()).filter(|&row| self.is_present[row])
    }

    /// Whether a sense perceives an item. What never held food, such as a stone, need not be edible.
    #[inline]
    pub fn is_noticed(&self, kind: &ItemKind, row: usize) -> bool {
        self.is_present[row]
            && (self.stock.of(row) >= kind.least_edible()
                || (kind.form == Form::Material && kind.new_stock == 0))
    }

    pub fn add(&mut self, id: u64, position: Vec2, stock: Amount) -> usize {
        self.id.push(id);
        self.position.push(position);
        self.stock.make_amounts().push(stock);
        self.is_present.push(true);
        self.count += 1;
        self.rows() - 1
    }

    /// Removes an item that is present and empty.
    pub fn remove(&mut self, row: usize) {
        self.is_present[row] = false;
        self.count -= 1;
    }

    pub fn move_rows(&mut self, moves: RowMove) {
        let Self { id, position, stock, is_present, count: _, delay: _ } = self;
        moves.apply(id);
        moves.apply(position);
        moves.apply(stock.make_amounts());
        moves.apply(is_present);
    }

    pub fn save(&self, writer: &mut Writer) {
        writer.column("id", &self.id);
        writer.column("is_present", &self.is_present);
        writer.column("position", &self.position);
        writer.column("food", (0..self.rows()).map(|row| self.stock.of(row)));
    }

    /// Reads all but the ids.
    pub fn load(&mut self, reader: &mut Reader) -> Result<(), SnapshotError> {
        self.is_present = reader.column("is_present")?;
        self.position = reader.column("position")?;
        self.stock = ItemStocks::Amounts(reader.column("food")?);
        self.count = self.present_rows().count() as u32;
        Ok(())
    }
}
