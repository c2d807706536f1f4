//! The simulation engine.

mod terrain;

pub use terrain::{Cover, MAX_TERRAIN_CELLS, MAX_WORLD_SIDE, Terrain};
