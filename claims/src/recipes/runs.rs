//! Running a recipe over its seeds, and reading the runs.

use super::answer::Answer;
use super::figure::Figure;
use crate::run::Run;
use crate::statistics::mean;
use crate::{Trial, parse};

/// The runs of an arm, unless a study needs more or fewer.
pub const SEEDS: u64 = 20;

/// What a study finds.
pub struct Findings {
    /// The rows of its table.
    pub answers: Vec<Answer>,
    /// As SVG.
    pub figure: String,
}

impl Findings {
    pub(super) fn new(answers: Vec<Answer>, figure: &Figure) -> Self {
        Self { answers, figure: figure.to_svg() }
    }
}

/// A recipe that is ready to be run.
pub struct Runs<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub trial: &'a Trial,
    /// They are laid over those of every arm.
    pub settings: &'a [&'a str],
}

impl Runs<'_> {
    /// What `read` finds in each of some runs, with one `KEY=VALUE` setting or more.
    pub fn arm<T: Send>(&self, settings: &[&str], seeds: u64, read: impl Fn(&mut Run) -> T + Sync) -> Vec<T> {
        let scenario = parse(self.name, self.text, &[settings, self.settings].concat());
        self.trial.over_seeds(seeds, |seed| read(&mut Run::new(&scenario, seed)))
    }

    /// What `read` finds at each of some times.
    pub fn series(
        &self,
        settings: &[&str],
        times: impl Iterator<Item = u32>,
        read: impl Fn(&Run) -> f64 + Sync,
    ) -> Series {
        let times = Vec::from_iter(times);
        let runs = self.arm(settings, SEEDS, |run| run.follow(&times, &read));
        Series { times, runs }
    }
}

/// One number, in each run and at each of some times.
pub struct Series {
    pub times: Vec<u32>,
    pub runs: Vec<Vec<f64>>,
}

impl Series {
    /// Each run's value at one of the times.
    pub fn at(&self, time: u32) -> Vec<f64> {
        self.mean_over(time, time)
    }

    /// Each run's mean from one time to another.
    pub fn mean_over(&self, from: u32, to: u32) -> Vec<f64> {
        let range =
            self.times.partition_point(|&time| time < from)..self.times.partition_point(|&time| time <= to);
        self.runs.iter().map(|run| mean(&run[range.clone()])).collect()
    }

    /// Each time, with the mean of the runs.
    pub fn means(&self) -> Vec<[f64; 2]> {
        self.times.iter().map(|&time| [time.into(), mean(&self.at(time))]).collect()
    }
}
