//! Mutation in life: now and then one locus of a living animal mutates.

use super::shared::{Context, Mechanism};
use crate::core::{KeyedRng, Purpose};
use crate::model::Species;
use crate::state::Animals;

const MUTATION: Purpose = Purpose(19);

#[derive(Debug, Default)]
pub(crate) struct Stages;

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, world, .. }: Context) {
        let rng = world.rng(MUTATION);
        for (species, animals) in model.species.iter().zip(&mut world.animals) {
            if species.mutation_in_life() > 0.0 {
                mutate(species, animals, world.tick, rng);
            }
        }
    }
}

fn mutate(species: &Species, Animals { individuals, flags, .. }: &mut Animals, tick: u32, rng: KeyedRng) {
    let chance = species.mutation_in_life();
    for (row, flags) in flags.iter().enumerate() {
        let mut draws = rng.draws(individuals.id[row]);
        if flags.is_alive() && draws.chance(chance) {
            let number = draws.below(species.loci.len() as u64) as usize;
            let genotype = &mut individuals.genes[number][row];
            *genotype = species.loci[number].mutant(*genotype, species.heredity.is_haploid, &mut draws);
            individuals.express(species, row, tick);
        }
    }
}
