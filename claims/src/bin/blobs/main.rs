//! `blobs`: its cycles, the reflexes that evolve, and what happens when a species is missing.

mod selection;

use std::f64::consts::FRAC_PI_4;
use std::process::ExitCode;

use claims::statistics::{Cycle, Interval, mean};
use claims::{Trial, census, count, run_to, scenario, species, start};
use ecotone_engine::{Instruction, Newcomer, Observing, Simulation, Tape};
use ecotone_scenario::Scenario;

const SEEDS: u64 = 20;
/// The seeds in which something must happen to count as usual.
const MOST: usize = 14;
const LENGTH: u32 = 5000;
const CENSUS_EVERY: u32 = 10;
/// Censuses left out of the cycle, while the founders' first boom passes.
const SETTLING: usize = 50;

const PROGRAMS: [&str; 9] =
    ["normal", "north", "south", "east", "west", "predator", "prey", "hungry", "born"];
/// Each wall's program, with its bearing in eighths of a turn from north.
const WALLS: [(&str, u8); 4] = [("north", 0), ("east", 2), ("south", 4), ("west", 6)];
/// The steps for which the scenario plays a program that was set off by a blob, and by a wall.
const SIGHTING_STEPS: usize = 4;
const WALL_STEPS: usize = 6;

const NO_PREDATORS: &str = "animals.predator.founders=0";

/// The mean cosine between a program's moves and its stimulus: 1 is straight at it, and -1 straight away.
/// A random move counts 0, and so does a compass move unless the stimulus has a fixed bearing.
fn approach(tape: Tape, steps: usize, bearing: Option<u8>) -> f64 {
    let cosine = |eighths: u8, from: u8| ((f64::from(eighths) - f64::from(from)) * FRAC_PI_4).cos();
    let moves = tape.segments().concat().into_iter().cycle().take(steps).map(|step| match (step, bearing) {
        (Instruction::Relative(eighths), _) => cosine(eighths, 0),
        (Instruction::Compass(eighths), Some(bearing)) => cosine(eighths, bearing),
        _ => 0.0,
    });
    moves.sum::<f64>() / steps as f64
}

/// The mean [`approach`] of one program over the living of a species, if there are any.
fn reflex(simulation: &Simulation, name: &str, program: &str, bearing: Option<u8>) -> Option<f64> {
    let kind = species(simulation, name);
    let tapes = &simulation.model().species[kind].tapes;
    let gene = tapes.iter().position(|tape| tape.name == program).expect("the program exists");
    let steps = if bearing.is_some() { WALL_STEPS } else { SIGHTING_STEPS };
    let all: Vec<_> =
        simulation.animals(kind).map(|blob| approach(blob.tape(gene), steps, bearing)).collect();
    (!all.is_empty()).then(|| mean(&all))
}

/// The reflexes are those of the last look at which the species lived, so that no seed is left out.
#[derive(Default)]
struct Run {
    keeps_both: bool,
    cycle: Option<Cycle>,
    prey_to_predator: f64,
    predator_to_prey: f64,
    prey_to_wall: f64,
}

fn run(world: &Scenario, seed: u64) -> Run {
    let (mut simulation, mut run) = (start(world, seed, Observing::Counts), Run::default());
    let (mut prey, mut predators) = (Vec::new(), Vec::new());
    for census in 1..=LENGTH / CENSUS_EVERY {
        run_to(&mut simulation, census * CENSUS_EVERY);
        prey.push(count(&simulation, "prey") as f64);
        predators.push(count(&simulation, "predator") as f64);
        if census % 25 == 0 {
            let look = |name, program, bearing| reflex(&simulation, name, program, bearing);
            let walls: Option<Vec<_>> =
                WALLS.iter().map(|&(wall, at)| look("prey", wall, Some(at))).collect();
            run.prey_to_wall = walls.map_or(run.prey_to_wall, |walls| mean(&walls));
            run.prey_to_predator = look("prey", "predator", None).unwrap_or(run.prey_to_predator);
            run.predator_to_prey = look("predator", "prey", None).unwrap_or(run.predator_to_prey);
        }
    }
    run.keeps_both = count(&simulation, "prey") > 0 && count(&simulation, "predator") > 0;
    run.cycle = Cycle::of(&prey[SETTLING..], &predators[SETTLING..]);
    run
}

