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
mod flat;
mod island;
mod landscape;
mod lattice;
mod noise;
mod obstacles;
mod resample;
mod settings;
mod wording;

pub use error::LandscapeError;
pub use fit::fit;
pub use flat::flat;
pub use island::island;
pub use landscape::Landscape;
pub use settings::{Fit, Ground, Island, NoData};
