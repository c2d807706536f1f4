//! Reads values from a resolved scenario.

use toml::{Table, Value};

/// The setting at a path of keys.
pub fn setting<'a>(settings: &'a Table, path: &[&str]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(settings.get(*first)?, |value, key| value.get(*key))
}

pub fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| value.as_integer().map(|whole| whole as f64))
}

/// A setting that is `[low, high]`, or one number for both.
pub fn as_pair(value: &Value) -> Option<[f64; 2]> {
    let end = |at: usize| as_number(value.get(at).unwrap_or(value));
    Some([end(0)?, end(1)?])
}

/// The text of a setting that is an expression, which may be a plain number.
pub fn as_source(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(as_number(value)?.to_string()))
}
