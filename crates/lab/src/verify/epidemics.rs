//! An epidemic that is written as a sense and a memory has the final size of Kermack and McKendrick.

use ecotone_engine::Observing;

use super::check::{Check, Checks};
use super::trial::{Conditions, advance, observed};

const HOSTS: f64 = 1000.0;

/// So many that an epidemic all but never fails to start.
const FIRST_CASES: f64 = 40.0;

/// The share z of a large, well mixed population that ever catches a disease: 1 - z = (1 - first) exp(-r0 z), where
/// `first` is the share that has it at the start.
pub fn epidemic_size(r0: f64, first: f64) -> f64 {
    (0..1000).fold(1.0, |size, _| 1.0 - (1.0 - first) * (-r0 * size).exp())
}

pub(super) fn final_size(conditions: &Conditions) -> Checks {
    let check = |r0: f64| {
        let settings = [
            format!("parameters={{ r0 = {r0}, first_cases = {FIRST_CASES} }}"),
            format!("animals.host.founders={HOSTS}"),
        ];
        let trial = conditions.trial(include_str!("scenarios/epidemic.toml"), &settings)?;
        let runs = trial.measure(100, Observing::Counts, |simulation| {
            while observed(simulation, "sick") > 0.0 && simulation.stop().is_none() {
                advance(simulation, 5);
            }
            observed(simulation, "caught")
        })?;
        Ok(Check::of_mean(&format!("final size, R0 = {r0}"), epidemic_size(r0, FIRST_CASES / HOSTS), runs))
    };
    [check(1.5), check(2.5)].into_iter().collect()
}
