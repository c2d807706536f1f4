//! Blocks of 64 neighbouring rows, and sets within a block that have one bit for each row.
//!
//! Which animals are hungry or afraid is as good as random, so a test for each would be a branch that the processor
//! often guesses wrongly. Instead a mechanism sorts a block into sets without branching, and then takes each set
//! through a loop in which all do the same.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub, SubAssign};

use wide::u8x16;

/// The most rows in a block.
pub(crate) const BLOCK_ROWS: usize = u64::BITS as usize;

/// A value for each row of a block.
pub(crate) type PerRow<T> = [T; BLOCK_ROWS];

/// Cuts rows into blocks.
#[inline(always)]
pub(crate) fn blocks(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(BLOCK_ROWS).map(move |first| first..rows.end.min(first + BLOCK_ROWS))
}

/// Some members of a block, by their places in it. It iterates over them in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowSet(u64);

impl RowSet {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn only(at: usize) -> Self {
        Self(1 << at)
    }

    /// The places up to and including that of its last member.
    #[inline(always)]
    pub fn extent(self) -> usize {
        (u64::BITS - self.0.leading_zeros()) as usize
    }

    /// Those whose value in a block's part of a column passes a test.
    #[inline(always)]
    pub fn of<T>(column: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self::of_tests(column.iter().map(test))
    }

    /// Those for whom an iterator gives true. Over slices, the compiler makes vector instructions of this.
    #[inline(always)]
    pub fn of_tests(mut tests: impl ExactSizeIterator<Item = bool>) -> Self {
        // Where creatures act one by one, every block is a single row.
        if tests.len() <= 1 {
            return Self(tests.next().map_or(0, u64::from));
        }
        let mut marks = [0; BLOCK_ROWS];
        marks.iter_mut().zip(tests).for_each(|(mark, passes)| *mark = u8::from(passes).wrapping_neg());
        let gather = |&bytes: &[u8; 16]| u64::from(u8x16::from(bytes).to_bitmask());
        Self(marks.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 16 | gather(bytes)))
    }

    /// The members that pass a test.
    #[inline(always)]
    pub fn those(self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut passed = Self::NONE;
        for at in self {
            passed.add_if(at, test(at));
        }
        passed
    }

    /// As an iterator's, but always inlined, so that it has the caller's vector instructions.
    #[inline(always)]
    pub fn for_each(self, mut work: impl FnMut(usize)) {
        for at in self {
            work(at);
        }
    }

    /// What is made of the value of each member in a block's part of a column. For all but a few members, it is quicker to
    /// make it of every row with vector instructions.
    #[inline(always)]
    pub fn map_of<S: Copy, T: Copy + Default>(self, column: &[S], make: impl Fn(S) -> T) -> PerRow<T> {
        let mut made = [T::default(); BLOCK_ROWS];
        if self.is_sparse() {
            self.for_each(|at| made[at] = make(column[at]));
        } else {
            made.iter_mut().zip(column).for_each(|(made, &own)| *made = make(own));
        }
        made
    }

    #[inline(always)]
    pub fn is_sparse(self) -> bool {
        self.len() < BLOCK_ROWS / 4
    }

    /// Adds something for each member to a list, with one test of its capacity.
    #[inline(always)]
    pub fn add_to<T>(mut self, list: &mut Vec<T>, mut entry: impl FnMut(usize) -> T) {
        list.extend((0..self.len()).map(
            #[inline(always)]
            |_| entry(self.next().unwrap_or(0)),
        ));
    }

    /// The first so many places.
    #[inline(always)]
    pub fn first(rows: usize) -> Self {
        Self(u64::MAX.checked_shr((BLOCK_ROWS - rows) as u32).unwrap_or(0))
    }

    #[inline(always)]
    pub fn add_if(&mut self, at: usize, condition: bool) {
        self.0 |= u64::from(condition) << at;
    }

    #[inline(always)]
    pub fn has(self, at: usize) -> bool {
        self.0 >> at & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Iterator for RowSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let at = std::num::NonZero::new(self.0)?.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(at)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let members = self.0.count_ones() as usize;
        (members, Some(members))
    }
}

impl ExactSizeIterator for RowSet {}

impl BitAnd for RowSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RowSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RowSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for RowSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for RowSet {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::super::random::{KeyedRng, Purpose};
    use super::*;

    #[test]
    fn a_set_holds_exactly_those_that_pass_in_a_block_of_any_size() {
        let mut draws = KeyedRng::new(1, Purpose::TIE, 0).draws(0);
        for rows in 0..=BLOCK_ROWS {
            let column: Vec<u64> = (0..rows).map(|_| draws.below(6)).collect();
            let passing =
                |test: fn(u64) -> bool| (0..rows).filter(|&at| test(column[at])).collect::<Vec<_>>();
            let even = RowSet::of(&column, |value| value % 2 == 0);
            assert_eq!(Vec::from_iter(even), passing(|value| value % 2 == 0));
            assert_eq!(Vec::from_iter(even.those(|at| column[at] > 2)), passing(|value| value == 4));
        }
    }
}
