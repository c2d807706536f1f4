//! Genetic exchange: two living animals that meet swap every second segment of a tape.

use crate::random::Purpose;
use crate::simulation::Simulation;

/// How a species swaps segments. The second, fourth, ... change places, as far as both tapes have them.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    /// The tape gene.
    pub gene: usize,
    /// The distance within which two animals can swap.
    pub within: f32,
    /// The probability, in each tick, that an animal looks for a partner.
    pub chance: f32,
}

/// Working memory.
#[derive(Debug, Default)]
pub(crate) struct Meetings {
    seekers: Vec<usize>,
    /// By row.
    has_swapped: Vec<bool>,
}

pub(crate) fn swap_segments(simulation: &mut Simulation) {
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Exchange);
    for (kind, species) in model.species.iter().enumerate() {
        let Some(Exchange { gene, within, chance }) = species.exchange else { continue };
        indexes.refresh_animals(world, [kind]);
        let animals = &mut world.animals[kind];
        let Meetings { seekers, has_swapped } = &mut scratch.meetings;
        seekers.extend(animals.living_rows().filter(|&row| dice.draws(animals.id[row]).chance(chance)));
        seekers.sort_unstable_by_key(|&row| dice.rank(animals.id[row]));

        // An animal swaps at most once in a tick.
        has_swapped.clear();
        has_swapped.resize(animals.rows(), false);
        for row in seekers.drain(..) {
            let (liking, mut partner) = (dice.of(animals.id[row]), None);
            indexes.animals[kind].for_each_within(animals.position[row], within, |entry| {
                let other = entry.row as usize;
                if other != row && animals.is_alive(other) && !has_swapped[other] {
                    partner = partner.max(Some((liking.rank(animals.id[other]), other)));
                }
            });
            let Some((_, other)) = partner.filter(|_| !has_swapped[row]) else { continue };
            (has_swapped[row], has_swapped[other]) = (true, true);

            let tapes = &mut animals.tapes[gene];
            let crossed = |own: usize, other: usize| species.tapes[gene].crossed(&tapes[own], &tapes[other]);
            if let Some((own, theirs)) = crossed(row, other).zip(crossed(other, row)) {
                (tapes[row], tapes[other]) = (own, theirs);
            }
        }
    }
}
