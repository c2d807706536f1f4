//! Wolf-sheep on krABMaga, by the rules in `docs/models/wolf-sheep.md`. It prints a line of JSON for each seed.

mod model;

use std::env;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use serde_json::{Map, Value, json};

use model::Pasture;

const STEPS: u32 = 100;
const COUNTED_STEPS: [u32; 4] = [10, 25, 50, 100];

/// Steps the schedule itself, since `simulate!` would add its terminal display to the time.
fn run(scale: f64, seed: u64) -> Value {
    let (mut pasture, mut schedule) = (Pasture::new(scale, seed), Schedule::new());
    pasture.init(&mut schedule);
    let (mut updates, mut spent, mut counts) = (0, Duration::ZERO, Map::new());
    for step in 1..=STEPS {
        updates += schedule.events.len();
        let start = Instant::now();
        schedule.step(&mut pasture);
        spent += start.elapsed();
        if COUNTED_STEPS.contains(&step) {
            let [sheep, wolves, grass] = pasture.census(&schedule);
            counts.insert(step.to_string(), json!({ "sheep": sheep, "wolf": wolves, "grass": grass }));
        }
    }
    json!({ "seed": seed, "updates": updates, "step_seconds": spent.as_secs_f64(), "counts": counts })
}

fn arguments() -> Option<(f64, Vec<u64>)> {
    let mut words = env::args().skip(1);
    let scale = words.next()?.parse().ok().filter(|scale| (1.0..=1000.0).contains(scale))?;
    let seeds: Vec<u64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (!seeds.is_empty()).then_some((scale, seeds))
}

fn main() -> ExitCode {
    let Some((scale, seeds)) = arguments() else {
        eprintln!("usage: wolf-sheep-krabmaga SCALE SEED..., where SCALE multiplies the area by 1 to 1000");
        return ExitCode::FAILURE;
    };
    for seed in seeds {
        println!("{}", run(scale, seed));
    }
    ExitCode::SUCCESS
}
