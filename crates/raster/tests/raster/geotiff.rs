//! GeoTIFFs read as GDAL reads them, and the rest are refused with the command that converts them.

use ecotone_raster::{MAX_CELLS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};

use crate::support::*;
use crate::tiff_writer::Field::{Absent, Doubles, Longs, Shorts, Text};
use crate::tiff_writer::*;

fn square() -> Tiff {
    Tiff::new(2, &[1.0, 2.0, 3.0, 4.0])
}

fn transformed([dx, x_per_row]: [f64; 2], [y_per_column, dy]: [f64; 2]) -> Vec<u8> {
    let matrix = [[dx, x_per_row, 0.0, 5e5], [y_per_column, dy, 0.0, 4e6], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
    square()
        .with(PIXEL_SCALE, Absent)
        .with(TIEPOINT, Absent)
        .with(TRANSFORMATION, Doubles(matrix.concat()))
        .bytes()
}

fn one_strip_of(width: u32, height: u32) -> Tiff {
    square().with(WIDTH, Longs(vec![width])).with(HEIGHT, Longs(vec![height])).with(ROWS_PER_STRIP, Absent)
}

#[test]
fn files_from_gdal_hold_the_ramp() {
    for bytes in GDAL_TIFFS {
        let reading = open(bytes);
        assert_eq!((reading.format, reading.grid.width, reading.grid.height), ("GeoTIFF", 20, 18));
        assert_heights(&reading, &ramp());
        assert_cell(&reading, [10.0, 10.0]);
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn south_up_and_east_first_files_are_turned_round() {
    assert_heights(&open(transformed([10.0, 0.0], [0.0, -10.0])), &[1.0, 2.0, 3.0, 4.0]);
    assert_heights(&open(transformed([10.0, 0.0], [0.0, 10.0])), &[3.0, 4.0, 1.0, 2.0]);
    assert_heights(&open(transformed([-10.0, 0.0], [0.0, -10.0])), &[2.0, 1.0, 4.0, 3.0]);
    assert_heights(&open(transformed([-10.0, 0.0], [0.0, 10.0])), &[4.0, 3.0, 2.0, 1.0]);
    let negative_scale = open(square().with(PIXEL_SCALE, Doubles(vec![10.0, -20.0, 0.0])).bytes());
    assert_heights(&negative_scale, &[1.0, 2.0, 3.0, 4.0]);
    assert_cell(&negative_scale, [10.0, 20.0]);
}

#[test]
fn declared_nodata_is_cleared_without_a_warning() {
    let spellings = [
        ("0", 0.0),
        ("-9999 ", -9999.0),
        ("-9999.900390625", -9999.9),
        ("nan", NAN),
        ("-3.4028234663852886e+38", f32::MIN),
        ("-3.40282e+38", f32::MIN),
        ("-1.7976931348623157e+308", f32::MIN),
    ];
    for (text, value) in spellings {
        let reading = open(Tiff::new(2, &[value, 7.0]).with(GDAL_NODATA, Text(text)).bytes());
        assert_heights(&reading, &[NAN, 7.0]);
        assert!(reading.warnings.is_empty(), "{text}");
    }
}

#[test]
fn a_missing_chunk_is_nodata_or_else_zero() {
    let sparse = Tiff { sparse: true, chunk_height: 1, ..Tiff::new(1, &[0.0, 5.0]) };
    assert_heights(&open(sparse.bytes()), &[0.0, 5.0]);
    assert_heights(&open(sparse.with(GDAL_NODATA, Text("-9999")).bytes()), &[NAN, 5.0]);
}

#[test]
fn masks_and_alpha_bands_hide_cells() {
    let mut expected = ramp();
    expected[29] = NAN;
    assert_heights(&open(MASKED_TIFF), &expected);
    for planar in [false, true] {
        let tiff = Tiff { planar, bands: vec![vec![1.0, 2.0], vec![255.0, 0.0]], ..square() };
        let reading = open(tiff.with(EXTRA_SAMPLES, Shorts(vec![2])).bytes());
        assert_heights(&reading, &[1.0, NAN]);
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn further_bands_and_colour_tables_are_ignored_with_a_warning() {
    let bands = open(Tiff { bands: vec![vec![1.0, 2.0], vec![3.0, 4.0]], ..square() }.bytes());
    assert_heights(&bands, &[1.0, 2.0]);
    assert_warned(&bands, "2 bands");
    let palette = open(Tiff { sample: (UNSIGNED, 8), ..square() }.with(PHOTOMETRIC, Shorts(vec![3])).bytes());
    assert_heights(&palette, &[1.0, 2.0, 3.0, 4.0]);
    assert_warned(&palette, "colour table");
}

#[test]
fn scale_and_offset_apply_after_nodata() {
    let metadata = r#"<GDALMetadata>
        <Item name="SCALE" sample="1" role="scale">9</Item>
        <Item name="OFFSET" sample="0" role="offset">-1</Item>
        <Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    let tiff = square().with(GDAL_METADATA, Text(metadata)).with(GDAL_NODATA, Text("1"));
    assert_heights(&open(tiff.bytes()), &[NAN, 0.0, 0.5, 1.0]);
}

#[test]
fn a_plain_tiff_is_an_image() {
    let tiff = Tiff { sample: (UNSIGNED, 16), ..Tiff::new(2, &[0.0, 65535.0]) };
    let reading = open(tiff.with(PIXEL_SCALE, Absent).with(TIEPOINT, Absent).bytes());
    assert_heights(&reading, &[0.0, 65535.0]);
    assert_eq!(reading.grid.cell_metres, None);
}

#[test]
fn unsupported_files_name_the_command_that_converts_them() {
    assert_refused("a.tif", transformed([8.0, 6.0], [6.0, -8.0]), "gdalwarp");
    for (code, name) in [(7, "JPEG compression"), (34887, "LERC compression")] {
        let bytes = square().with(COMPRESSION, Shorts(vec![code])).bytes();
        assert_refused("a.tif", &bytes, name);
        assert_refused("a.tif", &bytes, "gdal_translate");
    }
}

#[test]
fn a_truncated_file_is_refused() {
    for bytes in [GDAL_TIFFS[0], GDAL_TIFFS[3], MASKED_TIFF] {
        for length in 4..bytes.len() {
            assert_refused("a.tif", &bytes[..length], "damaged or incomplete");
        }
    }
}

#[test]
fn a_tiny_file_cannot_declare_a_huge_map() {
    assert_refused("a.tif", one_strip_of(100_000, 100_000).bytes(), "100000 by 100000 cells");
    assert_refused("a.tif", Tiff { compression: 8, ..one_strip_of(16_000, 16_000) }.bytes(), "too short");
    let many_bands = Tiff { bands: vec![vec![0.0; 4]; 8], ..one_strip_of(16_000, 16_000) };
    assert_refused("a.tif", many_bands.bytes(), "would unpack to");
    let tiled = Tiff { tile_width: Some(16), ..square() };
    assert_refused("a.tif", tiled.with(TILE_WIDTH, Longs(vec![1 << 30])).bytes(), "far larger than the map");
}

#[test]
fn a_strip_count_that_overflows_is_refused() {
    let tiff = Tiff { planar: true, bands: vec![vec![0.0; 4]; 3], ..one_strip_of(2, u32::MAX) };
    assert_refused("a.tif", tiff.with(ROWS_PER_STRIP, Longs(vec![1])).bytes(), "damaged");
}

#[test]
fn a_zstd_frame_cannot_outgrow_its_chunk() {
    let tiff = Tiff { compression: 50000, ..Tiff::new(100, &[1.0; 100]) };
    assert_refused("a.tif", tiff.with(WIDTH, Longs(vec![1])).bytes(), "cannot be unpacked");
}

#[test]
fn tiles_cannot_share_their_bytes() {
    let tiff = Tiff { tile_width: Some(16), ..square() }
        .with(WIDTH, Longs(vec![16_000]))
        .with(TILE_OFFSETS, Longs(vec![8; 1000]))
        .with(TILE_BYTE_COUNTS, Longs(vec![1024; 1000]));
    assert_refused("a.tif", tiff.bytes(), "share the same bytes");
}

#[test]
fn a_usgs_tile_is_within_the_limits() {
    let cells = 10_812 * 10_812;
    assert!(cells <= MAX_CELLS && cells as u64 * 8 <= MAX_FILE_BYTES.min(MAX_UNPACKED_BYTES));
    // Its size passes, so the reader gets as far as missing the heights.
    assert_refused("a.tif", one_strip_of(10_812, 10_812).bytes(), "too short");
}

#[test]
fn the_bits_of_a_byte_may_be_stored_in_reverse() {
    let bytes = Tiff { sample: (UNSIGNED, 8), ..Tiff::new(1, &[1.0, 6.0]) };
    assert_heights(&open(bytes.with(266, Field::Shorts(vec![2])).bytes()), &[128.0, 96.0]);
}
