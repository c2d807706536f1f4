//! How often a predator meets prey, and how handling them limits what it eats.
//!
//! A run ends before the predator can come round the world to ground that it has swept. So the prey ahead of it
//! are always at their first density, as if each one that it takes were replaced.

use std::f64::consts::PI;

use ecotone_engine::{Cause, Observing, Simulation};
use ecotone_scenario::Diagnostic;

use super::check::{Check, Checks};
use super::trial::{Conditions, Trial, advance};

const REACH: f64 = 2.0;

/// Per tick.
const SPEED: f64 = 0.2;

/// The area swept in a tick.
const SEARCH_RATE: f64 = 2.0 * REACH * SPEED;

/// A square world with prey, and a further setting. Returns it with the density of the prey.
fn hunting_ground<'a>(
    conditions: &'a Conditions,
    side: f64,
    prey: u32,
    setting: &str,
) -> Result<(Trial<'a>, f64), Diagnostic> {
    let settings = [
        format!("map.size={side}"),
        format!("animals.predator={{ speed = {SPEED}, hunger.reach = {REACH} }}"),
        format!("animals.prey={{ speed = {SPEED}, founders = {prey} }}"),
        setting.to_owned(),
    ];
    Ok((conditions.trial(include_str!("scenarios/search.toml"), &settings)?, f64::from(prey) / (side * side)))
}

fn kills(simulation: &Simulation) -> f64 {
    simulation.world().tallies().iter().map(|tally| tally.deaths(Cause::Predation)).sum::<u64>() as f64
}

/// The rate is 2RD times the mean relative speed. Between two that go at v in random directions, that is 4v / pi.
pub(super) fn encounters(conditions: &Conditions) -> Checks {
    const SIDE: f64 = 20.0;
    let check = |name: &str, mind: &str, [mean_speed, top_speed]: [f64; 2]| {
        let (trial, density) = hunting_ground(conditions, SIDE, 400, &format!("animals.prey.mind={mind}"))?;
        let ticks = ((SIDE - 2.0 * REACH) / (top_speed * SPEED)) as u32 - 1;
        let runs = trial.measure(2000, Observing::Counts, |simulation| {
            // The first tick takes those who began within reach, and so never entered it.
            simulation.step();
            let before = kills(simulation);
            advance(simulation, ticks);
            (kills(simulation) - before) / f64::from(ticks)
        })?;
        Ok(Check::of_mean(name, SEARCH_RATE * density * mean_speed, runs))
    };
    [
        check("per tick, still prey", "[]", [1.0, 1.0]),
        check("per tick, moving prey", "[coast]", [4.0 / PI, 2.0]),
    ]
    .into_iter()
    .collect()
}

/// Each tick of search finds aD prey, and each of those takes h more ticks. So the rate is aD / (1 + ahD).
pub(super) fn functional_response(conditions: &Conditions) -> Checks {
    const SIDE: f64 = 40.0;
    const HANDLING: u32 = 8;
    // An act's duration includes the tick in which it begins, and in that one the predator has moved.
    let handling = format!(
        "animals.predator={{ feeding.in_passing = 'one', actions.attack.duration = {} }}",
        HANDLING + 1
    );
    let check = |name: &str, prey: u32| {
        let (trial, density) = hunting_ground(conditions, SIDE, prey, &handling)?;
        let predator = trial.species("predator");
        let runs = trial.measure(500, Observing::Counts, |simulation| {
            // It first leaves behind those who began within reach.
            let run_up = (2.0 * REACH / SPEED) as u32;
            search(simulation, predator, run_up);
            let (before, start) = (kills(simulation), simulation.world().tick());
            search(simulation, predator, ((SIDE - 2.0 * REACH) / SPEED) as u32 - run_up);
            [kills(simulation) - before, f64::from(simulation.world().tick() - start)]
        })?;
        let found = SEARCH_RATE * density;
        Ok(Check::of_ratio(name, found / (1.0 + found * f64::from(HANDLING)), runs))
    };
    [check("kills per tick, sparse prey", 100), check("kills per tick, dense prey", 400)]
        .into_iter()
        .collect()
}

/// Runs until the predator has made a number of moves.
fn search(simulation: &mut Simulation, predator: usize, moves: u32) {
    // Only a predator that is stuck takes this long over one move.
    const PATIENCE: u32 = 1000;
    let position = |simulation: &Simulation| simulation.animals(predator).next().map(|own| own.position());
    for _ in 0..moves {
        let start = position(simulation);
        for _ in 0..PATIENCE {
            simulation.step();
            if position(simulation) != start {
                break;
            }
        }
    }
}
