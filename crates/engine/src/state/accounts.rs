//! What must be kept in step whenever something comes into the world or leaves it.

use std::ops::Range;

use glam::Vec2;

use super::events::Events;
use super::items::Items;
use super::tally::Tally;
use crate::core::{Amount, Ledger};
use crate::model::{MAX_ITEMS, Model};
use crate::space::Occupancy;

/// Plants are numbered from here, so that animals' ids run without gaps.
const FIRST_PLANT_ID: u64 = 1 << 52;

#[derive(Debug)]
pub(crate) struct Accounts {
    /// By species.
    pub tallies: Vec<Tally>,
    pub ledger: Ledger,
    /// Follows from the positions.
    pub occupancy: Occupancy,
    /// Those of the latest tick, if they are being observed.
    pub events: Option<Events>,
    /// Something could not be added because a limit was reached.
    pub has_overflowed: bool,
    pub(super) last_animal_id: u64,
    pub(super) last_plant_id: u64,
}

impl Accounts {
    pub fn new(model: &Model) -> Self {
        let tally = Tally { deaths: vec![0; model.causes().count()], ..Tally::default() };
        Self {
            tallies: vec![tally; model.species.len()],
            ledger: Ledger::default(),
            occupancy: Occupancy::default(),
            events: None,
            has_overflowed: false,
            last_animal_id: 0,
            last_plant_id: FIRST_PLANT_ID,
        }
    }

    pub fn alive(&self) -> u64 {
        self.tallies.iter().map(Tally::alive).sum()
    }

    pub fn new_animal_ids(&mut self, count: usize) -> Range<u64> {
        let first = self.last_animal_id + 1;
        self.last_animal_id += count as u64;
        first..self.last_animal_id + 1
    }

    pub fn new_plant_id(&mut self) -> u64 {
        self.last_plant_id += 1;
        self.last_plant_id
    }

    /// Returns its row. The caller must account for its food.
    pub fn add_item(&mut self, items: &mut Items, id: u64, position: Vec2, stock: Amount) -> usize {
        self.occupancy.set_taken(position, true);
        self.has_overflowed |= items.count >= MAX_ITEMS;
        items.add(id, position, stock)
    }
}
