//! The food in each item of a kind.

use crate::core::{Amount, PerRow, RowSet, prefetch};

/// How a plant regrows from nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Regrowth {
    /// More than 0, and no more than `up_to`.
    pub per_tick: Amount,
    pub up_to: Amount,
}

impl Regrowth {
    #[inline(always)]
    pub fn after(self, ticks: u16) -> Amount {
        (Amount::from(ticks) * self.per_tick).min(self.up_to)
    }

    /// The fewest ticks after which a plant holds so much, if it ever does and they can be counted.
    #[inline]
    pub fn ticks_to(self, food: Amount) -> Option<u16> {
        (food as u64).div_ceil(self.per_tick as u64).try_into().ok().filter(|_| food <= self.up_to)
    }
}

/// Either form gives the same answers, so which is in use never decides a result.
#[derive(Clone, Debug)]
pub(crate) enum ItemStocks {
    Amounts(Vec<Amount>),
    /// The ticks for which each has regrown. They take a quarter of the memory, and grazers wait mostly on that.
    Ticks(Vec<u16>, Regrowth),
}

impl Default for ItemStocks {
    fn default() -> Self {
        Self::Amounts(Vec::new())
    }
}

impl ItemStocks {
    #[inline(always)]
    pub fn of(&self, row: usize) -> Amount {
        match self {
            Self::Amounts(amounts) => amounts[row],
            Self::Ticks(ticks, regrowth) => regrowth.after(ticks[row]),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        match self {
            Self::Amounts(amounts) => prefetch(amounts, row),
            Self::Ticks(ticks, _) => prefetch(ticks, row),
        }
    }

    /// Those of a set whose row holds at least so much.
    #[inline(always)]
    pub fn holding(&self, least: Amount, set: RowSet, rows: &PerRow<u32>) -> RowSet {
        match self {
            Self::Amounts(amounts) => set.those(|at| amounts[rows[at] as usize] >= least),
            Self::Ticks(ticks, regrowth) => regrowth
                .ticks_to(least)
                .map_or(RowSet::NONE, |least| set.those(|at| ticks[rows[at] as usize] >= least)),
        }
    }

    /// How many hold at least so much.
    pub fn count(&self, least: Amount) -> usize {
        match self {
            Self::Amounts(amounts) => amounts.iter().filter(|&&own| own >= least).count(),
            Self::Ticks(ticks, regrowth) => {
                regrowth.ticks_to(least).map_or(0, |least| ticks.iter().filter(|&&own| own >= least).count())
            }
        }
    }

    /// Takes an amount from a row. Returns whether that left it empty.
    #[inline(always)]
    pub fn take(&mut self, row: usize, amount: Amount) -> bool {
        if let Self::Ticks(ticks, regrowth) = self
            && regrowth.after(ticks[row]) == amount
        {
            ticks[row] = 0;
            return true;
        }
        let held = &mut self.make_amounts()[row];
        *held -= amount;
        *held == 0
    }

    /// Changes to the form that can hold anything, unless it has that.
    #[inline]
    pub fn make_amounts(&mut self) -> &mut Vec<Amount> {
        if let Self::Ticks(ticks, regrowth) = self {
            *self = Self::Amounts(ticks.iter().map(|&own| regrowth.after(own)).collect());
        }
        let Self::Amounts(amounts) = self else { unreachable!() };
        amounts
    }

    /// Changes to ticks, if every row holds just what some number of them gives.
    pub fn try_ticks(&mut self, regrowth: Regrowth) {
        let exact = |&held: &Amount| regrowth.ticks_to(held).filter(|&ticks| regrowth.after(ticks) == held);
        if let Self::Amounts(amounts) = self
            && regrowth.ticks_to(regrowth.up_to).is_some()
            && let Some(ticks) = amounts.iter().map(exact).collect()
        {
            *self = Self::Ticks(ticks, regrowth);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REGROWTH: Regrowth = Regrowth { per_tick: 3, up_to: 10 };

    fn tried(amounts: &[Amount], regrowth: Regrowth) -> ItemStocks {
        let mut stocks = ItemStocks::Amounts(amounts.to_vec());
        stocks.try_ticks(regrowth);
        stocks
    }

    #[test]
    fn ticks_give_the_answers_of_amounts() {
        let amounts = [0, 3, 6, 9, 10];
        let (stocks, rows) = (tried(&amounts, REGROWTH), std::array::from_fn(|at| at as u32));
        assert!(matches!(stocks, ItemStocks::Ticks(..)));
        assert_eq!([0, 1, 2, 3, 4].map(|row| stocks.of(row)), amounts);
        for least in 1..=13 {
            let expected = RowSet::of(&amounts, |&own| own >= least);
            assert_eq!(stocks.holding(least, RowSet::first(5), &rows), expected, "{least}");
            assert_eq!(stocks.count(least), expected.len(), "{least}");
        }
    }

    #[test]
    fn what_ticks_cannot_hold_is_kept_as_amounts() {
        let slow = Regrowth { per_tick: 1, up_to: 1 << 16 };
        for (amounts, regrowth) in [([3, 4], REGROWTH), ([3, 12], REGROWTH), ([0, 1], slow)] {
            assert!(matches!(tried(&amounts, regrowth), ItemStocks::Amounts(kept) if kept == amounts));
        }
        let mut stocks = tried(&[10, 9, 6], REGROWTH);
        assert!(stocks.take(0, 10) && matches!(stocks, ItemStocks::Ticks(..)));
        assert!(!stocks.take(1, 2));
        assert_eq!(*stocks.make_amounts(), [0, 7, 6]);
    }
}
