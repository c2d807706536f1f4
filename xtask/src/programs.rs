//! Finding and running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Outcome<T = ()> = Result<T, String>;

/// Builds the Rust tests and runs them. Only maturin links the Python module, and xtask has no tests.
pub const TEST: [&str; 5] =
    ["test", "--locked", "--workspace", "--exclude=ecotone-python", "--exclude=xtask"];

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies within the workspace")
}

pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    without_own_variables(&mut command).args(arguments).current_dir(root());
    command
}

/// Drops the variables that describe xtask itself. Build scripts that watch them would run again, as against a plain `cargo`.
pub fn without_own_variables(command: &mut Command) -> &mut Command {
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command
}

pub fn run(command: &mut Command) -> Outcome {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What a program prints on its standard output.
pub fn output(command: &mut Command) -> Outcome<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot start `{shown}`: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("`{shown}` failed"))
    }
}

/// The first of some programs that is on the `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(|path| path.is_file())
}

/// What a cargo command tells of its work.
pub fn messages(command: &mut Command) -> Outcome<Vec<serde_json::Value>> {
    let lines = output(command.arg("--message-format=json-render-diagnostics"))?;
    Ok(lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}

/// Builds the `ecotone` binary, and gives its path. In the `dev` profile it is the one that the Rust tests use.
pub fn build_ecotone(profile: &str) -> Outcome<PathBuf> {
    let mut build = match profile {
        "dev" => cargo(&[&TEST[..], &["--no-run"]].concat()),
        _ => cargo(&["build", "--locked", "--profile", profile]),
    };
    messages(&mut build)?
        .iter()
        .filter(|artifact| artifact["target"]["name"] == "ecotone" && artifact["profile"]["test"] == false)
        .find_map(|artifact| artifact["executable"].as_str().map(PathBuf::from))
        .ok_or_else(|| "cargo built no `ecotone`".to_owned())
}
