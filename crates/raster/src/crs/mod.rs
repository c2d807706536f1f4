//! What a coordinate reference system (CRS) says about units. Datums do not change a map's
//! shape, and are ignored.

pub(crate) mod epsg;
mod wkt;

const FOOT_METRES: f64 = 0.3048;
const US_SURVEY_FOOT_METRES: f64 = 1200.0 / 3937.0;

/// What one unit of x and y is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Horizontal {
    /// An angle of longitude and latitude.
    Angle { degrees: f64 },
    /// A length on a projection that is taken to be true to scale.
    Length { metres: f64 },
    /// A metre at the equator, and less towards the poles.
    WebMercator,
}

impl Horizontal {
    pub(crate) const DEGREES: Self = Self::Angle { degrees: 1.0 };
    pub(crate) const METRES: Self = Self::Length { metres: 1.0 };
}

/// A map's units, as far as they are known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crs {
    pub horizontal: Option<Horizontal>,
    /// Metres in one unit of height.
    pub vertical_metres: Option<f64>,
}

impl Crs {
    /// Fills in the unknown parts from another source.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            horizontal: self.horizontal.or(other.horizontal),
            vertical_metres: self.vertical_metres.or(other.vertical_metres),
        }
    }
}

/// Reads the text of a `.prj` file: well-known text (WKT 1 or 2), or ArcInfo's older keywords.
pub(crate) fn parse_prj(text: &str) -> Crs {
    // A caller that decodes UTF-16 as UTF-8 leaves NULs and replacement characters between the letters.
    let text: String = text.chars().filter(|&c| c.is_ascii() && c != '\0').collect();
    let text = text.to_ascii_uppercase();
    wkt::parse(&text).or(parse_keywords(&text))
}

/// Reads lines such as `PROJECTION UTM`, `UNITS METERS` and `ZUNITS NO`.
fn parse_keywords(text: &str) -> Crs {
    let value = |keyword| {
        text.split(['\n', '\r']).find_map(|line| {
            let mut words = line.split_whitespace();
            words.next().filter(|&first| first == keyword).and(words.next())
        })
    };
    let metres = |unit: &str| match unit {
        "FEET" => Some(US_SURVEY_FOOT_METRES),
        // A number counts units to the metre.
        _ => unit_metres(unit).or_else(|| unit.parse().ok().filter(|&n: &f64| n > 0.0).map(f64::recip)),
    };
    let horizontal = value("PROJECTION").map(|projection| match (projection, value("UNITS")) {
        ("GEOGRAPHIC", Some("DS")) => Horizontal::Angle { degrees: 1.0 / 3600.0 },
        ("GEOGRAPHIC", _) => Horizontal::DEGREES,
        (_, unit) => Horizontal::Length { metres: unit.and_then(metres).unwrap_or(1.0) },
    });
    Crs { horizontal, vertical_metres: value("ZUNITS").and_then(metres) }
}

/// Metres in a unit of length, from its name.
pub(crate) fn unit_metres(name: &str) -> Option<f64> {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    Some(match letters.to_ascii_lowercase().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => 1.0,
        "dm" | "decimetre" | "decimetres" | "decimeter" | "decimeters" => 0.1,
        "cm" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => 0.01,
        "mm" | "millimetre" | "millimetres" | "millimeter" | "millimeters" => 0.001,
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => 1000.0,
        "ft" | "foot" | "feet" | "internationalfoot" => FOOT_METRES,
        "ftus" | "usft" | "footus" | "ussurveyfoot" | "ussurveyfeet" => US_SURVEY_FOOT_METRES,
        _ => return None,
    })
}

/// Whether a unit is one of the many feet, which differ by parts in a million.
pub(crate) fn is_foot(metres: f64) -> bool {
    (metres - FOOT_METRES).abs() < 1e-4
}

/// Whether a text names Web Mercator, in the words of EPSG, ESRI or PROJ.
pub(crate) fn names_web_mercator(text: &str) -> bool {
    let letters: String = text.chars().filter(char::is_ascii_alphabetic).collect();
    let letters = letters.to_ascii_lowercase();
    ["pseudomercator", "webmercator", "mercatorauxiliarysphere", "googlemapsglobalmercator"]
        .iter()
        .any(|name| letters.contains(name))
}
