//! Genetic exchange: two living animals that meet swap every second segment of a tape.

use super::shared::{Context, Mechanism};
use crate::core::{KeyedRng, Purpose};
use crate::model::{Parameters, TapeGene};
use crate::space::Index;
use crate::state::Animals;

const EXCHANGE: Purpose = Purpose(18);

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

impl Parameters for Exchange {}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    seekers: Vec<usize>,
    /// By row. An animal swaps at most once in a tick.
    has_swapped: Vec<bool>,
}

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, world, indexes, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(exchange) = species.get::<Exchange>() else { continue };
            indexes.refresh_animals(world, [kind]);
            let (rng, gene) = (world.rng(EXCHANGE), &species.tapes[exchange.gene]);
            self.swap_segments(exchange, gene, &mut world.animals[kind], &indexes.animals[kind], rng);
        }
    }
}

impl Stages {
    fn swap_segments(
        &mut self,
        exchange: &Exchange,
        gene: &TapeGene,
        animals: &mut Animals,
        index: &Index,
        rng: KeyedRng,
    ) {
        let Self { seekers, has_swapped } = self;
        seekers
            .extend(animals.living_rows().filter(|&row| rng.draws(animals.id(row)).chance(exchange.chance)));
        seekers.sort_unstable_by_key(|&row| rng.rank(animals.id(row)));
        has_swapped.clear();
        has_swapped.resize(animals.rows(), false);
        for row in seekers.drain(..) {
            let (liking, mut partner) = (rng.of(animals.id(row)), None);
            index.for_each_within(animals.position[row], exchange.within, |entry| {
                let other = entry.row as usize;
                if other != row && animals.is_alive(other) && !has_swapped[other] {
                    partner = partner.max(Some((liking.rank(animals.id(other)), other)));
                }
            });
            let Some((_, other)) = partner.filter(|_| !has_swapped[row]) else { continue };
            (has_swapped[row], has_swapped[other]) = (true, true);

            let tapes = &mut animals.individuals.tapes[exchange.gene];
            let crossed = |own: usize, other: usize| gene.crossed(&tapes[own], &tapes[other]);
            if let Some((own, theirs)) = crossed(row, other).zip(crossed(other, row)) {
                (tapes[row], tapes[other]) = (own, theirs);
            }
        }
    }
}
