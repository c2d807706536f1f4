//! How animals enter the world: as founders, by release, or (through [`add`]) by birth.

use glam::Vec2;

use crate::animals::{Flags, NO_ID, Place, Sex};
use crate::events::Birth;
use crate::ledger::{Amount, Flow, MAX_POINTS, Stock, amount};
use crate::mechanisms::mating::{Breeding, Parent};
use crate::mechanisms::mind::Mind;
use crate::mechanisms::{genetics, life_cycle, packs};
use crate::model::MAX_TICKS;
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::tidy;

/// The animals of a species that are there at the start, at uniformly random points of its open ground.
#[derive(Clone, Copy, Debug)]
pub struct Founders {
    /// How many.
    pub count: u32,
    /// Their ages are uniform between these, in ticks.
    pub ages: [u32; 2],
}

/// An animal to release. What is left out is drawn as for a founder.
#[derive(Clone, Debug, Default)]
pub struct Newcomer {
    /// Where.
    pub position: Option<Vec2>,
    /// The direction that it faces.
    pub heading: Option<Vec2>,
    /// Its sex.
    pub sex: Option<Sex>,
    /// Its age in ticks.
    pub age: Option<u32>,
    /// Its meters, by [`Stock`].
    pub stocks: [Option<Amount>; 2],
    /// The dominant and the recessive allele of its first loci.
    pub alleles: Vec<[f32; 2]>,
}

pub(crate) fn found(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        for _ in 0..simulation.model.species[kind].founders.count {
            add(simulation, kind, &Newcomer::default(), None);
            simulation.world.tallies[kind].founders += 1;
        }
    }
    tidy::tidy(simulation);
}

impl Simulation {
    /// Adds an animal between ticks. Returns its id, or `None` if it cannot stand there or the world is full.
    pub fn release(&mut self, species: usize, newcomer: &Newcomer) -> Option<u64> {
        let habitat = self.ground.habitat(self.model.species.get(species)?.max_slope);
        let is_full = self.world.alive() >= self.model.max_animals.into();
        if is_full || newcomer.position.is_some_and(|position| !habitat.is_open(position)) {
            return None;
        }
        self.world.tallies[species].arrived += 1;
        let row = add(self, species, newcomer, None);
        Some(self.world.animals[species].id[row])
    }
}

/// Adds a row, as the child of the litter that `mother` carries if one is given. The caller counts it.
pub(crate) fn add(
    simulation: &mut Simulation,
    kind: usize,
    newcomer: &Newcomer,
    mother: Option<usize>,
) -> usize {
    let Simulation { model, ground, world, events, .. } = simulation;
    let species = &model.species[kind];
    let id = world.new_animal_id();
    let (purpose, flow) =
        mother.map_or((Purpose::Founding, Flow::Arrival), |_| (Purpose::Birth, Flow::Birth));
    let (mut draws, mut gene_draws) = (world.dice(purpose).draws(id), world.dice(Purpose::Genes).draws(id));
    let animals = &mut world.animals[kind];
    let row = animals.rows();

    let parents = mother.map(|mother| [Parent::of(animals, mother), animals.sire[mother]]);
    let generation =
        parents.map_or(1.0, |[mother, father]| (mother.generation + father.generation) / 2.0 + 1.0);
    let sex = newcomer.sex.unwrap_or(if draws.coin() { Sex::Female } else { Sex::Male });
    let age = newcomer.age.unwrap_or_else(|| draws.whole_between(species.founders.ages));
    let born = world.tick as i32 - age.min(MAX_TICKS) as i32;
    animals.id.push(id);
    animals.flags.push(Flags::default().with(Flags::ALIVE, true).with(Flags::FEMALE, sex == Sex::Female));
    animals.position.push(
        newcomer.position.unwrap_or_else(|| ground.habitat(species.max_slope).random_point(&mut draws)),
    );
    animals.heading.push(newcomer.heading.and_then(Vec2::try_normalize).unwrap_or_else(|| draws.direction()));
    animals.step.push(Vec2::ZERO);
    animals.born.push(born);
    animals.stage.push(0);
    animals.generation.push(generation);
    animals.parents.push(parents.map_or([NO_ID; 2], |parents| parents.map(|parent| parent.id)));
    animals.mind.push(Mind::default());
    if species.mating.is_some() {
        animals.breeding.push(Breeding::default());
        animals.sire.push(Parent::default());
        animals.sire_genes.iter_mut().for_each(|genotypes| genotypes.push([0.0; 2]));
    }
    if species.packs.is_some() {
        packs::found_own(animals, row);
    }

    for (number, locus) in species.loci.iter().enumerate() {
        let genotypes =
            mother.map(|mother| [animals.genes[number][mother], animals.sire_genes[number][mother]]);
        let record = match newcomer.alleles.get(number) {
            Some(&alleles) => locus.record(alleles, None),
            None => locus.conceive(model.evolution, genotypes, &mut gene_draws),
        };
        animals.genes[number].push(record.alleles);
        events.iter_mut().for_each(|events| events.genes.push(record));
    }
    genetics::express(species, model.evolution, animals, row);

    let place = Place::new(kind, row);
    world.animals[kind].stage[row] = life_cycle::stage_of(world.individual(model, place), 0);
    for stock in Stock::ALL {
        let Some(meter) = species.meters[stock as usize] else { continue };
        let [least, most] = meter.start;
        let held = newcomer.stocks[stock as usize]
            .unwrap_or_else(|| least + draws.below((most - least) as u64 + 1) as Amount)
            .clamp(0, amount(MAX_POINTS))
            .min(world.individual(model, place).amount(stock.traits().capacity));
        world.animals[kind].stocks[stock as usize].push(held);
        world.ledger.post(stock, flow, held);
    }

    if let Some(events) = events {
        let [mother, father] = [0, 1].map(|which| parents.map(|parents| parents[which].id));
        let genes = events.genes.len() - species.loci.len()..events.genes.len();
        events.births.push(Birth { id, species: kind, sex, mother, father, generation, born, genes });
    }
    row
}
