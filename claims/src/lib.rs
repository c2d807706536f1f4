//! What the programs in `src/bin` share. Each tests the claims of one model: `cargo xtask claims MODEL`.

pub mod behaviours;
pub mod fits;
pub mod genomes;
pub mod lessons;
pub mod lines;
pub mod recipes;
mod run;
pub mod selection;
pub mod statistics;

use std::env;
use std::process::ExitCode;

use ecotone_engine::{Observing, Simulation};
use ecotone_scenario::{NoFiles, Options, Scenario};
use rayon::prelude::*;

fn options(settings: &[&str]) -> Options {
    Options { set: settings.iter().map(|&setting| setting.into()).collect(), ..Options::default() }
}

/// A scenario with some `KEY=VALUE` settings. It panics on a fault, which is a fault of the claim.
pub fn scenario(name: &str, settings: &[&str]) -> Scenario {
    Scenario::load(name, &options(settings), &NoFiles).unwrap_or_else(|fault| panic!("{fault}"))
}

/// The same from a text.
fn parse(name: &str, text: &str, settings: &[&str]) -> Scenario {
    Scenario::parse(name, text, &options(settings), &NoFiles).unwrap_or_else(|fault| panic!("{fault}"))
}

/// A run at tick 0.
pub fn start(scenario: &Scenario, seed: u64, observing: Observing) -> Simulation {
    scenario.start(seed, observing, &NoFiles).unwrap_or_else(|fault| panic!("{fault}")).simulation
}

/// The position of a species in a run's model.
pub fn species(simulation: &Simulation, name: &str) -> usize {
    simulation.model().species.iter().position(|species| species.name == name).expect("the species exists")
}

/// The position of a gene among those of a species.
pub fn locus(simulation: &Simulation, of: &str, gene: &str) -> usize {
    let loci = &simulation.model().species[species(simulation, of)].loci;
    loci.iter().position(|locus| locus.name == gene).expect("the gene exists")
}

/// The mean of a gene over the living. NaN, which fails any claim, if there are none.
pub fn gene_mean(simulation: &Simulation, of: &str, locus: usize) -> f64 {
    simulation.gene_summary(species(simulation, of), locus).map_or(f64::NAN, |summary| summary.mean)
}

/// What the census counts under a name: the living, or the plants or cells that can be eaten.
pub fn count(simulation: &Simulation, name: &str) -> u64 {
    match simulation.model().items.iter().position(|kind| kind.name == name) {
        Some(kind) => simulation.standing_crop(kind),
        None => simulation.world().tallies()[species(simulation, name)].alive(),
    }
}

/// The mean of an observation of a species. Not a number, if nobody counts for it.
pub fn observed(simulation: &Simulation, of: &str, name: &str) -> f64 {
    let kind = species(simulation, of);
    let position = simulation.model().species[kind].observed.iter().position(|own| own.name == name);
    simulation.observations(kind)[position.expect("the scenario observes it")]
        .map_or(f64::NAN, |own| own.mean)
}

/// The members of a species that have died of a cause.
pub fn deaths(simulation: &Simulation, of: &str, cause: &str) -> f64 {
    let (model, tally) = (simulation.model(), &simulation.world().tallies()[species(simulation, of)]);
    model.causes().filter(|&(_, name)| name == cause).map(|(own, _)| tally.deaths(own) as f64).sum()
}

/// Steps to a tick, or to the run's end if that comes first.
pub fn run_to(simulation: &mut Simulation, tick: u32) {
    while simulation.world().tick() < tick && simulation.stop().is_none() {
        simulation.step();
    }
}

/// Runs through some ticks. Returns, by name, the [count] at each.
pub fn census<const N: usize>(
    simulation: &mut Simulation,
    names: [&str; N],
    ticks: impl IntoIterator<Item = u32>,
) -> [Vec<f64>; N] {
    let mut series = names.map(|_| Vec::new());
    for tick in ticks {
        run_to(simulation, tick);
        series.iter_mut().zip(names).for_each(|(counts, name)| counts.push(count(simulation, name) as f64));
    }
    series
}

/// Seeds, and the verdicts so far.
pub struct Trial {
    first_seed: u64,
    only: Option<String>,
    has_failed: bool,
}

impl Default for Trial {
    fn default() -> Self {
        Self { first_seed: 1001, only: None, has_failed: false }
    }
}

impl Trial {
    /// Reads `[FIRST_SEED] [CLAIM]` from the command line. Scenarios are tuned on seeds under 1000, and the
    /// published verdicts use those from 1001.
    pub fn from_arguments() -> Self {
        let (seeds, names): (Vec<String>, Vec<String>) =
            env::args().skip(1).partition(|word| word.parse::<u64>().is_ok());
        let usual = Self::default();
        let first_seed = seeds.first().and_then(|seed| seed.parse().ok()).unwrap_or(usual.first_seed);
        Self { first_seed, only: names.into_iter().next(), ..usual }
    }

    /// Whether the command line asks for a claim.
    pub fn wants(&self, claim: &str) -> bool {
        self.only.as_deref().is_none_or(|only| only.eq_ignore_ascii_case(claim))
    }

    /// One result for each of `count` seeds, worked out on all cores.
    pub fn over_seeds<T: Send>(&self, count: u64, run: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
        (self.first_seed..self.first_seed + count).into_par_iter().map(run).collect()
    }

    /// Prints the verdict on a claim of the model's text. A failure is a finding.
    pub fn report(&self, claim: &str, holds: bool, figures: impl std::fmt::Display) {
        println!("{claim:6} {:5} {figures}", if holds { "holds" } else { "FAILS" });
    }

    /// Prints the verdict on something that Ecotone promises. A failure fails the command.
    pub fn require(&mut self, claim: &str, holds: bool, figures: impl std::fmt::Display) {
        self.report(claim, holds, figures);
        self.has_failed |= !holds;
    }

    /// The command's exit status.
    pub fn finish(self) -> ExitCode {
        ExitCode::from(u8::from(self.has_failed))
    }
}
