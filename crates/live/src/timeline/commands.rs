//! Commands by hand: given once, logged, and repeated whenever their moment is played again.

use ecotone_engine::Command;
use ecotone_lab::runner::{ByHand, Observer};
use ecotone_scenario::wording::count;
use ecotone_scenario::{Intervention, MAX_COMMANDS, Scenario, idle_change};

use super::{CANNOT_FAIL, Timeline};
use crate::archive::Archive;
use crate::reply::{Refusal, in_words};

/// The most that one command may release.
const MAX_RELEASED: u32 = 100_000;

impl Timeline {
    /// Carries out a new command.
    pub fn command(&mut self, archive: &mut dyn Archive, text: String) -> Result<(), Refusal> {
        let intervention = self.rules.intervention_in(self.world().variant(), &text).map_err(in_words)?;
        if self.is_replay() {
            return Err("The past cannot be changed. Branch first, to go on from this moment as a new run."
                .to_owned());
        }
        if self.log.len() >= MAX_COMMANDS {
            return Err(format!("A run takes at most {} commands by hand.", count(MAX_COMMANDS as i64)));
        }
        let room = u64::from(self.simulation().model().max_animals).saturating_sub(self.world().alive());
        match intervention.command {
            Command::Release { count: asked, .. } | Command::Sow { count: asked, .. }
                if asked > MAX_RELEASED.into() =>
            {
                return Err(format!("At most {} can be released at once.", count(MAX_RELEASED.into())));
            }
            Command::Release { count: asked, .. } if asked > room as f64 => {
                return Err(format!(
                    "The limit on animals, max_animals, leaves room for {} more.",
                    count(room as i64)
                ));
            }
            Command::Release { species, area: Some(area), .. }
                if !self.simulation().has_ground_in(species, area) =>
            {
                let name = &self.simulation().model().species[species].name;
                return Err(format!(
                    "There is no habitat for {name} here. Try another place, or a larger radius."
                ));
            }
            Command::Sow { kind, area, .. } if !self.simulation().has_bed_in(kind, area) => {
                let name = &self.simulation().model().items[kind].name;
                return Err(format!(
                    "There is no ground for {name} here. Try another place, or a larger radius."
                ));
            }
            _ => {}
        }
        self.finish_tick(archive);
        self.chronicle.history.observe(&self.runner.simulation, true);
        self.log.push((self.tick(), text.clone()));
        self.carry_out(archive, &text, &intervention, true);
        Ok(())
    }

    /// Gives the running world the settings of a scenario, whose text then stands for the one in force.
    pub fn apply(&mut self, archive: &mut dyn Archive, edited: &Scenario) -> Result<(), Refusal> {
        let command = self.rules.command_to_become(edited).map_err(in_words)?;
        let same = "No rule differs from the running world's. A title or [view] takes effect on a restart.";
        let command = command.ok_or(same)?;
        if let Some(key) = idle_change(&command) {
            return Err(format!("`{key}` counts only when a world is made. Restart to use it."));
        }
        self.command(archive, command)?;
        self.applied.push((self.world().interventions(), edited.text().to_owned()));
        Ok(())
    }

    /// Carries out the logged commands of this tick that the world has not had yet.
    pub(super) fn repeat_commands(&mut self, archive: &mut dyn Archive) {
        let given = self.world().interventions() as usize;
        let due = self.log.iter().skip(given).take_while(|&&(tick, _)| tick == self.tick());
        for (_, text) in due.cloned().collect::<Vec<_>>() {
            // Every command of the log was read once before, when it was given or its run was opened.
            if let Ok(intervention) = self.rules.intervention(&text) {
                self.carry_out(archive, &text, &intervention, false);
            }
        }
    }

    fn carry_out(&mut self, archive: &mut dyn Archive, text: &str, read: &Intervention, is_new: bool) {
        let Intervention { command, changed } = read;
        let mut chronicle = is_new.then_some(&mut self.chronicle as &mut dyn Observer);
        let affected = self.runner.intervene(text, command, chronicle.as_mut_slice()).expect(CANNOT_FAIL);
        self.family.observe(&self.runner.simulation);
        self.world_changes += u32::from(matches!(command, Command::RaiseSea(_) | Command::Replace(_)));
        if let Some(changed) = changed {
            self.rules = changed.clone();
        }
        let number = self.world().interventions();
        if let Some((_, logged)) = self.recorded.as_mut().filter(|(_, logged)| number > *logged) {
            *logged = number;
            let given = ByHand { text, command, affected };
            let outcome = archive.log(self.simulation(), given, self.progress(false));
            self.note_outcome(outcome);
        }
    }
}
