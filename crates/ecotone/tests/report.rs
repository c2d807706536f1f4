//! A report shows what its database holds, for any scenario. It needs no other file, keeps names as text, and
//! replaces no file but an earlier report.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use ecotone::scenario::{NoFiles, Options, Scenario};
use ecotone::store::Detail;
use ecotone::{Recording, Run, RunOptions, Summary};
use tempfile::TempDir;

const GROUND: &str = "format = 1\ntitle = 'Meadow'\nmap = { shape = 'flat', size = 40 }\n";

/// Hares that breed fast and die of age alone.
const HARES: &str = "
    time = { length = 100, census_every = 5 }
    plants.clover = { founders = 7 }
    [animals.hare]
    founders = 30
    lifespan = 40
    hunger = false
    thirst = false
    breeding = { litter = 1, gestation = 12, mating_time = 1, male_rest = 1 }
    genes.speed = { dominance = 'bigger' }
";

/// A recorded run, in a folder of its own.
struct Study {
    folder: TempDir,
    summary: Summary,
}

impl Study {
    fn new(scenario: &str, set: &[&str]) -> Self {
        Self::interrupted(scenario, set, u32::MAX)
    }

    fn interrupted(scenario: &str, set: &[&str], at_tick: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options =
            Options { set: set.iter().map(|&change| change.into()).collect(), ..Options::default() };
        let scenario = Scenario::parse("meadow", &format!("{GROUND}{scenario}"), &options, &NoFiles);
        let scenario = scenario.unwrap_or_else(|fault| panic!("{fault}"));
        let recording = Some(Recording { path: folder.path().join("run.db"), detail: Some(Detail::Census) });
        let mut run = Run::start(scenario, &RunOptions { seed: Some(7), until: None, recording }).unwrap();
        let summary = run.finish(Some(1), |simulation| simulation.world().tick() < at_tick).unwrap();
        Self { folder, summary }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Puts known numbers in the tables.
    fn edit(self, sql: &str) -> Self {
        rusqlite::Connection::open(self.path("run.db")).unwrap().execute_batch(sql).unwrap();
        self
    }

    fn page(&self) -> String {
        let page = ecotone::report(&self.path("run.db"), None).unwrap().replace('\u{a0}', " ");
        let (_, after_map) = page.split_once("class='scale'").unwrap();
        assert!(!after_map.contains("NaN") && !after_map.contains("inf%"));
        page
    }

    fn command(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ecotone"));
        command.current_dir(self.folder.path()).arg("report").args(arguments.split(' ')).output().unwrap()
    }
}

/// Checks the words of a page, whatever tags lie between them.
#[track_caller]
fn assert_says(page: &str, phrases: &[&str]) {
    let pieces = page.split_once("<body>").unwrap().1.split('<');
    let words =
        pieces.filter_map(|piece| piece.split_once('>')).flat_map(|(_, text)| text.split_whitespace());
    let text = words.collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
    }
}

fn figures(page: &str) -> Vec<&str> {
    page.split("<figcaption><b>").skip(1).map(|rest| rest.split_once(".</b>").unwrap().0).collect()
}

#[test]
fn a_run_gets_every_figure_and_its_own_numbers() {
    let study = Study::new(HARES, &["plants.clover.spawn=false"]);
    let (page, tally) = (study.page(), &study.summary.species[0].1);
    assert_eq!(
        figures(&page),
        [
            "The map",
            "All populations",
            "Each population on its own scale",
            "Deaths by cause",
            "Gene means by generation",
            "Mutations drawn, by generation",
            "Children against their parents",
            "Gene means of the living, over time",
        ]
    );
    let deaths = tally.founders + tally.born - tally.alive();
    assert_says(
        &page,
        &[
            "The run reached its planned end at 100 s. Its one species of animal survived.",
            "Seed 7 Evolution on",
            "Overridden plants.clover.spawn=false",
            &format!("hare 30 {} {deaths} {}", tally.born, tally.alive()),
            "clover plant 7 – – 7 7",
            &format!("{deaths} deaths"),
            "age 100 %",
            "no evidence of selection",
            &format!("Digest {}", study.summary.digest),
            "[animals.hare.genes.speed]",
        ],
    );
}

