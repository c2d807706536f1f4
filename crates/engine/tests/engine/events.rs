//! Events happen at their times, are logged, keep the accounts, and survive a resume.

use ecotone_engine::{Cause, Cover, Observing, Sex, Stock, Stop, Terrain, Trait, Vec2};

use crate::accounts::audit;
use crate::repeatability::{digest_after, resumed};
use crate::stage::{Describe, LATTICE, SECOND, Stage, assert_share, at, built_in, terrain};

#[test]
fn a_release_has_its_place_number_sex_age_and_genes_and_repeats_until_its_end() {
    let release = "{ species = 'hare', count = 6, sex = 'female', age = 7, alleles.size = [1, 3], area = { centre = [5, 6], radius = 3 } }";
    let event = format!("events.restock={{ at = 10, every = 5, until = 20, release = {release} }}");
    let mut stage =
        Stage::of(LATTICE, &["animals.hare={ breeding = true, genes.size.dominance = 'bigger' }", &event], 1);
    stage.run(10);
    assert!(stage.all("hare").is_empty());
    stage.run(1);
    let carried = stage.events().unwrap().commands[0];
    assert_eq!((carried.tick, carried.animals), (10, 6));
    for hare in stage.all("hare") {
        assert_eq!((hare.sex(), hare.age(), hare.alleles(0)), (Some(Sex::Female), 8, [3.0, 1.0]));
        assert!(hare.position().distance(Vec2::new(5.0, 6.0)) < 3.8);
    }
    stage.run(50);
    assert_eq!(stage.world().tallies()[stage.kind("hare")].arrived, 18);
}

#[test]
fn an_extinction_does_not_end_a_run_while_a_release_is_to_come() {
    let settings = [
        "time.stop_at=last-animal",
        "animals.hare={ founders = 1, lifespan = 3 }",
        "events.again={ at = 9, release.species = 'hare' }",
    ];
    let mut stage = Stage::of(LATTICE, &settings, 1);
    stage.run(30);
    assert_eq!((stage.stop(), stage.world().tick()), (Some(Stop::Extinction), 12));
}

#[test]
fn a_cull_takes_its_count_or_share_from_its_area_and_sex() {
    for (quota, taken) in [("count = 3", 3), ("count = 99", 10), ("share = '40%'", 4)] {
        let event = format!(
            "events.shoot={{ at = 0, cull = {{ species = 'hare', sex = 'male', area = {{ centre = 4, radius = 2 }}, {quota} }} }}"
        );
        let mut stage = Stage::of(LATTICE, &["animals.hare.breeding=true", &event], 1);
        let spared: Vec<u64> = (0..10)
            .flat_map(|_| [at(4.5, 4.5).female(), at(14.5, 4.5).male()])
            .map(|hare| stage.add("hare", hare))
            .collect();
        (0..10).for_each(|_| _ = stage.add("hare", at(4.5, 4.5).male()));
        stage.run(1);
        assert_eq!(stage.deaths("hare", Cause::Cull), taken);
        assert!(
            spared.iter().all(|&hare| stage.find(hare).is_some()) && stage.stocks("hare carcass").is_empty()
        );
    }
}

#[test]
fn a_catastrophe_strikes_only_its_area() {
    let fire = "events.fire={ at = 0, catastrophe = { area = { centre = 4.5, radius = 1 }, animals = 0.3, plants = 1 } }";
    let mut stage = Stage::of(LATTICE, &["fields.moss={ regrowth = 0 }", fire], 1);
    for x in [4.5, 14.5] {
        stage.plant(x, 4.5);
        (0..1000).for_each(|_| _ = stage.add("hare", at(x, 4.5)));
    }
    stage.run(1);
    assert_share(stage.stocks("hare carcass").len(), 1000, 0.3);
    assert_eq!(stage.all("hare").iter().filter(|hare| hare.position().x > 10.0).count(), 1000);
    assert_eq!((stage.stocks("grass").len(), stage.standing_crop(stage.item_kind("moss"))), (1, 441 - 5));
}

