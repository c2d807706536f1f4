//! What recording adds to a whole run of `island`, from the start of the process to its end.

use std::fs;

use crate::measure::{Outcome, compare, timed};

pub fn run() -> Outcome {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let database = folder.path().join("island.db");
    let record = |level: &str| {
        // There is none before the first run, nor after one that recorded nothing.
        let _ = fs::remove_file(&database);
        let out = ["--out", &database.to_string_lossy()].map(str::to_owned);
        let out = out.iter().map(String::as_str).filter(|_| level != "none");
        timed(&Vec::from_iter(["island", "--threads", "1", "--record", level].into_iter().chain(out)))
    };
    let timings = compare(9, [&|| record("none"), &|| record("census"), &|| record("lives")])?;
    println!("| `--record` | seconds | ratio |\n|---|--:|--:|");
    for (level, timing) in ["none", "census", "lives"].into_iter().zip(&timings) {
        println!("| {level} | {:.2} | {:.2} |", timing.seconds, timing.seconds / timings[0].seconds);
    }
    Ok(())
}