#[test]
fn the_page_needs_nothing_from_outside() {
    let page = Study::new(HARES, &[]).page();
    assert!(page.contains("Content-Security-Policy' content=\"default-src 'none';"));
    assert_eq!(
        (page.matches("src=").count(), page.matches("src='data:image/png;base64,iVBOR").count()),
        (1, 1)
    );
    for reference in ["href", "url(", "@import", "<script", "<link", "://"] {
        assert!(!page.contains(reference), "the page holds `{reference}`");
    }
    assert_eq!(page.matches("<svg role='img'><title>").count(), page.matches("<div class='chart'").count());
}

#[test]
fn children_are_compared_with_true_signs() {
    // In generation 2 the children's mean is -0.3, the higher parents' 0.1 and the lower parents' -0.5.
    let mut study = Study::new(HARES, &[]).edit(
        "DELETE FROM generation_sums;
         INSERT INTO generation_sums VALUES (1, 'hare', 'speed', 1, 100, 0, 0, 1, 0, 1, 1, 0, 0, 0),
             (1, 'hare', 'speed', 2, 100, 100, -30, 10, -5, 3, 1, -30, 10, -50)",
    );
    for (dominance, reading) in [
        ("bigger", "−0.10 against the parents’ mean, −0.40 against the better (bigger) parent"),
        ("lower", "−0.10 against the parents’ mean, +0.20 against the better (lower) parent"),
        ("additive", "−0.10 against the parents’ mean"),
    ] {
        study = study.edit(&format!("UPDATE loci SET dominance = '{dominance}'"));
        let page = study.page();
        assert_says(&page, &[reading, "expressed mean −0.30 and allele mean −0.050", "mean of all +0.020"]);
        assert_eq!(page.contains("the better"), dominance != "additive");
    }

    let doubtful_dots = |study: &Study| study.page().matches("class='dots doubtful' fill='#0072b2'").count();
    assert_eq!(doubtful_dots(&study), 0);
    let study = study.edit("UPDATE generation_sums SET animals = 3, children = 3 WHERE generation = 2");
    assert_eq!(doubtful_dots(&study), 3, "each figure by generation marks the small one");
}

#[test]
fn hostile_names_stay_text() {
    let name = "</svg><script>alert(1)</script>\"'é&";
    let quoted = toml::Value::from(name).to_string();
    let scenario =
        HARES.replace("hare", &format!("{name:?}")).replace("clover", &format!("{name:?}").replace('é', "ü"));
    let scenario =
        scenario.replace("genes.speed = {", &format!("genes.{name:?} = {{ effects = {{ speed = 2 }},"));
    let sql_name = name.replace('\'', "''");
    let page = Study::new(&scenario, &[&format!("title={quoted}"), &format!("description={quoted}")])
        .edit(&format!(
            "UPDATE deaths SET cause = '{sql_name}';
             UPDATE species SET kind = '{sql_name}' WHERE kind = 'plant';
             UPDATE loci SET dominance = '{sql_name}';
             UPDATE runs SET notes = '{sql_name}', time_unit = '{sql_name}', digest = '{sql_name}',
                 scenario = '{sql_name}'"
        ))
        .page();
    assert!(!page.contains("<script") && !page.contains("\"'é"));
    let escaped = "&lt;/svg&gt;&lt;script&gt;alert(1)&lt;/script&gt;&quot;&#39;é&amp;";
    assert_says(
        &page,
        &[&format!("The {escaped} population"), &format!("{escaped} 100 %"), "each unit adds 2 to speed"],
    );
}

#[test]
fn what_cannot_be_drawn_is_said() {
    let cases: [(&[&str], &str, usize); 7] = [
        (&["evolution=off"], "Evolution was off", 4),
        (&["animals.hare.genes.speed=false"], "have no genes", 4),
        (&["animals.hare.genes.speed.mutation=false"], "being 0 in every animal: speed in hare", 4),
        (&["time.length=0"], "There are only the founders to show", 1),
        (&["time.length=5"], "no generations to compare for hare", 4),
        (&["animals.hare=false", "time.stop_at=never"], "It had no animals", 2),
        (
            &["animals.hare=false", "plants.clover.founders=0", "plants.clover.spawn=false"],
            "Nothing lived",
            1,
        ),
    ];
    for (set, remark, drawn) in cases {
        let page = Study::new(HARES, set).page();
        assert_says(&page, &[remark]);
        assert_eq!(figures(&page).len(), drawn, "with {set:?}");
    }
}

