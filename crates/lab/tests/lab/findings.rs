//! Findings pair runs by replicate, and never take a run that stopped early for one that lasted.

use ecotone_lab::design::Trial;
use ecotone_lab::findings::{Catalogue, Findings};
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
            let gene = ["mean", "allele_mean"].contains(&name).then(|| "speed".to_owned());
            Measure { time, species: "fox".to_owned(), gene, measure: name.to_owned(), value }
        };
        let start = [("mean", 0.0), ("allele_mean", 0.0)].map(|value| measure(0.0, &value));
        let measures: Vec<_> = start
            .into_iter()
            .chain(values.iter().chain(&[("peak", 9.0)]).map(|value| measure(end, value)))
            .collect();
        catalogue.outcome(&plan, Trial { replicate, point: None, arm }, end, end < 100.0, &measures)
    });
    let outcomes: Vec<_> = outcomes.collect();
    Findings::new(&plan, &catalogue, &outcomes)
}

#[test]
fn a_small_steady_difference_shows_through_large_ones_between_replicates() {
    let values = [[10.0, 8.0], [500.0, 499.0], [90.0, 87.0], [7.0, f64::NAN]]
        .map(|pair| pair.map(|alive| [("mean_alive", alive)]));
    let runs: Vec<Run> = (1..)
        .zip(&values)
        .flat_map(|(replicate, pair)| [0, 1].map(|arm| (arm, replicate, 100.0, &pair[arm][..])))
        .collect();
    let numbers = findings(&runs).arms[0].species[0].mean_alive;
    let difference = numbers.against_control.unwrap();
    assert_eq!((numbers.own.unwrap().n, difference.n, difference.value), (4, 3, 2.0));
    assert_near(difference.high - 2.0, 4.302_653 / 3f64.sqrt(), 1e-5);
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
fn a_trait_that_rises_as_much_without_selection_is_not_called_selected() {
    let verdict = |gain: f64| {
        let noise = [0.02, -0.01, 0.0, -0.02, 0.01];
        let values = noise.map(|noise| {
            [
                [("mean", 1.0 + gain + noise), ("allele_mean", gain + noise)],
                [("mean", 1.0), ("allele_mean", 0.0)],
            ]
        });
        let runs: Vec<Run> = (1..)
            .zip(&values)
            .flat_map(|(replicate, pair)| [0, 1].map(|arm| (arm, replicate, 100.0, &pair[arm][..])))
            .collect();
        let gene = &findings(&runs).arms[0].genes[0];
        assert!(gene.expressed_change.unwrap().excludes_zero());
        gene.against_neutral.unwrap().is_selected
    };
    assert!(!verdict(0.0) && verdict(0.1));
}
