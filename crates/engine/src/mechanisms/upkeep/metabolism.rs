//! What one tick of life burns: the drain on each meter and the price of the move, less what is made from light.

use glam::Vec2;

use crate::core::{Amount, BLOCK_ROWS, RowSet, Stock, bounded_amount};
use crate::model::{Gait, Trait};
use crate::space::Ground;
use crate::state::{Activity, Focus, Individual};

/// One chunk's entries for the ledger.
#[derive(Debug, Default)]
pub(super) struct Totals {
    pub burnt: [Amount; 2],
    pub effort: Amount,
    pub light: Amount,
}

/// One block, with the whole columns that tell how its members have moved.
pub(super) struct Metabolism<'a> {
    pub ground: &'a Ground,
    pub first: Individual<'a>,
    pub rows: usize,
    pub acting: RowSet,
    pub positions: &'a [Vec2],
    pub steps: &'a [Vec2],
    pub focuses: &'a [Focus],
}

impl Metabolism<'_> {
    /// Burns the block's food and water. Returns those whose meters have run out.
    #[inline(always)]
    pub fn drain(&self, pregnant: RowSet, stocks: [&mut [Amount]; 2], totals: &mut Totals) -> [RowSet; 2] {
        let (&Self { first, rows, acting, .. }, mut out) = (self, [RowSet::NONE; 2]);
        for stock in Stock::ALL {
            let Some(meter) = first.species.meters[stock as usize] else { continue };
            let (held, mut demands) = (&mut stocks[stock as usize][..rows], [0; BLOCK_ROWS]);
            let demands = &mut demands[..rows];
            self.work_out_demands(stock.traits().drain, pregnant, demands);
            if stock == Stock::Food {
                self.use_light(held, totals);
                self.pay_for_moves(held, demands, totals);
            }
            let is_out = held.iter().zip(&*demands).map(|(held, demand)| held - demand < meter.fatal_below);
            out[stock as usize] = acting & RowSet::of_tests(is_out);
            let mut burnt = 0;
            for (held, &demand) in held.iter_mut().zip(&*demands) {
                let taken = demand.min(*held);
                *held -= taken;
                burnt += taken;
            }
            totals.burnt[stock as usize] += burnt;
        }
        out
    }

    #[inline(always)]
    fn work_out_demands(&self, drain: Trait, pregnant: RowSet, demands: &mut [Amount]) {
        let Self { first, rows, acting, .. } = *self;
        let (drains, metabolisms) = (first.block(drain, rows), first.block(Trait::Metabolism, rows));
        let demand = |at: usize, factor: f32| {
            bounded_amount(f64::from(drains[at]) * (f64::from(metabolisms[at]) * f64::from(factor)))
        };
        if first.all.phenotypes[drain].varies() || first.all.phenotypes[Trait::Metabolism].varies() {
            demands.iter_mut().enumerate().for_each(|(at, own)| *own = demand(at, 1.0));
        } else {
            demands.fill(demand(0, 1.0));
        }
        pregnant.for_each(|at| demands[at] = demand(at, first.at(at).get(Trait::PregnancyMetabolism)));
        demands.iter_mut().enumerate().for_each(|(at, own)| *own = if acting.has(at) { *own } else { 0 });
    }

    #[inline(always)]
    fn use_light(&self, food: &mut [Amount], totals: &mut Totals) {
        if !self.first.all.phenotypes[Trait::Photosynthesis].is_always(0.0) {
            for at in self.acting {
                let me = self.first.at(at);
                let made =
                    me.amount(Trait::Photosynthesis).min(me.amount(Trait::FoodCapacity) - food[at]).max(0);
                food[at] += made;
                totals.light += made;
            }
        }
    }

    /// Adds the price of each one's move to its demand. That is paid first, and is not counted as burnt.
    #[inline(always)]
    fn pay_for_moves(&self, food: &[Amount], demands: &mut [Amount], totals: &mut Totals) {
        let (first, actions) = (self.first, &self.first.species.actions);
        if actions.has_priced_moves() {
            for at in self.acting.those(|at| self.steps[first.row + at] != Vec2::ZERO) {
                let price = actions.of_move(self.ground, self.positions[first.row + at]);
                let cost = (price.cost as f64 * self.share_of_move(first.at(at))) as Amount;
                demands[at] += cost;
                totals.effort += cost.min(food[at]);
                totals.burnt[Stock::Food as usize] -= cost.min(food[at]);
            }
        }
    }

    /// The share of a whole move that an animal has just made. One who glides may have got to its goal early in the tick.
    #[inline]
    fn share_of_move(&self, me: Individual) -> f64 {
        if me.species.movement.gait != Gait::Glide || self.focuses[me.row].activity == Activity::Jittering {
            return 1.0;
        }
        let share = self.steps[me.row].length() / me.get(Trait::Speed);
        // A step is a difference of positions, and so has their rounding in it.
        if share < 0.99 { share.into() } else { 1.0 }
    }
}
