//! What became of each gene, and whether that was selection or drift.

use ecotone_engine::GeneDrop;
use serde::Serialize;

use super::arm::Arm;
use super::outcome::Outcome;
use crate::statistics::{Estimate, holm, mean, rank_sum_p_value};

/// The chance of calling drift selection anywhere among an arm's genes.
const LEVEL: f64 = 0.05;

/// One gene in one arm, over the runs in which its species lasts.
#[derive(Clone, Debug, Serialize)]
pub struct GeneFindings {
    /// The species that has it.
    pub species: String,
    /// As in the scenario.
    pub gene: String,
    /// The change of the mean expressed value over the measured time.
    pub expressed_change: Option<Estimate>,
    /// That of the mean of all alleles.
    pub allele_change: Option<Estimate>,
    /// The share of animals with two different alleles at the end.
    pub heterozygosity: Option<Estimate>,
    /// Over completed lives, in all runs.
    pub selection_differential: Option<Estimate>,
    /// If its genes act: over all runs, each for as long as the species lasts.
    pub against_neutral: Option<Selection>,
}

/// A gene's change less that of imaginary copies of it, which follow the same pedigree and act on nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Selection {
    /// Of the mean expressed value.
    pub expressed: Estimate,
    /// Of the mean of all alleles, which dominance alone cannot move.
    pub alleles: Estimate,
    /// Of the test that its allele mean changes as those of its copies do, adjusted by Holm's method over the arm's genes.
    pub p_value: f64,
    /// Whether that is under 0.05.
    pub is_selected: bool,
    /// Whether there are so few runs that no result could have made it so.
    pub has_too_few_runs: bool,
}

impl Selection {
    /// In words.
    pub fn verdict(&self) -> &'static str {
        match (self.is_selected, self.has_too_few_runs) {
            (true, _) => "selection",
            (_, true) => "too few runs",
            _ => "not told from drift",
        }
    }
}

impl Arm<'_> {
    pub(super) fn genes(&self) -> Vec<GeneFindings> {
        let catalogue = self.catalogue;
        let of_gene = |(species, gene): (&str, &str)| {
            let change =
                |measure: &str| mean(&self.sample(|run| catalogue.change(run, species, Some(gene), measure)));
            let at_end = |measure: &str| self.sample(|run| catalogue.end(run, species, Some(gene), measure));
            let mixed = |run: &Outcome| catalogue.at_planned_end(run, species, Some(gene), "heterozygosity");
            let beyond_drift = mean(&at_end("expressed_beyond_drift")).zip(mean(&at_end("beyond_drift")));
            GeneFindings {
                species: species.to_owned(),
                gene: gene.to_owned(),
                expressed_change: change("mean"),
                allele_change: change("allele_mean"),
                heterozygosity: mean(&self.sample(mixed)).map(|own| own.within(0.0, 1.0)),
                selection_differential: mean(&at_end("selection_differential")),
                against_neutral: beyond_drift.map(|(expressed, alleles)| Selection {
                    expressed,
                    alleles,
                    p_value: rank_sum_p_value(&at_end("drift_rank"), GeneDrop::GENOMES),
                    is_selected: false,
                    has_too_few_runs: false,
                }),
            }
        };
        let mut genes: Vec<GeneFindings> = catalogue.genes().map(of_gene).collect();
        let p_values: Vec<f64> =
            genes.iter().filter_map(|gene| Some(gene.against_neutral?.p_value)).collect();
        for (selection, p_value) in
            genes.iter_mut().filter_map(|gene| gene.against_neutral.as_mut()).zip(holm(&p_values))
        {
            (selection.p_value, selection.is_selected) = (p_value, p_value < LEVEL);
            let at_best = rank_sum_p_value(&vec![0.0; selection.alleles.n], GeneDrop::GENOMES);
            selection.has_too_few_runs = !selection.is_selected && at_best * p_values.len() as f64 >= LEVEL;
        }
        genes.retain(|gene| {
            gene.allele_change.is_some()
                || gene.selection_differential.is_some()
                || gene.against_neutral.is_some()
        });
        genes
    }
}
