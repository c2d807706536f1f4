//! Wolf-sheep on Ecotone, krABMaga and Mesa, on one thread each.

use std::process::Command;

use serde_json::Value;
use wolf_sheep_reference::{COUNTED, Counts, STEPS, compare};

use crate::measure::{Outcome, ecotone, json, median, nanoseconds_per_update, number, output, program};

const MESA_SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../mesa/wolf_sheep.py");
const KRABMAGA_LOCK: &str = include_str!("../../krabmaga/Cargo.lock");

const ENGINES: [Engine; 3] = [Engine::Ecotone, Engine::Krabmaga, Engine::Mesa];
const SCALES: [u32; 2] = [1, 10];
const FIRST_SEED: u64 = 1001;
const ROUNDS: u64 = 7;

/// How far a peer's updates in a run may be from Ecotone's. Chance makes about 1 %.
const WORK_TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Engine {
    Ecotone,
    Krabmaga,
    Mesa,
}

impl Engine {
    fn run(self, scale: u32, seed: u64) -> Outcome<Value> {
        let (scale, seed) = (&scale.to_string(), &seed.to_string());
        match self {
            Self::Ecotone => {
                let model = ["wolf-sheep", "--seed", seed, "--until", "100", "--scale", scale];
                ecotone(&[&model[..], &["--threads", "1", "--record", "none"]].concat())
            }
            Self::Krabmaga => json(program("KRABMAGA")?.args([scale, seed])),
            Self::Mesa => json(program("MESA_PYTHON")?.args([MESA_SCRIPT, scale, seed])),
        }
    }

    /// Mesa takes most of a minute at the larger scale, so it runs in every other round.
    fn runs_in(self, round: u64) -> bool {
        self != Self::Mesa || round % 2 == 1
    }

    fn name_and_version(self) -> Outcome<String> {
        match self {
            Self::Ecotone => Ok(output(program("ECOTONE")?.arg("--version"))?.replace("ecotone", "Ecotone")),
            Self::Krabmaga => {
                let line = KRABMAGA_LOCK.lines().skip_while(|&line| line != r#"name = "krabmaga""#).nth(1);
                let version = line.and_then(|line| line.split('"').nth(1)).ok_or("krABMaga is not locked")?;
                Ok(format!("krABMaga {version}"))
            }
            Self::Mesa => {
                output(program("MESA_PYTHON")?.args(["-c", "import mesa; print('Mesa', mesa.__version__)"]))
            }
        }
    }
}

pub fn run() -> Outcome {
    let checks = [check(Engine::Krabmaga, 30)?, check(Engine::Mesa, 10)?];
    let times = SCALES.into_iter().map(time).collect::<Outcome<Vec<_>>>()?;

    println!(
        "| engine | runs |{}",
        SCALES.map(|x| format!(" ns per update, {x}x | range | ratio |")).concat()
    );
    println!("|---|--:|{}", "--:|--:|--:|".repeat(SCALES.len()));
    for (row, engine) in ENGINES.into_iter().enumerate() {
        print!("| {} | {} |", engine.name_and_version()?, times[0][row].len());
        for samples in &times {
            let middle = median(&samples[row]);
            let [low, high] =
                [f64::min, f64::max].map(|pick| samples[row].iter().copied().fold(middle, pick));
            print!(" {middle:.0} | {low:.0} to {high:.0} | {:.2} |", middle / median(&samples[0]));
        }
        println!();
    }
    println!("\nMedians of wall time in the steps, on one thread. A ratio is to Ecotone's time.");
    let rust = output(Command::new("rustc").arg("--version"))?;
    println!("{rust}; {}.", output(program("MESA_PYTHON")?.arg("--version"))?);
    println!("All twelve means agree with the reference for {}.", checks.join(" and "));
    Ok(())
}

/// Fails unless a peer runs the same model as the reference. `cargo xtask claims` asks that of Ecotone.
fn check(peer: Engine, runs: u64) -> Outcome<String> {
    let subject = format!("{} over {runs} seeds", peer.name_and_version()?);
    eprintln!("checking {subject}");
    let seeds = FIRST_SEED..FIRST_SEED + runs;
    let runs = seeds.map(|seed| counts(&peer.run(1, seed)?)).collect::<Outcome<Vec<_>>>()?;
    let faults: Vec<String> = compare(&runs)
        .iter()
        .filter(|mean| !mean.holds())
        .map(|mean| format!("  {}, {mean}", mean.counted))
        .collect();
    if faults.is_empty() {
        Ok(subject)
    } else {
        Err(format!("{subject} disagrees with the reference, so nothing was timed:\n{}", faults.join("\n")))
    }
}

fn counts(summary: &Value) -> Outcome<Counts> {
    let mut counts = Counts::default();
    for (row, step) in counts.iter_mut().zip(STEPS) {
        for (count, name) in row.iter_mut().zip(COUNTED) {
            *count = number(summary, &format!("/counts/{step}/{name}"))?;
        }
    }
    Ok(counts)
}

/// Each engine's nanoseconds per update, run by run. They take turns, so that a slow spell falls on all alike.
fn time(scale: u32) -> Outcome<[Vec<f64>; 3]> {
    eprintln!("timing at {scale}x the area");
    let mut times = ENGINES.map(|_| Vec::new());
    for round in 0..ROUNDS {
        let mut first_updates = None;
        for (engine, times) in ENGINES.into_iter().zip(&mut times).filter(|(engine, _)| engine.runs_in(round))
        {
            let summary = engine.run(scale, FIRST_SEED + round)?;
            // The reference covers only 1x, and this shows that all three grow the world alike.
            let updates = number(&summary, "/updates")?;
            let expected = *first_updates.get_or_insert(updates);
            if (updates / expected - 1.0).abs() > WORK_TOLERANCE {
                return Err(format!("at {scale}x, {engine:?} made {updates} updates and Ecotone {expected}"));
            }
            times.push(nanoseconds_per_update(&summary)?);
        }
    }
    Ok(times)
}
