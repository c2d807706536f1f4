//! What an experiment shows. The run is the unit: each gives one number to each estimate, and arms are compared
//! within replicates, whose seeds they share.

mod bands;
mod outcome;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

pub use bands::{at_moments, band};
pub use outcome::{Catalogue, Fate, Outcome};
use serde::Serialize;
pub use tables::{Table, estimate, losses, percent};

use crate::design::{Method, Plan};
use crate::statistics::{
    self, Estimate, Step, difference_of_shares, holm, kaplan_meier, mean, p_value, share,
};

/// The chance of calling drift selection anywhere among an arm's genes.
const LEVEL: f64 = 0.05;

/// The results of an experiment. Any estimate is `None` where no run can give it.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// In the order of the plan.
    pub arms: Vec<ArmFindings>,
}

/// The results of one arm. In a sampled design it has only counts and `sensitivity`.
#[derive(Clone, Debug, Serialize)]
pub struct ArmFindings {
    /// As in the plan.
    pub name: String,
    /// The runs that are done.
    pub runs: usize,
    /// Those of them that stopped early, at the limit on animals.
    pub hit_limit: usize,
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
}

/// An estimate for an arm, and its difference from the control where the arm is not that.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Compared {
    /// The arm's own.
    pub own: Option<Estimate>,
    /// The arm's less the control's, over the replicates in which both are known.
    pub against_control: Option<Estimate>,
}

/// The risk of a loss by the end of the runs.
#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    /// Runs in which it came.
    pub lost: usize,
    /// Runs that stopped early without it.
    pub unknown: usize,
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

/// One gene in one arm, over the runs in which its species lasts.
#[derive(Clone, Debug, Serialize)]
pub struct GeneFindings {
    /// The species that has it.
    pub species: String,
    /// As in the scenario.
    pub gene: String,
    /// The change of the mean expressed value over the measured time.
    pub expressed_change: Option<Estimate>,
    /// That of the mean of all alleles.
    pub allele_change: Option<Estimate>,
    /// The share of animals with two different alleles at the end.
    pub heterozygosity: Option<Estimate>,
    /// Over completed lives, in all runs.
    pub selection_differential: Option<Estimate>,
    /// If the arm has a neutral twin.
    pub against_neutral: Option<Selection>,
}

/// A gene's change in an arm less that in its neutral twin.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Selection {
    /// Of the mean expressed value.
    pub expressed: Estimate,
    /// Of the mean of all alleles, which dominance alone cannot move.
    pub alleles: Estimate,
    /// Of the test that `alleles` is 0, adjusted by Holm's method over the arm's genes.
    pub p_value: f64,
    /// Whether that is under 0.05.
    pub is_selected: bool,
}

/// How much the mean number of a species depends on a factor.
#[derive(Clone, Debug, Serialize)]
pub struct Sensitivity {
    /// The species.
    pub species: String,
    /// The factor's setting.
    pub factor: String,
    /// By name: `first_order` and `total`, `mu_star` and `sigma`, or `rank_correlation`.
    pub indices: BTreeMap<&'static str, Estimate>,
}

/// The runs of an arm, by point and replicate.
type Runs<'a> = BTreeMap<(Option<u32>, u32), &'a Outcome>;

impl Findings {
    /// From the runs that are done, which need not be all.
    pub fn new(plan: &Plan, catalogue: &Catalogue, outcomes: &[Outcome]) -> Self {
        let mut runs = vec![Runs::new(); plan.arms.len()];
        for outcome in outcomes {
            runs[outcome.trial.arm].insert((outcome.trial.point, outcome.trial.replicate), outcome);
        }
        let arm = |position: usize| {
            let control = (position != plan.control).then(|| &runs[plan.control]);
            let neutral = plan.arms[position].neutral.map(|neutral| &runs[neutral]);
            Arm { plan, catalogue, runs: &runs[position], control, neutral }
                .findings(&plan.arms[position].name)
        };
        Self { arms: (0..plan.arms.len()).map(arm).collect() }
    }
}

struct Arm<'a> {
    plan: &'a Plan,
    catalogue: &'a Catalogue,
    runs: &'a Runs<'a>,
    control: Option<&'a Runs<'a>>,
    neutral: Option<&'a Runs<'a>>,
}

