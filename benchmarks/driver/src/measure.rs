//! What the benchmarks share: running a program, and reading its figures.

use std::process::{Command, Stdio};
use std::{env, fs, thread};

use serde_json::Value;

pub type Outcome<T = ()> = Result<T, String>;

/// The program whose path xtask has put in an environment variable.
pub fn program(variable: &str) -> Outcome<Command> {
    let path = env::var_os(variable);
    path.map(Command::new).ok_or_else(|| format!("{variable} is not set; use `cargo xtask bench`"))
}

/// What a program prints on its standard output, trimmed.
pub fn output(command: &mut Command) -> Outcome<String> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|error| format!("cannot start {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr).trim_end()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The one JSON value that a program prints.
pub fn json(command: &mut Command) -> Outcome<Value> {
    serde_json::from_str(&output(command)?).map_err(|error| format!("{command:?} printed no JSON: {error}"))
}

/// The summary that `ecotone run ARGUMENTS --json` prints.
pub fn ecotone(arguments: &[&str]) -> Outcome<Value> {
    json(program("ECOTONE")?.arg("run").args(arguments).arg("--json"))
}

/// The number at a JSON pointer, such as `/updates`.
pub fn number(summary: &Value, pointer: &str) -> Outcome<f64> {
    let number = summary.pointer(pointer).and_then(Value::as_f64);
    number.ok_or_else(|| format!("there is no number at {pointer} in {summary}"))
}

/// An update is one living animal in one step.
pub fn nanoseconds_per_update(summary: &Value) -> Outcome<f64> {
    Ok(1e9 * number(summary, "/step_seconds")? / number(summary, "/updates")?)
}

/// The median of at least one value.
pub fn median(sample: &[f64]) -> f64 {
    let mut sorted = sample.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}

/// The processor, its number of cores and the system.
pub fn machine() -> String {
    let on_linux = || {
        let text = fs::read_to_string("/proc/cpuinfo").ok()?;
        let (_, name) = text.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
        Some(name.trim().to_owned())
    };
    let on_macos = || output(Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"])).ok();
    let processor = on_linux().or_else(on_macos).or_else(|| env::var("PROCESSOR_IDENTIFIER").ok());
    let processor = processor.as_deref().unwrap_or("An unknown processor");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!("{processor}; cores: {cores}; {} on {}.", env::consts::OS, env::consts::ARCH)
}
