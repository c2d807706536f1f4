//! PNG and JPEG height maps, whose grey levels are the heights.

use std::io::{Cursor, ErrorKind};

use jpeg_decoder::PixelFormat;

use super::decoded::Decoded;
use crate::error::RasterError;
use crate::limits;

const ENDS_EARLY: &str = "it ends before the picture is complete";

/// Each scan of a progressive JPEG revisits the whole picture. Encoders write about ten.
const MAX_JPEG_SCANS: usize = 200;

pub(crate) fn decode_png(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded, RasterError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    // Palettes become colours, a transparent colour becomes alpha, and 1, 2 or 4 bits become 8.
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(png_error)?;
    let (width, height) = limits::check_cells(header.width.into(), header.height.into())?;
    let stored_bytes = (width * height) as u64 * header.bits_per_pixel() as u64 / 8;
    if stored_bytes > bytes.len() as u64 * limits::DEFLATE_BEST_RATIO {
        return Err(RasterError::damaged("PNG", ENDS_EARLY));
    }

    let mut reader = decoder.read_info().map_err(png_error)?;
    let unpacked_bytes = reader.output_buffer_size().unwrap_or(usize::MAX);
    limits::check_unpacked(unpacked_bytes as u64)?;
    let mut samples = limits::zeroed(unpacked_bytes)?;
    let frame = reader.next_frame(&mut samples).map_err(png_error)?;
    if (frame.width as usize, frame.height as usize) != (width, height) {
        return Err(RasterError::damaged("PNG", "its first frame does not fill the picture"));
    }
    let sample_bytes = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    Pixels { width, height, channels: frame.color_type.samples(), sample_bytes, samples }
        .into_levels(warnings)
}

pub(crate) fn decode_jpeg(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded, RasterError> {
    let mut decoder = jpeg_decoder::Decoder::new(bytes);
    decoder.read_info().map_err(jpeg_error)?;
    let info = decoder.info().ok_or_else(|| RasterError::damaged("JPEG", ENDS_EARLY))?;
    let (width, height) = limits::check_cells(info.width.into(), info.height.into())?;
    let channels = match info.pixel_format {
        PixelFormat::L8 => 1,
        PixelFormat::RGB24 => 3,
        PixelFormat::L16 => return Err(unsupported_jpeg("has more than 8 bits to a JPEG sample")),
        PixelFormat::CMYK32 => return Err(unsupported_jpeg("is a JPEG in printing colours (CMYK)")),
    };
    // Every block of 8 by 8 pixels takes at least one bit.
    if width * height / 64 / 8 > bytes.len() {
        return Err(RasterError::damaged("JPEG", ENDS_EARLY));
    }
    if bytes.windows(2).filter(|marker| marker == b"\xFF\xDA").count() > MAX_JPEG_SCANS {
        return Err(unsupported_jpeg("is a JPEG with hundreds of scans"));
    }
    let samples = decoder.decode().map_err(jpeg_error)?;
    if samples.len() != width * height * channels {
        return Err(RasterError::damaged("JPEG", "its picture is not of the size it declares"));
    }
    Pixels { width, height, channels, sample_bytes: 1, samples }.into_levels(warnings)
}

fn png_error(error: png::DecodingError) -> RasterError {
    match error {
        png::DecodingError::IoError(_) => RasterError::damaged("PNG", ENDS_EARLY),
        other => RasterError::damaged("PNG", format!("its picture cannot be decoded ({other})")),
    }
}

fn jpeg_error(error: jpeg_decoder::Error) -> RasterError {
    match error {
        jpeg_decoder::Error::Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
            RasterError::damaged("JPEG", ENDS_EARLY)
        }
        jpeg_decoder::Error::Unsupported(_) => unsupported_jpeg("uses a rare kind of JPEG coding"),
        other => RasterError::damaged("JPEG", format!("its picture cannot be decoded ({other})")),
    }
}

fn unsupported_jpeg(feature: &str) -> RasterError {
    RasterError::Unsupported { feature: feature.to_owned(), command: "gdal_translate -of PNG INPUT map.png" }
}

/// A decoded picture.
struct Pixels {
    width: usize,
    height: usize,
    /// Grey (1), grey and alpha (2), RGB (3), or RGB and alpha (4).
    channels: usize,
    /// 1, or 2 for big-endian samples.
    sample_bytes: usize,
    samples: Vec<u8>,
}

impl Pixels {
    fn into_levels(self, warnings: &mut Vec<String>) -> Result<Decoded, RasterError> {
        let Self { width, height, channels, sample_bytes, samples } = self;
        // Compression and colour profiles tint a grey picture by a few levels in 255.
        let tint = 8 << (8 * (sample_bytes - 1));
        let mut coloured = 0;
        let mut levels = limits::reserve(width * height)?;
        levels.extend(samples.chunks_exact(channels * sample_bytes).map(|pixel| {
            let channel = |index: usize| {
                let bytes = &pixel[index * sample_bytes..][..sample_bytes];
                bytes.iter().fold(0, |level, &byte| level << 8 | u32::from(byte))
            };
            if matches!(channels, 2 | 4) && channel(channels - 1) == 0 {
                return f32::NAN;
            }
            if channels < 3 {
                return channel(0) as f32;
            }
            let [red, green, blue] = [0, 1, 2].map(channel);
            coloured += usize::from(red.max(green).max(blue) - red.min(green).min(blue) > tint);
            // The weights of Rec. 601, as in JPEG. In whole numbers they leave a grey pixel's level exact.
            (f64::from(299 * red + 587 * green + 114 * blue) / 1000.0) as f32
        }));
        if coloured * 100 > levels.iter().filter(|level| !level.is_nan()).count() {
            warnings.push(
                "The image is in colour, and its brightness was taken as height. That gives the wrong relief \
                 for a tinted map, a photograph or a Terrain-RGB tile. Use a greyscale \
                 height map or a GeoTIFF."
                    .to_owned(),
            );
        }
        Ok(Decoded { is_image: true, ..Decoded::new(width, height, levels) })
    }
}
