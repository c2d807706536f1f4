//! A file that is not a map is named for what it is, whatever its extension.

use ecotone_raster::{RasterError, Sidecars, read};

use crate::support::*;

#[test]
fn wrong_files_are_recognised() {
    let files: [(&[u8], &str); 7] = [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (b"\n<!DOCTYPE html><html><body>Please log in</body></html>", "web page"),
        (b"<?xml version=\"1.0\"?><Error><Code>AccessDenied</Code></Error>", "error message"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "git lfs pull"),
        (b"\x1F\x8B\x08\0", "gzip"),
        (b"GEOGCS[\"WGS 84\"]", "a projection"),
    ];
    for name in ["a.tif", "a.asc", "N10W110.hgt", "N10W110.hgt.zip", "a.png"] {
        for (bytes, message) in files {
            assert_refused(name, bytes, message);
        }
    }
}

#[test]
fn unknown_text_is_quoted() {
    assert_refused("a.asc", "\nx,y,z\n1,2,3\n", "line 2 starts with \"x,y,z\"");
}

#[test]
fn the_content_decides_the_format() {
    assert_eq!(read("a.tif", GREY_JPEG, &Sidecars::default()).unwrap().format, "JPEG");
    assert_eq!(read("N10W110.hgt", GDAL_TIFFS[0], &Sidecars::default()).unwrap().format, "GeoTIFF");
}

#[test]
fn a_map_without_any_height_is_refused() {
    assert_eq!(
        read("a.asc", ascii_grid(2, &[NAN, -32768.0]).as_bytes(), &Sidecars::default()).unwrap_err(),
        RasterError::NoData
    );
}
