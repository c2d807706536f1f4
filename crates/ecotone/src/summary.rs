//! The outcome of a run, for programs and for people.

use std::fmt;

use ecotone_engine::{Cause, Digest, Moments, Tally, Timings};
use ecotone_lab::census::observed;
use ecotone_lab::findings::{Table, observed_number};
use ecotone_lab::runner::Runner;
use ecotone_scenario::{Scenario, TimeUnit, is_built_in_measure};
use ecotone_store::Stopped;
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::text_table::write_table;

/// The table leaves out stages that take less than this share of the time, such as those that no species has.
const LEAST_SHOWN: f64 = 0.005;

/// How a run ended. It prints as a table.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The scenario's name.
    pub scenario: String,
    /// The seed.
    pub seed: u64,
    /// Ticks completed.
    pub ticks: u32,
    /// The time reached.
    pub time: f64,
    /// The unit of `time`.
    pub unit: TimeUnit,
    /// Why it stopped.
    pub stopped: Stopped,
    /// A hash of the whole final state.
    pub digest: Digest,
    /// The sum over ticks of living animals.
    pub updates: u64,
    /// The wall time spent in ticks.
    pub step_seconds: f64,
    /// Where that time went, if the stages were timed.
    pub timings: Option<Timings>,
    /// The name and the head count of each species of animal.
    pub species: Vec<(String, Tally)>,
    /// The common causes of death, the scenario's hazards, and any others that occurred, each with its name.
    pub causes: Vec<(Cause, String)>,
    /// What the scenario observes, as it stands now.
    pub observations: Vec<Observation>,
    /// The expression that stopped the run, if one did, and what it gave.
    pub undefined: Option<String>,
}

/// One observation at the end of a run.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The species that it is of.
    pub species: String,
    /// As in the scenario.
    pub name: String,
    /// `None` if nobody counts for it.
    pub moments: Option<Moments>,
}

impl Summary {
    pub(crate) fn new(scenario: &Scenario, runner: &Runner, stopped: Stopped) -> Self {
        let (simulation, step_seconds) = (&runner.simulation, runner.step_seconds);
        let (model, world) = (simulation.model(), simulation.world());
        let count = |&kind: &usize| (model.species[kind].name.clone(), world.tallies()[kind].clone());
        let is_listed = |cause: Cause| {
            Cause::COMMON.contains(&cause)
                || matches!(cause, Cause::Hazard(_))
                || model.animals.iter().any(|&kind| world.tallies()[kind].deaths(cause) > 0)
        };
        let observations = observed(model).zip(ecotone_lab::census::observations(simulation)).map(
            |((kind, name), moments)| Observation {
                species: model.species[kind].name.clone(),
                name,
                moments,
            },
        );
        Self {
            observations: observations.collect(),
            undefined: world.undefined().map(ToString::to_string),
            causes: model
                .causes()
                .filter(|&(cause, _)| is_listed(cause))
                .map(|(cause, name)| (cause, name.to_owned()))
                .collect(),
            scenario: scenario.name().to_owned(),
            seed: world.seed(),
            ticks: world.tick(),
            time: scenario.clock().time(world.tick()),
            unit: scenario.clock().unit(),
            stopped,
            digest: world.digest(),
            updates: world.updates(),
            step_seconds,
            timings: simulation.timings().cloned(),
            species: model.animals.iter().map(count).collect(),
        }
    }

    /// The part of the time in ticks that cannot use more threads.
    fn serial_seconds(&self, timings: &Timings) -> f64 {
        self.step_seconds - timings.shareable_seconds
    }

    /// The object that `--json` prints.
    pub fn to_json(&self) -> Value {
        let species = self.species.iter().map(|(name, tally)| {
            let deaths = self.causes.iter().map(|(cause, name)| (name.clone(), tally.deaths(*cause).into()));
            let counts = json!({
                "founders": tally.founders,
                "born": tally.born,
                "arrived": tally.arrived,
                "alive": tally.alive(),
                "deaths": Map::from_iter(deaths),
            });
            (name.clone(), counts)
        });
        let mut object = json!({
            "scenario": self.scenario,
            "seed": self.seed,
            "ticks": self.ticks,
            "time": self.time,
            "stopped": self.stopped.name(),
            "digest": self.digest.to_string(),
            "updates": self.updates,
            "step_seconds": self.step_seconds,
            "species": Map::from_iter(species),
        });
        for Observation { species, name, moments } in &self.observations {
            let moments = moments.map(|Moments { mean, sd }| json!({ "mean": mean, "sd": sd }));
            object["observations"][species][name] = moments.into();
        }
        if let Some(cause) = &self.undefined {
            object["cause"] = cause.as_str().into();
        }
        if let Some(timings) = &self.timings {
            let stages = timings.stages.iter().map(|&(name, seconds)| (name.to_owned(), seconds.into()));
            object["stages"] = Map::from_iter(stages).into();
            object["serial_seconds"] = self.serial_seconds(timings).into();
        }
        object
    }

