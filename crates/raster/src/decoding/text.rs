//! Text as editors and GIS tools save it: encodings, line ends and spellings of numbers.

use std::borrow::Cow;
use std::fmt;

/// All that matters in a map's files is ASCII, so only a byte-order mark need be heeded.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A run of characters between separators. It displays quoted, escaped and shortened, for messages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
}

impl Word<'_> {
    pub(crate) fn is_printable(&self) -> bool {
        !self
            .text
            .contains(|character: char| character.is_control() || character == char::REPLACEMENT_CHARACTER)
    }
}

impl fmt::Display for Word<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_CHARACTERS: usize = 40;
        match self.text.char_indices().nth(SHOWN_CHARACTERS) {
            Some((end, _)) => write!(formatter, "{:?}...", &self.text[..end]),
            None => write!(formatter, "{:?}", self.text),
        }
    }
}

/// Splits text into words. Lines end in LF, CRLF or CR, and a word that starts with `#` starts a comment.
pub(crate) fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')).zip(1..).flat_map(
        |(content, line)| {
            content
                .split(is_separator)
                .filter(|text| !text.is_empty())
                .take_while(|text| !text.starts_with('#'))
                .map(move |text| Word { text, line })
        },
    )
}

/// Spreadsheets separate with semicolons, and DOS programs end a file with Ctrl-Z.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ';' | '\u{1A}' | '\0' | '\u{FEFF}')
}

/// Parses a number. The ways of writing "no value" give NaN.
pub(crate) fn number(text: &str) -> Option<f64> {
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    // A final comma separates values; it must not pass for a decimal mark.
    if text.ends_with(',') {
        return None;
    }
    // A decimal comma, a typeset minus sign or a Fortran exponent.
    let respell = |character| match character {
        ',' => '.',
        '\u{2212}' => '-',
        'd' | 'D' => 'e',
        other => other,
    };
    if let Ok(value) = text.chars().map(respell).collect::<String>().parse() {
        return Some(value);
    }
    // From R, GRASS and Microsoft's C library.
    let unsigned = text.trim_start_matches(['-', '+']).to_ascii_lowercase();
    let missing = matches!(unsigned.as_str(), "na" | "null" | "*")
        || ["nan(", "1.#qnan", "1.#snan", "1.#ind", "1.#inf"].iter().any(|start| unsigned.starts_with(start));
    missing.then_some(f64::NAN)
}

/// "1 cell" or "2 cells".
pub(crate) fn cells(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}
