//! Defaults that follow from other settings.

use crate::support::load_with;

const GRAZERS: &str = r#"
format = 1
map = { shape = "flat", size = 20 }
fields.grass = {}
animals.deer = { founders = 9, eats = ["grass"], thirst = false }
animals.vole = { founders = 9, eats = ["grass"], thirst = false, lifespan = 150 }
"#;

fn value(settings: &[&str], key: &str) -> toml::Value {
    let resolved: toml::Table = load_with(GRAZERS, settings).unwrap().resolved().parse().unwrap();
    key.split('.').fold(resolved.into(), |table: toml::Value, key| table[key].clone())
}

#[test]
fn an_option_that_changes_one_species_leaves_the_plants_as_they_were() {
    for settings in [&[][..], &["animals.vole=false"], &["animals.vole.lifespan=30"]] {
        assert_eq!(value(settings, "fields.grass.regrowth"), 0.5.into(), "{settings:?}");
    }
}

#[test]
fn the_defaults_that_follow_a_change_can_be_named() {
    let [usual, longer] =
        [&[][..], &["animals.deer.lifespan=900"]].map(|set| load_with(GRAZERS, set).unwrap());
    assert_eq!(longer.defaults_unlike(&usual), ["animals.deer.maturity"]);
}

#[test]
fn a_hunter_is_no_slower_for_outliving_its_prey() {
    let lynx = ["animals.lynx={ founders = 2, eats = ['vole'], lifespan = '20h' }"];
    let scenario = load_with(GRAZERS, &lynx).unwrap();
    let speeds = scenario.model().species.iter().map(|own| own.typical(ecotone_engine::Trait::Speed)[0]);
    assert_eq!(Vec::from_iter(speeds), [0.8; 3]);
}

#[test]
fn a_large_litter_has_small_young_and_those_who_feed_have_long_generations() {
    assert_eq!(
        value(&["animals.deer.breeding.litter=[50, 100]"], "animals.deer.hunger.newborn"),
        "0.75%".into()
    );
    let every = |settings: &[&str]| value(settings, "animals.deer.generations.every").to_string();
    assert_eq!(every(&["animals.deer.generations=true"]), "150.0");
    assert_eq!(every(&["animals.deer.generations=true", "animals.deer.hunger=false"]), "1.0");
}

#[test]
fn equal_sets_of_rules_count_once_however_many_events_lead_to_them() {
    let event = |day: u32| {
        format!("events.e{day} = {{ at = {}, set.fields.grass.regrowth = {} }}\n", day + 1, day % 12)
    };
    let scenario =
        load_with(format!("{GRAZERS}{}", String::from_iter((0..365).map(event))).as_str(), &[""; 0]).unwrap();
    let variants = &scenario.model().variants;
    let distinct = std::collections::BTreeSet::from_iter(variants.iter().map(std::sync::Arc::as_ptr));
    assert_eq!((variants.len(), distinct.len()), (366, 13));
    assert_eq!(variants[365].items[0].regrowth, variants[5].items[0].regrowth);
}
