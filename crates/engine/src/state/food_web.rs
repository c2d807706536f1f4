//! What a stage is lent to feed or to kill. Every death goes through here.

use super::accounts::Accounts;
use super::animals::{Animals, Flags};
use super::events::{Death, Encounter};
use super::individuals::Individual;
use super::items::Items;
use crate::core::{Amount, Flow, KeyedRng, Purpose, RowRef, Stock};
use crate::model::{Carcass, Cause, Model, Trait};

/// All that can eat or be eaten. It holds no minds, layers or columns of mechanisms.
pub(crate) struct FoodWeb<'a> {
    pub model: &'a Model,
    pub seed: u64,
    pub tick: u32,
    pub animals: &'a mut [Animals],
    pub items: &'a mut [Items],
    pub accounts: &'a mut Accounts,
}

impl FoodWeb<'_> {
    #[inline(always)]
    pub fn individual(&self, animal: RowRef) -> Individual<'_> {
        self.animals[animal.kind()].individuals.get(
            &self.model.species[animal.kind()],
            animal.row(),
            self.tick,
        )
    }

    /// The source of this tick's draws for a purpose.
    #[inline]
    pub fn rng(&self, purpose: Purpose) -> KeyedRng {
        KeyedRng::new(self.seed, purpose, self.tick)
    }

    /// Returns the food in the body, which the caller must account for.
    #[inline(always)]
    pub fn end_life(&mut self, animal: RowRef, cause: Cause) -> Amount {
        let (kind, row) = (animal.kind(), animal.row());
        let (animals, accounts) = (&mut self.animals[kind], &mut *self.accounts);
        debug_assert!(animals.is_alive(row), "a second death would be counted too");
        let flesh = animals.individuals.phenotypes[Trait::Flesh].amount_of(row);
        animals.flags[row].remove(Flags::ALIVE | Flags::READY);
        let [food, water] =
            animals.stocks.each_mut().map(|stocks| stocks.get_mut(row).map_or(0, std::mem::take));
        if accounts.occupancy.is_exclusive() {
            accounts.occupancy.set_taken(animals.position[row], false);
        }
        accounts.tallies[kind].count_death(cause);
        if let Some(events) = &mut accounts.events {
            events.deaths.push(Death { id: animals.id(row), species: kind, tick: self.tick, cause });
        }
        accounts.ledger.post(Stock::Water, Flow::Decay, -water);
        accounts.ledger.post(Stock::Food, Flow::Flesh, flesh);
        food + flesh
    }

    /// Ends a life and leaves the body where it is. Returns the carcass, if there is one.
    #[inline]
    pub fn kill(&mut self, animal: RowRef, cause: Cause) -> Option<RowRef> {
        let food = self.end_life(animal, cause);
        let Some(Carcass { kind }) = self.model.species[animal.kind()].carcass.filter(|_| food > 0) else {
            self.accounts.ledger.post(Stock::Food, Flow::Decay, -food);
            return None;
        };
        let (animals, row) = (&self.animals[animal.kind()], animal.row());
        let carcass =
            self.accounts.add_item(&mut self.items[kind], animals.id(row), animals.position[row], food);
        Some(RowRef::new(kind, carcass))
    }

    /// Ends a life and takes the body out of the world.
    pub fn remove(&mut self, animal: RowRef, cause: Cause) {
        let food = self.end_life(animal, cause);
        self.accounts.ledger.post(Stock::Food, Flow::Decay, -food);
    }

    /// Takes all the food from an item. It is lost.
    pub fn spoil(&mut self, item: RowRef) {
        let food = std::mem::take(&mut self.items[item.kind()].stock[item.row()]);
        self.accounts.ledger.post(Stock::Food, Flow::Decay, -food);
    }

    /// Removes an item that is present, and is no part of a field. What it still held is lost.
    pub fn remove_item(&mut self, item: RowRef) {
        self.spoil(item);
        let items = &mut self.items[item.kind()];
        self.accounts.occupancy.set_taken(items.position[item.row()], false);
        items.remove(item.row());
    }

    /// Tells observers what one animal has done to another. `describe` is given an encounter in which nothing happened.
    #[inline]
    pub fn note_encounter(&mut self, pair: [RowRef; 2], describe: impl FnOnce(Encounter) -> Encounter) {
        let (Some(events), animals) = (&mut self.accounts.events, &self.animals) else { return };
        events.encounters.push(describe(Encounter {
            between: pair.map(|own| (own.kind(), animals[own.kind()].id(own.row()))),
            position: animals[pair[1].kind()].position[pair[1].row()],
            interaction: None,
            harm: 0.0,
            gift: 0.0,
            is_fatal: false,
        }));
    }
}
