//! Findings pair runs by replicate, and never take a run that stopped early for one that lasted.

use ecotone_lab::design::Trial;
use ecotone_lab::findings::{Catalogue, Findings, losses};
use ecotone_lab::gather::Measure;

use crate::support::{assert_near, plan};

/// An arm, a replicate, the time at which the run stopped, and its measures of foxes then. A gene starts from 0.
type Run<'a> = (usize, u32, f64, &'a [(&'a str, f64)]);

fn findings(runs: &[Run]) -> Findings {
    let plan = plan("until = 100\ncontrol = \"neutral\"\nvary.evolution = [\"on\", \"neutral\"]").unwrap();
    let mut catalogue = Catalogue::default();
    catalogue.animals.insert("fox".to_owned());
    let outcomes = runs.iter().map(|&(arm, replicate, end, values)| {
        let measure = |time: f64, &(name, value): &(&str, f64)| {
            let gene = (name.contains("drift") || ["mean", "allele_mean"].contains(&name))
                .then(|| "speed".to_owned());
            Measure { time, species: "fox".to_owned(), gene, measure: name.to_owned(), value }
        };
        let start = [("mean", 0.0), ("allele_mean", 0.0)].map(|value| measure(0.0, &value));
        let measures: Vec<_> = start
            .into_iter()
            .chain(values.iter().chain(&[("peak", 9.0)]).map(|value| measure(end, value)))
            .collect();
        catalogue.outcome(&plan, Trial { replicate, point: None, arm }, end < 100.0, &measures)
    });
    let outcomes: Vec<_> = outcomes.collect();
    Findings::new(&plan, &catalogue, &outcomes, &[])
}

#[test]
fn a_small_steady_difference_shows_through_large_ones_between_replicates() {
    let values =
        [[10.0, 8.0], [500.0, 499.0], [90.0, 87.0]].map(|pair| pair.map(|alive| [("mean_alive", alive)]));
    let runs: Vec<Run> = (1..)
        .zip(&values)
        .flat_map(|(replicate, pair)| [0, 1].map(|arm| (arm, replicate, 100.0, &pair[arm][..])))
        .collect();
    let numbers = findings(&runs).arms[0].species[0].mean_alive;
    let difference = numbers.against_control.unwrap();
    assert_eq!((numbers.own.unwrap().n, difference.n, difference.value), (3, 3, 2.0));
    assert_near(difference.high - 2.0, 4.302_653 / 3f64.sqrt(), 1e-5);
    // Student's interval would reach down to -452.
    assert_eq!(numbers.own.unwrap().low, 0.0);
}

#[test]
fn no_mean_leaves_out_a_run_that_was_cut_short() {
    let known = &[("mean_alive", 5.0), ("alive", 5.0)][..];
    let arms =
        findings(&[(0, 1, 100.0, known), (0, 2, 100.0, known), (1, 1, 100.0, known), (1, 2, 40.0, &[])]).arms;
    let [whole, cut] = [0, 1].map(|arm| arms[arm].species[0].mean_alive);
    assert_eq!((whole.own.unwrap().value, whole.against_control, cut.own), (5.0, None, None));
    assert_eq!((arms[0].cut_short, arms[1].cut_short), (0, 1));
}

#[test]
fn a_species_that_comes_back_is_not_extinct_but_its_loss_is_told() {
    let arm = &findings(&[
        (0, 1, 100.0, &[("alive", 15.0), ("first_lost_at", 10.0)]),
        (0, 2, 100.0, &[("alive", 0.0), ("first_lost_at", 10.0), ("extinct_at", 60.0)]),
        // As results version 1 stored it.
        (0, 3, 100.0, &[("alive", 15.0), ("extinct_at", 10.0)]),
    ])
    .arms[0];
    let risk = arm.species[0].extinction.as_ref().unwrap();
    assert_eq!(losses(risk), "1 of 3, 2 lost for a time");
    let time = risk.time_survived.own.unwrap();
    assert_near(time.value, 260.0 / 3.0, 1e-9);
    assert_eq!(time.high, 100.0);
}

#[test]
fn a_run_at_the_limit_is_unknown_unless_the_species_was_lost_before() {
    let arm = &findings(&[
        (0, 1, 100.0, &[]),
        (0, 2, 100.0, &[("extinct_at", 60.0)]),
        (0, 3, 40.0, &[]),
        (0, 4, 40.0, &[("extinct_at", 20.0)]),
    ])
    .arms[0];
    let risk = arm.any_extinction.as_ref().unwrap();
    assert_eq!((arm.hit_limit, risk.lost, risk.unknown, risk.probability.own.unwrap().n), (2, 2, 1, 4));
    let share = |hits| ecotone_lab::statistics::share(hits, 4).unwrap();
    assert_eq!(
        risk.probability.own.map(|own| [own.value, own.low, own.high]),
        Some([0.5, share(2).low, share(3).high])
    );
    assert_eq!(risk.time_survived.own, None);
    assert_eq!(risk.curve.iter().map(|step| step.surviving.value).collect::<Vec<_>>(), [0.75, 0.375]);
}

#[test]
fn a_gene_is_selected_if_it_outruns_its_copies_even_where_the_species_dies_out() {
    let verdict = |ranks: [f64; 3]| {
        let values =
            ranks.map(|rank| [("drift_rank", rank), ("beyond_drift", 1.0), ("expressed_beyond_drift", 1.0)]);
        let runs: Vec<Run> =
            (1..).zip(&values).map(|(replicate, own)| (0, replicate, 30.0, &own[..])).collect();
        findings(&runs).arms[0].genes[0].against_neutral.unwrap().is_selected
    };
    assert!(verdict([19.0, 18.0, 17.0]) && verdict([0.0, 1.0, 3.0]) && !verdict([19.0, 12.0, 14.0]));
}
