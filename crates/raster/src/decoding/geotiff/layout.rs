//! How an image is cut into chunks (strips or tiles), and putting them together again.

use tiff::tags::Tag;

use super::compression::{Compression, Unpacker};
use super::faults::{damaged, unsupported};
use super::samples::Encoding;
use super::tags::Tags;
use crate::error::RasterError;
use crate::limits;

/// The planar configuration in which each band has chunks of its own.
const SEPARATE_PLANES: u64 = 2;

/// The fill order in which the bits of every stored byte are the other way round.
const LOWEST_BIT_FIRST: u64 = 2;

/// A tile may overhang a small image, but not absurdly. Tiles in use are 128 to 2,048 cells wide.
const MAX_OVERHANGING_TILE_SIDE: u64 = 8192;

/// An image whose declared sizes have been checked against the limits and against the file.
pub(super) struct Layout<'a> {
    pub width: usize,
    pub height: usize,
    pub bands: usize,
    pub encoding: Encoding,
    compression: Compression,
    has_reversed_bits: bool,
    chunk_width: usize,
    chunk_height: usize,
    /// The bands that are interleaved in one chunk: all of them, or one.
    chunk_bands: usize,
    /// Row by row, then plane by plane. A chunk that a sparse file leaves out is empty.
    chunks: Vec<&'a [u8]>,
}

impl<'a> Layout<'a> {
    pub(super) fn read(tags: &mut Tags<'_>, file: &'a [u8]) -> Result<Self, RasterError> {
        let columns = tags.integer(Tag::ImageWidth)?.unwrap_or(0);
        let rows = tags.integer(Tag::ImageLength)?.unwrap_or(0);
        let (width, height) = limits::check_cells(columns, rows)?;
        let compression = Compression::from_code(tags.integer(Tag::Compression)?.unwrap_or(1))?;
        let encoding = Encoding::read(tags, compression)?;
        let bands = tags.integer(Tag::SamplesPerPixel)?.unwrap_or(1);
        let is_planar = tags.integer(Tag::PlanarConfiguration)? == Some(SEPARATE_PLANES);
        let chunk_bands = if is_planar { 1 } else { bands };

        let (chunk_width, chunk_height, offsets, lengths) = match tags.integer(Tag::TileWidth)? {
            Some(tile_width) if tags.integer(Tag::TileOffsets)?.is_some() => {
                let tile_height = tags.integer(Tag::TileLength)?.unwrap_or(0);
                if tile_width > MAX_OVERHANGING_TILE_SIDE.max(2 * columns)
                    || tile_height > MAX_OVERHANGING_TILE_SIDE.max(2 * rows)
                {
                    let tiles = format!("tiles of {tile_width} by {tile_height} cells");
                    return Err(unsupported(format!("has {tiles}, far larger than the map")));
                }
                (tile_width, tile_height, Tag::TileOffsets, Tag::TileByteCounts)
            }
            _ => (
                columns,
                tags.integer(Tag::RowsPerStrip)?.unwrap_or(rows).min(rows),
                Tag::StripOffsets,
                Tag::StripByteCounts,
            ),
        };
        if [columns, rows, chunk_width, chunk_height, bands].contains(&0) {
            return Err(damaged("it declares a size of zero"));
        }
        let bits = [rows.next_multiple_of(chunk_height), chunk_bands, encoding.bits as u64].into_iter();
        limits::check_unpacked(bits.fold(columns.next_multiple_of(chunk_width), u64::saturating_mul) / 8)?;

        let layout = Self {
            width,
            height,
            bands: bands as usize,
            encoding,
            compression,
            has_reversed_bits: tags.integer(Tag::FillOrder)? == Some(LOWEST_BIT_FIRST),
            chunk_width: chunk_width as usize,
            chunk_height: chunk_height as usize,
            chunk_bands: chunk_bands as usize,
            chunks: locate_chunks(&tags.integers(offsets)?, &tags.integers(lengths)?, file)?,
        };
        layout.check_chunks()?;
        Ok(layout)
    }

