//! Steps, turns, fields, one thing to a cell, biomes, health and the price of acts.

use std::collections::BTreeMap;

use ecotone_engine::{Activity, Cause, Stock, Vec2};

use crate::stage::{Describe, LATTICE, Stage, assert_near, assert_share, at};

const EXCLUSIVE: &str = "map.one_per_cell=true";

const COAST: &str = r#"
time = { unit = "steps", stop_at = "never" }
map = { one_per_cell = true, tiles = """
~~~~~~...#
~~~~~~....
~>>>>>....
~~~~~~..,,
~~~~~~..,,
""" }
biomes.sea = { symbol = "~", ground = "sea" }
biomes.flow = { symbol = ">", ground = "sea", current = "E" }
biomes.sand = { symbol = "." }
biomes.ice = { symbol = ",", forbids = ["eat", "breed"] }
biomes.cliff = { symbol = '#', ground = "rock" }
plants.grass = { founders = 0, spawn = false, regrowth = 0, habitat = ["sand", "ice"] }
[animals.fish]
founders = 0
eats = ["grass"]
habitat = ["water"]
mind = []
thirst = false
breeding = false
lifespan = false
movement.gait = "step"
hunger = { drain = 0, reach = 1.5 }
health = { capacity = 10, exposure = 3, healing = 1 }
actions = { swim.cost = 0.5, walk = { cost = 2, duration = 3 } }
"#;

#[test]
fn a_jitter_goes_evenly_to_the_neighbours_that_exist() {
    for (gait, start, neighbours) in [("step", 10.5, 8), ("step", 0.5, 3), ("step-straight", 10.5, 4)] {
        let mut stage = Stage::of(
            LATTICE,
            &["animals.hare.mind=[jitter]", &format!("animals.hare.movement.gait={gait}")],
            1,
        );
        (0..2400).for_each(|_| _ = stage.add("hare", at(start, start)));
        stage.run(1);
        let mut ends = BTreeMap::new();
        for hare in stage.all("hare") {
            assert_eq!((hare.position() - start).abs().max_element(), 1.0);
            *ends.entry(hare.position().as_ivec2().to_array()).or_insert(0) += 1;
        }
        assert_eq!(ends.len(), neighbours);
        ends.values().for_each(|&count| assert_share(count, 2400, 1.0 / neighbours as f64));
    }
}

#[test]
fn with_any_kind_of_turns_everyone_acts_once_and_newborns_wait() {
    for turns in ["together", "by-species", "batches", "one-by-one"] {
        let hare = "animals.hare={ hunger = { drain = 1, newborn = 25 }, cloning = { every = 3 }, mind = [{ play = 'path' }], tapes.path.start = 'E' }";
        let mut stage = Stage::of(LATTICE, &[&format!("time.turns={turns}"), hare], 1);
        (0..50).for_each(|_| _ = stage.add("hare", at(0.5, 0.5).food(50.0)));
        stage.run(4);
        assert_eq!(stage.all("hare").len(), 100, "{turns}");
        for hare in stage.all("hare") {
            let expected = if hare.generation() == 1.0 { 50.0 - 4.0 - 25.0 } else { 24.0 };
            assert_eq!((hare.position().x, stage.level(hare.id(), Stock::Food)), (4.5, expected), "{turns}");
        }
    }
}

#[test]
fn species_take_their_turns_in_the_stated_order() {
    // The fox catches the hare in the next cell only if the hare has not moved on.
    for (order, caught) in [("[fox,hare]", 1), ("[hare,fox]", 0)] {
        let runner = "templates.plain={ mind = [{ play = 'path' }], tapes.path.start = 'E', hunger.reach = 0, feeding = { swallows = true, in_passing = 'one' } }";
        let mut stage =
            Stage::of(LATTICE, &["time.turns=by-species", &format!("time.order={order}"), runner], 1);
        stage.add("fox", at(4.5, 4.5).food(10.0));
        stage.add("hare", at(5.5, 4.5));
        stage.run(1);
        assert_eq!(stage.deaths("hare", Cause::Predation), caught);
    }
}

#[test]
fn eaters_in_one_cell_each_get_their_own_prey_while_there_is_any() {
    for (foxes, hares) in [(5, 3), (3, 5)] {
        let mut stage = Stage::of(
            LATTICE,
            &["animals.fox.feeding={ swallows = true, in_passing = 'one', meal = 13 }"],
            1,
        );
        let foxes: Vec<u64> = (0..foxes).map(|_| stage.add("fox", at(4.5, 4.5).food(10.0))).collect();
        (0..hares).for_each(|_| _ = stage.add("hare", at(4.5, 4.5)));
        stage.run(1);
        assert_eq!(stage.deaths("hare", Cause::Predation), 3);
        assert_eq!(foxes.iter().filter(|&&fox| stage.level(fox, Stock::Food) == 23.0).count(), 3);
        assert!(stage.stocks("hare carcass").is_empty());
    }
}

