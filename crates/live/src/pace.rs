//! When the next tick is due, and how fast ticks really come. Times here are real seconds.

/// A run that falls further behind than this gives up the lost time, and does not rush to make it up.
const MAX_LAG: f64 = 0.25;

/// The span over which the pace is measured.
const WINDOW: f64 = 0.7;

#[derive(Debug)]
pub(crate) struct Pace {
    /// In ticks per second, or flat out.
    wanted: Option<f64>,
    /// The pace, where it falls short of that.
    measured: Option<f64>,
    /// When the last tick was due.
    last_due: Option<f64>,
    /// When the window began, its ticks, and whether time was lost in it.
    window: (f64, u32, bool),
}

impl Pace {
    pub fn new(wanted: Option<f64>) -> Self {
        Self { wanted, measured: None, last_due: None, window: (0.0, 0, false) }
    }

    /// After a pause, the next tick is due at once.
    pub fn restart(&mut self) {
        self.last_due = None;
    }

    pub fn set(&mut self, wanted: Option<f64>) {
        (self.wanted, self.measured) = (wanted, None);
    }

    pub fn wanted(&self) -> Option<f64> {
        self.wanted
    }

    /// In ticks per second, or 0 if that is not known yet.
    pub fn achieved(&self) -> f64 {
        self.measured.or(self.wanted).unwrap_or(0.0)
    }

    /// The wait until the next tick. If there is none, the tick is counted as taken.
    pub fn claim(&mut self, now: f64) -> f64 {
        let due = self.last_due.map_or(now, |last| last + self.wanted.map_or(0.0, f64::recip));
        if due > now {
            return due - now;
        }
        if self.last_due.is_none() {
            self.window = (now, 0, false);
        }
        let (began, ticks, has_lagged) = &mut self.window;
        *has_lagged |= self.wanted.is_none() || due < now - MAX_LAG;
        if now - *began >= WINDOW {
            self.measured = has_lagged.then(|| f64::from(*ticks) / (now - *began));
            self.window = (now, 0, false);
        }
        self.window.1 += 1;
        self.last_due = Some(due.max(now - MAX_LAG));
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks taken in ten seconds, when each takes `cost`.
    fn ticks_taken(pace: &mut Pace, cost: f64) -> u32 {
        let (mut now, mut ticks) = (0.0, 0);
        while now < 9.999 {
            let wait = pace.claim(now);
            ticks += u32::from(wait == 0.0);
            now += if wait == 0.0 { cost } else { wait };
        }
        ticks
    }

    #[test]
    fn ticks_come_at_the_wanted_pace_or_as_fast_as_they_can() {
        for (wanted, cost, expected) in
            [(Some(5.0), 0.01, 5.0), (Some(500.0), 0.01, 100.0), (None, 0.02, 50.0)]
        {
            let mut pace = Pace::new(wanted);
            assert_eq!(f64::from(ticks_taken(&mut pace, cost)), 10.0 * expected);
            assert!((pace.achieved() - expected).abs() < 1e-6, "{pace:?}");
        }
    }
}
