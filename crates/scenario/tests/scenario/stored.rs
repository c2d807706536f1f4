//! The scenario of a run that has been made opens with the meaning that it had.

use ecotone_engine::mechanisms::cloning::Cloning;
use ecotone_engine::{RESULTS_VERSION, Trait};
use ecotone_scenario::{NoFiles, Scenario, upgrade};

use crate::support::load;

/// The lines of a resolved scenario of results version 1 whose meaning has changed since.
const OF_VERSION_1: &str = r#"format = 1
time.tick = 10.0

[animals.hare]
founders = 5
maturity = 0.0
lifespan = 300.0
stages = {}
cloning.chance = 0.5
hunger.drain = 0.05
genes.speed = { standard = 1.0, founder_alleles = 3.0 }

[animals.fox]
founders = 1
eats = ["hare"]
maturity = 0.0
dna.sequence = "88"
genes.sight = { digit = 1, mutation = { type = "random", range = [-0.1, 0.1], chance = 1.0 } }
stages = { cub.until = 0.1, grown.until = 0.5, old.until = 1.0 }
"#;

#[test]
fn defaults_that_have_changed_are_written_out_as_they_were() {
    let scenario = Scenario::of_run("old", &upgrade(OF_VERSION_1, 1), &NoFiles).unwrap();
    let [fox, hare] = &scenario.model().species[..] else { panic!() };
    let stages = |species: &ecotone_engine::Species| {
        Vec::from_iter(species.life_cycle.stages.iter().map(|own| (own.end, own.is_fertile)))
    };
    assert_eq!(stages(hare), [(0.2, false), (1.0, true)]);
    assert_eq!(stages(fox), [(0.1, false), (0.5, false), (1.0, true)]);
    assert_eq!((hare.loci[0].control, hare.get::<Cloning>().unwrap().cycle.every), (1.0, 1.0));
    assert_eq!(hare.typical(Trait::FoodIntake), [60.0; 2]);
    assert_eq!(upgrade(OF_VERSION_1, RESULTS_VERSION), OF_VERSION_1);
}

#[test]
fn a_tick_that_a_new_run_would_be_refused_is_only_a_warning() {
    let refusal = load(upgrade(OF_VERSION_1, 1)).unwrap_err();
    let scenario = Scenario::of_run("old", &upgrade(OF_VERSION_1, 1), &NoFiles).unwrap();
    assert_eq!(scenario.warnings().last().unwrap().cause(), refusal.cause());
}
