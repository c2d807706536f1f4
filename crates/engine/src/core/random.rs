//! Random draws as pure functions of (seed, purpose, tick, subject, draw number).
//!
//! No generator is carried from draw to draw, so the order in which threads work cannot matter, and a
//! checkpoint has no generator to save.

use glam::Vec2;

use super::block::{BLOCK_ROWS, PerRow, RowSet};
use super::simd::with_widest_simd;

/// What a draw is for. Each mechanism has numbers of its own, and a test sees that no two share one. The numbers are
/// part of every result, so they never change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose(pub u32);

impl Purpose {
    /// Settling a tie.
    pub const TIE: Self = Purpose(6);
    /// The size of a litter, and where the young go.
    pub const LITTER: Self = Purpose(10);
    /// Where something new is put.
    pub const PLACEMENT: Self = Purpose(24);
    /// Making a whole number of a fraction.
    pub const ROUNDING: Self = Purpose(29);
}

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// The SplitMix64 finaliser (Steele, Lea and Flood 2014): a bijection with full avalanche.
#[inline(always)]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The source of all draws for one purpose in one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyedRng(u64);

impl KeyedRng {
    #[inline(always)]
    pub fn new(seed: u64, purpose: Purpose, tick: u32) -> Self {
        Self(mix(seed.wrapping_add(GOLDEN_GAMMA))).of(u64::from(purpose.0) << 32 | u64::from(tick))
    }

    /// An independent source that belongs to one subject, such as an animal that ranks its neighbours.
    #[inline(always)]
    pub fn of(self, subject: u64) -> Self {
        Self(self.rank(subject))
    }

