//! From a link to a run, and back. A link to a shipped scenario holds only what was changed in it.

use ecotone_engine::{MAX_TICKS, RESULTS_VERSION};
use ecotone_scenario::{BUILT_IN, Cue, LESSONS, NoFiles, Replay, Scenario, outline};
use serde::{Deserialize, Serialize};

use super::code::{Flaw, decode, encode};
use super::echo;
use crate::editing::{differences, edit};
use crate::protocol::{Edit, Link, Locks};
use crate::session::{clean_name, read_seed};
use crate::timeline::{Script, Timeline};
use crate::workshop::{check_size, in_words, within_limit};
use crate::{Refusal, Setup, UploadedFiles};

const USUAL_SCENARIO: &str = "island";

/// With more edits than this, a link holds the whole text.
const MAX_EDITS: usize = 500;

/// What a link's code holds.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Contents {
    results_version: u32,
    /// These two are inside, so that the checksum shows a link that has been cut anywhere.
    scenario: Option<String>,
    seed: Option<String>,

    source: Source,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commands: Vec<Cue>,
    /// The tick to go to.
    ticks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    locks: Option<Locks>,
    /// As in a replay file.
    #[serde(skip_serializing_if = "Option::is_none")]
    map_mark: Option<String>,
}

/// A scenario's text, in as little as it takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Source {
    /// Without it, the shipped scenario of the link's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<Edit>,
}

/// A link that has been read and checked.
pub(crate) struct Opening {
    pub setup: Setup,
    pub seed: Option<u64>,
    pub script: Option<Script>,
    pub locks: Option<Locks>,
    pub warning: Option<String>,
}

fn shipped(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().chain(LESSONS).find(|(own, _)| *own == name).map(|&(_, text)| text)
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let tables = |text: &str| outline(text, &NoFiles).written;
        let edits = shipped(name).and_then(|original| {
            let wanted = tables(text);
            let edits = differences(&tables(original), &wanted);
            (edits.len() <= MAX_EDITS && tables(&edit(original, &edits).ok()?) == wanted).then_some(edits)
        });
        Self { text: edits.is_none().then(|| text.to_owned()), edits: edits.unwrap_or_default() }
    }

    fn text(&self, name: &str) -> Result<String, Refusal> {
        let original = self.text.as_deref().or(shipped(name));
        let original = original.ok_or_else(|| format!("There is no scenario named “{}”.", echo(name)))?;
        if self.edits.len() > MAX_EDITS {
            return Err(Flaw::Oversized.in_words());
        }
        edit(original, &self.edits)
    }
}

impl Link {
    /// A link that leads to the goal of a script.
    pub(crate) fn to(
        name: &str,
        source: Source,
        seed: u64,
        Script { cues, goal }: Script,
        locks: Option<Locks>,
        map_mark: Option<String>,
    ) -> Result<Self, Refusal> {
        let (scenario, seed) = (Some(name.to_owned()), Some(seed.to_string()));
        if source == Source::default() && cues.is_empty() && goal == 0 && locks.is_none() {
            return Ok(Self { scenario, seed, ..Self::default() });
        }
        let (results_version, commands) = (RESULTS_VERSION, cues.into());
        Self::with(&Contents {
            results_version,
            scenario,
            seed,
            source,
            commands,
            ticks: goal,
            locks,
            map_mark,
        })
    }

    pub(crate) fn to_replay(replay: Replay) -> Result<Self, Refusal> {
        let Replay { name, seed, ticks, results_version, scenario, commands, map_mark, digest: _ } = replay;
        let source = Source { text: Some(scenario), edits: Vec::new() };
        let (scenario, seed) = (Some(name), Some(seed.to_string()));
        Self::with(&Contents {
            results_version,
            scenario,
            seed,
            source,
            commands,
            ticks,
            locks: None,
            map_mark,
        })
    }

    fn with(contents: &Contents) -> Result<Self, Refusal> {
        let code =
            encode(contents).map_err(|_| "This is too large for a link. Use its file with `ecotone run`.")?;
        Ok(Self { code: Some(code), ..Self::default() })
    }

    /// `shown` is the run that it would replace, whose map it may take over.
    pub(crate) fn open(&self, uploads: &UploadedFiles, shown: Option<&Timeline>) -> Result<Opening, Refusal> {
        let plain = Contents { results_version: RESULTS_VERSION, ..Contents::default() };
        let contents = self.code.as_deref().map_or(Ok(plain), decode).map_err(Flaw::in_words)?;
        let Contents { results_version, scenario, seed, source, commands, ticks, locks, map_mark } = contents;
        let name = self.scenario.as_deref().or(scenario.as_deref()).unwrap_or(USUAL_SCENARIO);
        if ticks > MAX_TICKS || Cue::fault_of(&commands, ticks).is_some() {
            return Err(Flaw::Broken.in_words());
        }
        let text = source.text(name)?;
        let scenario =
            Scenario::of_run(&clean_name(name), within_limit(&text)?, uploads).map_err(in_words)?;
        if source != Source::default() {
            check_size(&scenario)?;
        }
        let read_end = |until: &str| {
            let refusal = |_| format!("“{}” is not a time that this scenario can run to.", echo(until));
            scenario.clock().parse_end(until).map_err(refusal)
        };
        let end = self.until.as_deref().map(read_end).transpose()?;
        let has_script = end.is_some() || ticks > 0 || !commands.is_empty();
        let until = end.unwrap_or(scenario.length().max(ticks));
        let warning = "Another version of Ecotone made this link, so the run may turn out differently.";
        let setup = Setup { scenario, text, files: uploads.clone(), until };
        // Another version may make other ground from the right file.
        if let Some((mark, seed)) = map_mark.zip(seed.as_ref()).filter(|_| results_version == RESULTS_VERSION)
        {
            setup.check_map(&mark, read_seed(seed)?, shown.and_then(|timeline| timeline.map_for(&setup)))?;
        }
        Ok(Opening {
            setup,
            seed: self.seed.as_deref().or(seed.as_deref()).map(read_seed).transpose()?,
            script: has_script.then(|| Script { cues: commands.into(), goal: end.unwrap_or(ticks) }),
            locks,
            warning: (results_version != RESULTS_VERSION).then(|| warning.to_owned()),
        })
    }
}
