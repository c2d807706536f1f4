//! Small files built in memory, and assertions on what is read from them.

use std::io::{Cursor, Write};

use ecotone_raster::{Reading, Sidecars, read};

pub const NAN: f32 = f32::NAN;

/// Files that GDAL wrote; see the README beside them.
pub const GDAL_TIFFS: [&[u8]; 5] = [
    include_bytes!("../files/bigtiff_big_endian_lzw.tif"),
    include_bytes!("../files/cloud_optimised.tif"),
    include_bytes!("../files/half_float.tif"),
    include_bytes!("../files/packbits.tif"),
    include_bytes!("../files/zstd_float_predictor.tif"),
];
pub const MASKED_TIFF: &[u8] = include_bytes!("../files/masked.tif");
pub const GREY_JPEG: &[u8] = include_bytes!("../files/grey.jpg");
pub const COLOUR_JPEG: &[u8] = include_bytes!("../files/progressive_colour.jpg");

/// The heights in the files that GDAL wrote.
pub fn ramp() -> Vec<f32> {
    (0..18 * 20).map(|cell| (cell / 20 * 5 + cell % 20 * 2) as f32).collect()
}

#[track_caller]
pub fn open(bytes: impl AsRef<[u8]>) -> Reading {
    read("map", bytes.as_ref(), &Sidecars::default()).unwrap()
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, phrase: &str) {
    let message = read(name, bytes.as_ref(), &Sidecars::default())
        .map(|reading| reading.format)
        .unwrap_err()
        .to_string();
    assert!(message.contains(phrase), "{phrase:?} is not in {message:?}");
}

/// Asserts that there is exactly one warning, and that it holds the phrase.
#[track_caller]
pub fn assert_warned(reading: &Reading, phrase: &str) {
    assert!(matches!(&reading.warnings[..], [only] if only.contains(phrase)), "{:?}", reading.warnings);
}

#[track_caller]
pub fn assert_heights(reading: &Reading, expected: &[f32]) {
    let comparable =
        |heights: &[f32]| -> Vec<_> { heights.iter().map(|&h| (!h.is_nan()).then_some(h)).collect() };
    assert_eq!(comparable(&reading.grid.heights), comparable(expected));
}

/// Compares the cell's size to one part in ten thousand.
#[track_caller]
pub fn assert_cell(reading: &Reading, expected: [f64; 2]) {
    let cell = reading.grid.cell_metres.unwrap();
    assert!(
        (0..2).all(|axis| (cell[axis] / expected[axis] - 1.0).abs() < 1e-4),
        "{cell:?} is not {expected:?}"
    );
}

/// An ESRI ASCII grid of 10 m cells that declares no no-data value.
pub fn ascii_grid(width: usize, heights: &[f32]) -> String {
    let rows = heights.len() / width;
    let header = format!("ncols {width}\nnrows {rows}\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\n");
    let line = |row: &[f32]| row.iter().map(|height| format!("{height} ")).collect::<String>() + "\n";
    header + &heights.chunks(width).map(line).collect::<String>()
}

pub fn png_with(
    [width, height]: [usize; 2],
    samples: &[u8],
    configure: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    configure(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

pub fn png_16_bit(width: usize, levels: &[f32]) -> Vec<u8> {
    let samples: Vec<u8> = levels.iter().flat_map(|&level| (level as u16).to_be_bytes()).collect();
    png_with([width, levels.len() / width], &samples, |png| png.set_depth(png::BitDepth::Sixteen))
}

/// An SRTM tile at sea level, but for the listed cells.
pub fn hgt(side: usize, cells: &[(usize, i16)]) -> Vec<u8> {
    let mut bytes = vec![0; side * side * 2];
    for &(cell, height) in cells {
        bytes[cell * 2..][..2].copy_from_slice(&height.to_be_bytes());
    }
    bytes
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
