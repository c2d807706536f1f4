//! Reads elevation files, given as bytes, into a [`Grid`].
//!
//! [`read`] takes GeoTIFF, ESRI ASCII, SRTM `.hgt` (plain or zipped), PNG and JPEG. It does no I/O, and gives
//! the same bits on every platform.
//!
//! ```
//! let text = "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n12.5 40\n";
//! let grid = ecotone_raster::read("hill.asc", text.as_bytes(), &Default::default())?.grid;
//! assert_eq!(grid.cell_metres, Some([30.0, 30.0]));
//! assert_eq!(grid.summary().max, 40.0);
//! # Ok::<(), ecotone_raster::RasterError>(())
//! ```
//!
//! Without the `read` feature it has only the types, and [`wire::ask`].

#![cfg_attr(not(feature = "read"), allow(dead_code))]

#[cfg(feature = "read")]
mod amend;
#[cfg(feature = "read")]
mod ascii;
#[cfg(feature = "read")]
mod band;
#[cfg(feature = "read")]
mod crs;
#[cfg(feature = "read")]
mod decoded;
mod error;
#[cfg(feature = "read")]
mod format;
#[cfg(feature = "read")]
mod geotiff;
mod grid;
#[cfg(feature = "read")]
mod image;
mod limits;
#[cfg(feature = "read")]
mod placement;
mod sidecars;
#[cfg(feature = "read")]
mod spikes;
#[cfg(feature = "read")]
mod srtm;
#[cfg(feature = "read")]
mod text;
#[cfg(feature = "read")]
mod voids;
pub mod wire;

pub use error::RasterError;
pub use grid::{Grid, Summary};
pub use limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
pub use sidecars::Sidecars;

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
/// The content decides the format; `file_name` (a path will do) matters only for an SRTM tile.
///
/// # Errors
///
/// Fails if the file is of an unknown or unsupported kind, damaged, beyond a limit, or without any height.
#[cfg(feature = "read")]
pub fn read(file_name: &str, bytes: &[u8], sidecars: &Sidecars) -> Result<Reading, RasterError> {
    limits::check_file(bytes.len())?;
    // Some decoding libraries panic on damaged input: tiff 0.11 overflows while counting
    // absurdly many strips.
    std::panic::catch_unwind(|| decode(file_name, bytes, sidecars)).unwrap_or(Err(RasterError::DecoderFault))
}

#[cfg(feature = "read")]
fn decode(file_name: &str, bytes: &[u8], sidecars: &Sidecars) -> Result<Reading, RasterError> {
    use format::Format;

    let format = Format::detect(file_name, bytes)?;
    let mut warnings = Vec::new();
    let mut decoded = match format {
        Format::GeoTiff => geotiff::decode(bytes, &mut warnings),
        Format::Ascii => ascii::decode(bytes, &mut warnings),
        Format::Srtm => srtm::decode(file_name, bytes),
        Format::ZippedSrtm => srtm::decode_zip(file_name, bytes),
        Format::Png => image::decode_png(bytes, &mut warnings),
        Format::Jpeg => image::decode_jpeg(bytes, &mut warnings),
    }?;
    sidecars.apply(&mut decoded, &mut warnings)?;
    let grid = decoded.into_grid(&mut warnings)?;
    Ok(Reading { grid, format: format.name(), warnings })
}
