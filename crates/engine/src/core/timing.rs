//! Where a tick's time goes. The engine has no clock, so whoever asks lends one. Timing never changes a run.

use std::cell::Cell;

/// Gives the seconds since any fixed moment.
type Clock = fn() -> f64;

thread_local! {
    /// While a stage is timed on this thread: the clock, and the seconds so far in work that threads could share.
    static SHAREABLE: Cell<Option<(Clock, f64)>> = const { Cell::new(None) };
}

/// The time that ticks have taken.
#[derive(Clone, Debug, Default)]
pub struct Timings {
    /// The name and the seconds of each stage, in the order in which they first ran.
    pub stages: Vec<(&'static str, f64)>,
    /// The part of those seconds that more threads could share, however many there were.
    pub shareable_seconds: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Stopwatch {
    pub clock: Option<Clock>,
    pub timings: Timings,
}

impl Stopwatch {
    pub fn time(&mut self, stage: &'static str, work: impl FnOnce()) {
        let began = self.start();
        work();
        self.stop(stage, began);
    }

    /// The time, if there is a clock.
    #[inline(always)]
    pub fn start(&self) -> Option<f64> {
        self.clock.map(begin)
    }

    #[inline(always)]
    pub fn stop(&mut self, stage: &'static str, began: Option<f64>) {
        if let Some(began) = began {
            self.add(stage, began);
        }
    }

    #[cold]
    fn add(&mut self, stage: &'static str, began: f64) {
        let Some((clock, shareable)) = SHAREABLE.take() else { return };
        let (seconds, stages) = (clock() - began, &mut self.timings.stages);
        self.timings.shareable_seconds += shareable;
        match stages.iter_mut().find(|(name, _)| *name == stage) {
            Some((_, total)) => *total += seconds,
            None => stages.push((stage, seconds)),
        }
    }
}

#[cold]
fn begin(clock: Clock) -> f64 {
    SHAREABLE.set(Some((clock, 0.0)));
    clock()
}

/// The time until it is dropped counts as shareable. Those that begin meanwhile count nothing twice.
pub(super) struct Shareable(Option<(Clock, f64)>);

impl Shareable {
    #[inline]
    pub fn begin_if(is_shareable: bool) -> Self {
        let running = if is_shareable { SHAREABLE.take() } else { None };
        Self(running.map(|(clock, seconds)| (clock, seconds - clock())))
    }
}

impl Drop for Shareable {
    #[inline]
    fn drop(&mut self) {
        if let Some((clock, seconds)) = self.0 {
            SHAREABLE.set(Some((clock, seconds + clock())));
        }
    }
}
