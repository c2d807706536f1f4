//! Numbers over time, across the runs of an arm.

use crate::gather::{MOMENTS, Measure};
use crate::statistics::quantiles;

/// A species' number in one run at each of the times that charts show, as far as that is known. `census` is its
/// number by time, up to where the run stopped. Its measures go on from there, if it was played on without animals.
pub fn at_moments(
    until: f64,
    species: &str,
    census: &[[f64; 2]],
    measures: &[Measure],
) -> impl Iterator<Item = [f64; 2]> + use<> {
    let own = || measures.iter().filter(|own| own.species == species);
    let stopped = census.last().map_or(0.0, |&[time, _]| time);
    let later =
        own().filter(|own| own.measure == "alive" && own.time > stopped).map(|own| [own.time, own.value]);
    let mut numbers: Vec<[f64; 2]> = census.iter().copied().chain(later).collect();
    numbers.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let is_known_to_the_end = own().any(|own| own.measure == "mean_alive");
    let known_until = if is_known_to_the_end { until } else { numbers.last().map_or(0.0, |&[time, _]| time) };
    let times = (0..=MOMENTS).map(move |moment| until * moment as f64 / MOMENTS as f64);
    times.filter(move |&time| time <= known_until + 1e-9).filter_map(move |time| {
        let &[_, number] = numbers[..numbers.partition_point(|&[own, _]| own <= time + 1e-9)].last()?;
        Some([time, number])
    })
}

/// The 10th percentile of a sample that is not empty, its median and its 90th.
pub fn band(sample: &[f64]) -> [f64; 3] {
    quantiles(&mut sample.to_vec(), [0.1, 0.5, 0.9])
}
