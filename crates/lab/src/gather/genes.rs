//! Genes among the living, and selection among completed lives.

use ecotone_engine::{Locus, Simulation, Species};

/// A gene or none, the name of a measure, and its value.
pub(super) type Value<'a> = (Option<&'a str>, &'a str, f64);

pub(super) fn listed(species: &Species) -> impl Iterator<Item = (usize, &Locus)> {
    species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed)
}

pub(super) fn among_the_living(simulation: &Simulation, kind: usize) -> Vec<Value<'_>> {
    let (species, alive) =
        (&simulation.model().species[kind], simulation.world().tallies()[kind].alive() as f64);
    let generations: f64 = simulation.animals(kind).map(|animal| f64::from(animal.generation())).sum();
    let mut values = vec![(None, "generation", generations / alive)];
    for (number, locus) in listed(species) {
        let Some(summary) = simulation.gene_summary(kind, number) else { continue };
        let genotypes = || simulation.animals(kind).map(|animal| animal.alleles(number));
        let mut alleles: Vec<f32> = genotypes().flatten().collect();
        alleles.sort_by(f32::total_cmp);
        let shares = alleles.chunk_by(|a, b| a == b).map(|same| same.len() as f64 / alleles.len() as f64);
        let mixed = genotypes().filter(|[a, b]| a != b).count() as f64 / alive;
        let own = [
            ("mean", summary.mean),
            ("allele_mean", summary.allele_mean),
            ("expected_heterozygosity", 1.0 - shares.map(|share| share * share).sum::<f64>()),
            ("heterozygosity", if species.heredity.is_haploid { f64::NAN } else { mixed }),
        ];
        values.extend(own.map(|(measure, value)| (Some(locus.name.as_str()), measure, value)));
    }
    values
}

/// Sums over the animals of a species that were born and died in the measured time.
#[derive(Clone, Debug)]
pub(super) struct Selection {
    lives: f64,
    offspring: f64,
    /// By listed gene: the sums of the expressed value, of its square, and of it times the number of young.
    genes: Vec<[f64; 3]>,
}

impl Selection {
    pub fn new(species: &Species) -> Self {
        Self { lives: 0.0, offspring: 0.0, genes: vec![[0.0; 3]; listed(species).count()] }
    }

    pub fn add(&mut self, expressed: &[f32], offspring: u32) {
        self.lives += 1.0;
        self.offspring += f64::from(offspring);
        for ([sum, squares, weighted], &value) in self.genes.iter_mut().zip(expressed) {
            let value = f64::from(value);
            *sum += value;
            *squares += value * value;
            *weighted += value * f64::from(offspring);
        }
    }

    /// The differential is the mean of parents, weighted by their young, less that of all.
    pub fn measures<'a>(&self, species: &'a Species) -> Vec<Value<'a>> {
        let of_genes =
            listed(species).zip(&self.genes).flat_map(|((_, locus), &[sum, squares, weighted])| {
                let (mean, gene) = (sum / self.lives, Some(locus.name.as_str()));
                let (differential, variance) =
                    (weighted / self.offspring - mean, squares / self.lives - mean * mean);
                // What is left of no variance by rounding must not pass for some.
                let sd = if variance > 1e-9 * mean * mean { variance.sqrt() } else { f64::NAN };
                [
                    (gene, "selection_differential", differential),
                    (gene, "selection_intensity", differential / sd),
                ]
            });
        of_genes.collect()
    }
}
