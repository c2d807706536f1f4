//! Running a check's scenario over its seeds.

use ecotone_engine::{Events, Observing, Simulation};
use ecotone_scenario::{Clock, Diagnostic, NoFiles, Options, Scenario};
use rayon::prelude::*;

/// With fewer runs, a standard error is itself too uncertain.
const MIN_RUNS: u64 = 25;

/// How many seeds to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// All of them.
    #[default]
    Full,
    /// The first twentieth, but at least 25. Tolerances are up to four or five times as wide.
    Quick,
}

/// How to run checks. The default is the real thing; `settings` and `tamper` show that a check can fail.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// How many seeds.
    pub effort: Effort,
    /// Each `KEY=VALUE`, laid over the scenario without the theory being told.
    pub settings: Vec<String>,
    /// Alters the record of births and deaths before a check reads it.
    pub tamper: Option<fn(&mut Events)>,
}

/// A scenario that is ready to be run many times.
pub(super) struct Trial<'a> {
    scenario: Scenario,
    conditions: &'a Conditions,
}

impl Conditions {
    /// `settings` are those that the check's theory depends on.
    pub(super) fn trial(&self, text: &str, settings: &[String]) -> Result<Trial<'_>, Diagnostic> {
        let options = Options { set: [settings, &self.settings].concat(), ..Options::default() };
        Ok(Trial { scenario: Scenario::parse("check", text, &options, &NoFiles)?, conditions: self })
    }
}

impl Trial<'_> {
    /// Measures one run for each seed from 1 to `runs`, and returns the results in that order.
    pub fn measure<T: Send>(
        &self,
        runs: u64,
        observing: Observing,
        measure: impl Fn(&mut Simulation) -> T + Sync,
    ) -> Result<Vec<T>, Diagnostic> {
        let runs = match self.conditions.effort {
            Effort::Full => runs,
            Effort::Quick => (runs / 20).max(MIN_RUNS),
        };
        let run = |seed| Ok(measure(&mut self.scenario.start(seed, observing, &NoFiles)?.simulation));
        (1..=runs).into_par_iter().map(run).collect()
    }

    /// Runs from the start for some ticks. Returns all births and deaths, with the founders first.
    pub fn record(&self, simulation: &mut Simulation, ticks: u32) -> Events {
        let mut record = simulation.events().cloned().unwrap_or_default();
        for _ in 0..ticks {
            if simulation.stop().is_none() {
                simulation.step();
                simulation.events().into_iter().for_each(|events| record.append(events));
            }
        }
        self.conditions.tamper.inspect(|tamper| tamper(&mut record));
        record
    }

    /// The only run of a scenario that leaves nothing to chance.
    pub fn start(&self) -> Result<Simulation, Diagnostic> {
        Ok(self.scenario.start(1, Observing::Counts, &NoFiles)?.simulation)
    }

    pub fn clock(&self) -> Clock {
        self.scenario.clock()
    }

    /// The scenario's own length, in ticks.
    pub fn length(&self) -> u32 {
        self.scenario.length()
    }

    /// The position in the model of a species that the scenario has.
    pub fn species(&self, name: &str) -> usize {
        let mut species = self.scenario.model().species.iter();
        species.position(|species| species.name == name).expect("a check names only its own species")
    }
}

pub(super) fn advance(simulation: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| simulation.step());
}

pub(super) fn alive(simulation: &Simulation, species: usize) -> f64 {
    simulation.world().tallies()[species].alive() as f64
}

/// The mean of one of the first species' observations. Not a number, if nobody counts for it.
pub(super) fn observed(simulation: &Simulation, name: &str) -> f64 {
    let position = simulation.model().species[0].observed.iter().position(|own| own.name == name);
    let moments = simulation.observations(0)[position.expect("a check names only its own observations")];
    moments.map_or(f64::NAN, |moments| moments.mean)
}

/// The position of an animal's birth in a whole record: ids run from 1 without gaps.
pub(super) fn entry(id: u64) -> usize {
    id as usize - 1
}
