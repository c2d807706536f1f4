//! `noodles-original` against runs of the author's program, and whether `noodles` lasts and evolves.

mod trials;

use std::process::ExitCode;

use claims::statistics::{Cycle, Interval, mean};
use claims::{Trial, census, count, deaths, locus, run_to, scenario, start};
use ecotone_engine::{Observing, Simulation};

const SEEDS: u64 = 20;
/// The seeds in which something must happen to count as usual.
const MOST: usize = 14;
const COLLAPSE_BY: u32 = 8000;
const LENGTH: u32 = 50_000;
const EPOCH: u32 = 500;

const NO_PREDS: &str = "animals.pred.founders=0";
const NEVER_FULL: &str = "animals.pred.hunger.seek_below=100%";

/// One figure from each seed of `noodles-original` with some settings.
fn original<T: Send>(trial: &Trial, seeds: u64, settings: &[&str], figure: fn(Simulation) -> T) -> Vec<T> {
    let world = scenario("noodles-original", settings);
    trial.over_seeds(seeds, |seed| figure(start(&world, seed, Observing::Counts)))
}

/// The interval of the differences between two arms, seed by seed.
fn gap(arm: impl IntoIterator<Item = f64>, control: impl IntoIterator<Item = f64>) -> Interval {
    Interval::between(&Vec::from_iter(arm), &Vec::from_iter(control))
}

fn gene_mean(simulation: &Simulation, gene: &str) -> f64 {
    claims::gene_mean(simulation, "noodle", locus(simulation, "noodle", gene))
}

/// The first step without noodles, if it comes by `COLLAPSE_BY`.
fn collapse(mut simulation: Simulation) -> Option<u32> {
    (1..=COLLAPSE_BY).find(|&step| {
        run_to(&mut simulation, step);
        count(&simulation, "noodle") == 0
    })
}

fn original_collapses(trial: &mut Trial) {
    let mut steps: Vec<_> = original(trial, SEEDS, &[], collapse).into_iter().flatten().collect();
    steps.sort_unstable();
    let (lost, first, last) = (steps.len(), steps.first().unwrap_or(&0), steps.last().unwrap_or(&0));
    let figures = format_args!("{lost} of {SEEDS} seeds lose their noodles, at steps {first} to {last}");
    trial.require("N17", lost >= MOST, figures);
    let kept = SEEDS as usize - lost;
    trial.report("N4", kept >= MOST, format_args!("{kept} of {SEEDS} seeds keep them to step {COLLAPSE_BY}"));
}

fn preds_advantages(trial: &Trial) {
    const RUNS: u64 = 100;
    fn kills<const STEPS: u32>(mut simulation: Simulation) -> f64 {
        run_to(&mut simulation, STEPS);
        deaths(&simulation, "noodle", "predation")
    }
    // Both arms hunt all the time, or hunger and not skill would set the number of kills.
    let stubborn = [NEVER_FULL, "animals.pred.feeding.pursuit=while-any-in-view"];
    let gain = gap(
        original(trial, RUNS, &[NEVER_FULL], kills::<300>),
        original(trial, RUNS, &stubborn, kills::<300>),
    );
    trial.report(
        "N8",
        gain.is_positive(),
        format_args!("retargeting changes the kills in 300 steps by {gain}"),
    );
    let gain =
        gap(original(trial, RUNS, &[], kills::<1000>), original(trial, RUNS, &[NEVER_FULL], kills::<1000>));
    trial.report("N8", gain.is_negative(), format_args!("satiety changes the kills in 1000 steps by {gain}"));
}

/// 10,000 steps of noodles alone.
struct Growth {
    last: f64,
    peak: f64,
    speed: f64,
}

fn grow(mut simulation: Simulation) -> Growth {
    let [counts] = census(&mut simulation, ["noodle"], 1..=10_000);
    let peak = counts.into_iter().fold(0.0, f64::max);
    Growth { last: count(&simulation, "noodle") as f64, peak, speed: gene_mean(&simulation, "speed") }
}

