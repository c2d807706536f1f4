//! Locks keep a class to its task. They are guard rails, not security: anyone can open the page without the link.

use ecotone_scenario::{NoFiles, Scenario, outline};

use super::echo;
use crate::Refusal;
use crate::editing::differences;
use crate::protocol::Locks;

/// Keys that change no run by themselves. What a template changes shows in its species.
const ALWAYS_FREE: [&str; 4] = ["title", "description", "view", "templates"];

impl Locks {
    /// Whether a change to a setting, or to a whole table, is barred.
    fn bars(&self, path: &[String]) -> bool {
        let mut listed = self.settings.iter();
        match self.all_but {
            _ if path.first().is_some_and(|key| ALWAYS_FREE.contains(&key.as_str())) => false,
            true => !listed.any(|free| path.starts_with(free)),
            false => listed.any(|locked| path.starts_with(locked) || locked.starts_with(path)),
        }
    }

    /// Refuses a scenario that differs from the one in force in a setting that is locked.
    pub(crate) fn check(&self, in_force: &Scenario, edited: &Scenario) -> Result<(), Refusal> {
        let [old, new] = [in_force, edited].map(|scenario| outline(&scenario.resolved(), &NoFiles).written);
        match differences(&old, &new).into_iter().find(|edit| self.bars(&edit.path)) {
            Some(edit) => {
                let keys: Vec<String> = edit.path.iter().map(|key| echo(key)).collect();
                Err(format!("The link has locked `{}`. Undo that change to go on.", keys.join(".")))
            }
            None => Ok(()),
        }
    }
}
