//! Tells a file's format from its content, and names the wrong files that people often end up with.

use super::{ascii, srtm, text};
use crate::error::RasterError;
use crate::format::Format;

const SIGNATURES: [(&[u8], Format); 8] = [
    (b"II*\0", Format::GeoTiff),
    (b"MM\0*", Format::GeoTiff),
    (b"II+\0", Format::GeoTiff),
    (b"MM\0+", Format::GeoTiff),
    (b"\x89PNG", Format::Png),
    (b"\xFF\xD8\xFF", Format::Jpeg),
    (b"PK\x03\x04", Format::ZippedSrtm),
    (b"PK\x05\x06", Format::ZippedSrtm),
];

const UNPACK: &str = "Unpack it and use the elevation file inside";
const CONVERT: &str = "If it holds heights, convert it with GDAL: `gdal_translate INPUT map.tif`";
const LOG_IN: &str = "The download probably failed or needed a login: fetch the file again in a browser";

/// A signature, what it shows the file to be, and the remedy.
const OTHER_FILES: [(&[u8], &str, &str); 9] = [
    (b"\x1F\x8B", "a gzip archive", UNPACK),
    (b"7z\xBC\xAF", "a 7-Zip archive", UNPACK),
    (b"Rar!", "a RAR archive", UNPACK),
    (b"CDF", "a NetCDF file", CONVERT),
    (b"\x89HDF", "an HDF5 or NetCDF file", CONVERT),
    (b"EHFA_HEADER", "an ERDAS Imagine file", CONVERT),
    (b"LASF", "a LiDAR point cloud", "Use the terrain model (DTM) made from it"),
    (b"%PDF", "a PDF document", "Download the elevation data itself, as GeoTIFF if there is a choice"),
    (b"version https://git-lfs", "a Git LFS pointer", "Fetch the real file with `git lfs pull`"),
];

/// Enough to see past blank lines and comments at the top of a text file.
const OPENING_BYTES: usize = 4096;

pub(super) fn detect(file_name: &str, bytes: &[u8]) -> Result<Format, RasterError> {
    // A tile has no signature, and its first heights can spell one: -40 m, -40 m looks like a JPEG.
    if srtm::is_whole_tile(file_name, bytes.len()) {
        return Ok(Format::Srtm);
    }
    if let Some(&(_, format)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Ok(format);
    }
    let opening = text::decode(&bytes[..bytes.len().min(OPENING_BYTES)]);
    if ascii::has_header(&opening) {
        return Ok(Format::Ascii);
    }
    if let Some(error) = recognise_wrong_file(bytes, opening.trim_start()) {
        return Err(error);
    }
    if srtm::has_extension(file_name) {
        return Ok(Format::Srtm);
    }
    let mut cause = "The file is not a GeoTIFF, ESRI ASCII grid, SRTM tile, PNG or JPEG".to_owned();
    if let Some(word) = text::words(&opening).next().filter(|word| word.is_printable()) {
        cause += &format!(": line {} starts with {word}, where a grid would have \"ncols\"", word.line);
    }
    Err(RasterError::wrong_file(cause, CONVERT))
}

fn recognise_wrong_file(bytes: &[u8], opening: &str) -> Option<RasterError> {
    if opening.is_empty() && bytes.len() <= OPENING_BYTES {
        return Some(RasterError::wrong_file("The file is empty", "Download or export it again"));
    }
    if ascii::has_header(&opening.replace('\0', "")) {
        return Some(RasterError::wrong_file(
            "The file is UTF-16 without a byte-order mark",
            "Save it as UTF-8",
        ));
    }
    let lowercase = opening.to_ascii_lowercase();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| lowercase.starts_with(start));
    let (kind, remedy) = if starts_with_any(&["<!doctype html", "<html", "<head", "<body", "<!--"]) {
        ("a web page (HTML)", LOG_IN)
    } else if starts_with_any(&["<vrtdataset"]) {
        ("a GDAL virtual raster", CONVERT)
    } else if starts_with_any(&["<pamdataset"]) {
        ("a map's metadata (.aux.xml)", "Use the map of the same name beside it")
    } else if starts_with_any(&["<", "{"]) {
        ("XML or JSON text, such as a server's error message", LOG_IN)
    } else if starts_with_any(&["geogc", "projc", "compd_cs", "compoundcrs", "projection"]) {
        ("a projection (.prj)", "Use the grid of the same name beside it")
    } else {
        let &(_, kind, remedy) = OTHER_FILES.iter().find(|(signature, ..)| bytes.starts_with(signature))?;
        (kind, remedy)
    };
    Some(RasterError::wrong_file(format!("The file is {kind}, not an elevation grid"), remedy))
}
