//! How cost and memory grow with the world, and what a second thread gives.

use crate::measure::{Outcome, Timing, compare, row, table_head, timed};

fn million(scale: &str, threads: &str, until: &str) -> Outcome<Timing> {
    timed(&["million", "--until", until, "--scale", scale, "--threads", threads, "--record", "none"])
}

fn wolf_sheep(scale: &str, threads: &str) -> Outcome<Timing> {
    timed(&["wolf-sheep", "--scale", scale, "--threads", threads, "--record", "none"])
}

fn island(threads: &str) -> Outcome<Timing> {
    timed(&["island", "--until", "1000", "--threads", threads, "--record", "none"])
}

pub fn run() -> Outcome {
    table_head();
    let [one, two, tenth] = compare(
        3,
        [&|| million("1", "1", "20"), &|| million("1", "2", "20"), &|| million("0.1", "1", "20")],
    )?;
    row("`million`, one thread", &one, &one);
    row("two threads", &two, &one);
    row("a tenth of it, one thread", &tenth, &one);
    row("ten times it, two threads, one run of 2 s", &million("10", "2", "2")?, &one);

    let [one, two] = compare(21, [&|| wolf_sheep("1", "1"), &|| wolf_sheep("1", "2")])?;
    row("`wolf-sheep`, one thread", &one, &one);
    row("two threads", &two, &one);
    row("261 times it, one thread, one run", &wolf_sheep("261", "1")?, &one);

    let [one, two] = compare(9, [&|| island("1"), &|| island("2")])?;
    row("`island`, one thread", &one, &one);
    row("two threads", &two, &one);
    Ok(())
}