#[test]
fn nothing_is_taken_in_passing_while_an_earlier_act_lasts() {
    let hare = "animals.hare={ feeding = { swallows = true, in_passing = 'one' }, actions.eat.duration = 3 }";
    let mut stage = Stage::of(LATTICE, &[hare], 1);
    (0..3).for_each(|_| stage.plant(4.5, 4.5));
    stage.add("hare", at(4.5, 4.5).food(10.0));
    let left = [(); 7].map(|()| {
        stage.run(1);
        stage.stocks("grass").len()
    });
    assert_eq!(left, [2, 2, 2, 1, 1, 1, 0]);
}

#[test]
fn a_capture_radius_takes_all_that_is_in_it() {
    let mut stage = Stage::of(
        LATTICE,
        &["animals.hare={ hunger.reach = 1.5, feeding = { swallows = true, in_passing = 'all' } }"],
        1,
    );
    [(4.5, 4.5), (5.5, 5.5), (3.5, 4.5), (6.5, 4.5)].into_iter().for_each(|(x, y)| stage.plant(x, y));
    let hare = stage.add("hare", at(4.5, 4.5).food(10.0));
    stage.run(1);
    assert_eq!((stage.level(hare, Stock::Food), stage.stocks("grass")), (40.0, vec![10.0]));
}

#[test]
fn a_grazed_cell_of_a_field_can_be_eaten_again_after_its_regrowth() {
    let settings = [
        "fields.moss={ food = 5, regrowth = 0.5, edible_from = 5 }",
        "animals.hare={ eats = ['moss'], feeding = { swallows = true, in_passing = 'one' } }",
    ];
    let mut stage = Stage::of(LATTICE, &settings, 1);
    let hare = stage.add("hare", at(4.5, 4.5).food(10.0));
    for (ticks, food, cells) in [(1, 15.0, 440), (9, 15.0, 441), (1, 20.0, 440)] {
        stage.run(ticks);
        assert_eq!(
            (stage.level(hare, Stock::Food), stage.standing_crop(stage.item_kind("moss"))),
            (food, cells)
        );
    }
}

#[test]
fn of_two_who_step_to_one_cell_either_gets_it_and_the_other_stays() {
    let west_wins = (0..300).filter(|&seed| {
        let mut stage = Stage::of(
            LATTICE,
            &[EXCLUSIVE, "animals.hare={ mind = [{ play = 'path' }], tapes.path.start = 'o' }"],
            seed,
        );
        let hares = [stage.add("hare", at(3.5, 4.5).tape("E")), stage.add("hare", at(5.5, 4.5).tape("W"))];
        stage.run(2);
        let places = hares.map(|hare| stage.position(hare)[0]);
        assert!(places == [4.5, 5.5] || places == [3.5, 4.5], "{places:?}");
        places[0] == 4.5
    });
    assert_share(west_wins.count(), 300, 0.5);
}

#[test]
fn an_attack_has_its_range_cost_and_duration_and_wears_health_down_to_a_corpse() {
    let fox = "animals.fox={ mind = ['eat'], sight = 9, feeding.damage = 4, hunger.reach = 1.5, actions.attack = { cost = 2, duration = 3, range = [2, 3] } }";
    let mut stage = Stage::of(
        LATTICE,
        &[EXCLUSIVE, fox, "animals.hare={ health.capacity = 8, carcass = { flesh = 0, rot = 0 } }"],
        1,
    );
    let (hare, fox) =
        (stage.add("hare", at(10.5, 4.5).food(30.0)), stage.add("fox", at(9.5, 4.5).food(50.0)));
    stage.run(2);
    assert_eq!(
        (stage.position(fox), stage.get(fox).activity(), stage.get(hare).health()),
        ([8.5, 4.5], Activity::Attacking, Some(4.0))
    );
    stage.run(5);
    assert_eq!(stage.get(hare).health(), Some(0.0), "death comes only below zero");
    stage.run(1);
    assert_eq!((stage.stocks("hare carcass"), stage.level(fox, Stock::Food)), (vec![30.0], 44.0));
    stage.run(12);
    assert_eq!(stage.level(fox, Stock::Food), 74.0);
}

