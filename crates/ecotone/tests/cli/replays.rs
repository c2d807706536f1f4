//! `ecotone run` repeats a replay file exactly, or says that it has not.

use ecotone::scenario::{Cue, NoFiles, Options, Replay, Scenario};
use ecotone::{Run, RunOptions};

use crate::support::{Folder, MEADOW};

const COMMANDS: [(u32, &str); 3] = [
    (0, "catastrophe = { animals = 0.1, plants = 0.2 }"),
    (30, "set.plants.clover.regrowth = 3"),
    (60, "catastrophe = { animals = 0.3, plants = 0 }"),
];

fn replay() -> Replay {
    let scenario = Scenario::parse("meadow", MEADOW, &Options::default(), &NoFiles).unwrap();
    let mut run = Run::start(scenario, &RunOptions { seed: Some(4), ..RunOptions::default() }).unwrap();
    for (tick, command) in COMMANDS {
        run.step(tick - run.simulation().world().tick(), Some(1), |_| true).unwrap();
        run.intervene(command).unwrap();
    }
    Replay {
        map_mark: None,
        name: "meadow".to_owned(),
        seed: 4,
        ticks: 60,
        results_version: ecotone::engine::RESULTS_VERSION,
        digest: run.summary().digest.to_string(),
        scenario: MEADOW.to_owned(),
        commands: COMMANDS.map(|(tick, command)| Cue { tick, command: command.to_owned() }).into(),
    }
}

fn folder_with(replay: &Replay) -> Folder {
    let folder = Folder::new();
    folder.write("saved.toml", replay.to_toml());
    folder
}

#[test]
fn it_is_repeated_and_recorded_with_its_commands() {
    let (replay, folder) = (replay(), Folder::new());
    folder.write("saved.toml", format!("\u{feff}{}", replay.to_toml().replace('\n', "\r\n")));
    let outcome = folder.succeed("run saved.toml --json");
    assert!(
        outcome.json()["digest"] == replay.digest && outcome.err.contains("repeated exactly"),
        "{outcome:?}"
    );
    let later = folder.json("run saved.toml --until 50 --record none");
    assert_eq!(folder.json("resume meadow.db --until 50")["digest"], later["digest"]);
}

#[test]
fn a_file_that_was_changed_fails_and_one_of_another_version_warns() {
    let changed = Replay { seed: 5, ..replay() };
    let outcome = folder_with(&changed).ecotone("run saved.toml --record none");
    assert!(outcome.status == Some(1) && outcome.err.contains("does not end with the digest"), "{outcome:?}");
    let outcome =
        folder_with(&Replay { results_version: 99, ..changed }).succeed("run saved.toml --record none");
    assert!(outcome.err.contains("results version 99") && !outcome.err.contains("exactly"), "{outcome:?}");
}

#[test]
fn a_bad_one_is_refused_before_anything_is_written() {
    let (good, cue) = (replay(), |tick, command: &str| vec![Cue { tick, command: command.to_owned() }]);
    let cases = [
        (Replay { name: "../up".to_owned(), ..good.clone() }, "`replay.name`"),
        (Replay { ticks: u32::MAX, ..good.clone() }, "`replay.ticks`"),
        (Replay { commands: cue(61, "raise_sea = 1"), ..good.clone() }, "after the end"),
        (Replay { commands: cue(5, "cull = { species = \"yeti\", share = 1 }"), ..good.clone() }, "`yeti`"),
        (Replay { scenario: "format = 1\nweather = 3".to_owned(), ..good.clone() }, "weather"),
    ];
    for (replay, words) in cases {
        let folder = folder_with(&replay);
        folder.assert_refused("run saved.toml", &["saved.toml", words]);
        assert_eq!(folder.list("."), ["meadow.toml", "saved.toml"]);
    }
    let folder = folder_with(&good);
    folder.assert_refused("run saved.toml --seed 2", &["fixes its whole run"]);
    folder.assert_refused("check saved.toml", &["a replay file, not a scenario"]);
    folder.write("saved.toml", good.to_toml().replacen("format = 1", "format = 2\nnovelty = 1", 1));
    folder.assert_refused("run saved.toml", &["upgrade Ecotone"]);
}

#[cfg(feature = "viewer")]
#[test]
fn the_viewer_refuses_another_map_of_the_same_name() {
    let scenario =
        "format = 1\nmap = { file = 'hill.asc', size = 60 }\nplants.moss = { founders = 9, yield = 2 }";
    let map_mark = Some("of another map".to_owned());
    let folder =
        folder_with(&Replay { scenario: scenario.to_owned(), commands: Vec::new(), map_mark, ..replay() });
    folder.write("hill.asc", crate::support::HILL);
    let file = ecotone::ReplayFile::open(folder.path("saved.toml").to_str().unwrap()).unwrap().unwrap();
    let refusal = ecotone::view::Loaded::replay(&file, None).unwrap_err().to_string();
    assert!(refusal.contains("Another file named hill.asc"), "{refusal}");
}
