//! The benchmarks, one to a file: `cargo xtask bench [NAME]`. Tables go to standard output, as Markdown.

mod crowd;
mod measure;
mod minds;
mod peers;
mod recording;
mod size;

use std::env;
use std::process::ExitCode;

use measure::Outcome;

type Benchmark = fn() -> Outcome;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("peers", peers::run),
    ("size", size::run),
    ("crowd", crowd::run),
    ("minds", minds::run),
    ("recording", recording::run),
];

fn perform(wanted: Option<&str>) -> Outcome {
    let chosen: Vec<_> =
        BENCHMARKS.iter().filter(|(name, _)| wanted.is_none_or(|wanted| wanted == *name)).collect();
    if chosen.is_empty() {
        let names: Vec<&str> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
        return Err(format!("there is no such benchmark; choose from: {}", names.join(", ")));
    }
    println!("{}", measure::machine());
    for (name, run) in chosen {
        println!("\n## {name}\n");
        run()?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match perform(env::args().nth(1).as_deref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
