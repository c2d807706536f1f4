//! A file that is not a sound database of a known format is refused by name, with status 2, and not a byte
//! of it changes.

use ecotone::store::FORMAT;
use rusqlite::Connection;

use crate::support::{Folder, MEADOW};

const RESUME: &str = "resume bad.db --until 200";
const EVERY_COMMAND: &[&str] =
    &[RESUME, "run meadow.toml --until 1 --out bad.db", "export bad.db --out tables"];

fn with_run() -> Folder {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --seed 1 --until 100 --out bad.db");
    folder
}

#[track_caller]
fn assert_refused_untouched(folder: &Folder, commands: &[&str], cause: &str) {
    let before = (folder.read("bad.db"), folder.list("."));
    for command in commands {
        folder.assert_refused(command, &["bad.db: ", cause]);
        assert!((folder.read("bad.db"), folder.list(".")) == before, "{command} changed something");
    }
}

#[test]
fn a_newer_format() {
    let folder = with_run();
    folder.database("bad.db").change(&format!("PRAGMA user_version = {}", FORMAT + 1));
    assert_refused_untouched(&folder, EVERY_COMMAND, "Upgrade Ecotone");
}

#[test]
fn another_programs_database() {
    for pragma in ["user_version = 0", "user_version = 1", "journal_mode = wal", "application_id = 7"] {
        let folder = Folder::new();
        let setup = format!("PRAGMA {pragma}; CREATE TABLE runs (run); INSERT INTO runs VALUES (1)");
        Connection::open(folder.path("bad.db")).unwrap().execute_batch(&setup).unwrap();
        assert_refused_untouched(&folder, EVERY_COMMAND, "not an Ecotone run database");
    }
}

#[test]
fn a_file_that_is_no_database() {
    let folder = Folder::new();
    for contents in [MEADOW.as_bytes(), b"\n", &[0; 8192], b"SQLite format 3\0"] {
        folder.write("bad.db", contents);
        assert_refused_untouched(&folder, EVERY_COMMAND, "not an Ecotone run database");
    }
}

#[test]
fn a_truncated_database() {
    let folder = with_run();
    let whole = folder.read("bad.db");
    for length in [80, 100, 4096, whole.len() / 2, whole.len() - 4096, whole.len() - 100, whole.len() - 1] {
        folder.write("bad.db", &whole[..length]);
        assert_refused_untouched(&folder, EVERY_COMMAND, "damaged");
    }
}

#[test]
fn a_run_with_a_damaged_part() {
    let folder = with_run();
    let whole = folder.read("bad.db");
    for (damage, part) in [
        ("UPDATE checkpoints SET state = substr(state, 1, length(state) - 2)", "the checkpoint"),
        ("DELETE FROM checkpoints", "the checkpoint"),
        ("UPDATE runs SET digest = '0'", "the checkpoint"),
        ("UPDATE runs SET resolved_scenario = 'format = 1\nanimals.yak.founders = 1'", "the checkpoint"),
        ("UPDATE runs SET resolved_scenario = 'format'", "the scenario"),
        ("UPDATE maps SET heights = cover", "the map"),
        ("UPDATE maps SET columns = 4000000000", "the map"),
        ("DROP TABLE deaths", "deaths"),
    ] {
        folder.write("bad.db", &whole);
        folder.database("bad.db").change(damage);
        assert_refused_untouched(&folder, &[RESUME], "damaged");
        folder.assert_refused(RESUME, &[part]);
    }
}

#[test]
fn settings_from_a_later_release_are_not_called_damage() {
    let folder = with_run();
    let later =
        "UPDATE runs SET ecotone_version = '99.0.0', resolved_scenario = 'tides = 1\n' || resolved_scenario";
    folder.database("bad.db").change(later);
    assert_refused_untouched(&folder, &[RESUME], "Ecotone 99.0.0 made run 1");
    folder.succeed("export bad.db --out tables");
}

#[test]
fn a_missing_or_empty_file_is_not_made_into_a_database_by_reading_it() {
    let folder = Folder::new();
    folder.assert_refused(RESUME, &["bad.db: cannot open"]);
    assert_eq!(folder.list("."), ["meadow.toml"]);
    folder.write("bad.db", "");
    assert_refused_untouched(&folder, &[RESUME, "export bad.db --out tables"], "holds no runs");
}
