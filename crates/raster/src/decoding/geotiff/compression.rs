//! Unpacks one chunk of a TIFF into a buffer of known size.

use std::io::Read;

use flate2::{Decompress, FlushDecompress};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use weezl::{BitOrder, LzwStatus};

use super::faults::unsupported;
use crate::error::RasterError;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Compression {
    pub(super) fn from_code(code: u64) -> Result<Self, RasterError> {
        let name = match code {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "fax",
            6 | 7 => "JPEG",
            34712 => "JPEG 2000",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => return Err(unsupported(format!("uses compression method {code}"))),
        };
        Err(unsupported(format!("uses {name} compression")))
    }

    /// The most bytes that one stored byte can unpack to.
    pub(super) fn best_ratio(self) -> u64 {
        match self {
            Self::None => 1,
            // A code is longer than a byte, and stands for fewer than 4,096.
            Self::Lzw => 4096,
            Self::Deflate => limits::DEFLATE_BEST_RATIO,
            // A run of 128 in two bytes.
            Self::PackBits => 64,
            // A run of 128 KiB in four bytes.
            Self::Zstd => 32_768,
        }
    }
}

/// A decoder that keeps its tables from one chunk to the next.
pub(super) enum Unpacker {
    None,
    Lzw(weezl::decode::Decoder),
    Deflate(Decompress),
    PackBits,
    Zstd { decoder: Box<FrameDecoder>, chunk_bytes: usize },
}

impl Unpacker {
    /// `chunk_bytes` is the unpacked size of a whole chunk, padding included.
    pub(super) fn new(compression: Compression, chunk_bytes: usize) -> Self {
        match compression {
            Compression::None => Self::None,
            Compression::Lzw => Self::Lzw(weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8)),
            Compression::Deflate => Self::Deflate(Decompress::new(true)),
            Compression::PackBits => Self::PackBits,
            Compression::Zstd => Self::Zstd { decoder: Box::new(FrameDecoder::new()), chunk_bytes },
        }
    }

    /// Unpacks until `output` is full. Returns false if the data is damaged or runs out.
    pub(super) fn fill(&mut self, mut packed: &[u8], output: &mut [u8]) -> bool {
        match self {
            Self::None => packed.read_exact(output).is_ok(),
            Self::Lzw(decoder) => fill_lzw(decoder, packed, output),
            Self::Deflate(decoder) => {
                decoder.reset(true);
                decoder.decompress(packed, output, FlushDecompress::None).is_ok()
                    && decoder.total_out() == output.len() as u64
            }
            Self::PackBits => fill_packbits(packed, output).is_some(),
            Self::Zstd { decoder, chunk_bytes } => fill_zstd(decoder, *chunk_bytes, packed, output),
        }
    }
}

fn fill_lzw(decoder: &mut weezl::decode::Decoder, mut packed: &[u8], mut output: &mut [u8]) -> bool {
    decoder.reset();
    loop {
        let step = decoder.decode_bytes(packed, output);
        packed = &packed[step.consumed_in..];
        output = &mut output[step.consumed_out..];
        // Some writers leave out the end code, so whatever follows the last sample is not judged.
        if output.is_empty() {
            return true;
        }
        let has_stalled = step.consumed_in == 0 && step.consumed_out == 0;
        if has_stalled || matches!(step.status, Ok(LzwStatus::Done) | Err(_)) {
            return false;
        }
    }
}

/// The decoder holds its output back until the frame ends, so a frame that outgrows its chunk is cut off.
fn fill_zstd(decoder: &mut FrameDecoder, chunk_bytes: usize, mut packed: &[u8], output: &mut [u8]) -> bool {
    decoder.reset(&mut packed).is_ok()
        && decoder
            .decode_blocks(packed, BlockDecodingStrategy::UptoBytes(chunk_bytes + 1))
            .is_ok_and(|has_ended| has_ended)
        && decoder.can_collect() <= chunk_bytes
        && decoder.read_exact(output).is_ok()
}

fn fill_packbits(mut packed: &[u8], mut output: &mut [u8]) -> Option<()> {
    while !output.is_empty() {
        let header = packed.split_off_first()?.cast_signed();
        let length = (usize::from(header.unsigned_abs()) + 1).min(output.len());
        match header {
            -128 => {}
            -127..0 => output.split_off_mut(..length)?.fill(*packed.split_off_first()?),
            0.. => output.split_off_mut(..length)?.copy_from_slice(packed.split_off(..length)?),
        }
    }
    Some(())
}
