//! What minds of expressions, and networks, cost beside the built-in behaviours.

use crate::measure::{Outcome, Timing, compare, row, table_head, timed};

fn alone(scenario: &str) -> Outcome<Timing> {
    timed(&[scenario, "--until", "20", "--threads", "1", "--record", "none"])
}

pub fn run() -> Outcome {
    table_head();
    let [plain, rules, brains] =
        compare(3, [&|| alone("million"), &|| alone("million-rules"), &|| alone("million-brains")])?;
    row("`million`", &plain, &plain);
    row("`million-rules`", &rules, &plain);
    row("`million-brains`", &brains, &plain);
    Ok(())
}
