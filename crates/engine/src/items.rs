//! The items of one kind, stored as columns. Like animals, they keep their rows until tidied.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::animals::ColumnTask;
use crate::ledger::Amount;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Items {
    /// A carcass has the id of the animal that it was.
    pub id: Vec<u64>,
    pub position: Vec<Vec2>,
    pub stock: Vec<Amount>,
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

    pub fn add(&mut self, id: u64, position: Vec2, stock: Amount) -> usize {
        self.id.push(id);
        self.position.push(position);
        self.stock.push(stock);
        self.is_present.push(true);
        self.count += 1;
        self.rows() - 1
    }

    /// Takes an amount from an item. Returns whether that left it empty.
    pub fn take(&mut self, row: usize, amount: Amount) -> bool {
        self.stock[row] -= amount;
        self.stock[row] == 0
    }

    /// Removes an item that is present and empty.
    pub fn remove(&mut self, row: usize) {
        self.is_present[row] = false;
        self.count -= 1;
    }

    pub fn for_each_column(&mut self, task: &mut impl ColumnTask) {
        let Self { id, position, stock, is_present, count: _, delay: _ } = self;
        task.apply(id);
        task.apply(position);
        task.apply(stock);
        task.apply(is_present);
    }
}
