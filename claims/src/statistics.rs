//! The few statistics that the claims need. The run is always the unit.

use std::fmt;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The mean of a sample.
pub fn mean(sample: &[f64]) -> f64 {
    sample.iter().sum::<f64>() / sample.len() as f64
}

/// The unbiased variance of a sample.
pub fn variance(sample: &[f64]) -> f64 {
    let centre = mean(sample);
    sample.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (sample.len() - 1) as f64
}

/// A mean with its 99 % confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    /// The estimate.
    pub mean: f64,
    /// Half the interval's width.
    pub margin: f64,
}

impl Interval {
    /// Student's interval for a mean.
    pub fn of(sample: &[f64]) -> Self {
        let student = StudentsT::new(0.0, 1.0, sample.len() as f64 - 1.0);
        let t = student.map_or(f64::NAN, |student| student.inverse_cdf(0.995));
        Self { mean: mean(sample), margin: t * (variance(sample) / sample.len() as f64).sqrt() }
    }

    /// That of an arm less its control, seed by seed.
    pub fn between(arm: &[f64], control: &[f64]) -> Self {
        Self::of(&Vec::from_iter(arm.iter().zip(control).map(|(own, other)| own - other)))
    }

    /// Whether all of it lies above 0.
    pub fn is_positive(self) -> bool {
        self.mean > self.margin
    }

    /// Whether all of it lies below 0.
    pub fn is_negative(self) -> bool {
        self.mean < -self.margin
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.3} ± {:.3}", self.mean, self.margin)
    }
}

/// The correlation of `leader` with `follower` as it is `lag` samples later. NaN if either is constant.
pub fn lagged_correlation(leader: &[f64], follower: &[f64], lag: isize) -> f64 {
    if lag < 0 {
        return lagged_correlation(follower, leader, -lag);
    }
    let (early, late) = (&leader[..leader.len() - lag as usize], &follower[lag as usize..]);
    let (early_mean, late_mean) = (mean(early), mean(late));
    let covariance = early.iter().zip(late).map(|(a, b)| (a - early_mean) * (b - late_mean)).sum::<f64>();
    covariance / (early.len() - 1) as f64 / (variance(early) * variance(late)).sqrt()
}

/// How two populations swing together.
#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    /// Twice the lag, in samples, of the first trough of the food's autocorrelation.
    pub period: usize,
    /// The autocorrelation there. It is well below 0 only for a series that swings.
    pub trough: f64,
    /// The lag, within half a period either way, at which the eater follows its food most closely.
    pub lag: isize,
    /// The correlation at that lag.
    pub correlation: f64,
}

impl Cycle {
    /// `None` if the food's autocorrelation has no trough below 0 within a quarter of the series.
    pub fn of(food: &[f64], eater: &[f64]) -> Option<Self> {
        let own = |lag: usize| lagged_correlation(food, food, lag as isize);
        let half = (1..food.len() / 4).find(|&lag| own(lag) < 0.0 && own(lag) <= own(lag + 1))?;
        let lags = (-(half as isize)..=half as isize).map(|lag| (lag, lagged_correlation(food, eater, lag)));
        let (lag, correlation) =
            lags.filter(|(_, correlation)| correlation.is_finite()).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Self { period: 2 * half, trough: own(half), lag, correlation })
    }

    /// How many of some runs' cycles have a lagging eater, and their figures in words. Samples are `every` steps apart.
    pub fn summary(cycles: impl Iterator<Item = Self>, seeds: u64, every: u32) -> (usize, String) {
        let cycles = Vec::from_iter(cycles.filter(|cycle| cycle.has_lagging_eater()));
        let steps =
            |figure: fn(&Self) -> f64| mean(&Vec::from_iter(cycles.iter().map(figure))) * f64::from(every);
        let (period, lag) = (steps(|cycle| cycle.period as f64), steps(|cycle| cycle.lag as f64));
        (cycles.len(), format!("{} of {seeds} seeds cycle: period {period:.0}, lag {lag:.0}", cycles.len()))
    }

    /// Whether there is a clear swing, with the eater's peaks after its food's by under half a period.
    pub fn has_lagging_eater(self) -> bool {
        self.trough < -0.2 && self.correlation > 0.3 && self.lag > 0 && (self.lag as usize) < self.period / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_uses_students_quantile() {
        // Twenty values with a standard error of 1; tables give t = 2.861 for 19 degrees of freedom.
        let sample: Vec<f64> =
            (0..20).map(|n| 5.0 + if n % 2 == 0 { 19f64.sqrt() } else { -(19f64.sqrt()) }).collect();
        assert_eq!(Interval::of(&sample).to_string(), "5.000 ± 2.861");
    }

    #[test]
    fn a_cycle_tells_which_wave_follows() {
        let wave = |delay: f64| {
            (0..400)
                .map(|n| ((f64::from(n) - delay) / 40.0 * std::f64::consts::TAU).sin())
                .collect::<Vec<_>>()
        };
        let cycle = Cycle::of(&wave(0.0), &wave(10.0)).unwrap();
        assert_eq!((cycle.period, cycle.lag, cycle.has_lagging_eater()), (40, 10, true));
        assert!(!Cycle::of(&wave(10.0), &wave(0.0)).unwrap().has_lagging_eater());
        assert!(Cycle::of(&(0..400).map(f64::from).collect::<Vec<_>>(), &wave(0.0)).is_none());
    }
}
