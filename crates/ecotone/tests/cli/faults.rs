//! Whatever ends the process, the file opens, and `resume` ends as an uninterrupted run does.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};

use crate::support::{BINARY, Folder, Outcome, timeless};
use crate::tables::assert_agreement;

/// Only a signal or a fault ends this in the life of a test. It saves about once a second.
const ENDLESS: &str = "run meadow.toml --seed 1 --set time.stop_at=never --until 1e7 --threads 1 --json";

/// A run in the background, which ends with the test even if that fails.
struct Background(Option<Child>);

impl Background {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.program(BINARY);
        command.args(ENDLESS.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(command.spawn().unwrap()))
    }

    fn wait_until(&mut self, is_ready: impl Fn() -> bool) {
        while !is_ready() {
            assert_eq!(self.0.as_mut().unwrap().try_wait().unwrap(), None, "the run ended by itself");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn signal(mut self, folder: &Folder, name: &str) -> Outcome {
        let kill = format!("kill -s {name} {}", self.0.as_ref().unwrap().id());
        assert!(folder.program("sh").args(["-c", &kill]).status().unwrap().success());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn saved_ticks(folder: &Folder) -> Option<i64> {
    let connection = Connection::open_with_flags(folder.path("meadow.db"), OpenFlags::SQLITE_OPEN_READ_ONLY);
    connection.ok()?.query_row("SELECT ticks FROM runs", [], |row| row.get(0)).ok()
}

/// Runs a line of shell, in which `ecotone` is the binary.
fn shell(folder: &Folder, line: &str) -> Outcome {
    let script = format!("ecotone() {{ exec \"$0\" \"$@\"; }}; {line}");
    folder.program("sh").args(["-c", &script, BINARY]).output().unwrap().into()
}

/// The shell's `ulimit -f` counts in blocks of 512 bytes.
fn with_room_for(bytes: usize, folder: &Folder, arguments: &str) -> Outcome {
    shell(folder, &format!("ulimit -f {}; ecotone {arguments}", bytes / 512))
}

/// `saved` is a tick that the file is known not to be past.
#[track_caller]
fn assert_resumes_as_if_uninterrupted(folder: &Folder, saved: i64) {
    let until = format!("--until {}ticks", saved + 90);
    let resumed = folder.json(&format!("resume meadow.db {until}"));
    let whole =
        folder.json(&format!("run meadow.toml --seed 1 --set time.stop_at=never {until} --out whole.db"));
    assert_eq!(timeless(resumed), timeless(whole));
    let database = folder.database("meadow.db");
    assert_eq!(database.one::<String>("PRAGMA integrity_check"), "ok");
    assert!(database.count("observations") > 0);
    database.assert_same_tables(&folder.database("whole.db"));
}

#[test]
fn ctrl_c_and_sigterm_save_the_run_where_it_stands() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut run = Background::start(&folder);
        run.wait_until(|| saved_ticks(&folder).is_some());
        let outcome = run.signal(&folder, signal);
        assert_eq!(outcome.status, Some(1), "{outcome:?}");
        assert!(outcome.err.contains("`ecotone resume meadow.db --run 1`"), "{outcome:?}");

        let (summary, database) = (outcome.json(), folder.database("meadow.db"));
        assert_eq!(summary["stopped"], "interrupt");
        assert_eq!(database.count("runs WHERE status = 'running' AND until = 1e7"), 1);
        assert_agreement(&database, &summary);
        assert_resumes_as_if_uninterrupted(&folder, summary["ticks"].as_i64().unwrap());
    }
}

#[test]
fn a_killed_run_goes_on_from_its_last_save() {
    let folder = Folder::new();
    let mut run = Background::start(&folder);
    run.wait_until(|| saved_ticks(&folder) > Some(0));
    assert_eq!(run.signal(&folder, "KILL").status, None);
    let saved = folder
        .database("meadow.db")
        .one("SELECT ticks FROM runs WHERE status = 'running' AND stopped IS NULL");
    assert_resumes_as_if_uninterrupted(&folder, saved);
}

/// A kill leaves the files as they stand, so a copy made in the middle of a write is the same case, on cue.
#[test]
fn a_write_that_was_cut_short_is_undone() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --seed 1 --set time.stop_at=never --until 200 --out live.db");
    let whole = folder.read("live.db");
    let writer = folder.database("live.db");
    writer.change("BEGIN; DELETE FROM lives; UPDATE checkpoints SET state = zeroblob(99999)");
    writer.0.cache_flush().unwrap();
    let torn = folder.read("live.db");
    assert!(torn.len() > whole.len());
    folder.write("meadow.db", &torn[..torn.len() - 100]);
    folder.write("meadow.db-journal", folder.read("live.db-journal"));
    assert_resumes_as_if_uninterrupted(&folder, 400);
}

#[test]
fn a_full_disk_leaves_a_run_that_resumes_to_its_planned_end() {
    let folder = Folder::new();
    let run = "run meadow.toml --seed 1 --until 600";
    let whole = folder.json(&format!("{run} --out whole.db"));
    folder.succeed("run meadow.toml --seed 1 --until 0 --out start.db");
    let room = folder.read("start.db").len() + 9000;

    let outcome = with_room_for(room, &folder, &format!("{run} --out \"Ann's run (1).db\""));
    assert_eq!((outcome.status, &outcome.out[..]), (Some(1), ""), "{outcome:?}");
    assert!(outcome.err.contains("disk full") && outcome.err.contains("safe up to time"), "{outcome:?}");

    let advised = outcome.err.rsplit('`').nth(1).unwrap();
    assert_eq!(timeless(shell(&folder, &format!("{advised} --json")).json()), timeless(whole));
    folder.database("Ann's run (1).db").assert_same_tables(&folder.database("whole.db"));
}

