//! Findings in words, as the command line and the viewer both show them.

use ecotone_scenario::wording::fixed;

use super::{ArmFindings, Catalogue, Compared, GeneFindings, Risk};
use crate::statistics::Estimate;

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

    /// Each species' mean number and its risk of dying out, in each arm.
    pub fn of_animals(catalogue: &Catalogue, arms: &[ArmFindings]) -> Option<Self> {
        let row = |name: &str, arm: &ArmFindings, numbers: Compared, risk: Option<&Risk>| {
            let chance = risk.map(|risk| risk.probability).unwrap_or_default();
            vec![
                name.to_owned(),
                arm.name.clone(),
                estimate(numbers.own, false),
                estimate(numbers.against_control, true),
                risk.map(losses).unwrap_or_default(),
                percent(chance.own, false),
                percent(chance.against_control, true),
            ]
        };
        let mut rows = Vec::new();
        for name in &catalogue.animals {
            for arm in arms {
                let own = arm.species.iter().filter(|species| species.name == *name);
                rows.extend(own.map(|own| row(name, arm, own.mean_alive, own.extinction.as_ref())));
            }
        }
        let any = arms
            .iter()
            .filter(|_| catalogue.animals.len() > 1)
            .filter_map(|arm| Some((arm, arm.any_extinction.as_ref()?)));
        rows.extend(any.map(|(arm, risk)| row("(any)", arm, Compared::default(), Some(risk))));
        let headings = ["species", "arm", "mean number", "difference", "died out", "risk", "difference"];
        Self::new("Animals", &headings, rows)
    }

    /// How far each gene has moved in each arm.
    pub fn of_genes(arms: &[ArmFindings]) -> Option<Self> {
        let mut rows = gene_rows(arms, |gene| {
            gene.allele_change.map(|change| vec![change.n.to_string(), estimate(Some(change), true)])
        });
        rows.sort_by(|a, b| a[..2].cmp(&b[..2]));
        Self::new("Genes", &["species", "gene", "arm", "runs", "change in allele mean"], rows)
    }

    /// The verdict on each gene of an arm that has a neutral twin.
    pub fn of_selection(arms: &[ArmFindings]) -> Option<Self> {
        let rows = gene_rows(arms, |gene| {
            let selection = gene.against_neutral?;
            let verdict = if selection.is_selected { "selection" } else { "not told from drift" };
            let gain = estimate(Some(selection.alleles), true);
            Some(vec![selection.alleles.n.to_string(), gain, verdict.to_owned()])
        });
        let headings = ["species", "gene", "arm", "pairs", "allele mean against neutral", "verdict"];
        Self::new("Selection or drift?", &headings, rows)
    }
}

fn gene_rows(arms: &[ArmFindings], cells: impl Fn(&GeneFindings) -> Option<Vec<String>>) -> Vec<Vec<String>> {
    let genes = arms.iter().flat_map(|arm| arm.genes.iter().map(move |gene| (arm, gene)));
    let row = |(arm, gene): (&ArmFindings, &GeneFindings)| {
        Some([vec![gene.species.clone(), gene.gene.clone(), arm.name.clone()], cells(gene)?].concat())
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

/// Such as "3 of 20", or "3 of 20, 2 unknown".
pub fn losses(risk: &Risk) -> String {
    let unknown = (risk.unknown > 0).then(|| format!(", {} unknown", risk.unknown));
    format!(
        "{} of {}{}",
        risk.lost,
        risk.probability.own.map_or(0, |share| share.n),
        unknown.unwrap_or_default()
    )
}
