//! Answers and refusals.

use ecotone_scenario::Diagnostic;

use crate::protocol::{Fault, Payload, encode};

/// Why a request was not carried out, in words for the user.
pub type Refusal = String;

/// The packet that answers a request.
pub(crate) fn reply(answer: impl FnOnce(&mut Payload) -> Result<serde_json::Value, Refusal>) -> Vec<u8> {
    let mut payload = Payload::default();
    let answer = answer(&mut payload);
    encode(&answer, payload.bytes())
}

/// The packet that refuses a request.
pub fn refuse(refusal: Refusal) -> Vec<u8> {
    reply(|_| Err(refusal))
}

impl Fault {
    /// Without a line or a column.
    pub(crate) fn unplaced(diagnostic: &Diagnostic) -> Self {
        Self {
            cause: diagnostic.cause().to_owned(),
            remedy: diagnostic.help().map(str::to_owned),
            path: diagnostic.path().to_vec(),
            line: None,
            column: None,
        }
    }
}

/// A fault for a page, which has no use for a quotation drawn with spaces.
pub(crate) fn in_words(fault: Diagnostic) -> Refusal {
    let place = match (fault.file(), fault.line()) {
        (Some(file), None) if fault.path().is_empty() && !file.starts_with("--set") => format!("{file}: "),
        _ => String::new(),
    };
    format!(
        "{place}{}{}",
        fault.cause().trim_start_matches("`set`: "),
        fault.help().map(|help| format!("; {help}")).unwrap_or_default()
    )
}
