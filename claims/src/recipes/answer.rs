//! A known answer beside the measured one, and the rules that give the tolerance.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::statistics::{mean, variance};

/// A tolerance is half of the 99.99 % confidence interval, so a sound engine fails one answer in 10,000.
const QUANTILE: f64 = 0.99995;

/// That quantile of the normal distribution.
const NORMAL_QUANTILE: f64 = 3.891;

/// One row of a recipe's table.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What is measured.
    pub name: String,
    /// By theory.
    pub known: f64,
    /// In the runs.
    pub measured: f64,
    /// The greatest difference that passes.
    pub tolerance: f64,
}

impl Answer {
    /// The mean of one value from each run.
    pub(super) fn of_mean(name: impl Into<String>, known: f64, runs: &[f64]) -> Self {
        let tolerance = margin(variance(runs), runs.len());
        Self { name: name.into(), known, measured: mean(runs), tolerance }
    }

    /// What is known is itself the mean of as many runs of another program.
    pub(super) fn of_two_means(name: impl Into<String>, known: &[f64], runs: &[f64]) -> Self {
        let tolerance = margin(variance(known) + variance(runs), runs.len());
        Self { name: name.into(), known: mean(known), measured: mean(runs), tolerance }
    }

    /// The share of runs that give 1 and not 0. The known chance gives its sampling error.
    pub(super) fn of_share(name: impl Into<String>, known: f64, runs: &[f64]) -> Self {
        let tolerance = NORMAL_QUANTILE * (known * (1.0 - known) / runs.len() as f64).sqrt();
        Self { name: name.into(), known, measured: mean(runs), tolerance }
    }

    /// Chance has no part in it, so every run must be within a tolerance that the study gives. The worst is shown.
    pub(super) fn of_each(name: impl Into<String>, known: f64, runs: &[f64], tolerance: f64) -> Self {
        let worst = runs.iter().copied().max_by(|a, b| (a - known).abs().total_cmp(&(b - known).abs()));
        Self { name: name.into(), known, measured: worst.unwrap_or(f64::NAN), tolerance }
    }

    /// Whether the two agree. They do not if nothing was measured.
    pub fn holds(&self) -> bool {
        (self.measured - self.known).abs() <= self.tolerance && self.tolerance.is_finite()
    }
}

fn margin(variance: f64, runs: usize) -> f64 {
    let student = StudentsT::new(0.0, 1.0, runs as f64 - 1.0);
    student.map_or(f64::NAN, |student| student.inverse_cdf(QUANTILE)) * (variance / runs as f64).sqrt()
}
