//! Courtship, mating and conception.
//!
//! A ready female picks any ready male in sight except her son, and he accepts up to his number of partners.
//! They walk to each other and stand for the mating time; then she conceives, and holds his genes. A male
//! with several partners goes on until none is left, and only then is his rest felt.

use serde::{Deserialize, Serialize};

use crate::animals::{Animals, Flags, NO_ROW, Place, Sex};
use crate::claims::Claim;
use crate::mechanisms::birth::is_crowded;
use crate::mechanisms::mind::{Activity, Behaviour, Intents, Mind, Outcome, Target};
use crate::mechanisms::predation::least_distance;
use crate::mechanisms::senses::Senses;
use crate::model::Model;
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};
use crate::world::World;

/// How a species with two sexes breeds. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Mating {
    /// A litter is uniform between these, both included.
    pub litter: [u32; 2],
    /// The females that a male accepts at one time.
    pub partners: u32,
    /// The probability that an animal that flees during the act is infertile for life.
    pub infertility_if_interrupted: f32,
}

/// Where an animal stands in the breeding cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatingState {
    /// Without a partner.
    #[default]
    Free,
    /// On the way to an agreed partner.
    Courting,
    /// In the act.
    Mating,
    /// Carrying a litter.
    Pregnant,
    /// Unable to breed again.
    Infertile,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Breeding {
    pub state: MatingState,
    /// The partner's row; during a pregnancy, the father's.
    pub partner: u32,
    /// The tick at which the act or the pregnancy ends.
    pub until: u32,
    rests_until: u32,
}

impl Default for Breeding {
    fn default() -> Self {
        Self { state: MatingState::Free, partner: NO_ROW, until: 0, rests_until: 0 }
    }
}

impl Breeding {
    pub fn is_engaged(&self) -> bool {
        matches!(self.state, MatingState::Courting | MatingState::Mating)
    }
}

/// What a child's record needs of a parent, who may be dead by the birth.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Parent {
    pub id: u64,
    pub generation: f32,
}

impl Parent {
    pub fn of(animals: &Animals, row: usize) -> Self {
        Self { id: animals.id[row], generation: animals.generation[row] }
    }
}

/// Whether an animal has no partner, is rested, and would let courtship interrupt what it is doing.
#[inline]
pub(crate) fn is_free(me: Individual) -> bool {
    let breeding = &me.animals.breeding[me.row];
    breeding.state == MatingState::Free
        && me.tick >= breeding.rests_until
        && me.animals.mind[me.row].is_open_to(me.species, Behaviour::Mate)
}

/// The behaviour. It takes over only once a partner has agreed, so proposing interrupts nothing.
#[inline]
pub(crate) fn court(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let (animals, row) = (senses.me.animals, senses.place.row());
    let Some(breeding) = animals.breeding.get(row) else { return Outcome::Passes };
    let partner = breeding.partner as usize;
    match breeding.state {
        MatingState::Mating => mind.stay(Activity::Mating),
        MatingState::Courting if animals.is_alive(partner) => {
            mind.chase(senses, Activity::Courting, animals.position[partner])
        }
        MatingState::Free if animals.flags[row].has(Flags::READY) && animals.sex(row) == Sex::Female => {
            let male = senses.best_of_own_kind(|other| {
                let is_eligible = animals.flags[other].has(Flags::READY)
                    && animals.sex(other) == Sex::Male
                    && animals.parents[other][0] != senses.me.id();
                is_eligible.then(|| senses.preference(animals.id[other]))
            });
            let male =
                male.filter(|_| !is_crowded(senses.me, &senses.scene.indexes.animals[senses.place.kind()]));
            intents.proposals.extend(male.map(|male| [row, male]));
            Outcome::Passes
        }
        _ => Outcome::Passes,
    }
}

pub(crate) fn pair(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        if let Some(mating) = simulation.model.species[kind].mating {
            advance_courtships(simulation, kind);
            accept_proposals(simulation, kind, mating.partners);
        }
    }
}