    /// A model of hazards often has none of the common causes, whose empty columns would push its own aside.
    fn causes_shown(&self) -> Vec<&(Cause, String)> {
        let is_hazard = |cause: &Cause| matches!(cause, Cause::Hazard(_));
        let has_hazards = self.causes.iter().any(|(cause, _)| is_hazard(cause));
        let has_struck = |cause: &Cause| self.species.iter().any(|(_, tally)| tally.deaths(*cause) > 0);
        self.causes
            .iter()
            .filter(|(cause, _)| !has_hazards || is_hazard(cause) || has_struck(cause))
            .collect()
    }

    fn write_observations(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.observations.iter().map(|Observation { species, name, moments }| {
            let [mean, sd] = match *moments {
                None if is_built_in_measure(name) => ["cannot be measured".to_owned(), String::new()],
                None => ["nobody counts".to_owned(), String::new()],
                Some(Moments { mean, .. }) if !mean.is_finite() => {
                    ["no finite number".to_owned(), String::new()]
                }
                Some(Moments { mean, sd }) => {
                    [mean, sd].map(|own| if own.is_nan() { String::new() } else { observed_number(own) })
                }
            };
            vec![species.clone(), name.clone(), mean, sd]
        });
        write_table(
            out,
            Table::new("Observations at the end", &["species", "observation", "mean", "sd"], rows.collect()),
        )
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.stopped {
            Stopped::Time => "ran to",
            Stopped::Extinction => "ended in extinction at",
            Stopped::Limit => "reached the population limit at",
            Stopped::Undefined => "was stopped by an expression at",
            Stopped::Interrupt => "was interrupted at",
        };
        let unit = self.unit.many();
        writeln!(out, "{}, seed {}, {ending} {} {unit}\n", self.scenario, self.seed, self.time)?;

        let causes = self.causes_shown();
        let names = self.species.iter().map(|(name, _)| name.width());
        let width = names.max().unwrap_or(0).max("species".len());
        let column = |heading: &str| heading.width().max(9);
        let deaths = causes.iter().map(|(_, name)| column(name) + 1).sum::<usize>() - 1;
        writeln!(out, "{:width$} {:39} {:-^deaths$}", "", "", " died of ")?;
        write!(out, "{:width$}", "species")?;
        let headings = ["founders", "born", "arrived", "alive"]
            .into_iter()
            .chain(causes.iter().map(|(_, name)| name.as_str()));
        headings
            .into_iter()
            .try_for_each(|heading| write!(out, " {:1$}{heading}", "", column(heading) - heading.width()))?;
        for (name, tally) in self.species.iter().filter(|(_, tally)| tally.ever_lived() > 0) {
            write!(out, "\n{name}{:1$}", "", width - name.width())?;
            let counts = [tally.founders, tally.born, tally.arrived, tally.alive()];
            counts.into_iter().try_for_each(|count| write!(out, " {count:>9}"))?;
            causes
                .iter()
                .try_for_each(|(cause, name)| write!(out, " {:>1$}", tally.deaths(*cause), column(name)))?;
        }
        self.write_observations(out)?;
        if let Some(timings) = self.timings.as_ref().filter(|own| !own.stages.is_empty()) {
            write!(out, "\n\n{:12} {:>9} {:>6}", "stage", "seconds", "share")?;
            let stages = timings
                .stages
                .iter()
                .copied()
                .filter(|&(_, seconds)| seconds >= LEAST_SHOWN * self.step_seconds);
            for (name, seconds) in stages.chain([("(serial)", self.serial_seconds(timings))]) {
                let percent = 100.0 * seconds / self.step_seconds.max(f64::MIN_POSITIVE);
                write!(out, "\n{name:12} {seconds:9.3} {percent:4.0} %")?;
            }
        }
        write!(out, "\n\n{} updates in {:.2} s; digest {}", self.updates, self.step_seconds, self.digest)
    }
}
