//! Contests are settled by lot: id, row and a species' place in the model give no edge, and a death costs
//! nobody a turn.

use ecotone_engine::{Activity, Cause, Cover, Stock, Terrain, Vec2};

use crate::stage::{Describe, Stage, assert_near, assert_share, at, terrain};

const TRIALS: usize = 400;

fn small_stage(settings: &[&str], seed: usize) -> Stage {
    Stage::on(Terrain::flat(10, 10, 2.0), settings, seed as u64)
}

#[test]
fn the_last_bite_goes_to_either_eater() {
    let first_wins = (0..TRIALS).filter(|&seed| {
        let mut stage = small_stage(&["plants.grass.food=1"], seed);
        stage.plant(10.0, 10.0);
        let hares = [9.5, 10.5].map(|x| stage.add("hare", at(x, 10.0).food(50.0)));
        stage.run(1);
        let [first, second] = hares.map(|hare| stage.level(hare, Stock::Food));
        assert_near((first - second).abs(), 1.0, 1e-9);
        first > second
    });
    assert_share(first_wins.count(), TRIALS, 0.5);
}

#[test]
fn two_hunters_of_different_species_make_one_kill_and_either_may_make_it() {
    let settings = [
        "animals.hare.speed=0",
        "animals.wolf.eats=[hare]",
        "animals.fox.feeding.second_helping=0",
        "animals.wolf.feeding.second_helping=0",
    ];
    let fox_wins = (0..TRIALS).filter(|&seed| {
        let mut stage = small_stage(&settings, seed);
        stage.add("hare", at(10.0, 10.0));
        let hunters =
            [stage.add("fox", at(9.0, 10.0).food(50.0)), stage.add("wolf", at(11.0, 10.0).food(50.0))];
        stage.run(2);
        assert_eq!((stage.deaths("hare", Cause::Predation), stage.stocks("hare carcass").len()), (1, 1));
        let [fox, wolf] = hunters.map(|hunter| stage.get(hunter).activity() == Activity::Eating);
        assert_ne!(fox, wolf);
        fox
    });
    assert_share(fox_wins.count(), TRIALS, 0.5);
}

#[test]
fn equally_near_food_is_chosen_by_lot() {
    let goes_west = (0..TRIALS).filter(|&seed| {
        let mut stage = small_stage(&[], seed);
        stage.plant(5.0, 10.0);
        stage.plant(15.0, 10.0);
        let hare = stage.add("hare", at(10.0, 10.0).food(50.0));
        stage.run(1);
        stage.get(hare).position().x < 10.0
    });
    assert_share(goes_west.count(), TRIALS, 0.5);
}

#[test]
fn every_survivor_acts_exactly_once_while_others_die() {
    let mut stage = Stage::new(&["animals.hare.hunger.drain=5"]);
    let hares: Vec<u64> =
        (1..=90).map(|food| stage.add("hare", at(100.0, 100.0).food(food.into()))).collect();
    for tick in 1..=80 {
        stage.run(1);
        assert_eq!(stage.all("hare").len(), 90 - tick);
        for (number, &hare) in hares.iter().enumerate().skip(tick) {
            assert_near(stage.level(hare, Stock::Food), (number + 1 - tick) as f64, 1e-9);
        }
    }
}

#[test]
fn senses_and_movement_cross_a_wrapped_edge() {
    let mut stage = Stage::on(terrain(|_, _| Cover::Land), &["map.edges=wrap"], 1);
    stage.plant(4.0, 0.0);
    let hare = stage.add("hare", at(196.0, 0.0).food(50.0));
    let ticks = stage.run_until(5, |stage| stage.get(hare).activity() == Activity::Eating);
    assert_eq!(ticks, 10);

    let prey = stage.add("hare", at(100.0, 199.0).food(100.0));
    stage.add("fox", at(100.0, 10.0).food(100.0));
    stage.run(1);
    assert!(stage.get(prey).heading().dot(Vec2::NEG_Y) > 0.9);
}
