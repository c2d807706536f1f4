//! Mechanisms from different models work together, with no code of their own.

use std::path::Path;

use ecotone_engine::{Activity, AnimalView, Observing, Simulation, Trait};
use ecotone_scenario::{NoFiles, Options, Scenario};

use crate::accounts::audit;
use crate::repeatability::{digest_after, resumed};

pub const HYBRIDS: [&str; 3] = ["blob-island", "diploid-cones", "lattice-packs"];

pub fn hybrid(name: &str) -> Simulation {
    let text = std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../scenarios/hybrids/{name}.toml")),
    )
    .unwrap();
    let scenario = Scenario::parse(name, &text, &Options::default(), &NoFiles).unwrap();
    scenario.start(1, Observing::Events, &NoFiles).unwrap().simulation
}

/// Runs a hybrid for a while, with its accounts and its resume checked.
fn run(name: &str) -> Simulation {
    let mut simulation = hybrid(name);
    audit(name, &mut simulation, 1500);
    assert_eq!(digest_after(&mut resumed(&simulation), 70), digest_after(&mut simulation, 70));
    simulation
}

fn any(simulation: &Simulation, test: impl Fn(&AnimalView) -> bool) -> bool {
    (0..simulation.model().species.len())
        .flat_map(|kind| simulation.animals(kind))
        .any(|animal| test(&animal))
}

#[test]
fn evolving_programs_drive_animals_on_an_island() {
    let simulation = run("blob-island");
    assert!(simulation.terrain().cover.iter().any(|cover| cover.is_water()));
    assert!(any(&simulation, |animal| animal.activity() == Activity::Playing
        && animal.tape(0).to_string() != "r"));
}

#[test]
fn cones_of_vision_are_inherited_from_two_parents() {
    let has_two_parents =
        |animal: &AnimalView| animal.parents()[1].is_some() && animal.alleles(0)[0] != animal.alleles(0)[1];
    assert!(any(&run("diploid-cones"), |animal| has_two_parents(animal) && animal.get(Trait::View) < 360.0));
}

#[test]
fn packs_form_on_a_lattice() {
    let simulation = run("lattice-packs");
    let cell = simulation.terrain().cell;
    assert!(any(&simulation, |animal| animal.pack().is_some_and(|pack| pack.size > 2)
        && (animal.position().x / cell).fract() == 0.5));
}
