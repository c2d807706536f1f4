//! A sense counts all that it should, however many they are.

use std::f64::consts::PI;

use ecotone_engine::Observing;

use super::check::{Check, Checks};
use super::trial::{Conditions, observed};

/// Each of the others is perceived with a chance of the sense's area over the world's.
pub(super) fn counts_in_a_crowd(conditions: &Conditions) -> Checks {
    const SIDE: f64 = 20.0;
    const RADIUS: f64 = 4.0;
    const CROWD: f64 = 800.0;
    // The name, the observation, and the share of those in the circle that it takes in.
    const SENSES: [(&str, &str, f64); 3] = [
        ("count within a radius", "around", 1.0),
        ("count in a view of 90 degrees", "in_view", 0.25),
        ("count of a marked quarter", "chosen", 0.25),
    ];
    let settings = [
        format!("map.size={SIDE}"),
        format!("parameters.radius={RADIUS}"),
        format!("animals.midge.founders={CROWD}"),
    ];
    let trial = conditions.trial(include_str!("scenarios/crowd.toml"), &settings)?;
    let runs = trial.measure(200, Observing::Counts, |simulation| {
        SENSES.map(|(_, name, _)| observed(simulation, name))
    })?;
    let in_circle = (CROWD - 1.0) / (SIDE * SIDE) * PI * RADIUS * RADIUS;
    let check = |(at, (name, _, share)): (usize, (&str, &str, f64))| {
        Check::of_mean(name, share * in_circle, runs.iter().map(|counts| counts[at]))
    };
    Ok(SENSES.into_iter().enumerate().map(check).collect())
}
