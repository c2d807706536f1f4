//! Breeding alone: an animal makes one copy of itself.

use crate::animals::Place;
use crate::claims::Claim;
use crate::cycle::Cycle;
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

impl Cloning {
    /// The chances that an animal has in this tick. It can take only one, so several add to the odds of that.
    #[inline(always)]
    fn chances(&self, me: Individual) -> f32 {
        self.cycle.count_in(if self.is_by_age { me.age() } else { me.tick }) as f32
    }
}

/// Those of a set whose time and chance have come. A quota is filled later, from all who are able.
#[inline(always)]
pub(crate) fn due(first: Individual, rows: usize, set: Set, cloning: &Cloning, dice: Dice) -> Set {
    let (ids, odds) = (&first.animals.id[first.row..][..rows], first.squad(Trait::CloningChance, rows));
    let is_due = |at: usize, chances: f32| cloning.is_quota || dice.draws(ids[at]).chance(chances * odds[at]);
    if cloning.is_by_age {
        return set.those(|at| {
            let chances = cloning.chances(first.other(first.row + at));
            chances > 0.0 && is_due(at, chances)
        });
    }
    match cloning.chances(first) {
        0.0 => Set::NONE,
        chances => set.those(|at| is_due(at, chances)),
    }
}

pub(crate) fn divide(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Litter);
    let id = |parent: Place| world.animals[parent.kind()].id[parent.row()];
    let labour = |mother: Place| Labour {
        mother,
        descent: Descent::Clone(mother.row()),
        young: 1,
        later: 0,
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
                let me = world.individual(model, claimant);
                quota += f64::from(cloning.chances(me) * me.get(Trait::CloningChance));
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
