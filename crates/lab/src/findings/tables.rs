//! Findings in words, as the command line and the viewer both show them.

use std::collections::BTreeSet;

use ecotone_scenario::wording::fixed;

use super::arm::{Compared, Risk};
use super::genes::GeneFindings;
use super::outcome::Catalogue;
use super::summary::ArmFindings;
use crate::statistics::Estimate;

/// If any arm's name has more characters, tables give the arms numbers and one table their names.
const LONGEST_LABEL: usize = 32;

/// Each arm, with what tables call it.
fn labelled(arms: &[ArmFindings]) -> impl Iterator<Item = (String, &ArmFindings)> + Clone {
    let is_short = arms.iter().all(|arm| arm.name.chars().count() <= LONGEST_LABEL);
    arms.iter()
        .zip(1..)
        .map(move |(arm, number)| (if is_short { arm.name.clone() } else { format!("#{number}") }, arm))
}

/// Rows of text under a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Such as "Animals".
    pub title: &'static str,
    /// The headings come first.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Leaves out the columns that say nothing. `None` if there are no rows.
    pub fn new(title: &'static str, headings: &[&str], rows: Vec<Vec<String>>) -> Option<Self> {
        let is_used = |&column: &usize| rows.iter().any(|row| !["", "–"].contains(&row[column].as_str()));
        let columns: Vec<usize> = (0..headings.len()).filter(is_used).collect();
        let headings = columns.iter().map(|&column| headings[column].to_owned()).collect();
        let body = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect());
        (!rows.is_empty()).then(|| Self { title, rows: [headings].into_iter().chain(body).collect() })
    }

    /// The names of the arms, if they are too long for the other tables.
    pub fn of_arms(arms: &[ArmFindings]) -> Option<Self> {
        let numbered = labelled(arms).filter(|(label, arm)| *label != arm.name);
        Self::new(
            "Arms",
            &["arm", "name"],
            numbered.map(|(label, arm)| vec![label, arm.name.clone()]).collect(),
        )
    }

    /// Each species' mean number and its risk of dying out, in each arm.
    pub fn of_animals(catalogue: &Catalogue, arms: &[ArmFindings]) -> Option<Self> {
        let row = |name: &str, arm: &str, numbers: Compared, risk: Option<&Risk>| {
            let chance = risk.map(|risk| risk.probability).unwrap_or_default();
            vec![
                name.to_owned(),
                arm.to_owned(),
                estimate(numbers.own, false),
                estimate(numbers.against_control, true),
                risk.map(losses).unwrap_or_default(),
                percent(chance.own, false),
                percent(chance.against_control, true),
            ]
        };
        let mut rows = Vec::new();
        let all = arms.iter().flat_map(|arm| &arm.species).map(|species| &species.name);
        for name in BTreeSet::from_iter(all.filter(|name| catalogue.is_subject(name))) {
            for (label, arm) in labelled(arms) {
                let own = arm.species.iter().filter(|species| species.name == *name);
                rows.extend(own.map(|own| row(name, &label, own.mean_alive, own.extinction.as_ref())));
            }
        }
        let any = labelled(arms)
            .filter(|_| catalogue.animals.len() > 1)
            .filter_map(|(label, arm)| Some((label, arm.any_extinction.as_ref()?)));
        rows.extend(any.map(|(label, risk)| row("(any)", &label, Compared::default(), Some(risk))));
        let headings = ["species", "arm", "mean number", "difference", "died out", "risk", "difference"];
        Self::new(if catalogue.animals.is_empty() { "Plants" } else { "Animals" }, &headings, rows)
    }

    /// How far each gene has moved in each arm.
    pub fn of_genes(arms: &[ArmFindings]) -> Option<Self> {
        let mut rows = gene_rows(arms, |gene| {
            gene.allele_change.map(|change| vec![change.n.to_string(), estimate(Some(change), true)])
        });
        rows.sort_by(|a, b| a[..2].cmp(&b[..2]));
        Self::new("Genes", &["species", "gene", "arm", "runs", "change in allele mean"], rows)
    }

    /// The verdict on each gene of an arm in which genes act.
    pub fn of_selection(arms: &[ArmFindings]) -> Option<Self> {
        let rows = gene_rows(arms, |gene| {
            let selection = gene.against_neutral?;

            let gain = estimate(Some(selection.alleles), true);
            Some(vec![selection.alleles.n.to_string(), gain, selection.verdict().to_owned()])
        });
        let headings = ["species", "gene", "arm", "runs", "allele mean beyond drift", "verdict"];
        Self::new("Selection or drift?", &headings, rows)
    }

    /// The indices of each animal's mean number, in a sampled design.
    pub fn of_sensitivity(catalogue: &Catalogue, arms: &[ArmFindings]) -> Option<Self> {
        let all = labelled(arms)
            .flat_map(|(label, arm)| arm.sensitivity.iter().map(move |found| (label.clone(), found)));
        let mut all = all.filter(|(_, found)| catalogue.is_subject(&found.species)).peekable();
        let indices: Vec<String> = all.peek()?.1.indices.keys().map(|name| name.replace('_', " ")).collect();
        let headings: Vec<&str> =
            ["species", "arm", "setting"].into_iter().chain(indices.iter().map(String::as_str)).collect();
        let rows = all.map(|(label, found)| {
            let names = [
                found.species.clone(),
                if arms.len() > 1 { label } else { String::new() },
                found.factor.clone(),
            ];
            names
                .into_iter()
                .chain(found.indices.values().map(|&index| estimate(Some(index), false)))
                .collect()
        });
        Self::new("Sensitivity of the mean number", &headings, rows.collect())
    }

    /// How much of the variance of each animal's mean number no setting accounts for, in a sampled design.
    pub fn of_chance(catalogue: &Catalogue, arms: &[ArmFindings]) -> Option<Self> {
        let rows = labelled(arms).flat_map(|(label, arm)| {
            let label = if arms.len() > 1 { label } else { String::new() };
            let animals = arm.chance.iter().filter(|own| catalogue.is_subject(&own.species));
            animals.map(move |own| vec![own.species.clone(), label.clone(), estimate(Some(own.share), false)])
        });
        Self::new("Chance within runs", &["species", "arm", "share of the variance"], rows.collect())
    }
}

