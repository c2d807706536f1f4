//! The columns of new animals that do not depend on genes, and their meters. Threads fill these side by side.

use glam::Vec2;

use crate::core::{
    Amount, BLOCK_ROWS, Columns, Draws, KeyedRng, MAX_POINTS, NO_ID, NO_ROW, Stock, amount, for_parts_with,
    in_discs, lengthen, with_widest_simd,
};
use crate::model::{MAX_TICKS, Newcomer, Sex, Species};
use crate::state::{Animals, Arrival, Fathers, Flags};

/// Those of the new animals whom one thread sees to.
#[derive(Debug, Default)]
pub(super) struct Brood {
    pub arrivals: Vec<Arrival>,
    /// How many are in the broods before it.
    pub before: usize,
    /// Those of each arrival, as far as they have been used.
    draws: Vec<Draws>,
    /// What their meter of one stock holds in all.
    held: i128,
}

/// What the new animals of all broods have in common.
#[derive(Clone, Copy)]
pub(super) struct Intake<'a> {
    pub species: &'a Species,
    pub tick: u32,
    pub is_birth: bool,
    pub first_row: usize,
    pub first_id: u64,
    pub count: usize,
    /// The size of the whole job that it is part of.
    pub tasks: usize,
    pub fathers: &'a Fathers,
    pub newcomer: &'a Newcomer,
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

impl Intake<'_> {
    pub fn add_bodies(&self, broods: &mut [Brood], animals: &mut Animals, rng: KeyedRng) {
        let (&Self { first_row, count, tasks, .. }, individuals) = (self, &mut animals.individuals);
        animals.newcomers += count;
        lengthen(tasks, &mut animals.step, count, Vec2::ZERO);
        lengthen(tasks, &mut individuals.stage, count, 0);
        individuals.variables.iter_mut().for_each(|column| _ = lengthen(tasks, column, count, 0.0));
        let mothers = if self.is_birth {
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
        for_parts_with(tasks, broods, bodies, &|brood| brood.before, &|brood, bodies| {
            let (mut bodies, first_id) =
                (bodies.split(brood.arrivals.len()).0, self.first_id + brood.before as u64);
            self.trace_descent(&brood.arrivals, &mut bodies, old_ids, old_generations);
            brood.draws.resize(brood.arrivals.len(), Draws::default());
            with_widest_simd(
                #[inline(always)]
                || self.draw_bodies(first_id, &mut brood.draws, bodies, rng),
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
            *flags = if given.unwrap_or(draws.coin()) { Flags::ALIVE | Flags::FEMALE } else { Flags::ALIVE };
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
    pub fn fill_meter(&self, broods: &mut [Brood], animals: &mut Animals, stock: Stock) -> i128 {
        let Some(meter) = self.species.meters[stock as usize] else { return 0 };
        let capacities = &animals.individuals.phenotypes[stock.traits().capacity];
        let of_capacity = meter.newborn_share.filter(|_| self.is_birth);
        let stocks = lengthen(self.tasks, &mut animals.stocks[stock as usize], self.count, 0).1;
        for_parts_with(self.tasks, broods, stocks, &|brood| brood.before, &|brood, stocks| {
            let (new, mut total) = (stocks.iter_mut().zip(&brood.arrivals).zip(&mut brood.draws), 0);
            for (row, ((held, arrival), draws)) in (self.first_row + brood.before..).zip(new) {
                let capacity = capacities.amount_of(row);
                *held = arrival.stocks[stock as usize]
                    .or_else(|| of_capacity.map(|share| (capacity as f64 * f64::from(share)) as Amount))
                    .unwrap_or_else(|| meter.start.draw(capacity, draws))
                    .min(amount(MAX_POINTS).min(capacity))
                    .max(0);
                total += i128::from(*held);
            }
            brood.held = total;
        });
        broods.iter().map(|brood| brood.held).sum()
    }
}
