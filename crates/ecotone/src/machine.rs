//! What this machine lends a run: threads, a clock and chance.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use ecotone_engine::{MIN_SHARED_ROWS, Simulation};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Error;

/// By default, one for each core.
pub(crate) fn thread_count(threads: Option<usize>) -> usize {
    threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)).max(1)
}

/// `None` for one thread, which is the caller's own.
fn start(threads: Option<usize>) -> Result<Option<ThreadPool>, Error> {
    let threads = thread_count(threads);
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose();
    pool.map_err(|error| Error::Failure(format!("cannot start {threads} threads: {error}")))
}

/// Does some work where the engine can use a number of threads.
#[cfg(feature = "viewer")]
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    Ok(match start(threads)? {
        Some(pool) => pool.install(work),
        None => work(),
    })
}

/// Threads that are started only once a world is large enough to gain from them.
pub(crate) struct Crew {
    threads: Option<usize>,
    is_started: bool,
    pool: Option<ThreadPool>,
}

impl Crew {
    pub fn new(threads: Option<usize>) -> Self {
        Self { threads, is_started: false, pool: None }
    }

    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), Error> {
        let is_large = simulation.world().alive() >= MIN_SHARED_ROWS as u64;
        if is_large && !self.is_started {
            (self.pool, self.is_started) = (start(self.threads)?, true);
        }
        match &self.pool {
            Some(pool) if is_large => pool.install(|| simulation.step()),
            _ => simulation.step(),
        }
        Ok(())
    }
}

/// A panic in one run leaves nothing half done behind these locks.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A seed by chance, short enough to copy by hand.
pub(crate) fn any_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}
