//! Locks keep a class to its task. They are guard rails, not security: anyone can open the page without the link.

use ecotone_scenario::{NoFiles, Scenario, outline};

use super::echo;
use crate::editing::differences;
use crate::protocol::Locks;
use crate::reply::Refusal;

/// Keys that change no run by themselves. What a template changes shows in its species.
const ALWAYS_FREE: [&str; 4] = ["title", "description", "view", "templates"];

/// Whether `scale` changes a setting, or one within a table.
fn is_scaled(path: &[String]) -> bool {
    const KEYS: [&str; 8] = ["size", "lakes", "ponds", "founders", "limit", "spawn", "count", "max_animals"];
    const ROSTERS: [&str; 5] = ["animals", "flora", "plants", "materials", "events"];
    let is_whole_kind = path.len() <= 2 && path.first().is_some_and(|key| ROSTERS.contains(&key.as_str()));
    is_whole_kind || path == ["map"] || path.last().is_some_and(|key| KEYS.contains(&key.as_str()))
}

impl Locks {
    /// Whether a change to a setting, or to a whole table, is barred.
    fn bars(&self, path: &[String]) -> bool {
        let mut listed = self.settings.iter();
        match self.all_but {
            _ if path.first().is_some_and(|key| ALWAYS_FREE.contains(&key.as_str())) => false,
            // It multiplies the area, and every count and limit.
            false if path == ["scale"] && self.settings.iter().any(|locked| is_scaled(locked)) => true,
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