fn advance_courtships(simulation: &mut Simulation, kind: usize) {
    let mut rows = std::mem::take(&mut simulation.scratch.requests[kind].engaged);
    let engaged = || rows.iter().copied();
    let dice = simulation.world.dice(Purpose::Courtship);
    // One who is busy has not yet had the chance to take up the courtship.
    let is_willing = |model: &Model, world: &World, row: usize| {
        let (animals, species) = (&world.animals[kind], &model.species[kind]);
        let is_waiting =
            |mind: &Mind| world.tick < mind.busy_until && mind.is_open_to(species, Behaviour::Mate);
        animals.is_alive(row)
            && (animals.mind[row].behaviour(species) == Some(Behaviour::Mate)
                || is_waiting(&animals.mind[row]))
    };

    for row in engaged() {
        if simulation.world.animals[kind].sex(row) == Sex::Male {
            continue;
        }
        let male = simulation.world.animals[kind].breeding[row].partner as usize;
        let couple = [Place::new(kind, row), Place::new(kind, male)];
        if ![row, male].into_iter().all(|row| is_willing(&simulation.model, &simulation.world, row)) {
            part(&simulation.model, &mut simulation.world, couple[0]);
            continue;
        }
        let distance = least_distance(simulation, couple[0], Target::Animal(couple[1]));
        let Simulation { model, world, scratch, .. } = simulation;
        let female = world.individual(model, couple[0]);
        let (rank, Breeding { state, until, .. }) = (dice.rank(female.id()), female.animals.breeding[row]);
        if state == MatingState::Mating && world.tick >= until {
            conceive(model, world, couple);
            continue;
        }
        if state == MatingState::Courting && distance <= female.get(Trait::MatingReach) {
            let until = world.tick + female.ticks(Trait::MatingTime);
            for partner in [row, male] {
                let breeding = &mut world.animals[kind].breeding[partner];
                (breeding.state, breeding.until) = (MatingState::Mating, breeding.until.max(until));
            }
        }
        // She claims his attention. He stays with the partner that he has.
        let rank = if world.animals[kind].breeding[male].partner as usize == row { 0 } else { rank };
        scratch.claims.add(Claim { target: couple[1], rank, claimant: couple[0], amount: 1 });
    }

    let Simulation { model, world, scratch, .. } = simulation;
    let animals = &mut world.animals[kind];
    for row in engaged() {
        if animals.sex(row) == Sex::Male {
            animals.breeding[row].partner = NO_ROW;
        }
    }
    for attention in scratch.claims.settle(|_| 1) {
        let breeding = &mut animals.breeding[attention.target.row()];
        breeding.partner = attention.claimant.row() as u32;
        if world.tick > breeding.until {
            breeding.state = MatingState::Courting;
        }
    }
    for row in engaged() {
        let breeding = world.animals[kind].breeding[row];
        if breeding.is_engaged() && breeding.partner == NO_ROW {
            part(model, world, Place::new(kind, row));
        }
    }
    rows.clear();
    scratch.requests[kind].engaged = rows;
}

/// Ends an animal's courtship.
fn part(model: &Model, world: &mut World, place: Place) {
    let me = world.individual(model, place);
    let (animals, row) = (me.animals, me.row);
    let is_harmed = animals.breeding[row].state == MatingState::Mating
        && animals.mind[row].behaviour(me.species) == Some(Behaviour::Flee)
        && me.species.mating.is_some_and(|mating| {
            world.dice(Purpose::Infertility).draws(me.id()).chance(mating.infertility_if_interrupted)
        });
    let breeding = &mut world.animals[place.kind()].breeding[row];
    let state = if is_harmed { MatingState::Infertile } else { MatingState::Free };
    *breeding = Breeding { state, rests_until: breeding.rests_until, ..Breeding::default() };
}

fn conceive(model: &Model, world: &mut World, [female, male]: [Place; 2]) {
    let due = world.tick + world.individual(model, female).ticks(Trait::Gestation);
    let rested = world.tick + world.individual(model, male).ticks(Trait::MaleRest);
    let (animals, female, male) = (&mut world.animals[female.kind()], female.row(), male.row());
    (animals.breeding[female].state, animals.breeding[female].until) = (MatingState::Pregnant, due);
    animals.breeding[male].rests_until = rested;
    animals.sire[female] = Parent::of(animals, male);
    for (held, genotypes) in animals.sire_genes.iter_mut().zip(&animals.genes) {
        held[female] = genotypes[male];
    }
    for (held, tapes) in animals.sire_tapes.iter_mut().zip(&animals.tapes) {
        held[female] = tapes[male];
    }
}

fn accept_proposals(simulation: &mut Simulation, kind: usize, partners: u32) {
    let Simulation { world, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Courtship);
    let animals = &mut world.animals[kind];
    for [female, male] in scratch.requests[kind].proposals.drain(..) {
        if animals.flags[female].has(Flags::READY) && animals.flags[male].has(Flags::READY) {
            let (target, claimant) = (Place::new(kind, male), Place::new(kind, female));
            scratch.claims.add(Claim { target, rank: dice.rank(animals.id[female]), claimant, amount: 1 });
        }
    }
    let accepted = scratch.claims.settle(|_| partners.into());
    for &Claim { target, claimant, rank, .. } in accepted {
        let (female, male) = (claimant.row(), target.row());
        // He walks to the first in rank.
        let favourite = animals.id.get(animals.breeding[male].partner as usize);
        let is_favourite = favourite.is_none_or(|&favourite| rank < dice.rank(favourite));
        for (row, partner) in
            [(female, male), (male, female)].into_iter().take(if is_favourite { 2 } else { 1 })
        {
            animals.flags[row] = animals.flags[row].with(Flags::READY, false);
            (animals.breeding[row].state, animals.breeding[row].partner) =
                (MatingState::Courting, partner as u32);
        }
    }
}
