//! What each part of the engine must not know.

use std::collections::BTreeMap;

use crate::source::{files, imports, read};

const ENGINE: &str = "crates/engine/src";
const LAYERS: [&str; 6] = ["core", "space", "model", "state", "mechanisms", "schedule"];

/// Each import, as the importing and the imported module.
fn each_import() -> impl Iterator<Item = (Vec<String>, Vec<String>)> {
    let pairs = imports(ENGINE).into_iter().filter(|(from, _)| !from.is_empty());
    pairs.flat_map(|(from, named)| named.into_iter().map(move |to| (from.clone(), to)))
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let height =
        |module: &[String]| LAYERS.iter().position(|layer| module.first().is_some_and(|own| own == layer));
    let mut crossings = 0;
    for (from, to) in each_import() {
        assert!(height(&to).is_some() && height(&to) <= height(&from), "{from:?} imports {to:?}");
        crossings += usize::from(height(&to) < height(&from));
    }
    assert!(crossings > 100, "{crossings}");
}

#[test]
fn no_mechanism_is_known_outside_its_folder_but_to_a_list() {
    let mut known = Vec::new();
    for (from, to) in each_import() {
        if let [layer, mechanism, ..] = &to[..]
            && layer == "mechanisms"
            && mechanism != "shared"
            && from != ["mechanisms"]
            && !from.starts_with(&to[..2])
        {
            known.push(format!("{} knows {mechanism}", from.join("::")));
        }
    }
    assert_eq!(
        known,
        ["mechanisms::deciding::behaviours knows feeding", "mechanisms::deciding::behaviours knows mating"]
    );
}

#[test]
fn no_two_purposes_of_random_draws_share_a_number() {
    let mut taken = BTreeMap::new();
    for file in files(ENGINE, &["rs"]) {
        for rest in read(&file).split("= Purpose(").skip(1) {
            let number: u32 = rest.split(')').next().unwrap().parse().unwrap();
            assert_eq!(taken.insert(number, file.clone()), None, "{file} takes {number} again");
        }
    }
    assert!(taken.len() > 25);
}

#[test]
fn the_engine_names_no_model() {
    const NAMES: &str = "animalfarm evosim blob noodle wolf sheep chicken rabbit grain pusztai grass";
    for file in files(ENGINE, &["rs"]) {
        let text = read(&file).to_lowercase().replace([' ', '-', '_'], "");
        NAMES.split(' ').for_each(|name| assert!(!text.contains(name), "{file} names `{name}`"));
    }
}
