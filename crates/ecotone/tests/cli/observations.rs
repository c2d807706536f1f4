//! Parameters, observations and hazards, from the command line through the database to findings and reports.

use ecotone::experiment::{Study, Worker};
use ecotone::lab::design::Proposal;
use ecotone::store::Detail;
use serde_json::{Value, json};

use crate::support::Folder;
use crate::tables::assert_agreement;

/// Snails that do nothing. Over the censuses at 0, 5, ... 20, `rising` has a mean of 10 `k`, and it ends at 20 `k`.
const SNAILS: &str = r#"format = 1
time = { unit = "steps", length = 20, census_every = 5 }
map = { shape = "flat", size = 10 }
parameters.k = 1
[animals.snail]
founders = 4
hunger = false
thirst = false
breeding = false
lifespan = false
mind = []
observe.rising = "k * time"
"#;

fn folder_with(more: &str) -> Folder {
    let folder = Folder::new();
    folder.write("snails.toml", format!("{SNAILS}{more}"));
    folder
}

fn observation<'a>(found: &'a Value, arm: usize, name: &str) -> &'a Value {
    let all = found["arms"][arm]["observations"].as_array().unwrap();
    all.iter().find(|own| own["name"] == name).unwrap_or_else(|| panic!("no {name} in {found}"))
}

#[track_caller]
fn assert_is(estimate: &Value, expected: f64) {
    assert!(
        estimate["value"].as_f64().is_some_and(|value| (value - expected).abs() < 1e-9),
        "{estimate} is not {expected}"
    );
}

fn report(folder: &Folder, options: &str) -> String {
    folder.succeed(&format!("report snails.db --out page.html {options}"));
    String::from_utf8(folder.read("page.html")).unwrap().replace('\u{a0}', " ")
}

