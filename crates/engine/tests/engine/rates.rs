//! What has a rate is right on average, whatever the tick and the scale.

use ecotone_engine::{AnimalView, Cause, Sex, Stock};

use crate::stage::{Describe, Stage, assert_near, assert_share, at};

const FIELD: &str = r#"
time.stop_at = "never"
map = { shape = "flat", size = 100 }
animals.toad = { founders = 30, hunger = false, thirst = false, breeding = false, lifespan = false, mind = [] }
"#;

fn after(seconds: f64, tick: f64, settings: &[&str], seed: u64) -> Stage {
    let mut stage = Stage::of(FIELD, &[settings, &[&format!("time.tick={tick}")]].concat(), seed);
    stage.run((seconds / tick).round() as u32);
    stage
}

#[test]
fn a_period_that_is_no_whole_number_of_ticks_keeps_its_rate() {
    for tick in [0.2, 0.5, 1.2] {
        let arrived = |setting: &str| after(120.0, tick, &[setting], 1).world().tallies()[0].arrived as f64;
        // The moments within a tick of the end may fall on either side of it.
        assert_near(
            arrived("events.more={ every = 0.3, release.species = 'toad' }"),
            400.0,
            1.0 + tick / 0.3,
        );
        assert_near(arrived("animals.toad.immigration.every=0.3"), 400.0, 1.0 + tick / 0.3);
        assert_eq!(arrived("events.more={ every = 0.3, until = 30, release.species = 'toad' }"), 100.0);
        let renewed = after(120.0, tick, &["animals.toad.generations.every=1.7"], 1);
        assert_near(renewed.all("toad")[0].generation(), 1.0 + 120.0 / 1.7, 1.0);
    }
}

#[test]
fn two_spans_that_are_rounded_in_one_tick_add_up_on_average() {
    let settings = [
        "animals.toad={ founders = 200, founder_age = 1000, maturity = 1000, mind = ['mate'] }",
        "animals.toad.breeding={ litter = 1, mating_time = 1.5, gestation = 1.5, mating_reach = 100 }",
        "animals.toad.sight=100",
    ];
    let stage = after(300.0, 1.0, &settings, 1);
    let is_mother = |toad: &&AnimalView| toad.generation() == 1.0 && toad.sex() == Some(Sex::Female);
    let mothers = stage.all("toad").iter().filter(is_mother).count();
    // With one draw for both, the mean time between litters is 2.75.
    assert_near(300.0 * mothers as f64 / stage.world().tallies()[0].born as f64, 3.0, 0.05);
}

#[test]
fn a_cull_of_less_than_one_animal_takes_one_now_and_then_and_can_take_the_last() {
    let cull = "events.hunt={ at = 0, every = 1, cull = { species = 'toad', share = '1%' } }";
    let left = |seconds: f64, seed: u64| after(seconds, 1.0, &[cull], seed).all("toad").len();
    assert_share((1..=100).map(|seed| left(70.0, seed)).sum(), 3000, libm::pow(0.99, 70.0));
    assert_eq!(left(2000.0, 1), 0);
}

#[test]
fn a_small_scale_keeps_the_rate_of_events_and_every_species() {
    let events = "events={ in = { at = 0, every = 1, release.species = 'toad' }, out = { at = 0, every = 1, cull = { species = 'toad', count = 1 } } }";
    let stage = after(2000.0, 1.0, &[events, "scale=0.3", "animals.toad.founders=1000"], 1);
    assert_share(stage.world().tallies()[0].arrived as usize, 2000, 0.3);
    assert_share(stage.deaths("toad", Cause::Cull) as usize, 2000, 0.3);
    assert_eq!(after(0.0, 1.0, &["scale=0.01"], 1).all("toad").len(), 1);
}

#[test]
fn a_walk_costs_the_same_whatever_the_tick() {
    for tick in [0.1, 0.5, 4.0] {
        let mut stage = Stage::new(&[
            &format!("time.tick={tick}"),
            "animals={ fox = false, wolf = false }",
            "animals.hare={ actions.walk.cost = 2, hunger = { drain = 0, intake = 0 } }",
        ]);
        stage.plant(122.0, 100.0);
        let hare = stage.add("hare", at(100.0, 100.0).food(50.0));
        stage.run((12.0 / tick) as u32);
        // It stops between 21 and 22 units from its start, at 4 units and 2 points a second.
        assert_near(stage.level(hare, Stock::Food), 50.0 - 10.75, 0.26);
    }
}

#[test]
fn hunters_kill_about_as_many_at_the_longest_tick_as_at_a_short_one() {
    let hunt = [
        "map={ size = 300, edges = 'wrap' }",
        "animals.toad={ founders = 150, speed = 3, sight = 20, mind = ['flee', 'explore'] }",
        "animals.stoat={ founders = 8, eats = ['toad'], speed = 4, sight = 20, thirst = false, breeding = false, lifespan = false, \
         hunger = { start = 1, capacity = 10000, drain = 0 } }",
    ];
    let kills = |tick: f64| {
        (1..=12).map(|seed| after(120.0, tick, &hunt, seed).deaths("toad", Cause::Predation)).sum::<u64>()
            as f64
    };
    let short = kills(0.1);
    [0.5, 1.0, 3.0].into_iter().for_each(|tick| assert_near(kills(tick) / short, 1.0, 0.1));
}

#[test]
fn one_who_glides_takes_what_it_passes_between_two_ticks() {
    for manner in ["one", "all"] {
        let mut stage = Stage::new(&[
            "time.tick=2",
            &format!(
                "animals.fox={{ speed = 10, mind = ['coast'], eats = ['grass', 'hare'], feeding = {{ swallows = true, in_passing = '{manner}', meal = 1 }} }}"
            ),
            "animals.hare={ speed = 5, mind = ['coast'] }",
        ]);
        stage.add("fox", at(20.0, 100.0).facing(1.0, 0.0).food(10.0));
        stage.plant(30.0, 100.9);
        stage.plant(30.0, 101.1);
        // The first crosses the fox's path just as it comes by, and the second a second too late.
        let [_, late] = [85.0, 80.0].map(|y| stage.add("hare", at(50.0, y).facing(0.0, 1.0)));
        stage.run(2);
        assert_eq!((stage.stocks("grass").len(), stage.all("hare").len()), (1, 1), "{manner}");
        assert!(stage.find(late).is_some());
    }
}

#[test]
fn one_who_glides_and_swallows_mows_every_cell_that_it_crosses() {
    let mower = "animals.toad={ founders = 0, eats = ['lawn'], speed = 10, mind = ['coast'], hunger.start = 1, \
        feeding = { swallows = true, in_passing = 'all', meal = 0 } }";
    for tick in [0.05, 2.0] {
        let mut stage = after(0.0, tick, &["fields.lawn={ regrowth = 0 }", mower], 1);
        stage.add("toad", at(10.2, 50.5).facing(1.0, 0.0));
        stage.run((4.0 / tick) as u32);
        assert_eq!(10_000 - stage.standing_crop(0), 41, "{tick}");
    }
}
