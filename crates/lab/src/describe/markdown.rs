//! A page of Markdown, and the numbers, lists and names that go on it.

use ecotone_scenario::wording;

/// The model holds single-precision numbers, whose seventh figure is noise.
const SIGNIFICANT_FIGURES: f64 = 6.0;

/// Blocks of Markdown. It takes text as it is, so a user's words must have been through [`escape`].
#[derive(Default)]
pub struct Page {
    blocks: Vec<String>,
}

impl Page {
    pub fn heading(&mut self, level: usize, text: &str) {
        self.blocks.push(format!("{} {text}", "#".repeat(level)));
    }

    /// An empty paragraph, list or table leaves no trace.
    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.extend(Some(text.into()).filter(|text| !text.is_empty()));
    }

    pub fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        self.lines(items.into_iter().map(|item| format!("- {item}")));
    }

    pub fn steps(&mut self, items: impl IntoIterator<Item = String>) {
        self.lines(items.into_iter().zip(1..).map(|(item, number)| format!("{number}. {item}")));
    }

    /// A column without any entry is left out, and so are the mechanisms that nothing uses.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let columns: Vec<usize> =
            (0..header.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        if columns.is_empty() {
            return;
        }
        let line = |cells: Vec<&str>| format!("| {} |", cells.join(" | "));
        let top = [
            line(columns.iter().map(|&column| header[column]).collect()),
            format!("{}|", "|---".repeat(columns.len())),
        ];
        let body = rows.iter().map(|row| line(columns.iter().map(|&column| row[column].as_str()).collect()));
        self.lines(top.into_iter().chain(body));
    }

    fn lines(&mut self, lines: impl Iterator<Item = String>) {
        self.paragraph(lines.collect::<Vec<_>>().join("\n"));
    }

    pub fn finish(self) -> String {
        self.blocks.join("\n\n") + "\n"
    }
}

/// A user's words, as text on one line. They must not start a line, where "1." or "-" would make a list.
pub fn escape(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_control() || letter.is_whitespace());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let mut escaped = String::new();
    for letter in line.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '^' | '@' | '{' | '}' => {
                escaped.extend(['\\', letter]);
            }
            _ => escaped.push(letter),
        }
    }
    // Many readers make a link of a bare address.
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

/// A user's words as code or, if they could break out of a code span or a table, as text.
pub fn code(text: &str) -> String {
    let is_risky = |letter: char| letter.is_control() || "`|<>".contains(letter);
    if text.is_empty() || text.contains(is_risky) { escape(text) } else { format!("`{text}`") }
}

/// An expression as code, on one line. Its `<` and `>` are safe there, and would be hard to read as entities.
pub fn expression(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let is_risky = |letter: char| letter.is_control() || "`|".contains(letter);
    if line.is_empty() || line.contains(is_risky) { escape(&line) } else { format!("`{line}`") }
}

/// "a, b and c", however long: a description leaves nothing out.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    wording::join(items, "and")
}

/// "a, b or c".
pub fn alternatives(items: impl IntoIterator<Item = String>) -> String {
    wording::join(items, "or")
}

pub fn number(value: impl Into<f64>) -> String {
    let value = value.into();
    let decimals = (SIGNIFICANT_FIGURES - 1.0 - value.abs().log10().floor()).clamp(0.0, 15.0) as usize;
    let text = wording::fixed(value, decimals);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

pub fn percent(share: impl Into<f64>) -> String {
    format!("{} %", number(100.0 * share.into()))
}

/// "1 to 3", or one number if both ends are the same.
pub fn range<T: Into<f64>>(ends: [T; 2]) -> String {
    let [low, high] = ends.map(number);
    if low == high { low } else { format!("{low} to {high}") }
}

/// Each different text once, in order of first appearance, with the names of all that have it.
pub fn group(texts: impl IntoIterator<Item = (String, String)>) -> Vec<(Vec<String>, String)> {
    let mut groups: Vec<(Vec<String>, String)> = Vec::new();
    for (name, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        match groups.iter_mut().find(|(_, other)| *other == text) {
            Some((names, _)) => names.push(name),
            None => groups.push((vec![name], text)),
        }
    }
    groups
}
