//! Who wins when many bid for the same prey: anyone, whatever its id, row, age or position.

use ecotone_engine::{Amount, Observing, Simulation, Stock, Vec2};

use super::check::{Check, Checks, mean};
use super::trial::Conditions;

const ORDERS: [&str; 5] = ["id", "row", "age", "position", "distance"];

/// A predator just before a contest.
struct Rival {
    id: u64,
    food: Option<Amount>,
    /// What it is ranked by, in each of the orders.
    marks: [f64; ORDERS.len()],
}

/// In each order, the winner's rank runs from 0 for the first rival to 1 for the last. By lot, its mean is a half.
pub(super) fn fair_contests(conditions: &Conditions) -> Checks {
    let trial = conditions.trial(include_str!("scenarios/contest.toml"), &[])?;
    let (predator, prey) = (trial.species("predator"), trial.species("prey"));
    let runs = trial.measure(2000, Observing::Counts, |simulation| {
        let contests: Vec<_> =
            (0..trial.length()).filter_map(|_| contest(simulation, predator, prey)).collect();
        std::array::from_fn::<_, { ORDERS.len() }, _>(|order| mean(contests.iter().map(|ranks| ranks[order])))
    })?;
    let check = |(order, name)| {
        Check::of_mean(&format!("winner's rank by {name}"), 0.5, runs.iter().map(|run: &[f64; 5]| run[order]))
    };
    Ok(ORDERS.into_iter().enumerate().map(check).collect())
}

/// Plays a tick. Returns the winner's ranks, if there was a prey and it was eaten.
fn contest(simulation: &mut Simulation, predator: usize, prey: usize) -> Option<[f64; ORDERS.len()]> {
    let prize = simulation.animals(prey).next().map(|prey| prey.position());
    let rivals = prize.map(|prize| rivals(simulation, predator, prize));
    simulation.step();
    let rivals = rivals?;
    let has_gained = |rival: &&Rival| {
        simulation.animals(predator).any(|now| now.id() == rival.id && now.stock(Stock::Food) > rival.food)
    };
    let winner = rivals.iter().find(has_gained)?;
    Some(std::array::from_fn(|order| {
        let (own, others) = (winner.marks[order], rivals.iter().filter(|rival| rival.id != winner.id));
        mean(
            others.map(
                |rival| if rival.marks[order] == own { 0.5 } else { f64::from(rival.marks[order] < own) },
            ),
        )
    }))
}

fn rivals(simulation: &Simulation, predator: usize, prize: Vec2) -> Vec<Rival> {
    // The engine lists animals in the order of their rows.
    let rivals = simulation.animals(predator).enumerate().map(|(row, animal)| Rival {
        id: animal.id(),
        food: animal.stock(Stock::Food),
        marks: [
            animal.id() as f64,
            row as f64,
            animal.age().into(),
            animal.position().element_sum().into(),
            animal.position().distance(prize).into(),
        ],
    });
    rivals.collect()
}
