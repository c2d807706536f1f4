//! An image gives its raw grey levels, and no cell size.

use png::ColorType;

use crate::support::*;

fn two_pixels(colour: ColorType, samples: &[u8]) -> Vec<u8> {
    png_with([2, 1], samples, |png| png.set_color(colour))
}

#[test]
fn every_grey_level_is_a_height() {
    let levels = [0.0, 9999.0, 32767.0, 65535.0];
    let reading = open(png_16_bit(2, &levels));
    assert_heights(&reading, &levels);
    assert_eq!((reading.format, reading.grid.cell_metres, reading.warnings.len()), ("PNG", None, 0));
    assert_heights(&open(two_pixels(ColorType::Grayscale, &[0, 255])), &[0.0, 255.0]);
}

#[test]
fn transparent_pixels_are_nodata() {
    assert_heights(&open(two_pixels(ColorType::GrayscaleAlpha, &[7, 0, 9, 128])), &[NAN, 9.0]);
    assert_heights(&open(two_pixels(ColorType::Rgba, &[7, 0, 200, 0, 9, 9, 9, 255])), &[NAN, 9.0]);
    let palette = png_with([2, 1], &[0, 1], |png| {
        png.set_color(ColorType::Indexed);
        png.set_palette(vec![7, 7, 7, 90, 90, 90]);
        png.set_trns(vec![0]);
    });
    assert_heights(&open(palette), &[NAN, 90.0]);
}

#[test]
fn only_real_colour_earns_a_warning() {
    let grey = open(two_pixels(ColorType::Rgb, &[77, 77, 77, 255, 255, 255]));
    assert_heights(&grey, &[77.0, 255.0]);
    assert!(grey.warnings.is_empty());
    let coloured = open(two_pixels(ColorType::Rgb, &[100, 0, 0, 0, 100, 0]));
    assert_heights(&coloured, &[29.9, 58.7]);
    assert_warned(&coloured, "in colour");
}

#[test]
fn jpegs_hold_the_ramp_to_within_their_loss() {
    for (bytes, brighter, warnings) in [(GREY_JPEG, 0.0, 0), (COLOUR_JPEG, 0.587 * 20.0 + 0.114 * 40.0, 1)] {
        let reading = open(bytes);
        assert_eq!(
            (reading.format, reading.grid.heights.len(), reading.warnings.len()),
            ("JPEG", 360, warnings)
        );
        assert!(
            reading.grid.heights.iter().zip(ramp()).all(|(read, ramp)| (read - ramp - brighter).abs() < 3.0)
        );
    }
}

#[test]
fn truncated_images_are_refused() {
    let png = png_16_bit(20, &ramp());
    // A PNG's last 16 bytes are a checksum and the end marker, after the picture.
    for bytes in [GREY_JPEG, COLOUR_JPEG, &png[..png.len() - 16]] {
        for length in 4..bytes.len() {
            assert_refused("a", &bytes[..length], "damaged or incomplete");
        }
    }
}

#[test]
fn a_tiny_image_cannot_declare_a_huge_size() {
    for (side, message) in [(60_000_u16, "too large"), (16_000, "ends before")] {
        let mut png = Vec::new();
        drop(png::Encoder::new(&mut png, side.into(), side.into()).write_header().unwrap());
        assert_refused("a.png", png, message);

        let mut jpeg = GREY_JPEG.to_vec();
        let size = jpeg.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap() + 5;
        jpeg[size..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        assert_refused("a.jpg", jpeg, message);
    }
}
