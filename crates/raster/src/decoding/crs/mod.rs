//! What a coordinate reference system (CRS) says about sizes on the ground. Datums do not change a map's shape, and are
//! ignored.

pub(crate) mod epsg;
mod projection;
mod wkt;

pub(crate) use projection::{Ellipsoid, Projection};

const FOOT_METRES: f64 = 0.3048;
const US_SURVEY_FOOT_METRES: f64 = 1200.0 / 3937.0;

/// What x and y are.
#[derive(Clone, Debug)]
pub(crate) enum Horizontal {
    /// Longitude and latitude, in units of so many degrees.
    Angle { degrees: f64, body: Ellipsoid },
    /// Lengths on a local grid, which is true to scale.
    Length { metres: f64 },
    /// Lengths on a projection.
    Projected { metres: f64, projection: Box<Projection> },
    /// A projection whose scale cannot be worked out, as a message would name it.
    Unknown(String),
}

impl Horizontal {
    pub(crate) const DEGREES: Self = Self::Angle { degrees: 1.0, body: Ellipsoid::WGS_84 };
    pub(crate) const METRES: Self = Self::Length { metres: 1.0 };

    /// From a PROJ definition, if the library can work with it. Without `metres`, the unit is the definition's own.
    pub(crate) fn projected(definition: &str, metres: Option<f64>) -> Option<Self> {
        let projection = Box::new(Projection::new(definition)?);
        Some(Self::Projected { metres: metres.unwrap_or(projection.unit_metres()), projection })
    }

    pub(crate) fn unit_metres(&self) -> Option<f64> {
        match *self {
            Self::Length { metres } | Self::Projected { metres, .. } => Some(metres),
            Self::Angle { .. } | Self::Unknown(_) => None,
        }
    }
}

/// A map's system, as far as it is known.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crs {
    pub horizontal: Option<Horizontal>,
    /// Metres in one unit of height.
    pub vertical_metres: Option<f64>,
    /// Whether values count downwards.
    pub is_depth: Option<bool>,
}

impl Crs {
    /// Fills in the unknown parts from another source.
    pub(crate) fn or(self, other: Self) -> Self {
        let horizontal = match (self.horizontal, other.horizontal) {
            (Some(Horizontal::Unknown(_)), Some(known @ Horizontal::Projected { .. })) => Some(known),
            (own, other) => own.or(other),
        };
        Self {
            horizontal,
            vertical_metres: self.vertical_metres.or(other.vertical_metres),
            is_depth: self.is_depth.or(other.is_depth),
        }
    }
}

/// Reads well-known text (WKT 1 or 2), or the older keywords of ArcInfo's `.prj` files.
pub(crate) fn parse(text: &str) -> Crs {
    wkt::parse(text).unwrap_or_else(|| parse_keywords(&text.to_ascii_uppercase()))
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
        ("GEOGRAPHIC", Some("DS")) => Horizontal::Angle { degrees: 1.0 / 3600.0, body: Ellipsoid::WGS_84 },
        ("GEOGRAPHIC", _) => Horizontal::DEGREES,
        // Their zones are drawn so as to stay within 0.1 % of true.
        ("UTM" | "STATEPLANE", unit) => Horizontal::Length { metres: unit.and_then(metres).unwrap_or(1.0) },
        _ => Horizontal::Unknown(format!("the ArcInfo projection {projection:?}")),
    });
    Crs { horizontal, vertical_metres: value("ZUNITS").and_then(metres), is_depth: None }
}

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
