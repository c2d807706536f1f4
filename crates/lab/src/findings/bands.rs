//! Numbers over time, across the runs of an arm.

use crate::gather::Measure;
use crate::statistics::quantiles;

/// The intervals into which the time of an experiment is cut for its charts.
const MOMENTS: usize = 150;

/// A species' number in one run at each of the times that charts show, as far as that is known. `census` is its
/// number by time, up to where the run stopped.
pub fn at_moments<'a>(
    until: f64,
    species: &str,
    census: &'a [[f64; 2]],
    measures: &[Measure],
) -> impl Iterator<Item = [f64; 2]> + 'a {
    let is_known_to_the_end = measures.iter().any(|own| own.species == species && own.measure == "alive");
    let stopped = census.last().map_or(0.0, |&[time, _]| time);
    let times = (0..=MOMENTS).map(move |moment| until * moment as f64 / MOMENTS as f64);
    times.filter(move |&time| time <= stopped + 1e-9 || is_known_to_the_end).filter_map(|time| {
        let &[_, number] = census[..census.partition_point(|&[own, _]| own <= time + 1e-9)].last()?;
        Some([time, number])
    })
}

/// The 10th percentile of a sample that is not empty, its median and its 90th.
pub fn band(sample: &[f64]) -> [f64; 3] {
    quantiles(&mut sample.to_vec(), [0.1, 0.5, 0.9])
}
