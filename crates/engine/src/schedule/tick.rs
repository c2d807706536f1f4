//! One tick, phase by phase. Within each phase the mechanisms act in the order of [their list](crate::mechanisms).
//!
//! The animals of a round decide from the same frozen world, and conflicts are settled by bids. So neither a
//! species' place in the model nor an animal's row gives it an edge, and a death costs nobody else a turn.

use super::simulation::Simulation;
use crate::core::RowSet;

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
            self.play_round();
        }
        if !self.has_round() {
            self.end_tick();
        }
        self.is_mid_tick()
    }

    /// Whether [`Self::step_round`] has left a tick unfinished.
    pub fn is_mid_tick(&self) -> bool {
        self.agenda.next.is_some()
    }

    fn has_round(&mut self) -> bool {
        self.agenda.skip_the_dead(&self.model.turns, &self.world)
    }

    fn begin_tick(&mut self) {
        self.world.accounts.events.iter_mut().for_each(|events| events.clear());
        if !self.model.events_close_ticks {
            self.carry_out_due_commands();
        }
        self.each_mechanism(|mechanism, context, _| mechanism.reproduce(context));
        if self.world.animals.iter().any(|animals| animals.newcomers > 0) {
            self.welcome();
        }
        self.each_mechanism(|mechanism, context, _| mechanism.disperse(context));
        self.advance_clock();
        self.each_mechanism(|mechanism, context, _| mechanism.begin_tick(context));
        self.stopwatch.time("turns", || self.agenda.open(&self.model.turns, &mut self.world));
    }

    fn play_round(&mut self) {
        self.agenda.take_round(&self.model.turns, &self.world, &mut self.round);
        let needed = self.round.kinds().fold(RowSet::NONE, |all, kind| all | self.in_rounds[kind]);
        self.each_of(needed, |mechanism, context, round| mechanism.plan(context, round));
        self.each_of(needed, |mechanism, context, round| mechanism.act(context, round));
    }

    fn end_tick(&mut self) {
        self.agenda.next = None;
        self.each_mechanism(|mechanism, context, _| mechanism.end_tick(context));
        self.welcome();
        self.each_mechanism(|mechanism, context, _| mechanism.settle(context));
        if self.model.events_close_ticks {
            self.carry_out_due_commands();
        }
        let Self { model, world, indexes, compaction, .. } = self;
        self.stopwatch.time("compaction", || compaction.compact_if_due(model, world, indexes));
        world.note_extremes(model);
    }

    fn advance_clock(&mut self) {
        self.world.tick += 1;
        // Samples of a crowd depend on how an index is laid out, so that must follow from the saved state alone.
        self.indexes.animals.iter_mut().for_each(|index| index.invalidate());
        for &kind in &self.model.animals {
            self.world.accounts.tallies[kind].updates += self.world.accounts.tallies[kind].alive();
        }
    }
}
