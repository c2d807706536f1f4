//! Genetic exchange: two living animals that meet swap every second segment of a tape.

use std::collections::BTreeSet;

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

pub(crate) fn swap_segments(simulation: &mut Simulation) {
    let Simulation { model, world, indexes, .. } = simulation;
    let dice = world.dice(Purpose::Exchange);
    for (kind, species) in model.species.iter().enumerate() {
        let Some(Exchange { gene, within, chance }) = species.exchange else { continue };
        indexes.refresh_animals(world, [kind]);
        let animals = &mut world.animals[kind];
        let mut seekers: Vec<usize> =
            animals.living_rows().filter(|&row| dice.draws(animals.id[row]).chance(chance)).collect();
        seekers.sort_unstable_by_key(|&row| dice.rank(animals.id[row]));

        // An animal swaps at most once in a tick.
        let mut engaged = BTreeSet::new();
        for row in seekers {
            let (liking, mut partner) = (dice.of(animals.id[row]), None);
            indexes.animals[kind].for_each_within(animals.position[row], within, |entry| {
                let other = entry.row as usize;
                if other != row && animals.is_alive(other) && !engaged.contains(&other) {
                    partner = partner.max(Some((liking.rank(animals.id[other]), other)));
                }
            });
            let Some((_, other)) = partner.filter(|_| !engaged.contains(&row)) else { continue };
            engaged.extend([row, other]);

            let tapes = &mut animals.tapes[gene];
            let [mut own, mut theirs] = [row, other].map(|row| tapes[row].codes_by_segment());
            own.iter_mut().zip(&mut theirs).skip(1).step_by(2).for_each(|(a, b)| std::mem::swap(a, b));
            if let [Some(own), Some(theirs)] =
                [own, theirs].map(|segments| species.tapes[gene].assemble(&segments))
            {
                (tapes[row], tapes[other]) = (own, theirs);
            }
        }
    }
}
