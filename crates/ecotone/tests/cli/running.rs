//! `run` prints its result on standard output and all else on standard error, never loses a seed or an earlier
//! run, and gives the same result whatever it records.

use serde_json::Value;

use crate::support::{Folder, HILL, timeless};

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn the_json_has_the_public_fields() {
    let summary = Folder::new().json("run meadow.toml --seed 7 --until 1min --record none");
    assert_eq!((&summary["scenario"], &summary["seed"]), (&"meadow".into(), &7.into()));
    assert_eq!((&summary["ticks"], &summary["time"]), (&120.into(), &60.0.into()));
    assert_eq!(summary["stopped"], "time");
    assert!(u128::from_str_radix(summary["digest"].as_str().unwrap(), 16).is_ok());
    assert!(summary["updates"].is_u64() && summary["step_seconds"].is_f64());
    assert_eq!(keys(&summary["species"]), ["fox", "rabbit"]);
    for counts in summary["species"].as_object().unwrap().values() {
        let count = |key: &str| counts[key].as_u64().unwrap();
        let causes = keys(&counts["deaths"]);
        assert!(["hunger", "thirst", "age", "predation"].iter().all(|cause| causes.contains(cause)));
        let deaths: u64 = causes.iter().map(|cause| counts["deaths"][cause].as_u64().unwrap()).sum();
        assert_eq!(count("founders") + count("born") + count("arrived") - deaths, count("alive"));
    }
}

#[test]
fn the_readable_summary_gives_the_same_figures() {
    let folder = Folder::new();
    let summary = folder.json("run meadow.toml --seed 1 --record none");
    let outcome = folder.succeed("run meadow.toml --seed 1");
    assert!(outcome.out.starts_with("meadow, seed 1, ran to 300 s"), "{outcome:?}");
    assert!(outcome.out.contains(summary["digest"].as_str().unwrap()));
    let row =
        |name: &str| outcome.out.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace();
    let rabbit = &summary["species"]["rabbit"];
    for (heading, figure) in row("species").zip(row("rabbit")).skip(1) {
        assert_eq!(rabbit.get(heading).unwrap_or(&rabbit["deaths"][heading]).to_string(), figure);
    }
    assert!(outcome.err.contains("note: saved as run 1 in meadow.db") && !outcome.out.contains("note:"));
}

#[test]
fn warnings_stay_out_of_the_json() {
    let outcome = Folder::new().succeed("run meadow.toml --until 1 --set animals.fox.eats=[] --json");
    assert!(outcome.err.contains("warning: ") && outcome.err.contains("nothing to eat"), "{outcome:?}");
    assert_eq!(outcome.json()["ticks"], 2);
}

#[test]
fn a_chosen_seed_is_shown_and_stored_and_repeats_the_run() {
    let folder = Folder::new();
    let outcome = folder.succeed("run meadow.toml --until 20 --json");
    let seed: i64 = folder.database("meadow.db").one("SELECT seed FROM runs");
    assert_eq!(outcome.json()["seed"], seed);
    assert!(outcome.err.contains(&format!("--seed {seed}")), "{outcome:?}");
    let again = folder.json(&format!("run meadow.toml --until 20 --seed {seed}"));
    assert_eq!(timeless(again), timeless(outcome.json()));
    assert_ne!(folder.json("run meadow.toml --until 0")["seed"], seed);
}

#[test]
fn the_greatest_seed_is_stored_exactly() {
    let folder = Folder::new();
    folder.succeed(&format!("run meadow.toml --until 1 --seed {}", i64::MAX));
    assert_eq!(folder.database("meadow.db").one::<i64>("SELECT seed FROM runs"), i64::MAX);
    assert_eq!(folder.json("resume meadow.db --until 2")["seed"], i64::MAX);
}

#[test]
fn a_second_run_is_added_beside_the_first() {
    let folder = Folder::new();
    folder.succeed("run meadow.toml --seed 1 --until 50");
    let database = folder.database("meadow.db");
    let first_run = || {
        let tables = database.tables_of_runs().into_iter();
        tables.map(|table| database.rows(&format!("SELECT * FROM {table} WHERE run = 1"))).collect::<Vec<_>>()
    };
    let before = first_run();
    folder.succeed("run meadow.toml --seed 1 --until 30 --set evolution=off");
    assert!(first_run() == before);
    assert_eq!(database.column::<f64>("SELECT time FROM runs ORDER BY run"), [50.0, 30.0]);
    assert_eq!(
        database.column::<String>("SELECT concat_ws(' ', run, key, value) FROM settings"),
        ["2 evolution off"]
    );
    assert_eq!(database.count("maps"), 1);
}

