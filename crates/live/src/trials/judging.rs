//! From the records of a job's runs to tables, bands and a ranking.

use std::collections::{BTreeMap, BTreeSet};

use ecotone_lab::design::{Plan, Trial};
use ecotone_lab::findings::{Catalogue, Findings, Outcome, Table, band};
use ecotone_lab::statistics::{Estimate, Placing, rank};

use super::record::{Quantity, Record, Topic};
use crate::protocol::{Judgement, Rank, SpeciesBands};
use crate::reply::Refusal;

/// `bytes` are the records of all the runs, one after another in any order.
pub(super) fn judge(plan: &Plan, rivals: &[String], bytes: &[u8]) -> Result<Judgement, Refusal> {
    let runs = read(plan, bytes).ok_or("The outcomes are not those of this job.")?;
    let mut catalogue = Catalogue::default();
    let outcome = |(trial, record): &(Trial, Record)| {
        catalogue.animals.extend(record.animals.iter().cloned());
        catalogue.outcome(plan, *trial, record.hit_limit, &record.measures)
    };
    let outcomes: Vec<Outcome> = runs.iter().map(outcome).collect();
    let Findings { arms } = Findings::new(plan, &catalogue, &outcomes, &[]);

    let is_present = |name: &&str| arms.iter().any(|arm| arm.of_species(name).is_some());
    let topics: BTreeSet<&Topic> = runs.iter().flat_map(|(_, record)| record.curves.keys()).collect();
    let of_species = |name| topics.iter().filter(move |(own, _)| own == name);
    let species = catalogue.species().filter(is_present).flat_map(of_species).map(|&topic| {
        let (name, quantity) = topic;
        let changed = arms.get(1).and_then(|arm| arm.of_species(name));
        let difference = changed
            .filter(|_| *quantity == Quantity::Number)
            .and_then(|species| species.mean_alive.against_control);
        SpeciesBands {
            name: name.clone(),
            gene: if let Quantity::Gene(gene) = quantity { Some(gene.clone()) } else { None },
            observation: if let Quantity::Observation(own) = quantity { Some(own.clone()) } else { None },
            bands: (0..arms.len()).map(|arm| bands(&runs, arm, topic)).collect(),
            difference: difference.map(|own| [own.low, own.high]).filter(|[low, _]| low.is_finite()),
        }
    });
    let tables = [
        Table::of_arms(&arms),
        Table::of_animals(&catalogue, &arms),
        Table::of_viability(&arms),
        Table::of_observed_means(&arms),
        Table::of_observed_ends(&arms),
        Table::of_selection(&arms),
        Table::of_genes(&arms),
    ];
    Ok(Judgement {
        arms: arms.iter().map(|arm| arm.name.clone()).collect(),
        hit_limit: arms.iter().map(|arm| arm.hit_limit as u32).sum(),
        tables: tables.into_iter().flatten().map(|table| (table.title.to_owned(), table.rows)).collect(),
        species: species.collect(),
        ranking: ranking(&catalogue, &outcomes, rivals).ok_or("Some runs stopped before the end.")?,
    })
}

/// Every run of the plan, in its order.
fn read(plan: &Plan, mut bytes: &[u8]) -> Option<Vec<(Trial, Record)>> {
    let mut records = BTreeMap::new();
    while !bytes.is_empty() {
        let record: Record;
        (record, bytes) = postcard::take_from_bytes(bytes).ok()?;
        records.insert(record.number, record);
    }
    (0..).zip(plan.trials()).map(|(number, trial)| Some((trial, records.remove(&number)?))).collect()
}

fn bands(runs: &[(Trial, Record)], arm: usize, topic: &Topic) -> Vec<[f64; 4]> {
    let own = runs.iter().filter(|(trial, _)| trial.arm == arm);
    let curves: Vec<_> = own.filter_map(|(_, record)| record.curves.get(topic)).collect();
    if let Quantity::Observation(_) = topic.1 {
        // Runs have their gaps at different times.
        let mut points: Vec<[f64; 2]> = curves.into_iter().flatten().copied().collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let row = |points: &[[f64; 2]]| {
            let [low, median, high] = band(&Vec::from_iter(points.iter().map(|point| point[1])));
            [points[0][0], low, median, high]
        };
        return points.chunk_by(|a, b| a[0] == b[0]).map(row).collect();
    }
    let row = |moment: usize| {
        let [low, median, high] = band(&curves.iter().map(|curve| curve[moment][1]).collect::<Vec<_>>());
        [curves[0][moment][0], low, median, high]
    };
    (0..curves.iter().map(|curve| curve.len()).min().unwrap_or(0)).map(row).collect()
}

/// A rival scores its mean number.
fn ranking(catalogue: &Catalogue, outcomes: &[Outcome], rivals: &[String]) -> Option<Vec<Rank>> {
    let scores = |name: &String| -> Option<Vec<f64>> {
        outcomes.iter().map(|run| catalogue.end(run, name, None, "mean_alive")).collect()
    };
    let placings = rank(&rivals.iter().map(scores).collect::<Option<Vec<_>>>()?)?;
    let row = |(species, Placing { score: Estimate { value, low, high, .. }, place, range, wins }): (
        &String,
        _,
    )| Rank {
        species: species.clone(),
        place: place as u32,
        range: range.map(|place| place as u32),
        score: [value, low, high],
        wins: wins as u32,
    };
    let mut ranking: Vec<Rank> = rivals.iter().zip(placings).map(row).collect();
    ranking.sort_by(|a, b| (a.place, &a.species).cmp(&(b.place, &b.species)));
    Some(ranking)
}
