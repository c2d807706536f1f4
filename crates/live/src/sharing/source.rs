//! A scenario's text as a link holds it: for a shipped scenario, only what was changed in it.

use ecotone_scenario::{BUILT_IN, LESSONS, NoFiles, outline};
use serde::{Deserialize, Serialize};

use super::code::Flaw;
use super::echo;
use crate::editing::{differences, edit};
use crate::protocol::Edit;
use crate::reply::Refusal;

/// With more edits than this, a link holds the whole text.
const MAX_EDITS: usize = 500;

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

    pub fn whole(text: String) -> Self {
        Self { text: Some(text), edits: Vec::new() }
    }

    pub fn text(&self, name: &str) -> Result<String, Refusal> {
        let original = self.text.as_deref().or(shipped(name));
        let original = original.ok_or_else(|| format!("There is no scenario named “{}”.", echo(name)))?;
        if self.edits.len() > MAX_EDITS {
            return Err(Flaw::Oversized.in_words());
        }
        edit(original, &self.edits)
    }
}
