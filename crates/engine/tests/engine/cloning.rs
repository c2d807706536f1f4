//! Breeding alone, the cycles of plants and animals, crowding, paying for young, and immigration.

use ecotone_engine::mechanisms::mating::MatingState;
use ecotone_engine::{Newcomer, Stock, Stop};

use crate::stage::{Describe, LATTICE, SECOND, Stage, assert_near, assert_share, at};

fn born(stage: &Stage) -> u64 {
    stage.world().tallies()[stage.kind("hare")].born
}

#[test]
fn plants_multiply_by_their_share_on_their_own_cycle() {
    let grass = "plants.grass={ founders = 100, spawn = { every = 6, offset = 2, share = '10%' } }";
    let mut stage = Stage::of(LATTICE, &[grass], 1);
    for (ticks, plants) in [(1, 100), (1, 110), (5, 110), (1, 121)] {
        stage.run(ticks);
        assert_eq!(stage.stocks("grass").len(), plants);
    }
}

#[test]
fn an_exact_share_of_those_over_the_threshold_divide_on_their_cycle_and_pay() {
    let hare = "animals.hare={ cloning = { every = 5, offset = 3, chance = '25%', exact_share = true }, hunger = { breed_above = 60, birth_cost = 30, newborn = 40 } }";
    let mut stage = Stage::of(LATTICE, &[hare], 1);
    for food in [59.0, 60.0] {
        (0..40).for_each(|_| _ = stage.add("hare", at(4.5, 4.5).food(food)));
    }
    stage.run(2);
    assert_eq!(born(&stage), 0);
    stage.run(1);
    let with = |food: f64| {
        stage.all("hare").iter().filter(|hare| stage.level(hare.id(), Stock::Food) == food).count()
    };
    assert_eq!([with(59.0), with(60.0), with(30.0), with(40.0)], [40, 30, 10, 10]);
    stage.run(4);
    assert_eq!(born(&stage), 10);
}

#[test]
fn a_chance_by_age_splits_the_parent_and_places_the_copy_at_its_distance() {
    let mut stage = Stage::new(&[
        "animals.hare={ mind = [], hunger.drain = 0, cloning = { every = 10, by_age = true, chance = 0.3, split = 0.25, distance = 7 } }",
    ]);
    for age in [3, 8] {
        (0..1000).for_each(|_| _ = stage.add("hare", at(100.0, 100.0).food(80.0).aged(age)));
    }
    stage.run(2 * SECOND);
    assert_share(born(&stage) as usize, 1000, 0.3);
    for child in stage.all("hare").iter().filter(|hare| hare.generation() == 2.0) {
        let [Some(parent), None] = child.parents() else { panic!("a copy has one parent") };
        assert_eq!(
            (stage.level(child.id(), Stock::Food), stage.level(parent, Stock::Food), child.sex()),
            (20.0, 60.0, None)
        );
        assert!((child.position().distance(stage.get(parent).position()) - 7.0).abs() < 1e-3);
    }
}

#[test]
fn nobody_divides_before_maturity_or_without_a_free_cell() {
    let mut stage = Stage::of(
        LATTICE,
        &["map={ one_per_cell = true, size = 2 }", "animals.hare={ cloning = true, maturity = 4 }"],
        1,
    );
    let hare = stage.add("hare", at(0.5, 0.5).food(80.0));
    stage.run(3);
    assert_eq!(born(&stage), 0);
    stage.run(20);
    assert_eq!((born(&stage), stage.level(hare, Stock::Food)), (3, 5.0));
}

#[test]
fn the_crowded_do_not_mate() {
    for (neighbours, does_she) in [(2, true), (3, false)] {
        let mut stage = Stage::new(&[
            "animals.hare={ breeding = true, speed = 0, crowding = { within = 30, at_most = 3 } }",
        ]);
        let female = stage.add("hare", at(100.0, 100.0).female());
        stage.add("hare", at(100.0, 100.0).male());
        (1..neighbours).for_each(|_| _ = stage.add("hare", at(128.0, 100.0).male()));
        stage.run(8 * SECOND);
        assert_eq!(stage.get(female).mating_state() == Some(MatingState::Pregnant), does_she);
    }
}

