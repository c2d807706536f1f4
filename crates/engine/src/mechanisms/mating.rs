//! Courtship, mating and conception.
//!
//! A ready female picks any ready male in sight except her son, and he accepts up to his number of partners.
//! They walk to each other and stand for the mating time; then she conceives, and holds his genes. A male
//! with several partners goes on until none is left, and only then is his rest felt.
//!
//! Agreeing takes no time. A proposal is made at the start of a tick and answered at its end, so every act is dated
//! from the start of the tick in which the couple are found to have met.

use serde::{Deserialize, Serialize};

use crate::animals::{Animals, Flags, NO_ROW, Place, Sex};
use crate::chunks::for_chunks;
use crate::claims::Claim;
use crate::ground::Ground;
use crate::ground::index::Index;
use crate::mechanisms::birth::{self, Labour, fertile, is_crowded};
use crate::mechanisms::mind::{Activity, Behaviour, Intents, Mind, Openness, Outcome, Requests, Target};
use crate::mechanisms::movement::Gait;
use crate::mechanisms::predation::least_distance;
use crate::mechanisms::senses::{Scene, Senses};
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
    pub rests_until: u32,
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

/// Looks at once for the ready among some rows without partners, so that they lose no tick in waiting for their upkeep.
pub(crate) fn mark_the_ready(model: &Model, ground: &Ground, world: &mut World, place: Place, rows: usize) {
    let first = world.individual(model, place);
    let living = Set::of(&first.animals.flags[first.row..][..rows], |flags| flags.has(Flags::ALIVE));
    for at in willing(first, birth::able_at_present(model, ground, first, rows, living)) {
        let flags = &mut world.animals[place.kind()].flags[place.row() + at];
        *flags = flags.with(Flags::READY, true);
    }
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
            let own_kind = &senses.scene.indexes.animals[senses.place.kind()];
            match pick_male(senses, own_kind) {
                (None, false) => {}
                _ if is_crowded(senses.me, own_kind) => {}
                (Some(male), _) => intents.proposals.push([row, male]),
                (None, true) => intents.unmatched.push(row),
            }
            Outcome::Passes
        }
        _ => Outcome::Passes,
    }
}

/// Also says whether she has seen only a sample of the index.
fn pick_male(senses: &Senses, index: &Index) -> (Option<usize>, bool) {
    let animals = senses.me.animals;
    senses.best_of_own_kind(
        index,
        |other| animals.flags[other].is_ready(Sex::Male),
        |other| (animals.parents[other][0] != senses.me.id()).then(|| senses.preference(animals.id[other])),
    )
}

pub(crate) fn pair(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        if let Some(mating) = simulation.model.species[kind].mating {
            advance_courtships(simulation, kind, next_turn);
            accept_proposals(simulation, kind, mating.partners);
            while !simulation.scratch.requests[kind].unmatched.is_empty() {
                propose_again(simulation, kind);
                accept_proposals(simulation, kind, mating.partners);
            }
            advance_courtships(simulation, kind, first_turn);
        }
    }
    birth::bear(simulation);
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

/// For a couple who have just agreed. They have met if they could have, by walking to each other all through this tick.
#[inline(always)]
fn first_turn(Simulation { model, ground, world, .. }: &Simulation, couple: [Place; 2]) -> Turn {
    let [her, him] = couple.map(|place| world.individual(model, place));
    let most = if her.species.movement.gait == Gait::Glide { f32::INFINITY } else { ground.terrain.cell };
    let [reach, walks] =
        [her.get(Trait::MatingReach), her.get(Trait::Speed).min(most) + him.get(Trait::Speed).min(most)];
    let gap = ground.space.offset(her.position(), him.position());
    let earlier_gap = gap - him.animals.step[him.row] + her.animals.step[her.row];
    let is_clear = || ground.range(couple[0].kind()).is_clear(her.position(), her.position() + gap);
    if gap.length() <= reach || (earlier_gap.length() <= reach + walks && is_clear()) {
        Turn::Begin
    } else {
        Turn::GoOn
    }
}

#[inline(always)]
fn next_turn(Simulation { model, ground, world, .. }: &Simulation, [her, him]: [Place; 2]) -> Turn {
    let female = world.individual(model, her);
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
            if least_distance(model, ground, world, her, Target::Animal(him))
                <= female.get(Trait::MatingReach) =>
        {
            Turn::Begin
        }
        _ => Turn::GoOn,
    }
}

#[inline(always)]
fn review(
    simulation: &Simulation,
    kind: usize,
    engaged: &[usize],
    turn_of: impl Fn(&Simulation, [Place; 2]) -> Turn,
    couples: &mut Couples,
) {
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
        let turn = turn_of(simulation, [claimant, target]);
        couples.females.push((Claim { target, rank, claimant, amount: 1 }, turn));
    }
}

