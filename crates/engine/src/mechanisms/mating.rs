//! Courtship, mating and conception.
//!
//! A ready female picks any ready male in sight except her son, and he accepts up to his number of partners.
//! They walk to each other and stand for the mating time; then she conceives, and holds his genes. A male
//! with several partners goes on until none is left, and only then is his rest felt.

use serde::{Deserialize, Serialize};

use crate::animals::{Animals, Flags, NO_ROW, Place, Sex};
use crate::claims::Claim;
use crate::mechanisms::birth::{fertile, is_crowded};
use crate::mechanisms::mind::{Activity, Behaviour, Intents, Mind, Openness, Outcome, Target};
use crate::mechanisms::predation::least_distance;
use crate::mechanisms::senses::Senses;
use crate::model::Model;
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::traits::{Individual, Trait};
use crate::vector::{prefetch, with_coming};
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
    /// The probability that a fertile female founder starts pregnant.
    pub start_pregnant: f32,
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

impl MatingState {
    #[inline(always)]
    pub(crate) fn is_engaged(self) -> bool {
        matches!(self, Self::Courting | Self::Mating)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Breeding {
    /// The partner's row; during a pregnancy, the father's.
    pub partner: u32,
    /// The tick at which the act or the pregnancy ends.
    pub until: u32,
    rests_until: u32,
}

impl Default for Breeding {
    fn default() -> Self {
        Self { partner: NO_ROW, until: 0, rests_until: 0 }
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

/// Those of a set without partners who are rested, and would let courtship interrupt what they are doing.
#[inline(always)]
pub(crate) fn willing(first: Individual, set: Set) -> Set {
    let Some(openness) = Openness::to(first.species, Behaviour::Mate) else { return Set::NONE };
    let (breeding, minds) = (&first.animals.breeding[first.row..], &first.animals.focus[first.row..]);
    set.those(|at| (first.tick >= breeding[at].rests_until) & openness.holds_for(&minds[at]))
}

/// Those of a squad for whom [`court`] has anything to do.
#[inline(always)]
pub(crate) fn courting(first: Individual, rows: usize) -> Set {
    let Some(states) = first.animals.mating_state.get(first.row..).and_then(|states| states.get(..rows))
    else {
        return Set::NONE;
    };
    Set::of(states, |state| state.is_engaged())
        | Set::of(&first.animals.flags[first.row..][..rows], |flags| flags.is_ready(Sex::Female))
}

/// The behaviour. It takes over only once a partner has agreed, so proposing interrupts nothing.
#[inline]
pub(crate) fn court(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let (animals, row) = (senses.me.animals, senses.place.row());
    let partner = || animals.breeding[row].partner as usize;
    match animals.mating_state[row] {
        MatingState::Mating => mind.stay(Activity::Mating),
        MatingState::Courting if animals.is_alive(partner()) => {
            mind.chase(senses, Activity::Courting, animals.position[partner()])
        }
        MatingState::Free if animals.flags[row].is_ready(Sex::Female) => {
            intents.proposals.extend(pick_male(senses).map(|male| [row, male]));
            Outcome::Passes
        }
        _ => Outcome::Passes,
    }
}

fn pick_male(senses: &Senses) -> Option<usize> {
    let animals = senses.me.animals;
    let male = senses.best_of_own_kind(
        |other| animals.flags[other].is_ready(Sex::Male),
        |other| (animals.parents[other][0] != senses.me.id()).then(|| senses.preference(animals.id[other])),
    );
    male.filter(|_| !is_crowded(senses.me, &senses.scene.indexes.animals[senses.place.kind()]))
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
        let is_waiting = || {
            world.tick < animals.memory[row].busy_until
                && Openness::to(species, Behaviour::Mate)
                    .is_some_and(|openness| openness.holds_for(&animals.focus[row]))
        };
        animals.is_alive(row)
            && (animals.focus[row].behaviour(species) == Some(Behaviour::Mate) || is_waiting())
    };

    for (&row, &coming) in with_coming(&rows) {
        // Partners stand close, so the rows of both are in this list, and near each other.
        let animals = &simulation.world.animals[kind];
        prefetch(&animals.focus, coming);
        prefetch(&animals.breeding, coming);
        prefetch(&animals.id, coming);
        if simulation.world.animals[kind].sex(row) == Sex::Male {
            continue;
        }
        let male = simulation.world.animals[kind].breeding[row].partner as usize;
        let couple = [Place::new(kind, row), Place::new(kind, male)];
        if ![row, male].into_iter().all(|row| is_willing(&simulation.model, &simulation.world, row)) {
            part(&simulation.model, &mut simulation.world, couple[0]);
            continue;
        }
        let state = simulation.world.animals[kind].mating_state[row];
        let distance = if state == MatingState::Courting {
            least_distance(simulation, couple[0], Target::Animal(couple[1]))
        } else {
            0.0
        };
        let Simulation { model, world, scratch, .. } = simulation;
        let female = world.individual(model, couple[0]);
        let (rank, until) = (dice.rank(female.id()), female.animals.breeding[row].until);
        if state == MatingState::Mating && world.tick >= until {
            conceive(model, world, couple);
            continue;
        }
        if state == MatingState::Courting && distance <= female.get(Trait::MatingReach) {
            let until = world.tick + female.ticks(Trait::MatingTime);
            for partner in [row, male] {
                let animals = &mut world.animals[kind];
                animals.mating_state[partner] = MatingState::Mating;
                animals.breeding[partner].until = animals.breeding[partner].until.max(until);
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
            animals.mating_state[attention.target.row()] = MatingState::Courting;
        }
    }
    for row in engaged() {
        let animals = &world.animals[kind];
        if animals.mating_state[row].is_engaged() && animals.breeding[row].partner == NO_ROW {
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
    let is_harmed = animals.mating_state[row] == MatingState::Mating
        && animals.focus[row].behaviour(me.species) == Some(Behaviour::Flee)
        && me.species.mating.is_some_and(|mating| {
            world.dice(Purpose::Infertility).draws(me.id()).chance(mating.infertility_if_interrupted)
        });
    let animals = &mut world.animals[place.kind()];
    animals.mating_state[row] = if is_harmed { MatingState::Infertile } else { MatingState::Free };
    animals.breeding[row] =
        Breeding { rests_until: animals.breeding[row].rests_until, ..Breeding::default() };
}

fn conceive(model: &Model, world: &mut World, [female, male]: [Place; 2]) {
    let due = world.tick + world.individual(model, female).ticks(Trait::Gestation);
    let rested = world.tick + world.individual(model, male).ticks(Trait::MaleRest);
    let (animals, female, male) = (&mut world.animals[female.kind()], female.row(), male.row());
    (animals.mating_state[female], animals.breeding[female].until) = (MatingState::Pregnant, due);
    animals.breeding[male].rests_until = rested;
    animals.sire[female] = Parent::of(animals, male);
    for (held, genotypes) in animals.sire_genes.iter_mut().zip(&animals.genes) {
        held[female] = genotypes[male];
    }
    for (held, tapes) in animals.sire_tapes.iter_mut().zip(&animals.tapes) {
        held[female] = tapes[male];
    }
}

/// Gives some of the female founders a litter that is part of the way to its birth.
pub(crate) fn start_pregnancies(model: &Model, world: &mut World) {
    let dice = world.dice(Purpose::Courtship);
    for (kind, species) in model.species.iter().enumerate() {
        let Some(mating) = species.mating.filter(|mating| mating.start_pregnant > 0.0) else { continue };
        let (females, males): (Vec<Place>, Vec<Place>) = (0..world.animals[kind].rows())
            .map(|row| Place::new(kind, row))
            .filter(|&founder| !fertile(world.individual(model, founder), Set::only(0)).is_empty())
            .partition(|founder| world.animals[kind].sex(founder.row()) == Sex::Female);
        for female in females {
            let mut draws = dice.draws(world.animals[kind].id[female.row()]);
            if !males.is_empty() && draws.chance(mating.start_pregnant) {
                let male = draws.pick(&males);
                conceive(model, world, [female, male]);
                let breeding = &mut world.animals[kind].breeding[female.row()];
                // The father may live anywhere, so her young join her pack, not his.
                breeding.partner = NO_ROW;
                breeding.until = draws.whole_between([1, breeding.until.max(1)]);
                world.animals[kind].breeding[male.row()] = Breeding::default();
            }
        }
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
            (animals.mating_state[row], animals.breeding[row].partner) =
                (MatingState::Courting, partner as u32);
        }
    }
}
