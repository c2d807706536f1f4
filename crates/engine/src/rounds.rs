//! The scheduler: cuts a tick into rounds. Those in one round act at the same time, from the same frozen world.

use std::ops::Range;

use crate::animals::{Animals, Place};
use crate::random::{Dice, Purpose};
use crate::simulation::Simulation;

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
    /// Whether a row of one of the parts acts.
    #[inline]
    pub fn has(&self, animals: &Animals, row: usize) -> bool {
        animals.is_alive(row) && self.is_dealt(animals.id[row])
    }

    #[inline]
    pub fn is_dealt(&self, id: u64) -> bool {
        self.batch.is_none_or(|(dice, batches, batch)| dice.rank(id) % batches == batch)
    }

    pub fn kinds(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|&(kind, _)| kind)
    }
}

/// Working memory of the scheduler.
#[derive(Debug, Default)]
pub(crate) struct Agenda {
    round: Round,
    everyone: Vec<(usize, Range<usize>)>,
    queue: Vec<(u64, Place)>,
}

pub(crate) fn for_each_round(simulation: &mut Simulation, play: impl Fn(&mut Simulation, &Round)) {
    let Agenda { mut round, mut everyone, mut queue } = std::mem::take(&mut simulation.scratch.agenda);
    let dice = simulation.world.dice(Purpose::Turn);
    everyone.clear();
    everyone.extend(simulation.world.animals.iter().map(|animals| 0..animals.rows()).enumerate());
    let mut play_with = |simulation: &mut Simulation, parts: &[(usize, Range<usize>)], batch| {
        round.parts.clear();
        round.parts.extend(parts.iter().filter(|(_, rows)| !rows.is_empty()).cloned());
        round.batch = batch;
        play(simulation, &round);
    };

    match &simulation.model.turns.clone() {
        Turns::Together => play_with(simulation, &everyone, None),
        Turns::BySpecies(order) => {
            order.iter().for_each(|&kind| play_with(simulation, &everyone[kind..=kind], None))
        }
        &Turns::Batches(batches) => {
            (0..batches).for_each(|batch| {
                play_with(simulation, &everyone, Some((dice, batches.into(), batch.into())))
            });
        }
        Turns::OneByOne => {
            queue.clear();
            for (kind, animals) in simulation.world.animals.iter().enumerate() {
                queue.extend(
                    animals.living_rows().map(|row| (dice.rank(animals.id[row]), Place::new(kind, row))),
                );
            }
            queue.sort_unstable_by_key(|&(rank, _)| rank);
            for &(_, place) in &queue {
                if simulation.world.animals[place.kind()].is_alive(place.row()) {
                    play_with(simulation, &[(place.kind(), place.row()..place.row() + 1)], None);
                }
            }
        }
    }

    simulation.scratch.agenda = Agenda { round, everyone, queue };
}