impl Arm<'_> {
    fn findings(&self, name: &str) -> ArmFindings {
        let is_sampled = self.plan.sampling.is_some();
        let present =
            |name: &&str| self.runs.values().any(|run| self.catalogue.end(run, name, None, "peak").is_some());
        let species: Vec<&str> = self.catalogue.species().filter(present).collect();
        let animals = || self.catalogue.animals.iter().map(String::as_str);
        let fates = |run: &Outcome| {
            animals().filter_map(|name| self.catalogue.fate(run, name, self.plan.until)).collect::<Vec<_>>()
        };
        let counts = ArmFindings {
            name: name.to_owned(),
            runs: self.runs.len(),
            hit_limit: self.runs.values().filter(|run| run.hit_limit).count(),
            any_extinction: None,
            total_extinction: None,
            species: Vec::new(),
            genes: Vec::new(),
            sensitivity: Vec::new(),
        };
        if is_sampled {
            return ArmFindings {
                sensitivity: species.iter().flat_map(|name| self.sensitivity(name)).collect(),
                ..counts
            };
        }
        let of_species = |&name: &&str| SpeciesFindings {
            name: name.to_owned(),
            mean_alive: self.compare(|run| self.catalogue.end(run, name, None, "mean_alive")),
            alive: self.compare(|run| self.catalogue.end(run, name, None, "alive")),
            extinction: self
                .risk(|run| self.catalogue.fate(run, name, self.plan.until))
                .filter(|_| self.catalogue.animals.contains(name)),
            inbreeding: self.compare(|run| self.catalogue.at_planned_end(run, name, None, "inbreeding")),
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

    fn pairs<T>(&self, other: Option<&Runs>, read: impl Fn(&Outcome) -> Option<T>) -> Vec<[T; 2]> {
        self.runs.iter().filter_map(|(key, run)| Some([read(run)?, read(other?.get(key)?)?])).collect()
    }

    fn differences(&self, other: Option<&Runs>, read: impl Fn(&Outcome) -> Option<f64>) -> Vec<f64> {
        self.pairs(other, read).into_iter().map(|[own, other]| own - other).collect()
    }

    fn compare(&self, read: impl Fn(&Outcome) -> Option<f64>) -> Compared {
        Compared {
            own: mean(&self.sample(&read)),
            against_control: mean(&self.differences(self.control, &read)),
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
        let pairs = self.pairs(self.control, &fate);
        let difference = |own: fn(Fate) -> bool, control: fn(Fate) -> bool| {
            difference_of_shares(
                &pairs.iter().map(|&[first, second]| [own(first), control(second)]).collect::<Vec<_>>(),
            )
        };
        let extremes = difference(Fate::is_lost, may_be_lost).zip(difference(may_be_lost, Fate::is_lost));
        let against_control = difference(Fate::is_lost, Fate::is_lost).zip(extremes);
        let times = self.compare(|run| fate(run).map(Fate::time));
        Some(Risk {
            lost,
            unknown,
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

    fn genes(&self) -> Vec<GeneFindings> {
        let (catalogue, mut p_values) = (self.catalogue, Vec::new());
        let genes: BTreeSet<(&str, &str)> = catalogue.genes().collect();
        let of_gene = |(species, gene): (&str, &str)| {
            let change = |measure: &'static str| {
                move |run: &Outcome| catalogue.change(run, species, Some(gene), measure)
            };
            let [expressed, alleles] =
                ["mean", "allele_mean"].map(|measure| self.differences(self.neutral, change(measure)));
            let against_neutral = mean(&expressed).zip(mean(&alleles));
            p_values.extend(against_neutral.map(|_| p_value(&alleles)));
            GeneFindings {
                species: species.to_owned(),
                gene: gene.to_owned(),
                expressed_change: mean(&self.sample(change("mean"))),
                allele_change: mean(&self.sample(change("allele_mean"))),
                heterozygosity: mean(
                    &self.sample(|run| catalogue.at_planned_end(run, species, Some(gene), "heterozygosity")),
                ),
                selection_differential: mean(
                    &self.sample(|run| catalogue.end(run, species, Some(gene), "selection_differential")),
                ),
                against_neutral: against_neutral.map(|(expressed, alleles)| Selection {
                    expressed,
                    alleles,
                    p_value: 1.0,
                    is_selected: false,
                }),
            }
        };
        let mut genes: Vec<GeneFindings> = genes.into_iter().map(of_gene).collect();
        for (selection, p_value) in
            genes.iter_mut().filter_map(|gene| gene.against_neutral.as_mut()).zip(holm(&p_values))
        {
            (selection.p_value, selection.is_selected) = (p_value, p_value < LEVEL);
        }
        genes.retain(|gene| gene.allele_change.is_some() || gene.selection_differential.is_some());
        genes
    }

    fn sensitivity(&self, species: &str) -> Vec<Sensitivity> {
        let Some(sampling) = &self.plan.sampling else { return Vec::new() };
        let (points, factors) = (sampling.points(self.plan.seed), sampling.factors.len());
        let outputs = self.catalogue.outputs(self.runs.values().copied(), points.len(), species);
        let of_factor = |factor: usize| {
            let indices = match sampling.method {
                Method::Sobol => ["first_order", "total"]
                    .into_iter()
                    .zip(statistics::sobol(&outputs, factors, factor)?)
                    .collect(),
                Method::Morris => ["mu_star", "sigma"]
                    .into_iter()
                    .zip(statistics::morris(&points, &outputs, factor)?)
                    .collect(),
                Method::LatinHypercube => {
                    let inputs: Vec<f64> =
                        points.iter().map(|point| sampling.factors[factor].at(point[factor])).collect();
                    [("rank_correlation", statistics::rank_correlation(&inputs, &outputs)?)].into()
                }
            };
            Some(Sensitivity {
                species: species.to_owned(),
                factor: sampling.factors[factor].key.clone(),
                indices,
            })
        };
        (0..factors).filter_map(of_factor).collect()
    }
}
