//! Survival over time, when some runs stop before the event has come.

use serde::Serialize;

use super::estimates::{Estimate, Z};

/// The share that survives from a time until the next step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Step {
    /// The time of one or more events.
    pub time: f64,
    /// Its `n` is the number at risk just before.
    pub surviving: Estimate,
}

/// The Kaplan-Meier curve, with Greenwood's variance on the log-log scale. Each run gives a time, and whether the
/// event came then or the watch merely ended. The curve starts from 1, before its first step.
pub fn kaplan_meier(runs: &[(f64, bool)]) -> Vec<Step> {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut at_risk, mut value, mut greenwood, mut steps) = (runs.len(), 1.0, 0.0, Vec::new());
    for together in runs.chunk_by(|a, b| a.0 == b.0) {
        let (events, size) = (together.iter().filter(|(_, came)| *came).count() as f64, at_risk as f64);
        if events > 0.0 {
            value *= 1.0 - events / size;
            greenwood += events / (size * (size - events));
            let spread = Z * f64::sqrt(greenwood) / libm::log(value).abs();
            let [low, high] = [spread, -spread]
                .map(|spread| if value > 0.0 { libm::pow(value, libm::exp(spread)) } else { f64::NAN });
            steps.push(Step { time: together[0].0, surviving: Estimate { value, low, high, n: at_risk } });
        }
        at_risk -= together.len();
    }
    steps
}
