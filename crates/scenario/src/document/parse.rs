//! Bytes to a tree. Files are taken as editors really save them.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Node, Value};
use crate::diagnostic::{Diagnostic, Origin, Source};

/// Reads UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252, with any line ends.
pub fn decode(bytes: &[u8]) -> String {
    let guess = match bytes {
        [first, 0, ..] if *first != 0 => encoding_rs::UTF_16LE,
        [0, second, ..] if *second != 0 => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrides the guess.
    let text = guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    // Text pasted from a web page or a word processor has no-break spaces, and DOS tools end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}').replace(['\u{a0}', '\u{202f}'], " ")
}

/// A text that is no file, and so has no lines worth quoting.
pub(crate) fn parse_text(name: &str, text: &str) -> Result<Node, Diagnostic> {
    parse_file(Source { name: name.into(), text: text.into(), folder: PathBuf::new(), is_option: true })
}

pub(crate) fn parse_file(source: Source) -> Result<Node, Diagnostic> {
    let source = Arc::new(source);
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    if let Some((offset, message)) = first_fault(&source.text, &errors) {
        let remedy = syntax_remedy(&source.text, offset, message);
        let origin = Origin { source: source.clone(), offset };
        return Err(Diagnostic::new(format!("this is not valid TOML: {message}")).remedy(remedy).at(&origin));
    }
    convert(DeValue::Table(table.into_inner()), Origin { source: source.clone(), offset: 0 })
}

/// An option's value: TOML if it reads as such, else text, so that `evolution=off` needs no quotes.
pub(super) fn parse_option_value(text: &str, origin: Origin) -> Result<Node, Diagnostic> {
    let (value, errors) = DeValue::parse_recoverable(text);
    let fault = first_fault(text, &errors);
    // The shell takes the quotes out of ["a","b"].
    let bare_items = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match (fault, value.into_inner(), bare_items.filter(|items| !items.contains(['[', '{']))) {
        (None, DeValue::Datetime(_), _) => Ok(Node::new(Value::Text(text.to_owned()), origin)),
        (None, value, _) => convert(value, origin),
        (Some(_), _, Some(items)) => {
            let items = items.split(',').map(|item| parse_option_value(item.trim(), origin.clone()));
            Ok(Node::new(Value::List(items.collect::<Result<_, _>>()?), origin))
        }
        (Some((_, message)), ..) if text.starts_with('{') => {
            let remedy = "put the whole option in single quotes, as in --set 'map={ shape = \"flat\" }'";
            Err(Diagnostic::new(format!("this is not a valid table: {message}")).remedy(remedy).at(&origin))
        }
        _ => Ok(Node::new(Value::Text(text.to_owned()), origin)),
    }
}

/// The offset and the message of the earliest error that matters.
fn first_fault<'a>(text: &str, errors: &'a [toml::de::Error]) -> Option<(usize, &'a str)> {
    let faults = errors.iter().map(|error| (error.span().map_or(0, |span| span.start), error.message()));
    faults.filter(|&(offset, message)| !is_accent_in_key(text, offset, message)).min_by_key(|fault| fault.0)
}

/// TOML wants quotes round a key such as `héron`. Nobody expects that, and the meaning is plain.
fn is_accent_in_key(text: &str, offset: usize, message: &str) -> bool {
    // Each byte of such a letter gets an error of its own.
    let Some(rest) = text.get(offset..) else { return message.starts_with("invalid unquoted key") };
    let is_letter = |letter: char| letter.is_alphanumeric() || is_combining_mark(letter);
    let rest_of_key = rest.split([' ', '\t', '\n', '.', '=', ']']).next().unwrap_or("");
    message.starts_with("invalid unquoted key")
        && !rest_of_key.is_empty()
        && rest_of_key.chars().all(|letter| is_letter(letter) || matches!(letter, '-' | '_'))
}

const WINDOWS_PATH: &str =
    "put a Windows path in single quotes, as in 'C:\\maps\\island.tif', or write it with /";

/// In double quotes, the `\n` of `maps\north.tif` is a line break.
pub(crate) fn escaped_path_remedy(path: &str) -> Option<String> {
    path.contains(char::is_control).then(|| WINDOWS_PATH.to_owned())
}

fn syntax_remedy(text: &str, offset: usize, message: &str) -> &'static str {
    let start = text.as_bytes()[..offset.min(text.len())].iter().rposition(|&byte| byte == b'\n');
    let line = text[start.map_or(0, |newline| newline + 1)..].lines().next().unwrap_or("");
    let line = line.split('#').next().unwrap_or("").trim();
    let (key, value) = line.split_once('=').unwrap_or((line, ""));
    // In a list, a comma between digits is in order.
    let has_decimal_comma = !value.contains('[')
        && value
            .as_bytes()
            .windows(3)
            .any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
    if line.contains(['“', '”', '„', '‘', '’']) {
        "use straight quotes (\"), not the curly ones that a word processor puts in"
    } else if line.starts_with("```") {
        "remove the lines that start with ```, which came with the copied text"
    } else if line.contains('\\') {
        WINDOWS_PATH
    } else if message.contains("duplicate") {
        "this key or table is set earlier in the file too; keep one of the two"
    } else if has_decimal_comma {
        "write decimals with a point, as in 1.5, and large numbers without commas"
    } else if message.contains("boolean")
        && ["True", "TRUE", "False", "FALSE"].iter().any(|word| value.contains(word))
    {
        "write true and false in lower case"
    } else if (message.contains("unquoted key") && !value.is_empty())
        || (key.starts_with('[') && key.ends_with(']'))
    {
        "a name with spaces or signs needs quotes, as in [animals.\"red fox\"]"
    } else if message.contains("unclosed") || message.contains("missing comma") {
        "close every bracket and quote, and put commas between the items of a list"
    } else {
        "a line is `key = value` or `[table]`; text, times and shares need quotes, as in \"160s\" or \"43%\""
    }
}

fn convert(value: DeValue, origin: Origin) -> Result<Node, Diagnostic> {
    let at = |offset: usize| Origin { source: origin.source.clone(), offset };
    let too_large = || Diagnostic::new("this number is too large").remedy("write a smaller one").at(&origin);
    let value = match value {
        DeValue::String(text) => Value::Text(Cow::into_owned(text)),
        DeValue::Integer(whole) => {
            Value::Whole(i128::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?)
        }
        DeValue::Float(number) => Value::Number(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => {
            let items = items.into_iter().map(|item| (at(item.span().start), item.into_inner()));
            Value::List(items.map(|(origin, item)| convert(item, origin)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            let mut entries = std::collections::BTreeMap::new();
            for (key, value) in table {
                // macOS and Windows spell the same accent differently.
                let (name, origin): (String, _) = (key.get_ref().nfc().collect(), at(key.span().start));
                if entries.insert(name.clone(), convert(value.into_inner(), origin.clone())?).is_some() {
                    return Err(Diagnostic::new(format!("`{name}` is set twice"))
                        .remedy("keep one")
                        .at(&origin));
                }
            }
            Value::Table(entries)
        }
    };
    Ok(Node::new(value, origin))
}
