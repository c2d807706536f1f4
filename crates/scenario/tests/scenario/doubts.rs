//! A setting that would do nothing gets a warning with the cause, and a tick that is too long is refused.

use ecotone_scenario::{BUILT_IN, LESSONS};

use crate::support::{MEADOW, assert_explains, load, load_with, refusal};

fn warnings(settings: &[&str]) -> Vec<String> {
    load_with(MEADOW, settings).unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn what_is_shipped_has_no_warning_and_nor_has_its_copy() {
    for (name, text) in BUILT_IN.iter().chain(LESSONS.iter()) {
        assert_eq!(load(text).unwrap().warnings(), [], "{name}");
    }
}

#[test]
fn each_warning_names_the_setting_the_cause_and_a_remedy() {
    let cases = [
        (
            "animals.fox.homing=0.5",
            "`animals.fox.homing`: this has no effect, because it is at home wherever",
            "`habitat`",
        ),
        (
            "animals.rabbit.mind=['flee', 'mate', 'eat', 'drink', 'jitter', 'rest']",
            "the rules after it are never reached",
            "last",
        ),
        ("animals.fox.hunger.drain=8", "drains faster than its `intake`", "raise `intake`"),
        ("animals.fox.hunger={ stop_above = 40, breed_above = 90 }", "stops eating below", "`stop_above`"),
        ("animals.fox.crowding.at_most=1", "always too crowded", "raise"),
        (
            "animals.fox.cloning={ every = 2000, by_age = true }",
            "before its first chance to divide",
            "shorten",
        ),
        ("animals.fox.founders=1", "never finds a mate", "`cloning`"),
        ("animals.fox={ hunger.newborn = 30, breeding.litter = [2, 6] }", "the largest litter", "lower"),
        (
            "animals.fox={ maturity = 400, stages = { early = { until = 0.3, fertile = true }, late = {} } }",
            "last fertile stage is over",
            "lower",
        ),
        ("animals.fox.lifespan='30d'", "the run ends before any `fox` matures", "`time.length`"),
        ("animals.rabbit.speed=100", "would miss much of what it looks for", "0.15 or less"),
        ("animals.fox.breeding.gestation=0.1", "only one litter in a tick", "0.1 or less"),
        ("map.feature_size=5", "no wider than the map, so 32 is used", "`map.cell`"),
        ("animals.fox.feeding.damage=3", "none of its prey has `health`", "give the prey `health`"),
        (
            "map.ponds=4",
            "`map.ponds`: this has no effect, because it is for an elevation file",
            "`map.lakes`",
        ),
        (
            "animals.fox.hunger=false",
            "`animals.fox.eats`: this has no effect, because a species with `hunger = false`",
            "switch `hunger` on",
        ),
        (
            "animals.fox.breeding.gestation=700",
            "a female dies of age before her first litter is due",
            "raise `lifespan`",
        ),
        ("animals.fox.genes.homing={}", "this acts on `homing`, which has no effect", "`habitat`"),
        ("animals.fox.bounds.speed=[1,9]", "no gene or formula changes the trait", "remove it"),
        (
            "animals.fox.hunger.birth_cost=0",
            "its young start with less than `fatal_below`",
            "raise `newborn`",
        ),
        ("animals.fox.old_age.every=500", "all die at one age", "remove it"),
        ("animals.fox.founder_age=800", "past their `lifespan`", "lower this"),
        (
            "events.e={ at = 1, set.animals.fox.packs.limit = 3 }",
            "the settings have these values already",
            "change one",
        ),
    ];
    let small = warnings(&["scale=0.1"]).join("\n");
    assert!(small.contains("`animals.fox.founders`: at a scale of 0.1 there would be none"), "{small}");
    assert!(small.contains("0.250 or more"), "{small}");
    assert_eq!(warnings(&[]), [""; 0]);
    for (setting, cause, remedy) in cases {
        let [warning] = &warnings(&[setting])[..] else { panic!("{setting}: {:#?}", warnings(&[setting])) };
        assert_explains(warning, cause, remedy);
    }
}

#[test]
fn light_that_comes_from_a_gene_or_a_formula_is_food() {
    let oak =
        |light: &str| warnings(&[&format!("flora.oak={{ founders = 5, cloning.chance = 0.01, {light} }}")]);
    assert_eq!(oak("formulas.photosynthesis = '0.5'"), [""; 0]);
    assert_eq!(oak("genes.photosynthesis.founder_alleles = [0.2, 0.5]"), [""; 0]);
    assert!(oak("photosynthesis = 0.01")[0].contains("will starve"));
}

#[test]
fn a_template_is_warned_of_once_and_only_if_no_species_makes_use_of_it() {
    let shared =
        ["templates.t={ zigzag = 0.5, homing = 0.5 }", "animals.fox.like=t", "animals.rabbit.like=t"];
    let [warning] = &warnings(&shared)[..] else { panic!("{:#?}", warnings(&shared)) };
    assert!(warning.contains("homing"), "{warning}");
}

#[test]
fn a_tick_that_is_too_long_is_refused_with_the_longest_that_will_do() {
    let cases = [
        ("animals.fox.speed=6", "the chase of `rabbit` by `fox`", 2.5),
        ("animals.rabbit.sight=5", "the chase of `rabbit` by `fox`", 0.75),
        ("events.e={ at = 9, set.animals.fox.speed = 10 }", "the chase of `rabbit` by `fox`", 1.5),
        (
            "animals.rabbit.cloning={ every = 1, chance = 0.5 }",
            "`rabbit`, which can divide once in a tick",
            2.0,
        ),
        (
            "animals.rabbit={ movement.gait = 'step', speed = 3 }",
            "`rabbit`, which can take one step in a tick",
            0.66,
        ),
        ("events.e={ every = 0.001, release.species = 'fox' }", "the event `e`", 1.0),
    ];
    for (setting, cause, longest) in cases {
        let with_tick = |tick: f64| load_with(MEADOW, &[setting, &format!("time.tick={tick}")]);
        assert_explains(&refusal(with_tick(3.0)), cause, &format!("`time.tick` to {longest} or less"));
        assert!(with_tick(longest).is_ok() && with_tick(1.1 * longest).is_err(), "{setting}");
    }
    assert!(load_with(MEADOW, &["time.tick=30", "animals.rabbit.mind=[]"]).is_ok());
}

#[test]
fn changing_the_lakes_of_an_island_brings_no_warning_about_its_ponds() {
    assert_eq!(load_with("format = 1\nextends = 'island'", &["map.lakes=30"]).unwrap().warnings(), []);
}
