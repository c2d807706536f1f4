//! What charts need of each run: numbers over time or over age, kept as one small sample for each place on the axis.

use std::collections::BTreeMap;

use ecotone_lab::findings::at_moments;
use ecotone_lab::gather::{AgeClass, OfObservation};
use ecotone_lab::genomes::GenomeMeasure;
use ecotone_lab::statistics::{Estimate, mean};
use ecotone_store::{Database, StoreError};

use crate::experiment::Results;
use crate::report::palette;

/// Charts tell this many arms apart.
pub(super) const MAX_ARMS_DRAWN: usize = palette::SPECIES.len();

/// Charts take this many replicates of an arm, the first ones.
const MAX_RUNS_DRAWN: u32 = 2000;

/// Places on an axis, each with one value from each run that has it. Times and ages are not negative, so their
/// bits sort as they do.
#[derive(Debug, Default)]
pub(super) struct Curve {
    samples: BTreeMap<u64, Vec<f64>>,
    /// The least and the greatest that a value can be.
    bounds: [f64; 2],
}

fn bounds(measure: &str, name: &str) -> [f64; 2] {
    match measure {
        "surviving" | "inbreeding" => [0.0, 1.0],
        "alive" | "death_rate" | "fecundity" => [0.0, f64::INFINITY],
        _ => GenomeMeasure::most_of(name).map_or([f64::NEG_INFINITY, f64::INFINITY], |most| [0.0, most]),
    }
}

impl Curve {
    pub fn samples(&self) -> impl Iterator<Item = (f64, &[f64])> {
        self.samples.iter().map(|(&place, sample)| (f64::from_bits(place), &sample[..]))
    }

    /// The mean of one of its samples, times a factor.
    pub fn mean(&self, sample: &[f64], factor: f64) -> Option<Estimate> {
        let [least, most] = self.bounds.map(|bound| bound * factor);
        Some(mean(&Vec::from_iter(sample.iter().map(|value| value * factor)))?.within(least, most))
    }
}

/// By measure, species, and gene or observation: the curve of each arm that is drawn.
#[derive(Debug, Default)]
pub(super) struct Curves(BTreeMap<(&'static str, String, String), [Curve; MAX_ARMS_DRAWN]>);

impl Curves {
    pub fn read(database: &Database, results: &Results) -> Result<Self, StoreError> {
        let (plan, mut curves) = (&results.experiment.plan, Self::default());
        let drawn = results.rows.iter().filter(|row| {
            row.digest.is_ok() && row.trial.arm < MAX_ARMS_DRAWN && row.trial.replicate <= MAX_RUNS_DRAWN
        });
        for row in drawn.filter(|_| plan.sampling.is_none()) {
            let mut add = |measure: &'static str, species: &str, gene: &str, place: f64, value: f64| {
                let of_arms = curves.0.entry((measure, species.to_owned(), gene.to_owned())).or_default();
                let curve = &mut of_arms[row.trial.arm];
                curve.bounds = bounds(measure, gene);
                curve.samples.entry(place.to_bits()).or_default().extend(value.is_finite().then_some(value));
            };
            let measures = database.measures(row.run)?;
            for (species, counts) in database.census(row.run)? {
                let counts: Vec<_> = counts.iter().map(|count| [count.time, count.count as f64]).collect();
                for [time, number] in at_moments(plan.until, &species, &counts, &measures) {
                    add("alive", &species, "", time, number);
                }
            }
            for own in &measures {
                if let Some(name) = OfObservation::Value.observation(&own.measure) {
                    add("observed", &own.species, name, own.time, own.value);
                }
                if let Some(measure) =
                    ["allele_mean", "mean", "inbreeding"].into_iter().find(|measure| *measure == own.measure)
                {
                    add(measure, &own.species, own.gene.as_deref().unwrap_or_default(), own.time, own.value);
                }
            }
            for classes in database.life_tables(row.run)?.chunk_by(|a, b| a.species == b.species) {
                // Survival is known only as far as every younger class was lived through, and somebody got past it.
                let (mut surviving, mut reached) = (1.0, 0.0);
                add("surviving", &classes[0].species, "", 0.0, 1.0);
                for class in classes {
                    let &AgeClass { ref species, ages: [from, to], deaths, births, .. } = class;
                    let (rate, survival) =
                        (deaths as f64 / class.exposure, (1.0 - deaths as f64 / class.at_risk).max(0.0));
                    let is_known = from == reached
                        && surviving > 0.0
                        && (survival == 0.0 || to < classes[classes.len() - 1].ages[1]);
                    (surviving, reached) = (if is_known { surviving * survival } else { f64::NAN }, to);
                    add("surviving", species, "", to, surviving);
                    add("death_rate", species, "", to, rate);
                    add("fecundity", species, "", to, births as f64 / class.bearer_exposure);
                }
            }
        }
        // A run in which all had died by some age has no later classes, but counts as 0 in them.
        let survival = curves.0.iter_mut().filter(|((measure, ..), _)| *measure == "surviving");
        for curve in survival.flat_map(|(_, arms)| arms) {
            let mut gone = 0;
            for sample in curve.samples.values_mut() {
                let more = sample.iter().filter(|&&share| share == 0.0).count();
                sample.resize(sample.len() + gone, 0.0);
                gone += more;
            }
        }
        Ok(curves)
    }

    /// Each species and gene that has a measure, with the curve of each arm.
    pub fn of(&self, measure: &'static str) -> impl Iterator<Item = (&str, &str, &[Curve])> {
        let own = self.0.iter().filter(move |((own, ..), _)| *own == measure);
        own.map(|((_, species, gene), curves)| (species.as_str(), gene.as_str(), &curves[..]))
    }

    pub fn get(&self, measure: &'static str, species: &str, gene: &str) -> &[Curve] {
        self.0.get(&(measure, species.to_owned(), gene.to_owned())).map_or(&[], |curves| &curves[..])
    }
}
