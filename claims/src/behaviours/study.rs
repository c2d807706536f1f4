//! Running the arms of a study, and judging the difference between two.

use std::fmt;
use std::path::Path;

use ecotone::Disk;
use ecotone_scenario::Scenario;

use crate::run::Run;
use crate::statistics::{Interval, mean};
use crate::{Trial, options};

/// One file of `studies/`, ready to be run.
pub struct Study<'a> {
    /// That of the file.
    pub name: &'a str,
    /// Gives the seeds.
    pub trial: &'a Trial,
    /// The runs of each arm.
    pub seeds: u64,
}

impl Study<'_> {
    /// With some `KEY=VALUE` settings.
    pub fn scenario(&self, settings: &[&str]) -> Scenario {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../studies/{}.toml", self.name));
        Scenario::load(&path.to_string_lossy(), &options(settings), &Disk)
            .unwrap_or_else(|fault| panic!("{fault}"))
    }

    /// For each of the numbers that `read` finds, its value in each run.
    pub(super) fn arm<const N: usize>(
        &self,
        settings: &[&str],
        read: impl Fn(&mut Run) -> [f64; N] + Sync,
    ) -> [Vec<f64>; N] {
        let scenario = &self.scenario(settings);
        let runs = self.trial.over_seeds(self.seeds, |seed| read(&mut Run::new(scenario, seed)));
        std::array::from_fn(|column| runs.iter().map(|run| run[column]).collect())
    }
}

/// One row of the manual's table.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What is claimed.
    pub claim: &'static str,
    /// The mean with the behaviour, and that of the control.
    pub means: [f64; 2],
    /// The first less the second, paired by seed.
    pub difference: Interval,
    /// The verdict.
    pub holds: bool,
}

impl Finding {
    fn new(claim: &'static str, arm: &[f64], control: &[f64], test: impl Fn(Interval) -> bool) -> Self {
        let difference = Interval::between(arm, control);
        Self { claim, means: [arm, control].map(mean), difference, holds: test(difference) }
    }

    pub(super) fn more(claim: &'static str, arm: &[f64], control: &[f64]) -> Self {
        Self::new(claim, arm, control, Interval::is_positive)
    }

    pub(super) fn less(claim: &'static str, arm: &[f64], control: &[f64]) -> Self {
        Self::new(claim, arm, control, Interval::is_negative)
    }

    /// The interval takes in 0.
    pub(super) fn same(claim: &'static str, arm: &[f64], control: &[f64]) -> Self {
        Self::new(claim, arm, control, |own| own.mean.abs() <= own.margin)
    }

    /// It holds only if something else does too.
    pub(super) fn and(self, holds: bool) -> Self {
        Self { holds: self.holds && holds, ..self }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { claim, means: [arm, control], difference: Interval { mean, margin }, holds } = self;
        let digits = if arm.abs().max(control.abs()) < 10.0 { 2 } else { 1 };
        let verdict = if *holds { "holds" } else { "**fails**" };
        write!(
            out,
            "| {claim} | {arm:.digits$} | {control:.digits$} | {mean:+.digits$} ± {margin:.digits$} | {verdict} |"
        )
    }
}
