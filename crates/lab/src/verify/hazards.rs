//! Hazards are rates: survival does not depend on the tick, and no hazard has an edge over another.

use ecotone_engine::Observing;

use super::check::{Check, Checks};
use super::trial::{Conditions, advance, alive};

const SCENARIO: &str = include_str!("scenarios/hazards.toml");

pub(super) fn survival(conditions: &Conditions) -> Checks {
    const RATE: f64 = 0.2;
    let check = |tick: &str| {
        let trial =
            conditions.trial(SCENARIO, &[format!("parameters.rate={RATE}"), format!("time.tick={tick}")])?;
        let runs = trial.measure(2000, Observing::Counts, |simulation| {
            let founders = alive(simulation, 0);
            advance(simulation, trial.length());
            alive(simulation, 0) / founders
        })?;
        let expected = (-RATE * trial.clock().time(trial.length())).exp();
        Ok(Check::of_mean(&format!("share alive, with a tick of {tick} s"), expected, runs))
    };
    [check("1"), check("0.1")].into_iter().collect()
}

/// The rates are so high that most would die of several within one tick.
pub(super) fn competition(conditions: &Conditions) -> Checks {
    const RATES: [(&str, f64); 3] = [("bird", 0.5), ("fish", 1.0), ("frost", 1.5)];
    let settings = RATES.map(|(name, rate)| format!("animals.mayfly.hazards.{name}={rate}"));
    let trial = conditions.trial(SCENARIO, &settings)?;
    let runs = trial.measure(4000, Observing::Counts, |simulation| {
        advance(simulation, trial.length());
        let (model, tally) = (simulation.model(), &simulation.world().tallies()[0]);
        RATES.map(|(name, _)| {
            let causes = model.causes().filter(|&(_, own)| own == name);
            causes.map(|(cause, _)| tally.deaths(cause) as f64).sum::<f64>()
        })
    })?;
    let total: f64 = RATES.iter().map(|(_, rate)| rate).sum();
    let check = |(at, (_, rate)): (usize, (&str, f64))| {
        let shares = runs.iter().map(|deaths| [deaths[at], deaths.iter().sum()]);
        Check::of_ratio(&format!("share of deaths, at a rate of {rate} in {total}"), rate / total, shares)
    };
    Ok(RATES.into_iter().enumerate().map(check).collect())
}
