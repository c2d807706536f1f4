//! The genome of a new animal: drawn afresh, copied from one parent, or combined from two; then mutated.

use super::genes::{Evolution, Genotype, MUTATION_ATTEMPTS};
use super::species::Species;
use crate::core::Draws;

/// Which strand a gamete takes at each locus, in turn.
struct Meiosis {
    strand: usize,
    /// The locus at which the present chromosome changes strand.
    crossover: usize,
}

impl Meiosis {
    fn strand_at(&mut self, species: &Species, locus: usize, draws: &mut Draws) -> usize {
        match species.heredity.chromosomes.iter().find(|chromosome| chromosome.contains(&locus)) {
            Some(chromosome) if locus > chromosome.start => {
                self.strand ^= usize::from(locus == self.crossover)
            }
            chromosome => {
                self.strand = draws.coin().into();
                let crossing =
                    chromosome.filter(|chromosome| species.heredity.has_crossover && chromosome.len() > 1);
                self.crossover =
                    crossing.map_or(0, |loci| loci.start + 1 + draws.below(loci.len() as u64 - 1) as usize);
            }
        }
        self.strand
    }
}

/// Where a genome comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lineage {
    Founder,
    Immigrant,
    Clone,
    Couple,
}

/// A genome in the making, by locus. Only its capacity carries over from one to the next.
#[derive(Debug, Default)]
pub(crate) struct Zygote {
    pub genotypes: Vec<Genotype>,
    pub before_mutation: Vec<Genotype>,
}

impl Zygote {
    /// `parents` gives the mother's and the father's genotype at a locus, and `given` any that a release dictates.
    pub fn form(
        &mut self,
        species: &Species,
        lineage: Lineage,
        parents: impl Fn(usize) -> [Genotype; 2],
        given: impl Fn(usize) -> Option<Genotype>,
        draws: &mut Draws,
    ) {
        let is_haploid = species.heredity.is_haploid;
        let inherits = matches!(species.evolution, Evolution::On | Evolution::Neutral)
            && matches!(lineage, Lineage::Clone | Lineage::Couple);
        let mut gametes = [(); 2].map(|()| Meiosis { strand: 0, crossover: 0 });
        self.genotypes.clear();
        for (number, locus) in species.loci.iter().enumerate() {
            let mut strand =
                |gamete: usize, draws: &mut Draws| gametes[gamete].strand_at(species, number, draws);
            self.genotypes.push(match (given(number), inherits.then(|| parents(number))) {
                (Some(alleles), _) => alleles,
                _ if species.evolution == Evolution::Off => [locus.control; 2],
                (_, Some([parent, _])) if lineage == Lineage::Clone => parent,
                (_, Some(couple)) if is_haploid => couple[strand(0, draws)],
                (_, Some([mother, father])) => {
                    locus.order([mother[strand(0, draws)], father[strand(1, draws)]], draws)
                }
                (_, None) => {
                    let pool = if lineage == Lineage::Immigrant {
                        locus.immigrant_alleles
                    } else {
                        locus.founder_alleles
                    };
                    let first = locus.draw_allele(pool, draws);
                    locus.order(
                        [first, if is_haploid { first } else { locus.draw_allele(pool, draws) }],
                        draws,
                    )
                }
            });
        }
        self.before_mutation.clone_from(&self.genotypes);
        let can_mutate = |&number: &usize| {
            let locus = &species.loci[number];
            species.evolution != Evolution::Off
                && given(number).is_none()
                && locus.mutation.chance > 0.0
                && (inherits || locus.founders_mutate)
        };
        self.mutate(species, (0..species.loci.len()).filter(can_mutate), draws);
    }

    fn mutate(
        &mut self,
        species: &Species,
        candidates: impl Iterator<Item = usize> + Clone,
        draws: &mut Draws,
    ) {
        let (loci, is_haploid, genotypes) = (&species.loci, species.heredity.is_haploid, &mut self.genotypes);
        if species.heredity.mutates_one_gene {
            let count = candidates.clone().count();
            // The gene is drawn again with the change, so one at its bound mutates less often.
            let only = (0..MUTATION_ATTEMPTS * count.min(1)).find_map(|_| {
                let number = candidates.clone().nth(draws.below(count as u64) as usize)?;
                Some((number, loci[number].try_mutation(genotypes[number], is_haploid, draws)?))
            });
            return only.into_iter().for_each(|(number, mutant)| genotypes[number] = mutant);
        }
        for number in candidates {
            if draws.chance(loci[number].mutation.chance) {
                genotypes[number] = loci[number].mutant(genotypes[number], is_haploid, draws);
            }
        }
    }
}