#[test]
fn runs_started_together_share_a_new_file() {
    let folder = &Folder::new();
    std::thread::scope(|scope| {
        for seed in 1..=4 {
            scope.spawn(move || folder.succeed(&format!("run meadow.toml --until 20 --seed {seed}")));
        }
    });
    let done = "SELECT seed FROM runs WHERE status = 'done' ORDER BY seed";
    assert_eq!(folder.database("meadow.db").column::<i64>(done), [1, 2, 3, 4]);
}

#[test]
fn recording_changes_nothing() {
    let folder = Folder::new();
    let unrecorded = timeless(folder.json("run meadow.toml --seed 1 --record none"));
    assert_eq!(folder.list("."), ["meadow.toml"]);
    for detail in ["census", "lives"] {
        let recorded = folder.json(&format!("run meadow.toml --seed 1 --record {detail} --out {detail}.db"));
        assert_eq!(timeless(recorded), unrecorded, "{detail}");
    }
    let often = folder.json("run meadow.toml --seed 1 --set time.census_every=1tick");
    assert_eq!(timeless(often), unrecorded);

    let (census, lives) = (folder.database("census.db"), folder.database("lives.db"));
    assert_eq!((census.count("lives"), census.count("genes")), (0, 0));
    for table in ["census", "deaths", "traits", "generations", "species"] {
        let all = format!("SELECT * FROM {table}");
        assert!(lives.count(table) > 0 && census.rows(&all) == lives.rows(&all), "{table}");
    }
}

#[test]
fn a_large_run_records_the_census_only_and_says_so() {
    let folder = Folder::new();
    let founders = ecotone::MAX_FOUNDERS_FOR_LIVES + 1;
    folder.write(
        "herd.toml",
        format!("format = 1\nmap = {{ shape = 'flat', size = 64 }}\nanimals.gnu.founders = {founders}"),
    );
    assert!(folder.succeed("run herd.toml --until 0").err.contains("only the census is recorded"));
    let database = folder.database("herd.db");
    assert_eq!((database.one("SELECT record FROM runs"), database.count("lives")), ("census".to_owned(), 0));
}

#[test]
fn an_extinction_is_a_result() {
    let folder = Folder::new();
    let summary =
        folder.json("run meadow.toml --seed 1 --set animals.rabbit.breeding=false --set animals.fox=false");
    assert_eq!(
        (&summary["stopped"], &summary["species"]["rabbit"]["alive"]),
        (&"extinction".into(), &0.into())
    );
    let database = folder.database("meadow.db");
    assert_eq!(database.count("runs WHERE status = 'done' AND stopped = 'extinction' AND time < until"), 1);
    assert_eq!(
        database.count("census JOIN runs USING (run, time) WHERE species = 'rabbit' AND alive = 0"),
        1
    );
    assert_eq!(timeless(folder.json("resume meadow.db --until 1000")), timeless(summary));
}

#[test]
fn an_exploding_population_stops_at_the_limit_with_everything_saved() {
    let folder = Folder::new();
    let outcome = folder.succeed(
        "run meadow.toml --seed 1 --set max_animals=150 --set animals.rabbit.breeding.litter=12 \
         --set animals.rabbit.hunger.newborn=5 --set animals.rabbit.thirst.newborn=5 --json",
    );
    let summary = outcome.json();
    assert_eq!(summary["stopped"], "limit");
    assert!(
        outcome.err.contains("limit of 150 animals") && outcome.err.contains("max_animals"),
        "{outcome:?}"
    );

    let database = folder.database("meadow.db");
    let alive = database.count("lives WHERE died IS NULL");
    assert!((139..=150).contains(&alive), "{alive}");
    crate::tables::assert_agreement(&database, &summary);
    assert_eq!(timeless(folder.json("resume meadow.db")), timeless(summary));
}