/// Returns whether the act is over already.
fn begin_act(model: &Model, world: &mut World, couple: [Place; 2]) -> bool {
    let until = world.tick - 1 + world.individual(model, couple[0]).ticks(Trait::MatingTime);
    for partner in couple {
        let (animals, row) = (&mut world.animals[partner.kind()], partner.row());
        animals.mating_state[row] = MatingState::Mating;
        animals.breeding[row].until = animals.breeding[row].until.max(until);
    }
    until <= world.tick
}

/// Takes the engaged a turn further. Those whose pregnancy is over as soon as that go into labour.
fn advance_courtships(
    simulation: &mut Simulation,
    kind: usize,
    turn_of: impl Fn(&Simulation, [Place; 2]) -> Turn + Sync,
) {
    let mut outboxes = std::mem::take(&mut simulation.scratch.couples);
    let engaged = &simulation.scratch.requests[kind].engaged;
    let chunks = for_chunks(
        0..engaged.len(),
        (),
        &mut outboxes,
        #[inline(always)]
        |chunk, (), couples| review(simulation, kind, &engaged[chunk], &turn_of, couples),
    );

    let Simulation { model, ground, world, scratch, .. } = simulation;
    for &(claim, turn) in chunks.iter().flat_map(|couples| &couples.females) {
        let couple @ [female, _] = [claim.claimant, claim.target];
        if turn == Turn::Part {
            part(model, ground, world, female);
        } else if turn == Turn::Conceive || (turn == Turn::Begin && begin_act(model, world, couple)) {
            conceive(model, world, couple);
            if world.animals[kind].breeding[female.row()].until <= world.tick {
                scratch.labours.push(Labour::of_litter(model, world, female));
            }
        } else {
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
            part(model, ground, world, Place::new(kind, row));
        }
    }
    scratch.requests[kind].engaged.clear();
    scratch.couples = outboxes;
}

/// Ends an animal's courtship.
fn part(model: &Model, ground: &Ground, world: &mut World, place: Place) {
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
    leave_off(model, world, place);
    if !is_harmed {
        mark_the_ready(model, ground, world, place, 1);
    }
}

/// Ends the rule to mate, if that is in force.
fn leave_off(model: &Model, world: &mut World, place: Place) {
    let focus = &mut world.animals[place.kind()].focus[place.row()];
    if focus.behaviour(&model.species[place.kind()]) == Some(Behaviour::Mate) {
        focus.finish();
    }
}

/// She conceives at the end of her act, which may have come within this tick.
fn conceive(model: &Model, world: &mut World, [female, male]: [Place; 2]) {
    let end = world.animals[female.kind()].breeding[female.row()].until;
    let due = end + world.individual(model, female).ticks(Trait::Gestation);
    let rested = end + world.individual(model, male).ticks(Trait::MaleRest);
    leave_off(model, world, female);
    let (animals, female, male) = (&mut world.animals[female.kind()], female.row(), male.row());
    (animals.mating_state[female], animals.breeding[female].until) = (MatingState::Pregnant, due);
    animals.flags[female] = animals.flags[female].with(Flags::READY, false);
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

/// The couples become the engaged, and those who are turned down the unmatched.
fn accept_proposals(simulation: &mut Simulation, kind: usize, partners: u32) {
    let Simulation { world, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Courtship);
    let (animals, Requests { proposals, unmatched, engaged, .. }) =
        (&mut world.animals[kind], &mut scratch.requests[kind]);
    proposals.retain(|couple| couple.iter().all(|&row| animals.flags[row].has(Flags::READY)));
    for &[female, male] in &*proposals {
        let (target, claimant) = (Place::new(kind, male), Place::new(kind, female));
        scratch.claims.add(Claim { target, rank: dice.rank(animals.id[female]), claimant, amount: 1 });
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
            engaged.extend(animals.flags[row].has(Flags::READY).then_some(row));
            animals.flags[row] = animals.flags[row].with(Flags::READY, false);
            (animals.mating_state[row], animals.breeding[row].partner) =
                (MatingState::Courting, partner as u32);
        }
    }
    unmatched.extend(proposals.drain(..).map(|[female, _]| female));
    unmatched.retain(|&female| animals.flags[female].has(Flags::READY));
}

/// The unmatched pick among the males that are left. In a long tick, waiting for the next would cost them a litter.
fn propose_again(simulation: &mut Simulation, kind: usize) {
    let Simulation { model, ground, world, indexes, scratch, .. } = simulation;
    indexes.list_suitors(&world.animals[kind]);
    let (scene, Requests { proposals, unmatched, .. }) =
        (Scene::new(model, ground, world, indexes), &mut scratch.requests[kind]);
    proposals.extend(unmatched.drain(..).filter_map(|female| {
        Some([female, pick_male(&Senses::new(&scene, Place::new(kind, female)), &indexes.suitors).0?])
    }));
}
