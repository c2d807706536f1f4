//! Figures as they appear in notes, warnings and errors.

use ecotone_engine::Terrain;

/// A number with about three significant digits, or more if it has more before the point.
pub(crate) fn figure(value: f64) -> String {
    let decimals = match value.abs() {
        size if size >= 1e12 || (size > 0.0 && size < 0.001) => return format!("{value:.2e}"),
        size if size >= 100.0 => return format!("{value:.0}"),
        size if size >= 10.0 => 1,
        size if size >= 1.0 => 2,
        _ => 3,
    };
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Two sides, such as "1066 x 984".
pub(crate) fn sides([width, height]: [f64; 2]) -> String {
    format!("{} x {}", figure(width), figure(height))
}

/// A terrain's sides in world units.
pub(crate) fn extent(terrain: &Terrain) -> String {
    sides(terrain.size().map(f64::from))
}

/// A count and its noun, such as "1 lake" or "13 lakes".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A share, such as "43 %".
pub(crate) fn percent(part: usize, whole: usize) -> String {
    format!("{} %", figure(100.0 * part as f64 / whole as f64))
}