    /// A subject's place in a random order. Different subjects never tie.
    #[inline(always)]
    pub fn rank(self, subject: u64) -> u64 {
        mix(self.0.wrapping_add(subject.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// The sequence of draws that belongs to one subject.
    #[inline(always)]
    pub fn draws(self, subject: u64) -> Draws {
        Draws(self.rank(subject))
    }

    /// The first draw of each of a set, given the block's ids.
    #[inline(always)]
    pub fn first_draws(self, set: RowSet, ids: &[u64]) -> PerRow<Draw> {
        let mut draws = [Draw(0); BLOCK_ROWS];
        if set.is_sparse() {
            set.for_each(|at| draws[at] = self.draws(ids[at]).next());
        } else {
            self.draw_for_all(ids, &mut draws);
        }
        draws
    }

    #[inline(never)]
    fn draw_for_all(self, ids: &[u64], draws: &mut PerRow<Draw>) {
        with_widest_simd(
            #[inline(always)]
            || draws.iter_mut().zip(ids).for_each(|(draw, &id)| *draw = self.draws(id).next()),
        )
    }
}

/// The next [point of the disc](Draws::in_disc) for each of up to a block. Those who miss the disc draw again together.
#[inline(always)]
pub(crate) fn in_discs(draws: &mut [Draws], points: &mut [Vec2]) {
    let first_tries = draws.iter_mut().zip(&mut *points).map(
        #[inline(always)]
        |(draws, point)| {
            let is_inside;
            (*point, is_inside) = draws.in_square();
            !is_inside
        },
    );
    let mut set = RowSet::of_tests(first_tries);
    while !set.is_empty() {
        set = set.those(
            #[inline(always)]
            |at| {
                let is_inside;
                (points[at], is_inside) = draws[at].in_square();
                !is_inside
            },
        );
    }
}

/// One draw, which can be put to any one use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw(u64);

impl Draw {
    /// True with the given probability. It uses 53 bits, so that very rare events keep their rate.
    #[inline(always)]
    pub fn chance(self, probability: f32) -> bool {
        // In two parts, each of which is exact. Vectors can convert 32 bits, but not 64.
        let (high, low) = ((self.0 >> 33) as i32, (self.0 >> 11) as i32 & ((1 << 22) - 1));
        f64::from(high) * f64::from(1 << 22) + f64::from(low) < f64::from(probability) * (1u64 << 53) as f64
    }

    /// A uniform whole number below `count`.
    #[inline(always)]
    pub fn below(self, count: u64) -> u64 {
        ((u128::from(self.0) * u128::from(count)) >> 64) as u64
    }

    /// One of a list that is not empty.
    #[inline(always)]
    pub fn pick<T: Copy>(self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

/// One subject's draws, in order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Draws(u64);

impl Draws {
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    #[inline(always)]
    fn next(&mut self) -> Draw {
        Draw(self.bits())
    }

    /// Uniform in [0, 1).
    #[inline(always)]
    pub fn unit(&mut self) -> f32 {
        unit_from(self.bits() >> 40)
    }

    /// The same with 53 bits.
    #[inline(always)]
    pub fn fine_unit(&mut self) -> f64 {
        (self.bits() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// From the exponential distribution with a mean of 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        0.0 - libm::log(1.0 - self.fine_unit())
    }

    /// From the standard normal distribution, by the Box-Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.fine_unit())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.fine_unit())
    }

    #[inline(always)]
    pub fn coin(&mut self) -> bool {
        self.bits() >> 63 == 1
    }

    /// True with the given probability.
    #[inline(always)]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.next().chance(probability)
    }

    /// A uniform whole number below `count`.
    #[inline(always)]
    pub fn below(&mut self, count: u64) -> u64 {
        self.next().below(count)
    }

    /// A uniform whole number from `low` to `high`, both included.
    pub fn whole_between(&mut self, [low, high]: [u32; 2]) -> u32 {
        low + self.below(u64::from(high - low) + 1) as u32
    }

    /// One of a list that is not empty.
    #[inline(always)]
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.next().pick(choices)
    }

    pub fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Rounds up with a probability equal to the fraction, so that the mean is kept.
    pub fn round(&mut self, value: impl Into<f64>) -> u32 {
        let value: f64 = value.into();
        (value as u32).saturating_add(self.chance(value.fract() as f32).into())
    }

    /// A uniform point of the unit disc, never its centre.
    #[inline(always)]
    pub fn in_disc(&mut self) -> Vec2 {
        loop {
            if let (point, true) = self.in_square() {
                return point;
            }
        }
    }

    /// A uniform point of the square round the unit disc, and whether it will do for [`Self::in_disc`].
    #[inline(always)]
    fn in_square(&mut self) -> (Vec2, bool) {
        let bits = self.bits();
        let point = Vec2::new(unit_from(bits >> 40), unit_from(bits & 0xFF_FFFF)) * 2.0 - 1.0;
        (point, (point.length_squared() >= 1e-6) & (point.length_squared() < 1.0))
    }

    /// A uniform unit vector.
    #[inline(always)]
    pub fn direction(&mut self) -> Vec2 {
        self.in_disc().normalize()
    }

    /// `heading` blended with a share of a random direction.
    #[inline(always)]
    pub fn veer(&mut self, heading: Vec2, share: f32) -> Vec2 {
        veer(heading, self.in_disc(), share)
    }
}

/// `heading` blended with a share of the direction of `other`.
#[inline(always)]
pub(crate) fn veer(heading: Vec2, other: Vec2, share: f32) -> Vec2 {
    let other = other.normalize();
    unit_or(heading * (1.0 - share) + other * share, other)
}

/// The same as `normalize_or`, without a branch.
#[inline(always)]
pub(crate) fn unit_or(vector: Vec2, fallback: Vec2) -> Vec2 {
    let scale = vector.length_recip();
    // All bits, or none. A choice by `if` is not always compiled to vector instructions.
    let is_fit = u32::from((scale > 0.0) & (scale < f32::INFINITY)).wrapping_neg();
    let choose =
        |own: f32, other: f32| f32::from_bits((own * scale).to_bits() & is_fit | other.to_bits() & !is_fit);
    Vec2::new(choose(vector.x, fallback.x), choose(vector.y, fallback.y))
}

#[inline(always)]
fn unit_from(twenty_four_bits: u64) -> f32 {
    twenty_four_bits as i32 as f32 / 16_777_216.0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pearson's statistic for 16 equally likely bins. With 15 degrees of freedom it passes 44 once in 10,000.
    fn chi_squared(bins: impl Iterator<Item = u64>) -> f64 {
        let mut counts = [0.0; 16];
        bins.for_each(|bin| counts[bin as usize] += 1.0);
        let expected = counts.iter().sum::<f64>() / 16.0;
        counts.iter().map(|count| (count - expected) * (count - expected) / expected).sum()
    }

    #[test]
    fn neighbouring_seeds_ticks_subjects_and_draws_are_independent() {
        let draw =
            |seed, tick: u64, subject| KeyedRng::new(seed, Purpose::TIE, tick as u32).draws(subject).below(4);
        let pairs = |pair: &dyn Fn(u64) -> u64| chi_squared((0..20_000).map(|n| pair(2 * n)));
        assert!(pairs(&|n| 4 * draw(n, 0, 0) + draw(n + 1, 0, 0)) < 44.0);
        assert!(pairs(&|n| 4 * draw(0, n, 0) + draw(0, n + 1, 0)) < 44.0);
        assert!(pairs(&|n| 4 * draw(0, 0, n) + draw(0, 0, n + 1)) < 44.0);
        let successive = |n| {
            let mut draws = KeyedRng::new(0, Purpose::TIE, 0).draws(n);
            4 * draws.below(4) + draws.below(4)
        };
        assert!(pairs(&successive) < 44.0);
    }

    #[test]
    fn a_block_draws_what_its_members_would_alone() {
        let (rng, ids) = (KeyedRng::new(1, Purpose::TIE, 0), Vec::from_iter(100..160));
        for set in [RowSet::first(60), RowSet::only(3) | RowSet::only(59)] {
            let draws = rng.first_draws(set, &ids);
            set.for_each(|at| assert_eq!(draws[at].0, rng.draws(ids[at]).bits()));
        }
    }

    #[test]
    fn a_chance_is_decided_by_all_53_bits() {
        for (probability, first_miss) in
            [(0.5, 1 << 52), (1.0 / (1u64 << 53) as f32, 1), (1.0 / (1u64 << 31) as f32, 1 << 22)]
        {
            let draw = |bits: u64| Draw(bits << 11 | 0x7FF).chance(probability);
            assert!(draw(first_miss - 1) && !draw(first_miss), "{probability}");
        }
        assert!(Draw(u64::MAX).chance(1.0) && !Draw(0).chance(0.0));
    }

    #[test]
    fn directions_are_unit_vectors_spread_evenly() {
        let mut draws = KeyedRng::new(1, Purpose::TIE, 0).draws(0);
        let sectors = (0..20_000).map(|_| {
            let direction = draws.direction();
            assert!(direction.is_normalized());
            (libm::atan2f(direction.y, direction.x) / std::f32::consts::TAU * 16.0 + 8.0) as u64 % 16
        });
        assert!(chi_squared(sectors) < 44.0);
    }
}
