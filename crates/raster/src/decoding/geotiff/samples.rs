//! Turns a row of unpacked bytes into numbers: byte order, predictor and sample type.

use tiff::tags::Tag;

use super::compression::Compression;
use super::faults::unsupported;
use super::tags::Tags;
use crate::error::RasterError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Predictor {
    None,
    /// Each sample is stored as its difference from the one to its left, as a wrapping integer.
    Horizontal,
    /// The row's bytes are grouped by significance, highest first, then differenced (TIFF Technical Note 3).
    FloatingPoint,
}

/// How samples are stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    pub kind: Kind,
    /// 8, 16, 32 or 64; or 1, as in masks.
    pub bits: usize,
    predictor: Predictor,
    is_big_endian: bool,
}

impl Encoding {
    pub(super) fn read(tags: &mut Tags<'_>, compression: Compression) -> Result<Self, RasterError> {
        let bits = tags.integer(Tag::BitsPerSample)?.unwrap_or(1);
        let kind = match (tags.integer(Tag::SampleFormat)?.unwrap_or(1), bits) {
            // Format 4 is "undefined", which TIFF 6.0 tells readers to take as unsigned.
            (1 | 4, 1 | 8 | 16 | 32 | 64) => Kind::Unsigned,
            (2, 8 | 16 | 32 | 64) => Kind::Signed,
            (3, 16 | 32 | 64) => Kind::Float,
            (5 | 6, _) => return Err(unsupported("holds complex numbers".to_owned())),
            _ => {
                return Err(RasterError::Unsupported {
                    feature: format!("has an unusual type of sample, of {bits} bits"),
                    command: "gdal_translate -ot Float64 -co COMPRESS=DEFLATE INPUT map.tif",
                });
            }
        };
        // libtiff applies a predictor only with these methods, whatever the tag says.
        let can_predict = matches!(compression, Compression::Lzw | Compression::Deflate | Compression::Zstd);
        let predictor = match tags.integer(Tag::Predictor)?.filter(|_| can_predict).unwrap_or(1) {
            1 => Predictor::None,
            2 if bits >= 8 => Predictor::Horizontal,
            3 if bits >= 8 => Predictor::FloatingPoint,
            code => return Err(unsupported(format!("uses predictor {code} on {bits}-bit samples"))),
        };
        Ok(Self { kind, bits: bits as usize, predictor, is_big_endian: tags.is_big_endian() })
    }

    /// Leaves plain little-endian samples in a row of `bands` interleaved bands.
    pub(super) fn restore_row(&self, row: &mut [u8], bands: usize, scratch: &mut Vec<u8>) {
        let sample_bytes = self.bits / 8;
        if self.predictor == Predictor::FloatingPoint {
            accumulate::<1>(row, bands);
            scratch.clear();
            scratch.extend_from_slice(row);
            for (place, group) in scratch.chunks_exact(row.len() / sample_bytes).rev().enumerate() {
                for (sample, &byte) in row.chunks_exact_mut(sample_bytes).zip(group) {
                    sample[place] = byte;
                }
            }
            return;
        }
        if self.is_big_endian && sample_bytes > 1 {
            row.chunks_exact_mut(sample_bytes).for_each(<[u8]>::reverse);
        }
        if self.predictor == Predictor::Horizontal {
            match sample_bytes {
                1 => accumulate::<1>(row, bands),
                2 => accumulate::<2>(row, bands),
                4 => accumulate::<4>(row, bands),
                _ => accumulate::<8>(row, bands),
            }
        }
    }

    /// Fills `cells` from one band of a restored row.
    pub(super) fn convert_row(&self, row: &[u8], band: usize, bands: usize, cells: &mut [f32]) {
        let band = Band { row, band, bands, cells };
        match (self.kind, self.bits) {
            (_, 1) => band.convert_bits(),
            (Kind::Unsigned, 8) => band.convert(|bytes| u8::from_le_bytes(bytes).into()),
            (Kind::Unsigned, 16) => band.convert(|bytes| u16::from_le_bytes(bytes).into()),
            (Kind::Unsigned, 32) => band.convert(|bytes| u32::from_le_bytes(bytes) as f32),
            (Kind::Unsigned, _) => band.convert(|bytes| u64::from_le_bytes(bytes) as f32),
            (Kind::Signed, 8) => band.convert(|bytes| i8::from_le_bytes(bytes).into()),
            (Kind::Signed, 16) => band.convert(|bytes| i16::from_le_bytes(bytes).into()),
            (Kind::Signed, 32) => band.convert(|bytes| i32::from_le_bytes(bytes) as f32),
            (Kind::Signed, _) => band.convert(|bytes| i64::from_le_bytes(bytes) as f32),
            (Kind::Float, 16) => band.convert(|bytes| half::f16::from_le_bytes(bytes).to_f32()),
            (Kind::Float, 32) => band.convert(f32::from_le_bytes),
            (Kind::Float, _) => band.convert(|bytes| f64::from_le_bytes(bytes) as f32),
        }
    }
}

/// One band of a row, and the cells that it goes to.
struct Band<'a> {
    row: &'a [u8],
    band: usize,
    bands: usize,
    cells: &'a mut [f32],
}

impl Band<'_> {
    fn convert<const BYTES: usize>(self, number: impl Fn([u8; BYTES]) -> f32) {
        for (cell, pixel) in self.cells.iter_mut().zip(self.row.as_chunks().0.chunks_exact(self.bands)) {
            *cell = number(pixel[self.band]);
        }
    }

    fn convert_bits(self) {
        for (cell, bit) in self.cells.iter_mut().zip((self.band..).step_by(self.bands)) {
            *cell = f32::from(self.row[bit / 8] >> (7 - bit % 8) & 1);
        }
    }
}

/// Undoes differencing: adds to each little-endian integer the one `stride` places before it.
fn accumulate<const BYTES: usize>(row: &mut [u8], stride: usize) {
    let widen = |sample: [u8; BYTES]| {
        let mut wide = [0; 8];
        wide[..BYTES].copy_from_slice(&sample);
        u64::from_le_bytes(wide)
    };
    let samples = row.as_chunks_mut::<BYTES>().0;
    for index in stride..samples.len() {
        let sum = widen(samples[index]).wrapping_add(widen(samples[index - stride]));
        samples[index].copy_from_slice(&sum.to_le_bytes()[..BYTES]);
    }
}
