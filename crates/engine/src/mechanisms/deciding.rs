//! Deciding. One rule is in force until it ends, or a rule that may interrupt it applies. An animal reads the
//! frozen world, and writes only its own mind and intents.
//!
//! A squad thinks together, rule by rule. Each member still tries the rules in the order of its own urgency.

use std::mem::take;

use glam::Vec2;

use crate::animals::Place;
use crate::chunks::for_squads;
use crate::indexes::Indexes;
use crate::ledger::Stock;
use crate::mechanisms::mind::{
    Activity, Behaviour, Focus, Intents, MAX_RULES, Memory, Mind, NO_RULE, Outcome, Rule,
};
use crate::mechanisms::senses::{Scene, Senses};
use crate::mechanisms::triggers::Trigger;
use crate::mechanisms::{actions, explore, flee, forage, mating, roam};
use crate::model::{MAX_TICKS, Model};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::{PerRow, SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};
use crate::vector::{CACHE_BYTES, prefetch_rows, widely};
use crate::world::World;

pub(crate) fn decide(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, indexes, scratch, standard_tapes, .. } = simulation;
    for (kind, rows) in round.parts.iter().cloned() {
        let (species, outboxes) = (&model.species[kind], &mut scratch.intents[kind]);
        outboxes.iter_mut().for_each(Intents::clear);
        if species.mind.is_empty() {
            continue;
        }
        refresh_what_it_looks_for(model, kind, world, indexes);
        let has_lookout = flee::post_lookout(species, kind, rows.len(), ground, world, indexes);
        let (mut focuses, mut memories) =
            (take(&mut world.animals[kind].focus), take(&mut world.animals[kind].memory));
        let is_large = size_of_val(&focuses[..]) > CACHE_BYTES;
        let mut scene = Scene::new(model, ground, world, indexes);
        (scene.standard_tapes, scene.lookout) =
            (&standard_tapes[kind], has_lookout.then_some(&indexes.lookout));
        let columns = (&mut focuses[..], &mut memories[..]);
        let outboxes = for_squads(
            rows,
            columns,
            outboxes,
            #[inline(always)]
            |row, rows, (focuses, memories), intents| {
                let (focuses, memories) = (&mut focuses[..rows], &mut memories[..rows]);
                let first = world.individual(model, Place::new(kind, row));
                if is_large {
                    prefetch_next_squad(&scene, kind, row + rows);
                    prefetch_rows(focuses, SQUAD_ROWS..2 * SQUAD_ROWS);
                }
                let acting = round.members(first.animals, &first.animals.flags[row..][..rows], row);
                let awake = actions::free(first, acting, memories);
                if !awake.is_empty() {
                    Thinkers { scene: &scene, kind, first, focuses, memories, intents, bumps: &mut [0; _] }
                        .think(awake);
                }
            },
        );
        (world.animals[kind].focus, world.animals[kind].memory) = (focuses, memories);
        for intents in outboxes {
            scratch.requests[kind].proposals.extend(&intents.proposals);
            scratch.requests[kind].unmatched.extend(&intents.unmatched);
            scratch.requests[kind].applications.extend(&intents.applications);
        }
    }
}

#[inline(always)]
fn prefetch_next_squad(scene: &Scene, kind: usize, row: usize) {
    let (animals, rows) = (&scene.world.animals[kind], row..row + SQUAD_ROWS);
    prefetch_rows(&animals.position, rows.clone());
    prefetch_rows(&animals.flags, rows.clone());
    prefetch_rows(&animals.mating_state, rows.clone());
    prefetch_rows(&animals.id, rows.clone());
    prefetch_rows(&animals.breeding, rows.clone());
    for stocks in &animals.stocks {
        prefetch_rows(stocks, rows.clone());
    }
    for which in [Trait::Sight, Trait::Speed] {
        animals.phenotypes[which].prefetch(rows.clone());
    }
}

fn refresh_what_it_looks_for(model: &Model, kind: usize, world: &World, indexes: &mut Indexes) {
    let species = &model.species[kind];
    for rule in &species.mind {
        let (animals, items): (&[usize], &[usize]) = match rule.behaviour {
            Behaviour::Flee => (&species.enemies, &[]),
            Behaviour::Eat => (&species.diet.prey, &species.diet.items),
            Behaviour::Mate if species.mating.is_some() => (&[kind], &[]),
            Behaviour::Explore if species.packs.is_some() => (&[kind], &[]),
            _ => (&[], &[]),
        };
        let (seen_animals, seen_items): (&[usize], &[usize]) = match &rule.trigger {
            Some(Trigger::Sees { species, items }) => (species, items),
            _ => (&[], &[]),
        };
        indexes.refresh_animals(world, animals.iter().chain(seen_animals).copied());
        indexes.refresh_items(model, world, items.iter().chain(seen_items).copied());
    }
}

/// Where the members of a squad stand towards one rule.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// It is in force, and within its time limit.
    following: Set,
    /// They have it, its trigger holds, and they have not shelved it.
    open: Set,
    /// Its trigger held when they last decided.
    stale: Set,
    /// They would take it up in place of what they are doing.
    urgent: Set,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Start,
    GoOn,
}

