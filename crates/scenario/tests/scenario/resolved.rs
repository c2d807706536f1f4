//! The resolved text is the whole scenario, since a stored run is resumed from it alone. The order in which a
//! file gives things is no part of it.

use ecotone_scenario::BUILT_IN;

use crate::support::{Folder, MEADOW, digest_after, load, load_with, rules};

#[test]
fn every_built_in_reads_back_to_itself() {
    for (name, _) in BUILT_IN {
        let scenario = Folder::default().load(name).unwrap();
        let again = load(scenario.resolved()).unwrap();
        assert_eq!(again.resolved(), scenario.resolved(), "{name}");
        assert!(rules(&again) == rules(&scenario), "{name}");
    }
}

#[test]
fn options_and_things_switched_off_are_kept() {
    let changes = [
        "scale=1.7",
        "plants.clover.spawn=false",
        "animals.fox={lifespan=false,thirst=false,breeding=false,carcass=false,flees=[]}",
        "animals.fox.mind=['flee',{do='eat',interrupted_by=[]},'explore']",
        "animals.rabbit.genes.marker={effects={},mutation=false}",
        "animals.rabbit.bounds={'hunger.drain'=[0,1]}",
        "animals.rabbit.wander=0.1234567890123456",
    ];
    let scenario = load_with(MEADOW, &changes).unwrap();
    let again = load(scenario.resolved()).unwrap();
    assert!(rules(&again) == rules(&scenario));
    assert_eq!(digest_after(&again, 20), digest_after(&scenario, 20));
}

#[test]
fn the_order_of_species_and_of_foods_changes_nothing() {
    let omnivores = MEADOW.replace("[\"rabbit\"]", "[\"rabbit\", \"clover\"]");
    let mut tables: Vec<&str> = omnivores.split("\n\n").collect();
    tables[1..].reverse();
    let reversed = tables.join("\n\n").replace("\"rabbit\", \"clover\"", "\"clover\", \"rabbit\"");
    assert!(reversed.find("[animals.fox]") < reversed.find("[animals.rabbit]"));

    let (forwards, backwards) = (load(&omnivores).unwrap(), load(reversed).unwrap());
    assert!(rules(&forwards) == rules(&backwards));
    assert_eq!(digest_after(&forwards, 200), digest_after(&backwards, 200));
}
