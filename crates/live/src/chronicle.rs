//! What a run's charts and event feed show. It observes each moment once, and not when that is played again.

use ecotone_engine::Simulation;
use ecotone_lab::census::LoggedCommand;
use ecotone_lab::runner::{ByHand, Observer, Runner};
use ecotone_scenario::Scenario;

use crate::feed::Feed;
use crate::history::History;

pub(crate) struct Chronicle {
    pub history: History,
    pub feed: Feed,
    /// By species: whether it had members at the latest moment.
    present: Vec<bool>,
}

impl Chronicle {
    pub fn new(scenario: &Scenario) -> Self {
        Self { history: History::new(scenario.model()), feed: Feed::new(scenario), present: Vec::new() }
    }

    /// Adds the latest moment to the history, and any extinction to the feed.
    pub fn note(&mut self, simulation: &Simulation, is_notable: bool) {
        let (model, tallies) = (simulation.model(), simulation.world().tallies());
        let before =
            std::mem::replace(&mut self.present, tallies.iter().map(|own| own.alive() > 0).collect());
        let is_lost = |&kind: &usize| before[kind] && !self.present[kind] && model.is_animal(kind);
        let lost: Vec<usize> = (0..before.len()).filter(is_lost).collect();
        self.history.observe(simulation, is_notable || !lost.is_empty());
        self.feed.add_extinctions(model, &self.history, &self.history.rows, &lost);
        self.history.settle();
    }

    /// Makes an earlier moment the latest.
    pub fn cut_after(&mut self, moment: &Simulation) {
        self.present.clear();
        self.feed.entries.retain(|news| news.tick <= moment.world().tick());
        self.history.cut_after(moment);
        self.note(moment, true);
    }
}

impl Observer for Chronicle {
    fn after_tick(&mut self, runner: &Runner) -> Result<(), String> {
        let simulation = &runner.simulation;
        for command in LoggedCommand::scheduled(simulation) {
            self.feed.add_command(simulation.model(), &command, None);
        }
        self.note(simulation, runner.stopped().is_some());
        Ok(())
    }

    fn after_command(&mut self, runner: &Runner, given: ByHand) -> Result<(), String> {
        let simulation = &runner.simulation;
        let command = LoggedCommand::new(simulation, given.command, given.affected);
        self.feed.add_command(simulation.model(), &command, Some(given.text));
        self.note(simulation, true);
        Ok(())
    }
}
