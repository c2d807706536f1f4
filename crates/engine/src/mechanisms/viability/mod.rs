//! Selection on a genome through survival: each newborn lives with a chance in proportion to its fitness.

use super::shared::{Context, Mechanism};
use crate::core::{NO_ID, Purpose, RowRef};
use crate::model::{FitnessComponent, Species};
use crate::state::{Attribute, Body, Genomes, Unit};

const VIABILITY: Purpose = Purpose(43);

#[derive(Debug, Default)]
pub(crate) struct Stages;

impl Mechanism for Stages {
    fn attributes(&self) -> Vec<Attribute> {
        fn read(body: &Body, value: impl Fn(&Genomes, usize) -> f64) -> f64 {
            body.animals.individuals.heritage.genomes.as_ref().map_or(f64::NAN, |all| value(all, body.row))
        }
        let has_genome = |species: &Species| species.genome.is_some();
        vec![
            Attribute::readable(
                "genetic_fitness",
                Unit::Plain,
                "With a `genome`: the fitness of its mutations, multiplied over sites. It is 1 without any, and in the `neutral` control.",
                |body| read(body, Genomes::fitness),
            )
            .only_if(has_genome)
            .headed("Genetic fitness"),
            Attribute::readable(
                "roh",
                Unit::Plain,
                "With a `genome`: the share of its autosomes in runs of homozygosity by descent.",
                |body| read(body, |all, row| all.rows[row].share_in_runs(&all.rules)),
            )
            .only_if(has_genome)
            .headed("In runs of homozygosity"),
            Attribute::readable(
                "lethal_equivalents",
                Unit::Plain,
                "With a `genome`: the harm that its heterozygous sites hide, as a number of recessive lethals.",
                |body| read(body, |all, row| all.rows[row].lethal_equivalents()),
            )
            .only_if(has_genome)
            .headed("Lethal equivalents"),
        ]
    }

    /// Those who come from outside have lived through this already.
    fn welcome(&mut self, Context { model, world, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(FitnessComponent::Survival { viability, cause }) =
                species.genome.as_ref().map(|own| own.acts_on)
            else {
                continue;
            };
            let rng = world.rng(VIABILITY);
            for row in world.animals[kind].new_rows() {
                let (animals, me) = (&world.animals[kind], world.individual(model, RowRef::new(kind, row)));
                let is_at_risk = animals.is_alive(row) && animals.individuals.parents[row][0] != NO_ID;
                if is_at_risk && rng.draws(me.id()).fine_unit() >= viability * me.genetic_fitness() {
                    world.food_web(model).kill(RowRef::new(kind, row), cause);
                }
            }
        }
    }
}
