//! Randomness as a function of the seed: single draws, and smooth noise.

use fastnoise_lite::{FastNoiseLite, FractalType};

use crate::field::Field;
use crate::lattice::Lattice;
use crate::resample::Curve;

/// What a stream of randomness is for. Changing a number changes every seed's map.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Landmass = 1,
    WarpEast = 2,
    WarpSouth = 3,
    Coves = 4,
    Ruggedness = 5,
    Uplift = 6,
    Rivers = 7,
    Lakes = 8,
    Trees = 9,
    Rocks = 10,
    Hummocks = 11,
    Grouping = 12,
}

/// Numbered random draws, which can be read in any order.
#[derive(Clone, Copy)]
pub(crate) struct Draws(u64);

impl Draws {
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(Self(seed).bits(0)).branch(purpose as u64)
    }

    /// An independent stream.
    pub fn branch(self, number: u64) -> Self {
        Self(self.bits(number))
    }

    /// The SplitMix64 sequence.
    pub fn bits(self, number: u64) -> u64 {
        let mut bits = self.0.wrapping_add(number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// Uniform from 0 up to 1.
    pub fn unit(self, number: u64) -> f32 {
        (self.bits(number) >> 40) as u32 as f32 / (1 << 24) as f32
    }
}

/// Smooth noise between -1 and 1, with coordinates in cells.
pub(crate) struct Noise {
    source: FastNoiseLite,
    /// Simplex noise is 0 at its lattice points whatever the seed, so each seed shifts the lattice.
    shift: [f32; 2],
    finest: f32,
}

impl Noise {
    /// Each octave is half as wide as the one before, and `gain` times as strong.
    pub fn new(draws: Draws, wavelength: f32, octaves: u8, gain: f32) -> Self {
        // The octaves count up from the seed, which must leave them room.
        let mut source = FastNoiseLite::with_seed((draws.bits(0) >> 34) as i32);
        source.set_frequency(Some(1.0 / wavelength));
        source.set_fractal_type(Some(FractalType::FBm));
        source.set_fractal_octaves(Some(octaves.into()));
        source.set_fractal_gain(Some(gain));
        let shift = [1, 2].map(|number| 4.0 * wavelength * draws.unit(number));
        Self { source, shift, finest: wavelength / f32::from(1u16 << (octaves - 1)) }
    }

    pub fn at(&self, x: f32, y: f32) -> f32 {
        self.source.get_noise_2d(x + self.shift[0], y + self.shift[1])
    }

    /// The noise over `map`, sampled only as finely as its last octave needs.
    pub fn coarse(&self, map: Lattice) -> Field {
        Field::sample(map.coarsened(self.finest / 4.0), map, |x, y| self.at(x, y))
    }

    /// The noise over `map`, with a value for each cell of `lattice`.
    pub fn field(&self, lattice: Lattice, map: Lattice) -> Field {
        if map.coarsened(self.finest / 4.0).cells() < lattice.cells() {
            self.coarse(map).resampled(lattice, Curve::Sharp)
        } else {
            Field::sample(lattice, map, |x, y| self.at(x, y))
        }
    }
}