#[test]
fn swimming_and_walking_have_their_own_prices_and_the_wrong_ground_kills() {
    let mut stage =
        Stage::of(COAST, &["animals.fish={ mind = [{ play = 'path' }], tapes.path.start = 'E' }"], 1);
    let fish = stage.add("fish", at(3.5, 1.5).food(50.0));
    stage.run(5);
    assert_eq!(
        (stage.position(fish), stage.level(fish, Stock::Food), stage.get(fish).health()),
        ([6.5, 1.5], 47.0, Some(1.0))
    );
    stage.run(1);
    assert_eq!(stage.deaths("fish", Cause::Exposure), 1);
}

#[test]
fn the_cautious_keep_to_their_habitat_and_the_rest_stray() {
    for (caution, has_losses) in [(1, false), (0, true)] {
        let fish = format!(
            "animals.fish={{ founders = 8, mind = ['eat', 'explore'], sight = 3, caution = {caution}, actions.swim.cost = 0 }}"
        );
        let mut stage =
            Stage::of(COAST, &[&fish, "biomes.flow.current_strength=0", "plants.grass.founders=5"], 1);
        stage.run(200);
        assert_eq!(stage.deaths("fish", Cause::Exposure) > 0, has_losses);
    }
}

#[test]
fn a_current_carries_an_animal_until_the_next_cell_is_taken() {
    let mut stage = Stage::of(COAST, &["animals.fish.health.exposure=0"], 1);
    let fish = [stage.add("fish", at(1.5, 2.5)), stage.add("fish", at(0.5, 2.5))];
    stage.plant(6.5, 2.5);
    stage.run(2);
    assert_eq!(fish.map(|fish| stage.position(fish)), [[3.5, 2.5], [0.5, 2.5]]);
    stage.run(9);
    assert_eq!(stage.position(fish[0]), [5.5, 2.5]);
}

#[test]
fn a_biome_can_forbid_eating_and_breeding() {
    for (x, is_allowed) in [(7.5, true), (9.5, false)] {
        let fish = "animals.fish={ habitat = [], feeding.in_passing = 'one', cloning.every = 2, hunger.breed_above = 0 }";
        let mut stage = Stage::of(COAST, &[fish], 1);
        stage.plant(8.5, 4.5);
        stage.add("fish", at(x, 4.5).food(20.0));
        stage.run(2);
        assert_eq!((stage.stocks("grass")[0] < 100.0, stage.all("fish").len() > 1), (is_allowed, is_allowed));
    }
}

#[test]
fn natives_spring_up_in_their_biome_by_its_fertility_their_weight_and_the_switches() {
    let settings = [
        "map.one_per_cell=false",
        "biomes.sand={ fertility = 0.01, natives = { grass = 3, fish = 1 } }",
        "animals.fish.health=false",
        "natives.rate=2",
    ];
    for (switch, plants, animals) in [
        ("natives.plants=true", 0.75, 0.25),
        ("natives.plants=false", 0.0, 0.25),
        ("natives.animals=false", 0.75, 0.0),
    ] {
        let mut stage = Stage::of(COAST, &[&settings[..], &[switch]].concat(), 1);
        stage.run(2000);
        assert_share(stage.stocks("grass").len(), 15 * 2000, 0.02 * plants);
        assert_share(stage.all("fish").len(), 15 * 2000, 0.02 * animals);
        assert!(
            stage
                .all("fish")
                .iter()
                .all(|fish| fish.position().x > 6.0 && (fish.position().x < 8.0 || fish.position().y < 3.0))
        );
    }
}

#[test]
fn a_material_decays_into_another_which_feeds_an_animal() {
    let materials = "materials={ ore = { food = 6, decay = 2, becomes = 'salt' }, salt = { food = 9 } }";
    let mut stage =
        Stage::of(LATTICE, &[materials, "animals.hare={ eats = ['salt'], feeding.in_passing = 'one' }"], 1);
    let ore = stage.item_kind("ore");
    stage.sow(ore, Vec2::new(4.5, 4.5)).unwrap();
    let hare = stage.add("hare", at(4.5, 4.5).food(10.0));
    stage.run(3);
    assert_eq!((stage.stocks("ore"), stage.stocks("salt")), (vec![], vec![9.0]));
    stage.run(2);
    assert_near(stage.level(hare, Stock::Food), 19.0, 1e-9);
}

#[test]
fn flora_feeds_on_light_spreads_to_free_cells_dies_of_age_and_is_no_animal() {
    let weed = "flora.weed={ founders = 1, photosynthesis = 20, lifespan = 30, old_age = false, stages.all.fertile = true, cloning = true, carcass = false }";
    let mut stage = Stage::of(LATTICE, &[EXCLUSIVE, "map.size=5", weed], 1);
    stage.run(29);
    assert_eq!((stage.all("weed").len(), stage.world().updates()), (25, 0));
    stage.run(1);
    assert_eq!(stage.deaths("weed", Cause::Age), 1);
}
