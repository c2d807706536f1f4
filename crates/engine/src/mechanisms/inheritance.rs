//! The genome of a new animal: drawn afresh, copied from one parent, or combined from two; then mutated.

use crate::animals::Animals;
use crate::events::{Events, GeneRecord};
use crate::mechanisms::arrival::{Descent, Newcomer};
use crate::mechanisms::genetics::{Evolution, Genotype, MUTATION_ATTEMPTS};
use crate::mechanisms::tapes::Tape;
use crate::model::Species;
use crate::random::Draws;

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
    before_mutation: Vec<Genotype>,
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

/// Adds the loci of the first row that has none.
pub(crate) fn pass_on_loci(
    species: &Species,
    animals: &mut Animals,
    (row, descent): (usize, Descent),
    newcomer: &Newcomer,
    zygote: &mut Zygote,
    draws: &mut Draws,
    events: &mut Option<Events>,
) {
    let parents = |number: usize| match descent {
        Descent::Clone(parent) => Some([animals.genes[number][parent]; 2]),
        Descent::Litter(mother) => Some([animals.genes[number][mother], animals.sire_genes[number][mother]]),
        Descent::Couple(mother, father) => Some([mother, father].map(|row| animals.genes[number][row])),
        Descent::Founder | Descent::Released | Descent::Immigrant => None,
    };
    let lineage = match descent {
        Descent::Founder | Descent::Released => Lineage::Founder,
        Descent::Immigrant => Lineage::Immigrant,
        Descent::Clone(_) => Lineage::Clone,
        Descent::Litter(_) | Descent::Couple(..) => Lineage::Couple,
    };
    let given = |number: usize| newcomer.alleles.get(number).copied().flatten();
    zygote.form(species, lineage, |number| parents(number).unwrap_or_default(), given, draws);

    if let Some(events) = events {
        let [mother, father] = animals.parents[row];
        let ids = if lineage == Lineage::Clone { [mother; 2] } else { [mother, father] };
        events.genes.extend(species.loci.iter().enumerate().map(|(number, locus)| {
            let (alleles, before) = (zygote.genotypes[number], zygote.before_mutation[number]);
            GeneRecord {
                alleles,
                mutations: [0, 1].map(|at| alleles[at] - before[at]),
                expressed: locus.expressed(alleles, animals.id[row], number),
                parents: parents(number)
                    .map(|pair| [0, 1].map(|at| locus.expressed(pair[at], ids[at], number))),
                is_given: given(number).is_some(),
            }
        }));
    }
    animals.genes.iter_mut().zip(&zygote.genotypes).for_each(|(column, &genotype)| column.push(genotype));
}

/// Adds the tapes of the first row that has none. A couple's child takes each whole, from either parent.
pub(crate) fn pass_on_tapes(
    species: &Species,
    animals: &mut Animals,
    newcomer: &Newcomer,
    descent: Descent,
    standards: &[Tape],
    draws: &mut Draws,
) {
    for (number, gene) in species.tapes.iter().enumerate() {
        let tape = match (newcomer.tapes.get(number).copied().flatten(), species.evolution, descent) {
            (Some(given), ..) => given,
            (_, Evolution::Off, _) => standards[number],
            (_, Evolution::Shuffled, _)
            | (_, _, Descent::Founder | Descent::Released | Descent::Immigrant) => gene.found(draws),
            (_, _, Descent::Litter(mother)) if draws.coin() => {
                gene.mutate(animals.sire_tapes[number][mother], draws)
            }
            (_, _, Descent::Couple(_, father)) if draws.coin() => {
                gene.mutate(animals.tapes[number][father], draws)
            }
            (_, _, Descent::Litter(parent) | Descent::Couple(parent, _) | Descent::Clone(parent)) => {
                gene.mutate(animals.tapes[number][parent], draws)
            }
        };
        animals.tapes[number].push(tape);
        if species.mating.is_some() {
            animals.sire_tapes[number].push(tape);
        }
    }
}
