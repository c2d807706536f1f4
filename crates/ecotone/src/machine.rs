//! What this machine lends a run: threads, a clock and chance.

use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// By default, one for each core. Counting those is slow, and a run may be stepped tick by tick.
pub(crate) fn thread_count(threads: Option<usize>) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    threads.unwrap_or_else(|| *CORES).max(1)
}

/// Real seconds, from some fixed moment.
pub(crate) fn wall_clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// A panic in one run leaves nothing half done behind these locks.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn chance() -> u64 {
    RandomState::new().hash_one(0)
}

/// A seed by chance, short enough to copy by hand.
pub(crate) fn any_seed() -> u64 {
    chance() % 1_000_000_000
}