#[test]
fn settings_change_once_or_by_turns_and_reach_the_living() {
    let events = "events={ winter = { at = 2, every = 4, set.animals.hare.hunger.drain = 3 }, summer = { every = 4, set.animals.hare.hunger.drain = 1 }, \
                  fog = { at = 5, set = { 'animals.hare.sight' = 2 } } }";
    let mut stage = Stage::of(LATTICE, &[events], 1);
    let hare = stage.add("hare", at(4.5, 4.5).food(50.0));
    let mut history = Vec::new();
    for _ in 0..9 {
        stage.run(1);
        history.push((stage.level(hare, Stock::Food), stage.get(hare).get(Trait::Sight)));
    }
    let expected = [
        (50., 25.),
        (50., 25.),
        (47., 25.),
        (44., 25.),
        (43., 25.),
        (42., 2.),
        (39., 2.),
        (36., 2.),
        (35., 2.),
    ];
    assert_eq!(history, expected);
}

/// Sea to x = 20, a low plain to 100, a ridge to 120, and behind it a hollow as low as the plain.
fn behind_a_ridge() -> Terrain {
    let mut ground = terrain(|x, _| if x < 20.0 { Cover::Sea } else { Cover::Land });
    ground.heights =
        (0..10_000).map(|cell| if (50..60).contains(&(cell % 100)) { 2.0 } else { 1.0 }).collect();
    ground
}

#[test]
fn the_sea_floods_only_what_it_can_reach_and_animals_escape_if_they_see_land() {
    let mut stage = Stage::on(
        behind_a_ridge(),
        &["animals.hare.mind=[]", "events.tide={ every = 1, raise_sea = 0.6 }"],
        1,
    );
    let hares = [30.0, 90.0, 170.0].map(|x| stage.add("hare", at(x, 101.0)));
    [50.0, 150.0].into_iter().for_each(|x| stage.plant(x, 100.0));
    stage.run(2 * SECOND);
    assert_eq!(stage.all("hare").len(), 3);
    stage.run(1);
    assert_eq!((stage.deaths("hare", Cause::Flood), stage.stocks("grass").len()), (1, 1));
    assert_eq!([stage.position(hares[1]), stage.position(hares[2])], [[100.5, 101.0], [170.0, 101.0]]);
    assert_eq!(stage.terrain().cover.iter().filter(|&&cover| cover == Cover::Sea).count(), 5000);
    stage.run(3 * SECOND);
    assert_eq!(
        (stage.deaths("hare", Cause::Flood), stage.terrain().cover.contains(&Cover::Land)),
        (3, false)
    );
}

#[test]
fn a_world_with_every_kind_of_event_balances_and_resumes() {
    let events = "events={ \
        a = { every = 7, release = { species = 'dog', count = 9, age = 300 } }, b = { every = 11, cull = { species = 'dog', share = 0.3 } }, \
        c = { every = 13, catastrophe = { animals = 0.1, plants = 0.1 } }, d = { every = 17, raise_sea = 1 }, \
        e = { at = 19, set.evolution = 'neutral' }, f = { at = 31, set.plants.grain.spawn.every = 1 } }";
    let start = || built_in("animal-farm", &[events, "map.size=300"], 1, Observing::Events);
    let (mut whole, mut broken) = (start(), start());
    audit("events", &mut whole, 299);
    assert!(
        [Cause::Cull, Cause::Catastrophe].iter().all(|&cause| whole.world().tallies()[1].deaths(cause) > 0)
    );
    for _ in 0..10 {
        digest_after(&mut broken, 30);
        broken = resumed(&broken);
    }
    assert_eq!(broken.world().digest(), whole.world().digest());
}

#[test]
fn an_event_that_changes_nothing_disturbs_nobody() {
    let places = |settings: &[&str]| {
        let mut simulation = built_in("animal-farm", settings, 1, Observing::Counts);
        digest_after(&mut simulation, 600);
        (0..3).flat_map(|kind| simulation.animals(kind)).map(|animal| animal.position()).collect::<Vec<_>>()
    };
    assert_eq!(places(&["events.idle={ every = 1, set.natives.rate = 1 }"]), places(&[]));
}
