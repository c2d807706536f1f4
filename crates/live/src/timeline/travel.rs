//! Going back in time, and branching from there.

use ecotone_engine::{Observing, Simulation, Snapshot, World};
use ecotone_scenario::Landscape;

use super::snapshots::Snapshots;
use super::{Timeline, is_change};
use crate::archive::Archive;
use crate::reply::{Refusal, in_words};
use crate::setup::Script;

/// Playing this many ticks costs about as much as taking up a snapshot.
const TICKS_WORTH_A_JUMP: u32 = 32;

impl Timeline {
    /// Whether a new branch has yet to be recorded up to the moment at which it parts.
    pub fn is_catching_up(&self) -> bool {
        self.recorded.is_some_and(|(seen, _)| seen < self.span[1])
    }

    /// Takes up the latest known state on the way to a tick. Returns the tick that is then still to be played to.
    pub fn set_out_for(&mut self, archive: &mut dyn Archive, tick: u32) -> Result<u32, Refusal> {
        self.finish_tick(archive);
        let mut goal = tick.clamp(self.span[0], self.span[1]);
        if let Some(checkpoints) = &self.only_checkpoints {
            goal = checkpoints.iter().copied().min_by_key(|own| own.abs_diff(goal)).unwrap_or(goal);
        }
        if self.tick() == self.span[1] && goal < self.tick() {
            // It may never come back. If it does, the archive takes back the closing.
            self.save(archive, true);
            self.snapshots.keep(self.runner.simulation.world());
        }

        let slack = if self.only_checkpoints.is_some() { 0 } else { TICKS_WORTH_A_JUMP };
        let earliest = if self.tick() <= goal { self.tick() + slack + 1 } else { 0 };
        let snapshot = self.snapshots.latest_up_to(goal).filter(|world| world.tick() >= earliest);
        let later = snapshot.map_or(earliest, |world| world.tick() + slack + 1)..=goal;
        let stored = match &self.record {
            Some(record) if !later.is_empty() && self.trouble.is_none() => {
                archive.checkpoint(record.run, later)?
            }
            _ => None,
        };
        match stored.or_else(|| snapshot.cloned()) {
            Some(snapshot) => self.take_up(archive, &snapshot)?,
            None if self.tick() > goal => return Err("This run has no checkpoint so early.".to_owned()),
            None => {}
        }
        Ok(goal)
    }

    /// Shows the world as it was made, before any command. No checkpoint has that, if one was given at the start.
    pub fn rewind(&mut self, archive: &mut dyn Archive) -> Result<(), Refusal> {
        self.finish_tick(archive);
        if self.tick() == self.span[1] {
            self.save(archive, true);
        }
        if self.set_out_for(archive, 0)? > 0 || self.only_checkpoints.is_some() {
            return Ok(());
        }
        let map = Landscape { terrain: self.terrain.clone(), notes: Vec::new(), warnings: Vec::new() };
        let start = self.setup.scenario.start_on(map, self.world().seed(), Observing::Events);
        (self.runner.simulation, self.rules) =
            (start.map_err(in_words)?.simulation, self.setup.scenario.clone());
        self.world_changes += 1;
        Ok(())
    }

    /// Makes the moment that is shown the latest of a new run. Returns its tick, which may have to be played to again.
    pub fn branch(&mut self, archive: &mut dyn Archive) -> Result<u32, Refusal> {
        self.finish_tick(archive);
        let (tick, world) = (self.tick(), self.world());
        let (last_id, given) = (world.last_id(), world.interventions());
        let parent = self.record.as_ref().filter(|_| self.trouble.is_none());
        // A database that cannot be written to is no reason to refuse.
        let branch =
            parent.map(|parent| archive.branch(parent.run, tick)).transpose().unwrap_or_else(|cause| {
                self.trouble = Some(format!("This branch is not being recorded: {cause}"));
                None
            });

        if self.only_checkpoints.take().is_some() {
            self.span[0] = tick;
            self.snapshots = Snapshots::starting_with(self.world());
        }
        self.snapshots.cut_after(self.runner.simulation.world());
        (self.span[1], self.is_stored) = (tick, false);
        if self.runner.until <= tick {
            self.runner.until = tick.saturating_add(self.setup.scenario.length());
        }
        (self.script, self.recalled) = (Script::default(), None);
        self.log.retain(|&(own, _)| own <= tick);
        self.applied.retain(|&(number, _)| number <= given);
        self.family.cut_after(tick, last_id);
        self.chronicle.cut_after(&self.runner.simulation);
        self.world_changes += 1;

        (self.record, self.recorded) = (None, None);
        match branch {
            Some((record, start)) => {
                (self.record, self.recorded) = (Some(record), Some((start.tick(), start.interventions())));
                self.take_up(archive, &start)?;
                self.save(archive, false);
            }
            None => self.span[0] = self.span[0].max(self.snapshots.anchor),
        }
        Ok(tick)
    }

    fn take_up(&mut self, archive: &mut dyn Archive, snapshot: &Snapshot) -> Result<(), Refusal> {
        let given = self.log.iter().take(snapshot.interventions() as usize).map(|(_, text)| text.as_str());
        let rules = self.setup.scenario.after(given).map_err(in_words)?;
        let simulation =
            Simulation::resume(rules.model().clone(), self.terrain.clone(), snapshot, Observing::Events)
                .map_err(|error| error.to_string())?;
        let shape = |world: &World| {
            let changes =
                self.log.iter().take(world.interventions() as usize).filter(|(_, text)| is_change(text));
            (world.sea_level(), world.variant(), changes.count())
        };
        self.world_changes += u32::from(shape(simulation.world()) != shape(self.world()));
        (self.runner.simulation, self.rules) = (simulation, rules);
        self.repeat_commands(archive);
        Ok(())
    }
}
