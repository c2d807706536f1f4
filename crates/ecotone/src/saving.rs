//! When a run that is being recorded is saved.

use std::time::{Duration, Instant};

/// The most work that a crash can lose in a small run.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A large run goes on for this many times as long as its last save took, before the next.
const WORK_PER_SAVE: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveTimer(Instant);

impl SaveTimer {
    /// Starts from the end of a save that `began` earlier.
    pub fn after_save(began: Instant) -> Self {
        Self(Instant::now() + SAVE_INTERVAL.max(began.elapsed() * WORK_PER_SAVE))
    }

    pub fn is_due(self, now: Instant) -> bool {
        now >= self.0
    }
}
