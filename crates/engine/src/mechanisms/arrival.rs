//! How animals enter the world: as founders, as immigrants, by release, or (through [`add`]) by birth.

use glam::Vec2;

use crate::animals::{Flags, NO_ID, Place, Sex};
use crate::events::{Birth, Origin};
use crate::ground::area::{Area, find_spot};
use crate::ground::occupancy::Occupancy;
use crate::ledger::{Amount, Flow, MAX_POINTS, Stock, amount};
use crate::mechanisms::mating::{Breeding, Parent};
use crate::mechanisms::mind::Mind;
use crate::mechanisms::movement::Gait;
use crate::mechanisms::tapes::Tape;
use crate::mechanisms::{genetics, inheritance, life_cycle, packs};
use crate::model::MAX_TICKS;
use crate::random::{Draws, Purpose};
use crate::simulation::{SetupError, Simulation};
use crate::tidy;
use crate::traits::Trait;

/// The animals of a species that are there at the start, at uniformly random points of its home.
#[derive(Clone, Copy, Debug)]
pub struct Founders {
    /// How many.
    pub count: u32,
    /// Their ages are uniform between these, in ticks.
    pub ages: [u32; 2],
    /// The part of the world that they start in, if not all of it.
    pub area: Option<Area>,
}

/// Animals that come from outside, to random points of their home.
#[derive(Clone, Copy, Debug)]
pub struct Immigration {
    /// Ticks between chances, at least 1.
    pub every: u32,
    /// The probability that any come.
    pub chance: f32,
    /// How many come. A fraction is rounded up with that probability.
    pub count: f32,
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
    /// By locus: its two alleles, which must be equal in a haploid.
    pub alleles: Vec<Option<[f32; 2]>>,
    /// By tape gene.
    pub tapes: Vec<Option<Tape>>,
}

/// Where a new animal's genes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Descent {
    Founder,
    Released,
    Immigrant,
    /// The row of its only parent.
    Clone(usize),
    /// The row of its mother, who holds the father's genes.
    Litter(usize),
    /// The rows of its mother and its father.
    Couple(usize, usize),
}

impl Descent {
    pub fn mother(self) -> Option<usize> {
        match self {
            Self::Clone(row) | Self::Litter(row) | Self::Couple(row, _) => Some(row),
            Self::Founder | Self::Released | Self::Immigrant => None,
        }
    }
}

pub(crate) fn found(simulation: &mut Simulation) -> Result<(), SetupError> {
    for kind in 0..simulation.model.species.len() {
        let Founders { count, area, .. } = simulation.model.species[kind].founders;
        let mut draws = simulation.world.dice(Purpose::Placement).draws(kind as u64);
        for _ in 0..count {
            let spot = find_home_spot(simulation, kind, area, &mut draws)
                .ok_or_else(|| SetupError::NoRoom(simulation.model.species[kind].name.clone()))?;
            add(simulation, kind, spot, &Newcomer::default(), Descent::Founder);
            simulation.world.tallies[kind].founders += 1;
        }
    }
    tidy::tidy(simulation);
    Ok(())
}

pub(crate) fn find_home_spot(
    simulation: &Simulation,
    kind: usize,
    area: Option<Area>,
    draws: &mut Draws,
) -> Option<Vec2> {
    let is_centred = simulation.model.species[kind].movement.gait != Gait::Glide;
    find_spot(simulation.ground.home(kind), &simulation.world.occupancy, area, is_centred, draws)
}

pub(crate) fn immigrate(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        let Some(Immigration { every, chance, count }) = simulation.model.species[kind].immigration else {
            continue;
        };
        let mut draws = simulation.world.dice(Purpose::Immigration).draws(kind as u64);
        if simulation.world.tick.is_multiple_of(every) && draws.chance(chance) {
            for _ in 0..draws.round(count) {
                let spot = find_home_spot(simulation, kind, None, &mut draws);
                if spot
                    .and_then(|spot| admit(simulation, kind, spot, &Newcomer::default(), Descent::Immigrant))
                    .is_none()
                {
                    break;
                }
            }
        }
    }
}

/// Adds an animal from outside, unless it cannot stand at the spot or the world is full. Returns its id.
pub(crate) fn admit(
    simulation: &mut Simulation,
    kind: usize,
    spot: Vec2,
    newcomer: &Newcomer,
    descent: Descent,
) -> Option<u64> {
    let Simulation { model, ground, world, .. } = simulation;
    let range = ground.range(kind);
    let centred = if model.species[kind].movement.gait == Gait::Glide {
        spot
    } else {
        range.centre_of(range.cell_of(spot))
    };
    if !range.is_open(spot) || !world.occupancy.is_free(centred) {
        return None;
    }
    if world.alive() >= model.max_animals.into() {
        world.has_overflowed = true;
        return None;
    }
    world.tallies[kind].arrived += 1;
    let row = add(simulation, kind, centred, newcomer, descent);
    Some(simulation.world.animals[kind].id[row])
}

impl Simulation {
    /// Whether a species has ground of its own in an area.
    pub fn has_ground_in(&self, species: usize, area: Area) -> bool {
        let mut draws = self.world.dice(Purpose::Placement).draws(species as u64);
        find_spot(self.ground.home(species), &Occupancy::default(), Some(area), false, &mut draws).is_some()
    }

