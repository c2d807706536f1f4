//! Virtual environments under `target`, and the checks on Python code.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::programs::{Outcome, root, run};

/// Runs ruff and mypy on a folder, with the settings that it holds.
pub fn lint(folder: &str) -> Outcome {
    let python = environment("lint", "xtask/requirements.txt")?;
    let check = |arguments: &[&str]| {
        run(Command::new(&python)
            .arg("-m")
            .args(arguments)
            .current_dir(root().join(folder))
            .env("RUFF_NO_CACHE", "true")
            .env("MYPY_CACHE_DIR", root().join("target/python/mypy-cache")))
    };
    check(&["ruff", "check"])?;
    check(&["ruff", "format", "--check"])?;
    check(&["mypy", "."])
}

/// The interpreter of an environment that holds the packages of a requirements file. It is made anew when that
/// file changes.
pub fn environment(name: &str, requirements: &str) -> Outcome<PathBuf> {
    let (folder, requirements) = (root().join("target/python").join(name), root().join(requirements));
    let (system, own) =
        if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (python, installed) = (folder.join(own), folder.join("installed-from"));
    if !python.is_file() || fs::read(&installed).ok() != fs::read(&requirements).ok() {
        let hint = |cause| format!("{cause}; this needs Python 3.11 or later, with its venv module");
        run(Command::new(system).args(["-m", "venv", "--clear"]).arg(&folder)).map_err(hint)?;
        let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
        run(Command::new(&python).args(install).arg(&requirements)).map_err(hint)?;
        fs::copy(requirements, installed).map_err(|error| error.to_string())?;
    }
    Ok(python)
}
