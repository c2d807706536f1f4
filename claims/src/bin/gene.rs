//! `gene`: whether its numbers boom and bust, and whether its paths adapt.

use std::process::ExitCode;

use claims::statistics::{Cycle, Interval, mean};
use claims::{Trial, count, run_to, scenario, start};
use ecotone_engine::{Newcomer, Observing, Simulation, Tape};
use ecotone_scenario::Scenario;

const SEEDS: u64 = 20;
/// The seeds in which something must happen to count as usual.
const MOST: usize = 14;
const LENGTH: u32 = 5000;
const CENSUS_EVERY: u32 = 10;
/// Censuses left out of the cycle, while the founders' first boom passes.
const SETTLING: usize = 50;

/// The animals released on a fresh field, and the steps that they are given there.
const GATHERERS: usize = 40;
const GATHERING_STEPS: u32 = 100;

/// A field that only loses plants, to animals that neither breed, starve nor exchange segments.
const FRESH_FIELD: [&str; 5] = [
    "animals.animal.founders=0",
    "animals.animal.cloning.chance=0",
    "animals.animal.actions.walk.cost=0",
    "animals.animal.exchange=false",
    "plants.plant.spawn=false",
];

struct Run {
    has_lasted: bool,
    cycle: Option<Cycle>,
    /// Plants per animal on the fresh field.
    founders_gather: f64,
    evolved_gather: f64,
}

/// The paths of `GATHERERS` of the living, spread evenly over their order of birth.
fn sample_paths(simulation: &Simulation) -> Option<Vec<Tape>> {
    let mut living: Vec<_> = simulation.animals(0).map(|animal| (animal.id(), animal.tape(0))).collect();
    living.sort_unstable_by_key(|&(id, _)| id);
    (0..GATHERERS)
        .map(|number| living.get(number * living.len() / GATHERERS).map(|&(_, path)| path))
        .collect()
}

/// The plants that each path gathers, on average. The seed fixes the field and the starting points.
fn gather(field: &Scenario, seed: u64, paths: &[Tape]) -> f64 {
    let mut simulation = start(field, seed, Observing::Counts);
    for &path in paths {
        let newcomer = Newcomer { tapes: vec![Some(path)], ..Newcomer::default() };
        simulation.release(0, &newcomer).expect("the field has room");
    }
    let sown = count(&simulation, "plant");
    run_to(&mut simulation, GATHERING_STEPS);
    (sown - count(&simulation, "plant")) as f64 / paths.len() as f64
}

fn run(world: &Scenario, field: &Scenario, seed: u64) -> Run {
    let mut simulation = start(world, seed, Observing::Counts);
    let founders = sample_paths(&simulation).expect("there are founders");
    // A run that dies out is judged by its last animals, so that no seed is left out.
    let mut evolved = founders.clone();
    let (mut plants, mut animals) = (Vec::new(), Vec::new());
    for census in 1..=LENGTH / CENSUS_EVERY {
        run_to(&mut simulation, census * CENSUS_EVERY);
        plants.push(count(&simulation, "plant") as f64);
        animals.push(count(&simulation, "animal") as f64);
        evolved = sample_paths(&simulation).unwrap_or(evolved);
    }
    Run {
        has_lasted: simulation.stop().is_none(),
        cycle: Cycle::of(&plants[SETTLING..], &animals[SETTLING..]),
        founders_gather: gather(field, seed, &founders),
        evolved_gather: gather(field, seed, &evolved),
    }
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    let (world, field) = (scenario("gene", &[]), scenario("gene", &FRESH_FIELD));
    let runs = trial.over_seeds(SEEDS, |seed| run(&world, &field, seed));
    let each = |figure: fn(&Run) -> f64| runs.iter().map(figure).collect::<Vec<_>>();

    let lasting = runs.iter().filter(|run| run.has_lasted);
    let lasted = lasting.clone().count();
    trial.require("lasts", lasted >= MOST, format_args!("{lasted} of {SEEDS} seeds reach step {LENGTH}"));

    let (cycling, figures) = Cycle::summary(lasting.filter_map(|run| run.cycle), SEEDS, CENSUS_EVERY);
    trial.report("G8", cycling >= MOST, figures);

    let gain = Interval::of(&each(|run| run.evolved_gather - run.founders_gather));
    let (before, after) = (mean(&each(|run| run.founders_gather)), mean(&each(|run| run.evolved_gather)));
    let figures = format_args!("plants per animal: evolved {after:.2}, founders {before:.2}, gain {gain}");
    trial.require("G9", gain.is_positive(), figures);
    trial.finish()
}
