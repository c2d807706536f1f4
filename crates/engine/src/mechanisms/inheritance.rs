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

/// Adds the loci of the first row that has none.
pub(crate) fn pass_on_loci(
    species: &Species,
    animals: &mut Animals,
    row: usize,
    newcomer: &Newcomer,
    descent: Descent,
    draws: &mut Draws,
    events: &mut Option<Events>,
) {
    let is_haploid = species.heredity.is_haploid;
    let inherits =
        matches!(species.evolution, Evolution::On | Evolution::Neutral) && descent.mother().is_some();
    let parents = |animals: &Animals, number: usize| match descent {
        Descent::Clone(parent) => Some([animals.genes[number][parent]; 2]),
        Descent::Litter(mother) => Some([animals.genes[number][mother], animals.sire_genes[number][mother]]),
        Descent::Couple(mother, father) => Some([mother, father].map(|row| animals.genes[number][row])),
        Descent::Founder | Descent::Released | Descent::Immigrant => None,
    };
    let given = |number: usize| newcomer.alleles.get(number).copied().flatten();

    let mut gametes = [(); 2].map(|()| Meiosis { strand: 0, crossover: 0 });
    for (number, locus) in species.loci.iter().enumerate() {
        let mut strand = |gamete: usize, draws: &mut Draws| gametes[gamete].strand_at(species, number, draws);
        let genotype = match (given(number), parents(animals, number).filter(|_| inherits)) {
            (Some(alleles), _) => alleles,
            _ if species.evolution == Evolution::Off => [locus.standard; 2],
            (_, Some([parent, _])) if matches!(descent, Descent::Clone(_)) => parent,
            (_, Some(couple)) if is_haploid => couple[strand(0, draws)],
            (_, Some([mother, father])) => {
                locus.order([mother[strand(0, draws)], father[strand(1, draws)]], draws)
            }
            (_, None) => {
                let pool = if descent == Descent::Immigrant {
                    locus.immigrant_alleles
                } else {
                    locus.founder_alleles
                };
                let first = locus.draw_allele(pool, draws);
                locus.order([first, if is_haploid { first } else { locus.draw_allele(pool, draws) }], draws)
            }
        };
        animals.genes[number].push(genotype);
    }

    let can_mutate = |number: usize| {
        let locus = &species.loci[number];
        species.evolution != Evolution::Off
            && given(number).is_none()
            && locus.mutation.chance > 0.0
            && (inherits || locus.founders_mutate)
    };
    let only = species.heredity.mutates_one_gene.then(|| {
        let candidates = || (0..species.loci.len()).filter(|&number| can_mutate(number));
        let count = candidates().count();
        // The gene is drawn again with the change, so one at its bound mutates less often.
        (0..MUTATION_ATTEMPTS * count.min(1)).find_map(|_| {
            let number = candidates().nth(draws.below(count as u64) as usize)?;
            Some((number, species.loci[number].try_mutation(animals.genes[number][row], is_haploid, draws)?))
        })
    });
    for (number, locus) in species.loci.iter().enumerate() {
        let before: Genotype = animals.genes[number][row];
        let mutations = match only {
            Some(only) => {
                only.filter(|&(chosen, _)| chosen == number).map_or([0.0; 2], |(_, changes)| changes)
            }
            None if can_mutate(number) && draws.chance(locus.mutation.chance) => {
                locus.mutation(before, is_haploid, draws)
            }
            None => [0.0; 2],
        };
        let alleles = [0, 1].map(|at| before[at] + mutations[at]);
        animals.genes[number][row] = alleles;
        if let Some(events) = events {
            let [mother, father] = animals.parents[row];
            let ids = if matches!(descent, Descent::Clone(_)) { [mother; 2] } else { [mother, father] };
            let parents = parents(animals, number)
                .map(|pair| [0, 1].map(|at| locus.expressed(pair[at], ids[at], number)));
            let expressed = locus.expressed(alleles, animals.id[row], number);
            events.genes.push(GeneRecord { alleles, mutations, expressed, parents });
        }
    }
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
