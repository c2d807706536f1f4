//! Recipes about how animals respond to each other.

use std::f64::consts::PI;

use super::answer::Answer;
use super::figure::Figure;
use super::runs::{Findings, Runs, SEEDS, Series};
use super::schelling::{RESIDENTS, Town};
use crate::statistics::mean;

pub fn ideal_free(runs: &Runs) -> Findings {
    let [informed, control] = [&[][..], &["parameters.informed=false"]]
        .map(|settings| runs.series(settings, (0..=400).step_by(10), |run| run.observed("duck", "east")));

    let title = "Ducks follow the bread when the feeders are swapped";
    let mut figure = Figure::new(title, "steps", [0.0, 400.0], "share of the ducks in the east");
    let bread = [[0.0, 0.75], [200.0, 0.75], [200.0, 0.25], [400.0, 0.25]];
    figure.arm("ducks that compare the two feeders").measured(&informed.means()).known(&bread);
    figure.arm("control: ducks that move at random").measured(&control.means()).curve(|_| 0.5);
    let answers = vec![
        Answer::of_each("share in the east at step 200", 0.75, &informed.at(200), 0.0),
        Answer::of_each("the same at step 400, after the swap", 0.25, &informed.at(400), 0.0),
        Answer::of_mean("control: the same at step 400", 0.5, &control.at(400)),
    ];
    Findings::new(answers, &figure)
}

pub fn segregation(runs: &Runs) -> Findings {
    const EVERY: u32 = 4;
    let title = "Residents end up more divided than any of them asks";
    let mut figure = Figure::new(title, "steps", [0.0, 100.0], "mean share of like neighbours");
    let mut answers = Vec::new();
    let mut arm = |wanted: f64, name: &str| {
        let settings = format!("parameters.wanted={wanted}");
        let times = (0..=100).step_by(EVERY as usize);
        let series = runs.series(&[&settings], times, |run| run.observed("resident", "alike"));
        let plain = runs.trial.over_seeds(SEEDS, |seed| {
            let mut town = Town::new(seed);
            Vec::from_iter(series.times.iter().map(|_| {
                let alike = town.alike();
                (0..EVERY).for_each(|_| town.step(wanted));
                alike
            }))
        });
        let plain = Series { times: series.times.clone(), runs: plain };
        figure.arm(name).measured(&series.means()).known(&plain.means());
        (plain.at(100), series.at(100))
    };
    for (wanted, name) in [(0.5, "each wants half"), (0.3, "each wants 30 %")] {
        let (known, measured) = arm(wanted, name);
        answers.push(Answer::of_two_means(
            format!("like neighbours at step 100, if {name}"),
            &known,
            &measured,
        ));
    }
    let by_chance = (RESIDENTS / 2 - 1) as f64 / (RESIDENTS - 1) as f64;
    answers.push(Answer::of_mean(
        "control: if nobody minds",
        by_chance,
        &arm(0.0, "control: nobody minds").1,
    ));
    Findings::new(answers, &figure)
}

pub fn herd(runs: &Runs) -> Findings {
    // A sheep never stands still, so it is up to a stride from where the pulls on it balance.
    const STRIDE: f64 = 0.25;
    let title = "A herd draws together, until a dog comes at step 200";
    let mut figure = Figure::new(title, "steps", [0.0, 300.0], "root mean square distance between sheep");
    let (times, mut answers) = (Vec::from_iter((0..=300).step_by(5)), Vec::new());
    for spacing in [5.0, 10.0, 15.0] {
        let distances = runs.arm(&[&format!("parameters.spacing={spacing}")], 4, |run| {
            run.follow(&times, |run| run.observed("sheep", "square_distance").sqrt())
        });
        let series = Series { times: times.clone(), runs: distances };
        figure.arm(format!("a spacing of {spacing}")).measured(&series.means()).curve(|_| spacing);
        let name = format!("root mean square distance at step 200, for a spacing of {spacing}");
        answers.push(Answer::of_each(name, spacing, &series.at(200), STRIDE));
    }
    Findings::new(answers, &figure)
}

pub fn fireflies(runs: &Runs) -> Findings {
    const VARIETY: f64 = 0.05;
    const SWARM: f64 = 200.0;
    let known = |coupling: f64| (1.0 - 2.0 * VARIETY / coupling).max(0.0).sqrt();
    let (mut points, mut answers) = (Vec::new(), Vec::new());
    for coupling in [0.2, 0.4, 0.0, 0.06, 0.14] {
        let settings = format!("parameters.coupling={coupling}");
        let orders = runs.arm(&[&settings], SEEDS, |run| run.until(250).observed("firefly", "synchrony"));
        points.push([coupling, mean(&orders)]);
        if coupling >= 0.2 {
            answers.push(Answer::of_mean(
                format!("synchrony, at a coupling of {coupling}"),
                known(coupling),
                &orders,
            ));
        } else if coupling == 0.0 {
            answers.push(Answer::of_mean("control: with no coupling", (PI / 4.0 / SWARM).sqrt(), &orders));
        }
    }
    let mut figure = Figure::new("Synchrony sets in at a threshold", "coupling", [0.0, 0.5], "synchrony");
    figure.arm("200 fireflies; the line is for an endless swarm").measured(&points).curve(known);
    Findings::new(answers, &figure)
}
