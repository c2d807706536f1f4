//! Vector instructions that are chosen at run time, and the only `unsafe` code: prefetching and an unchecked conversion.
//!
//! Both choices of instructions are compiled from one source. Rust neither reorders nor fuses floating-point
//! operations, so they give the same bits.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering};

/// The `f32` values in the widest vector.
pub(crate) const LANES: usize = 8;

/// About what one core's own cache holds. Prefetching from anything smaller is wasted work.
pub(crate) const CACHE_BYTES: usize = 1 << 18;

static IS_ALLOWED: AtomicBool = AtomicBool::new(true);

/// Allows or forbids, for the whole process, the instructions that only newer processors have. Results are the same
/// either way, and this is there to show that.
pub fn allow_wide_vectors(is_allowed: bool) {
    IS_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

/// Does some work with the widest instructions that this processor has. Only what is inlined gains from them, so
/// mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new().filter(|_| IS_ALLOWED.load(Ordering::Relaxed)) {
        return avx2.vectorize(work);
    }
    work()
}

/// The same as [`with_simd`], and also for AVX-512, which alone multiplies 64-bit numbers. It is for small loops of draws: a third
/// copy of whole stages would gain little.
#[inline(always)]
pub(crate) fn with_widest_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = pulp::x86::V4::try_new().filter(|_| IS_ALLOWED.load(Ordering::Relaxed)) {
        return avx512.vectorize(work);
    }
    with_simd(work)
}

/// Asks for a row of a column, if it has that, to be brought into the cache while other work goes on.
#[inline(always)]
pub(crate) fn prefetch<T>(column: &[T], row: usize) {
    let address = column.as_ptr().wrapping_add(row);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it neither reads nor faults at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast())
    };
    let _ = address;
}

/// Reads a cell of a map. Rows are in order from west to east, so it also prefetches for those who come a few blocks
/// later.
#[inline(always)]
pub(crate) fn read_cell<T: Copy>(by_cell: &[T], number: usize) -> T {
    prefetch_eastward(by_cell, number);
    by_cell[number]
}

#[inline(always)]
pub(crate) fn prefetch_eastward<T>(by_cell: &[T], number: usize) {
    const CELLS_AHEAD: usize = 48;
    prefetch(by_cell, number + CELLS_AHEAD);
}

/// Prefetches some consecutive rows.
#[inline(always)]
pub(crate) fn prefetch_rows<T>(column: &[T], rows: std::ops::Range<usize>) {
    const LINE_BYTES: usize = 64;
    if !column.is_empty() {
        rows.step_by((LINE_BYTES / size_of::<T>()).max(1)).for_each(|row| prefetch(column, row));
    }
}

/// The entries of a list that pass while a [`prefetch`] is served.
pub(crate) const PREFETCH_LEAD: usize = 12;

/// Pairs each entry of a list with one that comes so much later that there is time to [`prefetch`] for it.
#[inline(always)]
pub(crate) fn with_coming<T>(list: &[T]) -> impl Iterator<Item = (&T, &T)> {
    list.iter()
        .enumerate()
        .map(|(number, entry)| (entry, &list[(number + PREFETCH_LEAD).min(list.len() - 1)]))
}

/// The whole numbers from 0 to some last one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UpTo(f32);

impl UpTo {
    /// `last` is held to 2^24, as far as an `f32` counts exactly.
    pub fn new(last: u32) -> Self {
        Self(last.min(1 << 24) as f32)
    }

    /// The nearest of them to the whole part of a value. A cast with `as` takes three times the instructions, and
    /// keeps its loop from using vectors.
    #[inline(always)]
    pub fn floor(self, value: f32) -> i32 {
        let value = if value > 0.0 { value } else { 0.0 };
        let value = if value < self.0 { value } else { self.0 };
        // SAFETY: it now lies from 0 to 2^24. NaN has failed the first comparison, and become 0.
        unsafe { value.to_int_unchecked() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unchecked_floor_equals_a_clamped_cast_for_every_sort_of_value() {
        let special = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -0.0, 0.999_999_94, 1.0, 99.999_99, 100.0];
        let values = (0..=u32::MAX).step_by(40_009).map(f32::from_bits).chain(special);
        for value in values {
            for last in [0, 1, 100, 1 << 24, u32::MAX] {
                let expected = (value as i32).clamp(0, last.min(1 << 24) as i32);
                assert_eq!(with_simd(|| UpTo::new(last).floor(value)), expected, "{value} up to {last}");
            }
        }
    }
}
