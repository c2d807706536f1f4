//! Age stages give their values, and old age kills on its schedule.

use ecotone_engine::{Cause, Newcomer, Observing, Trait};

use crate::stage::{Describe, SECOND, Stage, assert_near, at, built_in};

/// Table 2 of Kiss and Pusztai (2022): sight, speed and metabolism, each with an age in seconds within the stage.
const CHICKEN: [(u32, [f64; 3]); 7] = [
    (7, [19.0, 3.3, 1.0]),
    (8, [20.0, 3.35, 1.7]),
    (75, [22.0, 3.65, 1.9]),
    (224, [23.0, 4.15, 2.0]),
    (225, [25.0, 4.35, 1.9]),
    (562, [22.0, 3.75, 1.65]),
    (563, [18.0, 3.25, 1.15]),
];
const PREDATOR: [(u32, [f64; 3]); 7] = [
    (12, [20.0, 3.0, 1.0]),
    (13, [23.0, 3.55, 1.2]),
    (285, [25.0, 3.85, 1.3]),
    (286, [27.0, 4.05, 1.4]),
    (649, [29.0, 4.2, 1.3]),
    (650, [25.0, 3.7, 1.1]),
    (975, [21.0, 3.2, 0.7]),
];

#[test]
fn the_seven_stages_have_the_values_of_the_published_table() {
    let mut simulation = built_in("animal-farm", &["evolution=off"], 1, Observing::Counts);
    for (species, table) in [CHICKEN, PREDATOR, PREDATOR].into_iter().enumerate() {
        for (stage, (age, [sight, speed, metabolism])) in table.into_iter().enumerate() {
            let id = simulation.release(species, &Newcomer::default().aged(age)).unwrap();
            let animal = simulation.animals(species).find(|animal| animal.id() == id).unwrap();
            assert_eq!(animal.stage(), stage);
            assert_near(animal.get(Trait::Sight), sight, 1e-5);
            assert_near(animal.get(Trait::Speed) * SECOND as f32, speed, 1e-5);
            assert_near(animal.get(Trait::Metabolism), metabolism, 1e-5);
        }
    }
}

#[test]
fn traits_step_at_a_border_or_glide_to_the_end_of_a_stage() {
    let stages = r#"animals.hare.stages={ kit = { until = "10%", sight = 10 }, grown = { sight = 28 } }"#;
    for (is_gradual, expected) in [(false, [10.0, 28.0, 28.0]), (true, [10.0, 10.0, 19.0])] {
        let growth = format!("animals.hare.gradual_growth={is_gradual}");
        let mut stage = Stage::new(&["animals.hare.lifespan=100", stages, &growth]);
        let hare = stage.add("hare", at(100.0, 100.0));
        for (ticks, sight) in [49, 1, 225].into_iter().zip(expected) {
            stage.run(ticks);
            assert_near(stage.get(hare).get(Trait::Sight), sight, 1e-4);
        }
    }
}

#[test]
fn without_old_age_death_comes_exactly_at_the_lifespan() {
    let mut stage = Stage::new(&["animals.hare={ lifespan = 30, old_age = false }"]);
    let hare = stage.add("hare", at(100.0, 100.0));
    assert_eq!(stage.run_until(40, |stage| stage.find(hare).is_none()), 30 * SECOND);
    assert_eq!(stage.deaths("hare", Cause::Age), 1);
}

#[test]
fn the_risk_of_old_age_rises_from_three_quarters_of_the_lifespan() {
    let mut stage = Stage::new(&["animals.hare={ lifespan = 750, hunger = false, mind = [] }"]);
    (0..4000).for_each(|_| _ = stage.add("hare", at(100.0, 100.0).aged(500)));
    let mut ages = Vec::new();
    stage.run_until(250, |stage| {
        ages.extend(stage.events().unwrap().deaths.iter().map(|death| 500.0 + f64::from(death.tick) / 5.0));
        stage.world().alive() == 0
    });

    let (mut surviving, mut mean, mut square) = (1.0, 0.0, 0.0);
    for age in (1..=19).map(|trial| (562.4 + 10.0 * f64::from(trial)).min(750.0)) {
        let dying = surviving * if age < 750.0 { 0.5 * (age - 562.5) / 187.5 } else { 1.0 };
        (surviving, mean, square) = (surviving - dying, mean + dying * age, square + dying * age * age);
    }
    assert!(ages[0] > 562.5);
    assert_near(ages.iter().sum::<f64>() / 4000.0, mean, 4.0 * ((square - mean * mean) / 4000.0).sqrt());
}
