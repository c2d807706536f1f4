//! Recipes about what is inherited.

use std::f64::consts::PI;
use std::iter::successors;

use super::answer::Answer;
use super::figure::Figure;
use super::runs::{Findings, Runs, SEEDS};
use crate::statistics::mean;

pub fn hawk_dove(runs: &Runs) -> Findings {
    const INJURY: f64 = 5.0;
    let mut figure = Figure::new("Hawks settle at prize / injury", "steps", [0.0, 150.0], "share of hawks");
    let mut answers = Vec::new();
    for (setting, name, known) in [
        ("parameters.prize=2", "a prize of 2", 2.0 / INJURY),
        ("parameters.prize=3", "a prize of 3", 3.0 / INJURY),
        ("evolution=neutral", "control: the gene does nothing", 0.2),
    ] {
        let series = runs.series(&[setting], (0..=150).step_by(3), |run| run.gene("crab"));
        figure.arm(name).measured(&series.means()).curve(|_| known);
        answers.push(Answer::of_mean(
            format!("{name}: hawks from step 90"),
            known,
            &series.mean_over(90, 150),
        ));
    }
    Findings::new(answers, &figure)
}

const RABBITS: f64 = 800.0;

/// One generation of rabbits.
#[derive(Clone, Copy)]
struct Warren {
    /// Of the allele for calling.
    frequency: f64,
    /// The mean size of the litters in which they were born. The founders have none.
    litter: Option<f64>,
}

impl Warren {
    /// The next generation, by the expected fitness of a rabbit with each mother and each allele from her and its father.
    fn next(self, has_families: bool) -> Self {
        const VIGILANCE: f64 = 0.25;
        const COST: f64 = 0.3;
        let share_within = |radius: f64| PI * radius * radius / (200.0 * 200.0);
        let (hunted, caught) = (1.0 - (1.0 - share_within(30.0)).powi(40), -(-2.0_f64).exp_m1());
        let (p, in_earshot) = (self.frequency, RABBITS * share_within(3.0));
        // Each value of the gene, with its share.
        let mothers = [(0.0, (1.0 - p) * (1.0 - p)), (0.5, 2.0 * p * (1.0 - p)), (1.0, p * p)];
        // The chance that a rabbit hears no call. The callers in a litter, and the litters in earshot, are Poisson.
        let silence = |mother: f64| match self.litter.filter(|_| has_families) {
            Some(litter) => {
                let of_litter = |mother: f64| (-litter * VIGILANCE * (mother + p) / 2.0).exp();
                let of_any: f64 = mothers.iter().map(|&(mother, share)| share * of_litter(mother)).sum();
                of_litter(mother) * (-in_earshot / litter * (1.0 - of_any)).exp()
            }
            None => (-in_earshot * VIGILANCE * p).exp(),
        };
        let (mut survivors, mut fitness, mut passed_on) = (0.0, 0.0, 0.0);
        for (mother, share) in mothers {
            let survival = 1.0 - hunted * (1.0 - VIGILANCE) * silence(mother) * caught;
            survivors += share * survival;
            let both = mother * p;
            for (own, chance) in [(0.0, 1.0 - mother - p + both), (0.5, mother + p - 2.0 * both), (1.0, both)]
            {
                let weight = share * chance * (survival - hunted * VIGILANCE * own * COST);
                (fitness, passed_on) = (fitness + weight, passed_on + weight * own);
            }
        }
        // Half of the survivors are does, and 40 % of those breed.
        Self { frequency: passed_on / fitness, litter: Some(1.0 / (survivors * 0.5 * 0.4)) }
    }
}

pub fn alarm_calls(runs: &Runs) -> Findings {
    let title = "Calling spreads among kin, and declines among strangers";
    let mut figure =
        Figure::new(title, "steps; a generation takes 6", [0.0, 96.0], "frequency of the allele for calling");
    let (founders, mut answers) = (Warren { frequency: 0.3, litter: None }, Vec::new());
    for (has_families, name) in [(true, "litters stay together"), (false, "control: litters scatter")] {
        let settings = format!("parameters.families={has_families}");
        let series = runs.series(&[&settings], (0..=96).step_by(6), |run| run.gene("rabbit"));
        let warrens = successors(Some(founders), |warren| Some(warren.next(has_families)));
        let known =
            Vec::from_iter(series.times.iter().zip(warrens).map(|(&time, own)| [time.into(), own.frequency]));
        figure.arm(name).measured(&series.means()).known(&known);
        answers.push(Answer::of_mean(
            format!("{name}: the allele after 16 generations"),
            known[16][1],
            &series.at(96),
        ));
    }
    // Each of a rabbit's littermates is a half sibling, and now and then a full one.
    let litter = founders.next(true).litter.expect("the second generation is born in litters");
    let kinship = runs.arm(&[], SEEDS, |run| run.until(9).observed("rabbit", "kinship"));
    let name = "summed relatedness of those in earshot, in the first litters";
    answers.push(Answer::of_mean(name, litter * 0.25 * (1.0 + litter / RABBITS), &kinship));
    Findings::new(answers, &figure)
}

pub fn birdsong(runs: &Runs) -> Findings {
    const FINCHES: f64 = 50.0;
    let title = "Drift takes songs away, and invention adds them";
    let mut figure = Figure::new(title, "generations", [0.0, 150.0], "chance that two birds share a song");
    let mut answers = Vec::new();
    for (invention, name) in [(0.01, "1 % invent"), (0.05, "5 % invent"), (0.0_f64, "control: none invent")] {
        let settings = format!("parameters.invention={invention}");
        let series = runs.series(&[&settings], (0..=150).step_by(5), |run| run.observed("finch", "shared"));
        // Two chicks share a song if both copy, and have one mother or mothers who share it.
        let kept = (1.0 - invention).powi(2) * (1.0 - 1.0 / FINCHES);
        let known = |time: f64| kept / (FINCHES - 1.0) / (1.0 - kept) * (1.0 - kept.powf(time));
        figure.arm(name).measured(&series.means()).curve(known);
        let late = mean(&Vec::from_iter((50..=150).step_by(5).map(|time| known(time.into()))));
        answers.push(Answer::of_mean(
            format!("{name}: sharing from generation 50"),
            late,
            &series.mean_over(50, 150),
        ));
    }
    Findings::new(answers, &figure)
}

pub fn cue(runs: &Runs) -> Findings {
    let title = "Networks come to trust a cue as far as it deserves";
    let mut figure = Figure::new(title, "generations", [0.0, 100.0], "slope of coat on cue");
    let mut answers = Vec::new();
    let reliability = |noise: f64| 1.0 / (1.0 + noise * noise);
    for (setting, name, known) in [
        ("parameters.noise=1", "a noise of 1", reliability(1.0)),
        ("parameters.noise=2", "a noise of 2", reliability(2.0)),
        ("evolution=shuffled", "control: networks are not inherited", 0.0),
    ] {
        let series = runs.series(&[setting], (0..=100).step_by(5), |run| run.observed("hare", "trust"));
        figure.arm(name).measured(&series.means()).curve(|_| known);
        answers.push(Answer::of_mean(format!("{name}: the slope at the end"), known, &series.at(100)));
    }
    Findings::new(answers, &figure)
}
