//! The speed benchmark is an honest one: it has the published density, and everything happens in its first seconds.

use ecotone_engine::mechanisms::mating::MatingState;
use ecotone_engine::{Activity, Cause, Observing, Sex};
use ecotone_scenario::{NoFiles, Scenario};

use crate::stage::{SECOND, assert_share, built_in, options};

#[test]
fn a_fiftieth_of_it_has_the_published_density_and_every_behaviour_within_twenty_seconds() {
    let mut simulation = built_in("million", &["scale=0.02"], 1, Observing::Counts);
    let founders: Vec<u64> = simulation.world().tallies().iter().map(|tally| tally.founders).collect();
    assert_eq!(founders, [19_200, 600, 200]);
    let land_for_8000 = simulation.walkable_area(0) * 8000.0 / 20_000.0;
    assert!((400_000.0..=450_000.0).contains(&land_for_8000), "{land_for_8000}");
    assert!(simulation.terrain().cell <= 4.0);

    let mut seen = [false; Activity::ALL.len()];
    for _ in 0..20 * SECOND {
        simulation.step();
        (0..3)
            .flat_map(|kind| simulation.animals(kind))
            .for_each(|animal| seen[animal.activity() as usize] = true);
    }
    use Activity::*;
    for activity in [
        Fleeing,
        Swerving,
        Courting,
        Mating,
        SeekingFood,
        Hunting,
        Eating,
        SeekingWater,
        Drinking,
        Exploring,
        Following,
        Regrouping,
    ] {
        assert!(seen[activity as usize], "{activity:?}");
    }
    let tallies = simulation.world().tallies();
    assert!(tallies.iter().all(|tally| tally.born > 0), "{tallies:?}");
    assert!(tallies[0].deaths(Cause::Predation) > 0 && tallies[0].deaths(Cause::Age) > 0);
}

#[test]
fn the_stated_share_of_fertile_female_founders_start_pregnant_and_give_birth_within_one_gestation() {
    let settings = [
        "animals.chicken={ founders = 4000, founder_age = [80, 370] }",
        "animals.dog.founders=0",
        "animals.lion.founders=0",
    ];
    let mut simulation = built_in(
        "million",
        &[&settings[..], &["scale=1", "map={ size = 600, lakes = 3 }", "plants.grain.founders=100"]].concat(),
        1,
        Observing::Counts,
    );
    let of_sex = |sex| simulation.animals(0).filter(move |chicken| chicken.sex() == Some(sex));
    let pregnant =
        |sex| of_sex(sex).filter(|chicken| chicken.mating_state() == Some(MatingState::Pregnant)).count();
    let mothers = pregnant(Sex::Female);
    assert_eq!(pregnant(Sex::Male), 0);
    assert_share(mothers, of_sex(Sex::Female).count(), 0.7);

    // Their terms are spread evenly over the 160 s.
    (0..16 * SECOND).for_each(|_| simulation.step());
    let mut litters: Vec<_> =
        simulation.animals(0).filter(|chicken| chicken.id() > 4000).map(|chick| chick.parents()).collect();
    assert!(litters.iter().flatten().all(Option::is_some));
    litters.sort_unstable();
    litters.dedup();
    assert_share(litters.len(), mothers, 0.1);
}

#[test]
fn founders_who_are_too_young_to_start_pregnant_get_a_warning() {
    let warnings = |age: &str| {
        let settings = options(&["animals.chicken.breeding.start_pregnant=1", age]);
        let scenario = Scenario::load("animal-farm", &settings, &NoFiles).unwrap();
        scenario.start(1, Observing::Counts, &NoFiles).unwrap().warnings.concat()
    };
    assert!(warnings("animals.chicken.founder_age=0").contains("no founder of `chicken` starts pregnant"));
    assert_eq!(warnings("animals.chicken.founder_age=200"), "");
}
