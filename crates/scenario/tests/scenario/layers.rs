//! A scenario is the files that it extends, then itself, then the options. Tables merge and other values
//! replace; a path starts from the folder of the file that gives it; a misspelt name is never passed over.

use ecotone_engine::Observing;
use ecotone_scenario::{BUILT_IN, MAX_EXTENDS, NoFiles, Options, Scenario};

use crate::support::{Folder, MEADOW, assert_explains, for_each_leaf, load, load_with, refusal, setting};

const HILL: &str = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2 1\n2 3 2\n1 2 1\n";

fn extending(parent: &str, rest: &str) -> String {
    format!("format = 1\nextends = '{parent}'\n{rest}")
}

fn over_meadow(rest: &str) -> Folder {
    Folder::default().with("meadow.toml", MEADOW).with("study.toml", extending("meadow.toml", rest))
}

fn species(scenario: &Scenario) -> Vec<&str> {
    scenario.model().species.iter().map(|species| species.name.as_str()).collect()
}

#[test]
fn extending_a_built_in_with_nothing_changes_nothing() {
    for (name, _) in BUILT_IN {
        let built_in = Folder::default().load(name).unwrap();
        assert_eq!(load(extending(name, "")).unwrap().resolved(), built_in.resolved(), "{name}");
    }
}

#[test]
fn tables_merge_and_lists_replace() {
    let changes = "[animals]\nrabbit.breeding.gestation = \"9s\"\nfox.eats = [\"clover\"]\nfox.packs = true";
    let edited = MEADOW.replace("\"1s\"", "\"9s\"").replace("[\"rabbit\"]", "[\"clover\"]");
    assert_eq!(over_meadow(changes).load("study.toml").unwrap().resolved(), load(edited).unwrap().resolved());
}

#[test]
fn false_removes_a_species_or_a_gene() {
    let scenario =
        over_meadow("[animals]\nfox = false\nrabbit.genes.speed = false").load("study.toml").unwrap();
    assert_eq!(species(&scenario), ["rabbit"]);
    assert!(scenario.model().species[0].loci.is_empty());
}

#[test]
fn removing_what_is_not_there_is_refused() {
    for (removal, nearest) in [("animals.fxo", "`fox`"), ("animals.rabbit.genes.sped", "`speed`")] {
        let message = refusal(over_meadow(&format!("{removal} = false")).load("study.toml"));
        assert!(message.starts_with("study.toml:3:"), "{message}");
        assert_explains(&message, "to remove", nearest);
        assert_explains(&refusal(load_with(MEADOW, &[format!("{removal}=false")])), "to remove", nearest);
    }
    assert_explains(&refusal(load_with(MEADOW, &["animals={fxo=false}"])), "to remove", "`fox`");
}

#[test]
fn a_fault_is_put_down_to_the_layer_that_has_it() {
    let folder = over_meadow("animals.fox.founders = 2").with("meadow.toml", format!("{MEADOW}speed = -1"));
    let line = MEADOW.lines().count() + 1;
    assert!(refusal(folder.load("study.toml")).starts_with(&format!("meadow.toml:{line}:")));
    assert!(refusal(over_meadow("animals.fox.speed = -1").load("study.toml")).starts_with("study.toml:3:"));

    let message = refusal(load_with(MEADOW, &["animals.fox.speed=-1", "animals.fox.sight=3"]));
    assert!(message.starts_with("--set animals.fox.speed=-1: "), "{message}");
}

#[test]
fn a_missing_parent_is_named() {
    let (built_in, _) = BUILT_IN[0];
    let message = refusal(load(extending(&built_in.to_uppercase(), "")));
    assert!(message.starts_with("study.toml:2:"), "{message}");
    assert_explains(&message, "no built-in scenario or file", &format!("`{built_in}`"));
    assert_explains(&refusal(load(extending("lost.toml", ""))), "cannot read lost.toml", "check the path");
}

#[test]
fn cycles_are_refused() {
    assert_explains(&refusal(load(extending("study.toml", ""))), "ends up extending itself", "remove");
    let pair = over_meadow("").with("meadow.toml", extending("study.toml", ""));
    assert_explains(&refusal(pair.load("study.toml")), "meadow.toml:2:1", "remove");
    // Here the path is spelt differently each time round.
    let roundabout = Folder::default().with("a/study.toml", extending("../a/study.toml", ""));
    assert_explains(&refusal(roundabout.load("a/study.toml")), "deep", "extends itself");
}

#[test]
fn a_chain_may_be_as_long_as_the_limit() {
    let folder = (1..=MAX_EXTENDS + 1).fold(Folder::default().with("0.toml", MEADOW), |folder, link| {
        folder.with(&format!("{link}.toml"), extending(&format!("{}.toml", link - 1), ""))
    });
    assert_eq!(folder.load(&format!("{MAX_EXTENDS}.toml")).unwrap().title(), "A meadow");
    let message = refusal(folder.load(&format!("{}.toml", MAX_EXTENDS + 1)));
    assert_explains(&message, &format!("more than {MAX_EXTENDS} deep"), "merge");
}

#[test]
fn a_relative_path_starts_where_it_was_written() {
    let folder = Folder::default()
        .with("work/2024/study.toml", extending(r"..\common\base.toml", "map.relief = 1"))
        .with("work/common/base.toml", MEADOW.replace("[map]", "[map]\nfile = 'maps/hill.asc'"))
        .with("work/common/maps/hill.asc", HILL)
        .with("other.asc", HILL);
    let first_note = |options: Options| {
        let scenario = Scenario::load("work/2024/study.toml", &options, &folder).unwrap();
        scenario.start(1, Observing::Counts, &folder).unwrap().notes.remove(0)
    };
    assert!(first_note(Options::default()).contains("hill.asc: "));
    assert!(
        first_note(Options { map: Some("other.asc".into()), ..Options::default() })
            .starts_with("other.asc: ")
    );
    let set = vec!["map.file=other.asc".into()];
    assert!(first_note(Options { set, ..Options::default() }).starts_with("other.asc: "));
}

