//! Designs that sample the ranges of some settings.

use serde::{Deserialize, Serialize};

use crate::{draw, shuffled};

/// The values that a factor takes in Morris's design. A step goes over half of them.
const LEVELS: u64 = 4;

/// How points are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Each factor has one point in each of as many equal parts of its range.
    LatinHypercube,
    /// Trajectories that change one factor at a time.
    Morris,
    /// Saltelli's blocks, from a scrambled Sobol sequence.
    Sobol,
}

/// A setting with a range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    /// Its dotted path.
    pub key: String,
    /// Both ends are included.
    pub range: [f64; 2],
    /// Whether the setting takes only whole numbers.
    pub is_whole: bool,
}

/// A sampled design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    /// How points are chosen.
    pub method: Method,
    /// The points of a hypercube, the trajectories of Morris's design, or the blocks of Sobol's.
    pub samples: u32,
    /// At least one.
    pub factors: Vec<Factor>,
}

impl Factor {
    /// Its value at a share of its range. Each whole number gets an equal part.
    pub fn at(&self, share: f64) -> f64 {
        let [low, high] = self.range;
        if self.is_whole {
            (low + share * (high - low + 1.0)).floor().min(high)
        } else {
            (low + share * (high - low)).min(high)
        }
    }

    pub(super) fn setting(&self, share: f64) -> String {
        format!("{}={}", self.key, self.at(share))
    }
}

impl Sampling {
    /// The most samples of Sobol's design: the length of the sequence.
    pub const MAX_SOBOL_SAMPLES: u32 = 1 << 16;

    /// The number of points.
    pub fn size(&self) -> u64 {
        u64::from(self.samples) * u64::from(self.points_per_sample())
    }

    /// The fewest replicates that give an index. It takes two to tell an effect from chance.
    pub fn least_replicates(&self) -> u32 {
        if self.method == Method::LatinHypercube { 1 } else { 2 }
    }

    pub(crate) fn points_per_sample(&self) -> u32 {
        match self.method {
            Method::LatinHypercube => 1,
            Method::Morris => self.factors.len() as u32 + 1,
            Method::Sobol => self.factors.len() as u32 + 2,
        }
    }

    /// Each point, as a share of each factor's range.
    pub fn points(&self, seed: u64) -> Vec<Vec<f64>> {
        let (samples, factors) = (self.samples as usize, self.factors.len());
        match self.method {
            Method::LatinHypercube => {
                let parts: Vec<_> =
                    (0..factors).map(|factor| shuffled(samples, seed, [1, factor as u64])).collect();
                let within = |point: usize, factor: usize| {
                    (draw(seed, [2, point as u64, factor as u64]) >> 32) as f64 / (1u64 << 32) as f64
                };
                let share = |point: usize, factor: usize| {
                    (parts[factor][point] as f64 + within(point, factor)) / samples as f64
                };
                (0..samples).map(|point| (0..factors).map(|factor| share(point, factor)).collect()).collect()
            }
            Method::Morris => {
                (0..samples as u64).flat_map(|number| trajectory(factors, seed, number)).collect()
            }
            Method::Sobol => {
                (0..self.samples).flat_map(|number| block(factors, draw(seed, [3]) as u32, number)).collect()
            }
        }
    }
}

fn trajectory(factors: usize, seed: u64, number: u64) -> Vec<Vec<f64>> {
    let mut levels: Vec<u64> =
        (0..factors as u64).map(|factor| draw(seed, [4, number, factor]) % LEVELS).collect();
    let point = |levels: &[u64]| levels.iter().map(|&level| level as f64 / (LEVELS - 1) as f64).collect();
    let mut points = vec![point(&levels)];
    for factor in shuffled(factors, seed, [5, number]) {
        levels[factor] = (levels[factor] + LEVELS / 2) % LEVELS;
        points.push(point(&levels));
    }
    points
}

fn block(factors: usize, seed: u32, number: u32) -> Vec<Vec<f64>> {
    let half = |first: usize| {
        (first..first + factors)
            .map(|dimension| sobol_burley::sample(number, dimension as u32, seed).into())
            .collect()
    };
    let [a, b]: [Vec<f64>; 2] = [0, factors].map(half);
    let mixed = |factor: usize| (0..factors).map(|own| if own == factor { b[own] } else { a[own] }).collect();
    [a.clone(), b.clone()].into_iter().chain((0..factors).map(mixed)).collect()
}