#[test]
fn an_early_end_is_told_with_its_time() {
    let study = Study::new(HARES, &["animals.hare.breeding=false", "plants.clover=false"]);
    let time = study.summary.time;
    assert_says(
        &study.page(),
        &[&format!("ended in extinction at {time} s"), &format!("began at 30 and had died out by {time} s")],
    );

    let study = Study::interrupted(HARES, &[], 61);
    assert_says(&study.page(), &["interrupted at 12.2 s of a planned 100 s", "survived so far"]);
    assert_says(&study.edit("UPDATE runs SET stopped = NULL").page(), &["last saved at 12.2 s"]);
}

#[test]
fn time_can_be_in_steps() {
    let page = Study::new(HARES, &["time.unit=steps"]).page();
    assert_says(&page, &["time (steps)", "deaths per 5 steps"]);
}

#[test]
fn long_series_are_thinned_and_keep_their_peak() {
    let page = Study::new(HARES, &[])
        .edit(
            "DELETE FROM census; DELETE FROM generation_sums; UPDATE runs SET time = 100000;
             CREATE TEMP TABLE steps AS
                 WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n < 100000) SELECT n FROM s;
             INSERT INTO census SELECT 1, n, 'hare', iif(n = 54321, 5000, 100 + n * n % 89) FROM steps;
             INSERT INTO generation_sums
                 SELECT 1, 'hare', 'speed', n, 10 + n % 20, 9, n, n * n, n % 7, n % 3, 1, 1, 2, 0
                 FROM steps WHERE n BETWEEN 1 AND 5000",
        )
        .page();
    assert_says(&page, &["peaked at 5,000 after 54,321 s"]);
    assert!(page.contains(" 1086 0 "), "the line reaches the top of its chart at that time");
    assert!(page.len() < 100_000, "{} bytes", page.len());
}

#[test]
fn hundreds_of_species_are_all_counted_and_the_largest_drawn() {
    let species = (1..=200).map(|number| {
        let founders = if number == 200 { 2 } else { 1 };
        format!("[animals.kind{number}]\nfounders = {founders}\nhunger = false\nthirst = false\ngenes.speed = {{}}\n")
    });
    let page = Study::new(&species.collect::<String>(), &["time.length=1"]).page();
    assert_says(
        &page,
        &[
            "All 200 species of animal survived",
            "Alive: kind200 (2),",
            "the 24 of 200 species",
            "more did not fit",
        ],
    );
    assert_eq!(page.matches("<th scope='row'>").count(), 200);
    assert!(page.contains("Number of kind200 alive"));
}

#[test]
fn the_command_names_its_file_after_the_database_and_the_run() {
    let study = Study::new(HARES, &[]);
    for (arguments, file) in
        [("run.db", "run.html"), ("run.db --run 1", "run-run-1.html"), ("run.db --out a.htm", "a.htm")]
    {
        assert_eq!(String::from_utf8(study.command(arguments).stdout).unwrap(), format!("{file}\n"));
        assert_eq!(fs::read_to_string(study.path(file)).unwrap().replace('\u{a0}', " "), study.page());
    }
    for (arguments, cause) in
        [("run.db --run 2", "there is no run 2"), ("absent.db", "absent.db: cannot open")]
    {
        let output = study.command(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}

#[test]
fn only_a_report_is_replaced_unasked_and_the_database_never() {
    let study = Study::new(HARES, &[&format!("title={}", "long".repeat(500))]);
    let status = |arguments| study.command(arguments).status.code();
    fs::write(study.path("run.html"), "my notes").unwrap();
    assert_eq!(status("run.db"), Some(2));
    assert_eq!(fs::read(study.path("run.html")).unwrap(), b"my notes");
    assert_eq!([status("run.db --force"), status("run.db")], [Some(0); 2]);

    let database = fs::read(study.path("run.db")).unwrap();
    assert_eq!(status("run.db --out ./run.db --force"), Some(2));
    assert_eq!(fs::read(study.path("run.db")).unwrap(), database);
}
