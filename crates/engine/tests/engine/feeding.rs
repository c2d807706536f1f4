//! Hunger, thirst, plants, hunting, fleeing and exploring, each in a staged scene, and their order of priority.

use ecotone_engine::Activity::{Drinking, Eating, Exploring, Fleeing, Hunting, SeekingFood, SeekingWater};
use ecotone_engine::{Cause, Cover, Stock, Terrain, Vec2};

use crate::stage::{Describe, SECOND, Stage, assert_near, assert_share, at, terrain};

const THIRSTY: &str = "animals.hare.thirst=true";

/// The sea is west of x = 20, and a lake east of x = 60.
fn between_waters() -> Terrain {
    terrain(|x, _| {
        if x < 20.0 {
            Cover::Sea
        } else if x > 60.0 {
            Cover::Fresh
        } else {
            Cover::Land
        }
    })
}

#[test]
fn meters_drain_by_metabolism_and_the_first_to_run_out_kills() {
    let mut stage = Stage::new(&[THIRSTY, "animals.hare.metabolism=2"]);
    let starving = stage.add("hare", at(50.0, 50.0).food(5.0).water(50.0));
    stage.add("hare", at(50.0, 50.0).food(50.0).water(6.0));
    stage.add("hare", at(50.0, 50.0).food(7.0).water(7.0));
    // 0.1 point a second, down to under 0.1.
    assert_eq!(stage.run_until(60, |stage| stage.find(starving).is_none()), 49 * SECOND + 1);
    stage.run(30 * SECOND);
    assert_eq!((stage.deaths("hare", Cause::Hunger), stage.deaths("hare", Cause::Thirst)), (2, 1));
}

#[test]
fn a_hungry_grazer_walks_to_the_nearest_plant_and_eats_until_full() {
    let mut stage = Stage::new(&["animals.hare.hunger.drain=0"]);
    stage.plant(110.0, 100.0);
    stage.plant(88.0, 100.0);
    let hare = stage.add("hare", at(100.0, 100.0).food(40.0));
    stage.run(1);
    assert_eq!(
        (stage.get(hare).activity(), stage.get(hare).route()),
        (SeekingFood, vec![Vec2::new(110.0, 100.0)])
    );
    stage.run_until(5, |stage| stage.get(hare).activity() == Eating);
    let spot = stage.get(hare).position();
    stage.run(49);
    assert_eq!((stage.get(hare).position(), stage.level(hare, Stock::Food)), (spot, 100.0));
    assert_eq!(stage.stocks("grass").iter().sum::<f64>(), 140.0);
    stage.run(1);
    assert_eq!(stage.get(hare).activity(), Exploring);
}

#[test]
fn food_is_ignored_by_the_fed_and_beyond_sight() {
    let mut stage = Stage::new(&[]);
    stage.plant(100.0, 100.0);
    let hares = [at(105.0, 100.0).food(81.0), at(126.0, 100.0).food(40.0), at(76.0, 100.0).food(79.0)];
    let hares = hares.map(|hare| stage.add("hare", hare));
    stage.run(1);
    assert_eq!(hares.map(|hare| stage.get(hare).activity()), [Exploring, Exploring, SeekingFood]);
}

#[test]
fn a_plant_eaten_bare_is_gone_unless_it_survives_grazing() {
    for (survives, left) in [("false", vec![]), ("true", vec![10.0])] {
        let plant = format!("plants.grass={{ food = 10, regrowth = 0.5, survives_grazing = {survives} }}");
        let mut stage = Stage::new(&[&plant]);
        stage.plant(100.0, 100.0);
        let hare = stage.add("hare", at(100.0, 100.0).food(75.0));
        stage.run_until(3, |stage| stage.get(hare).activity() == Exploring);
        stage.run(25 * SECOND);
        assert_eq!(stage.stocks("grass"), left);
    }
}

#[test]
fn plants_regrow_to_their_ceiling_and_spawn_on_land_up_to_their_limit() {
    let plant = "plants.grass={ food = 20, regrowth = 1.5, regrows_to = 75, limit = 40, spawn = { every = 10, count = 1.5 } }";
    let mut stage = Stage::on(between_waters(), &[plant], 1);
    stage.run(10 * SECOND - 1);
    assert!(stage.stocks("grass").is_empty());
    stage.run(1 + 2 * SECOND);
    assert_eq!(stage.stocks("grass"), [23.0]);
    stage.run(88 * SECOND);
    assert_eq!(stage.stocks("grass").len(), 15);
    stage.run(300 * SECOND);
    assert_eq!(stage.stocks("grass"), [75.0; 40]);
    assert!(stage.items(stage.item_kind("grass")).all(|plant| (20.0..60.0).contains(&plant.position.x)));
}

