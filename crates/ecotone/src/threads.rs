//! The threads that the engine may use.

use ecotone_engine::{MIN_SHARED_ROWS, Simulation};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// By default, one for each core.
pub(crate) fn thread_count(threads: Option<usize>) -> usize {
    threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)).max(1)
}

fn start(threads: usize) -> Result<ThreadPool, Error> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Failure(format!("cannot start {threads} threads: {error}")))
}

/// Does some work where the engine can use a number of threads.
#[cfg(feature = "viewer")]
pub(crate) fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    match thread_count(threads) {
        1 => Ok(work()),
        threads => Ok(start(threads)?.install(work)),
    }
}

/// Threads that are started only once a world is large enough to gain from them.
pub(crate) struct Crew {
    threads: Option<usize>,
    pool: Option<ThreadPool>,
}

impl Crew {
    pub fn new(threads: Option<usize>) -> Self {
        Self { threads, pool: None }
    }

    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), Error> {
        let is_large = simulation.world().alive() >= MIN_SHARED_ROWS as u64;
        if is_large && self.pool.is_none() && *self.threads.insert(thread_count(self.threads)) > 1 {
            self.pool = Some(start(thread_count(self.threads))?);
        }
        match &self.pool {
            Some(pool) if is_large => pool.install(|| simulation.step()),
            _ => simulation.step(),
        }
        Ok(())
    }
}
