//! `brains`, `flock`, `traffic` and `delivery`, which are made of expressions alone, show what they say.

use std::process::ExitCode;

use claims::statistics::{Interval, mean};
use claims::{Trial, count, run_to, scenario, species, start};
use ecotone_engine::{Observing, Simulation};

const SEEDS: u64 = 10;

/// The mean of each observation of a species over some samples, of which the first is at a tick.
fn observed<const N: usize>(
    run: &mut Simulation,
    name: &str,
    first: u32,
    every: u32,
    samples: u32,
) -> [f64; N] {
    let samples = Vec::from_iter((0..samples).map(|sample| {
        run_to(run, first + sample * every);
        run.observations(species(run, name))
    }));
    std::array::from_fn(|column| {
        mean(&Vec::from_iter(samples.iter().filter_map(|row| Some(row[column]?.mean))))
    })
}

fn begin(name: &str, settings: &[&str], seed: u64) -> Simulation {
    start(&scenario(name, settings), seed, Observing::Counts)
}

/// How straight grazers head for food and from danger, in the 200 s from a time.
fn grazers(evolution: &str, seconds: u32, seed: u64) -> [f64; 2] {
    observed(&mut begin("brains", &[&format!("evolution={evolution}")], seed), "grazer", 4 * seconds, 20, 40)
}

/// The order of the flock in the last tenth of so many steps.
fn order(noise: f64, scale: f64, steps: u32, seed: u64) -> f64 {
    let mut run = begin("flock", &[&format!("scale={scale}"), &format!("parameters.noise={noise}")], seed);
    observed::<1>(&mut run, "bird", steps / 10 * 9, steps / 100, 10)[0]
}

/// The cars in a city that started empty, and their flow in the last 1,000 of 3,000 steps.
fn cars_and_flow(rate: f64, seed: u64) -> [f64; 2] {
    let mut run = begin("traffic", &["animals.car.founders=0", &format!("natives.rate={rate}")], seed);
    let [flow] = observed(&mut run, "car", 2000, 10, 100);
    [count(&run, "car") as f64, flow]
}

/// The cells per step by which the pattern of standing cars most likely shifts east, along the highway.
fn jam_speed(seed: u64) -> f64 {
    const LAG: u32 = 10;
    let city = scenario("traffic", &["natives.rate=4"]);
    let standing =
        city.expression(0, "if(biomes.highway and not moving, floor(x), -99)").expect("it has these names");
    let mut run = start(&city, seed, Observing::Counts);
    let moments = Vec::from_iter((100..500).map(|moment| {
        run_to(&mut run, moment * LAG);
        run.evaluate(0, &[&standing]).concat()
    }));
    let matches = |&cells: &i32| {
        let of_pair = |pair: &[Vec<f64>]| {
            pair[0].iter().filter(|&&x| x > 0.0 && pair[1].contains(&(x + f64::from(cells)))).count()
        };
        moments.windows(2).map(of_pair).sum::<usize>()
    };
    // A tie, as when nobody ever stands, goes to the last.
    (-12..=12).max_by_key(matches).map_or(0.0, f64::from) / f64::from(LAG)
}

/// Deliveries per robot in the first shift, and in the last of so many.
fn deliveries(evolution: &str, shifts: u32, seed: u64) -> [f64; 2] {
    let mut run = begin("delivery", &[&format!("evolution={evolution}")], seed);
    [1, shifts].map(|shift| observed::<1>(&mut run, "robot", shift * 200 - 1, 1, 1)[0])
}

fn columns<const N: usize>(runs: &[[f64; N]]) -> [Interval; N] {
    std::array::from_fn(|column| Interval::of(&Vec::from_iter(runs.iter().map(|run| run[column]))))
}

fn exceeds(a: Interval, b: Interval) -> bool {
    a.mean - a.margin > b.mean + b.margin
}

