//! Regrowth, at a plant's own rate or by an expression of the place and the time.

use crate::core::{Amount, BLOCK_ROWS, CHUNK_ROWS, Flow, Ledger, RowSet, Stock, blocks, for_chunks};
use crate::mechanisms::shared::Scene;
use crate::mechanisms::shared::evaluation::{Accept, Evaluator, Subjects};
use crate::model::{Expression, ItemKind};
use crate::state::{ItemStocks, Items, Regrowth};

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Growth {
    /// By chunk.
    regrown: Vec<Amount>,
    chunks: Vec<()>,
    /// By row: what the rate of regrowth is multiplied by.
    factors: Vec<f64>,
}

impl Growth {
    pub fn regrow(&mut self, regrowth: Regrowth, items: &mut Items, ledger: &mut Ledger) {
        let (is_present, rows) = (&items.is_present, 0..items.rows());
        let totals = match &mut items.stock {
            ItemStocks::Ticks(ticks, own) if *own == regrowth => for_chunks(
                rows,
                &mut ticks[..],
                &mut self.regrown,
                #[inline(always)]
                |rows, ticks, total| *total = count_tick(regrowth, ticks, &is_present[rows]),
            ),
            stocks => for_chunks(
                rows,
                &mut stocks.make_amounts()[..],
                &mut self.regrown,
                #[inline(always)]
                |rows, stocks, total| *total = add_growth(regrowth, stocks, &is_present[rows]),
            ),
        };
        totals.iter().for_each(|&regrown| ledger.post(Stock::Food, Flow::Regrowth, regrown));
    }

    pub fn work_out_factors(&mut self, scene: &Scene, kind: usize, growth: &Expression) {
        let is_present = &scene.world.items[kind].is_present;
        self.factors.resize(is_present.len(), 0.0);
        for_chunks(0..is_present.len(), &mut self.factors[..], &mut self.chunks, |rows, factors, ()| {
            for (rows, factors) in blocks(rows).zip(factors.chunks_mut(BLOCK_ROWS)) {
                let (present, subjects) =
                    (RowSet::of(&is_present[rows.clone()], |&own| own), Subjects::items(scene, kind, rows));
                let values =
                    Evaluator::new(scene, &subjects, &mut []).values(growth, present, Accept::Moderate);
                factors.copy_from_slice(&values[..factors.len()]);
            }
        });
    }

    /// Under a factor below 0 a plant withers, and stays to regrow.
    pub fn regrow_by_factors(
        &self,
        &ItemKind { regrowth, regrows_to, .. }: &ItemKind,
        items: &mut Items,
        ledger: &mut Ledger,
    ) {
        let plants = items.stock.make_amounts().iter_mut().zip(&self.factors).zip(&items.is_present);
        for ((stock, factor), _) in plants.filter(|&(_, &is_present)| is_present) {
            let change =
                ((regrowth as f64 * factor).round() as Amount).clamp(-*stock, (regrows_to - *stock).max(0));
            *stock += change;
            ledger.post(Stock::Food, if change < 0 { Flow::Decay } else { Flow::Regrowth }, change);
        }
    }
}

/// Returns the growth in all.
#[inline(always)]
fn add_growth(Regrowth { per_tick, up_to }: Regrowth, stocks: &mut [Amount], is_present: &[bool]) -> Amount {
    let mut total = 0;
    for (stock, &is_present) in stocks.iter_mut().zip(is_present) {
        let growth = (up_to - *stock).min(per_tick).max(0) & -Amount::from(is_present);
        *stock += growth;
        total += growth;
    }
    total
}

/// The same for a chunk that is held as ticks.
#[inline(always)]
fn count_tick(regrowth: Regrowth, ticks: &mut [u16], is_present: &[bool]) -> Amount {
    let Some(last) = regrowth.ticks_to(regrowth.up_to).and_then(|all| all.checked_sub(1)) else { return 0 };
    const { assert!(CHUNK_ROWS <= u16::MAX as usize) };
    let (mut growing, mut filling) = (0u16, 0u16);
    for (ticks, &is_present) in ticks.iter_mut().zip(is_present) {
        let grows = u16::from(is_present & (*ticks <= last));
        filling += u16::from(is_present & (*ticks == last));
        growing += grows;
        *ticks += grows;
    }
    Amount::from(growing - filling) * regrowth.per_tick
        + Amount::from(filling) * (regrowth.up_to - regrowth.after(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_regrow_just_as_amounts_do() {
        for (per_tick, up_to) in [(3, 10), (5, 10), (10, 10)] {
            let (regrowth, is_present) = (Regrowth { per_tick, up_to }, [true, true, false]);
            let mut ticks = [0, 1, 0];
            let mut amounts = ticks.map(|own| regrowth.after(own));
            for _ in 0..6 {
                let regrown = count_tick(regrowth, &mut ticks, &is_present);
                assert_eq!(regrown, add_growth(regrowth, &mut amounts, &is_present));
                assert_eq!(ticks.map(|own| regrowth.after(own)), amounts);
            }
            assert_eq!(amounts, [10, 10, 0]);
        }
    }
}