#[test]
fn a_thirsty_animal_drinks_at_the_nearest_shore_of_water_that_it_can_drink() {
    for (drinkable, shore) in [("[fresh,sea]", 20.0), ("[fresh]", 60.0)] {
        let mut stage = Stage::on(between_waters(), &[THIRSTY, &format!("map.drinkable={drinkable}")], 1);
        let hare = stage.add("hare", at(37.0, 100.0).food(100.0).water(40.0));
        stage.run_until(10, |stage| stage.get(hare).activity() == Drinking);
        assert_near(stage.get(hare).position().x, shore, 2.5);
        let ticks = stage.run_until(20, |stage| stage.get(hare).activity() == Exploring);
        assert_near(ticks, 59.2 / (3.95 / 5.0), 1.5);
        assert!(stage.level(hare, Stock::Water) > 98.9);
    }
}

#[test]
fn eating_comes_before_drinking_but_neither_interrupts_the_other() {
    let mut stage = Stage::on(between_waters(), &[THIRSTY], 1);
    let drinker = stage.add("hare", at(40.0, 100.0).food(20.0).water(20.0));
    stage.run(1);
    stage.plant(40.0, 105.0);
    let eater = stage.add("hare", at(40.0, 100.0).food(20.0).water(20.0));
    stage.run(1);
    assert_eq!([drinker, eater].map(|hare| stage.get(hare).activity()), [SeekingWater, SeekingFood]);
    stage.run_until(20, |stage| stage.level(eater, Stock::Food) > 98.0);
    assert!(stage.level(eater, Stock::Water) < 20.0 && stage.level(drinker, Stock::Food) < 20.0);
}

#[test]
fn a_rule_can_be_told_what_may_interrupt_it() {
    let mind = r#"animals.hare.mind=["flee", "eat", { do = "drink", interrupted_by = ["eat"] }, "explore"]"#;
    let mut stage = Stage::on(between_waters(), &[THIRSTY, mind], 1);
    let hare = stage.add("hare", at(40.0, 100.0).food(20.0).water(20.0));
    stage.run(1);
    stage.add("fox", at(40.0, 120.0).food(100.0));
    stage.run(1);
    assert_eq!(stage.get(hare).activity(), SeekingWater);
    stage.plant(40.0, 95.0);
    stage.run(1);
    assert_eq!(stage.get(hare).activity(), SeekingFood);
}

#[test]
fn prey_drops_its_meal_to_flee_the_nearest_enemy_until_none_is_in_sight() {
    let mut stage = Stage::new(&["animals.fox.speed=0", "animals.wolf.speed=0"]);
    stage.plant(100.0, 100.0);
    let hare = stage.add("hare", at(100.0, 100.0).food(75.0));
    stage.run(5);
    assert_eq!(stage.get(hare).activity(), Eating);
    stage.add("wolf", at(90.0, 100.0).food(100.0));
    stage.add("fox", at(100.0, 76.0).food(100.0));
    stage.run(1);
    assert_eq!(stage.get(hare).activity(), Fleeing);
    // A quarter of chance can turn it by at most asin(1/3).
    assert!(stage.get(hare).heading().x > 0.94);
    stage.run_until(10, |stage| stage.get(hare).activity() == Exploring);
    assert_near(stage.get(hare).position().distance(Vec2::new(90.0, 100.0)), 26.0, 1.0);
}

#[test]
fn a_faster_hunter_kills_and_eats_the_carcass_and_a_slower_one_never_does() {
    for (speed, is_caught) in [(6, true), (3, false)] {
        let settings = [
            &format!("animals.fox.speed={speed}"),
            "animals.hare.carcass={ flesh = 10, yield = 10, rot = 0 }",
            "animals.hare.hunger.drain=0",
        ];
        let mut stage = Stage::new(&settings);
        stage.add("hare", at(30.0, 100.0).food(90.0));
        let fox = stage.add("fox", at(10.0, 100.0).food(40.0));
        stage.run(1);
        assert_eq!(stage.get(fox).activity(), Hunting);
        stage.run(25 * SECOND);
        assert_eq!(stage.deaths("hare", Cause::Predation), u64::from(is_caught));
        if is_caught {
            // The carcass held 90 + 10, and lost a tenth of the 60 or so that the fox gained.
            assert!(stage.level(fox, Stock::Food) > 98.0);
            assert_near(stage.stocks("hare carcass")[0], 94.0, 0.15);
        } else {
            assert_eq!(stage.get(fox).activity(), Hunting, "the lock outlasts sight");
        }
    }
}

