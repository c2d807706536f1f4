//! Writes classic TIFFs in every layout that the reader takes, and with any tag overridden.

use std::collections::BTreeMap;
use std::io::Write;

pub const WIDTH: u16 = 256;
pub const HEIGHT: u16 = 257;
pub const COMPRESSION: u16 = 259;
pub const PHOTOMETRIC: u16 = 262;
pub const ROWS_PER_STRIP: u16 = 278;
pub const TILE_WIDTH: u16 = 322;
pub const TILE_HEIGHT: u16 = 323;
pub const TILE_OFFSETS: u16 = 324;
pub const TILE_BYTE_COUNTS: u16 = 325;
pub const EXTRA_SAMPLES: u16 = 338;
pub const PIXEL_SCALE: u16 = 33550;
pub const TIEPOINT: u16 = 33922;
pub const TRANSFORMATION: u16 = 34264;
pub const GDAL_METADATA: u16 = 42112;
pub const GDAL_NODATA: u16 = 42113;

/// Values of the sample format tag.
pub const UNSIGNED: u16 = 1;
pub const SIGNED: u16 = 2;
pub const FLOAT: u16 = 3;

#[derive(Clone, Debug)]
pub enum Field {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(&'static str),
    Absent,
}

#[derive(Clone, Debug)]
pub struct Tiff {
    pub width: usize,
    pub bands: Vec<Vec<f32>>,
    /// The sample format and its bits.
    pub sample: (u16, usize),
    pub compression: u16,
    pub predictor: u16,
    pub big_endian: bool,
    pub planar: bool,
    /// The width of a tile, or `None` for strips.
    pub tile_width: Option<usize>,
    pub chunk_height: usize,
    /// Whether to leave out chunks that are all zero.
    pub sparse: bool,
    pub overrides: Vec<(u16, Field)>,
}

impl Tiff {
    /// An uncompressed float GeoTIFF of 10 m cells.
    pub fn new(width: usize, heights: &[f32]) -> Self {
        Self {
            width,
            bands: vec![heights.to_vec()],
            sample: (FLOAT, 32),
            compression: 1,
            predictor: 1,
            big_endian: false,
            planar: false,
            tile_width: None,
            chunk_height: 16,
            sparse: false,
            overrides: Vec::new(),
        }
    }

    pub fn with(mut self, tag: u16, field: Field) -> Self {
        self.overrides.push((tag, field));
        self
    }

    pub fn with_geokeys(self, keys: &[(u16, u16)]) -> Self {
        let rows = keys.iter().flat_map(|&(key, value)| [key, 0, 1, value]);
        self.with(34735, Field::Shorts([1, 1, 0, keys.len() as u16].into_iter().chain(rows).collect()))
    }

    pub fn placed(self, [west, north]: [f64; 2], cell: f64) -> Self {
        self.with(PIXEL_SCALE, Field::Doubles(vec![cell, cell, 0.0]))
            .with(TIEPOINT, Field::Doubles(vec![0.0, 0.0, 0.0, west, north, 0.0]))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = if self.big_endian { b"MM\0*\0\0\0\0" } else { b"II*\0\0\0\0\0" }.to_vec();
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for chunk in self.chunks() {
            let is_left_out = self.sparse && chunk.iter().all(|&byte| byte == 0);
            let packed = if is_left_out { Vec::new() } else { self.pack(&chunk) };
            offsets.push(if is_left_out { 0 } else { file.len() as u32 });
            lengths.push(packed.len() as u32);
            file.extend(packed);
        }
        let mut entries = Vec::new();
        for (tag, field) in self.fields(offsets, lengths) {
            let (kind, size, numbers): (u64, usize, Vec<u64>) = match field {
                Field::Text(text) => (2, 1, text.bytes().chain([0]).map(u64::from).collect()),
                Field::Shorts(values) => (3, 2, values.into_iter().map(u64::from).collect()),
                Field::Longs(values) => (4, 4, values.into_iter().map(u64::from).collect()),
                Field::Doubles(values) => (12, 8, values.into_iter().map(f64::to_bits).collect()),
                Field::Absent => continue,
            };
            let mut data: Vec<u8> = numbers.iter().flat_map(|&number| self.ordered(number, size)).collect();
            if data.len() > 4 {
                let offset = self.ordered(file.len() as u64, 4);
                file.extend(std::mem::replace(&mut data, offset));
            }
            data.resize(4, 0);
            let count = self.ordered(numbers.len() as u64, 4);
            entries.push([self.ordered(tag.into(), 2), self.ordered(kind, 2), count, data].concat());
        }
        let directory = self.ordered(file.len() as u64, 4);
        file[4..8].copy_from_slice(&directory);
        [file, self.ordered(entries.len() as u64, 2), entries.concat(), vec![0; 4]].concat()
    }

