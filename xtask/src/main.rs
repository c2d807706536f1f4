//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod chromium;
mod npm;
mod package;
mod programs;
mod python;
mod reordering;
mod site;
mod web;

use std::env;
use std::process::ExitCode;

use programs::{Outcome, TEST, cargo, run};

const USAGE: &str = "\
usage: cargo xtask TASK

  test            run every test, in Rust, in Python and in a browser
  test FILTER     run the Rust tests whose names contain FILTER
  test --quick    run the Rust tests but for the few longest, in about a minute
  test --rust     run the Rust tests alone
  test --python [ARGUMENTS]
                  run the Python tests alone; the arguments go to pytest
  test --browser [ARGUMENTS]
                  run the viewer's tests alone; the arguments go to Playwright
  test --firefox [ARGUMENTS]
                  run the static site's main tests in Firefox, which `test` leaves out
  lint            run rustfmt, clippy, ruff, mypy, Biome and tsc
  protocol        write the viewer's message types from the Rust ones
  reference       write the reference page and the site's JSON Schema from the settings
  pictures        take the screenshots of the README
  bench [NAME]    run every benchmark, or one: peers, size, minds, crowd, recording, cluster, worker, genomes or fits.
                  ECOTONE may give the binary to time
  site            build the static site in target/site
  package         make the crates, a wheel and a source distribution in target/dist
  stage FOLDER    copy the tracked files to a new folder, with the viewer's page built, to publish from
  claims MODEL [FIRST_SEED] [CLAIM]
                  test what a model claims, over many seeds: wolf-sheep, island, gene, blobs, noodles, evosim,
                  savanna, behaviours, open-models, genomes or lessons
  claims fits [FIRST_SEED] [CLAIM]
                  compare a fit's posterior with an exact one, and measure how often its intervals hold the truth
  claims selection [FIRST_SEED] [CLAIM]
                  measure the false-positive rate and the power of \"selection or drift?\"
  claims recipes [FIRST_SEED] [RECIPE]
                  run the recipes, and write their files, figures and answers into docs/recipes.md
  claims replication DATABASE
                  compare the runs of experiments/animal-farm.toml with the published ones";

/// Parts of the names of the tests that the quick loop leaves out: they run many seeds, random inputs or large worlds.
const LONGEST: [&str; 15] = [
    "each_lesson_shows",
    "the_lasting_worlds",
    "a_marker_is_seldom",
    "mutated_text_is_read",
    "extreme_numbers_that_load",
    "no_sequence_of_requests",
    "can_be_asked_anything",
    "when_it_spans_several_chunks",
    "too_large_for_the_memory",
    "the_guide_runs",
    "resumed_equals_uninterrupted",
    "every_built_in_scenario_balances",
    "the_oldest_instructions",
    "every_recipe_gives",
    "a_sampled_design_finds",
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match perform(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn perform(arguments: &[&str]) -> Outcome {
    let test_rust = |filter: &[&str]| run(cargo(&TEST).arg("--no-fail-fast").args(filter));
    match *arguments {
        ["test"] => test_rust(&[]).and(python::test(&[])).and(web::test(&[])),
        ["test", "--quick"] => {
            test_rust(&[vec!["--tests", "--"], LONGEST.map(|name| ["--skip", name]).concat()].concat())
        }
        ["test", "--python", ref rest @ ..] => python::test(rest),
        ["test", "--browser", ref rest @ ..] => web::test(rest),
        ["test", "--firefox", ref rest @ ..] => web::test_in_firefox(rest),
        ["test", "--rust", ref rest @ ..] | ["test", ref rest @ ..] => test_rust(rest),
        ["lint"] => {
            run(&mut cargo(&["fmt", "--all", "--check"]))?;
            run(&mut cargo(&["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]))?;
            bench::lint()?;
            python::lint()?;
            web::lint()
        }
        ["protocol"] => {
            // Through its test, since any other build would compile the crates again under other features.
            run(cargo(&TEST)
                .args(["--test", "live", "the_viewer_has_the_present_protocol"])
                .env("WRITE_PROTOCOL", "1"))
        }
        ["reference"] => {
            run(cargo(&TEST).args(["--test", "cli", "the_reference_page"]).env("WRITE_REFERENCE", "1"))
        }
        ["site"] => site::build().map(|folder| println!("the site is in {}", folder.display())),
        ["package"] => package::package(),
        ["stage", folder] => package::stage(folder.as_ref()),
        ["pictures"] => web::take_pictures(),
        ["bench"] => bench::measure(None),
        ["bench", name] => bench::measure(Some(name)),
        ["claims", model, ref rest @ ..] => {
            run(cargo(&["run", "--release", "--locked", "--package", "claims", "--bin", model, "--"])
                .args(rest))
        }
        _ => Err(USAGE.to_owned()),
    }
}
