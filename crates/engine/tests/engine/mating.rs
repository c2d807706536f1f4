//! Courtship, pregnancy and litters.

use ecotone_engine::mechanisms::mating::MatingState::{Free, Infertile, Mating, Pregnant};
use ecotone_engine::{Activity, Sex, Stock};

use crate::stage::{Describe, SECOND, Stage, assert_near, assert_share, at};

const BREEDS: &str = "animals.hare.breeding={ gestation = 20, mating_time = 4, male_rest = 30, litter = 2 }";

fn couple(settings: &[&str]) -> (Stage, u64, u64) {
    let mut stage = Stage::new(&[&[BREEDS], settings].concat());
    let female = stage.add("hare", at(92.0, 100.0).female().food(90.0));
    let male = stage.add("hare", at(108.0, 100.0).male().food(90.0));
    (stage, female, male)
}

fn is(stage: &Stage, id: u64, state: ecotone_engine::mechanisms::mating::MatingState) -> bool {
    stage.get(id).mating_state() == Some(state)
}

#[test]
fn a_couple_meet_stand_together_and_have_a_litter_after_the_gestation() {
    let (mut stage, female, male) = couple(&[]);
    stage.run(3);
    assert_eq!([female, male].map(|hare| stage.get(hare).activity()), [Activity::Courting; 2]);
    stage.run_until(5, |stage| is(stage, female, Mating) && is(stage, male, Mating));
    let spots = [female, male].map(|hare| stage.get(hare).position());
    assert!(spots[0].distance(spots[1]) <= 1.5);
    // The tick in which they met counts towards the act.
    assert_eq!(stage.run_until(5, |stage| is(stage, female, Pregnant)), 4 * SECOND - 1);
    assert_eq!([female, male].map(|hare| stage.get(hare).position()), spots);

    let before = stage.level(female, Stock::Food);
    assert_eq!(stage.run_until(25, |stage| stage.all("hare").len() == 4), 20 * SECOND);
    // Pregnancy raises the drain by half, and each of the young costs the 25 that it starts with.
    assert_near(before - stage.level(female, Stock::Food), 20.0 * 0.05 * 1.5 + 50.0, 1e-6);
    assert!(is(&stage, female, Free));
    for child in stage.all("hare").into_iter().filter(|hare| hare.id() > male) {
        assert_eq!((child.parents(), child.generation(), child.age()), ([Some(female), Some(male)], 2.0, 0));
        assert_eq!(child.position(), stage.get(female).position());
        assert_eq!(stage.level(child.id(), Stock::Food), 25.0);
    }
}

#[test]
fn nobody_mates_with_its_own_sex_when_too_young_too_hungry_or_out_of_sight() {
    let adult = || at(100.0, 100.0).aged(300).food(90.0);
    let cases = [
        (adult().male(), true),
        (adult().female(), false),
        (adult().male().aged(100), false),
        (adult().male().food(9.0), false),
        (at(127.0, 100.0).aged(300).male(), false),
    ];
    for (other, do_they) in cases {
        let mut stage = Stage::new(&[BREEDS, "animals.hare={ lifespan = 750, speed = 0 }"]);
        let female = stage.add("hare", adult().female());
        stage.add("hare", other.clone());
        stage.run(10 * SECOND);
        assert_eq!(is(&stage, female, Pregnant), do_they, "{other:?}");
    }
}

#[test]
fn a_male_rests_and_never_mates_with_his_mother() {
    let mut stage = Stage::new(&[
        BREEDS,
        "animals.hare.speed=0",
        "animals.hare.breeding.litter=40",
        "animals.hare.hunger={ newborn = 25, birth_cost = 0 }",
    ]);
    let female = stage.add("hare", at(100.0, 100.0).female());
    let male = stage.add("hare", at(100.0, 100.0).male());
    stage.run_until(10, |stage| is(stage, female, Pregnant));
    let rest = stage.run_until(40, |stage| {
        let is_rested = is(stage, male, Mating);
        assert!(is_rested || !is(stage, female, Mating), "only her sons are there");
        is_rested
    });
    assert!(rest >= 30 * SECOND);
}

#[test]
fn a_male_takes_as_many_partners_as_his_species_allows() {
    for (partners, expected) in [("1", 1), ("2", 2), ("any", 3)] {
        let (mut stage, ..) = couple(&[&format!("animals.hare.breeding.partners={partners}")]);
        stage.add("hare", at(108.0, 85.0).female());
        stage.add("hare", at(120.0, 110.0).female());
        stage.run(22 * SECOND);
        let pregnant = stage.all("hare").into_iter().filter(|hare| hare.mating_state() == Some(Pregnant));
        assert_eq!(pregnant.count(), expected);
    }
}

