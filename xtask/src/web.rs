//! The viewer's own checks.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::chromium::chromium;
use crate::npm::npm;
use crate::programs::{Outcome, build_ecotone, find, run};
use crate::site;

pub fn lint() -> Outcome {
    run(&mut npm(&["run", "lint"])?)
}

pub fn test(arguments: &[&str]) -> Outcome {
    let units = run(&mut npm(&["exec", "--", "vitest", "run"])?);
    run(playwright("dev")?.env("ECOTONE_SITE", site::build()?).args(["--project=tests"]).args(arguments))
        .and(units)
}

pub fn test_in_firefox(arguments: &[&str]) -> Outcome {
    let firefox = env::var_os("FIREFOX").map(PathBuf::from).or_else(|| find(&["firefox", "firefox-esr"]));
    let firefox = firefox.ok_or("install Firefox, and if need be give its path in FIREFOX")?;
    let mut command = npm(&["exec", "--", "playwright", "test", "--project=firefox"])?;
    command.env("ECOTONE", build_ecotone("dev")?).env("ECOTONE_SITE", site::build()?).env("FIREFOX", firefox);
    run(command.args(arguments))
}

pub fn take_pictures() -> Outcome {
    run(playwright("release")?.args(["--project", "pictures"]))
}

pub fn time_worker() -> Outcome {
    let site = site::build()?;
    println!("\n## worker\n");
    run(playwright("release")?.env("ECOTONE_SITE", site).args(["--project", "benchmarks"]))
}

fn playwright(profile: &str) -> Outcome<Command> {
    let mut command = npm(&["exec", "--", "playwright", "test"])?;
    command.env("ECOTONE", build_ecotone(profile)?).envs(chromium()?.map(|path| ("CHROMIUM", path)));
    Ok(command)
}
