//! Cuts a tick into rounds. Those in one round act at the same time, from the same frozen world.

use std::ops::Range;

use super::animals::Flags;
use super::individuals::Individual;
use super::world::World;
use crate::core::{KeyedRng, Purpose, RowRef, RowSet};
use crate::model::Turns;

const TURN: Purpose = Purpose(15);

/// The animals that act together.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// Species, each with the rows that take part.
    pub parts: Vec<(usize, Range<usize>)>,
    /// What deals animals to batches, the number of batches, and this one's.
    batch: Option<(KeyedRng, u64, u64)>,
}

impl Round {
    /// Those of a block who act, given its part of the flags.
    #[inline(always)]
    pub fn members(&self, first: Individual, flags: &[Flags]) -> RowSet {
        let living = Flags::ALIVE.holders(flags);
        match self.batch {
            None => living,
            Some((rng, batches, batch)) => living.those(|at| rng.rank(first.at(at).id()) % batches == batch),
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
    queue: Vec<(u64, RowRef)>,
}

/// Everybody alive, in the order in which they would act one by one in a tick.
fn line_up(world: &World, tick: u32, queue: &mut Vec<(u64, RowRef)>) {
    let rng = KeyedRng::new(world.seed, TURN, tick);
    queue.clear();
    for (kind, animals) in world.animals.iter().enumerate() {
        queue.extend(animals.living_rows().map(|row| (rng.rank(animals.id(row)), RowRef::new(kind, row))));
    }
    queue.sort_unstable_by_key(|&(rank, _)| rank);
}

impl Agenda {
    pub fn open(&mut self, turns: &Turns, world: &mut World) {
        for animals in &mut world.animals {
            animals.elders = animals.rows();
            animals.mothers.clear();
        }
        self.next = Some(0);
        self.everyone.clear();
        self.everyone.extend(world.animals.iter().map(|animals| 0..animals.rows()).enumerate());
        if *turns == Turns::OneByOne {
            line_up(world, world.tick, &mut self.queue);
        }
    }

    /// Fills in the next round, which must exist.
    pub fn take_round(&mut self, turns: &Turns, world: &World, round: &mut Round) {
        let number = self.next.unwrap_or(0);
        let single;
        let parts = match turns {
            Turns::Together | Turns::Batches(_) => &self.everyone[..],
            Turns::BySpecies(order) => &self.everyone[order[number]..=order[number]],
            Turns::OneByOne => {
                let animal = self.queue[number].1;
                single = [(animal.kind(), animal.row()..animal.row() + 1)];
                &single[..]
            }
        };
        round.parts.clear();
        round.parts.extend(parts.iter().filter(|(_, rows)| !rows.is_empty()).cloned());
        round.batch = match *turns {
            Turns::Batches(batches) => Some((world.rng(TURN), batches.into(), number as u64)),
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
                        self.queue[*next..].iter().take_while(|(_, animal)| !world.is_alive(*animal)).count();
                    self.queue.len()
                }
            }
    }

    /// Those who are still to act one by one in this tick or, between ticks, in the next.
    pub fn still_to_act(&self, world: &World) -> Vec<RowRef> {
        let mut coming = Vec::new();
        match self.next {
            Some(next) => {
                coming.extend(self.queue[next..].iter().filter(|(_, animal)| world.is_alive(*animal)))
            }
            None => line_up(world, world.tick + 1, &mut coming),
        }
        coming.into_iter().map(|(_, animal)| animal).collect()
    }
}
