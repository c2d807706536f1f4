//! How much each factor of a sampled design matters. Outputs come in the order of the design's points, and are
//! NaN where a run is missing. A block of points with such a gap is left out whole.

use super::{Estimate, Z, average, quantiles, variance};
use crate::draw;

const RESAMPLES: u64 = 1000;

/// A statistic of some blocks, with the percentile interval from resampling them.
fn bootstrap<T: Copy>(blocks: &[T], statistic: impl Fn(&[T]) -> f64) -> Option<Estimate> {
    let value = Some(statistic(blocks)).filter(|value| value.is_finite() && blocks.len() > 1)?;
    let resampled = (0..RESAMPLES).map(|round| {
        let pick = |place: usize| blocks[(draw(0, [round, place as u64]) % blocks.len() as u64) as usize];
        statistic(&(0..blocks.len()).map(pick).collect::<Vec<_>>())
    });
    let mut resampled: Vec<f64> = resampled.filter(|value| value.is_finite()).chain([value]).collect();
    let [low, high] = quantiles(&mut resampled, [0.025, 0.975]);
    Some(Estimate { value, low, high, n: blocks.len() })
}

/// A factor's first-order and total Sobol index, by the estimators of Saltelli and of Jansen. Each block of
/// outputs is of a point A, a point B, and A with each factor in turn taken from B.
pub fn sobol(outputs: &[f64], factors: usize, factor: usize) -> Option<[Estimate; 2]> {
    let whole =
        outputs.chunks_exact(factors + 2).filter(|block| block.iter().all(|output| output.is_finite()));
    let blocks: Vec<[f64; 3]> = whole.map(|block| [block[0], block[1], block[2 + factor]]).collect();
    let index = |term: fn([f64; 3]) -> f64| {
        bootstrap(&blocks, |blocks| {
            let base: Vec<f64> = blocks.iter().flat_map(|&[a, b, _]| [a, b]).collect();
            // Without centring, a large mean would swamp the first-order estimate with noise.
            let centre = average(&base);
            let terms: Vec<f64> =
                blocks.iter().map(|block| term(block.map(|output| output - centre))).collect();
            average(&terms) / variance(&base)
        })
    };
    Some([index(|[a, b, mixed]| b * (mixed - a))?, index(|[a, _, mixed]| (a - mixed) * (a - mixed) / 2.0)?])
}

/// Morris's measures of a factor: the mean size of its elementary effects, and their standard deviation. An effect
/// is the change of the output over the factor's whole range. `points` are in the unit cube, and each block is a
/// trajectory that changes one factor at each step.
pub fn morris(points: &[Vec<f64>], outputs: &[f64], factor: usize) -> Option<[Estimate; 2]> {
    let length = points.first()?.len() + 1;
    let trajectories = points.chunks_exact(length).zip(outputs.chunks_exact(length));
    let effects = trajectories
        .filter(|(_, outputs)| outputs.iter().all(|output| output.is_finite()))
        .filter_map(|(points, outputs)| {
            let step = points.windows(2).position(|pair| pair[0][factor] != pair[1][factor])?;
            Some((outputs[step + 1] - outputs[step]) / (points[step + 1][factor] - points[step][factor]))
        });
    let effects: Vec<f64> = effects.collect();
    let size =
        |effects: &[f64]| effects.iter().map(|effect| effect.abs()).sum::<f64>() / effects.len() as f64;
    Some([bootstrap(&effects, size)?, bootstrap(&effects, |effects| variance(effects).sqrt())?])
}

/// Spearman's correlation, with the Fisher interval of Bonett and Wright.
pub fn rank_correlation(inputs: &[f64], outputs: &[f64]) -> Option<Estimate> {
    let (x, y): (Vec<f64>, Vec<f64>) =
        inputs.iter().zip(outputs).filter(|(_, output)| output.is_finite()).unzip();
    let (x, y, n) = (ranks(&x), ranks(&y), x.len());
    let middle = (n as f64 + 1.0) / 2.0;
    let covariance =
        x.iter().zip(&y).map(|(x, y)| (x - middle) * (y - middle)).sum::<f64>() / (n as f64 - 1.0);
    let value = Some(covariance / (variance(&x) * variance(&y)).sqrt())
        .filter(|value| value.is_finite() && n > 3)?
        .clamp(-1.0, 1.0);
    let margin = Z * ((1.0 + value * value / 2.0) / (n as f64 - 3.0)).sqrt();
    let [low, high] = [-margin, margin].map(|margin| libm::tanh(libm::atanh(value) + margin));
    Some(Estimate { value, low, high, n })
}

/// From 1. Ties share the mean of their places.
fn ranks(sample: &[f64]) -> Vec<f64> {
    let mut sorted = sample.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        (sorted.partition_point(|own| own < value) + sorted.partition_point(|own| own <= value) + 1) as f64
            / 2.0
    };
    sample.iter().map(rank).collect()
}
