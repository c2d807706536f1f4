//! The viewer's own checks, and what they need: its npm packages, and a Chromium.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::programs::{Outcome, build_ecotone, find, output, root, run};
use crate::site;

pub fn lint() -> Outcome {
    install_packages()?;
    run(&mut npm(&["run", "lint"]))
}

pub fn test(arguments: &[&str]) -> Outcome {
    install_packages()?;
    let units = run(&mut npm(&["exec", "--", "vitest", "run"]));
    run(playwright("dev")?.env("ECOTONE_SITE", site::build()?).args(["--project=tests"]).args(arguments))
        .and(units)
}

pub fn test_in_firefox(arguments: &[&str]) -> Outcome {
    let firefox = env::var_os("FIREFOX").map(PathBuf::from).or_else(|| find(&["firefox", "firefox-esr"]));
    let firefox = firefox.ok_or("install Firefox, and if need be give its path in FIREFOX")?;
    let site = site::build()?;
    let mut command = npm(&["exec", "--", "playwright", "test", "--project=firefox"]);
    command.env("ECOTONE", build_ecotone("dev")?).env("ECOTONE_SITE", site).env("FIREFOX", firefox);
    run(command.args(arguments))
}

pub fn take_pictures() -> Outcome {
    install_packages()?;
    run(playwright("release")?.args(["--project", "pictures"]))
}

pub fn time_worker() -> Outcome {
    let site = site::build()?;
    println!("\n## worker\n");
    run(playwright("release")?.env("ECOTONE_SITE", site).args(["--project", "benchmarks"]))
}

/// `engine` is the script that loads the WebAssembly.
pub fn build_site(bindings: &Path, out: &Path) -> Outcome {
    install_packages()?;
    let build = ["exec", "--", "vite", "build", "--config", "vite.site.config.ts", "--outDir"];
    run(npm(&build).arg(out).env("ECOTONE_BINDINGS", bindings))
}

fn npm(arguments: &[&str]) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(arguments).current_dir(root().join("viewer"));
    command
}

fn playwright(profile: &str) -> Outcome<Command> {
    let mut command = npm(&["exec", "--", "playwright", "test"]);
    command.env("ECOTONE", build_ecotone(profile)?).envs(chromium()?.map(|path| ("CHROMIUM", path)));
    Ok(command)
}

fn install_packages() -> Outcome {
    let [lock, installed] =
        ["package-lock.json", "node_modules/.installed-from"].map(|name| root().join("viewer").join(name));
    if fs::read(&installed).ok() != fs::read(&lock).ok() {
        run(&mut npm(&["ci", "--no-audit", "--no-fund"]))?;
        fs::copy(lock, installed).map_err(|error| error.to_string())?;
    }
    Ok(())
}

/// The browser in `CHROMIUM`, or one on the `PATH`, or else the system's package where that needs no password.
/// `None` stands for Playwright's own download.
fn chromium() -> Outcome<Option<PathBuf>> {
    let found = || {
        env::var_os("CHROMIUM")
            .map(PathBuf::from)
            .or_else(|| find(&["chromium", "google-chrome", "chromium-browser"]))
    };
    let is_root = || output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0");
    if found().is_none() && find(&["apt-get"]).is_some() && is_root() {
        let apt = |arguments: &[&str]| {
            run(Command::new("apt-get").args(arguments).env("DEBIAN_FRONTEND", "noninteractive"))
        };
        // Not every system has such a package, and the download below may still work.
        let _ = apt(&["update", "-qq"]).and_then(|()| apt(&["install", "-qq", "-y", "chromium"]));
    }
    if found().is_none() {
        run(&mut npm(&["exec", "--", "playwright", "install", "chromium"])).map_err(|cause| {
            format!("{cause}; install Chromium or Chrome, and if need be give its path in CHROMIUM")
        })?;
    }
    Ok(found())
}
