//! What a stage is lent to feed or to kill. Every death goes through here.

use super::accounts::Accounts;
use super::animals::Animals;
use super::events::{Death, Encounter};
use super::individuals::Individual;
use super::items::Items;
use super::remains::{Remains, Toll};
use crate::core::{Amount, Flow, KeyedRng, Purpose, RowRef, Stock};
use crate::model::{Carcass, Cause, Model};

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
        let Animals { individuals, flags, stocks: [food, water], .. } = &mut self.animals[kind];
        let me = individuals.get(&self.model.species[kind], row, self.tick);
        let Remains { food, flesh, water } =
            Remains::take(me, &mut flags[row], [food.get_mut(row), water.get_mut(row)]);
        self.post_remains(flesh.into(), water.into());
        self.note_death(animal, cause);
        food
    }

    /// Ends a life and leaves the body where it is. Returns the carcass, if there is one.
    #[inline]
    pub fn kill(&mut self, animal: RowRef, cause: Cause) -> Option<RowRef> {
        let food = self.end_life(animal, cause);
        self.leave_body(animal, food)
    }

    /// Does the rest of what [`Self::kill`] would have done for each of a toll, and empties it.
    pub fn bury(&mut self, kind: usize, Toll { dead, flesh, water }: &mut Toll) {
        self.post_remains(std::mem::take(flesh), std::mem::take(water));
        for (row, cause, food) in dead.drain(..) {
            let animal = RowRef::new(kind, row as usize);
            self.note_death(animal, cause);
            self.leave_body(animal, food);
        }
    }

    #[inline(always)]
    fn post_remains(&mut self, flesh: i128, water: i128) {
        self.accounts.ledger.post(Stock::Food, Flow::Flesh, flesh);
        self.accounts.ledger.post(Stock::Water, Flow::Decay, -water);
    }

    #[inline(always)]
    fn note_death(&mut self, animal: RowRef, cause: Cause) {
        let (kind, row, accounts) = (animal.kind(), animal.row(), &mut *self.accounts);
        if accounts.occupancy.is_exclusive() {
            accounts.occupancy.set_taken(self.animals[kind].position[row], false);
        }
        accounts.tallies[kind].count_death(cause);
        if let Some(events) = &mut accounts.events {
            events.deaths.push(Death {
                id: self.animals[kind].id(row),
                species: kind,
                tick: self.tick,
                cause,
            });
        }
    }

    #[inline(always)]
    fn leave_body(&mut self, animal: RowRef, food: Amount) -> Option<RowRef> {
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
        let stocks = &mut self.items[item.kind()].stock;
        let food = stocks.of(item.row());
        stocks.take(item.row(), food);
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