#[test]
fn a_windows_path_that_reads_as_escapes_is_explained() {
    assert_explains(
        &refusal(load("format = 1\nextends = \"old\\base.toml\"")),
        "cannot read",
        "single quotes",
    );
    let scenario = load(MEADOW.replace("[map]", "[map]\nfile = \"maps\\north.tif\"")).unwrap();
    let message = scenario.start(1, Observing::Counts, &NoFiles).unwrap_err().to_string();
    assert_explains(&message, "cannot read this map", "single quotes");
}

/// Every value of the file is spoilt, so the scenario loads only if the options reach them all.
#[test]
fn every_key_can_be_set() {
    let built_ins = BUILT_IN.iter().map(|(name, _)| Folder::default().load(name));
    for scenario in built_ins.chain([load(MEADOW)]) {
        let resolved = scenario.unwrap().resolved();
        let (mut spoilt, mut assignments) = (resolved.parse().unwrap(), Vec::new());
        for_each_leaf(&mut spoilt, "", &mut |key, value| {
            if key != "format" {
                assignments.push(format!("{key}={value}"));
                *value = f64::NAN.into();
            }
        });
        assert_eq!(load_with(&spoilt.to_string(), &assignments).unwrap().resolved(), resolved);
    }
}

#[test]
fn values_need_no_quotes_that_a_shell_would_take() {
    for (assignment, key, expected) in [
        ("evolution=off", "evolution", "\"off\""),
        (" map.land = 50% ", "map.land", "0.5"),
        ("time.length=2h", "time.length", "\"2h\""),
        ("title=Dogs = wolves?", "title", "\"Dogs = wolves?\""),
        ("title=[draft] Hares", "title", "\"[draft] Hares\""),
        ("title=", "title", "\"\""),
        ("animals.fox.eats=[rabbit, clover]", "animals.fox.eats", "[\"rabbit\", \"clover\"]"),
        ("animals.fox.founder_age=[1s,2s]", "animals.fox.founder_age", "[\"1s\", \"2s\"]"),
        ("animals.héron={founders=3,genes={é={effects={}}}}", "animals.héron.founders", "3"),
    ] {
        let scenario = load_with(MEADOW, &[assignment]).unwrap();
        assert_eq!(setting(&scenario, key).unwrap().to_string(), expected);
    }
}

#[test]
fn a_name_with_a_dot_is_reached_in_quotes() {
    let options = ["animals.'V. lagopus'={founders=1}", "animals.\"V. lagopus\".founders=7"];
    let scenario = load_with(MEADOW, &options).unwrap();
    let arctic_fox = scenario.model().species.iter().find(|species| species.name == "V. lagopus");
    assert_eq!(arctic_fox.unwrap().founders.count, 7);
}

#[test]
fn the_last_of_two_options_wins() {
    let scenario = load_with(MEADOW, &["evolution=off", "evolution=neutral"]).unwrap();
    assert_eq!(setting(&scenario, "evolution"), Some("neutral".into()));
    assert_eq!(scenario.overrides(), [("evolution".to_owned(), "neutral".to_owned())]);
}

#[test]
fn bad_options_are_refused_by_name() {
    for (assignment, cause, remedy) in [
        ("animals.rabit.founders=3", "there is no `rabit` in `animals`", "did you mean `rabbit`?"),
        ("plants.clovr.food=3", "there is no `clovr` in `plants`", "did you mean `clover`?"),
        ("animals.rabbit.genes.sped.dominance=lower", "there is no `sped`", "did you mean `speed`?"),
        ("evolutoin=off", "unknown key `evolutoin`", "did you mean `evolution`?"),
        ("evolution", "there is no `=`", "KEY=VALUE"),
        ("map..size=3", "is not a key", "dotted path"),
        ("extends=other", "only in a file", "edit the file"),
        ("animals.rabbit.breeding.litter.1=5", "is a list", "animals.rabbit.breeding.litter=[...]"),
        ("map={shape=flat}", "not a valid table", "single quotes"),
    ] {
        let message = refusal(load_with(MEADOW, &[assignment]));
        assert!(message.starts_with(&format!("--set {assignment}: ")), "{message}");
        assert_explains(&message, cause, remedy);
    }
}

#[test]
fn false_removes_an_inherited_native_effect_or_bound() {
    let resolved = |parent: &str, rest: &str| {
        let text = format!("format = 1\nextends = \"{parent}\"\n{rest}");
        let scenario =
            ecotone_scenario::Scenario::parse("mine", &text, &Default::default(), &ecotone_scenario::NoFiles);
        scenario.unwrap().resolved().parse::<toml::Table>().unwrap()
    };
    let rabbit = &resolved(
        "island",
        "animals.rabbit = { bounds.speed = false, genes.speed.effects.metabolism = false }",
    )["animals"]["rabbit"];
    assert_eq!(
        [rabbit["bounds"].to_string(), rabbit["genes"]["speed"]["effects"].to_string()],
        ["{}", "{ speed = 1.0 }"]
    );
    let natives = |rest| resolved("evosim-islands", rest)["biomes"]["reef"]["natives"].get("coral").is_some();
    assert!(natives("") && !natives("biomes.reef.natives.coral = false"));
}
