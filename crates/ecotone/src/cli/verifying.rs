//! `ecotone verify`: the engine against results of theory.

use crate::Error;
use crate::lab::verify::{Check, Conditions, FAMILIES};
use indicatif::ProgressBar;

use crate::cli::output::print;

pub fn verify(json: bool) -> Result<(), Error> {
    let pool = rayon::ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|error| Error::Failure(format!("cannot start threads: {error}")))?;
    let (progress, mut checks) = (ProgressBar::new(FAMILIES.len() as u64), Vec::new());
    for family in progress.wrap_iter(FAMILIES.iter()) {
        let outcome = pool.install(|| family.run(&Conditions::default()));
        checks.extend(outcome.map_err(|fault| Error::Failure(format!("{}: {fault}", family.name)))?);
    }
    progress.finish_and_clear();
    print(if json { format!("{:#}", serde_json::json!(checks)) } else { table(&checks) })?;
    match checks.iter().filter(|check| !check.passed).count() {
        0 => Ok(()),
        failed => Err(Error::Failure(format!("{failed} of {} checks failed", checks.len()))),
    }
}

fn table(checks: &[Check]) -> String {
    let width = checks.iter().map(|check| check.name.len()).max().unwrap_or(0);
    let line = |name: &str, [expected, observed, tolerance]: [&str; 3], passed: &str| {
        format!("{name:width$}  {expected:>10}  {observed:>10}  {tolerance:>10}  {passed}")
    };
    let mut lines = vec![line("name", ["expected", "observed", "tolerance"], "passed")];
    for check in checks {
        let [expected, observed, tolerance] = [check.expected, check.observed, check.tolerance].map(figure);
        let passed = if check.passed { "yes" } else { "NO" };
        lines.push(line(&check.name, [&expected, &observed, &tolerance], passed));
    }
    let passed = checks.iter().filter(|check| check.passed).count();
    format!("{}\n\n{passed} of {} checks passed.", lines.join("\n"), checks.len())
}

/// Four decimal places, unless they would show a small number as nothing.
fn figure(value: f64) -> String {
    if value != 0.0 && value.abs() < 1e-4 { format!("{value:.0e}") } else { format!("{value:.4}") }
}
