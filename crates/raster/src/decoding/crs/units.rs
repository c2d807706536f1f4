//! Units of length.

pub(super) const FOOT_METRES: f64 = 0.3048;
pub(super) const US_SURVEY_FOOT_METRES: f64 = 1200.0 / 3937.0;

/// Metres in a unit of length, from a name such as `m`, `US survey foot` or `metres above sea level`.
pub(crate) fn unit_metres(name: &str) -> Option<f64> {
    let name = name.to_ascii_lowercase();
    let words: Vec<&str> = name.split(|letter: char| !letter.is_ascii_alphabetic()).collect();
    words.iter().find_map(|word| {
        Some(match word.trim_end_matches('s') {
            "m" | "metre" | "meter" | "masl" => 1.0,
            "dm" | "decimetre" | "decimeter" => 0.1,
            "cm" | "centimetre" | "centimeter" => 0.01,
            "mm" | "millimetre" | "millimeter" => 0.001,
            "km" | "kilometre" | "kilometer" => 1000.0,
            "ftu" | "usft" | "footu" => US_SURVEY_FOOT_METRES,
            "ft" | "foot" | "feet" if words.contains(&"us") => US_SURVEY_FOOT_METRES,
            "ft" | "foot" | "feet" => FOOT_METRES,
            "inch" | "inche" => FOOT_METRES / 12.0,
            "yd" | "yard" => 3.0 * FOOT_METRES,
            "fath" | "fathom" => 6.0 * FOOT_METRES,
            _ => return None,
        })
    })
}

/// Whether a unit is one of the many feet, which differ by parts in a million.
pub(crate) fn is_foot(metres: f64) -> bool {
    (metres - FOOT_METRES).abs() < 1e-4
}
