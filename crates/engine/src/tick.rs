//! One tick, in order.
//!
//! All animals decide from the same frozen world, and conflicts are settled by claims. So neither a species'
//! place in the model nor an animal's row gives it an edge, and a death costs nobody a turn.

use crate::mechanisms::{
    birth, body, carcasses, feeding, life_cycle, mating, mind, movement, packs, plants, predation,
};
use crate::simulation::Simulation;
use crate::tidy;

impl Simulation {
    /// Advances by one tick, unless the run has come to a [`stop`](Self::stop).
    pub fn step(&mut self) {
        if self.stop().is_some() {
            return;
        }
        self.begin_tick();

        plants::regrow_and_spawn(self);
        carcasses::rot(self);

        life_cycle::grow(self);
        self.index();
        mind::decide(self);
        movement::walk(self);
        predation::strike(self);
        feeding::eat(self);
        feeding::drink(self);
        body::upkeep(self);
        mating::pair(self);
        packs::admit(self);
        birth::deliver(self);
        packs::recount(self);

        tidy::tidy_if_due(self);
    }

    fn begin_tick(&mut self) {
        self.world.tick += 1;
        self.world.tallies.iter_mut().for_each(|tally| tally.updates += tally.alive());
        if let Some(events) = &mut self.events {
            events.clear();
        }
    }

    pub(crate) fn index(&mut self) {
        for (index, animals) in self.indexes.animals.iter_mut().zip(&self.world.animals) {
            index.rebuild(&animals.position, |row| animals.is_alive(row));
        }
        for (index, items) in self.indexes.items.iter_mut().zip(&mut self.world.items) {
            if !std::mem::replace(&mut items.is_indexed, true) {
                index.rebuild(&items.position, |row| items.is_present[row]);
            }
        }
    }
}