    /// Adds an animal between ticks. Returns its id, or `None` if it cannot stand there or the world is full.
    pub fn release(&mut self, species: usize, newcomer: &Newcomer) -> Option<u64> {
        let arrived = self.world.tallies.get(species)?.ever_lived();
        let mut draws = self.world.dice(Purpose::Placement).of(species as u64).draws(arrived);
        let spot = newcomer.position.or_else(|| find_home_spot(self, species, None, &mut draws))?;
        admit(self, species, spot, newcomer, Descent::Released)
    }
}

/// Adds a row at a spot that is open and free. The caller counts it.
pub(crate) fn add(
    simulation: &mut Simulation,
    kind: usize,
    spot: Vec2,
    newcomer: &Newcomer,
    descent: Descent,
) -> usize {
    let Simulation { model, world, events, standard_tapes, .. } = simulation;
    let species = &model.species[kind];
    let id = world.new_animal_id();
    let (purpose, flow) =
        descent.mother().map_or((Purpose::Founding, Flow::Arrival), |_| (Purpose::Birth, Flow::Birth));
    let (mut draws, mut gene_draws) = (world.dice(purpose).draws(id), world.dice(Purpose::Genes).draws(id));
    world.occupancy.set_taken(spot, true);
    let animals = &mut world.animals[kind];
    let row = animals.rows();

    let of_couple = |mother: Parent, father: Parent| {
        ([mother.id, father.id], (mother.generation + father.generation) / 2.0 + 1.0)
    };
    let (parents, generation) = match descent {
        Descent::Founder | Descent::Released | Descent::Immigrant => ([NO_ID; 2], 1.0),
        Descent::Clone(parent) => ([animals.id[parent], NO_ID], animals.generation[parent] + 1.0),
        Descent::Litter(mother) => of_couple(Parent::of(animals, mother), animals.sire[mother]),
        Descent::Couple(mother, father) => {
            of_couple(Parent::of(animals, mother), Parent::of(animals, father))
        }
    };
    let sex = newcomer.sex.unwrap_or(if draws.coin() { Sex::Female } else { Sex::Male });
    let age = newcomer.age.unwrap_or_else(|| draws.whole_between(species.founders.ages));
    let born = world.tick as i32 - age.min(MAX_TICKS) as i32;
    animals.id.push(id);
    animals.flags.push(Flags::default().with(Flags::ALIVE, true).with(Flags::FEMALE, sex == Sex::Female));
    animals.position.push(spot);
    animals.heading.push(newcomer.heading.and_then(Vec2::try_normalize).unwrap_or_else(|| draws.direction()));
    animals.step.push(Vec2::ZERO);
    animals.born.push(born);
    animals.stage.push(0);
    animals.generation.push(generation);
    animals.parents.push(parents);
    animals.mind.push(Mind::default());
    if species.mating.is_some() {
        animals.breeding.push(Breeding::default());
        animals.sire.push(Parent::default());
        animals.sire_genes.iter_mut().for_each(|genotypes| genotypes.push([0.0; 2]));
    }
    if species.packs.is_some() {
        packs::found_own(animals, row);
    }
    inheritance::pass_on_loci(species, animals, newcomer, descent, &mut gene_draws, events);
    inheritance::pass_on_tapes(species, animals, newcomer, descent, &standard_tapes[kind], &mut gene_draws);
    genetics::express(species, animals, row);

    let place = Place::new(kind, row);
    let stage = life_cycle::stage_of(world.individual(model, place), 0);
    if stage > 0 {
        world.animals[kind].stage[row] = stage;
        genetics::express(species, &mut world.animals[kind], row);
    }
    for stock in Stock::ALL {
        let Some(meter) = species.meters[stock as usize] else { continue };
        let capacity = world.individual(model, place).amount(stock.traits().capacity);
        let share = meter.newborn_share.filter(|_| descent.mother().is_some());
        let held = newcomer.stocks[stock as usize]
            .or(share.map(|share| (capacity as f64 * f64::from(share)) as Amount))
            .unwrap_or_else(|| meter.start.draw(capacity, &mut draws))
            .clamp(0, amount(MAX_POINTS).min(capacity));
        world.animals[kind].stocks[stock as usize].push(held);
        world.ledger.post(stock, flow, held);
    }
    if species.has_health {
        let health = world.individual(model, place).get(Trait::Health);
        world.animals[kind].health.push(health);
    }

    if let Some(events) = events {
        let [mother, father] = parents.map(|id| (id != NO_ID).then_some(id));
        let genes = events.genes.len() - species.loci.len()..events.genes.len();
        let tapes = events.tapes.len()..events.tapes.len() + species.tapes.len();
        events.tapes.extend(world.animals[kind].tapes.iter().map(|tapes| tapes[row]));
        let sex = species.has_sexes().then_some(sex);
        let origin = match descent {
            Descent::Founder => Origin::Founder,
            Descent::Released => Origin::Release,
            Descent::Immigrant => Origin::Immigration,
            Descent::Clone(_) | Descent::Litter(_) | Descent::Couple(..) => Origin::Birth,
        };
        events.births.push(Birth {
            origin,
            entered: world.tick,
            id,
            species: kind,
            sex,
            mother,
            father,
            generation,
            born,
            genes,
            tapes,
        });
    }
    row
}
