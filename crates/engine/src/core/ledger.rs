//! Fixed-point stocks, and the ledger that accounts for every point created or destroyed.

use strum::VariantArray;

/// A stock of food or water, in millionths of a point. Whole numbers make the ledger exact.
pub type Amount = i64;

/// One point.
pub const POINT: Amount = 1_000_000;

/// The largest stock that a setting may name, in points. A chunk's total then fits an [`Amount`].
pub const MAX_POINTS: f64 = 1e6;

/// The amount nearest to a number of points, which must not be negative.
#[inline]
pub fn amount(points: impl Into<f64>) -> Amount {
    (points.into() * POINT as f64 + 0.5) as Amount
}

/// The same as [`amount`] up to 2^51, which is more than anything can hold. Unlike a cast, it suits vector instructions.
#[inline(always)]
pub(crate) fn bounded_amount(points: f64) -> Amount {
    // From here up to twice as much, the lowest bits of an `f64` count whole numbers.
    const WHOLE: f64 = (1u64 << 52) as f64;
    let amount = points * POINT as f64 + 0.5;
    let amount = if amount < WHOLE / 2.0 { amount } else { WHOLE / 2.0 };
    // The sum rounds to the nearest. `floor` would be a call where the processor is not known.
    let rounded = amount + WHOLE;
    (rounded.to_bits() - WHOLE.to_bits()) as Amount - Amount::from(rounded - WHOLE > amount)
}

/// An amount in points.
pub fn points(amount: Amount) -> f64 {
    amount as f64 / POINT as f64
}

/// What a stock is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    /// Held by animals (the hunger meter), plants and carcasses.
    Food = 0,
    /// Held by animals (the thirst meter).
    Water = 1,
}

impl Stock {
    /// Both stocks.
    pub const ALL: [Self; 2] = [Self::Food, Self::Water];
}

/// A named source or sink. The numbers are stored in checkpoints and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Flow {
    /// Brought by founders and released animals.
    Arrival = 0,
    /// Held by new plants and materials.
    Spawn = 1,
    /// Regrown by plants.
    Regrowth = 2,
    /// Given to newborns.
    Birth = 3,
    /// Paid by mothers.
    BirthCost = 4,
    /// Burnt by staying alive.
    Metabolism = 5,
    /// Taken from lakes and the sea.
    Drinking = 6,
    /// Gained or lost because a food yields more or less than is removed from it.
    Digestion = 7,
    /// Added to a carcass beyond what the animal held.
    Flesh = 8,
    /// Rotted away, or lost with an animal that leaves no carcass.
    Decay = 9,
    /// Spent on steps, strikes and other acts.
    Effort = 10,
    /// Made by living things that feed on light.
    Light = 11,
}

/// The net total of each flow since the start. Sources are positive and sinks negative.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    flows: [[i128; Flow::VARIANTS.len()]; 2],
}

impl Ledger {
    #[inline]
    pub(crate) fn post(&mut self, stock: Stock, flow: Flow, change: impl Into<i128>) {
        self.flows[stock as usize][flow as usize] += change.into();
    }

    /// One flow's net total.
    pub fn total(&self, stock: Stock, flow: Flow) -> i128 {
        self.flows[stock as usize][flow as usize]
    }

    /// All sources less all sinks: what the world must hold now.
    pub fn balance(&self, stock: Stock) -> i128 {
        self.flows[stock as usize].iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_amount_for_vectors_equals_the_plain_one() {
        for points in (0..1e9f32.to_bits()).step_by(10_007).map(|bits| f64::from(f32::from_bits(bits))) {
            assert_eq!(bounded_amount(points), amount(points), "{points}");
        }
        assert_eq!(bounded_amount(f64::INFINITY), 1 << 51);
    }
}
