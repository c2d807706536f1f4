//! Limits on size. A reader checks what a file declares against them before it allocates.

use crate::error::RasterError;

/// The largest file, in bytes (2 GiB). Callers can check this before they load one.
pub const MAX_FILE_BYTES: u64 = 1 << 31;

/// The most cells in a grid: 16,384 squared, or 1 GiB of heights. A USGS tile has 10,812 squared.
pub const MAX_CELLS: usize = 1 << 28;

/// The most bytes that a file's compressed data may unpack to, in total (2 GiB).
pub const MAX_UNPACKED_BYTES: u64 = 1 << 31;

/// Deflate's best case is a run of 258 bytes in two bits.
pub(crate) const DEFLATE_BEST_RATIO: u64 = 1032;

pub(crate) fn check_file(bytes: usize) -> Result<(), RasterError> {
    if bytes as u64 > MAX_FILE_BYTES {
        return too_large(format!("it has {bytes} bytes, and the limit is {MAX_FILE_BYTES}"));
    }
    Ok(())
}

/// Returns the width and height, whose product is then known to fit a `usize`.
pub(crate) fn check_cells(width: u64, height: u64) -> Result<(usize, usize), RasterError> {
    if width.max(1).saturating_mul(height.max(1)) > MAX_CELLS as u64 {
        return too_large(format!(
            "it declares {width} by {height} cells, and the limit is {MAX_CELLS} in all"
        ));
    }
    Ok((width as usize, height as usize))
}

pub(crate) fn check_unpacked(bytes: u64) -> Result<(), RasterError> {
    if bytes > MAX_UNPACKED_BYTES {
        return too_large(format!("it would unpack to {bytes} bytes, and the limit is {MAX_UNPACKED_BYTES}"));
    }
    Ok(())
}

/// An empty vector with room for `count` items. Memory can run out below the limits, above all in a browser.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>, RasterError> {
    let mut items = Vec::new();
    match items.try_reserve_exact(count) {
        Ok(()) => Ok(items),
        Err(_) => too_large("there is not enough memory for it".to_owned()),
    }
}

pub(crate) fn zeroed(bytes: usize) -> Result<Vec<u8>, RasterError> {
    let mut buffer = reserve(bytes)?;
    buffer.resize(bytes, 0);
    Ok(buffer)
}

fn too_large<T>(cause: String) -> Result<T, RasterError> {
    Err(RasterError::TooLarge { cause })
}
