//! Courtship, mating and conception.
//!
//! A ready female picks any ready male in sight except her son, and he accepts up to his number of partners.
//! They walk to each other and stand for the mating time; then she conceives, and holds his genes. A male
//! with several partners goes on until none is left, and only then is his rest felt.

use serde::{Deserialize, Serialize};

use crate::animals::{Animals, Flags, NO_ROW, Place, Sex};
use crate::chunks::for_chunks;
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

/// What comes next for a couple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    GoOn,
    Begin,
    Conceive,
    Part,
}

/// The engaged of one chunk.
#[derive(Debug, Default)]
pub(crate) struct Couples {
    /// Each with her claim on her partner's attention.
    females: Vec<(Claim, Turn)>,
    males: Vec<usize>,
}

#[inline(always)]
fn next_turn(simulation: &Simulation, [her, him]: [Place; 2]) -> Turn {
    let female = simulation.world.individual(&simulation.model, her);
    let Individual { animals, species, tick, .. } = female;
    // One who is busy has not yet had the chance to take up the courtship.
    let is_waiting = |row: usize| {
        tick < animals.memory[row].busy_until
            && Openness::to(species, Behaviour::Mate)
                .is_some_and(|openness| openness.holds_for(&animals.focus[row]))
    };
    let is_willing = |row: usize| {
        animals.is_alive(row)
            && (animals.focus[row].behaviour(species) == Some(Behaviour::Mate) || is_waiting(row))
    };
    match animals.mating_state[her.row()] {
        _ if !is_willing(her.row()) || !is_willing(him.row()) => Turn::Part,
        MatingState::Mating if tick >= animals.breeding[her.row()].until => Turn::Conceive,
        MatingState::Courting
            if least_distance(simulation, her, Target::Animal(him)) <= female.get(Trait::MatingReach) =>
        {
            Turn::Begin
        }
        _ => Turn::GoOn,
    }
}

#[inline(always)]
fn review(simulation: &Simulation, kind: usize, engaged: &[usize], couples: &mut Couples) {
    let (animals, dice) = (&simulation.world.animals[kind], simulation.world.dice(Purpose::Courtship));
    couples.females.clear();
    couples.males.clear();
    for (&row, &coming) in with_coming(engaged) {
        // Partners stand close, so the rows of both are in this list, and near each other.
        prefetch(&animals.focus, coming);
        prefetch(&animals.breeding, coming);
        prefetch(&animals.id, coming);
        if animals.sex(row) == Sex::Male {
            couples.males.push(row);
            continue;
        }
        let male = animals.breeding[row].partner as usize;
        let (claimant, target) = (Place::new(kind, row), Place::new(kind, male));
        // He stays with the partner that he has.
        let is_his = animals.breeding.get(male).is_some_and(|his| his.partner as usize == row);
        let rank = if is_his { 0 } else { dice.rank(animals.id[row]) };
        let turn = next_turn(simulation, [claimant, target]);
        couples.females.push((Claim { target, rank, claimant, amount: 1 }, turn));
    }
}

fn begin_act(model: &Model, world: &mut World, couple: [Place; 2]) {
    let until = world.tick + world.individual(model, couple[0]).ticks(Trait::MatingTime);
    for partner in couple {
        let (animals, row) = (&mut world.animals[partner.kind()], partner.row());
        animals.mating_state[row] = MatingState::Mating;
        animals.breeding[row].until = animals.breeding[row].until.max(until);
    }
}

fn advance_courtships(simulation: &mut Simulation, kind: usize) {
    let mut outboxes = std::mem::take(&mut simulation.scratch.couples);
    let engaged = &simulation.scratch.requests[kind].engaged;
    let chunks = for_chunks(
        0..engaged.len(),
        (),
        &mut outboxes,
        #[inline(always)]
        |chunk, (), couples| review(simulation, kind, &engaged[chunk], couples),
    );

    let Simulation { model, world, scratch, .. } = simulation;
    for &(claim, turn) in chunks.iter().flat_map(|couples| &couples.females) {
        match turn {
            Turn::GoOn => {}
            Turn::Begin => begin_act(model, world, [claim.claimant, claim.target]),
            Turn::Conceive => conceive(model, world, [claim.claimant, claim.target]),
            Turn::Part => part(model, world, claim.claimant),
        }
        if matches!(turn, Turn::GoOn | Turn::Begin) {
            scratch.claims.add(claim);
        }
    }

    let males = || chunks.iter().flat_map(|couples| &couples.males).copied();
    let animals = &mut world.animals[kind];
    males().for_each(|row| animals.breeding[row].partner = NO_ROW);
    for attention in scratch.claims.settle(|_| 1).iter() {
        let breeding = &mut animals.breeding[attention.target.row()];
        breeding.partner = attention.claimant.row() as u32;
        if world.tick > breeding.until {
            animals.mating_state[attention.target.row()] = MatingState::Courting;
        }
    }
    for row in males() {
        if world.animals[kind].breeding[row].partner == NO_ROW {
            part(model, world, Place::new(kind, row));
        }
    }
    scratch.requests[kind].engaged.clear();
    scratch.couples = outboxes;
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
    for &Claim { target, claimant, rank, .. } in accepted.iter() {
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