    fn height(&self) -> usize {
        self.bands[0].len() / self.width
    }

    fn fields(&self, offsets: Vec<u32>, lengths: Vec<u32>) -> BTreeMap<u16, Field> {
        let long = |value: usize| Field::Longs(vec![value as u32]);
        let mut fields = BTreeMap::from([
            (WIDTH, long(self.width)),
            (HEIGHT, long(self.height())),
            (258, Field::Shorts(vec![self.sample.1 as u16; self.bands.len()])),
            (COMPRESSION, Field::Shorts(vec![self.compression])),
            (PHOTOMETRIC, Field::Shorts(vec![1])),
            (277, Field::Shorts(vec![self.bands.len() as u16])),
            (284, Field::Shorts(vec![1 + u16::from(self.planar)])),
            (317, Field::Shorts(vec![self.predictor])),
            (339, Field::Shorts(vec![self.sample.0; self.bands.len()])),
            (PIXEL_SCALE, Field::Doubles(vec![10.0, 10.0, 0.0])),
            (TIEPOINT, Field::Doubles(vec![0.0, 0.0, 0.0, 500_000.0, 4_000_000.0, 0.0])),
        ]);
        let (offsets, lengths, rows) =
            (Field::Longs(offsets), Field::Longs(lengths), long(self.chunk_height));
        match self.tile_width {
            None => fields.extend([(273, offsets), (279, lengths), (ROWS_PER_STRIP, rows)]),
            Some(width) => fields.extend([
                (TILE_OFFSETS, offsets),
                (TILE_BYTE_COUNTS, lengths),
                (TILE_WIDTH, long(width)),
                (TILE_HEIGHT, rows),
            ]),
        }
        fields.extend(self.overrides.iter().cloned());
        fields
    }

    fn chunks(&self) -> Vec<Vec<u8>> {
        let chunk_width = self.tile_width.unwrap_or(self.width);
        let mut chunks = Vec::new();
        for plane in self.bands.chunks(if self.planar { 1 } else { self.bands.len() }) {
            for top in (0..self.height()).step_by(self.chunk_height) {
                // Tiles are padded, but the last strip is short.
                let bottom = top + self.chunk_height;
                let bottom = if self.tile_width.is_some() { bottom } else { bottom.min(self.height()) };
                for left in (0..self.width).step_by(chunk_width) {
                    let rows = (top..bottom).flat_map(|row| self.row(plane, row, left..left + chunk_width));
                    chunks.push(rows.collect());
                }
            }
        }
        chunks
    }

    fn row(&self, plane: &[Vec<f32>], row: usize, columns: std::ops::Range<usize>) -> Vec<u8> {
        let sample = |band: &[f32], column| {
            let is_inside = row < self.height() && column < self.width;
            let height: f32 = if is_inside { band[row * self.width + column] } else { 0.0 };
            match self.sample {
                (FLOAT, 32) => height.to_bits().into(),
                (FLOAT, _) => f64::from(height).to_bits(),
                _ => height as i64 as u64,
            }
        };
        let mut samples: Vec<u64> =
            columns.flat_map(|column| plane.iter().map(move |band| sample(band, column))).collect();
        let mut size = self.sample.1 / 8;
        if self.predictor == 3 {
            samples = (0..size)
                .rev()
                .flat_map(|place| samples.iter().map(move |bits| bits >> (8 * place)))
                .collect();
            size = 1;
        }
        if self.predictor > 1 {
            for index in (plane.len()..samples.len()).rev() {
                samples[index] = samples[index].wrapping_sub(samples[index - plane.len()]);
            }
        }
        samples.into_iter().flat_map(|bits| self.ordered(bits, size)).collect()
    }

    fn pack(&self, chunk: &[u8]) -> Vec<u8> {
        match self.compression {
            5 => {
                weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(chunk).unwrap()
            }
            8 | 32946 => {
                let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
                encoder.write_all(chunk).unwrap();
                encoder.finish().unwrap()
            }
            // PackBits, as runs alone; the file from GDAL has the literals.
            32773 => {
                let runs = chunk.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(128));
                runs.flat_map(|run| [1_u8.wrapping_sub(run.len() as u8), run[0]]).collect()
            }
            50000 => {
                ruzstd::encoding::compress_to_vec(chunk, ruzstd::encoding::CompressionLevel::Uncompressed)
            }
            _ => chunk.to_vec(),
        }
    }

    /// The low `size` bytes of a number, in the file's byte order.
    fn ordered(&self, number: u64, size: usize) -> Vec<u8> {
        if self.big_endian {
            number.to_be_bytes()[8 - size..].to_vec()
        } else {
            number.to_le_bytes()[..size].to_vec()
        }
    }
}
