//! Codes: `eco1-`, and then JSON that has been through zlib and base 32.
//!
//! Letters and digits survive any chat, spreadsheet or change of case, and zlib's checksum shows a code that has not.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The version of the format.
const VERSION: u32 = 1;

/// The longest code, in characters.
pub(crate) const MAX_CODE: usize = 100_000;

/// The most JSON in one, in bytes.
const MAX_CONTENTS: usize = 2_000_000;

const BEST_COMPRESSION: u8 = 9;

/// Why a code cannot be read or made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Broken,
    Oversized,
    Newer,
    /// It is whole, but holds something else.
    Foreign,
}

/// A code that has yet to be read.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    version: u32,
    letters: &'a str,
}

impl Flaw {
    pub fn in_words(self) -> String {
        match self {
            Self::Broken => "It is cut short or garbled. Copy the whole of it again.",
            Self::Oversized => "It is too large. Share it as a file instead.",
            Self::Newer => "A newer Ecotone made it. Reload the page with a connection, or upgrade.",
            Self::Foreign => "Its code is for something else, or from a newer Ecotone.",
        }
        .to_owned()
    }
}

pub(crate) fn encode(contents: &impl Serialize) -> Result<String, Flaw> {
    let json = serde_json::to_vec(contents).expect("codes hold only what JSON can");
    if json.len() > MAX_CONTENTS {
        return Err(Flaw::Oversized);
    }
    let letters = BASE32_NOPAD.encode(&compress_to_vec_zlib(&json, BEST_COMPRESSION)).to_ascii_lowercase();
    Some(format!("eco{VERSION}-{letters}")).filter(|code| code.len() <= MAX_CODE).ok_or(Flaw::Oversized)
}

pub(crate) fn decode<T: DeserializeOwned>(code: &str) -> Result<T, Flaw> {
    if code.len() > MAX_CODE {
        return Err(Flaw::Oversized);
    }

    find(code).next().ok_or(Flaw::Broken)?.read()
}

impl Found<'_> {
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Flaw> {
        match self.version {
            VERSION => {}
            0 => return Err(Flaw::Broken),
            _ => return Err(Flaw::Newer),
        }
        let compressed =
            BASE32_NOPAD.decode(self.letters.to_ascii_uppercase().as_bytes()).map_err(|_| Flaw::Broken)?;
        let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_CONTENTS).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { Flaw::Oversized } else { Flaw::Broken }
        })?;
        serde_json::from_slice(&json).map_err(|_| Flaw::Foreign)
    }
}

/// Whatever looks like a code in a text, with anything on either side.
pub(crate) fn find(text: &str) -> impl Iterator<Item = Found<'_>> {
    // A word processor may have changed the hyphen.
    text.match_indices(['-', '\u{2010}', '\u{2011}', '–', '—']).filter_map(|(at, dash)| {
        let (before, after) = (&text[..at], &text[at + dash.len()..]);
        let name = before.trim_end_matches(|letter: char| letter.is_ascii_digit());
        name.get(name.len().checked_sub("eco".len())?..).filter(|name| name.eq_ignore_ascii_case("eco"))?;
        let letters = after.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?;
        Some(Found { version: before[name.len()..].parse().ok()?, letters })
    })
}
