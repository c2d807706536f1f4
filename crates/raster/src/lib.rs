//! Reads elevation files, given as bytes, into a [`Grid`].
//!
//! [`read`] takes GeoTIFF, ESRI ASCII, SRTM `.hgt` (plain or zipped), PNG and JPEG. It does no I/O, and gives
//! the same bits on every platform.
//!
//! ```
//! let text = "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n12.5 40\n";
//! let grid = ecotone_raster::read("hill.asc", text.as_bytes(), None)?.grid;
//! assert_eq!(grid.cell_metres, Some([30.0, 30.0]));
//! assert_eq!(grid.summary().max, 40.0);
//! # Ok::<(), ecotone_raster::RasterError>(())
//! ```

mod ascii;
mod crs;
mod decoded;
mod error;
mod format;
mod geotiff;
mod grid;
mod image;
mod limits;
mod placement;
mod spikes;
mod srtm;
mod text;
mod voids;

pub use error::RasterError;
pub use grid::{Grid, Summary};
pub use limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

use format::Format;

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

/// Reads an elevation file.
///
/// The content decides the format; `file_name` (a path will do) matters only for an SRTM tile. `projection`
/// is the text of the `.prj` file beside it, if there is one.
///
/// # Errors
///
/// Fails if the file is of an unknown or unsupported kind, damaged, beyond a limit, or without any height.
pub fn read(file_name: &str, bytes: &[u8], projection: Option<&str>) -> Result<Reading, RasterError> {
    limits::check_file(bytes.len())?;
    // Some decoding libraries panic on damaged input: tiff 0.11 overflows while counting
    // absurdly many strips.
    std::panic::catch_unwind(|| decode(file_name, bytes, projection))
        .unwrap_or(Err(RasterError::DecoderFault))
}

fn decode(file_name: &str, bytes: &[u8], projection: Option<&str>) -> Result<Reading, RasterError> {
    let format = Format::detect(file_name, bytes)?;
    let mut warnings = Vec::new();
    let decoded = match format {
        Format::GeoTiff => geotiff::decode(bytes, &mut warnings),
        Format::Ascii => ascii::decode(bytes, &mut warnings),
        Format::Srtm => srtm::decode(file_name, bytes),
        Format::ZippedSrtm => srtm::decode_zip(file_name, bytes),
        Format::Png => image::decode_png(bytes, &mut warnings),
        Format::Jpeg => image::decode_jpeg(bytes, &mut warnings),
    }?;
    let grid = decoded.into_grid(projection, &mut warnings)?;
    Ok(Reading { grid, format: format.name(), warnings })
}
