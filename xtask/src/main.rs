//! Development tasks, run as `cargo xtask TASK`.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
usage: cargo xtask TASK

  test [FILTER]   run every test, or those whose names contain FILTER
  lint            check the formatting, and run clippy with warnings denied
  claims MODEL [FIRST_SEED] [CLAIM]
                  test what a model claims, over many seeds: wolf-sheep, island, gene, blobs, noodles or evosim";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["test", ref rest @ ..] => {
            cargo(&[&["test", "--workspace", "--locked", "--no-fail-fast"], rest].concat())
        }
        ["claims", model, ref rest @ ..] => cargo(
            &[&["run", "--release", "--locked", "--package", "claims", "--bin", model, "--"], rest].concat(),
        ),
        ["lint"] => cargo(&["fmt", "--all", "--check"]).and_then(|()| {
            cargo(&["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"])
        }),
        _ => Err(USAGE.to_owned()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

/// Runs Cargo at the root of the workspace.
fn cargo(arguments: &[&str]) -> Result<(), String> {
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(arguments)
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
        .status()
        .map_err(|error| format!("cannot start cargo: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`cargo {}` failed", arguments.join(" "))) }
}
