//! No text makes the reader panic, and whatever it accepts can be run: the engine trusts its models.

use ecotone_engine::Observing;
use ecotone_scenario::{BUILT_IN, NoFiles};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::{MEADOW, for_each_leaf, load, load_with, rules};

const SCRAPS: &[&str] = &[
    "",
    "\"",
    "'",
    "\"\"\"",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "=",
    ".",
    ",",
    "#",
    "\\",
    "\n",
    "\r",
    "\0",
    "-",
    "é",
    "e\u{301}",
    "🦊",
    "\u{feff}",
    "nan",
    "1e999",
    "0x",
    "false",
    "%",
    "/s",
    "1979-05-27",
    "999999999999999999999999999999999999999999",
];

const EXTREMES: &[&str] = &[
    "0",
    "1e-300",
    "1e-6",
    "0.01",
    "0.999999999",
    "1",
    "90",
    "1000",
    "250000",
    "1e6",
    "1e9",
    "1e15",
    "-1e9",
    "[0,1]",
    "[0,1000]",
    "[0,1e6]",
    "[-1e9,1e9]",
    "1e9 ticks",
    "1e6/tick",
    "true",
    "false",
];

/// These decide how much there is to simulate, so their extremes are slow by right.
const AMOUNTS: &[&str] =
    &["scale", "max_animals", "map.size", "map.cell", "plants.clover.limit", "materials.salt.limit"];

const WORLDS: &[&[&str]] = &[
    &[],
    &["map.trees=0.2", "map.rocks=0.1"],
    &["map.shape=flat", "map.edges=wrap"],
    &["map.shape=flat", "map.size=0.01", "map.cell=0.01"],
    &["map.shape=flat", "map.edges=wrap", "map.size=[1,40]"],
    &["map.size=250000", "map.cell=10000"],
];

/// Gives the optional settings a value, so that they are in the resolved scenario, and lets one gene reach
/// every kind of trait.
const OPTIONAL: &[&str] = &[
    "max_animals=200",
    "time.tick=0.2",
    "map.feature_size=20",
    "plants.clover={limit=100,regrows_to=100,edible_from=1,spawn={every=1}}",
    "animals.fox={speed=4,sight=25,metabolism=1,size=1,max_slope=44,hunger={intake=6,reach=1}}",
    "animals.rabbit={speed=4,sight=25,thirst={intake=4,reach=2,start=50}}",
    "animals.rabbit.genes.all={effects={speed=1,sight=1,metabolism=1,lifespan=1,litter=1,gestation=1,flesh=1}}",
    "animals.rabbit.genes.all.effects={'hunger.capacity'=1,'hunger.drain'=1,'thirst.intake'=1,male_rest=1}",
    "fields.moss={edible_from=1}",
    "materials.salt={founders=3,food=5,decay=1,becomes='clover',limit=9,spawn={every=1,share=0.5,refill_every=2}}",
    "animals.bug={founders=9,eats=['moss','salt','rabbit'],speed=0.05,sight=9,movement.gait='step',health=true,cloning={every=1,split=0.5}}",
    "animals.bug={feeding.in_passing='one',actions={attack={duration=1,range=[0,2]},breed.range=[1,2]},immigration.every=1,crowding=true}",
    "animals.bug={tapes.t.mutation.resegment=1,exchange.tape='t',dna.sequence='F0-8',genes.sight.digit=1,formulas.size='1/sight'}",
    "animals.bug.mind=[{play='t',when.sees=['fox'],for=1,pace=1},'eat','coast']",
    "animals.fox={view=200,movement.turn_time=1,feeding={swallows=true,meal=9}}",
    "events={tide={every=2,raise_sea=0.5},more={at=1,release={species='bug',age=1}},fire={at=3,catastrophe.area={centre=9,radius=9}}}",
];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn adjustable_keys() -> Vec<String> {
    let mut keys = Vec::new();
    let mut resolved = load_with(MEADOW, OPTIONAL).unwrap().resolved().parse().unwrap();
    for_each_leaf(&mut resolved, "", &mut |key, _| keys.push(key.to_owned()));
    keys.retain(|key| !AMOUNTS.contains(&key.as_str()));
    keys
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![4 => select(SCRAPS).prop_map(Vec::from), 1 => prop::collection::vec(any::<u8>(), 1..3)]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mutated_text_is_read_or_refused_with_a_remedy(
        original in select([MEADOW].into_iter().chain(BUILT_IN.iter().map(|(_, text)| *text)).collect::<Vec<_>>()),
        edits in prop::collection::vec((any::<Index>(), 0..6_usize, scraps()), 1..4),
    ) {
        let mut bytes = Vec::from(original);
        for (place, cut, scrap) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..(start + cut).min(bytes.len()), scrap);
        }
        match load(bytes) {
            Ok(scenario) => prop_assert!(rules(&load(scenario.resolved())?) == rules(&scenario)),
            Err(fault) => {
                let message = fault.to_string();
                prop_assert!(message.contains("study.toml") && message.contains("\n  help: "), "{message}");
            }
        }
    }

    #[test]
    fn a_garbled_option_is_read_or_refused_with_a_remedy(
        key in select(&["", "title=", "map=", "map.size=", "animals.", "animals.fox.eats="][..]),
        scraps in prop::collection::vec(select(SCRAPS), 0..6),
    ) {
        if let Err(fault) = load_with(MEADOW, &[format!("{key}{}", scraps.concat())]) {
            prop_assert!(fault.to_string().contains("\n  help: "), "{fault}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn extreme_numbers_that_load_also_run(
        world in select(WORLDS),
        changes in prop::collection::vec((select(adjustable_keys()), select(EXTREMES)), 1..40),
    ) {
        let mut scenario = load_with(MEADOW, &[OPTIONAL, world].concat())?;
        for (key, value) in changes {
            scenario = load_with(&scenario.resolved(), &[format!("{key}={value}")]).unwrap_or(scenario);
        }
        match scenario.start(1, Observing::Events, &NoFiles) {
            Ok(start) => {
                let mut simulation = start.simulation;
                (0..30).for_each(|_| simulation.step());
                for kind in 0..scenario.model().species.len() {
                    prop_assert!(simulation.animals(kind).all(|animal| animal.position().is_finite()));
                }
            }
            Err(fault) => prop_assert!(["`map.", "no room"].iter().any(|cause| fault.to_string().contains(cause)), "{fault}"),
        }
    }
}
