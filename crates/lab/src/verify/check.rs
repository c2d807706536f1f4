//! The verdict of a check, and the rules that give its tolerance.

use ecotone_scenario::Diagnostic;
use serde::Serialize;

/// A statistical check allows this many standard errors. A sound engine fails about one in 16,000.
pub const STANDARD_ERRORS: f64 = 4.0;

/// An identity allows this much: the rounding of 10,000 sums of numbers under 100, at 2^-53 of each.
pub const ROUNDING: f64 = 1e-10;

/// The share of a value that 1,000 roundings in single precision can take, at 2^-24 each.
const SINGLE_ROUNDING: f64 = 6e-5;

/// One number that theory predicts, beside what the engine gave.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Check {
    /// The result of theory, and the quantity.
    pub name: String,
    /// By theory.
    pub expected: f64,
    /// In the runs.
    pub observed: f64,
    /// The greatest difference that passes.
    pub tolerance: f64,
    /// Whether the difference is within the tolerance. It is not if there was nothing to observe.
    pub passed: bool,
}

pub(super) type Checks = Result<Vec<Check>, Diagnostic>;

impl Check {
    fn new(name: &str, expected: f64, observed: f64, tolerance: f64) -> Self {
        let passed = (observed - expected).abs() <= tolerance && tolerance.is_finite();
        Self { name: name.to_owned(), expected, observed, tolerance, passed }
    }

    /// Each run gives one value.
    pub(super) fn of_mean(name: &str, expected: f64, runs: impl IntoIterator<Item = f64>) -> Self {
        Self::of_ratio(name, expected, runs.into_iter().map(|value| [value, 1.0]))
    }

    /// Each run gives a part and a whole, which are pooled. The standard error is that of a ratio estimator.
    pub(super) fn of_ratio(name: &str, expected: f64, runs: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let runs: Vec<[f64; 2]> = runs.into_iter().collect();
        let [part, whole] = means(&runs);
        let ratio = part / whole;
        let error = standard_error(runs.iter().map(|[part, whole]| part - ratio * whole)) / whole.abs();
        Self::new(name, expected, ratio, STANDARD_ERRORS * error)
    }

    /// Each run gives its own expected and observed value. The standard error is that of their difference.
    pub(super) fn of_pairs(name: &str, runs: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let runs: Vec<[f64; 2]> = runs.into_iter().collect();
        let [expected, observed] = means(&runs);
        let error = standard_error(runs.iter().map(|[expected, observed]| observed - expected));
        Self::new(name, expected, observed, STANDARD_ERRORS * error)
    }

    /// Each run gives two values that must be equal. The worst run is reported.
    pub(super) fn of_identity(name: &str, runs: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let gap = |[expected, observed]: &[f64; 2]| (observed - expected).abs();
        let worst = runs.into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
        let [expected, observed] = worst.unwrap_or([f64::NAN; 2]);
        Self::new(name, expected, observed, ROUNDING)
    }

    /// Nothing is left to chance, but the engine keeps the numbers in single precision.
    pub(super) fn of_single_precision(name: &str, expected: f64, observed: f64) -> Self {
        Self::new(name, expected, observed, SINGLE_ROUNDING * expected.abs())
    }

    /// Theory gives only a sign, which each run has or lacks. The share that have it must beat a coin by the
    /// usual number of the coin's standard errors.
    pub(super) fn of_sign(name: &str, runs: &[bool]) -> Self {
        let share = mean(runs.iter().map(|&has_sign| f64::from(has_sign)));
        let pass_mark = 0.5 + STANDARD_ERRORS * 0.5 / (runs.len() as f64).sqrt();
        Self::new(name, 1.0, share, 1.0 - pass_mark)
    }
}

/// Not a number, if there are no values.
pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn means(pairs: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|at| mean(pairs.iter().map(|pair| pair[at])))
}

fn standard_error(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let (centre, count) = (mean(values.clone()), values.len() as f64);
    (mean(values.map(|value| (value - centre) * (value - centre))) / (count - 1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tolerance_is_four_standard_errors() {
        // The sample variance is 4, so the standard error is 1.
        let values = [0.0, 4.0, 4.0, 4.0];
        let check = Check::of_mean("", 6.9, values);
        assert_eq!((check.observed, check.tolerance, check.passed), (3.0, 4.0, true));
        assert!(!Check::of_mean("", 7.1, values).passed);
        assert_eq!(Check::of_ratio("", 0.0, values.map(|value| [value, 2.0])).tolerance, 2.0);
        assert_eq!(Check::of_pairs("", values.map(|value| [5.0 * value, 6.0 * value])).tolerance, 4.0);
    }

    #[test]
    fn a_sign_must_beat_a_coin() {
        let passes = |count| Check::of_sign("", &(0..100).map(|run| run < count).collect::<Vec<_>>()).passed;
        assert!(passes(71) && !passes(69));
    }

    #[test]
    fn nothing_observed_is_a_failure() {
        assert!(!Check::of_mean("", 0.0, []).passed);
        assert!(!Check::of_ratio("", 0.0, [[0.0; 2]; 9]).passed);
        assert!(!Check::of_identity("", [[1.0, 1.0], [1.0, f64::NAN], [2.0, 2.0]]).passed);
    }
}