fn cycles(trial: &mut Trial, runs: &[Run]) {
    let lasting = runs.iter().filter(|run| run.keeps_both);
    let kept = lasting.clone().count();
    trial.require("lasts", kept >= MOST, format_args!("{kept} of {SEEDS} seeds keep both to step {LENGTH}"));
    let (cycling, figures) = Cycle::summary(lasting.filter_map(|run| run.cycle), SEEDS, CENSUS_EVERY);
    trial.require("B2", cycling >= MOST, figures);
}

fn reflexes(trial: &mut Trial, runs: &[Run]) {
    let neutral = scenario("blobs", &["evolution=neutral"]);
    let controls = trial.over_seeds(SEEDS, |seed| run(&neutral, seed));
    let compare = |what: &str, figure: fn(&Run) -> f64, test: fn(Interval) -> bool| {
        let [arm, control] = [runs, &controls].map(|runs| Vec::from_iter(runs.iter().map(figure)));
        let (own, gap) = (Interval::of(&arm), Interval::between(&arm, &control));
        (test(own) && test(gap), format!("approach of {what}: {own}; less the neutral control: {gap}"))
    };
    let (holds, figures) = compare("prey to predators", |run| run.prey_to_predator, Interval::is_negative);
    trial.require("B4", holds, figures);
    let (holds, figures) = compare("predators to prey", |run| run.predator_to_prey, Interval::is_positive);
    trial.report("B4", holds, figures);
    let (holds, figures) = compare("prey to walls", |run| run.prey_to_wall, Interval::is_negative);
    trial.report("B5", holds, figures);
}

/// An even draw from the eight neighbouring cells adds 1.5 to the mean squared displacement in each step.
fn founders_jitter(trial: &Trial) {
    let far_from_walls = "animals.prey.founder_area={ centre = [75.5, 75.5], radius = 1 }";
    let world = scenario(
        "blobs",
        &[
            NO_PREDATORS,
            "map.size=151",
            far_from_walls,
            "animals.prey.maturity=1000",
            "animals.prey.hunger.drain=0",
        ],
    );
    let runs = trial.over_seeds(SEEDS, |seed| {
        let mut simulation = start(&world, seed, Observing::Counts);
        let places = |simulation: &Simulation| {
            let prey = simulation.animals(species(simulation, "prey"));
            let mut places: Vec<_> = prey.map(|blob| (blob.id(), blob.position().as_dvec2())).collect();
            places.sort_unstable_by_key(|&(id, _)| id);
            places
        };
        let origins = places(&simulation);
        [25, 100].map(|steps| {
            run_to(&mut simulation, steps);
            let moves: Vec<_> =
                places(&simulation).iter().zip(&origins).map(|(to, from)| to.1 - from.1).collect();
            let per_step = |total: f64| total / moves.len() as f64 / f64::from(steps);
            let squares = moves.iter().map(|shift| shift.length_squared()).sum();
            [squares, moves.iter().map(|shift| shift.x).sum(), moves.iter().map(|shift| shift.y).sum()]
                .map(per_step)
        })
    });
    let of =
        |moment: usize, figure: usize| mean(&runs.iter().map(|run| run[moment][figure]).collect::<Vec<_>>());
    let (early, late, drift) = (of(0, 0), of(1, 0), of(1, 1).hypot(of(1, 2)));
    let holds = (early - 1.5).abs() < 0.1 && (late - 1.5).abs() < 0.1 && drift < 0.01;
    trial.report(
        "B1",
        holds,
        format_args!("squared cells per step: {early:.2} by 25, {late:.2} by 100; drift {drift:.4}"),
    );
}

