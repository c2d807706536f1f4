//! The findings of an experiment, arm by arm.

use std::collections::BTreeMap;

use serde::Serialize;

use super::arm::{Arm, Compared, Risk, Runs};
use super::genes::GeneFindings;
use super::observations::ObservationFindings;
use super::outcome::{Catalogue, Fate, Outcome, Output};
use super::sampled::{Chance, Sensitivity};
use crate::design::{Plan, Trial};
use crate::statistics::quantiles;

/// The results of an experiment. Any estimate is `None` where no run can give it.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// In the order of the plan.
    pub arms: Vec<ArmFindings>,
}

/// The results of one arm. In a sampled design it has only counts, `sensitivity` and `chance`.
#[derive(Clone, Debug, Serialize)]
pub struct ArmFindings {
    /// As in the plan.
    pub name: String,
    /// The runs that are done.
    pub runs: usize,
    /// Those of them that stopped early, at the limit on animals.
    pub hit_limit: usize,
    /// Those of them that stopped early for any reason, and left the number of some species unknown. No mean or index
    /// of that species is given, since it would be of the other runs alone.
    pub cut_short: usize,
    /// The runs that failed, which are in no estimate. A sampled design with any gives no index.
    pub failed: usize,
    /// The loss of the first species of animal.
    pub any_extinction: Option<Risk>,
    /// The loss of the last.
    pub total_extinction: Option<Risk>,
    /// Animals first.
    pub species: Vec<SpeciesFindings>,
    /// By species and gene.
    pub genes: Vec<GeneFindings>,
    /// By species and name.
    pub observations: Vec<ObservationFindings>,
    /// By output and factor.
    pub sensitivity: Vec<Sensitivity>,
    /// By output, in a sampled design with replicates.
    pub chance: Vec<Chance>,
}

impl ArmFindings {
    /// `None` if it had no member in any run, or the design is sampled.
    pub fn of_species(&self, name: &str) -> Option<&SpeciesFindings> {
        self.species.iter().find(|own| own.name == name)
    }
}

/// One species in one arm.
#[derive(Clone, Debug, Serialize)]
pub struct SpeciesFindings {
    /// As in the scenario.
    pub name: String,
    /// The mean over the measured time.
    pub mean_alive: Compared,
    /// The number at the end.
    pub alive: Compared,
    /// Where the runs draw from a fit: the ends of the middle 95 % of those numbers, with their median between them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<[f64; 3]>,
    /// For an animal.
    pub extinction: Option<Risk>,
    /// For an animal that lives by rates, has a threshold, or is in a world of days or years.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viability: Option<super::viability::Viability>,
    /// For an animal, by cause: the deaths per animal and unit of time.
    pub death_rates: BTreeMap<String, Compared>,
    /// Wright's coefficient among the living at the end, in a species that mates.
    pub inbreeding: Compared,
}

impl Findings {
    /// From the runs that are done, which need not be all, and those that failed.
    pub fn new(plan: &Plan, catalogue: &Catalogue, outcomes: &[Outcome], failures: &[Trial]) -> Self {
        let mut runs = vec![Runs::new(); plan.arms.len()];
        for outcome in outcomes {
            runs[outcome.trial.arm].insert((outcome.trial.point, outcome.trial.replicate), outcome);
        }
        let arm = |position: usize| {
            let control = (position != plan.control).then(|| &runs[plan.control]);
            let failed = failures.iter().filter(|trial| trial.arm == position).count();
            Arm { plan, catalogue, runs: &runs[position], control }
                .findings(&plan.arms[position].name, failed)
        };
        Self { arms: (0..plan.arms.len()).map(arm).collect() }
    }
}

impl Arm<'_> {
    fn findings(&self, name: &str, failed: usize) -> ArmFindings {
        let present = |name: &&str| {
            self.runs.values().any(|run| self.catalogue.end(run, name, None, "peak") > Some(0.0))
        };
        let species: Vec<&str> = self.catalogue.species().filter(present).collect();
        let animals = || self.catalogue.animals.iter().map(String::as_str);
        let fates = |run: &Outcome| {
            animals().filter_map(|name| self.catalogue.fate(run, name, self.plan.until)).collect::<Vec<_>>()
        };
        let counts = ArmFindings {
            name: name.to_owned(),
            runs: self.runs.len(),
            hit_limit: self.runs.values().filter(|run| run.hit_limit).count(),
            cut_short: self
                .runs
                .values()
                .filter(|run| species.iter().any(|name| self.catalogue.number(run, name, "alive").is_none()))
                .count(),
            failed,
            any_extinction: None,
            total_extinction: None,
            species: Vec::new(),
            genes: Vec::new(),
            observations: self.observations(),
            sensitivity: Vec::new(),
            chance: Vec::new(),
        };
        if let Some(sampling) = &self.plan.sampling {
            let observed =
                counts.observations.iter().flat_map(|own| Output::of_observation(&own.species, &own.name));
            let outputs = species.iter().map(|name| Output::mean_number(name)).chain(observed);
            let (sensitivity, chance): (Vec<_>, Vec<_>) =
                outputs.filter(|_| failed == 0).map(|output| self.sensitivity(sampling, &output)).unzip();
            return ArmFindings {
                sensitivity: sensitivity.concat(),
                chance: chance.into_iter().flatten().collect(),
                ..counts
            };
        }
        let of_species = |&name: &&str| SpeciesFindings {
            name: name.to_owned(),
            mean_alive: self.compare_all(|run| self.catalogue.number(run, name, "mean_alive")),
            alive: self.compare_all(|run| self.catalogue.number(run, name, "alive")),
            forecast: Some(self.sample(|run| self.catalogue.number(run, name, "alive")))
                .filter(|all| self.plan.draws.is_some() && all.len() == self.runs.len())
                .map(|mut all| quantiles(&mut all, [0.025, 0.5, 0.975])),
            extinction: self
                .risk(|run| self.catalogue.fate(run, name, self.plan.until))
                .filter(|_| self.catalogue.animals.contains(name)),
            viability: self
                .viability(name, self.risk(|run| self.catalogue.fate(run, name, self.plan.until)).as_ref()),
            death_rates: BTreeMap::from_iter(self.catalogue.causes(name).map(|cause| {
                let rate = self.compare_readings(|run| self.catalogue.death_rate(run, name, cause));
                (cause.to_owned(), rate.up_to(f64::INFINITY))
            })),
            inbreeding: self
                .compare(|run| self.catalogue.at_planned_end(run, name, None, "inbreeding"))
                .up_to(1.0),
        };
        ArmFindings {
            any_extinction: self.risk(|run| Fate::first(&fates(run))),
            total_extinction: self.risk(|run| Fate::last(&fates(run))),
            species: species.iter().map(of_species).collect(),
            genes: self.genes(),
            ..counts
        }
    }
}