#[test]
fn fast_animals_do_not_pass_through_each_other() {
    let mut stage = Stage::new(&["animals.fox.speed=50", "animals.hare={ speed = 50, flees = [] }"]);
    stage.plant(80.0, 100.0);
    stage.add("hare", at(100.0, 100.0).food(10.0));
    stage.add("fox", at(92.0, 100.0).food(10.0));
    stage.run(1);
    assert_eq!(stage.deaths("hare", Cause::Predation), 1);
}

#[test]
fn every_death_leaves_a_carcass_that_rots_feeds_scavengers_and_frightens_nobody() {
    let mut stage = Stage::new(&["animals.hare.scavenges=[fox]", "animals.fox.carcass.flesh=10"]);
    for y in [50.0, 150.0] {
        stage.add("fox", at(100.0, y).food(0.0));
    }
    stage.run(1);
    assert_eq!(stage.stocks("fox carcass"), [9.82, 9.82]);
    let hare = stage.add("hare", at(102.0, 50.0).food(50.0));
    stage.run(5 * SECOND);
    assert!(stage.level(hare, Stock::Food) > 55.0);
    assert_eq!(stage.stocks("fox carcass"), [5.32]);
    stage.run(7 * SECOND);
    assert!(stage.stocks("fox carcass").is_empty());
}

#[test]
fn a_cannibal_hunts_others_of_its_kind_but_not_itself() {
    let mut stage = Stage::new(&["animals.fox.eats=[fox]"]);
    let hungry = stage.add("fox", at(100.0, 100.0).food(10.0));
    stage.run(1);
    assert_eq!(stage.get(hungry).activity(), Exploring);
    let position = stage.get(hungry).position();
    let victim = stage.add("fox", at(position.x, position.y).food(100.0));
    stage.run(1);
    assert!(stage.find(victim).is_none() && stage.find(hungry).is_some());
}

#[test]
fn explorers_keep_full_speed_and_most_of_their_heading() {
    let mut stage = Stage::on(Terrain::flat(500, 500, 2.0), &[], 1);
    let hares: Vec<u64> = (0..400).map(|_| stage.add("hare", at(500.0, 500.0).food(100.0))).collect();
    let poses = |stage: &Stage| {
        hares.iter().map(|&hare| (stage.get(hare).position(), stage.get(hare).heading())).collect::<Vec<_>>()
    };
    let (mut before, mut turns) = (poses(&stage), Vec::new());
    for _ in 0..20 * SECOND {
        stage.run(1);
        let after = poses(&stage);
        for ((from, old), (to, new)) in before.iter().zip(&after) {
            assert_near(from.distance(*to), 0.8, 1e-3);
            assert!(old.dot(*new) > 0.94);
            turns.extend(Some(old.perp_dot(*new)).filter(|turn| turn.abs() > 1e-3));
        }
        before = after;
    }
    // A new goal at the start, and then one for each 25 units.
    assert_near(turns.len() as f64 / 400.0, 4.0, 0.1);
    assert_share(turns.iter().filter(|&&turn| turn > 0.0).count(), turns.len(), 0.5);
}

#[test]
fn no_bite_or_kill_fills_a_meter_past_its_capacity() {
    let mut stage = Stage::new(&[
        "animals.hare.hunger={ drain = 0, intake = 40 }",
        "animals.fox.hunger={ drain = 0, intake = 40 }",
        "animals.hare.speed=0",
    ]);
    stage.plant(100.0, 100.0);
    let hare = stage.add("hare", at(100.0, 100.0).food(79.9));
    stage.run(10 * SECOND);
    assert_eq!(stage.level(hare, Stock::Food), 100.0);
    assert_near(stage.stocks("grass")[0], 100.0 - 20.1, 1e-6);

    let fox = stage.add("fox", at(100.5, 100.0).food(79.9));
    stage.run(20 * SECOND);
    assert_eq!((stage.deaths("hare", Cause::Predation), stage.level(fox, Stock::Food)), (1, 100.0));
}
