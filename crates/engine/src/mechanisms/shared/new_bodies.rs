//! The columns of new animals that do not depend on genes, and their meters. Threads fill these side by side.

use std::ops::Range;

use glam::Vec2;

use crate::core::{
    Amount, BLOCK_ROWS, Columns, Draws, KeyedRng, MAX_POINTS, NO_ID, NO_ROW, Stock, amount, for_entries,
    in_discs, lengthen, sum_of_parts, with_widest_simd,
};
use crate::model::{MAX_TICKS, Newcomer, Sex, Species};
use crate::state::{Animals, Arrival, Fathers, Flags};

/// Some new animals of one species, either all born here or all not.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    pub kind: usize,
    pub species: &'a Species,
    pub tick: u32,
    pub first_row: usize,
    pub arrivals: &'a [Arrival],
    pub fathers: &'a Fathers,
    pub newcomer: &'a Newcomer,
    /// How many come in this and its fellow batches, which decides whether threads share the work.
    pub tasks: usize,
}

/// Some new rows of the columns.
struct Bodies<'a> {
    id: &'a mut [u64],
    born: &'a mut [i32],
    parents: &'a mut [[u64; 2]],
    generation: &'a mut [f32],
    flags: &'a mut [Flags],
    position: &'a mut [Vec2],
    heading: &'a mut [Vec2],
    /// Empty unless they are born here.
    mothers: &'a mut [u32],
}

impl Columns for Bodies<'_> {
    #[inline(always)]
    fn split(self, row: usize) -> (Self, Self) {
        let (id, born, parents) = (self.id.split(row), self.born.split(row), self.parents.split(row));
        let (generation, flags, mothers) =
            (self.generation.split(row), self.flags.split(row), self.mothers.split(row));
        let (position, heading) = (self.position.split(row), self.heading.split(row));
        macro_rules! half {
            ($half:tt) => {
                Self {
                    id: id.$half,
                    born: born.$half,
                    parents: parents.$half,
                    generation: generation.$half,
                    flags: flags.$half,
                    position: position.$half,
                    heading: heading.$half,
                    mothers: mothers.$half,
                }
            };
        }
        (half!(0), half!(1))
    }
}

