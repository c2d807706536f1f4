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
    // A link at the end of a sentence may have taken the full stop with it.
    let code = find(code).next().ok_or(Flaw::Broken)?.to_ascii_uppercase();
    let (version, letters) = code["eco".len()..].split_once('-').ok_or(Flaw::Broken)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(0) | Err(_) => return Err(Flaw::Broken),
        Ok(_) => return Err(Flaw::Newer),
    }
    let packed = BASE32_NOPAD.decode(letters.as_bytes()).map_err(|_| Flaw::Broken)?;
    let json = decompress_to_vec_zlib_with_limit(&packed, MAX_CONTENTS).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { Flaw::Oversized } else { Flaw::Broken }
    })?;
    serde_json::from_slice(&json).map_err(|_| Flaw::Foreign)
}

/// Whatever looks like a code in a text.
pub(crate) fn find(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    words.filter_map(|word| {
        let word = word.trim_start_matches('-');
        let (head, tail) = word.split_once('-')?;
        let (name, version) = head.split_at_checked("eco".len())?;
        let is_code = name.eq_ignore_ascii_case("eco") && version.parse::<u32>().is_ok();
        is_code.then(|| &word[..head.len() + 1 + tail.find('-').unwrap_or(tail.len())])
    })
}