fn gene_rows(arms: &[ArmFindings], cells: impl Fn(&GeneFindings) -> Option<Vec<String>>) -> Vec<Vec<String>> {
    let genes =
        labelled(arms).flat_map(|(label, arm)| arm.genes.iter().map(move |gene| (label.clone(), gene)));
    let row = |(label, gene): (String, &GeneFindings)| {
        Some([vec![gene.species.clone(), gene.gene.clone(), label], cells(gene)?].concat())
    };
    genes.filter_map(row).collect()
}

/// A value and its interval, to the decimals that the interval's width makes worth giving.
pub fn estimate(estimate: Option<Estimate>, is_signed: bool) -> String {
    let Some(Estimate { value, low, high, .. }) = estimate else { return "–".to_owned() };
    let scale = [high - low, value.abs() / 10.0].into_iter().find(|scale| *scale > 1e-12).unwrap_or(10.0);
    let decimals = (1.0 - scale.log10().floor()).clamp(0.0, 6.0) as usize;
    let [value, low_text, high_text] = [value, low, high].map(|number| {
        let text = fixed(number, decimals);
        if is_signed && number > 0.0 && text.contains(|digit| ('1'..='9').contains(&digit)) {
            format!("+{text}")
        } else {
            text
        }
    });
    if high > low { format!("{value} ({low_text} to {high_text})") } else { value }
}

/// A share or a difference of shares, in per cent or in points of that.
pub fn percent(share: Option<Estimate>, is_signed: bool) -> String {
    let Some(Estimate { value, low, high, .. }) = share else { return "–".to_owned() };
    let sign = |share: f64| if is_signed && share >= 0.005 { "+" } else { "" };
    let [value, low, high] =
        [value, low, high].map(|share| format!("{}{}", sign(share), fixed(100.0 * share, 0)));
    format!("{value}{} ({low} to {high})", if is_signed { "" } else { "\u{a0}%" })
}

/// Such as "3 of 20", or "3 of 20, 2 unknown, 1 lost for a time".
pub fn losses(risk: &Risk) -> String {
    let others = [(risk.unknown, "unknown"), (risk.recovered, "lost for a time")];
    let others: String =
        others.iter().filter(|(runs, _)| *runs > 0).map(|(runs, what)| format!(", {runs} {what}")).collect();
    format!("{} of {}{others}", risk.lost, risk.probability.own.map_or(0, |share| share.n))
}
