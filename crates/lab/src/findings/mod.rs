//! What an experiment shows. The run is the unit: each gives one number to each estimate, and arms are compared
//! within replicates, whose seeds they share.

mod bands;
mod genes;
mod outcome;
mod sampled;
mod tables;

use std::collections::BTreeMap;

pub(crate) use bands::MOMENTS;
pub use bands::{at_moments, band};
pub use genes::{GeneFindings, Selection};
pub use outcome::{Catalogue, Fate, Outcome};
pub use sampled::{Chance, Sensitivity};
use serde::Serialize;
pub use tables::{Table, estimate, losses, percent};

use crate::design::{Plan, Trial};
use crate::statistics::{Estimate, Step, difference_of_shares, kaplan_meier, mean, share};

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
    /// The runs that failed. A sampled design with any gives no index.
    pub failed: usize,
    /// The loss of the first species of animal.
    pub any_extinction: Option<Risk>,
    /// The loss of the last.
    pub total_extinction: Option<Risk>,
    /// Animals first.
    pub species: Vec<SpeciesFindings>,
    /// By species and gene.
    pub genes: Vec<GeneFindings>,
    /// By species and factor.
    pub sensitivity: Vec<Sensitivity>,
    /// By species, in a sampled design with replicates.
    pub chance: Vec<Chance>,
}

/// An estimate for an arm, and its difference from the control where the arm is not that.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Compared {
    /// The arm's own.
    pub own: Option<Estimate>,
    /// The arm's less the control's, over the replicates in which both are known.
    pub against_control: Option<Estimate>,
}

impl Compared {
    /// The same, of something that lies from 0 to a bound.
    fn up_to(self, most: f64) -> Self {
        Self {
            own: self.own.map(|own| own.within(0.0, most)),
            against_control: self.against_control.map(|own| own.within(-most, most)),
        }
    }
}

/// The risk of a loss that lasts to the end of the runs.
#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    /// Runs in which it came.
    pub lost: usize,
    /// Runs that stopped early without it.
    pub unknown: usize,
    /// Runs in which there was a loss, but others came and lasted.
    pub recovered: usize,
    /// The share of all runs in which it came. The interval allows for the unknown going either way.
    pub probability: Compared,
    /// The mean time until it, or until the end where it did not come. It takes every fate to be known.
    pub time_survived: Compared,
    /// The Kaplan-Meier curve.
    #[serde(skip)]
    pub curve: Vec<Step>,
    /// The last time at which any run was still being watched.
    #[serde(skip)]
    pub watched_until: f64,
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
    /// For an animal.
    pub extinction: Option<Risk>,
    /// Wright's coefficient among the living at the end, in a species that mates.
    pub inbreeding: Compared,
}

/// The runs of an arm, by point and replicate.
type Runs<'a> = BTreeMap<(Option<u32>, u32), &'a Outcome>;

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

struct Arm<'a> {
    plan: &'a Plan,
    catalogue: &'a Catalogue,
    runs: &'a Runs<'a>,
    control: Option<&'a Runs<'a>>,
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
            sensitivity: Vec::new(),
            chance: Vec::new(),
        };
        if let Some(sampling) = &self.plan.sampling {
            let (sensitivity, chance): (Vec<_>, Vec<_>) =
                species.iter().filter(|_| failed == 0).map(|name| self.sensitivity(sampling, name)).unzip();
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
            extinction: self
                .risk(|run| self.catalogue.fate(run, name, self.plan.until))
                .filter(|_| self.catalogue.animals.contains(name)),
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

    fn sample<T>(&self, read: impl Fn(&Outcome) -> Option<T>) -> Vec<T> {
        self.runs.values().filter_map(|run| read(run)).collect()
    }

    /// Each run with the control's of the same replicate.
    fn pairs<T>(&self, read: impl Fn(&Outcome) -> Option<T>) -> Vec<[T; 2]> {
        self.runs.iter().filter_map(|(key, run)| Some([read(run)?, read(self.control?.get(key)?)?])).collect()
    }

    /// Over the runs that have a value.
    fn compare(&self, read: impl Fn(&Outcome) -> Option<f64>) -> Compared {
        let differences: Vec<f64> = self.pairs(&read).into_iter().map(|[own, other]| own - other).collect();
        Compared { own: mean(&self.sample(&read)), against_control: mean(&differences) }
    }

    /// A number that every run must have, or else nothing.
    fn compare_all(&self, read: impl Fn(&Outcome) -> Option<f64>) -> Compared {
        let is_known = |runs: &Runs| runs.values().all(|run| read(run).is_some());
        let Compared { own, against_control } = self.compare(&read).up_to(f64::INFINITY);
        let own = own.filter(|_| is_known(self.runs));
        Compared {
            own,
            against_control: against_control.filter(|_| own.is_some() && self.control.is_some_and(is_known)),
        }
    }

    fn risk(&self, fate: impl Fn(&Outcome) -> Option<Fate>) -> Option<Risk> {
        let fates = self.sample(&fate);
        let count = |is: fn(Fate) -> bool| fates.iter().filter(|&&fate| is(fate)).count();
        let (lost, unknown) = (count(Fate::is_lost), count(Fate::is_unknown));
        // Leaving unknown fates out would count a stopped run only if it had lost the species. So each limit takes
        // them the way that makes the interval widest.
        let may_be_lost = |fate: Fate| fate.is_lost() || fate.is_unknown();
        let own = share(lost, fates.len()).zip(share(lost + unknown, fates.len()));
        let pairs = self.pairs(&fate);
        let difference = |own: fn(Fate) -> bool, control: fn(Fate) -> bool| {
            difference_of_shares(
                &pairs.iter().map(|&[first, second]| [own(first), control(second)]).collect::<Vec<_>>(),
            )
        };
        let extremes = difference(Fate::is_lost, may_be_lost).zip(difference(may_be_lost, Fate::is_lost));
        let against_control = difference(Fate::is_lost, Fate::is_lost).zip(extremes);
        let times = self
            .compare(|run| fate(run).map(Fate::time))
            .up_to(fates.iter().map(|fate| fate.time()).fold(self.plan.until, f64::max));
        Some(Risk {
            lost,
            unknown,
            recovered: count(|fate| matches!(fate, Fate::Recovered(_))),
            probability: Compared {
                own: own.map(|(least, most)| Estimate { high: most.high, ..least }),
                against_control: against_control.map(|(seen, (least, most))| Estimate {
                    low: least.low,
                    high: most.high,
                    ..seen
                }),
            },
            time_survived: Compared {
                own: times.own.filter(|_| unknown == 0),
                against_control: times
                    .against_control
                    .filter(|_| !pairs.iter().flatten().any(|fate| fate.is_unknown())),
            },
            curve: kaplan_meier(&fates.iter().map(|fate| (fate.time(), fate.is_lost())).collect::<Vec<_>>()),
            watched_until: fates.iter().map(|fate| fate.time()).reduce(f64::max)?,
        })
    }
}
