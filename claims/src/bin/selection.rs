//! The false-positive rate and the power of the verdict "selection or drift?".

use std::process::ExitCode;

use claims::Trial;
use claims::selection::CASES;
use ecotone_lab::findings::percent;
use ecotone_lab::statistics::share;

const EXPERIMENTS: u64 = 200;

/// The rate that the verdict promises.
const LEVEL: f64 = 0.05;

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    for (number, case) in (1..).zip(&CASES) {
        let claim = format!("S{number}");
        if !trial.wants(&claim) {
            continue;
        }
        let verdicts = trial.over_seeds(EXPERIMENTS, |seed| case.verdicts(seed));
        let counts = [0, 1].map(|gene| verdicts.iter().filter(|own| own[gene]).count());
        let [false_rate, power] = counts.map(|count| share(count, verdicts.len()));
        let figures = format!(
            "{}: marker called selected in {} of {EXPERIMENTS}, {}; asset in {}, {}",
            case.name,
            counts[0],
            percent(false_rate, false),
            counts[1],
            percent(power, false)
        );
        trial.require(&claim, false_rate.is_some_and(|rate| rate.low <= LEVEL), figures);
    }
    trial.finish()
}
