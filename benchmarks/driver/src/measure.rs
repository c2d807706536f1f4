//! What the benchmarks share: running a program, and reading its figures.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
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

/// What one run cost, or the medians of several.
#[derive(Clone, Copy)]
pub struct Timing {
    /// Of the whole process.
    pub seconds: f64,
    nanoseconds_per_update: f64,
    animals: f64,
    /// Only Linux tells, and only of a run that lasts a while. Otherwise it is 0.
    peak_bytes: f64,
}

/// Times `ecotone run ARGUMENTS` with seed 1.
pub fn timed(arguments: &[&str]) -> Outcome<Timing> {
    let mut command = program("ECOTONE")?;
    command.arg("run").args(arguments).args(["--seed", "1", "--json"]);
    let began = Instant::now();
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let child = child.map_err(|error| format!("cannot start {command:?}: {error}"))?;
    let status = format!("/proc/{}/status", child.id());
    let watcher = thread::spawn(move || {
        let read = || {
            let text = fs::read_to_string(&status).ok()?;
            text.lines()
                .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok())
        };
        let peaks = std::iter::from_fn(|| read().inspect(|_| thread::sleep(Duration::from_millis(50))));
        1024.0 * peaks.last().unwrap_or(0.0)
    });
    let output = child.wait_with_output().map_err(|error| error.to_string())?;
    let seconds = began.elapsed().as_secs_f64();
    let summary: Value = serde_json::from_slice(&output.stdout)
        .map_err(|_| format!("{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr)))?;
    Ok(Timing {
        seconds,
        nanoseconds_per_update: nanoseconds_per_update(&summary)?,
        animals: number(&summary, "/updates")? / number(&summary, "/ticks")?,
        peak_bytes: watcher.join().unwrap_or(0.0),
    })
}

/// The medians of each case over some rounds. They take turns, so that a slow spell falls on all alike.
pub fn compare<const N: usize>(
    rounds: usize,
    cases: [&dyn Fn() -> Outcome<Timing>; N],
) -> Outcome<[Timing; N]> {
    let mut samples = cases.map(|_| Vec::new());
    for _ in 0..rounds {
        for (case, sample) in cases.iter().zip(&mut samples) {
            sample.push(case()?);
        }
    }
    Ok(samples.map(|sample| {
        let middle = |figure: fn(&Timing) -> f64| median(&Vec::from_iter(sample.iter().map(figure)));
        Timing {
            seconds: middle(|run| run.seconds),
            nanoseconds_per_update: middle(|run| run.nanoseconds_per_update),
            animals: middle(|run| run.animals),
            peak_bytes: middle(|run| run.peak_bytes),
        }
    }))
}

pub fn table_head() {
    println!("| run | mean animals | ns per update | ratio | peak MB |\n|---|--:|--:|--:|--:|");
}

pub fn row(name: &str, timing: &Timing, base: &Timing) {
    let Timing { seconds, nanoseconds_per_update: cost, animals, peak_bytes } = *timing;
    let peak =
        if seconds > 1.0 && peak_bytes > 0.0 { format!("{:.0}", peak_bytes / 1e6) } else { String::new() };
    println!("| {name} | {animals:.0} | {cost:.0} | {:.2} | {peak} |", cost / base.nanoseconds_per_update);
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
