//! `wolf-sheep` against the same rules run on Mesa 3.3.1.

use std::process::ExitCode;

use claims::statistics::{mean, variance};
use claims::{Trial, count, run_to, scenario, start};
use ecotone_engine::Observing;

const COUNTED: [&str; 3] = ["sheep", "wolf", "grass"];
const REFERENCE_RUNS: f64 = 30.0;

/// By step: the mean and standard deviation of each count over 30 runs on Mesa.
const REFERENCE: [(u32, [[f64; 2]; 3]); 4] = [
    (10, [[2680.9, 97.2], [1388.2, 43.8], [3985.2, 106.4]]),
    (25, [[1388.8, 73.0], [3091.9, 151.0], [5286.8, 119.1]]),
    (50, [[1331.1, 112.2], [2083.8, 165.4], [6240.5, 206.2]]),
    (100, [[1378.9, 119.8], [2355.6, 166.4], [5962.8, 245.0]]),
];

fn compare(mut trial: Trial, runs: u64) -> ExitCode {
    let scenario = scenario("wolf-sheep", &[]);
    let counts = trial.over_seeds(runs, |seed| {
        let mut simulation = start(&scenario, seed, Observing::Counts);
        REFERENCE.map(|(step, _)| {
            run_to(&mut simulation, step);
            COUNTED.map(|name| count(&simulation, name) as f64)
        })
    });
    for (moment, (step, expected)) in REFERENCE.into_iter().enumerate() {
        for (kind, [expected, sd]) in expected.into_iter().enumerate() {
            let sample: Vec<f64> = counts.iter().map(|run| run[moment][kind]).collect();
            let (found, allowed) =
                (mean(&sample), 4.0 * (sd * sd / REFERENCE_RUNS + variance(&sample) / runs as f64).sqrt());
            let figures = format_args!("step {step}: {found:.1} against {expected}, within {allowed:.1}");
            trial.require(COUNTED[kind], (found - expected).abs() < allowed, figures);
        }
    }
    trial.finish()
}

fn main() -> ExitCode {
    compare(Trial::from_arguments(), 100)
}

#[test]
fn all_twelve_means_agree_with_the_reference() {
    assert_eq!(compare(Trial::default(), 30), ExitCode::SUCCESS);
}
