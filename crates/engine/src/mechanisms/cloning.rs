//! Breeding alone: an animal makes one copy of itself.

use crate::animals::Place;
use crate::claims::Claim;
use crate::mechanisms::arrival::Descent;
use crate::mechanisms::birth::{self, Labour};
use crate::random::{Dice, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::traits::{Individual, Trait};

/// How a species divides. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Cloning {
    /// When it may.
    pub cycle: Cycle,
    /// Whether the cycle counts each animal's age, not the world's clock.
    pub is_by_age: bool,
    /// Whether [`Trait::CloningChance`] is the exact share of the able that divide, not a chance for each.
    pub is_quota: bool,
    /// The share of its meters that a parent hands to its copy. Without it, the meters' own costs apply.
    pub split: Option<f32>,
}

/// The ticks `offset`, `offset + every`, ...
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// At least 1.
    pub every: u32,
    /// The first tick, though nothing happens at tick 0.
    pub offset: u32,
}

impl Cycle {
    #[inline]
    pub(crate) fn includes(self, tick: u32) -> bool {
        tick >= self.offset && (self.every == 1 || (tick - self.offset).is_multiple_of(self.every))
    }
}

/// Those of a set whose time and chance have come. A quota is filled later, from all who are able.
#[inline(always)]
pub(crate) fn due(first: Individual, rows: usize, set: Set, cloning: &Cloning, dice: Dice) -> Set {
    let timely = match cloning.is_by_age {
        true => set.those(|at| cloning.cycle.includes(first.other(first.row + at).age())),
        false if cloning.cycle.includes(first.tick) => set,
        false => Set::NONE,
    };
    let (ids, chances) = (&first.animals.id[first.row..][..rows], first.squad(Trait::CloningChance, rows));
    if cloning.is_quota {
        return timely;
    }
    timely.those(|at| dice.draws(ids[at]).chance(chances[at]))
}

pub(crate) fn divide(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Litter);
    let id = |parent: Place| world.animals[parent.kind()].id[parent.row()];
    let labour = |mother: Place| Labour {
        mother,
        descent: Descent::Clone(mother.row()),
        young: 1,
        draws: dice.draws(id(mother)),
    };
    for kind in round.kinds() {
        let Some(cloning) = model.species[kind].cloning else { continue };
        let chunks = scratch.needs[kind].iter_mut().map(|needs| &mut needs.dividing);
        let (mut quota, mut subject) = (0.0, 0);
        for rows in chunks.filter(|rows| !rows.is_empty()) {
            if model.species[kind].crowding.is_some() {
                indexes.refresh_animals(world, [kind]);
                rows.retain(|&row| {
                    !birth::is_crowded(world.individual(model, Place::new(kind, row)), &indexes.animals[kind])
                });
            }
            let parents = rows.iter().map(|&row| Place::new(kind, row));
            if !cloning.is_quota {
                scratch.labours.extend(parents.map(labour));
                continue;
            }
            for claimant in parents {
                quota += f64::from(world.individual(model, claimant).get(Trait::CloningChance));
                subject = id(claimant);
                scratch.claims.add(Claim {
                    target: Place::new(kind, 0),
                    rank: dice.rank(subject),
                    claimant,
                    amount: 1,
                });
            }
        }
        if cloning.is_quota {
            let places = world.dice(Purpose::Cloning).draws(subject).round(quota as f32);
            scratch
                .labours
                .extend(scratch.claims.settle(|_| places.into()).iter().map(|claim| labour(claim.claimant)));
        }
    }
    if model.one_per_cell {
        // They compete for cells.
        scratch.labours.sort_unstable_by_key(|labour| dice.rank(id(labour.mother)));
    }
    birth::bear(simulation);
}
