//! One run, cut down to the numbers that findings need. Names are held once, so a run takes a few hundred bytes.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::design::{Plan, Trial};
use crate::gather::{DEATH_RATE, Measure, OfObservation};

/// A run that is done.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its place in the plan.
    pub trial: Trial,
    /// Whether it stopped at the limit on animals.
    pub hit_limit: bool,
    /// The time up to which it was measured, and whether that was its planned end.
    time: f64,
    is_whole: bool,
    /// By place in the catalogue: the value at the start of the measured time, and where it stopped. NaN for none.
    values: Vec<[f64; 2]>,
}

/// The names of what outcomes hold.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// The species that are animals.
    pub animals: BTreeSet<String>,
    /// By species, gene and measure. No gene is the empty name.
    places: BTreeMap<String, BTreeMap<String, BTreeMap<String, usize>>>,
    size: usize,
}

/// What became of a species in a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// Its last member died at this time, and no other came.
    Lost(f64),
    /// It was lost, but others came and lasted to the planned end, at this time.
    Recovered(f64),
    /// It lasted to the planned end, at this time.
    Lasted(f64),
    /// It was alive when the run stopped early, at this time.
    Unknown(f64),
}

impl Fate {
    pub(super) fn time(self) -> f64 {
        let (Self::Lost(time) | Self::Recovered(time) | Self::Lasted(time) | Self::Unknown(time)) = self;
        time
    }

    pub(super) fn is_lost(self) -> bool {
        matches!(self, Self::Lost(_))
    }

    pub(super) fn is_unknown(self) -> bool {
        matches!(self, Self::Unknown(_))
    }

    /// That of whichever of some species goes first.
    pub(super) fn first(fates: &[Self]) -> Option<Self> {
        fates.iter().copied().min_by(Self::order)
    }

    /// That of whichever goes last.
    pub(super) fn last(fates: &[Self]) -> Option<Self> {
        fates.iter().copied().max_by(Self::order)
    }

    fn order(a: &Self, b: &Self) -> std::cmp::Ordering {
        let standing = |fate: &Self| (!fate.is_lost(), !matches!(fate, Self::Recovered(_)));
        standing(a).cmp(&standing(b)).then(a.time().total_cmp(&b.time()))
    }
}

/// What one run says of an observation, or of a rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    Value(f64),
    /// Nobody counted for it.
    Nobody,
    /// It was no finite number, or the run stopped too soon.
    Unknown,
}

impl Reading {
    pub fn value(self) -> Option<f64> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// A number from each run, whose dependence on the settings a sampled design measures.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Output {
    /// The species.
    pub species: String,
    /// `mean_alive`, or the mean or the last value of an observation: `observe_mean.NAME` or `observe.NAME`.
    pub measure: String,
}

impl Output {
    const MEAN_NUMBER: &str = "mean_alive";

    /// That of a species.
    pub fn mean_number(species: &str) -> Self {
        Self { species: species.to_owned(), measure: Self::MEAN_NUMBER.to_owned() }
    }

    /// The mean of an observation, and its value at the end.
    pub fn of_observation(species: &str, name: &str) -> [Self; 2] {
        [OfObservation::Mean, OfObservation::Value]
            .map(|which| Self { species: species.to_owned(), measure: which.measure(name) })
    }

    /// Whether it is of an observation.
    pub fn is_observed(&self) -> bool {
        self.measure != Self::MEAN_NUMBER
    }

    /// In words, without its species.
    pub fn quantity(&self) -> String {
        let mean = OfObservation::Mean.observation(&self.measure).map(|name| format!("mean {name}"));
        let last = OfObservation::Value.observation(&self.measure).map(|name| format!("{name} at the end"));
        mean.or(last).unwrap_or_else(|| "mean number".to_owned())
    }

    /// What tables call it. A mean number goes by its species alone.
    pub fn label(&self) -> String {
        if self.is_observed() {
            format!("{} ({})", self.species, self.quantity())
        } else {
            self.species.clone()
        }
    }
}

impl Catalogue {
    /// Whether summaries speak of a species: the animals or, where there are none, the plants.
    pub fn is_subject(&self, species: &str) -> bool {
        self.animals.is_empty() || self.animals.contains(species)
    }

    /// Whether they speak of an output: the mean number of such a species, or any observation.
    pub fn shows(&self, output: &Output) -> bool {
        output.is_observed() || self.is_subject(&output.species)
    }

    /// The outcome of a run, from its measures.
    pub fn outcome(&mut self, plan: &Plan, trial: Trial, hit_limit: bool, measures: &[Measure]) -> Outcome {
        // An arm with a tick of its own may start and end a little later than the plan says.
        let start = measures.iter().map(|measure| measure.time).fold(f64::INFINITY, f64::min);
        let time = measures.iter().map(|measure| measure.time).fold(0.0, f64::max);
        let mut values = vec![[f64::NAN; 2]; self.size];
        for Measure { time: own, species, gene, measure, value } in
            measures.iter().filter(|measure| [start, time].contains(&measure.time))
        {
            let of_gene = self
                .places
                .entry(species.clone())
                .or_default()
                .entry(gene.clone().unwrap_or_default())
                .or_default();
            let place = *of_gene.entry(measure.clone()).or_insert(self.size);
            self.size = self.size.max(place + 1);
            values.resize(self.size, [f64::NAN; 2]);
            values[place][usize::from(*own == time)] = *value;
        }
        Outcome { trial, hit_limit, time, is_whole: time >= plan.until, values }
    }

    /// Animals first.
    pub fn species(&self) -> impl Iterator<Item = &str> {
        let others = self.places.keys().filter(|name| !self.animals.contains(*name));
        self.animals.iter().chain(others).map(String::as_str)
    }

