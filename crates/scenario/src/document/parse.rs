//! Bytes to a tree. Files are taken as editors really save them.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Node, Value};
use crate::diagnostic::{Diagnostic, Origin, Source};

/// Reads UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252, with any line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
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

pub(crate) fn parse_file(source: Source) -> Result<Node, Diagnostic> {
    let source = Arc::new(source);
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let faults = errors.iter().map(|error| (error.span().map_or(0, |span| span.start), error.message()));
    let first = faults
        .filter(|&(offset, message)| !is_accent_in_key(&source.text, offset, message))
        .min_by_key(|fault| fault.0);
    if let Some((offset, message)) = first {
        let remedy = syntax_remedy(&source.text, offset, message);
        let origin = Origin { source: source.clone(), offset };
        return Err(Diagnostic::new(format!("this is not valid TOML: {message}")).remedy(remedy).at(&origin));
    }
    convert(DeValue::Table(table.into_inner()), Origin { source: source.clone(), offset: 0 })
}

/// An option's value: TOML if it reads as such, else text, so that `evolution=off` needs no quotes.
pub(super) fn parse_option_value(text: &str, origin: Origin) -> Result<Node, Diagnostic> {
    match DeValue::parse(text).map(Spanned::into_inner) {
        Ok(DeValue::Datetime(_)) => Ok(Node { value: Value::Text(text.to_owned()), origin }),
        Ok(value) => convert(value, origin),
        // The shell takes the quotes out of ["a","b"].
        Err(_) => match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(items) if !items.contains(['[', '{']) => {
                let items = items.split(',').map(|item| parse_option_value(item.trim(), origin.clone()));
                Ok(Node { value: Value::List(items.collect::<Result<_, _>>()?), origin })
            }
            _ => Ok(Node { value: Value::Text(text.to_owned()), origin }),
        },
    }
}

/// TOML wants quotes round a key such as `héron`. Nobody expects that, and the meaning is plain.
fn is_accent_in_key(text: &str, offset: usize, message: &str) -> bool {
    let letter = text.get(offset..).and_then(|rest| rest.chars().next());
    message.starts_with("invalid unquoted key")
        && letter.is_none_or(|letter| {
            !letter.is_ascii() && (letter.is_alphanumeric() || is_combining_mark(letter))
        })
}

fn syntax_remedy(text: &str, offset: usize, message: &str) -> &'static str {
    let start = text.as_bytes()[..offset.min(text.len())].iter().rposition(|&byte| byte == b'\n');
    let line = text[start.map_or(0, |newline| newline + 1)..].lines().next().unwrap_or("");
    let has_decimal_comma =
        line.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit());
    if line.contains(['“', '”', '„', '‘', '’']) {
        "use straight quotes (\"), not the curly ones that a word processor puts in"
    } else if line.contains('\\') {
        "put a Windows path in single quotes, as in 'C:\\maps\\island.tif', or write it with /"
    } else if message.contains("duplicate") {
        "this key or table is set earlier in the file too; keep one of the two"
    } else if has_decimal_comma {
        "write decimals with a point, as in 1.5, and large numbers without commas"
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
    Ok(Node { value, origin })
}
