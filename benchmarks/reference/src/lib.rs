//! The counts that any engine must reach on wolf-sheep. `claims` holds Ecotone to them, and `bench` its peers.

use std::fmt;

/// What is counted: the living of each species, and the grown cells.
pub const COUNTED: [&str; 3] = ["sheep", "wolf", "grass"];

/// The steps after which it is counted.
pub const STEPS: [u32; 4] = [10, 25, 50, 100];

/// One run's counts, in the order of [`STEPS`] and then of [`COUNTED`].
pub type Counts = [[f64; 3]; 4];

const REFERENCE_RUNS: f64 = 30.0;

/// The mean and standard deviation of each count over 30 runs on Mesa 3.3.1.
const REFERENCE: [[[f64; 2]; 3]; 4] = [
    [[2680.9, 97.2], [1388.2, 43.8], [3985.2, 106.4]],
    [[1388.8, 73.0], [3091.9, 151.0], [5286.8, 119.1]],
    [[1331.1, 112.2], [2083.8, 165.4], [6240.5, 206.2]],
    [[1378.9, 119.8], [2355.6, 166.4], [5962.8, 245.0]],
];

/// One mean beside the reference's.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// One of [`COUNTED`].
    pub counted: &'static str,
    step: u32,
    found: f64,
    expected: f64,
    allowed: f64,
}

impl Comparison {
    /// Whether the two lie within four standard errors of their difference.
    pub fn holds(&self) -> bool {
        (self.found - self.expected).abs() < self.allowed
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, found, expected, allowed, .. } = self;
        write!(out, "step {step}: {found:.1} against {expected}, within {allowed:.1}")
    }
}

/// The twelve means of some runs, each beside the reference's. None holds for fewer than two runs.
pub fn compare(runs: &[Counts]) -> Vec<Comparison> {
    let size = runs.len() as f64;
    let mut comparisons = Vec::new();
    for (moment, step) in STEPS.into_iter().enumerate() {
        for (kind, counted) in COUNTED.into_iter().enumerate() {
            let [expected, sd] = REFERENCE[moment][kind];
            let sample = || runs.iter().map(|run| run[moment][kind]);
            let found = sample().sum::<f64>() / size;
            let variance = sample().map(|count| (count - found).powi(2)).sum::<f64>() / (size - 1.0);
            let allowed = 4.0 * (sd * sd / REFERENCE_RUNS + variance / size).sqrt();
            comparisons.push(Comparison { counted, step, found, expected, allowed });
        }
    }
    comparisons
}

#[test]
fn a_mean_fails_beyond_four_standard_errors() {
    // The last count has a standard error of 245 / sqrt(30) in the reference and 10 here, so 183.3 is allowed.
    let failures = |shift: f64| {
        let runs = [-10.0, 10.0].map(|spread| {
            let mut counts = REFERENCE.map(|step| step.map(|[mean, _]| mean + spread));
            counts[3][2] += shift;
            counts
        });
        compare(&runs).iter().filter(|comparison| !comparison.holds()).count()
    };
    assert_eq!([0.0, 183.0, 184.0, -184.0].map(failures), [0, 0, 1, 1]);
}
