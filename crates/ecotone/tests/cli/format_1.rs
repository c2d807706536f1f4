//! What users stored in format 1 opens, whole, in every later version. The fixtures are never made anew.

use std::fs;

use ecotone::engine::RESULTS_VERSION;

use crate::support::Folder;

/// That of the engine that made the fixtures.
const MADE_BY: u32 = 1;

/// Of the first run of the database, which is that of the replay file.
const DIGEST: &str = "fd3aeeedb46a91e30f349f6e7b14a7b1";

fn fixtures() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1")).unwrap() {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

#[test]
fn the_database_keeps_every_row_and_gives_reports_and_exports() {
    let (original, folder) = (fixtures(), fixtures());
    folder.succeed("export runs.db --out csv");
    folder.succeed("export runs.db --out parquet --format parquet");
    for (options, words) in [("--run 1", "V. vulpes"), ("--experiment 1", "hungry")] {
        folder.succeed(&format!("report runs.db {options} --out report.html --force"));
        assert!(String::from_utf8(folder.read("report.html")).unwrap().contains(words), "{options}");
    }
    let (before, after) = (original.database("runs.db"), folder.database("runs.db"));
    assert_eq!((before.one::<u32>("PRAGMA user_version"), before.count("runs")), (1, 5));
    for table in ["runs", "settings", "census", "deaths", "traits", "lives", "genes", "commands", "measures"]
    {
        let query = format!("SELECT {} FROM {table}", before.columns(table).join(", "));
        let rows = before.rows(&query);
        assert!(!rows.is_empty() && after.rows(&query) == rows, "{table}");
        let exported = folder.read(&format!("csv/{table}.csv"));
        assert_eq!(csv::Reader::from_reader(&exported[..]).records().count(), rows.len(), "{table}");
    }
}

#[test]
fn its_checkpoint_goes_on() {
    let folder = fixtures();
    let resumed = folder.json("resume runs.db --run 1 --until 80");
    assert_eq!(resumed["time"], 80.0);
    if RESULTS_VERSION == MADE_BY {
        assert_eq!(resumed["digest"], folder.json("run run.replay.toml --until 80 --record none")["digest"]);
    }
}

#[test]
fn the_scenario_the_experiment_and_the_replay_still_run() {
    let folder = fixtures();
    let run = folder.json("run scenario.toml --seed 1 --record none");
    assert_eq!(
        (run["time"].as_f64(), run["species"]["V. vulpes"]["founders"].as_u64()),
        (Some(120.0), Some(3))
    );
    assert_eq!(folder.json("experiment experiment.toml")["done"], 4);
    let repeated = folder.json("run run.replay.toml --record none");
    assert_eq!(repeated["species"]["rabbit"]["arrived"], 5);
    assert!(RESULTS_VERSION != MADE_BY || repeated["digest"] == DIGEST);
}
