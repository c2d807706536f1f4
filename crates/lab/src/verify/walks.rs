//! How far an exploring animal gets: the correlated random walk.

use std::f64::consts::PI;

use ecotone_engine::{Observing, Simulation, Vec2};

use super::check::{Check, Checks, mean};
use super::trial::{Conditions, advance, entry};

const LEGS: u32 = 20;

/// Ticks in a leg, at a speed of 1.
const LEG: u32 = 3;

/// Over twice the longest walk, so that the short way round is the way that it went.
const WORLD: f32 = 128.0;

pub(super) fn correlated_walk(conditions: &Conditions) -> Checks {
    let check = |name: &str, wander: f64| {
        // It aims one sight ahead, and turns when that goal is less than a step away.
        let ants = format!("animals.ant={{ speed = 1, sight = {LEG}.5, wander = {wander} }}");
        let trial =
            conditions.trial(include_str!("scenarios/walk.toml"), &[ants, format!("map.size={WORLD}")])?;
        let runs = trial.measure(500, Observing::Counts, squared_displacement)?;
        Ok(Check::of_mean(name, expected_squared_displacement(mean_cosine(wander)), runs))
    };
    [check("squared displacement, wander 0.4", 0.4), check("squared displacement, wander 1", 1.0)]
        .into_iter()
        .collect()
}

fn squared_displacement(simulation: &mut Simulation) -> f64 {
    let mut starts = vec![Vec2::ZERO; simulation.world().last_id() as usize];
    simulation.animals(0).for_each(|ant| starts[entry(ant.id())] = ant.position());
    advance(simulation, LEGS * LEG);
    let offsets = simulation.animals(0).map(|ant| ant.position() - starts[entry(ant.id())]);
    mean(offsets.map(|offset| (offset - (offset / WORLD).round() * WORLD).length_squared().into()))
}

/// Kareiva and Shigesada's formula, for turns that favour neither side and have the mean cosine `c`.
fn expected_squared_displacement(c: f64) -> f64 {
    let (n, leg) = (f64::from(LEGS), f64::from(LEG));
    leg * leg * (n * (1.0 + c) / (1.0 - c) - 2.0 * c * (1.0 - libm::pow(c, n)) / ((1.0 - c) * (1.0 - c)))
}

/// A new heading is the old one blended with the share `wander` of a uniform direction.
fn mean_cosine(wander: f64) -> f64 {
    const POINTS: u32 = 1000;
    mean((0..POINTS).map(|point| {
        let (sine, cosine) = libm::sincos(PI * (f64::from(point) + 0.5) / f64::from(POINTS));
        let (ahead, aside) = (1.0 - wander + wander * cosine, wander * sine);
        ahead / libm::hypot(ahead, aside)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_is_the_sum_of_the_correlations_between_legs() {
        let pairs = (0..LEGS).flat_map(|a| (0..LEGS).map(move |b| a.abs_diff(b)));
        let sum: f64 = pairs.map(|apart| f64::from(LEG * LEG) * 0.8f64.powi(apart as i32)).sum();
        assert!((expected_squared_displacement(0.8) - sum).abs() < 1e-9);
    }

    #[test]
    fn an_even_blend_halves_the_angle() {
        assert!((mean_cosine(0.5) - 2.0 / PI).abs() < 1e-6 && mean_cosine(1.0).abs() < 1e-12);
    }
}
