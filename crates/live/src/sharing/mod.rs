//! What is handed from one person to another: links to runs, with their locks, and entries for the contest.

pub(crate) mod code;
pub(crate) mod contest;
pub(crate) mod link;
pub(crate) mod locks;
pub(crate) mod source;

/// The most of a stranger's text that a message repeats.
const MAX_ECHO: usize = 40;

fn echo(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(MAX_ECHO).collect()
}
