//! The grid that every reader produces.

/// An elevation grid, row by row from the north-west corner.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Cells from west to east.
    pub width: usize,
    /// Cells from north to south.
    pub height: usize,
    /// A cell's east-west and north-south size in metres, or `None` if the file does not say (an image).
    pub cell_metres: Option<[f64; 2]>,
    /// Heights in metres (for an image, its grey levels). No-data and undeclared voids are NaN; the rest is finite.
    pub heights: Vec<f32>,
    /// The cells, in ascending order, that stand implausibly far from their surroundings.
    pub spikes: Vec<usize>,
}
