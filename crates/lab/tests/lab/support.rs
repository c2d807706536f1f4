//! Files in memory.

use std::io;
use std::path::Path;

use ecotone_lab::design::{Plan, Proposal};
use ecotone_scenario::Files;

pub struct Folder<'a>(pub &'a [(&'a str, &'a [u8])]);

impl Files for Folder<'_> {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// The plan of an experiment on the island, with a table beside it.
pub fn plan_with(text: &str, table: &[u8]) -> Result<Plan, String> {
    let text = format!("format = 1\nscenario = \"island\"\n{text}");
    let files = [("study/plan.toml", text.as_bytes()), ("study/arms.csv", table)];
    Proposal::load("study/plan.toml", &Folder(&files))?.plan(1, &Folder(&files))
}

pub fn plan(text: &str) -> Result<Plan, String> {
    plan_with(text, b"")
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
