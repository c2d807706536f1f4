//! Recipes about births and deaths.

use std::f64::consts::PI;

use ecotone_lab::verify::epidemic_size;
use statrs::distribution::{Binomial, Discrete};

use super::answer::Answer;
use super::figure::Figure;
use super::runs::{Findings, Runs, SEEDS};
use crate::statistics::mean;

pub fn logistic_growth(runs: &Runs) -> Findings {
    const FOUNDERS: f64 = 20.0;
    const CAPACITY: f64 = 400.0;
    let unchecked = |time: f64| FOUNDERS * 1.05_f64.powf(time);
    let logistic = |time: f64| CAPACITY / (1.0 + (CAPACITY - FOUNDERS) / unchecked(time));
    let crowded = runs.series(&[], (0..=200).step_by(5), |run| run.alive("cell"));
    let free = runs.series(&["parameters.capacity=1e9"], (0..=65).step_by(5), |run| run.alive("cell"));

    let mut figure = Figure::new("Growth slows as the cells crowd", "steps", [0.0, 200.0], "cells");
    figure.arm("a capacity of 400").measured(&crowded.means()).curve(logistic);
    let exponential = Vec::from_iter((0..=65).map(|time| [time.into(), unchecked(time.into())]));
    figure.arm("control: no crowding").measured(&free.means()).known(&exponential);
    let answers = vec![
        Answer::of_mean("cells at step 60", logistic(60.0), &crowded.at(60)),
        Answer::of_mean("cells at step 200", logistic(200.0), &crowded.at(200)),
        Answer::of_mean("control: cells at step 60", unchecked(60.0), &free.at(60)),
    ];
    Findings::new(answers, &figure)
}

pub fn ageing(runs: &Runs) -> Findings {
    const FOUNDERS: f64 = 400.0;
    const FIRST_RISK: f64 = 0.0005;
    const AGEING: f64 = 0.03;
    const ACCIDENTS: f64 = 0.004;
    let survival = |time: f64| (-ACCIDENTS * time - FIRST_RISK / AGEING * (AGEING * time).exp_m1()).exp();
    let ageless = |time: f64| (-(ACCIDENTS + FIRST_RISK) * time).exp();
    let [ageing, control] = [&[][..], &["parameters.ageing=0"]]
        .map(|settings| runs.series(settings, (0..=250).step_by(10), |run| run.alive("mouse") / FOUNDERS));
    let accidents = runs.arm(&[], SEEDS, |run| run.until(250).deaths("mouse", "accident") / FOUNDERS);
    let mean_life: f64 = (0..250).map(|time| survival(f64::from(time) + 0.5)).sum();

    let mut figure =
        Figure::new("Survival, with and without ageing", "age in steps", [0.0, 250.0], "share alive");
    figure.arm("the risk doubles every 23 steps").measured(&ageing.means()).curve(survival);
    figure.arm("control: no ageing").measured(&control.means()).curve(ageless);
    let answers = vec![
        Answer::of_mean("share alive at 80", survival(80.0), &ageing.at(80)),
        Answer::of_mean("share alive at 160", survival(160.0), &ageing.at(160)),
        Answer::of_mean("share that die by accident", ACCIDENTS * mean_life, &accidents),
        Answer::of_mean("control: share alive at 160", ageless(160.0), &control.at(160)),
    ];
    Findings::new(answers, &figure)
}

/// A population of this many moths counts as established.
const ESTABLISHED: usize = 60;

pub fn allee_effect(runs: &Runs) -> Findings {
    let title = "A small release fails for want of mates";
    let mut figure = Figure::new(title, "moths released", [0.0, 40.0], "share of releases that reach 60");
    let mut answers = Vec::new();
    for (needs_mate, name, sizes, checked) in [
        (true, "a moth needs a mate within reach", &[4, 8, 12, 16, 20, 24, 28, 36][..], &[12, 16, 24][..]),
        (false, "control: it breeds alone", &[1, 2, 4, 8, 12], &[4]),
    ] {
        let known = chances_of_establishing(needs_mate);
        let mut points = Vec::new();
        for &size in sizes {
            let settings =
                [format!("parameters.needs_mate={needs_mate}"), format!("animals.moth.founders={size}")];
            let outcomes = runs.arm(&[&settings[0], &settings[1]], 200, |run| {
                let mut numbers = (0..400).map(|time| run.until(time).alive("moth") as usize);
                f64::from(
                    numbers.find(|number| !(1..ESTABLISHED).contains(number)).is_some_and(|last| last > 0),
                )
            });
            points.push([size as f64, mean(&outcomes)]);
            if checked.contains(&size) {
                let prefix = if needs_mate { "" } else { "control: " };
                answers.push(Answer::of_share(
                    format!("{prefix}success of {size} moths"),
                    known[size],
                    &outcomes,
                ));
            }
        }
        let line = Vec::from_iter((0..=40).map(|size| [size as f64, known[size]]));
        figure.arm(name).measured(&points).known(&line);
    }
    Findings::new(answers, &figure)
}

/// By the number released, from the Markov chain in which deaths and then births are binomial.
fn chances_of_establishing(needs_mate: bool) -> Vec<f64> {
    let in_reach = PI * 5.0 * 5.0 / (40.0 * 40.0);
    let chances = |chance: f64, trials: usize| {
        let binomial = Binomial::new(chance, trials as u64).expect("a chance is from 0 to 1");
        Vec::from_iter((0..=trials as u64).map(|hits| binomial.pmf(hits)))
    };
    let next_numbers = Vec::from_iter((0..ESTABLISHED).map(|number| {
        // Mates are counted before the bats strike.
        let alone = if needs_mate { (1.0 - in_reach).powi(number.saturating_sub(1) as i32) } else { 0.0 };
        let mut next = [0.0; ESTABLISHED + 1];
        for (survivors, chance) in chances((-0.1_f64).exp(), number).into_iter().enumerate() {
            for (births, then) in chances(0.2 * (1.0 - alone), survivors).into_iter().enumerate() {
                next[(survivors + births).min(ESTABLISHED)] += chance * then;
            }
        }
        next
    }));
    let mut success = Vec::from_iter((0..=ESTABLISHED).map(|number| f64::from(number == ESTABLISHED)));
    for _ in 0..400 {
        for (number, next) in next_numbers.iter().enumerate() {
            success[number] = next.iter().zip(&success).map(|(chance, success)| chance * success).sum();
        }
    }
    success
}

pub fn epidemic(runs: &Runs) -> Findings {
    let known = |r0: f64| epidemic_size(r0, 20.0 / 500.0);
    let (mut points, mut answers) = (Vec::new(), Vec::new());
    for r0 in [0.5, 1.0, 1.5, 2.0, 3.0] {
        let sizes = runs.arm(&[&format!("parameters.r0={r0}")], SEEDS, |run| {
            let end = (0..=400).step_by(10).find(|&time| run.until(time).observed("bird", "sick") == 0.0);
            end.map_or(f64::NAN, |_| run.observed("bird", "caught"))
        });
        points.push([r0, mean(&sizes)]);
        answers.push(Answer::of_mean(format!("share that catch it, R0 = {r0}"), known(r0), &sizes));
    }
    let mut figure =
        Figure::new("The final size of an epidemic", "R0", [0.0, 3.5], "share that ever catch it");
    figure.arm("20 first cases among 500 birds").measured(&points).curve(known);
    Findings::new(answers, &figure)
}
