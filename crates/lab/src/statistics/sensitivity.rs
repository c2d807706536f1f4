//! How much each factor of a sampled design matters.
//!
//! Any change of a setting sends a run down another path of chance, so two runs differ even if the setting does not
//! matter. An effect is therefore measured by products of differences from different replicates, in which chance
//! averages out. Where chance plays no part, that gives the usual estimators.

use super::estimates::{Estimate, Z, average, quantiles, variance};
use crate::draw;

const RESAMPLES: u64 = 1000;

/// By replicate, the output at each point of the design. It is NaN where a run has not been done.
pub type Outputs = [Vec<f64>];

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

/// Each block of points that at least two replicates have whole, with its number and those replicates' outputs.
fn blocks(outputs: &Outputs, length: usize) -> impl Iterator<Item = (usize, Vec<&[f64]>)> {
    let block = move |number: usize| {
        let replicates = outputs.iter().map(|own| &own[number * length..][..length]);
        (number, replicates.filter(|own| own.iter().all(|output| output.is_finite())).collect::<Vec<_>>())
    };
    (0..outputs.first().map_or(0, Vec::len) / length)
        .map(block)
        .filter(|(_, replicates)| replicates.len() > 1)
}

/// The mean product of one replicate's first value and another's second.
fn across(pairs: impl Iterator<Item = [f64; 2]>) -> f64 {
    let [count, first, second, own] = pairs.fold([0.0; 4], |[count, first, second, own], [x, y]| {
        [count + 1.0, first + x, second + y, own + x * y]
    });
    (first * second - own) / (count * (count - 1.0))
}

fn means<const N: usize>(terms: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|at| terms.iter().map(|own| own[at]).sum::<f64>() / terms.len() as f64)
}

/// The mean of a term of each block, as a share of the variance of one run's output. The term is given the block's
/// replicates less the mean of all outputs, and the variance is of the first `points` of each block.
fn share_of_variance(
    outputs: &Outputs,
    [length, points]: [usize; 2],
    term: impl Fn(&[Vec<f64>]) -> f64,
) -> Option<Estimate> {
    // Without centring, a large mean would swamp a product with noise.
    let centre = average(&Vec::from_iter(blocks(outputs, length).flat_map(|(_, own)| own.concat())));
    let of_block = |(_, replicates): (usize, Vec<&[f64]>)| {
        let centred: Vec<Vec<f64>> =
            replicates.iter().map(|own| own.iter().map(|output| output - centre).collect()).collect();
        let powers = centred.iter().flat_map(|own| &own[..points]).map(|output| [*output, output * output]);
        let [mean, square] = means(&Vec::from_iter(powers));
        [term(&centred), mean, square]
    };
    let share = |terms: &[[f64; 3]]| {
        let [term, mean, square] = means(terms);
        // What rounding leaves of no variance must not pass for some.
        if square - mean * mean > 1e-18 * centre * centre { term / (square - mean * mean) } else { f64::NAN }
    };
    Some(bootstrap(&Vec::from_iter(blocks(outputs, length).map(of_block)), share)?.within(0.0, 1.0))
}

/// The share of the variance of one run's output that is left when all settings are known. `length` is that of a block.
pub fn chance(outputs: &Outputs, length: usize) -> Option<Estimate> {
    share_of_variance(outputs, [length; 2], |replicates| {
        let at = |point: usize| variance(&Vec::from_iter(replicates.iter().map(|own| own[point])));
        average(&Vec::from_iter((0..length).map(at)))
    })
}

/// A factor's first-order and total Sobol index, by the estimators of Saltelli and of Jansen. Each block of
/// outputs is of a point A, a point B, and A with each factor in turn taken from B.
pub fn sobol(outputs: &Outputs, factors: usize, factor: usize) -> Option<[Estimate; 2]> {
    let index = |term: fn(f64, f64) -> [f64; 2]| {
        share_of_variance(outputs, [factors + 2, 2], |replicates| {
            across(replicates.iter().map(|own| term(own[1], own[2 + factor] - own[0])))
        })
    };
    Some([index(|b, change| [b, change])?, index(|_, change| [change, change / 2.0])?])
}

/// Morris's measures of a factor: the mean size of its elementary effects, and their standard deviation. An effect
/// is the change of the output over the factor's whole range. `values` are the factor's at each point, as shares of
/// that range, and each block is a trajectory that changes one of the factors at each step.
pub fn morris(values: &[f64], outputs: &Outputs, factors: usize) -> Option<[Estimate; 2]> {
    let of_trajectory = |(number, replicates): (usize, Vec<&[f64]>)| {
        let values = &values[number * (factors + 1)..][..=factors];
        let step = values.windows(2).position(|pair| pair[0] != pair[1])?;
        let effects = Vec::from_iter(
            replicates.iter().map(|own| (own[step + 1] - own[step]) / (values[step + 1] - values[step])),
        );
        let sum: f64 = effects.iter().sum();
        // Each replicate gives a size, and the others its sign, so that mere noise has no size on average.
        let size = |&own: &f64| if sum == own { 0.0 } else { own * (sum - own).signum() };
        Some([
            average(&Vec::from_iter(effects.iter().map(size))),
            average(&effects),
            across(effects.iter().map(|&own| [own; 2])),
        ])
    };
    let terms: Vec<[f64; 3]> = blocks(outputs, factors + 1).filter_map(of_trajectory).collect();
    let spread = |terms: &[[f64; 3]]| {
        let noise =
            terms.iter().map(|[_, mean, square]| mean * mean - square).sum::<f64>() / terms.len() as f64;
        (variance(&Vec::from_iter(terms.iter().map(|own| own[1]))) - noise).max(0.0).sqrt()
    };
    Some([bootstrap(&terms, |terms| means(terms)[0])?.within(0.0, f64::INFINITY), bootstrap(&terms, spread)?])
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
