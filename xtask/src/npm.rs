//! The viewer's npm packages.

use std::fs;
use std::process::Command;

use crate::programs::{Outcome, root, run};

/// An npm command in the viewer's folder, once the packages of its lock file are installed there.
pub fn npm(arguments: &[&str]) -> Outcome<Command> {
    let [lock, installed] =
        ["package-lock.json", "node_modules/.installed-from"].map(|name| root().join("viewer").join(name));
    if fs::read(&installed).ok() != fs::read(&lock).ok() {
        run(&mut plain(&["ci", "--no-audit", "--no-fund"]))?;
        fs::copy(lock, installed).map_err(|error| error.to_string())?;
    }
    Ok(plain(arguments))
}

fn plain(arguments: &[&str]) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(arguments).current_dir(root().join("viewer"));
    command
}
