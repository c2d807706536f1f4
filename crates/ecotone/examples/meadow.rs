//! Builds a scenario, steps it, brings in foxes halfway, and reads the results: `cargo run --release --example meadow`.

use std::error::Error;

use ecotone::scenario::{NoFiles, Options, Scenario};
use ecotone::store::Database;
use ecotone::{Recording, Run, RunOptions};

const MEADOW: &str = r#"
format = 1
title = "A meadow"
map = { size = 400, lakes = 4 }
plants.clover = { founders = 300, regrowth = "1/s" }

[animals.hare]
founders = 80
founder_age = ["0s", "300s"]
eats = ["clover"]
flees = ["fox"]
genes.speed.mutation = { type = "random", range = [-0.2, 0.2], chance = "100%" }

[animals.fox]
founders = 0
eats = ["hare"]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("meadow.db");
    let scenario = Scenario::parse("meadow", MEADOW, &Options::default(), &NoFiles)?;
    let minute = scenario.clock().parse_end("60s")?;
    let recording = Some(Recording { path: path.clone(), detail: None });
    let mut run = Run::start(scenario, &RunOptions { seed: Some(1), until: Some(10 * minute), recording })?;

    for minutes in 1..=5 {
        run.step(minute, None, |_| true)?;
        let speeds = run.animals("hare", &[])?.numbers("speed").ok_or("hares have no speed")?;
        let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
        println!("minute {minutes}: {} hares, with a mean speed of {mean:.2}", speeds.len());
    }
    run.intervene("release = { species = 'fox', count = 6, age = '200s' }")?;
    println!("\n{}\n", run.finish(None, |_| true)?);

    let query = "SELECT avg(died - born) AS age FROM lives WHERE species = ? AND cause = 'predation'";
    let caught = Database::open(&path)?.query(query, &["hare".to_owned().into()])?;
    println!(
        "the hares that were caught were {:.0} s old on average",
        caught.numbers("age").ok_or("no ages")?[0]
    );
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
