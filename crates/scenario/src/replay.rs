//! Replay files: all that it takes to repeat one run, in a few kilobytes of TOML.

use ecotone_engine::{MAX_TICKS, RESULTS_VERSION};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::document::Files;
use crate::limits::MAX_SEED;
use crate::other_files::Document;
use crate::scenario::Scenario;
use crate::settings::{FORMAT, MAX_NAME_LENGTH};

/// The most commands by hand in one run.
pub const MAX_COMMANDS: usize = 10_000;

/// One run, up to a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// Its scenario's name.
    pub name: String,
    /// Its seed.
    pub seed: u64,
    /// The ticks that it had completed.
    pub ticks: u32,
    /// Of the engine that made it.
    pub results_version: u32,
    /// Of its last state.
    pub digest: String,
    /// A hash of the ground that its map file gave, which tells that file from another of the same name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map_mark: Option<String>,
    /// The text of its scenario.
    pub scenario: String,
    /// What was done to it by hand, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Cue>,
}

/// A command by hand, and its moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {
    /// The ticks that had been completed.
    pub tick: u32,
    /// As [`Scenario::intervention`] takes it.
    pub command: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    replay: Replay,
}

impl Cue {
    /// What is wrong with the number or the moments of the commands of a run of some ticks, if anything is.
    pub fn fault_of(cues: &[Self], ticks: u32) -> Option<String> {
        if cues.len() > MAX_COMMANDS {
            return Some(format!("there are over {MAX_COMMANDS} commands"));
        }
        let is_in_order = cues.iter().map(|cue| cue.tick).chain([ticks]).is_sorted();
        (!is_in_order).then(|| "the commands are out of order, or come after the end".to_owned())
    }
}

impl Replay {
    /// Reads the [decoded](crate::decode) text of a file. `None` if that is some other kind of file.
    pub fn read(file_name: &str, text: &str) -> Result<Option<Self>, Diagnostic> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }

        let document = Document::parse(file_name, text)?;
        if document.position(&["replay"]).is_none() {
            return Ok(None);
        }
        // First, since a newer file's other keys would give misleading errors.
        if document.read::<Head>()?.format != FORMAT {
            let cause = format!("this Ecotone reads format {FORMAT}");
            return Err(document.fault(&["format"], &cause, "upgrade Ecotone"));
        }
        let replay = document.read::<File>()?.replay;
        let is_odd = |letter: char| letter.is_control() || ['/', '\\'].contains(&letter);
        let is_bad_name = !(1..=MAX_NAME_LENGTH).contains(&replay.name.chars().count());
        let faults = [
            (
                "name",
                (is_bad_name || replay.name.contains(is_odd)).then(|| "no file can have this name".into()),
            ),
            ("seed", (replay.seed > MAX_SEED).then(|| format!("this is over the limit of {MAX_SEED}"))),
            ("ticks", (replay.ticks > MAX_TICKS).then(|| format!("this is over the limit of {MAX_TICKS}"))),
            ("commands", Cue::fault_of(&replay.commands, replay.ticks)),
        ];
        match faults.into_iter().find_map(|(key, cause)| Some((key, cause?))) {
            Some((key, cause)) => Err(document.fault(&["replay", key], &cause, "save the run again")),
            None => Ok(Some(replay)),
        }
    }

    /// Its scenario, once that and the commands have been checked.
    pub fn load(&self, files: &dyn Files) -> Result<Scenario, Diagnostic> {
        let scenario = Scenario::of_run(&self.name, &self.scenario, files)?;
        scenario.after(self.commands.iter().map(|cue| cue.command.as_str()))?;
        Ok(scenario)
    }

    /// Whether this engine gives a seed the outcome that it had then.
    pub fn is_exact(&self) -> bool {
        self.results_version == RESULTS_VERSION
    }

    /// The text of its file.
    pub fn to_toml(&self) -> String {
        let file = toml::to_string(&File { format: FORMAT, replay: self.clone() });
        let head =
            "# A run of Ecotone. To repeat it, give this file to `ecotone run`, or drop it on the viewer.";
        format!("{head}\n{}", file.expect("a replay holds only what TOML can"))
    }
}
