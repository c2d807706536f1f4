//! What a sampled design shows: how much each setting matters, and how much is left to chance.

use std::collections::BTreeMap;

use serde::Serialize;

use super::arm::Arm;
use super::outcome::Output;
use crate::design::{Method, Sampling};
use crate::statistics;
use crate::statistics::Estimate;

/// How much an output depends on a factor.
#[derive(Clone, Debug, Serialize)]
pub struct Sensitivity {
    /// What depends on it.
    #[serde(flatten)]
    pub output: Output,
    /// The factor's setting.
    pub factor: String,
    /// By name: `first_order` and `total`, `mu_star` and `sigma`, or `rank_correlation`.
    pub indices: BTreeMap<&'static str, Estimate>,
}

/// How much of the variance of an output is left when all settings are known.
#[derive(Clone, Debug, Serialize)]
pub struct Chance {
    /// What varies.
    #[serde(flatten)]
    pub output: Output,
    /// From 0 to 1.
    pub share: Estimate,
}

impl Arm<'_> {
    /// Nothing, if any run has no value for the output: such runs are no random part of a design.
    pub(super) fn sensitivity(
        &self,
        sampling: &Sampling,
        output: &Output,
    ) -> (Vec<Sensitivity>, Option<Chance>) {
        let (points, factors) = (sampling.points(self.plan.seed), sampling.factors.len());
        let mut outputs: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
        for (&(point, replicate), run) in self.runs {
            let Some(value) = self.catalogue.output(run, output) else {
                return (Vec::new(), None);
            };
            let own = outputs.entry(replicate).or_insert_with(|| vec![f64::NAN; points.len()]);
            point.and_then(|point| own.get_mut(point as usize - 1)).into_iter().for_each(|own| *own = value);
        }
        let outputs: Vec<Vec<f64>> = outputs.into_values().collect();
        let of_factor = |number: usize| {
            let factor = &sampling.factors[number];
            // A setting that takes whole numbers does not move by quite the share that the design asks for.
            let [low, high] = factor.range;
            let values: Vec<f64> =
                points.iter().map(|point| (factor.at(point[number]) - low) / (high - low)).collect();
            let indices = match sampling.method {
                Method::Sobol => ["first_order", "total"]
                    .into_iter()
                    .zip(statistics::sobol(&outputs, factors, number)?)
                    .collect(),
                Method::Morris => ["mu_star", "sigma"]
                    .into_iter()
                    .zip(statistics::morris(&values, &outputs, factors)?)
                    .collect(),
                Method::LatinHypercube => {
                    let means = self.catalogue.outputs(self.runs.values().copied(), points.len(), output);
                    [("rank_correlation", statistics::rank_correlation(&values, &means)?)].into()
                }
            };
            Some(Sensitivity { output: output.clone(), factor: factor.key.clone(), indices })
        };
        let chance = statistics::chance(&outputs, sampling.points_per_sample() as usize);
        (
            (0..factors).filter_map(of_factor).collect(),
            chance.map(|share| Chance { output: output.clone(), share }),
        )
    }
}
