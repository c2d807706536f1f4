//! What the caller asks for, and the checks on it.

use ecotone_engine::{MAX_TERRAIN_CELLS, MAX_WORLD_SIDE};

use crate::error::LandscapeError;
use crate::landscape::CLEARANCE;
use crate::lattice::{Lattice, MAX_CELLS_A_SIDE};
use crate::wording::figure;

const LONGEST: f64 = MAX_WORLD_SIDE as f64;
const SMALLEST_CELL: f64 = 0.001;

/// What every map has.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Extent from west to east and from north to south, in world units. Rounded to whole cells.
    pub size: [f64; 2],
    /// The side of a cell, in world units.
    pub cell: f64,
    /// Height of the highest point above the sea, in world units.
    pub relief: f64,
    /// The share of land cells that trees block, 0 to 1.
    pub trees: f64,
    /// The share of land cells that rocks block, 0 to 1.
    pub rocks: f64,
    /// Fixes every random choice.
    pub seed: u64,
}

/// The shape of a generated island.
#[derive(Clone, Debug)]
pub struct Island {
    /// The share of the map that is not sea when `sea_level` is 0.
    pub land: f64,
    /// Width of the largest landforms, in world units.
    pub feature_size: f64,
    /// How many lakes to dig.
    pub lakes: u32,
    /// A lake's typical diameter, in world units.
    pub lake_size: f64,
    /// Raises or lowers the sea after the land is shaped, in world units. The terrain's heights are
    /// relative to the new surface.
    pub sea_level: f64,
}

/// What a file's no-data cells stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoData {
    /// Each stretch of no-data that reaches the edge is sea if the land comes down to it, and else beyond the study area.
    /// Enclosed holes are filled.
    Auto,
    /// No-data that reaches the edge is sea. Enclosed holes are filled from their surroundings.
    Sea,
    /// No-data that reaches the edge is beyond the study area. Enclosed holes are filled.
    Outside,
    /// All no-data is filled from its surroundings.
    Fill,
}

/// How an elevation grid becomes a world.
#[derive(Clone, Debug)]
pub struct Fit {
    /// Whether one world unit is one metre. If not, the map takes the area and relief of the [`Ground`].
    pub true_scale: bool,
    /// What no-data stands for.
    pub nodata: NoData,
    /// The sea's surface, in the file's own unit of height.
    pub sea_level: f64,
    /// Whether to trim empty sea or outside to a margin round the land.
    pub crop: bool,
    /// How many of the largest closed hollows to fill with fresh water.
    pub ponds: u32,
    /// Metres per pixel, for an image at true scale.
    pub pixel_metres: f64,
    /// Metres per grey level, for an image at true scale.
    pub level_metres: f64,
}

impl Ground {
    pub(crate) fn check(&self) -> Result<(), LandscapeError> {
        positive("size", self.size[0])?;
        positive("size", self.size[1])?;
        between("cell", self.cell, SMALLEST_CELL, LONGEST)?;
        between("relief", self.relief, 0.0, LONGEST)?;
        between("trees", self.trees, 0.0, 1.0)?;
        between("rocks", self.rocks, 0.0, 1.0)
    }

    /// The relief to build: even level land must stand clear of the sea.
    pub(crate) fn summit(&self) -> f32 {
        (self.relief as f32).max(10.0 * CLEARANCE)
    }
}

impl Island {
    /// The least `feature_size` that counts, in cells. Narrower landforms would fall between the cells.
    pub const NARROWEST_FEATURE: f64 = 16.0;

    pub(crate) fn check(&self) -> Result<(), LandscapeError> {
        between("land", self.land, 0.0, 1.0)?;
        positive("feature_size", self.feature_size)?;
        if self.lakes > 0 {
            positive("lake_size", self.lake_size)?;
        }
        between("sea_level", self.sea_level, -LONGEST, LONGEST)
    }
}

impl Fit {
    pub(crate) fn check(&self, is_image: bool) -> Result<(), LandscapeError> {
        if is_image && self.true_scale {
            positive("pixel_metres", self.pixel_metres)?;
            positive("level_metres", self.level_metres)?;
        }
        require("sea_level", self.sea_level, self.sea_level.is_finite(), "a finite number")
    }
}

/// Rounds a size to whole cells, at least one a side. `setting` takes the blame if that is too many.
pub(crate) fn lattice_for(
    size: [f64; 2],
    cell: f64,
    setting: &'static str,
) -> Result<Lattice, LandscapeError> {
    let [columns, rows] = size.map(|side| (side / cell).round().max(1.0));
    let longest = columns.max(rows);
    if longest * cell <= LONGEST
        && longest <= f64::from(MAX_CELLS_A_SIDE)
        && columns * rows <= MAX_TERRAIN_CELLS as f64
    {
        Ok(Lattice { columns: columns as usize, rows: rows as usize })
    } else {
        Err(LandscapeError::TooLarge { setting, size, cell })
    }
}

fn positive(setting: &'static str, value: f64) -> Result<(), LandscapeError> {
    require(setting, value, value > 0.0 && value.is_finite(), "a finite number above 0")
}

fn between(setting: &'static str, value: f64, least: f64, most: f64) -> Result<(), LandscapeError> {
    let allowed = format!("between {} and {}", figure(least), figure(most));
    require(setting, value, (least..=most).contains(&value), &allowed)
}

fn require(setting: &'static str, value: f64, holds: bool, allowed: &str) -> Result<(), LandscapeError> {
    if holds {
        Ok(())
    } else {
        Err(LandscapeError::OutOfRange { setting, value, allowed: allowed.to_owned() })
    }
}
