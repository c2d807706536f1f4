//! What every way of making terrain gives.

use ecotone_engine::Terrain;

/// The least height of dry land above the sea, and the least depth of the sea, in world units.
pub(crate) const CLEARANCE: f32 = 0.001;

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