#[test]
fn courtship_interrupts_a_meal() {
    let mut stage = Stage::new(&[BREEDS]);
    stage.plant(100.0, 100.0);
    let female = stage.add("hare", at(100.0, 100.0).female().food(20.0));
    stage.run(2);
    assert_eq!(stage.get(female).activity(), Activity::Eating);
    stage.add("hare", at(115.0, 100.0).male().food(90.0));
    stage.run(3);
    assert_eq!(stage.get(female).activity(), Activity::Courting);
}

#[test]
fn a_courtship_ends_when_one_turns_to_something_else() {
    let mut stage = Stage::new(&[
        BREEDS,
        "animals.hare.mind=[{ do = 'rest', when = { hunger_below = 50 } }, 'mate']",
        "animals.hare.hunger.drain=10",
    ]);
    let female = stage.add("hare", at(100.0, 100.0).female().food(55.0));
    let male = stage.add("hare", at(120.0, 100.0).male().food(100.0));
    stage.run(1);
    assert!(!is(&stage, male, Free));
    stage.run(SECOND);
    assert!(is(&stage, female, Free) && is(&stage, male, Free));
}

#[test]
fn an_enemy_breaks_off_the_act_and_may_leave_the_couple_infertile() {
    for (chance, state) in [(0, Free), (1, Infertile)] {
        let (mut stage, female, male) =
            couple(&[&format!("animals.hare.breeding.infertility_if_interrupted={chance}")]);
        stage.run_until(5, |stage| is(stage, female, Mating));
        stage.add("fox", at(100.0, 110.0).food(100.0));
        stage.run(1);
        assert!(is(&stage, female, state) && is(&stage, male, state));
        assert_eq!(stage.get(female).activity(), Activity::Fleeing);
    }
}

#[test]
fn a_pregnancy_outlasts_the_father_but_not_the_mother() {
    for (ages, born) in [([300, 740], 2), ([740, 300], 0)] {
        let mut stage = Stage::new(&[BREEDS, "animals.hare={ lifespan = 750, old_age = false }"]);
        let female = stage.add("hare", at(100.0, 100.0).female().aged(ages[0]));
        stage.add("hare", at(100.0, 100.0).male().aged(ages[1]));
        stage.run_until(8, |stage| is(stage, female, Pregnant));
        stage.run(25 * SECOND);
        assert_eq!(stage.world().tallies()[stage.kind("hare")].born, born);
    }
}

#[test]
fn litter_sizes_are_uniform_and_sex_is_a_fair_coin() {
    let mut stage =
        Stage::new(&[BREEDS, "animals.hare.breeding.litter=[1,3]", "animals.hare={ speed = 0, sight = 1 }"]);
    for spot in 0..900 {
        let (x, y) = ((spot % 30 * 6) as f32, (spot / 30 * 6) as f32);
        stage.add("hare", at(x, y).female());
        stage.add("hare", at(x, y).male());
    }
    stage.run_until(30, |stage| stage.world().alive() > 1800);
    let births = &stage.events().unwrap().births;
    let litters: Vec<usize> = births.chunk_by(|a, b| a.mother == b.mother).map(<[_]>::len).collect();
    assert_eq!(litters.len(), 900);
    for size in 1..=3 {
        assert_share(litters.iter().filter(|&&litter| litter == size).count(), 900, 1.0 / 3.0);
    }
    assert_share(births.iter().filter(|birth| birth.sex == Some(Sex::Female)).count(), births.len(), 0.5);
}

#[test]
fn a_generation_is_the_mean_of_the_parents_plus_one() {
    let mut stage = Stage::new(&[
        BREEDS,
        "animals.hare={ speed = 0, hunger = false }",
        "animals.hare.breeding.male_rest=0",
    ]);
    stage.add("hare", at(100.0, 100.0).female());
    stage.add("hare", at(100.0, 100.0).male());
    stage.run(200 * SECOND);
    let hares = stage.all("hare");
    for hare in &hares {
        let expected = match hare.parents() {
            [Some(mother), Some(father)] => {
                (stage.get(mother).generation() + stage.get(father).generation()) / 2.0 + 1.0
            }
            _ => 1.0,
        };
        assert_eq!(hare.generation(), expected);
    }
    assert!(hares.iter().any(|hare| hare.generation().fract() != 0.0));
}
