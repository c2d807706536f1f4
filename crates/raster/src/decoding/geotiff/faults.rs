//! The errors that any part of a TIFF file can give.

use crate::error::RasterError;

pub(super) fn damaged(cause: impl ToString) -> RasterError {
    RasterError::damaged("TIFF", cause)
}

/// For a way of storing samples that a plain copy gets rid of.
pub(super) fn unsupported(feature: String) -> RasterError {
    RasterError::Unsupported {
        feature,
        command: "gdal_translate -ot Float32 -co COMPRESS=DEFLATE INPUT map.tif",
    }
}
