//! What the author says of his own trials.

use claims::lines::Lines;
use claims::statistics::{Cycle, Interval, mean, variance};
use claims::{Trial, count, locus, run_to, scenario, species, start};
use ecotone_engine::{Observing, Simulation};

use crate::{MOST, NO_PREDS, SEEDS, gap, gene_mean, original};

const NO_IMMIGRANTS: &str = "animals.noodle.immigration=false";

fn sights(run: &Simulation) -> Vec<f64> {
    let sight = locus(run, "noodle", "sight");
    run.animals(species(run, "noodle")).map(|own| own.expressed(sight).into()).collect()
}

/// 30,000 steps without preds.
struct Descent {
    /// Their mean number from step 5,000 on.
    lines: f64,
    /// At the end, the share of the noodles in the largest.
    largest: f64,
    /// At the start, and at the end.
    sights: [Vec<f64>; 2],
}

fn descend(trial: &Trial, settings: &[&str]) -> Vec<Descent> {
    let world = scenario("noodles-original", settings);
    trial.over_seeds(SEEDS, |seed| {
        let (mut run, mut lines) = (start(&world, seed, Observing::Events), Lines::default());
        let (first, noodle) = (sights(&run), species(&run, "noodle"));
        let sizes = Vec::from_iter((10..=60).map(|look| {
            lines.run_to(&mut run, 500 * look);
            lines.sizes(&run, noodle)
        }));
        let largest = sizes
            .last()
            .and_then(|own| own.iter().max())
            .map_or(0.0, |&own| own as f64 / count(&run, "noodle") as f64);
        Descent {
            lines: mean(&Vec::from_iter(sizes.iter().map(|own| own.len() as f64))),
            largest,
            sights: [first, sights(&run)],
        }
    })
}

pub fn ancestry(trial: &Trial) {
    let [open, closed] =
        [&[NO_PREDS][..], &[NO_PREDS, NO_IMMIGRANTS]].map(|settings| descend(trial, settings));
    // A spread needs two noodles.
    let lasts = |run: &Descent| run.sights[1].len() > 1;
    let change = |figure: fn(&Descent) -> f64| {
        let pairs = open.iter().zip(&closed).filter(|(a, b)| lasts(a) && lasts(b));
        Interval::of(&Vec::from_iter(pairs.map(|(a, b)| figure(a) - figure(b))))
    };
    let (lines, spread) = (change(|run| run.lines), change(|run| variance(&run.sights[1]).sqrt()));
    trial.report(
        "N6",
        lines.is_positive() || spread.is_positive(),
        format_args!("immigration changes the number of lines by {lines}, and the sd of sight by {spread}"),
    );

    let open = Vec::from_iter(open.iter().filter(|run| lasts(run)));
    let [means, variances] =
        [mean, variance].map(|of| Vec::from_iter(open.iter().map(|run| of(&run.sights[1]))));
    let (between, within) = (variance(&means).sqrt(), mean(&variances).sqrt());
    trial.report(
        "N11",
        between > within,
        format_args!("the sd of sight is {between:.1} between runs, and {within:.1} within them"),
    );

    let taken = open.iter().filter(|run| run.largest > 0.5).count();
    let largest = mean(&Vec::from_iter(open.iter().map(|run| run.largest)));
    let lasting = open.len();
    let figures = format_args!(
        "one line has over half of the noodles in {taken} of the {lasting} seeds that keep them, and {largest:.2} on average"
    );
    trial.report("N13", taken >= MOST, figures);
    let [last, first] = [1, 0].map(|end| open.iter().map(move |run| variance(&run.sights[end]).sqrt()));
    let change = gap(last, first);
    trial.report("N13", change.is_negative(), format_args!("the sd of sight changes by {change}"));
}

pub fn more_room(trial: &Trial) {
    let figures = |mut run: Simulation| {
        run_to(&mut run, 20_000);
        let ages = Vec::from_iter(run.animals(species(&run, "noodle")).map(|own| f64::from(own.age())));
        [ages.len() as f64, mean(&ages), gene_mean(&run, "speed"), gene_mean(&run, "sight")]
    };
    let twice =
        [NO_PREDS, "map.size=[1556, 990]", "plants.pellet={ founders = 96, limit = 96, spawn.every = 0.5 }"];
    let (roomy, usual) =
        (original(trial, SEEDS, &twice, figures), original(trial, SEEDS, &[NO_PREDS], figures));
    for (at, (name, should_rise)) in
        [("number", true), ("age", true), ("speed", false), ("sight", false)].into_iter().enumerate()
    {
        let change = gap(roomy.iter().map(|own| own[at]), usual.iter().map(|own| own[at]));
        let holds = if should_rise { change.is_positive() } else { change.is_negative() };
        trial.report(
            "N12",
            holds,
            format_args!("twice the room and food change the mean {name} by {change}"),
        );
    }
}

/// The counts of both at every 100th step, for as long as both last.
fn together(mut run: Simulation) -> [Vec<f64>; 2] {
    let looks = (0..=300).map(|look| {
        run_to(&mut run, 100 * look);
        ["noodle", "pred"].map(|name| count(&run, name) as f64)
    });
    let (noodles, preds) = looks.take_while(|own| !own.contains(&0.0)).map(<(f64, f64)>::from).unzip();
    [noodles, preds]
}

fn steps_together(runs: &[[Vec<f64>; 2]]) -> Vec<f64> {
    runs.iter().map(|own| 100.0 * own[0].len() as f64).collect()
}

/// The author's examples began with about four times the default numbers.
pub fn large_cycles(trial: &Trial) {
    let runs = original(trial, SEEDS, &["scale=4"], together);
    let cycling = runs
        .iter()
        .filter(|[noodles, preds]| Cycle::of(noodles, preds).is_some_and(Cycle::has_lagging_eater))
        .count();
    let peak = |counts: &[f64]| (0..counts.len()).max_by(|&a, &b| counts[a].total_cmp(&counts[b]));
    let later = runs.iter().filter(|[noodles, preds]| peak(preds) > peak(noodles)).count();
    let lasting = Interval::of(&steps_together(&runs));
    let figures = format_args!(
        "at four times the size, {cycling} of {SEEDS} seeds cycle; the preds peak later in {later}, and both last for {lasting} steps"
    );
    trial.report("N14", cycling >= MOST, figures);
}

pub fn invasion(trial: &Trial) {
    let preds = |mut run: Simulation| {
        run_to(&mut run, 19_000);
        count(&run, "pred") as f64
    };
    let invaded = |mode: &str| {
        original(
            trial,
            SEEDS,
            &[NO_PREDS, "events.invade={ at = 15000, release = { species = 'pred', count = 2 } }", mode],
            preds,
        )
    };
    let (evolved, control) = (invaded("evolution=on"), invaded("evolution=off"));
    let (lasting, change) = (evolved.iter().filter(|&&own| own > 0.0).count(), gap(evolved.clone(), control));
    let figures = format_args!(
        "4000 steps after two preds invade, evolution changes their number by {change}; they last in {lasting} of {SEEDS} seeds"
    );
    trial.report("N15", change.is_negative(), figures);
}

pub fn slow_preds(trial: &Trial) {
    let [slow, usual] = [&["animals.pred.genes.rep.founder_alleles=[5, 15]"][..], &[]]
        .map(|settings| steps_together(&original(trial, SEEDS, settings, together)));
    let change = gap(slow, usual);
    trial.report(
        "N16",
        change.is_positive(),
        format_args!("a `rep` of about 10 in place of 35 changes the steps that both last by {change}"),
    );
}
