//! Commands for the user to copy from a message.

use std::path::{Path, is_separator};

/// A command on one run or experiment of a database, as it would be typed.
pub fn command(verb: &str, path: &Path, option: &str, number: i64) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_.:/".contains(letter) || is_separator(letter);
    let word = match path.chars().all(is_plain) {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => shlex::try_quote(&path).unwrap_or_default().into_owned(),
    };
    format!("ecotone {verb} {word} {option} {number}")
}
