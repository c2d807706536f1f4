//! The scheduler: cuts a tick into rounds. Those in one round act at the same time, from the same frozen world.

use std::ops::Range;

use crate::animals::{Animals, Flags, Place};
use crate::random::{Dice, Purpose};
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::world::World;

/// Who acts when. Whichever is chosen, each animal that is alive when its turn comes acts exactly once in a
/// tick, and newborns wait for the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turns {
    /// All in one round.
    Together,
    /// One round for each species, in this order.
    BySpecies(Vec<usize>),
    /// This many rounds, to which animals are dealt at random in each tick.
    Batches(u32),
    /// One round for each animal, in a new random order in each tick.
    OneByOne,
}

/// The animals that act together.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// Species, each with the rows that take part.
    pub parts: Vec<(usize, Range<usize>)>,
    /// The dice that deal animals to batches, the number of batches, and this one's.
    batch: Option<(Dice, u64, u64)>,
}

impl Round {
    /// Those of a squad who act, given its part of the flags and its first row.
    #[inline(always)]
    pub fn members(&self, animals: &Animals, flags: &[Flags], first: usize) -> Set {
        let living = Set::of(flags, |flags| flags.has(Flags::ALIVE));
        match self.batch {
            None => living,
            Some((dice, batches, batch)) => {
                living.those(|at| dice.rank(animals.id[first + at]) % batches == batch)
            }
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|&(kind, _)| kind)
    }
}

/// The rounds of the tick that is being played.
#[derive(Debug, Default)]
pub(crate) struct Agenda {
    /// The number of the next round, from the beginning of a tick to its end.
    pub next: Option<usize>,
    everyone: Vec<(usize, Range<usize>)>,
    queue: Vec<(u64, Place)>,
}

/// Everybody alive, in the order in which they would act one by one in a tick.
fn line_up(world: &World, tick: u32, queue: &mut Vec<(u64, Place)>) {
    let dice = Dice::new(world.seed, Purpose::Turn, tick);
    queue.clear();
    for (kind, animals) in world.animals.iter().enumerate() {
        queue.extend(animals.living_rows().map(|row| (dice.rank(animals.id[row]), Place::new(kind, row))));
    }
    queue.sort_unstable_by_key(|&(rank, _)| rank);
}

impl Agenda {
    pub fn open(&mut self, turns: &Turns, world: &World) {
        self.next = Some(0);
        self.everyone.clear();
        self.everyone.extend(world.animals.iter().map(|animals| 0..animals.rows()).enumerate());
        if *turns == Turns::OneByOne {
            line_up(world, world.tick, &mut self.queue);
        }
    }

    /// The rows that a species had when the latest tick's rounds began.
    pub fn rows_at_start(&self, kind: usize) -> usize {
        self.everyone[kind].1.end
    }

    /// Fills in the next round, which must exist.
    pub fn take_round(&mut self, turns: &Turns, world: &World, round: &mut Round) {
        let number = self.next.unwrap_or(0);
        let single;
        let parts = match turns {
            Turns::Together | Turns::Batches(_) => &self.everyone[..],
            Turns::BySpecies(order) => &self.everyone[order[number]..=order[number]],
            Turns::OneByOne => {
                let place = self.queue[number].1;
                single = [(place.kind(), place.row()..place.row() + 1)];
                &single[..]
            }
        };
        round.parts.clear();
        round.parts.extend(parts.iter().filter(|(_, rows)| !rows.is_empty()).cloned());
        round.batch = match *turns {
            Turns::Batches(batches) => Some((world.dice(Purpose::Turn), batches.into(), number as u64)),
            _ => None,
        };
        self.next = Some(number + 1);
    }

    /// Passes over the turns of those who have died. Returns whether a round is left.
    pub fn skip_the_dead(&mut self, turns: &Turns, world: &World) -> bool {
        let Some(next) = &mut self.next else { return false };
        *next
            < match turns {
                Turns::Together => 1,
                Turns::BySpecies(order) => order.len(),
                Turns::Batches(batches) => *batches as usize,
                Turns::OneByOne => {
                    *next +=
                        self.queue[*next..].iter().take_while(|(_, place)| !world.is_alive(*place)).count();
                    self.queue.len()
                }
            }
    }
}

impl Simulation {
    /// Where creatures act one by one: the species and id of those who are still to act in this tick or, between
    /// ticks, in the next one.
    pub fn turn_order(&self) -> Vec<(usize, u64)> {
        let (world, agenda, mut coming) = (&self.world, &self.scratch.agenda, Vec::new());
        match agenda.next {
            _ if self.model.turns != Turns::OneByOne => {}
            Some(next) => {
                coming.extend(agenda.queue[next..].iter().filter(|(_, place)| world.is_alive(*place)))
            }
            None => line_up(world, world.tick + 1, &mut coming),
        }
        coming.iter().map(|(_, place)| (place.kind(), world.animals[place.kind()].id[place.row()])).collect()
    }
}
