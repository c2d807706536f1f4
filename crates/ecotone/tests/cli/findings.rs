//! Experiments whose answers are known give those answers.

use serde_json::{Value, json};

use crate::support::Folder;

/// Snails that do nothing, so that their mean number is that of the founders.
const SNAILS: &str = r#"format = 1
time = { unit = "steps", length = 20, census_every = 1 }
map = { shape = "flat", size = 10 }
animals.snail = { founders = 3, hunger = false, thirst = false, breeding = false, lifespan = false, mind = [] }
"#;

fn folder_with(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("snails.toml", format!("{SNAILS}{more}"));
    folder
}

fn sampled(folder: &Folder, method: &str, ranges: &str) -> String {
    let sample = format!("sample = {{ method = '{method}', samples = 16, ranges = {{ {ranges} }} }}");
    folder.write("study.toml", format!("format = 1\nscenario = 'snails.toml'\nseed = 1\n{sample}"));
    "experiment study.toml".to_owned()
}

fn value(estimate: &Value) -> f64 {
    estimate["value"].as_f64().unwrap_or_else(|| panic!("{estimate}"))
}

#[test]
fn morris_gives_a_whole_number_setting_its_true_effect() {
    let folder = folder_with("");
    let found = folder.json(&sampled(&folder, "morris", "animals.snail.founders = [2, 7]"));
    let indices = &found["arms"][0]["sensitivity"][0]["indices"];
    assert!((value(&indices["mu_star"]) - 5.0).abs() < 1e-9 && value(&indices["sigma"]) < 1e-6, "{indices}");
    assert_eq!(value(&found["arms"][0]["chance"][0]["share"]), 0.0);
}

#[test]
fn a_design_with_runs_that_stopped_at_the_limit_or_failed_gives_no_index() {
    let folder = folder_with("max_animals = 30\nevents.more = { every = 1, release.species = 'snail' }");
    let command = sampled(&folder, "sobol", "animals.snail.founders = [1, 15]");
    let arm = &folder.json(&command)["arms"][0];
    assert!(arm["hit_limit"].as_u64() > Some(0) && arm["sensitivity"] == json!([]), "{arm}");
    assert!(folder.succeed(&command).out.contains("Raise max_animals"));

    // Only a hundred fit on the map.
    let folder = folder_with("");
    let crowded = "--set map.one_per_cell=true --set animals.snail.movement.gait=step --json";
    let command = sampled(&folder, "sobol", "animals.snail.founders = [1, 120]");
    let arm = &folder.ecotone(&format!("{command} {crowded}")).json()["arms"][0];
    assert!(
        arm["failed"].as_u64() > Some(0)
            && arm["runs"].as_u64() > Some(40)
            && arm["sensitivity"] == json!([]),
        "{arm}"
    );
}

#[test]
fn a_species_that_is_released_again_with_success_is_not_extinct() {
    let events = "events.out = { at = 4, cull = { species = 'snail', share = 1 } }\n\
                  events.in = { at = 9, release = { species = 'snail', count = 6 } }";
    let folder = folder_with(events);
    let risk = &folder.json("experiment snails.toml")["arms"][0]["species"][0]["extinction"];
    assert_eq!(
        (&risk["lost"], &risk["recovered"], value(&risk["probability"]["own"])),
        (&json!(0), &json!(10), 0.0)
    );
    let database = folder.database("snails.db");
    assert_eq!(database.count("measures WHERE measure = 'extinct_at'"), 0);
    assert_eq!(database.count("measures WHERE measure = 'first_lost_at' AND value = 5"), 10);
}

#[test]
fn plants_are_counted_to_the_end_in_runs_whose_animals_die() {
    let weeds = "plants.weed = { founders = 0, spawn.every = 1 }\nevents.frost = { at = 4, catastrophe = { animals = 0.7, plants = 0 } }";
    let folder = folder_with(weeds);
    let faster = "--vary plants.weed.spawn.count=1,2 --seed 1";
    // By arm: the mean of the numbers after each step, from the end of the burn-in.
    for (burn_in, means) in [("", [10.0, 20.0]), ("--burn-in 10", [15.0, 20.0])] {
        let found = folder.json(&format!("experiment snails.toml {faster} {burn_in}"));
        assert!(found["runs"].as_array().unwrap().iter().any(|run| run["time"] == 5.0), "no run died out");
        for (arm, mean) in means.into_iter().enumerate() {
            let weeds = &found["arms"][arm]["species"][1]["mean_alive"]["own"];
            assert_eq!((value(weeds), &weeds["n"]), (mean, &json!(10)), "{burn_in}");
        }
    }
}

#[test]
fn long_names_of_arms_stand_once_in_a_table_of_their_own() {
    let folder = folder_with("");
    let out = folder
        .succeed("experiment snails.toml --vary animals.snail.founders=2,4 --vary animals.snail.size=1,2")
        .out;
    assert_eq!(out.matches("animals.snail.founders=4, animals.snail.size=2").count(), 1, "{out}");
    let row = out.lines().find(|line| line.starts_with("  snail    #4")).unwrap_or_else(|| panic!("{out}"));
    assert!(row.chars().count() < 90 && row.contains("+2"), "{out}");
}

#[test]
fn a_lifespan_that_is_a_formula_has_a_life_table_by_its_mean() {
    let folder = folder_with("");
    let span = "animals.snail={formulas.lifespan='10*g',genes.g={effects={},founder_alleles=[1,3]},lifespan=1,founders=50}";
    assert_eq!(folder.json(&format!("experiment snails.toml --replicates 2 --set {span}"))["done"], 2);
    assert_eq!(
        folder.database("snails.db").column::<f64>("SELECT DISTINCT age_to - age_from FROM life_tables"),
        [1.0]
    );
}

#[test]
fn check_claims_nothing_that_will_not_happen() {
    let folder = folder_with(
        "animals.thrush = { founders = 1, eats = ['snail'], feeding.swallows = true, thirst = false }\nevents.late = { at = 30, release.species = 'snail' }",
    );
    let out = folder.succeed("check snails.toml").out;
    assert!(out.contains("hunts snail") && out.contains("only a longer run would reach"), "{out}");
    assert!(!folder.succeed("check snails.toml --set animals.thrush.hunger=false").out.contains("hunts"));
}
