//! The parts of `docs/recipes.md` that are made from the recipes. Each lies between two comments.

use std::ops::Range;

use super::answer::Answer;

const END: &str = "<!-- end -->";

/// A recipe's file, as the book shows it.
pub fn listing(text: &str) -> String {
    format!("```toml\n{text}```\n")
}

/// A recipe's answers, as the book shows them.
pub fn table(answers: &[Answer]) -> String {
    let row = |answer: &Answer| {
        let Answer { name, known, measured, tolerance } = answer;
        let digits = if known.abs() >= 100.0 { 1 } else { 3 };
        let verdict = if answer.holds() { "" } else { " **fails**" };
        format!("| {name} | {known:.digits$} | {measured:.digits$}{verdict} | {tolerance:.digits$} |\n")
    };
    format!(
        "| | known | measured | tolerance |\n|---|---|---|---|\n{}",
        String::from_iter(answers.iter().map(row))
    )
}

/// Where the book has a part of a recipe: its `file` or its `answers`.
pub fn place(book: &str, part: &str, recipe: &str) -> Option<Range<usize>> {
    let opening = format!("<!-- {part}: {recipe} -->\n");
    let start = book.find(&opening)? + opening.len();
    // A blank line ends a table.
    Some(start..start + book[start..].find(&format!("\n{END}"))?)
}
