//! The grid that every reader produces.

/// An elevation grid, row by row from the north-west corner.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Grid {
    /// Cells from west to east.
    pub width: usize,
    /// Cells from north to south.
    pub height: usize,
    /// A cell's east-west and north-south size in metres, or `None` if the file does not say (an image).
    pub cell_metres: Option<[f64; 2]>,
    /// Whether the heights have no known unit, as an image's grey levels have not.
    pub is_in_levels: bool,
    /// Heights in metres or levels. No-data and undeclared voids are NaN; the rest is finite.
    pub heights: Vec<f32>,
    /// The cells, in ascending order, that stand implausibly far from their surroundings.
    pub spikes: Vec<usize>,
}

/// Statistics of a grid, over the cells that have data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// How many cells have no data, undeclared voids included.
    pub nodata: usize,
    /// The lowest height.
    pub min: f64,
    /// The greatest height.
    pub max: f64,
    /// The mean height.
    pub mean: f64,
    /// The row of the first highest cell, counted from 0 in the north.
    pub peak_row: usize,
    /// The column of that cell, counted from 0 in the west.
    pub peak_column: usize,
}

impl Grid {
    /// Describes the heights, spikes included.
    ///
    /// `min`, `max` and `mean` are NaN if no cell has data, which is never so for a grid from
    /// [`crate::read`].
    pub fn summary(&self) -> Summary {
        let (mut min, mut max) = (f32::NAN, f32::NAN);
        let (mut count, mut sum, mut peak) = (0, 0.0, 0);
        for (cell, &height) in self.heights.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
            if count == 0 || height > max {
                (max, peak) = (height, cell);
            }
            if count == 0 || height < min {
                min = height;
            }
            sum += f64::from(height);
            count += 1;
        }
        let (peak_row, peak_column) = self.row_and_column(peak);
        Summary {
            nodata: self.heights.len() - count,
            min: min.into(),
            max: max.into(),
            mean: sum / count as f64,
            peak_row,
            peak_column,
        }
    }

    /// The row and column of an index into `heights`, counted from 0 at the north-west corner.
    pub fn row_and_column(&self, cell: usize) -> (usize, usize) {
        let width = self.width.max(1);
        (cell / width, cell % width)
    }
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The heights. At least one cell has data.
    pub grid: Grid,
    /// `"GeoTIFF"`, `"ESRI ASCII"`, `"SRTM"`, `"PNG"` or `"JPEG"`.
    pub format: &'static str,
    /// What was assumed or looks wrong, as sentences that leave out the file's name.
    pub warnings: Vec<String>,
}