fn predators_starve(trial: &Trial) {
    /// A founder's 50 points, at 0.8 in each step.
    const BOUND: u32 = 63;
    let world = scenario("blobs", &["animals.prey.founders=0"]);
    let left = trial.over_seeds(SEEDS, |seed| {
        let mut simulation = start(&world, seed, Observing::Counts);
        run_to(&mut simulation, BOUND);
        count(&simulation, "predator")
    });
    let left: u64 = left.iter().sum();
    trial.report(
        "B9",
        left == 0,
        format_args!("{left} predators in {SEEDS} seeds outlive step {BOUND} without prey"),
    );
}

fn grass_limits_prey(trial: &Trial) {
    let [poor, rich] = ["fields.grass.regrowth=0.06", "fields.grass.regrowth=0.12"].map(|regrowth| {
        let world = scenario("blobs", &[NO_PREDATORS, "animals.prey.founders=50", regrowth]);
        let plateaus = trial.over_seeds(10, |seed| {
            let mut simulation = start(&world, seed, Observing::Counts);
            let [counts] = census(&mut simulation, ["prey"], (50..=100).map(|look| look * CENSUS_EVERY));
            mean(&counts)
        });
        mean(&plateaus)
    });
    let holds = poor > 100.0 && (1.8..2.2).contains(&(rich / poor));
    trial.report(
        "B10",
        holds,
        format_args!("50 prey level off at {rich:.0}, or {poor:.0} with half the regrowth"),
    );
}

fn walkers_beat_sitters(trial: &Trial) {
    let frozen = PROGRAMS.map(|program| format!("animals.prey.tapes.{program}.mutation.rate=0"));
    let settings: Vec<_> = frozen.iter().map(String::as_str).chain(["animals.prey.founders=150"]).collect();
    let (world, still) = (scenario("blobs", &settings), "o".parse::<Tape>().expect("it is a tape"));
    let wins = trial.over_seeds(SEEDS, |seed| {
        let mut simulation = start(&world, seed, Observing::Counts);
        let prey = species(&simulation, "prey");
        let sitter = Newcomer { tapes: vec![Some(still); PROGRAMS.len()], ..Newcomer::default() };
        (0..150).for_each(|_| _ = simulation.release(prey, &sitter));
        run_to(&mut simulation, 300);
        count(&simulation, "prey") > 0 && simulation.animals(prey).all(|blob| blob.tape(0) != still)
    });
    let wins = wins.into_iter().filter(|&has_won| has_won).count();
    trial.report(
        "B11",
        wins >= MOST,
        format_args!("only walkers are left at step 300 in {wins} of {SEEDS} seeds"),
    );
}

fn either_can_die_out(trial: &Trial) {
    let [predators, prey] = [("predator", 5), ("prey", 150)].map(|(name, meal)| {
        let meal = format!("animals.predator.feeding.meal={meal}");
        let world = scenario("blobs", &["time.stop_at=any-species", &meal]);
        let is_first_lost = trial.over_seeds(10, |seed| {
            let mut simulation = start(&world, seed, Observing::Counts);
            run_to(&mut simulation, 1000);
            count(&simulation, name) == 0
        });
        is_first_lost.into_iter().filter(|&is_lost| is_lost).count()
    });
    let figures =
        format_args!("lost first, of 10 seeds: predators {predators} at a meal of 5, prey {prey} at 150");
    trial.report("B13", predators > 0 && prey > 0, figures);
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    if ["lasts", "B2", "B4", "B5"].iter().any(|claim| trial.wants(claim)) {
        let world = scenario("blobs", &[]);
        let runs = trial.over_seeds(SEEDS, |seed| run(&world, seed));
        cycles(&mut trial, &runs);
        if trial.wants("B4") || trial.wants("B5") {
            reflexes(&mut trial, &runs);
        }
    }
    let others = [
        ("B1", founders_jitter as fn(&Trial)),
        ("B6", selection::better_programs),
        ("B7", selection::crashes),
        ("B8", selection::luck),
        ("B9", predators_starve),
        ("B10", grass_limits_prey),
        ("B11", walkers_beat_sitters),
        ("B12", selection::running),
        ("B13", either_can_die_out),
    ];
    others.iter().filter(|(claim, _)| trial.wants(claim)).for_each(|(_, test)| test(&trial));
    trial.finish()
}
