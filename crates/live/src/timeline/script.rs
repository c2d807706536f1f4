//! A run as something to hand on, and the following of one that was.

use ecotone_engine::RESULTS_VERSION;
use ecotone_scenario::{Cue, NoFiles, Replay, Scenario};

use super::Timeline;
use crate::archive::Archive;
use crate::protocol::Topic;
use crate::setup::{Script, Setup};
use crate::sharing::source::Source;

impl Timeline {
    /// Gives the commands of its script that are due.
    pub fn follow_script(&mut self, archive: &mut dyn Archive) {
        while self.script.cues.front().is_some_and(|cue| cue.tick == self.tick()) && !self.is_replay() {
            let Some(cue) = self.script.cues.pop_front() else { break };
            if let Err(refusal) = self.command(archive, cue.command) {
                let text = format!("A command was left out: {refusal}");
                self.chronicle.feed.add(self.tick(), Topic::Warning, None, text);
            }
        }
    }

    /// What leads to its latest moment or, if that is later, to where its own script is taking it.
    pub fn whole_script(&self) -> Script {
        let goal = self.script.cues.back().map_or(0, |cue| cue.tick).max(self.script.goal).max(self.span[1]);
        Script { cues: self.cues().chain(self.script.cues.iter().cloned()).collect(), goal }
    }

    /// Its scenario as it began, for a link.
    pub fn source(&self) -> Source {
        let Setup { scenario, text, .. } = &self.setup;
        self.source.get_or_init(|| Source::new(scenario.name(), &portable(scenario, text))).clone()
    }

    /// What repeats it up to the moment that is shown, which must be between ticks.
    pub fn replay(&self) -> Replay {
        let world = self.world();
        Replay {
            name: self.setup.scenario.name().replace(['/', '\\'], "-"),
            seed: world.seed(),
            ticks: world.tick(),
            results_version: RESULTS_VERSION,
            digest: world.digest().to_string(),
            map_mark: self.map_mark().map(|mark| mark.hash),
            scenario: portable(&self.setup.scenario, &self.setup.text),
            commands: self.cues().take(world.interventions() as usize).collect(),
        }
    }

    fn cues(&self) -> impl Iterator<Item = Cue> {
        self.log.iter().map(|(tick, command)| Cue { tick: *tick, command: command.clone() })
    }
}

/// A scenario's text or, if that extends a file, all its settings. It is passed on, so its folders are hidden.
fn portable(scenario: &Scenario, text: &str) -> String {
    let stands_alone = Scenario::of_run(scenario.name(), text, &NoFiles).is_ok();
    scenario.folders().hide(&if stands_alone { text.to_owned() } else { scenario.resolved() })
}