#[test]
fn a_mother_who_must_pay_bears_only_the_young_that_she_can_afford() {
    for (must_pay, young) in [(true, 2), (false, 5)] {
        let hare = format!(
            "animals.hare={{ breeding = {{ litter = 5, gestation = 1 }}, hunger = {{ birth_cost = 25, must_pay = {must_pay} }} }}"
        );
        let mut stage = Stage::new(&[&hare]);
        stage.add("hare", at(100.0, 100.0).female().food(70.0));
        stage.add("hare", at(100.0, 100.0).male());
        stage.run(SECOND);
        assert_eq!(born(&stage), young);
    }
}

#[test]
fn couples_mate_whatever_the_turns_and_with_one_to_a_cell() {
    for turns in ["together", "by-species", "batches", "one-by-one"] {
        let hare = "animals.hare={ mind = ['mate', 'explore'], sight = 8, actions.walk.duration = 2, breeding = { litter = 2, gestation = 3 } }";
        let mut stage =
            Stage::of(LATTICE, &[&format!("time.turns={turns}"), "map.one_per_cell=true", hare], 1);
        stage.add("hare", at(8.5, 10.5).female());
        stage.add("hare", at(11.5, 10.5).male());
        stage.run_until(5, |stage| born(stage) == 2);
    }
}

#[test]
fn immigrants_come_on_their_cycle_by_chance_with_their_own_alleles() {
    let hare = "animals.hare={ founders = 1, immigration = { every = 4, chance = 0.8 }, genes.size = { founder_alleles = 1, immigrant_alleles = 2, mutation = false } }";
    let mut stage = Stage::of(LATTICE, &[hare], 1);
    stage.run(2000);
    let arrived = stage.world().tallies()[stage.kind("hare")].arrived as usize;
    assert_share(arrived, 500, 0.8);
    assert_eq!(
        stage.all("hare").iter().filter(|hare| hare.alleles(0) == [2.0; 2] && hare.age() % 4 == 0).count(),
        arrived
    );
}

#[test]
fn each_meal_puts_spawning_off_and_carcasses_can_count_towards_the_limit() {
    let grass = "plants.grass={ limit = 3, limit_counts = ['fox'], spawn = { every = 1, delay_per_meal = 3, refill_every = 50 } }";
    let mut stage = Stage::of(
        LATTICE,
        &[
            grass,
            "animals.fox.carcass={ flesh = 10, rot = 0 }",
            "animals.hare={ hunger.reach = 99, feeding = { swallows = true, in_passing = 'all' } }",
        ],
        1,
    );
    stage.add("fox", at(4.5, 4.5).food(0.0));
    stage.run(9);
    assert_eq!(stage.stocks("grass").len(), 2);
    stage.add("hare", at(4.5, 4.5).food(70.0));
    assert_eq!(stage.run_until(3, |stage| stage.stocks("grass").len() == 1), 7);
}

#[test]
fn none_divides_before_it_is_mature() {
    let mut stage = Stage::of(LATTICE, &["animals.hare={ cloning.chance = 1, maturity = 4 }"], 1);
    stage.add("hare", Newcomer { age: Some(0), ..at(4.5, 4.5) });
    stage.run(3);
    assert_eq!(born(&stage), 0);
    stage.run(1);
    assert_eq!(born(&stage), 1);
}

#[test]
fn births_may_fill_the_world_to_its_limit_but_not_pass_it() {
    let hare = "animals.hare={ cloning.chance = 1, hunger = false }";
    let mut stage = Stage::of(LATTICE, &[hare, "max_animals=4"], 1);
    stage.add("hare", at(4.5, 4.5));
    stage.run(2);
    assert_eq!((stage.world().alive(), stage.stop()), (4, None));
    stage.run(1);
    assert_eq!((stage.world().alive(), stage.stop()), (4, Some(Stop::Limit)));
}

#[test]
fn the_young_are_put_down_at_the_set_distance() {
    let hare =
        "animals.hare={ cloning = { chance = 1, distance = 3 }, hunger = false, movement.gait = 'glide' }";
    let mut stage = Stage::of(LATTICE, &[hare], 1);
    stage.add("hare", at(10.5, 8.5));
    stage.run(1);
    let hares = stage.all("hare");
    assert_near(hares[0].position().distance(hares[1].position()), 3.0, 1e-4);
}
