//! 50,000 thirsty animals round one waterhole, and the same animals spread over the plain.

use std::fs;

use crate::measure::{Outcome, compare, row, table_head, timed};

/// Cells of 4 units along a side. Spread out, the animals are about as dense as in `million`.
const SIDE: i32 = 420;
const WATERHOLE_CELLS: i32 = 5;

const SCENARIO: &str = r#"
format = 1
extends = "million"
map = { file = "plain.asc", scale = true, crop = false }
plants.grain = { founders = 12500, limit = 12500, spawn.count = 6 }
animals.chicken = { founders = 48000, thirst.start = [10, 60] }
animals.dog = { founders = 1500, thirst.start = [10, 60] }
animals.lion = { founders = 500, thirst.start = [10, 60] }
"#;

/// Level ground with a round hollow in the middle, as an ESRI ASCII grid.
fn plain() -> String {
    let height = |x: i32, y: i32| match (x - SIDE / 2).pow(2) + (y - SIDE / 2).pow(2) < WATERHOLE_CELLS.pow(2)
    {
        true => "-1 ",
        false => "1 ",
    };
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| height(x, y)).collect()).collect();
    format!(
        "ncols {SIDE}\nnrows {SIDE}\nxllcorner 500000\nyllcorner 4000000\ncellsize 4\n{}\n",
        rows.join("\n")
    )
}

pub fn run() -> Outcome {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let scenario = folder.path().join("waterhole.toml");
    fs::write(&scenario, SCENARIO)
        .and_then(|()| fs::write(folder.path().join("plain.asc"), plain()))
        .map_err(|error| error.to_string())?;

    let spread = [&scenario.to_string_lossy(), "--until", "20", "--threads", "1", "--record", "none"];
    let areas = ["chicken", "dog", "lion"].map(|species| {
        format!("--set=animals.{species}.founder_area={{ centre = [{0}, {0}], radius = 45 }}", 2 * SIDE)
    });
    let clumped = [&spread[..], &areas.each_ref().map(String::as_str)].concat();
    let [spread, clumped] = compare(3, [&|| timed(&spread), &|| timed(&clumped)])?;
    table_head();
    row("50,000 spread out", &spread, &spread);
    row("all within 25 units of one waterhole", &clumped, &spread);
    Ok(())
}
