//! Why a terrain could not be made, and what to do about it.

use ecotone_engine::{MAX_TERRAIN_CELLS, MAX_WORLD_SIDE};

use crate::lattice::MAX_CELLS_A_SIDE;
use crate::wording::{figure, sides};

/// Why a terrain could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LandscapeError {
    /// A setting has a value that makes no sense.
    #[error("map.{setting} is {}, but must be {allowed}", figure(*value))]
    OutOfRange {
        /// The setting's name.
        setting: &'static str,
        /// Its value.
        value: f64,
        /// The values that it may have, in words.
        allowed: String,
    },
    /// The land share rounds to no cells.
    #[error("the map has no land: map.land is {}, of {cells} cells", figure(*land))]
    NoLand {
        /// The share of land asked for.
        land: f64,
        /// The cells in the map.
        cells: usize,
    },
    /// The sea covers everything.
    #[error(
        "the map has no land: its highest point is {} and map.sea_level is {}",
        figure(*highest),
        figure(*sea_level)
    )]
    Submerged {
        /// The highest point, in the unit of `sea_level`.
        highest: f64,
        /// The level asked for.
        sea_level: f64,
    },
    /// The grid holds no heights, or contradicts itself.
    #[error("the map file cannot be used: {cause}")]
    UnusableGrid {
        /// What is wrong with it.
        cause: String,
    },
    /// The map has too many cells or too long a side.
    #[error(
        "a map of {} units in cells of {} is too large: it has {} cells, and the limits are {MAX_WORLD_SIDE} \
         units a side, {MAX_CELLS_A_SIDE} cells a side and {MAX_TERRAIN_CELLS} cells in all",
        sides(*size),
        figure(*cell),
        sides(size.map(|side| (side / cell).round().max(1.0)))
    )]
    TooLarge {
        /// The setting that decided the size: "size", or "scale" at true scale.
        setting: &'static str,
        /// The map's sides, in world units.
        size: [f64; 2],
        /// The side of a cell, in world units.
        cell: f64,
    },
    /// At true scale, the land stands higher than a world can hold.
    #[error("the land rises {} m above map.sea_level, and the limit is {MAX_WORLD_SIDE}", figure(*height))]
    TooHigh {
        /// The highest point above the sea, in metres.
        height: f64,
    },
}

impl LandscapeError {
    /// The setting most to blame, by the name that follows `map.`: `true_scale` is "scale", and the grid
    /// itself is "file".
    pub fn setting(&self) -> &'static str {
        match self {
            Self::OutOfRange { setting, .. } | Self::TooLarge { setting, .. } => setting,
            Self::NoLand { .. } => "land",
            Self::Submerged { .. } => "sea_level",
            Self::UnusableGrid { .. } => "file",
            Self::TooHigh { .. } => "scale",
        }
    }

    /// What the user can change to get a map.
    pub fn remedy(&self) -> String {
        match self {
            Self::OutOfRange { setting, allowed, .. } => format!("make map.{setting} {allowed}"),
            Self::NoLand { .. } => "raise map.land, for example to 0.43".to_owned(),
            Self::Submerged { highest, .. } => format!("set map.sea_level below {}", figure(*highest)),
            Self::UnusableGrid { .. } => "check the file with `ecotone map info`, or use another".to_owned(),
            Self::TooHigh { .. } => "set map.scale=false to fit the heights to map.relief".to_owned(),
            Self::TooLarge { setting, size, .. } => {
                let shrink = match *setting {
                    "scale" => "set map.scale=false to fit the file to map.size",
                    _ => "make map.size smaller",
                };
                let longest = size[0].max(size[1]);
                if longest > f64::from(MAX_WORLD_SIDE) {
                    return shrink.to_owned();
                }
                let for_area = (size[0] * size[1] / MAX_TERRAIN_CELLS as f64).sqrt();
                // Two per cent to spare covers the rounding of the figure and of the sides.
                let cell = 1.02 * for_area.max(longest / f64::from(MAX_CELLS_A_SIDE)) + 0.0005;
                format!("{shrink}, or raise map.cell to {} or more", figure(cell))
            }
        }
    }
}
