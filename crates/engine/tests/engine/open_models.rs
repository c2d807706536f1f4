//! The built-in scenarios that are made of expressions alone show what they say.

use crate::stage::Stage;

fn start(name: &str, settings: &[&str]) -> Stage {
    Stage::of(&format!("extends = '{name}'"), settings, 101)
}

/// The mean of a species' observations, taken every so many ticks.
fn observed(stage: &mut Stage, species: &str, every: u32, times: u32) -> Vec<f64> {
    let samples = Vec::from_iter((0..times).map(|_| {
        stage.run(every);
        stage.observations(stage.kind(species))
    }));
    let mean =
        |column: usize| samples.iter().map(|row| row[column].unwrap().mean).sum::<f64>() / f64::from(times);
    (0..samples[0].len()).map(mean).collect()
}

#[test]
fn birds_fly_one_way_only_when_the_noise_is_low() {
    let [calm, noisy] = [0.5, 5.5].map(|noise| {
        let mut stage = start("flock", &["scale=0.25", &format!("parameters.noise={noise}")]);
        stage.run(300);
        observed(&mut stage, "bird", 10, 10)[0]
    });
    assert!(calm > 0.8 && noisy < 0.2, "{calm}, {noisy}");
}

#[test]
fn the_flow_of_traffic_rises_with_its_density_and_then_falls() {
    let [few, some, many] = [0.1, 1.0, 50.0].map(|rate| {
        let mut stage = start("traffic", &["animals.car.founders=0", &format!("natives.rate={rate}")]);
        stage.run(2000);
        (observed(&mut stage, "car", 10, 100)[0], stage.all("car").len())
    });
    assert!(
        few.1 < some.1 && some.1 < many.1 && some.0 > 1.3 * few.0.max(many.0),
        "{few:?}, {some:?}, {many:?}"
    );
}

#[test]
fn jams_travel_backwards() {
    let mut stage = start("traffic", &["natives.rate=4"]);
    stage.run(1000);
    // Where cars stand in a street that runs east, every tenth step.
    let standing = Vec::from_iter((0..400).map(|_| {
        stage.run(10);
        stage.ask("car", "if(biomes.highway and not moving, floor(x), -99)")
    }));
    let shifted_by = |cells: f64| {
        let matches = |pair: &[Vec<f64>]| {
            pair[0].iter().filter(|&&x| x > 0.0 && pair[1].contains(&(x + cells))).count()
        };
        standing.windows(2).map(matches).sum::<usize>()
    };
    let likeliest = (-12..=12).max_by_key(|&cells| shifted_by(cells.into())).unwrap();
    assert!(likeliest < -1 && shifted_by(likeliest.into()) > 500, "{likeliest}");
}

#[test]
fn robots_come_to_deliver_more_but_not_if_their_networks_are_shuffled() {
    let [on, shuffled] = ["on", "shuffled"].map(|evolution| {
        let mut stage = start("delivery", &[&format!("evolution='{evolution}'")]);
        let first = observed(&mut stage, "robot", 199, 1)[0];
        stage.run(15 * 200);
        (first, observed(&mut stage, "robot", 200, 3)[0])
    });
    assert!(on.1 > 3.0 * on.0 && shuffled.1 < 1.5 * shuffled.0, "{on:?}, {shuffled:?}");
}

#[test]
fn grazers_come_to_forage_and_flee_but_not_if_their_networks_are_shuffled() {
    let [on, shuffled] = [("on", 4000), ("shuffled", 400)].map(|(evolution, ticks)| {
        let mut stage = start("brains", &[&format!("evolution='{evolution}'")]);
        stage.run(ticks);
        observed(&mut stage, "grazer", 20, 40)
    });
    assert!(
        on.iter().all(|&own| own > 0.25) && shuffled.iter().all(|own| own.abs() < 0.2),
        "{on:?}, {shuffled:?}"
    );
}