impl Batch<'_> {
    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.arrivals.len()
    }

    pub fn is_birth(&self) -> bool {
        self.arrivals[0].descent.mother().is_some()
    }

    /// Leaves in `draws` those of each animal, as far as they have been used.
    pub fn add_bodies(&self, animals: &mut Animals, first_id: u64, rng: KeyedRng, draws: &mut [Draws]) {
        let (&Self { first_row, arrivals, tasks, .. }, individuals) = (self, &mut animals.individuals);
        let count = arrivals.len();
        animals.newcomers += count;
        lengthen(tasks, &mut animals.step, count, Vec2::ZERO);
        lengthen(tasks, &mut individuals.stage, count, 0);
        individuals.variables.iter_mut().for_each(|column| _ = lengthen(tasks, column, count, 0.0));
        let mothers = if self.is_birth() {
            animals.mothers.resize(first_row - animals.elders, NO_ROW);
            lengthen(tasks, &mut animals.mothers, count, 0).1
        } else {
            &mut []
        };
        let (old_ids, id) = lengthen(tasks, &mut individuals.id, count, NO_ID);
        let (old_generations, generation) = lengthen(tasks, &mut individuals.generation, count, 1.0);
        let bodies = Bodies {
            id,
            generation,
            mothers,
            born: lengthen(tasks, &mut individuals.born, count, 0).1,
            parents: lengthen(tasks, &mut individuals.parents, count, [NO_ID; 2]).1,
            flags: lengthen(tasks, &mut animals.flags, count, Flags::empty()).1,
            position: lengthen(tasks, &mut animals.position, count, Vec2::ZERO).1,
            heading: lengthen(tasks, &mut animals.heading, count, Vec2::ZERO).1,
        };
        for_entries(tasks, (count, &|row| row), (bodies, draws), &|part, (mut bodies, draws)| {
            self.trace_descent(&arrivals[part.clone()], &mut bodies, old_ids, old_generations);
            with_widest_simd(
                #[inline(always)]
                || self.draw_bodies(first_id + part.start as u64, draws, bodies, rng),
            );
        });
    }

    #[inline(always)]
    fn trace_descent(&self, arrivals: &[Arrival], bodies: &mut Bodies, ids: &[u64], generations: &[f32]) {
        bodies.position.iter_mut().zip(arrivals).for_each(|(position, arrival)| *position = arrival.spot);
        let young = bodies.mothers.iter_mut().zip(&mut *bodies.parents).zip(&mut *bodies.generation);
        for (((row, parents), generation), arrival) in young.zip(arrivals) {
            let Some(mother) = arrival.descent.mother() else { continue };
            let (father, hers) = (self.fathers.of(arrival.descent), generations[mother]);
            *row = mother as u32;
            *parents = [ids[mother], father.map_or(NO_ID, |father| father.id)];
            *generation = father.map_or(hers, |father| (hers + father.generation) / 2.0) + 1.0;
        }
    }

    #[inline(always)]
    fn draw_bodies(&self, first_id: u64, draws: &mut [Draws], bodies: Bodies, rng: KeyedRng) {
        let (Self { species, tick, newcomer, .. }, Bodies { id, born, flags, heading, .. }) = (*self, bodies);
        for (number, (id, draws)) in id.iter_mut().zip(&mut *draws).enumerate() {
            *id = first_id + number as u64;
            *draws = rng.draws(*id);
        }
        let given = newcomer.sex.map(|sex| sex == Sex::Female);
        for (flags, draws) in flags.iter_mut().zip(&mut *draws) {
            // It is tossed even for a given sex, so that the later draws stay the same.
            let coin = draws.coin();
            *flags = if given.unwrap_or(coin) { Flags::ALIVE | Flags::FEMALE } else { Flags::ALIVE };
        }
        let born_at = |age: u32| tick as i32 - age.min(MAX_TICKS) as i32;
        match newcomer.age {
            Some(age) => born.fill(born_at(age)),
            None => (born.iter_mut().zip(&mut *draws))
                .for_each(|(born, draws)| *born = born_at(draws.whole_between(species.founders.ages))),
        }
        if let Some(given) = newcomer.heading.and_then(Vec2::try_normalize) {
            return heading.fill(given);
        }
        for (draws, points) in draws.chunks_mut(BLOCK_ROWS).zip(heading.chunks_mut(BLOCK_ROWS)) {
            in_discs(draws, points);
        }
        heading.iter_mut().for_each(|heading| *heading = heading.normalize());
    }

    /// Their traits must have been worked out. Returns what they hold in all.
    pub fn fill_meter(&self, animals: &mut Animals, stock: Stock, draws: &mut [Draws]) -> i128 {
        let Some(meter) = self.species.meters[stock as usize] else { return 0 };
        let capacities = &animals.individuals.phenotypes[stock.traits().capacity];
        let of_capacity = meter.newborn_share.filter(|_| self.is_birth());
        let stocks = lengthen(self.tasks, &mut animals.stocks[stock as usize], draws.len(), 0).1;
        sum_of_parts(self.tasks, draws.len(), (stocks, draws), &|part, (stocks, draws)| {
            let (new, mut total) = (stocks.iter_mut().zip(&self.arrivals[part.clone()]).zip(draws), 0);
            for (row, ((held, arrival), draws)) in (self.first_row + part.start..).zip(new) {
                let capacity = capacities.amount_of(row);
                *held = arrival.stocks[stock as usize]
                    .or_else(|| of_capacity.map(|share| (capacity as f64 * f64::from(share)) as Amount))
                    .unwrap_or_else(|| meter.start.draw(capacity, draws))
                    .min(amount(MAX_POINTS).min(capacity))
                    .max(0);
                total += i128::from(*held);
            }
            total
        })
    }
}
