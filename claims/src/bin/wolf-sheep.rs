//! `wolf-sheep` against the same rules run on Mesa 3.3.1.

use std::process::ExitCode;

use claims::{Trial, count, run_to, scenario, start};
use ecotone_engine::Observing;
use wolf_sheep_reference::{COUNTED, STEPS};

fn compare(mut trial: Trial, runs: u64) -> ExitCode {
    let scenario = scenario("wolf-sheep", &[]);
    let counts = trial.over_seeds(runs, |seed| {
        let mut simulation = start(&scenario, seed, Observing::Counts);
        STEPS.map(|step| {
            run_to(&mut simulation, step);
            COUNTED.map(|name| count(&simulation, name) as f64)
        })
    });
    for mean in wolf_sheep_reference::compare(&counts) {
        trial.require(mean.counted, mean.holds(), mean);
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
