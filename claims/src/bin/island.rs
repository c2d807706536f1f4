//! `island` keeps its four animals without rescue, and its rabbits evolve.

use std::process::ExitCode;

use claims::statistics::{Interval, mean};
use claims::{Trial, locus, scenario, species, start};
use ecotone_engine::{Cause, Observing};
use ecotone_scenario::Scenario;

const SEEDS: u64 = 20;
const MUST_PERSIST: usize = 18;
/// 20,000 s, in ticks of 1 s.
const LENGTH: u32 = 20_000;
const ANIMALS: [&str; 4] = ["rabbit", "deer", "fox", "wolf"];
const GENES: [&str; 3] = ["speed", "sight", "marker"];

/// The species and gene that must differ from the control, named before these seeds were run.
const SELECTED: (&str, &str) = ("rabbit", "speed");
/// The species and gene that should not.
const UNSELECTED: (&str, &str) = ("rabbit", "marker");

/// What became of one species in one run.
struct Fate {
    /// The smallest count in any tick.
    fewest: u64,
    mean_count: f64,
    /// Predation's share of its deaths.
    killed: f64,
    /// By `GENES`, at the end. `None` if it died out.
    allele_means: [Option<f64>; GENES.len()],
}

type Run = [Fate; ANIMALS.len()];

fn run(scenario: &Scenario, seed: u64) -> Run {
    let mut simulation = start(scenario, seed, Observing::Counts);
    let kinds = ANIMALS.map(|name| species(&simulation, name));
    let mut counts = ANIMALS.map(|_| Vec::new());
    while simulation.stop().is_none() && simulation.world().tick() < LENGTH {
        simulation.step();
        for (counts, kind) in counts.iter_mut().zip(kinds) {
            counts.push(simulation.world().tallies()[kind].alive());
        }
    }
    std::array::from_fn(|animal| {
        let (kind, counts) = (kinds[animal], &counts[animal]);
        let tally = &simulation.world().tallies()[kind];
        Fate {
            fewest: counts.iter().copied().min().unwrap_or(0),
            mean_count: counts.iter().sum::<u64>() as f64 / f64::from(LENGTH),
            killed: tally.deaths(Cause::Predation) as f64 / (tally.ever_lived() - tally.alive()) as f64,
            allele_means: GENES.map(|gene| {
                let locus = locus(&simulation, ANIMALS[animal], gene);
                simulation.gene_summary(kind, locus).map(|summary| summary.allele_mean)
            }),
        }
    })
}

fn persisting(runs: &[Run]) -> usize {
    runs.iter().filter(|run| run.iter().all(|fate| fate.fewest > 0)).count()
}

fn print_counts(arm: &str, runs: &[Run]) {
    for (animal, name) in ANIMALS.into_iter().enumerate() {
        let fates = || runs.iter().map(|run| &run[animal]);
        let average = |of: fn(&Fate) -> f64| mean(&fates().map(of).collect::<Vec<_>>());
        let mut fewest: Vec<u64> = fates().map(|fate| fate.fewest).collect();
        fewest.sort_unstable();
        println!(
            "{arm:7} {name:6} mean count {:.0}; {:.0} % of deaths by predation; smallest counts {fewest:?}",
            average(|fate| fate.mean_count),
            100.0 * average(|fate| fate.killed),
        );
    }
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    let [evolving, neutral] = ["evolution=on", "evolution=neutral"].map(|setting| {
        let scenario = scenario("island", &[setting]);
        trial.over_seeds(SEEDS, |seed| run(&scenario, seed))
    });
    print_counts("on", &evolving);
    print_counts("neutral", &neutral);

    let kept = persisting(&evolving);
    let figures =
        format!("every species in {kept} of {SEEDS} seeds, and in {} of the control", persisting(&neutral));
    trial.require("lives", kept >= MUST_PERSIST, figures);

    for (animal, name) in ANIMALS.into_iter().enumerate() {
        for (locus, gene) in GENES.into_iter().enumerate() {
            let end = |run: &Run| run[animal].allele_means[locus];
            let differences: Vec<f64> =
                evolving.iter().zip(&neutral).filter_map(|(on, off)| Some(end(on)? - end(off)?)).collect();
            let interval = Interval::of(&differences);
            let differs = interval.is_positive() || interval.is_negative();
            let figures =
                format!("{name} {gene}: on minus neutral {interval} in {} seeds", differences.len());
            match (name, gene) {
                SELECTED => trial.require("adapts", differs && differences.len() >= MUST_PERSIST, figures),
                UNSELECTED => trial.report("drifts", !differs, figures),
                _ => println!("{:12} {figures}", ""),
            }
        }
    }
    trial.finish()
}
