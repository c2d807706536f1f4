//! Commands that are given by hand, while a run goes on. Each is written as the body of an event without its
//! times, such as `cull = { species = "fox", share = 0.5 }`, and that text is what a run logs.

use ecotone_engine::Command;
use toml::{Table, Value};

use crate::compile::{change_by_hand, command_by_hand, start_only};
use crate::diagnostic::Diagnostic;
use crate::document::{Node, parse_text};
use crate::place::Place;
use crate::scenario::Scenario;
use crate::settings::EventSettings;

/// Keys that say nothing about the rules.
const FOR_SHOW: [&str; 3] = ["title", "description", "view"];

/// A command that has been read and checked.
#[derive(Clone, Debug)]
pub struct Intervention {
    /// For [`ecotone_engine::Simulation::intervene`].
    pub command: Command,
    /// The scenario that is in force afterwards, if the command changes settings.
    pub changed: Option<Scenario>,
}

/// The path of the first of some keys at which two sets of settings differ.
fn first_difference(keys: &Node, a: Option<&Value>, b: Option<&Value>) -> Option<Vec<String>> {
    if keys.keys().next().is_none() {
        return (a != b).then(Vec::new);
    }
    keys.keys().find_map(|key| {
        let rest =
            first_difference(keys.child(key)?, a.and_then(|a| a.get(key)), b.and_then(|b| b.get(key)))?;
        Some([vec![key.to_owned()], rest].concat())
    })
}

impl Scenario {
    /// Whether anything may be done to the world from outside.
    pub fn allows_interventions(&self) -> bool {
        self.settings.interventions
    }

    /// Reads a command. Its counts and places are taken as they are, whatever the scenario's `scale`.
    pub fn intervention(&self, text: &str) -> Result<Intervention, Diagnostic> {
        if !self.allows_interventions() {
            return Err(
                Diagnostic::new("this scenario forbids interventions").remedy("set `interventions = true`")
            );
        }
        let document = parse_text("the command", text)?;
        let (event, place): (EventSettings, _) = (document.read()?, Place::root(&document, self.clock()));
        let command = command_by_hand(&self.settings, self.model(), &event, &place)?;
        if event.set.is_none() {
            return Ok(Intervention { command, changed: None });
        }
        let (document, settings, model, variants) =
            change_by_hand(&self.document, self.model(), &place.at("set"))?;
        let command = Command::Replace(Box::new(model.clone()));
        Ok(Intervention {
            command,
            changed: Some(Self {
                document,
                settings,
                model,
                variants,
                warnings: Default::default(),
                ..self.clone()
            }),
        })
    }

    /// The same for a new command to a world in which a [variant](ecotone_engine::World::variant) of the rules is in force.
    /// Events lie over the scenario, so one that has set a key would undo a change to it.
    pub fn intervention_in(&self, variant: u32, text: &str) -> Result<Intervention, Diagnostic> {
        let intervention = self.intervention(text)?;
        let Some((changed, in_force)) =
            intervention.changed.as_ref().and_then(|own| Some((own, own.variants.get(variant as usize)?)))
        else {
            return Ok(intervention);
        };
        let [wanted, found] =
            [&changed.settings, &**in_force].map(|settings| Value::Table(settings.to_table()));
        let command = parse_text("the command", text)?;
        match command
            .child("set")
            .and_then(|set| first_difference(&set.with_keys_split(), Some(&wanted), Some(&found)))
        {
            Some(path) => Err(Diagnostic::new(format!(
                "an event of the scenario has set `{}`, and that would stay in force",
                path.join(".")
            ))
            .remedy("change the event, and start again")),
            None => Ok(intervention),
        }
    }

    /// The scenario that is in force after some commands.
    pub fn after<'a>(&self, commands: impl IntoIterator<Item = &'a str>) -> Result<Self, Diagnostic> {
        commands.into_iter().try_fold(self.clone(), |scenario, text| {
            Ok(scenario.intervention(text)?.changed.unwrap_or(scenario))
        })
    }

    /// The command that gives a run of this scenario the settings of another, or `None` if they are the same.
    pub fn command_to_become(&self, other: &Self) -> Result<Option<String>, Diagnostic> {
        let [old, new] = [self, other].map(|scenario| {
            let mut table = scenario.settings.to_table();
            table.retain(|key, _| key != "extends" && !FOR_SHOW.contains(&key));
            table
        });
        let changes = Some(differences(&old, new, "")?).filter(|changes| !changes.is_empty());
        Ok(changes.map(|changes| format!("set = {}", Value::Table(changes))))
    }
}

/// The setting in a command that could change nothing in a running world, if there is one.
pub fn idle_change(command: &str) -> Option<String> {
    start_only(command.parse::<Table>().ok()?.get("set")?.as_table()?, false)
}

fn differences(old: &Table, new: Table, path: &str) -> Result<Table, Diagnostic> {
    if let Some(key) = old.keys().find(|key| !new.contains_key(*key)) {
        return Err(Diagnostic::new(format!("`{path}{key}` cannot be taken away during a run"))
            .remedy("give it a value, or restart"));
    }
    let mut changes = Table::new();
    for (key, value) in new {
        let change = match (old.get(&key), value) {
            (Some(old), value) if *old == value => continue,
            (Some(Value::Table(old)), Value::Table(new)) => {
                differences(old, new, &format!("{path}{key}."))?.into()
            }
            (_, value) => value,
        };
        changes.insert(key, change);
    }
    Ok(changes)
}
