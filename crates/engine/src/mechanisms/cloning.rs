//! Breeding alone: an animal makes one copy of itself.

use crate::animals::Place;
use crate::claims::Claim;
use crate::mechanisms::arrival::Descent;
use crate::mechanisms::birth;
use crate::random::{Dice, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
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

/// Whether an animal's time and its chance have come. A quota is filled later, from all who are able.
#[inline]
pub(crate) fn is_due(me: Individual, cloning: &Cloning, dice: Dice) -> bool {
    cloning.cycle.includes(if cloning.is_by_age { me.age() } else { me.tick })
        && (cloning.is_quota || dice.draws(me.id()).chance(me.get(Trait::CloningChance)))
}

pub(crate) fn divide(simulation: &mut Simulation, round: &Round) {
    let mut parents = std::mem::take(&mut simulation.scratch.places);
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Litter);
    for kind in round.kinds() {
        let Some(cloning) = model.species[kind].cloning else { continue };
        let mut rows = scratch.needs[kind].iter().flat_map(|needs| &needs.dividing).peekable();
        if model.species[kind].crowding.is_some() && rows.peek().is_some() {
            indexes.refresh_animals(world, [kind]);
        }
        let able = rows.map(|&row| world.individual(model, Place::new(kind, row)));
        let able = able.filter(|&me| !birth::is_crowded(me, &indexes.animals[kind]));
        if !cloning.is_quota {
            parents.extend(able.map(|me| Place::new(kind, me.row)));
            continue;
        }
        let (mut quota, mut subject) = (0.0, 0);
        for me in able {
            (quota, subject) = (quota + f64::from(me.get(Trait::CloningChance)), me.id());
            let (target, claimant) = (Place::new(kind, 0), Place::new(kind, me.row));
            scratch.claims.add(Claim { target, rank: dice.rank(me.id()), claimant, amount: 1 });
        }
        let places = world.dice(Purpose::Cloning).draws(subject).round(quota as f32);
        parents.extend(scratch.claims.settle(|_| places.into()).iter().map(|claim| claim.claimant));
    }

    let id =
        |simulation: &Simulation, parent: Place| simulation.world.animals[parent.kind()].id[parent.row()];
    if simulation.model.one_per_cell {
        // They compete for cells.
        parents.sort_unstable_by_key(|&parent| dice.rank(id(simulation, parent)));
    }
    for parent in parents.drain(..) {
        birth::bear(
            simulation,
            parent,
            Descent::Clone(parent.row()),
            1,
            &mut dice.draws(id(simulation, parent)),
        );
    }
    simulation.scratch.places = parents;
}