    /// Reads one band, row by row. Cells of chunks that the file leaves out get the value `absent`.
    pub(super) fn read_band(&self, band: usize, absent: f32) -> Result<Vec<f32>, RasterError> {
        let (plane, band_in_chunk) = (band / self.chunk_bands, band % self.chunk_bands);
        let mut values = limits::reserve(self.width * self.height)?;
        let mut buffer = limits::zeroed(self.row_bytes() * self.chunk_height.min(self.height))?;
        let mut unpacker = Unpacker::new(self.compression, self.row_bytes() * self.chunk_height);
        let mut scratch = Vec::new();
        let chunks = &self.chunks[plane * self.chunks_per_plane()..][..self.chunks_per_plane()];
        for (index, packed) in chunks.iter().enumerate() {
            let (top, left, rows) = self.place_of(index);
            values.resize((top + rows) * self.width, absent);
            if packed.is_empty() {
                continue;
            }
            let unpacked = &mut buffer[..rows * self.row_bytes()];
            let reversed =
                self.has_reversed_bits.then(|| Vec::from_iter(packed.iter().map(|own| own.reverse_bits())));
            if !unpacker.fill(reversed.as_deref().unwrap_or(packed), unpacked) {
                return Err(damaged(format!("the block at row {top}, column {left} cannot be unpacked")));
            }
            let columns = self.chunk_width.min(self.width - left);
            for (row, stored) in (top..).zip(unpacked.chunks_exact_mut(self.row_bytes())) {
                self.encoding.restore_row(stored, self.chunk_bands, &mut scratch);
                let cells = &mut values[row * self.width + left..][..columns];
                self.encoding.convert_row(stored, band_in_chunk, self.chunk_bands, cells);
            }
        }
        Ok(values)
    }

    /// Refuses, before anything is allocated, chunks that are too few or too short for the declared size.
    fn check_chunks(&self) -> Result<(), RasterError> {
        let planes = self.bands / self.chunk_bands;
        if self.chunks_per_plane().checked_mul(planes) != Some(self.chunks.len()) {
            return Err(damaged("its list of blocks does not match its size"));
        }
        for (index, packed) in self.chunks.iter().enumerate().filter(|(_, packed)| !packed.is_empty()) {
            let (top, left, rows) = self.place_of(index % self.chunks_per_plane());
            if (rows * self.row_bytes()) as u64 > packed.len() as u64 * self.compression.best_ratio() {
                return Err(damaged(format!("the block at row {top}, column {left} is too short")));
            }
        }
        Ok(())
    }

    fn chunks_per_plane(&self) -> usize {
        self.width.div_ceil(self.chunk_width) * self.height.div_ceil(self.chunk_height)
    }

    /// A chunk's first row, its first column, and how many of its rows lie inside the image.
    fn place_of(&self, index: usize) -> (usize, usize, usize) {
        let across = self.width.div_ceil(self.chunk_width);
        let top = index / across * self.chunk_height;
        (top, index % across * self.chunk_width, self.chunk_height.min(self.height - top))
    }

    fn row_bytes(&self) -> usize {
        // In 64 bits, because a row's bits can outnumber a 32-bit `usize`.
        (self.chunk_width as u64 * self.chunk_bands as u64 * self.encoding.bits as u64).div_ceil(8) as usize
    }
}

fn locate_chunks<'a>(offsets: &[u64], lengths: &[u64], file: &'a [u8]) -> Result<Vec<&'a [u8]>, RasterError> {
    let locate = |(&offset, &length): (&u64, &u64)| {
        file.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
    };
    let chunks: Option<Vec<_>> = offsets.iter().zip(lengths).map(locate).collect();
    let chunks = chunks
        .ok_or_else(|| damaged(format!("it ends after {} bytes, before its heights do", file.len())))?;
    // Chunks that share their bytes would let a small file demand any amount of work.
    if lengths.iter().take(chunks.len()).sum::<u64>() > file.len() as u64 {
        return Err(unsupported("has blocks that share the same bytes".to_owned()));
    }
    Ok(chunks)
}
