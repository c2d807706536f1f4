//! Picks the units out of well-known text, such as `PROJCS["name", GEOGCS[...], UNIT["foot", 0.3048]]`.

use super::{Crs, Horizontal, names_web_mercator};

#[derive(Clone, Copy, PartialEq)]
enum System {
    Geographic,
    Planar,
    Vertical,
}

impl System {
    fn named(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "GEOGCS" | "GEOGCRS" | "GEOGRAPHICCRS" | "GEODCRS" | "GEODETICCRS" => Self::Geographic,
            "PROJCS" | "PROJCRS" | "PROJECTEDCRS" | "LOCAL_CS" | "ENGCRS" | "ENGINEERINGCRS" => Self::Planar,
            "VERT_CS" | "VERTCS" | "VERTCRS" | "VERTICALCRS" => Self::Vertical,
            _ => return None,
        })
    }
}

/// Reads upper-case WKT 1 or WKT 2. Anything else gives a CRS of which nothing is known.
pub(super) fn parse(text: &str) -> Crs {
    let mut crs = Crs::default();
    // The keywords whose brackets are open, outermost first.
    let mut path: Vec<&str> = Vec::new();
    // Names are quoted and may hold brackets and commas, so only every other piece is structure.
    let pieces =
        text.split('"').step_by(2).flat_map(|piece| piece.split_inclusive(['[', '(', ']', ')', ',']));
    for piece in pieces {
        let word = piece.trim_end_matches(['[', '(', ']', ')', ',']).trim();
        if piece.ends_with(['[', '(']) {
            path.push(word);
            continue;
        }
        if let Some(factor) = word.parse().ok().filter(|&factor: &f64| factor > 0.0) {
            crs = crs.or(unit_at(&path, factor).unwrap_or_default());
        }
        if piece.ends_with([']', ')']) {
            path.pop();
        }
    }
    if crs.horizontal == Some(Horizontal::METRES) && names_web_mercator(text) {
        crs.horizontal = Some(Horizontal::WebMercator);
    }
    crs
}

/// What a number says about units, if it is the factor of a coordinate system's own unit.
///
/// Ellipsoids, parameters and the geographic system inside a projected one have units too,
/// which do not count.
fn unit_at(path: &[&str], factor: f64) -> Option<Crs> {
    let (outer, system, unit) = match *path {
        [ref outer @ .., system, "AXIS", unit] | [ref outer @ .., system, unit] => (outer, system, unit),
        _ => return None,
    };
    let is_wrapper =
        |keyword: &&str| matches!(*keyword, "COMPD_CS" | "COMPOUNDCRS" | "BOUNDCRS" | "SOURCECRS");
    let system = System::named(system)?;
    // Some ESRI files nest the vertical system inside the projected one.
    let is_outermost = outer.len() <= 3 && outer.iter().all(is_wrapper);
    let horizontal =
        |horizontal| is_outermost.then_some(Crs { horizontal: Some(horizontal), vertical_metres: None });
    match (system, unit) {
        (System::Geographic, "UNIT" | "ANGLEUNIT") => {
            horizontal(Horizontal::Angle { degrees: factor.to_degrees() })
        }
        (System::Planar, "UNIT" | "LENGTHUNIT") => horizontal(Horizontal::Length { metres: factor }),
        (System::Vertical, "UNIT" | "LENGTHUNIT") => {
            Some(Crs { horizontal: None, vertical_metres: Some(factor) })
        }
        _ => None,
    }
}
