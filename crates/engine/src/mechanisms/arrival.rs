//! How animals enter the world: as founders, as immigrants, by release, or by birth.

use glam::Vec2;

use crate::animals::Sex;
use crate::cycle::Cycle;
use crate::ground::area::{Area, find_spot};
use crate::ground::occupancy::Occupancy;
use crate::ledger::Amount;
use crate::mechanisms::movement::Gait;
use crate::mechanisms::tapes::Tape;
use crate::mechanisms::{enrolment, mating};
use crate::random::{Draws, Purpose};
use crate::simulation::{SetupError, Simulation};
use crate::squad::squads;
use crate::tidy;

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
    /// When they may.
    pub cycle: Cycle,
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
    /// Its meters, by [`Stock`](crate::Stock).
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
    #[inline]
    pub fn mother(self) -> Option<usize> {
        match self {
            Self::Clone(row) | Self::Litter(row) | Self::Couple(row, _) => Some(row),
            Self::Founder | Self::Released | Self::Immigrant => None,
        }
    }
}

/// An animal that is about to get its row. Its spot has been taken for it, and it has been counted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub spot: Vec2,
    pub descent: Descent,
    /// Its meters, by [`Stock`](crate::Stock), unless they are to be drawn.
    pub stocks: [Option<Amount>; 2],
}

pub(crate) fn found(simulation: &mut Simulation) -> Result<(), SetupError> {
    for kind in 0..simulation.model.species.len() {
        let Founders { count, area, .. } = simulation.model.species[kind].founders;
        let mut draws = simulation.world.dice(Purpose::Placement).draws(kind as u64);
        let mut arrivals = Vec::new();
        for squad in squads(0..count as usize) {
            for _ in squad {
                let spot = find_home_spot(simulation, kind, area, &mut draws)
                    .ok_or_else(|| SetupError::NoRoom(simulation.model.species[kind].name.clone()))?;
                simulation.world.occupancy.set_taken(spot, true);
                arrivals.push(Arrival { spot, descent: Descent::Founder, stocks: [None; 2] });
            }
            enrolment::enrol(simulation, kind, &arrivals, &Newcomer::default());
            arrivals.clear();
        }
        simulation.world.tallies[kind].founders = count.into();
    }
    tidy::sort(simulation);
    mating::start_pregnancies(&simulation.model, &mut simulation.world);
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
        let Some(Immigration { cycle, chance, count }) = simulation.model.species[kind].immigration else {
            continue;
        };
        let mut draws = simulation.world.dice(Purpose::Immigration).draws(kind as u64);
        let parties = draws.round(cycle.count_in(simulation.world.tick) as f64 * f64::from(chance));
        if parties > 0 {
            for _ in 0..draws.round(f64::from(parties) * f64::from(count)) {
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
    world.occupancy.set_taken(centred, true);
    enrolment::enrol(
        simulation,
        kind,
        &[Arrival { spot: centred, descent, stocks: newcomer.stocks }],
        newcomer,
    );
    Some(simulation.world.last_id())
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