#[track_caller]
fn assert_has(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

#[test]
fn a_run_tells_its_last_observations_and_stores_and_exports_them_all() {
    let folder =
        folder_with("observe.none = { value = 1, where = 'time > 99' }\nobserve.odd = '1 / (20 - time)'");
    let summary = folder.json("run snails.toml --seed 1 --set parameters.k=3");
    let expected =
        json!({ "rising": { "mean": 60.0, "sd": 0.0 }, "none": null, "odd": { "mean": null, "sd": null } });
    assert_eq!(summary["observations"], json!({ "snail": expected }));
    let out = folder.succeed("resume snails.db").out;
    assert_has(&out, &["none         nobody counts", "odd          no finite number", "rising       60"]);

    folder.succeed("export snails.db --out tables");
    let exported = String::from_utf8(folder.read("tables/observations.csv")).unwrap();
    assert_has(
        &exported,
        &["1,5.0,snail,rising,15.0,0.0\n", "1,10.0,snail,odd,0.1,0.0\n", "1,20.0,snail,odd,,\n"],
    );
    assert_eq!(exported.lines().count(), 1 + 2 * 5);
    assert_has(
        &report(&folder, ""),
        &[
            "60 at 20 steps",
            "nobody counted at any census",
            "0.2 at 15 steps; no finite number at 1 census",
            "k * time",
        ],
    );
}

#[test]
fn arms_are_compared_on_each_observation_however_the_parameter_is_varied() {
    let folder = folder_with("");
    let start = "format = 1\nscenario = 'snails.toml'\n";
    folder.write("vary.toml", format!("{start}vary.parameters.k = [1, 3]"));
    folder.write(
        "arms.toml",
        format!("{start}set.parameters.k = 3\n[arms]\nlow.parameters.k = 1\nhigh = {{}}"),
    );
    folder.write("table.toml", format!("{start}table = 'arms.csv'"));
    folder.write("arms.csv", "arm,Parameters.K\nlow,1\nhigh,3\n");
    for design in ["snails.toml --vary parameters.k=1,3", "vary.toml", "arms.toml", "table.toml"] {
        let found = folder.json(&format!("experiment {design} --replicates 2"));
        let rising = observation(&found, 1, "rising");
        assert_is(&rising["mean"]["own"], 30.0);
        assert_is(&rising["mean"]["against_control"], 20.0);
        assert_is(&rising["at_end"]["own"], 60.0);
        assert_is(&rising["at_end"]["against_control"], 40.0);
    }
    folder.assert_refused("experiment snails.toml --vary parameters.kk=1,3", &["parameters.kk"]);

    // More replicates add to the stored ones.
    let more = "experiment snails.toml --vary parameters.k=1,3 --replicates 5";
    let outcome = folder.succeed(more);
    assert_has(&outcome.err, &["4 runs done already"]);
    assert_has(&outcome.out, &["snail    rising       parameters.k=3  5     30"]);
    assert_has(&report(&folder, "--figures figures"), &["snail “rising” by +20"]);
    assert!(
        folder.list("figures").iter().any(|name| name.ends_with("observations-over-time-snail-rising.svg"))
    );
}

#[test]
fn a_table_tells_parameters_apart_by_their_case() {
    let folder = folder_with("observe.other = 'K'");
    let scenario = String::from_utf8(folder.read("snails.toml")).unwrap();
    folder.write("both.toml", scenario.replace("parameters.k = 1", "parameters = { k = 1, K = 1 }"));
    folder.write("table.toml", "format = 1\nscenario = 'both.toml'\nreplicates = 1\ntable = 'arms.csv'");
    folder.write("arms.csv", "parameters.k,parameters.K\n2,7\n");
    let found = folder.json("experiment table.toml");
    assert_is(&observation(&found, 0, "rising")["at_end"]["own"], 40.0);
    assert_is(&observation(&found, 0, "other")["at_end"]["own"], 7.0);

    folder.write("both.toml", SNAILS);
    folder.assert_refused("experiment table.toml", &["two values for `parameters.k`"]);
}

#[test]
fn a_burn_in_is_left_out_and_an_end_between_censuses_counts() {
    let folder = folder_with("");
    let found =
        folder.json("experiment snails.toml --vary parameters.k=1,2 --burn-in 7 --until 17 --replicates 2");
    for (arm, k) in [(0, 1.0), (1, 2.0)] {
        assert_is(&observation(&found, arm, "rising")["mean"]["own"], k * (10.0 + 15.0 + 17.0) / 3.0);
        assert_is(&observation(&found, arm, "rising")["at_end"]["own"], k * 17.0);
    }
}

#[test]
fn a_long_run_keeps_few_values_but_its_mean_is_of_every_census() {
    let folder = folder_with("observe.even = 'mod(time, 2) == 0'");
    let found = folder.json("experiment snails.toml --set time.census_every=1 --until 599 --replicates 1");
    assert_is(&observation(&found, 0, "even")["mean"]["own"], 0.5);
    assert_eq!(folder.database("snails.db").count("measures WHERE measure = 'observe.even'"), 151);
}

#[test]
fn runs_in_which_nobody_counts_are_left_out_and_counted() {
    let folder = folder_with(
        "memory.marked.start = 'random() < 0.15'\nobserve.rare = { value = 7, where = 'marked' }\n\
         observe.early = { value = 'time', where = 'time <= 10' }",
    );
    let command = "experiment snails.toml --replicates 20 --seed 1";
    let found = folder.json(command);
    let with: i64 =
        folder.database("snails.db").one("SELECT count(DISTINCT run) FROM observations WHERE name = 'rare'");
    let (rare, early) = (observation(&found, 0, "rare"), observation(&found, 0, "early"));
    assert!((1..20).contains(&with), "{with}");
    assert_eq!((&rare["mean"]["own"]["n"], &rare["nobody_ever"]), (&json!(with), &json!(20 - with)));
    assert_is(&rare["mean"]["own"], 7.0);
    assert_is(&early["mean"]["own"], 5.0);
    assert_eq!((&early["at_end"]["own"], &early["nobody_at_end"]), (&Value::Null, &json!(20)));
    assert_has(
        &folder.succeed(command).out,
        &[&format!("{with} of 20"), "nobody counted for snail “early” (20 runs)"],
    );
}

#[test]
fn a_species_that_dies_out_has_a_mean_but_a_run_that_is_cut_short_has_none() {
    let folder = folder_with("hazards.frost = 'if(time >= 12, infinity, 0)'");
    let found = folder.json("experiment snails.toml --replicates 2");
    assert_is(&observation(&found, 0, "rising")["mean"]["own"], 5.0);
    assert_eq!(observation(&found, 0, "rising")["nobody_at_end"], 2);

    let folder = folder_with("[events.more]\nevery = 1\nrelease.species = 'snail'");
    let found = folder.json("experiment snails.toml --replicates 2 --vary max_animals=100,10");
    let [whole, cut] = [0, 1].map(|arm| observation(&found, arm, "rising"));
    assert_is(&whole["mean"]["own"], 10.0);
    assert_eq!([&cut["mean"]["own"], &cut["at_end"]["own"]], [&Value::Null; 2]);
}

#[test]
fn a_census_that_gives_no_number_withholds_only_the_estimates_that_need_it() {
    let folder = folder_with("observe.odd = '1 / (time - k)'");
    let command = "experiment snails.toml --replicates 2 --vary parameters.k=1,5,20";
    let found = folder.json(command);
    let has = |arm: usize, which: &str| !observation(&found, arm, "odd")[which]["own"].is_null();
    assert_eq!(
        [0, 1, 2].map(|arm| [has(arm, "mean"), has(arm, "at_end")]),
        [[true, true], [false, true], [false, false]]
    );
    assert_eq!([0, 1].map(|arm| observation(&found, arm, "odd")["undefined"].as_u64()), [Some(0), Some(2)]);
    for text in [folder.succeed(command).out, report(&folder, "")] {
        assert_has(&text, &["no finite number for snail “odd” (4 runs)"]);
    }
}

#[test]
fn a_sampled_design_gives_the_indices_of_each_observation_that_every_run_has() {
    let folder = folder_with("observe.some = { value = 'k', where = 'k > 2' }");
    let sample = "sample = { method = 'morris', samples = 8, ranges = { parameters.k = [1, 4] } }";
    folder.write("study.toml", format!("format = 1\nscenario = 'snails.toml'\nseed = 1\n{sample}"));
    let found = folder.json("experiment study.toml --out snails.db");
    let all = found["arms"][0]["sensitivity"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(all.iter().map(|own| &own["measure"])),
        ["mean_alive", "observe_mean.rising", "observe.rising"]
    );
    for (own, effect) in all.iter().zip([0.0, 30.0, 60.0]) {
        assert_is(&own["indices"]["mu_star"], effect);
    }
    assert_has(
        &report(&folder, ""),
        &["snail (rising at the end) by parameters.k", "nobody counted for snail “some”"],
    );
}

#[test]
fn a_gene_that_only_a_hazard_reads_is_selected_and_an_unread_one_is_not() {
    let folder = folder_with(
        "generations = { every = 2, parents = 'two' }\nhazards.thrush = '0.3 * bright'\n\
         genes.bright = { effects = {}, founder_alleles = [0, 1] }\ngenes.idle = { effects = {}, founder_alleles = [0, 1] }",
    );
    let found = folder.json("experiment snails.toml --set animals.snail.founders=100 --seed 1");
    let [bright, idle] = [0, 1].map(|gene| &found["arms"][0]["genes"][gene]["against_neutral"]);
    assert!(bright["is_selected"] == true && bright["alleles"]["high"].as_f64().unwrap() < 0.0, "{bright}");
    assert_eq!(idle["is_selected"], false, "{idle}");
}

#[test]
fn a_hazard_is_a_cause_of_death_everywhere_and_names_stay_text() {
    let name = "=<b>&\"x\"";
    let folder =
        folder_with(&format!("hazards.'{name}' = 0.02\nhazards.road = 0.02\nobserve.'{name}' = 'x < 5'"));
    let summary = folder.json("run snails.toml --seed 1 --set animals.snail.founders=100");
    assert!(
        [name, "road"].iter().all(|cause| summary["species"]["snail"]["deaths"][cause].as_u64() > Some(5)),
        "{summary}"
    );
    assert_agreement(&folder.database("snails.db"), &summary);
    let escaped = "=&lt;b&gt;&amp;&quot;x&quot;";
    let page = report(&folder, "");
    assert_has(&page, &["<th scope='col'>road</th>", &format!("<bdi>{escaped}</bdi> <b>"), "x &lt; 5"]);
    assert!(!page.contains(name));

    folder.succeed("experiment snails.toml --replicates 2");
    let page = report(&folder, "--figures figures");
    assert!(page.contains(&format!("snail, {escaped}")) && !page.contains(name));
    for file in folder.list("figures") {
        assert!(
            !String::from_utf8(folder.read(&format!("figures/{file}"))).unwrap().contains(name),
            "{file}"
        );
    }
    folder.succeed("export snails.db --out tables");
    for table in ["deaths", "lives", "observations"] {
        assert_has(&String::from_utf8(folder.read(&format!("tables/{table}.csv"))).unwrap(), &["\"'=<b>"]);
    }
}

#[test]
fn an_experiment_compares_the_rate_of_each_cause_of_death() {
    // Of ten snails, one is culled in the 5th step after the burn-in. The frost takes the rest in the 11th.
    let folder = folder_with(
        "hazards.frost = 'if(time >= 15 * k, infinity, 0)'\n[events]\n\
         early = { at = 2, cull = { species = 'snail', count = 5 } }\nlate = { at = 9, cull = { species = 'snail', count = 1 } }",
    );
    let command =
        "experiment snails.toml --set animals.snail.founders=15 --burn-in 5 --vary parameters.k=2,1";
    let found = folder.json(command);
    let [mild, cold] = [0, 1].map(|arm| &found["arms"][arm]["species"][0]["death_rates"]);
    assert_is(&mild["cull"]["own"], 1.0 / (10.0 * 5.0 + 9.0 * 10.0));
    assert_is(&mild["frost"]["own"], 0.0);
    assert_is(&cold["frost"]["against_control"], 9.0 / (10.0 * 5.0 + 9.0 * 6.0));
    assert_has(&report(&folder, ""), &["snail, frost", "deaths per animal per 100 steps", "+8.65"]);
}

/// No number once `time` passes 11 `k`.
const ROOT: &str = "memory.root.next = 'sqrt(11 * k - time)'";

#[test]
fn a_run_that_an_expression_stops_is_saved_and_explained() {
    let folder = folder_with(ROOT);
    let cause = "`animals.snail.memory.root.next` = \"sqrt(11 * k - time)\" gave no number";
    let outcome = folder.ecotone("run snails.toml --seed 1 --json");
    assert_eq!((outcome.status, &outcome.json()["stopped"]), (Some(2), &json!("undefined")), "{outcome:?}");
    assert_has(&outcome.err, &[cause, "saved as run 1"]);
    assert_has(outcome.json()["cause"].as_str().unwrap(), &[cause]);
    let database = folder.database("snails.db");
    assert_agreement(&database, &outcome.json());
    assert_eq!(database.column::<f64>("SELECT time FROM observations ORDER BY time"), [0.0, 5.0, 10.0, 13.0]);
    assert_has(&database.one::<String>("SELECT notes FROM runs WHERE status = 'done'"), &[cause]);
    assert_has(
        &report(&folder, ""),
        &["stopped at 13 steps", "class='caution'>The run stopped because <code>animals.snail.memory"],
    );

    let before = folder.read("snails.db");
    let outcome = folder.ecotone("resume snails.db --until 50");
    assert!(
        outcome.status == Some(2) && outcome.err.contains(cause) && folder.read("snails.db") == before,
        "{outcome:?}"
    );

    // A branch from before then has not been stopped.
    drop(ecotone::store::Database::open(&folder.path("snails.db")).unwrap().branch(1, 0).unwrap());
    assert_eq!(
        database.one::<String>("SELECT notes FROM runs WHERE run = 2"),
        "Laid out 10 x 10 units of level ground."
    );
}

#[test]
fn in_an_experiment_such_a_run_fails_with_its_cause_and_is_in_no_estimate() {
    for burn_in in ["", "--burn-in 5"] {
        let folder = folder_with(ROOT);
        let command = format!("experiment snails.toml --replicates 2 --vary parameters.k=2,1 {burn_in}");
        let outcome = folder.ecotone(&format!("{command} --json"));
        let found = outcome.json();
        assert_eq!(
            (outcome.status, &found["done"], &found["arms"][1]["failed"]),
            (Some(1), &json!(2), &json!(2))
        );
        assert_eq!(
            (&found["arms"][1]["species"], &found["arms"][1]["observations"]),
            (&json!([]), &json!([]))
        );
        assert_has(found["runs"][1]["cause"].as_str().unwrap(), &["sqrt(11 * k - time)"]);
        for text in [folder.ecotone(&command).out, report(&folder, "")] {
            assert_has(&text, &["no fair sample: 2 of 2 in parameters.k=1", "sqrt(11 * k - time)"]);
        }
    }
    // So it is if the burn-in itself is stopped.
    let outcome = folder_with(ROOT).ecotone("experiment snails.toml --replicates 2 --burn-in 15");
    assert_has(&outcome.out, &["2 failed", "sqrt(11 * k - time)"]);
}

#[test]
fn workers_and_shards_give_the_observations_of_one_machine() {
    let folder = folder_with("hazards.road = 0.02\nobserve.place = 'x'");
    let command = "experiment snails.toml --replicates 3 --seed 1 --vary parameters.k=1,2";
    let alone = folder.json(command);
    for shard in [1, 2] {
        folder.succeed(&format!("{command} --shard {shard}/2"));
    }
    assert_eq!(folder.json("merge snails-1-of-2.db snails-2-of-2.db --out merged.db")["arms"], alone["arms"]);

    let mut proposal = Proposal::of(folder.path("snails.toml").to_str().unwrap());
    proposal.vary("parameters.k=1,2").unwrap();
    (proposal.replicates, proposal.seed) = (Some(3), Some(1));
    let mut study = Study::open(&proposal, &folder.path("cluster.db"), Detail::Census).unwrap();
    let worker = Worker::new(&study.parcel().unwrap()).unwrap();
    for trial in study.missing([1, 1]).unwrap().0.into_iter().rev() {
        let delivery = worker.run(trial, &study.known_maps().unwrap(), &|| true).unwrap().unwrap();
        study.commit(trial, &delivery).unwrap();
    }
    drop(study);
    assert_eq!(folder.json(&format!("{command} --out cluster.db"))["arms"], alone["arms"]);

    let query = "SELECT arm, replicate, own.time, name, mean, sd FROM observations own JOIN runs USING (run) ORDER BY 1, 2, 3, 4";
    let rows = folder.database("snails.db").rows(query);
    assert!(rows.len() > 40);
    for gathered in ["merged.db", "cluster.db"] {
        assert_eq!(folder.database(gathered).rows(query), rows, "{gathered}");
    }
}

#[test]
fn the_interval_of_an_effective_size_stops_at_0() {
    let found = Folder::new().json("experiment rescue --replicates 2 --until 50 --seed 858105904");
    let size = &observation(&found, 0, "genome.effective_size")["at_end"]["own"];
    assert!(size["low"] == 0.0 && size["value"].as_f64() > Some(1.0), "{size}");
}