    pub(super) fn genes(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self
            .places
            .iter()
            .flat_map(|(species, genes)| genes.keys().map(move |gene| (species.as_str(), gene.as_str())));
        all.filter(|(_, gene)| !gene.is_empty())
    }

    /// The species and the name of each observation that any run has.
    pub fn observations(&self) -> impl Iterator<Item = (&str, &str)> {
        self.places.iter().flat_map(|(species, genes)| {
            let measures = genes.get("").into_iter().flat_map(BTreeMap::keys);
            measures
                .filter_map(|measure| Some((species.as_str(), OfObservation::Censuses.observation(measure)?)))
        })
    }

    /// The causes of which a species has died in any run.
    pub fn causes(&self, species: &str) -> impl Iterator<Item = &str> {
        let measures =
            self.places.get(species).and_then(|genes| genes.get("")).into_iter().flat_map(BTreeMap::keys);
        measures.filter_map(|measure| measure.strip_prefix(DEATH_RATE)?.strip_prefix('.'))
    }

    fn values(&self, run: &Outcome, species: &str, gene: Option<&str>, measure: &str) -> Option<[f64; 2]> {
        run.values.get(*self.places.get(species)?.get(gene.unwrap_or_default())?.get(measure)?).copied()
    }

    /// A measure where a run stopped.
    pub fn end(&self, run: &Outcome, species: &str, gene: Option<&str>, measure: &str) -> Option<f64> {
        Some(self.values(run, species, gene, measure)?[1]).filter(|value| value.is_finite())
    }

    /// A species' `alive` or `mean_alive`, which is 0 if the run does not have it. `None` if the run stopped before that was
    /// known.
    pub fn number(&self, run: &Outcome, species: &str, measure: &str) -> Option<f64> {
        self.end(run, species, None, measure)
            .or(self.end(run, species, None, "peak").is_none().then_some(0.0))
    }

    pub(super) fn death_rate(&self, run: &Outcome, species: &str, cause: &str) -> Reading {
        let own = self.end(run, species, None, &format!("{DEATH_RATE}.{cause}"));
        match (self.number(run, species, "alive"), self.end(run, species, None, DEATH_RATE)) {
            (None, _) => Reading::Unknown,
            (_, None) => Reading::Nobody,
            _ => Reading::Value(own.unwrap_or(0.0)),
        }
    }

    pub(super) fn observed_mean(&self, run: &Outcome, species: &str, name: &str) -> Reading {
        let read = |which: OfObservation| self.end(run, species, None, &which.measure(name));
        // A run may stop early and still leave nothing unknown, if the species is gone for good.
        if read(OfObservation::UndefinedAt).is_some() || self.number(run, species, "alive").is_none() {
            return Reading::Unknown;
        }
        read(OfObservation::Mean).map_or(Reading::Nobody, Reading::Value)
    }

    pub(super) fn observed_at_end(&self, run: &Outcome, species: &str, name: &str) -> Reading {
        let read = |which: OfObservation| self.at_planned_end(run, species, None, &which.measure(name));
        if read(OfObservation::UndefinedAt) == Some(run.time) || self.number(run, species, "alive").is_none()
        {
            return Reading::Unknown;
        }
        read(OfObservation::Value).map_or(Reading::Nobody, Reading::Value)
    }

    /// `None` if the run has no value for it, for whatever reason.
    pub(super) fn output(&self, run: &Outcome, Output { species, measure }: &Output) -> Option<f64> {
        match [OfObservation::Mean, OfObservation::Value].map(|which| which.observation(measure)) {
            [Some(name), _] => self.observed_mean(run, species, name).value(),
            [_, Some(name)] => self.observed_at_end(run, species, name).value(),
            _ => self.number(run, species, measure),
        }
    }

    pub(super) fn at_planned_end(
        &self,
        run: &Outcome,
        species: &str,
        gene: Option<&str>,
        measure: &str,
    ) -> Option<f64> {
        self.end(run, species, gene, measure).filter(|_| run.is_whole)
    }

    pub(super) fn change(
        &self,
        run: &Outcome,
        species: &str,
        gene: Option<&str>,
        measure: &str,
    ) -> Option<f64> {
        let [start, end] = self.values(run, species, gene, measure)?;
        Some(end - start).filter(|change| change.is_finite() && run.is_whole)
    }

    /// `None` if the species had no member in the measured time.
    pub(super) fn fate(&self, run: &Outcome, species: &str, until: f64) -> Option<Fate> {
        self.end(run, species, None, "peak").filter(|&peak| peak > 0.0)?;
        let [alive, last, first] =
            ["alive", "extinct_at", "first_lost_at"].map(|measure| self.end(run, species, None, measure));
        Some(match last.filter(|_| alive.is_none_or(|alive| alive == 0.0)) {
            Some(time) => Fate::Lost(time),
            None if !run.is_whole => Fate::Unknown(run.time),
            None if first.or(last).is_some() => Fate::Recovered(until),
            None => Fate::Lasted(until),
        })
    }

    /// By point of a sampled design: the mean of an output over the replicates of one arm. NaN if there is none, or if
    /// any of them has no value.
    pub fn outputs<'a>(
        &self,
        runs: impl Iterator<Item = &'a Outcome>,
        points: usize,
        output: &Output,
    ) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); points];
        for run in runs {
            let Some((sum, count)) = run.trial.point.and_then(|point| sums.get_mut(point as usize - 1))
            else {
                continue;
            };
            *sum += self.output(run, output).unwrap_or(f64::NAN);
            *count += 1.0;
        }
        sums.into_iter().map(|(sum, count)| sum / count).collect()
    }
}