#[test]
fn scale_multiplies_the_area_and_the_founders() {
    let folder = Folder::new();
    for scale in [1, 4] {
        folder.succeed(&format!("run meadow.toml --seed 1 --until 0 --scale {scale}"));
    }
    let database = folder.database("meadow.db");
    let founders =
        |run: i64| database.column::<i64>(&format!("SELECT founders FROM species WHERE run = {run}"));
    assert_eq!((founders(1), founders(2)), (vec![60, 4, 40], vec![240, 16, 160]));
    assert_eq!(database.column::<f64>("SELECT columns * cell FROM maps ORDER BY map"), [96.0, 192.0]);
    assert_eq!(database.one::<String>("SELECT value FROM settings WHERE run = 2 AND key = 'scale'"), "4");
}

#[test]
fn a_map_is_fitted_unless_its_metres_are_kept() {
    let folder = Folder::new();
    folder.write("hill.asc", HILL);
    assert!(folder.succeed("run meadow.toml --until 1 --map hill.asc").err.contains("note: hill.asc: "));
    folder.succeed("run meadow.toml --until 1 --map hill.asc --set map.scale=true");
    let areas = folder
        .database("meadow.db")
        .column::<f64>("SELECT columns * rows * cell * cell FROM maps ORDER BY map");
    assert!((areas[0] / (96.0 * 96.0) - 1.0).abs() < 0.05, "{areas:?}");
    assert_eq!(areas[1], 180.0 * 120.0);
}

#[test]
fn bad_input_is_named_and_leaves_no_file() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("lost.toml", "cannot read lost.toml"),
        ("meadow.toml --set evolutoin=off", "did you mean `evolution`?"),
        ("meadow.toml --set map.land=0", "no land"),
        ("meadow.toml --map lost.tif", "lost.tif"),
        ("meadow.toml --until -5", "-5 is negative"),
        ("meadow.toml --until 1e12", "over the limit"),
        ("meadow.toml --scale 0", "--scale 0"),
        ("meadow.toml --scale nan", "NaN is not a number"),
        ("meadow.toml --seed -1", "--seed"),
        ("meadow.toml --threads 0", "--threads"),
        ("meadow.toml --record all", "census"),
        ("meadow.toml --out nowhere/run.db", "nowhere/run.db"),
        ("meadow.toml --untill 5", "--until"),
    ] {
        folder.assert_refused(&format!("run {arguments}"), &[cause]);
    }
    assert_eq!(folder.list("."), ["meadow.toml"]);
}

#[test]
fn timings_name_each_stage_and_change_nothing() {
    let folder = Folder::new();
    let run = |more: &str| {
        folder.json(&format!("run wolf-sheep --seed 1 --until 5 --threads 1 --record none {more}"))
    };
    let (plain, small, large) = (run(""), run("--timings"), run("--timings --scale 10"));
    assert_eq!((plain.get("stages"), &plain["digest"]), (None, &small["digest"]));
    for timed in [&small, &large] {
        let stages = timed["stages"].as_object().unwrap();
        assert!(
            ["deciding", "feeding", "cloning", "compaction"]
                .iter()
                .all(|name| stages[*name].as_f64() > Some(0.0))
        );
        let in_stages: f64 = stages.values().map(|seconds| seconds.as_f64().unwrap()).sum();
        assert!(
            Some(in_stages) <= timed["step_seconds"].as_f64() && timed["serial_seconds"].as_f64() > Some(0.0)
        );
    }
    // Only a world of many rows has work to share, and that shows even on one thread.
    assert!(large["serial_seconds"].as_f64() < large["step_seconds"].as_f64());
    let tiny = run("--timings --scale 0.2");
    assert_eq!(tiny["serial_seconds"], tiny["step_seconds"]);
}

#[test]
fn an_event_at_the_very_end_is_warned_of_only_where_it_does_not_happen() {
    let folder = Folder::new();
    for (unit, is_missed) in [("steps", true), ("years", false)] {
        let settings = format!("time.unit = '{unit}'\nmap = {{ shape = 'flat', size = 20 }}");
        let animals =
            "animals.ibex = { founders = 9, lifespan = 50, demography = { survival = 1, fecundity = 0 } }";
        let events = "events.hunt = { at = 3, cull = { species = 'ibex', count = 2 } }";
        folder.write("ibex.toml", format!("format = 1\n{settings}\n{animals}\n{events}"));
        let outcome = folder.succeed("run ibex.toml --seed 1 --until 3 --record none --json");
        assert_eq!(outcome.err.contains("ends before the event `hunt`"), is_missed, "{unit}");
        assert_eq!(outcome.json()["species"]["ibex"]["alive"], if is_missed { 9 } else { 7 }, "{unit}");
    }
}