fn without_preds(trial: &mut Trial) {
    let usual = original(trial, SEEDS, &[NO_PREDS], grow);
    let each = |runs: &[Growth], figure: fn(&Growth) -> f64| runs.iter().map(figure).collect::<Vec<_>>();
    let (last, speed) = (Interval::of(&each(&usual, |run| run.last)), mean(&each(&usual, |run| run.speed)));
    let figures = format_args!("without preds, {last} noodles at step 10000, of mean speed {speed:.2}");
    trial.report("N17", last.mean >= 100.0, figures);

    let delayed = original(trial, SEEDS, &[NO_PREDS, "plants.pellet.spawn.delay_per_meal=3"], grow);
    let change = gap(each(&delayed, |run| run.peak), each(&usual, |run| run.peak));
    trial.report("N5", change.is_negative(), format_args!("a countdown of 3 changes the peak by {change}"));

    let dear_speed = "animals.noodle.formulas.\"hunger.drain\"=\
        \"floor((size^2 + 5 * speed^3 + floor(sight / 3) + floor(half_view / 2)) / 10) / 100\"";
    let taxed = original(trial, SEEDS, &[NO_PREDS, dear_speed], grow);
    let change = gap(each(&taxed, |run| run.speed), each(&usual, |run| run.speed));
    trial.report(
        "N9",
        change.is_negative(),
        format_args!("at five times the cost, speed changes by {change}"),
    );
}

struct Run {
    /// The fewest noodles and preds at any step. The run ends at a 0, before an immigrant can hide it.
    fewest: [u64; 2],
    cycle: Option<Cycle>,
    /// From the founders to the last epoch that was completed.
    rises: [f64; 2],
}

fn tuned_lasts(trial: &mut Trial) {
    const GENES: [&str; 2] = ["speed", "half_view"];
    let world = scenario("noodles", &[]);
    let runs = trial.over_seeds(SEEDS, |seed| {
        let mut simulation = start(&world, seed, Observing::Counts);
        let founders = GENES.map(|gene| gene_mean(&simulation, gene));
        let (mut fewest, mut rises, mut series) = ([u64::MAX; 2], [0.0; 2], [Vec::new(), Vec::new()]);
        for step in 1..=LENGTH {
            run_to(&mut simulation, step);
            let counts = ["noodle", "pred"].map(|name| count(&simulation, name));
            fewest = [0, 1].map(|kind| fewest[kind].min(counts[kind]));
            if counts.contains(&0) {
                break;
            }
            if step % EPOCH == 0 {
                series.iter_mut().zip(counts).for_each(|(series, count)| series.push(count as f64));
                rises = [0, 1].map(|gene| gene_mean(&simulation, GENES[gene]) - founders[gene]);
            }
        }
        Run { fewest, cycle: Cycle::of(&series[0], &series[1]), rises }
    });
    let lasting = runs.iter().filter(|run| !run.fewest.contains(&0));
    let [noodles, preds] = [0, 1].map(|kind| lasting.clone().map(|run| run.fewest[kind]).min().unwrap_or(0));
    let kept = lasting.clone().count();
    let figures =
        format_args!("{kept} of {SEEDS} seeds keep both, with at least {noodles} noodles and {preds} preds");
    trial.require("lasts", kept >= MOST, figures);

    for (number, gene) in GENES.into_iter().enumerate() {
        let rise = Interval::of(&runs.iter().map(|run| run.rises[number]).collect::<Vec<_>>());
        trial.report("N10", rise.is_positive(), format_args!("the noodles' {gene} changes by {rise}"));
    }
    let cycling = lasting.filter(|run| run.cycle.is_some_and(Cycle::has_lagging_eater)).count();
    trial.report(
        "N14",
        cycling >= MOST,
        format_args!("{cycling} of {SEEDS} seeds cycle with the preds lagging"),
    );
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    let wants_any = |trial: &Trial, claims: &[&str]| claims.iter().any(|claim| trial.wants(claim));
    if wants_any(&trial, &["N4", "N17"]) {
        original_collapses(&mut trial);
    }
    if wants_any(&trial, &["N5", "N9", "N17"]) {
        without_preds(&mut trial);
    }
    if trial.wants("N8") {
        preds_advantages(&trial);
    }
    if wants_any(&trial, &["lasts", "N10", "N14"]) {
        tuned_lasts(&mut trial);
    }
    let others = [
        (&["N6", "N11", "N13"][..], trials::ancestry as fn(&Trial)),
        (&["N12"], trials::more_room),
        (&["N14"], trials::large_cycles),
        (&["N15"], trials::invasion),
        (&["N16"], trials::slow_preds),
    ];
    others.iter().filter(|(claims, _)| wants_any(&trial, claims)).for_each(|(_, test)| test(&trial));
    trial.finish()
}