#[test]
fn a_disk_that_is_full_from_the_start_spoils_nothing() {
    let folder = Folder::new();
    let run = "run meadow.toml --seed 1 --until 10";
    for room in [0, 5000] {
        assert_eq!(with_room_for(room, &folder, run).status, Some(1));
        folder.assert_refused("resume meadow.db", &["holds no runs"]);
    }
    folder.succeed(run);
    let before = folder.read("meadow.db");
    assert_eq!(with_room_for(before.len(), &folder, &format!("{run} --scale 9")).status, Some(1));
    assert!(folder.read("meadow.db") == before);
}

#[test]
fn an_export_that_runs_out_of_room_leaves_no_files() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --seed 1");
    for format in ["csv", "parquet"] {
        // With the quota's signal ignored, a write fails as it does on a full disk.
        let export =
            format!("trap '' XFSZ; ulimit -f 8; ecotone export meadow.db --format {format} --out tables");
        let outcome = shell(&folder, &export);
        assert_eq!(outcome.status, Some(1), "{outcome:?}");
        assert!(outcome.err.contains(&format!(".{format}: File too large")), "{outcome:?}");
        assert_eq!(folder.list("tables"), [""; 0]);
    }
}

impl Background {
    /// Starts a command, and reads what it says up to some words.
    fn saying(folder: &Folder, arguments: &str, words: &str) -> (Self, impl FnMut(&str) + use<>) {
        let mut child = folder
            .program(BINARY)
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut hear = move |words: &str| {
            assert!(lines.any(|line| line.unwrap().contains(words)), "it never said {words}")
        };
        let background = Self(Some(child));
        hear(words);
        (background, hear)
    }
}

#[test]
fn a_run_that_waits_for_a_lock_says_so_and_heeds_ctrl_c() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --until 5");
    let other = Connection::open(folder.path("meadow.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let (run, mut hear) = Background::saying(&folder, ENDLESS, "waiting for another program");
    assert_eq!(run.signal(&folder, "INT").status, Some(1));
    hear("has locked this database");
}

#[test]
fn a_report_and_a_merge_that_wait_for_a_lock_say_so() {
    let folder = Folder::new();
    folder.succeed("experiment meadow.toml --replicates 2 --until 5");
    let other = Connection::open(folder.path("meadow.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    for command in ["report meadow.db", "merge meadow.db --out all.db"] {
        drop(Background::saying(&folder, command, "waiting for another program"));
    }
}

#[test]
fn an_experiment_with_no_run_done_has_its_unit() {
    let folder = Folder::new();
    // There is one run, which is the first shard's.
    for (scenario, words) in [("meadow.toml", "to 5 s, from"), ("wolf-sheep", "to 5 steps, from")] {
        let said = folder
            .succeed(&format!("experiment {scenario} --replicates 1 --until 5 --seed 1 --shard 2/2"))
            .out;
        assert!(said.contains(words) && said.contains("0 runs done"), "{said}");
    }
}

#[test]
fn a_warning_about_an_experiments_setting_names_where_it_was_written() {
    let folder = Folder::new();
    folder.write("arms.csv", ",animals.wolf.eats\n0,\"['sheep']\"\n1,[]\n");
    for (design, place) in [
        ("table = 'arms.csv'", "warning: arms.csv:3: column `animals.wolf.eats`"),
        ("vary.animals.wolf.eats = [['sheep'], []]", "warning: plan.toml:3:"),
    ] {
        folder.write("plan.toml", format!("format = 1\nscenario = 'wolf-sheep'\n{design}"));
        let said = folder.succeed("experiment plan.toml --replicates 1 --until 2 --scale 0.1").err;
        assert!(said.contains(place) && !said.contains("--set"), "{said}");
    }
}

#[test]
fn a_second_ctrl_c_ends_a_step_that_would_never_end() {
    let folder = Folder::new();
    // Reading a pipe that nobody writes to stands for any long step.
    assert!(folder.program("mkfifo").arg("slow.asc").status().unwrap().success());
    let mut command = folder.program(BINARY);
    let mut child =
        command.args(["run", "meadow.toml", "--map", "slow.asc"]).stderr(Stdio::piped()).spawn().unwrap();
    let (id, mut lines) = (child.id(), BufReader::new(child.stderr.take().unwrap()).lines());
    let run = Background(Some(child));
    let _writer = std::fs::File::create(folder.path("slow.asc")).unwrap();
    assert!(folder.program("kill").args(["-INT", &id.to_string()]).status().unwrap().success());
    assert!(lines.any(|line| line.unwrap().contains("Ctrl-C again")));
    assert_eq!(run.signal(&folder, "INT").status, Some(1));
}

#[test]
fn an_export_that_is_told_to_stop_leaves_nothing() {
    let folder = Folder::new();
    folder.succeed("run wolf-sheep --until 5");
    let mut database = ecotone::store::Database::open(&folder.path("wolf-sheep.db")).unwrap();
    let must_stop = std::sync::Arc::new(true.into());
    let outcome =
        database.export(ecotone::store::ExportFormat::Csv, &folder.path("tables"), false, &must_stop);
    assert!(outcome.unwrap_err().to_string().contains("interrupted"));
    assert_eq!(folder.list("tables"), [""; 0]);
}