/// One squad, while it decides.
struct Thinkers<'a> {
    scene: &'a Scene<'a>,
    kind: usize,
    first: Individual<'a>,
    focuses: &'a mut [Focus],
    memories: &'a mut [Memory],
    intents: &'a mut Intents,
    /// The sides that each ran into in the last tick.
    bumps: &'a mut PerRow<u8>,
}

impl Thinkers<'_> {
    /// A copy for a function that is not inlined. If that had `self`, the compiler would forget the squad's length.
    #[inline(always)]
    fn lend(&mut self) -> Thinkers<'_> {
        let Self { scene, kind, first, .. } = *self;
        Thinkers {
            scene,
            kind,
            first,
            focuses: self.focuses,
            memories: self.memories,
            intents: self.intents,
            bumps: self.bumps,
        }
    }

    #[inline(always)]
    fn think(&mut self, mut undecided: Set) {
        let mut standings = [Standing::default(); MAX_RULES];
        let standings = &mut standings[..self.first.species.mind.len()];
        self.take_stock(undecided, standings);
        for (standing, _) in standings
            .iter()
            .zip(&self.first.species.mind)
            .filter(|(_, rule)| rule.behaviour == Behaviour::Eat)
        {
            forage::prefetch_targets(self.scene, standing.following, self.focuses);
        }
        // Urgent rules come first, then the one in force, and when that has ended, the rest.
        for turn in 0..3 {
            for (number, standing) in (0..).zip(standings.iter()) {
                let (set, attempt) = match turn {
                    0 => (standing.urgent, Attempt::Start),
                    1 => (standing.following, Attempt::GoOn),
                    _ => (standing.open - standing.urgent - standing.following, Attempt::Start),
                };
                if !(set & undecided).is_empty() {
                    undecided -= self.follow(number, set & undecided, attempt);
                }
            }
        }
        undecided.for_each(|at| self.focuses[at] = self.focuses[at].starting(NO_RULE));
    }

    #[inline(always)]
    fn take_stock(&mut self, awake: Set, standings: &mut [Standing]) {
        let (rules, rows) = (&self.first.species.mind[..standings.len()], self.focuses.len());
        let (mut in_force, mut is_mindful) = ([NO_RULE; SQUAD_ROWS], [false; SQUAD_ROWS]);
        for ((rule, is_mindful), focus) in in_force.iter_mut().zip(&mut is_mindful).zip(&*self.focuses) {
            (*rule, *is_mindful) = (focus.rule, (focus.shelved != 0) | (focus.bumps != 0));
        }
        let mut unoccupied = awake;
        for ((number, rule), standing) in (0..).zip(rules).zip(standings.iter_mut()) {
            standing.following = awake & Set::of(&in_force[..rows], |&rule| rule == number);
            if rule.keeps_count() {
                standing.following = standing.following.those(|at| {
                    self.memories[at].ticks_in_rule += 1;
                    let me = self.first.other(self.first.row + at);
                    rule.time_limit
                        .is_none_or(|limit| self.memories[at].ticks_in_rule <= me.whole_ticks(limit))
                });
            }
            unoccupied -= standing.following;
            standing.open = awake;
        }
        for at in awake & Set::of(&is_mindful[..rows], |&is_mindful| is_mindful) {
            let focus = &mut self.focuses[at];
            self.bumps[at] = take(&mut focus.bumps);
            focus.shelved = if self.first.tick < self.memories[at].shelved_until { focus.shelved } else { 0 };
            for (number, standing) in standings.iter_mut().enumerate() {
                standing.open -= if focus.shelved >> number & 1 == 1 { Set::only(at) } else { Set::NONE };
            }
        }

        for (number, rule) in rules.iter().enumerate() {
            if rule.trigger.is_some() || rule.instinct.is_some() {
                self.lend().test_conditions(number, rule, awake, &mut standings[number]);
            }
            let mut urgent = unoccupied;
            for (other, standing) in rules.iter().zip(&*standings) {
                if other.interrupted_by >> number & 1 == 1 {
                    urgent |= standing.following
                        - if other.trigger.is_some() { standings[number].stale } else { Set::NONE };
                }
            }
            standings[number].urgent = urgent & standings[number].open;
        }
    }

    fn test_conditions(&mut self, number: usize, rule: &Rule, awake: Set, standing: &mut Standing) {
        for at in awake {
            let senses = Senses::new(self.scene, Place::new(self.kind, self.first.row + at));
            let mut is_open = rule.instinct.is_none_or(|(locus, least)| senses.me.gene(locus) >= least);
            if let Some(trigger) = &rule.trigger {
                let (holds, triggered) =
                    (trigger.stimulus(&senses, self.bumps[at]).is_some(), &mut self.memories[at].triggered);
                standing.stale.add_if(at, *triggered >> number & 1 == 1);
                *triggered = *triggered & !(1 << number) | u16::from(holds) << number;
                is_open &= holds;
            }
            standing.open -= if is_open { Set::NONE } else { Set::only(at) };
        }
    }

    /// Has a set follow a rule for one tick. Returns those to whom it applies.
    ///
    /// Where a behaviour can cheaply rule most of them out, it does so for the whole set first.
    #[inline(always)]
    fn follow(&mut self, number: u8, set: Set, attempt: Attempt) -> Set {
        let (scene, kind, first, rows) = (self.scene, self.kind, self.first, self.focuses.len());
        let is_new = attempt == Attempt::Start;
        let in_need = |stock| if is_new { set & forage::in_need(first, rows, stock) } else { set };
        // Those for whom the matter is settled, and those who have to think alone.
        let (settled, unsettled) = match first.species.mind[usize::from(number)].behaviour {
            Behaviour::Flee if first.species.enemies.is_empty() => (Set::NONE, Set::NONE),
            Behaviour::Flee => {
                let mut offsets = [Vec2::X; SQUAD_ROWS];
                let afraid = flee::look_out(scene, kind, first, rows, set, &mut offsets);
                if !afraid.is_empty() {
                    afraid.filter(|_| is_new).for_each(|at| self.focuses[at] = self.take_up(number, at));
                    flee::flee(scene, kind, first, afraid, &offsets, self.focuses);
                }
                (afraid, Set::NONE)
            }
            Behaviour::Mate => (Set::NONE, set & mating::courting(first, rows)),
            Behaviour::Eat => (Set::NONE, in_need(Stock::Food)),
            Behaviour::Drink if is_new => {
                (Set::NONE, forage::near_water(scene, kind, first, in_need(Stock::Water)))
            }
            Behaviour::Explore if !is_new => (explore::on_their_way(scene, first, set, self.focuses), set),
            Behaviour::Jitter => {
                set.filter(|_| is_new).for_each(|at| self.focuses[at] = self.take_up(number, at));
                (roam::jitter_at_once(scene, kind, first, set, self.focuses), set)
            }
            _ => (Set::NONE, set),
        };
        let unsettled = unsettled - settled;
        if unsettled.is_empty() {
            settled
        } else {
            settled | self.lend().follow_singly(number, unsettled, attempt)
        }
    }

    /// The focus with which one would begin a rule.
    #[inline(always)]
    fn take_up(&mut self, number: u8, at: usize) -> Focus {
        if self.first.species.mind[usize::from(number)].keeps_count() {
            self.lend().begin_count(number, at);
        }
        self.focuses[at].starting(number)
    }

    fn begin_count(&mut self, number: u8, at: usize) {
        let senses = Senses::new(self.scene, Place::new(self.kind, self.first.row + at));
        let trigger = self.first.species.mind[usize::from(number)].trigger.as_ref();
        let stimulus = trigger.and_then(|trigger| trigger.stimulus(&senses, self.bumps[at]));
        (self.memories[at].ticks_in_rule, self.memories[at].facing) =
            (1, stimulus.unwrap_or(senses.heading()));
    }

    /// A mind whose activity is idle has only just taken the behaviour up. It goes back to what it was unless it acts.
    #[inline(never)]
    fn follow_singly(&mut self, number: u8, set: Set, attempt: Attempt) -> Set {
        let rule = &self.first.species.mind[usize::from(number)];
        let first = Senses::new(self.scene, Place::new(self.kind, self.first.row));
        widely(
            #[inline(always)]
            || {
                set.those(
                    #[inline(always)]
                    |at| {
                        let senses = &first.of_row(self.first.row + at);
                        let before = (attempt == Attempt::Start)
                            .then(|| (self.focuses[at], rule.keeps_count().then(|| self.memories[at])));
                        if attempt == Attempt::Start {
                            self.focuses[at] = self.take_up(number, at);
                        }
                        let mind = &mut Mind { focus: &mut self.focuses[at], memory: &mut self.memories[at] };
                        let outcome = match rule.behaviour {
                            Behaviour::Flee => unreachable!("a squad flees together"),
                            Behaviour::Mate => mating::court(senses, mind, self.intents),
                            Behaviour::Eat => forage::seek_food(senses, mind, self.intents),
                            Behaviour::Drink => forage::seek_water(senses, mind, self.intents),
                            Behaviour::Explore => explore::explore(senses, mind, self.intents),
                            Behaviour::Jitter => roam::jitter(senses, mind),
                            Behaviour::Coast => roam::coast(senses, mind),
                            Behaviour::Rest => mind.stay(Activity::Pausing),
                            Behaviour::Play { gene, pace } => roam::play(senses, mind, gene, pace),
                        };
                        if let Some((focus, memory)) = before.filter(|_| outcome != Outcome::Acts) {
                            *mind.focus = focus;
                            memory.inspect(|&memory| *mind.memory = memory);
                        }
                        if outcome == Outcome::NoWay {
                            shelve(senses, number, mind);
                        }
                        outcome == Outcome::Acts
                    },
                )
            },
        )
    }
}

/// Leaves a rule alone for the time it takes to walk out of sight of this spot.
fn shelve(senses: &Senses, number: u8, mind: &mut Mind) {
    let ticks = (senses.sight() / senses.stride()) as u32;
    mind.focus.shelved |= 1 << number;
    mind.memory.shelved_until = senses.me.tick + ticks.clamp(1, MAX_TICKS);
}
