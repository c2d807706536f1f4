//! Recipes about layers.

use std::f64::consts::{LN_2, PI};

use statrs::distribution::{Binomial, Discrete};

use super::answer::Answer;
use super::figure::Figure;
use super::runs::{Findings, Runs, SEEDS};
use crate::statistics::mean;

pub fn scent(runs: &Runs) -> Findings {
    const SPREAD: f64 = 5.0;
    const FADE: f64 = 0.05;
    const NEAR: f64 = 4.0;
    let share_within = |radius: f64| PI * radius * radius / (102.0 * 102.0);
    // The steady scent round a point that lays 1 in each step.
    let scent_at = |radius: f64| bessel_k0(radius * (FADE / SPREAD).sqrt()) / (2.0 * PI * SPREAD);
    let known = |calling: f64| {
        let [reach, _] = (0..20).fold([NEAR, 51.0], |[near, far], _| {
            let middle = (near + far) / 2.0;
            if calling * scent_at(middle) > 0.1 { [middle, far] } else { [near, middle] }
        });
        share_within(reach)
    };
    let (mut points, mut answers) = (Vec::new(), Vec::new());
    for calling in [25.0, 100.0, 200.0, 0.0] {
        let settings = format!("parameters.calling={calling}");
        let shares = runs.arm(&[&settings], SEEDS, |run| run.until(200).observed("suitor", "arrived"));
        points.push([calling, mean(&shares)]);
        let name = if calling > 0.0 {
            format!("share that arrive, if she lays {calling}")
        } else {
            "control: if she lays none".to_owned()
        };
        answers.push(Answer::of_mean(name, known(calling), &shares));
    }
    let title = "Twice the scent does not bring twice the males";
    let mut figure =
        Figure::new(title, "scent laid in a step", [0.0, 250.0], "share of the males that arrive");
    figure.arm("300 males, at rest until they smell her").measured(&points).curve(known);
    Findings::new(answers, &figure)
}

/// The integral of exp(-x cosh t) from 0 up, by the midpoint rule.
fn bessel_k0(x: f64) -> f64 {
    const STEP: f64 = 0.2;
    (0..30).map(|step| (-x * ((f64::from(step) + 0.5) * STEP).cosh()).exp() * STEP).sum()
}

pub fn ant_trails(runs: &Runs) -> Findings {
    const ANTS: f64 = 48.0;
    // An ant spends 2 steps of each 24 in the middle cell of a bridge. That has an area of 4, and fades at 0.02.
    let scent = |marking: f64| ANTS * (2.0 / 24.0) * marking / (4.0 * 0.02);
    let lead = |marking: f64| (1.0 - (2.0 / scent(marking)).powi(2)).max(0.0).sqrt();
    // Chance alone makes one bridge the busier: this is the mean of the greater share, if each ant chooses by itself.
    let busier = |lead: f64| {
        let binomial = Binomial::new((1.0 + lead) / 2.0, ANTS as u64).expect("it is a chance");
        let share = |south: u64| (south as f64).max(ANTS - south as f64) / ANTS;
        (0..=ANTS as u64).map(|south| binomial.pmf(south) * share(south)).sum()
    };
    let shares = |follows: bool, marking: f64| {
        let settings = format!("parameters={{ follows = {follows}, marking = {marking} }}");
        runs.arm(&[&settings], SEEDS, |run| 0.5 + (run.until(1200).observed("ant", "south") - 0.5).abs())
    };
    let (mut points, mut answers) = (Vec::new(), Vec::new());
    for marking in [0.01, 0.03, 0.05, 0.08, 0.12] {
        let shares = shares(true, marking);
        points.push([marking, mean(&shares)]);
        // Near the threshold of 0.04 the colony wavers and is slow to settle, which the formula leaves out.
        if marking >= 0.08 {
            let name = format!("share on the busier bridge, at a marking of {marking}");
            answers.push(Answer::of_mean(name, busier(lead(marking)), &shares));
        }
    }
    let control = shares(false, 0.12);
    answers.push(Answer::of_mean("control: ants that ignore the trail", busier(0.0), &control));

    let title = "Above a threshold, the colony takes one bridge";
    let mut figure = Figure::new(title, "marking", [0.0, 0.14], "share of the ants on the busier bridge");
    figure.arm("ants that follow the trail").measured(&points).curve(|marking| busier(lead(marking)));
    figure.arm("control: ants that ignore it").measured(&[[0.12, mean(&control)]]).curve(|_| busier(0.0));
    Findings::new(answers, &figure)
}

pub fn invasion(runs: &Runs) -> Findings {
    // The grid, the tick and the surveyor's stride each add an error of up to about 1 %.
    const ALLOWANCE: f64 = 0.03;
    let mut figure =
        Figure::new("A front settles to a steady speed", "steps", [0.0, 600.0], "place of the front");
    let (times, mut answers) = (Vec::from_iter((0..=600).step_by(20)), Vec::new());
    for [growth, dispersal] in [[0.1_f64, 1.0], [0.1, 0.5], [0.05, 0.5]] {
        let settings = format!("parameters={{ growth = {growth}, dispersal = {dispersal} }}");
        let places =
            runs.arm(&[&settings], 1, |run| run.follow(&times, |run| run.observed("surveyor", "front")));
        let (halfway, end) = (places[0][15], places[0][30]);
        // Bramson's delay, which grows with the logarithm of the time.
        let known = 2.0 * (growth * dispersal).sqrt() - 1.5 * (dispersal / growth).sqrt() * LN_2 / 300.0;
        let name = format!("growth {growth}, dispersal {dispersal}");
        let points = Vec::from_iter(times.iter().zip(&places[0]).map(|(&time, &place)| [time.into(), place]));
        figure.arm(&name).measured(&points).known(&[[300.0, halfway], [600.0, halfway + 300.0 * known]]);
        let speed = (end - halfway) / 300.0;
        answers.push(Answer::of_each(format!("speed, with {name}"), known, &[speed], ALLOWANCE * known));
    }
    Findings::new(answers, &figure)
}
