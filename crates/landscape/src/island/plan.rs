//! The scales at which an island is drawn.

use crate::lattice::Lattice;
use crate::settings::Island;

pub(super) struct Plan {
    /// The terrain's own cells.
    pub map: Lattice,
    /// Coarser cells, on which landforms are worked out before they are interpolated.
    pub sketch: Lattice,
    /// The width of the largest landforms, in cells of the map.
    pub feature: f32,
    /// The width of a cell of the sketch, in cells of the map.
    pub spacing: f32,
    pub seed: u64,
}

impl Plan {
    pub fn new(map: Lattice, feature: f64, seed: u64) -> Self {
        // Wider landforms would not fit the map.
        let feature = feature.min(map.columns.max(map.rows) as f64).max(Island::NARROWEST_FEATURE) as f32;
        // Carving valleys takes most of the time, so maps of millions of cells get a rougher sketch.
        let spacing = ((map.cells() as f32).sqrt() / 900.0).clamp(1.5, 2.8).max(feature / 128.0);
        Self { map, sketch: map.coarsened(spacing), feature, spacing, seed }
    }
}
