//! What a scenario observes, in one arm. An observation can lack a value for two reasons. Where nobody counts for it, there
//! is nothing to know, and the run is left out. Where it is no number, or the run was cut short, the value is unknown, and
//! the other runs are no fair sample.

use serde::Serialize;

use super::arm::{Arm, Compared};
use super::outcome::{Outcome, Reading};
use crate::gather::OfObservation;
use crate::genomes::GenomeMeasure;

/// One observation in one arm. In a sampled design it has only the counts of runs.
#[derive(Clone, Debug, Serialize)]
pub struct ObservationFindings {
    /// The species that it is of.
    pub species: String,
    /// As in the scenario.
    pub name: String,
    /// Its mean over the censuses of the measured time at which anybody counts.
    pub mean: Compared,
    /// Its value at the end.
    pub at_end: Compared,
    /// The runs in which nobody ever counted.
    pub nobody_ever: usize,
    /// Those in which nobody did at the end.
    pub nobody_at_end: usize,
    /// Those in which it was no finite number at some census.
    pub undefined: usize,
}

impl Arm<'_> {
    pub(super) fn observations(&self) -> Vec<ObservationFindings> {
        let catalogue = self.catalogue;
        let of_observation = |(species, name): (&str, &str)| {
            let runs_with = |which: OfObservation| {
                self.sample(|run| catalogue.end(run, species, None, &which.measure(name))).len()
            };
            let mean = |run: &Outcome| catalogue.observed_mean(run, species, name);
            let at_end = |run: &Outcome| catalogue.observed_at_end(run, species, name);
            let bounded = |own: Compared| GenomeMeasure::most_of(name).map_or(own, |most| own.up_to(most));
            (runs_with(OfObservation::Censuses) > 0).then(|| ObservationFindings {
                species: species.to_owned(),
                name: name.to_owned(),
                mean: bounded(self.compare_readings(mean)),
                at_end: bounded(self.compare_readings(at_end)),
                nobody_ever: self.runs.values().filter(|run| mean(run) == Reading::Nobody).count(),
                nobody_at_end: self.runs.values().filter(|run| at_end(run) == Reading::Nobody).count(),
                undefined: runs_with(OfObservation::UndefinedAt),
            })
        };
        catalogue.observations().filter_map(of_observation).collect()
    }
}