fn main() -> ExitCode {
    let mut trial = Trial::from_arguments();
    if trial.wants("brains") {
        let [on, shuffled, early] = [("on", 2800), ("shuffled", 2800), ("shuffled", 100)]
            .map(|(evolution, from)| trial.over_seeds(SEEDS, |seed| grazers(evolution, from, seed)));
        let lasting = shuffled.iter().filter(|run| run[0].is_finite()).count();
        let (on, early) = (columns(&on), columns(&early));
        for (column, name) in ["heading for food", "heading from danger"].into_iter().enumerate() {
            let figures = format!("{name}: on {}, shuffled {} at 100 s", on[column], early[column]);
            trial.require("brains", exceeds(on[column], early[column]), figures);
        }
        println!("{:12} shuffled grazers last in {lasting} of {SEEDS} seeds: {shuffled:.2?}", "");
    }
    if trial.wants("flock") {
        let noises = [0.5, 1.0, 2.0, 3.0, 4.0, 5.0];
        let orders =
            columns(&trial.over_seeds(SEEDS, |seed| noises.map(|noise| order(noise, 1.0, 1000, seed))));
        noises
            .iter()
            .zip(orders)
            .for_each(|(noise, order)| println!("{:12} noise {noise}: order {order}", ""));
        trial.require(
            "flock",
            orders[0].mean > 0.8 && orders[5].mean < 0.1,
            "order sets in as noise falls".to_owned(),
        );
    }
    if trial.wants("traffic") {
        let rates = [0.05, 0.25, 1.0, 5.0, 50.0];
        let points = rates.map(|rate| columns(&trial.over_seeds(SEEDS, |seed| cars_and_flow(rate, seed))));
        rates
            .iter()
            .zip(points)
            .for_each(|(rate, [cars, flow])| println!("{:12} rate {rate}: {cars} cars, flow {flow}", ""));
        let [few, some, many] = [0, 2, 4].map(|point| points[point][1]);
        trial.require(
            "traffic",
            exceeds(some, few) && exceeds(some, many),
            "flow rises and then falls".to_owned(),
        );
        let speed = Interval::of(&trial.over_seeds(SEEDS, jam_speed));
        trial.require("traffic", speed.is_negative(), format!("jams travel at {speed} cells per step"));
    }
    if trial.wants("delivery") {
        let [on, shuffled] = ["on", "shuffled"]
            .map(|evolution| columns(&trial.over_seeds(SEEDS, |seed| deliveries(evolution, 40, seed))));
        let figures = format!("on {} to {}; shuffled {} to {}", on[0], on[1], shuffled[0], shuffled[1]);
        trial.require("delivery", exceeds(on[1], on[0]) && !exceeds(shuffled[1], shuffled[0]), figures);
    }
    trial.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEED: u64 = 101;

    #[test]
    fn grazers_come_to_forage_and_flee_but_not_if_their_networks_are_shuffled() {
        let (on, shuffled) = (grazers("on", 1000, SEED), grazers("shuffled", 100, SEED));
        assert!(
            on.iter().all(|&own| own > 0.25) && shuffled.iter().all(|own| own.abs() < 0.2),
            "{on:?}, {shuffled:?}"
        );
    }

    #[test]
    fn birds_fly_one_way_only_when_the_noise_is_low() {
        let [calm, noisy] = [0.5, 5.5].map(|noise| order(noise, 0.25, 400, SEED));
        assert!(calm > 0.8 && noisy < 0.2, "{calm}, {noisy}");
    }

    #[test]
    fn the_flow_of_traffic_rises_with_its_density_and_then_falls_and_jams_travel_backwards() {
        let [few, some, many] = [0.1, 1.0, 50.0].map(|rate| cars_and_flow(rate, SEED));
        assert!(
            few[0] < some[0] && some[0] < many[0] && some[1] > 1.3 * few[1].max(many[1]),
            "{few:?}, {some:?}, {many:?}"
        );
        assert!(jam_speed(SEED) < -0.1);
    }

    #[test]
    fn robots_come_to_deliver_more_but_not_if_their_networks_are_shuffled() {
        let [on, shuffled] = ["on", "shuffled"].map(|evolution| deliveries(evolution, 18, SEED));
        assert!(on[1] > 3.0 * on[0] && shuffled[1] < 1.5 * shuffled[0], "{on:?}, {shuffled:?}");
    }
}
