//! One tick, in order.
//!
//! The animals of a round decide from the same frozen world, and conflicts are settled by claims. So neither a
//! species' place in the model nor an animal's row gives it an edge, and a death costs nobody else a turn.

use crate::mechanisms::{
    arrival, biomes, birth, body, cloning, commands, deciding, exchange, feeding, generations, genetics,
    life_cycle, mating, movement, packs, passing, predation, resources,
};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::tidy;

impl Simulation {
    /// Advances to the end of a tick, unless the run has come to a [`stop`](Self::stop).
    pub fn step(&mut self) {
        while self.step_round() {}
    }

    /// Plays one round, and whatever goes before the first of a tick or after the last. Returns whether the tick
    /// has rounds left. Until it has none, the world may be looked at, but is no checkpoint.
    pub fn step_round(&mut self) -> bool {
        if !self.is_mid_tick() {
            if self.stop().is_some() {
                return false;
            }
            self.begin_tick();
        }
        if self.has_round() {
            let mut round = std::mem::take(&mut self.scratch.round);
            self.scratch.agenda.take_round(&self.model.turns, &self.world, &mut round);
            self.play_round(&round);
            self.scratch.round = round;
        }
        if !self.has_round() {
            self.end_tick();
        }
        self.is_mid_tick()
    }

    /// Whether [`Self::step_round`] has left a tick unfinished.
    pub fn is_mid_tick(&self) -> bool {
        self.scratch.agenda.next.is_some()
    }

    fn has_round(&mut self) -> bool {
        self.scratch.agenda.skip_the_dead(&self.model.turns, &self.world)
    }

    fn begin_tick(&mut self) {
        self.events.iter_mut().for_each(|events| events.clear());
        commands::apply_due(self);
        self.advance_clock();
        life_cycle::grow(self);
        self.scratch.agenda.open(&self.model.turns, &self.world);
    }

    fn play_round(&mut self, round: &Round) {
        passing::note_the_free(self, round);
        deciding::decide(self, round);
        movement::walk(self, round);
        predation::follow_prey(self, round);
        predation::strike(self, round);
        feeding::eat(self, round);
        passing::feed(self, round);
        feeding::drink(self, round);
        body::upkeep(self, round);
        birth::deliver(self, round);
        cloning::divide(self, round);
    }

    fn end_tick(&mut self) {
        self.scratch.agenda.next = None;
        mating::pair(self);
        generations::renew(self);
        packs::admit(self);
        exchange::swap_segments(self);
        genetics::mutate_the_living(self);

        resources::grow_and_decay(self);
        biomes::drift(self);
        biomes::spawn_natives(self);
        arrival::immigrate(self);

        packs::recount(self);
        tidy::tidy_if_due(self);
        self.note_extremes();
    }

    fn advance_clock(&mut self) {
        self.world.tick += 1;
        // Samples of a crowd depend on how an index is laid out, so that must follow from the saved state alone.
        self.indexes.animals.iter_mut().for_each(|index| index.invalidate());
        for (species, tally) in self.model.species.iter().zip(&mut self.world.tallies) {
            tally.updates += if species.is_plant { 0 } else { tally.alive() };
        }
    }
}
