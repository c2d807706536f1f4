//! A species with `generations` is renewed to a fixed size, by parents drawn from all of it by their fitness.

use std::collections::BTreeSet;

use ecotone_engine::{Cause, Observing, Sex, Simulation, Stop};

use crate::accounts::audit;
use crate::stage::{Stage, assert_share};

const FLIES: &str = r#"
time.unit = "steps"
map = { shape = "flat", size = 400, cell = 20 }

[animals.fly]
founders = 2000
hunger = false
thirst = false
mind = []
generations = true
genes.mark = { effects = {}, founder_alleles = [0, 1], founder_frequency = "30%", mutation = false }
"#;

fn flies(settings: &[&str]) -> Stage {
    Stage::of(FLIES, settings, 1)
}

/// The copies of the greater allele.
fn copies(stage: &Stage) -> usize {
    stage.all("fly").iter().flat_map(|fly| fly.alleles(0)).filter(|&allele| allele == 1.0).count()
}

#[test]
fn founders_and_immigrants_have_two_alleles_at_their_own_frequencies() {
    let stage = flies(&[]);
    assert!(stage.all("fly").iter().flat_map(|fly| fly.alleles(0)).all(|allele| allele.fract() == 0.0));
    assert_share(copies(&stage), 4000, 0.3);

    let mut stage = flies(&[
        "animals.fly={ founders = 0, generations = false, immigration = { every = 1, count = 2000 } }",
        "animals.fly.genes.mark.immigrant_frequency=0.8",
    ]);
    stage.run(1);
    assert_share(copies(&stage), 4000, 0.8);
}

#[test]
fn the_young_replace_all_the_adults_when_the_time_comes() {
    let mut stage = flies(&["animals.fly.generations={ every = 3, size = 50 }"]);
    stage.run(2);
    assert_eq!(stage.all("fly").len(), 2000);
    stage.run(4);
    assert_eq!((stage.all("fly").len(), stage.deaths("fly", Cause::Age)), (50, 2050));
    assert!(stage.all("fly").iter().all(|fly| fly.generation() == 3.0 && fly.age() == 0));
}

#[test]
fn survivors_keep_their_places() {
    let mut stage = flies(&["animals.fly.generations.survival=0.75"]);
    stage.run(1);
    assert_eq!(stage.all("fly").len(), 2000);
    assert_share(stage.all("fly").iter().filter(|fly| fly.age() == 1).count(), 2000, 0.75);
}

#[test]
fn a_mate_is_of_the_other_sex_and_from_anywhere() {
    let mut stage = flies(&["animals.fly.generations.parents=sexes"]);
    let those = |is_one: &dyn Fn(&ecotone_engine::AnimalView) -> bool| -> BTreeSet<_> {
        stage.all("fly").into_iter().filter(is_one).map(|fly| Some(fly.id())).collect()
    };
    let females = those(&|fly| fly.sex() == Some(Sex::Female));
    let western = those(&|fly| fly.position().x < 200.0);
    stage.run(1);
    let couples: Vec<_> = stage.all("fly").iter().map(|fly| fly.parents()).collect();
    assert!(couples.iter().all(|[mother, father]| females.contains(mother) && !females.contains(father)));
    let apart =
        couples.iter().filter(|[mother, father]| western.contains(mother) != western.contains(father));
    assert_share(apart.count(), 2000, 0.5);
}

#[test]
fn a_child_may_be_selfed_or_a_copy() {
    let mut stage = flies(&["animals.fly.generations.selfing=0.4"]);
    stage.run(1);
    assert_share(
        stage.all("fly").iter().filter(|fly| fly.parents()[0] == fly.parents()[1]).count(),
        2000,
        0.4,
    );

    let mut stage = flies(&["animals.fly.generations.parents=one"]);
    let founders = flies(&[]);
    stage.run(1);
    for fly in stage.all("fly").iter().take(100) {
        let [Some(parent), None] = fly.parents() else { panic!("a copy has one parent") };
        assert_eq!(fly.alleles(0), founders.get(parent).alleles(0));
    }
}

#[test]
fn parents_are_drawn_in_proportion_to_fitness() {
    let mut stage =
        flies(&["animals.fly.heredity.ploidy=haploid", "animals.fly.genes.mark.effects.fitness=2"]);
    let before = copies(&stage) as f64 / 4000.0;
    stage.run(1);
    assert_share(copies(&stage) / 2, 2000, 3.0 * before / (3.0 * before + 1.0 - before));
}

#[test]
fn without_able_parents_it_dies_out() {
    for setting in ["animals.fly.generations.fitness=0", "animals.fly.maturity=5"] {
        let mut stage = flies(&[setting]);
        stage.run(1);
        assert_eq!(stage.stop(), Some(Stop::Extinction), "{setting}");
    }
}

#[test]
fn generations_among_other_mechanisms_balance_and_resume() {
    let settings = [
        "plants.fruit={ founders = 40 }",
        "animals.fly={ founders = 60, eats = ['fruit'], hunger = true, packs = true, generations.every = 7 }",
        "animals.fly={ mind = ['eat', { play = 'path' }], tapes.path = {}, actions.breed.range = [0, 9] }",
        "animals.wasp={ founders = 5, eats = ['fly'], thirst = false }",
        "events.bottleneck={ at = 20, set.animals.fly.generations.size = 30 }",
    ];
    let mut stage = flies(&settings);
    audit("generations", &mut stage, 30);
    let (model, terrain) = (stage.model().clone(), stage.terrain().clone());
    let mut resumed =
        Simulation::resume(model, terrain, &stage.world().snapshot(), Observing::Counts).unwrap();
    while stage.world().tick() < 49 {
        stage.step();
        resumed.step();
    }
    assert_eq!(stage.all("fly").len(), 30);
    assert_eq!(resumed.world().digest(), stage.world().digest());
}
