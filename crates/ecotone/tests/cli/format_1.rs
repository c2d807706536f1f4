//! What users stored in format 1 opens, whole, in every later version. The fixtures are never made anew.

use std::fs;

use crate::support::Folder;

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

/// The names and the definitions of a database's tables, and its format.
fn layout(folder: &Folder, name: &str) -> (Vec<String>, u32) {
    let database = folder.database(name);
    (
        database.column("SELECT name || ifnull(sql, '') FROM sqlite_schema ORDER BY name"),
        database.one("PRAGMA user_version"),
    )
}

#[test]
fn reading_changes_no_byte_and_needs_no_right_to_write() {
    for is_read_only in [false, true] {
        let folder = fixtures();
        let (before, path) = (folder.read("runs.db"), folder.path("runs.db"));
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(&path, permissions).unwrap();
        for command in [
            "report runs.db --run 1",
            "report runs.db --experiment 1",
            "export runs.db --out csv",
            "export runs.db --out parquet --format parquet",
            "resume runs.db --run 1",
            "merge runs.db --out merged.db",
        ] {
            folder.succeed(command);
            assert!(folder.read("runs.db") == before, "{command}");
        }
        assert_eq!(folder.read("csv/observations.csv"), b"run,time,species,name,mean,sd\n");
        assert_eq!(folder.database("merged.db").count("runs"), 4);
    }
}

#[test]
fn the_first_write_upgrades_it_whole_and_keeps_its_rows() {
    let original = fixtures();
    original.succeed("run meadow.toml --seed 1 --until 10 --out new.db");
    for (command, observes) in [
        ("run meadow.toml --seed 1 --until 10 --out runs.db", true),
        ("experiment meadow.toml --replicates 1 --until 10 --out runs.db", true),
        ("resume runs.db --run 1 --until 60", false),
    ] {
        let folder = fixtures();
        folder.succeed(command);
        assert_eq!(layout(&folder, "runs.db").1, 2, "{command}");
        assert_eq!(layout(&folder, "runs.db"), layout(&original, "new.db"), "{command}");
        let (before, after) = (original.database("runs.db"), folder.database("runs.db"));
        assert_eq!(after.count("observations WHERE run = 6") > 0, observes, "{command}");
        for table in before.tables() {
            let (query, rows) =
                (format!("SELECT * FROM {table}"), after.rows(&format!("SELECT * FROM {table}")));
            assert!(before.rows(&query).iter().all(|row| rows.contains(row)), "{command}: {table}");
        }
    }
}

#[test]
fn its_run_is_kept_and_goes_on_as_a_branch_from_the_stored_world() {
    let (original, folder) = (fixtures(), fixtures());
    let outcome = folder.succeed("resume runs.db --run 1 --until 80 --json");
    assert!(outcome.err.contains("run 1 has results version 1") && outcome.err.contains("run 6 branches"));
    assert_eq!(outcome.json()["time"], 80.0);
    let (before, after) = (original.database("runs.db"), folder.database("runs.db"));
    for rows in ["* FROM runs", "* FROM census", "* FROM lives", "* FROM checkpoints"] {
        let query = format!("SELECT {rows} WHERE run = 1");
        assert_eq!(after.rows(&query), before.rows(&query), "{rows}");
    }
    for past in [
        "time, species, alive FROM census WHERE time <= 40",
        "id, species, mother, born FROM lives WHERE entered <= 50",
    ] {
        assert_eq!(
            after.rows(&format!("SELECT {past} AND run = 6")),
            before.rows(&format!("SELECT {past} AND run = 1"))
        );
    }
    // Mothers who were pregnant at the checkpoint give birth, and the lives add up to the census.
    assert!(after.count("lives WHERE run = 6 AND born > 50 AND born < 70 AND father IS NOT NULL") > 0);
    let counted = "SELECT sum(alive) FROM census WHERE run = 6 AND time = 80 AND species != 'clover'";
    assert_eq!(after.count("lives WHERE run = 6 AND died IS NULL"), after.one::<i64>(counted));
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
    let outcome = folder.succeed("run run.replay.toml --record none --json");
    assert!(outcome.err.contains("this file has results version 1"), "{}", outcome.err);
    assert_eq!(
        (outcome.json()["ticks"].take(), outcome.json()["species"]["rabbit"]["arrived"].take()),
        (100.into(), 5.into())
    );
}

#[test]
fn a_finished_run_that_is_only_opened_shows_the_digest_that_it_was_stored_with() {
    let folder = fixtures();
    let stored: String = folder.database("runs.db").one("SELECT digest FROM runs WHERE run = 1");
    assert_eq!(folder.json("resume runs.db --run 1")["digest"], stored);
}
