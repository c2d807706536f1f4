//! Packs: joining, leaving for a bigger one, the limit, the leader, scattering and regrouping, and the young.

use ecotone_engine::mechanisms::mating::MatingState;
use ecotone_engine::{Activity, Group, Terrain};

use crate::stage::{Describe, SECOND, Stage, at};

const PACKS: &str = "animals.fox={ packs = { limit = 5 }, hunger = false, lifespan = 1000, old_age = false }";
const STILL: &str = "animals.fox.speed=0";

fn pack(stage: &Stage, id: u64) -> Group {
    stage.get(id).pack().unwrap()
}

fn group(stage: &mut Stage, x: f32, ages: &[u32]) -> Vec<u64> {
    ages.iter().map(|&age| stage.add("fox", at(x, 100.0).aged(age))).collect()
}

#[test]
fn animals_in_sight_form_one_pack_that_the_oldest_leads_until_it_dies() {
    let mut stage = Stage::new(&[PACKS, STILL]);
    let foxes = group(&mut stage, 100.0, &[10, 990, 500, 20]);
    let loner = group(&mut stage, 130.0, &[30])[0];
    stage.run(SECOND);
    assert!(foxes.iter().all(|&fox| pack(&stage, fox) == Group { leader: foxes[1], size: 4 }));
    assert_eq!(pack(&stage, loner), Group { leader: loner, size: 1 });
    stage.run_until(15, |stage| stage.find(foxes[1]).is_none());
    assert_eq!(pack(&stage, foxes[0]), Group { leader: foxes[2], size: 3 });
}

#[test]
fn no_pack_passes_the_limit_however_many_ask_at_once() {
    let mut stage = Stage::new(&[PACKS, STILL]);
    let foxes = group(&mut stage, 100.0, &[100; 23]);
    for _ in 0..10 * SECOND {
        stage.run(1);
        assert!(foxes.iter().all(|&fox| pack(&stage, fox).size <= 5));
    }
    assert_eq!(foxes.iter().filter(|&&fox| pack(&stage, fox).size == 5).count(), 20);
}

#[test]
fn members_leave_for_a_bigger_pack_but_not_for_an_equal_one() {
    for (others, expected) in [(2, 2), (3, 5)] {
        // They come into sight of each other when they grow up.
        let stages = r#"animals.fox.stages={ cub = { until = "1%", sight = 5 }, grown = { sight = 25 } }"#;
        let mut stage = Stage::new(&[PACKS, STILL, stages]);
        let pair = group(&mut stage, 90.0, &[0, 0]);
        let rest = group(&mut stage, 110.0, &vec![0; others]);
        stage.run(5 * SECOND);
        assert_eq!((pack(&stage, pair[0]).size, pack(&stage, rest[0]).size), (2, others as u32));
        stage.run(10 * SECOND);
        assert_eq!([pair[0], pair[1], rest[0]].map(|fox| pack(&stage, fox).size), [expected; 3]);
    }
}

/// The greatest distance from the first animal to another.
fn spread(stage: &Stage, foxes: &[u64]) -> f32 {
    foxes
        .iter()
        .map(|&fox| stage.get(fox).position().distance(stage.get(foxes[0]).position()))
        .fold(0.0, f32::max)
}

#[test]
fn a_pack_travels_together_where_loners_disperse() {
    let mean_spread = |settings: &[&str]| {
        let mut stage = Stage::on(Terrain::flat(300, 300, 2.0), settings, 1);
        let foxes = [300, 1, 2, 3, 4].map(|age| stage.add("fox", at(300.0, 300.0).aged(age)));
        let spreads = (0..60).map(|_| {
            stage.run(10 * SECOND);
            spread(&stage, &foxes)
        });
        spreads.sum::<f32>() / 60.0
    };
    let (together, apart) = (mean_spread(&[PACKS]), mean_spread(&[PACKS, "animals.fox.packs=false"]));
    assert!(together < 75.0 && apart > 250.0, "{together} and {apart}");
}

#[test]
fn a_pack_scatters_before_an_enemy_and_regroups() {
    let leader_waits = r#"animals.fox.stages={ cub = { until = "50%" }, old = { speed = 0 } }"#;
    let mut stage = Stage::new(&[PACKS, leader_waits, "animals.wolf={ speed = 0, lifespan = 6 }"]);
    let foxes = [(100.0, 110.0, 600), (92.0, 100.0, 1), (108.0, 100.0, 2)]
        .map(|(x, y, age)| stage.add("fox", at(x, y).aged(age)));
    stage.run(3);
    stage.add("wolf", at(100.0, 103.0).food(100.0));
    stage.run(2 * SECOND);
    let [west, east] = [foxes[1], foxes[2]].map(|fox| stage.get(fox));
    assert!(west.activity() == Activity::Fleeing && west.heading().dot(east.heading()) < 0.0);

    stage.run_until(20, |stage| stage.get(foxes[1]).activity() == Activity::Regrouping);
    assert!(spread(&stage, &foxes[..2]) > 24.0);
    stage.run_until(20, |stage| stage.get(foxes[1]).activity() == Activity::Following);
    assert_eq!(pack(&stage, foxes[1]), Group { leader: foxes[0], size: 3 });
}

#[test]
fn the_young_join_their_parents_pack_even_past_the_limit_if_so_set() {
    for (always, size) in [(true, 8), (false, 5)] {
        let young = format!("animals.fox.packs.young_always_join={always}");
        let mut stage =
            Stage::new(&[PACKS, STILL, &young, "animals.fox.breeding={ litter = 6, gestation = 5 }"]);
        let mother = stage.add("fox", at(100.0, 100.0).female().aged(400));
        stage.add("fox", at(100.0, 100.0).male().aged(300));
        stage.run_until(10, |stage| stage.get(mother).mating_state() == Some(MatingState::Pregnant));
        stage.run_until(10, |stage| stage.world().alive() == 8);
        assert_eq!(pack(&stage, mother), Group { leader: mother, size });
    }
}
