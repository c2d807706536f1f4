//! Makes terrain: generated islands, and elevation grids fitted to a world.
//!
//! Nothing here does I/O, and equal arguments give equal bits on every platform.
//!
//! ```
//! use ecotone_landscape::{Ground, Island, island};
//!
//! let ground = Ground { size: [512.0; 2], cell: 2.0, relief: 20.0, trees: 0.01, rocks: 0.003, seed: 1 };
//! let shape = Island { land: 0.43, feature_size: 200.0, lakes: 4, lake_size: 16.0, sea_level: 0.0 };
//! let landscape = island(&ground, &shape)?;
//! assert_eq!(landscape.terrain.columns, 256);
//! # Ok::<(), ecotone_landscape::LandscapeError>(())
//! ```

mod error;
mod field;
mod fit;
mod island;
mod lattice;
mod noise;
mod obstacles;
mod resample;
mod settings;
mod wording;

use ecotone_engine::Terrain;

pub use error::LandscapeError;
pub use fit::fit;
pub use island::island;
pub use settings::{Fit, Ground, Island, NoData};

/// The least height of dry land above the sea, and the least depth of the sea, in world units.
const CLEARANCE: f32 = 0.001;

/// A terrain, with an account of how it was made.
#[derive(Clone, Debug)]
pub struct Landscape {
    /// The map.
    pub terrain: Terrain,
    /// Plain sentences saying what was done.
    pub notes: Vec<String>,
    /// Sentences saying what could not be done as asked, or looks like a mistake.
    pub warnings: Vec<String>,
}

/// Makes level ground, with trees and rocks if asked.
///
/// # Errors
///
/// If a setting is out of range or the map is too large.
pub fn flat(ground: &Ground) -> Result<Landscape, LandscapeError> {
    ground.check()?;
    let lattice = settings::lattice_for(ground.size, ground.cell, "size")?;
    let terrain = Terrain::flat(lattice.columns as u32, lattice.rows as u32, ground.cell as f32);
    let notes = vec![format!("Laid out {} units of level ground.", wording::extent(&terrain))];
    let mut landscape = Landscape { terrain, notes, warnings: Vec::new() };
    obstacles::scatter(&mut landscape, ground);
    Ok(landscape)
}
