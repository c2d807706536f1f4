//! Items regrow, decay, turn into one another and spawn.

mod growth;

use growth::Growth;

use super::shared::evaluation::prepare_totals;
use super::shared::{Context, Mechanism, Scene, sowing};
use crate::core::{Flow, RowRef, Stock};
use crate::model::{Form, ItemKind, Model, Needs, Supply};
use crate::space::Ground;
use crate::state::{FoodWeb, Regrowth};

/// A field that starts between whole ticks of regrowth, or whose rules have changed, can be held as ticks only later on.
const TICKS_BETWEEN_TRIES: u32 = 64;

#[derive(Debug, Default)]
pub(crate) struct Stages(Growth);

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        for (kind, item) in model.items.iter().enumerate() {
            match &item.growth {
                _ if item.regrowth == 0 => {}
                None if item.regrows_to == 0 => {}
                None => {
                    let (items, up_to) = (&mut world.items[kind], item.regrows_to);
                    let regrowth = Regrowth { per_tick: item.regrowth.min(up_to), up_to };
                    if world.tick % TICKS_BETWEEN_TRIES == 1 && is_only_eaten_bare(model, kind) {
                        items.stock.try_ticks(regrowth);
                    }
                    self.0.regrow(regrowth, items, &mut world.accounts.ledger);
                }
                Some(growth) => {
                    prepare_totals(world, indexes, Needs::of([growth]));
                    self.0.work_out_factors(
                        &Scene::new(model, ground, world.frozen(), indexes),
                        kind,
                        growth,
                    );
                    self.0.regrow_by_factors(item, &mut world.items[kind], &mut world.accounts.ledger);
                }
            }
            decay(&mut world.food_web(model), ground, kind);
        }
        (0..model.items.len()).for_each(|kind| spawn(&mut world.food_web(model), ground, kind));
    }
}

/// Whether a kind is a field whose cells lose all or nothing.
fn is_only_eaten_bare(model: &Model, kind: usize) -> bool {
    let (item, mut diets) = (&model.items[kind], model.species.iter().map(|species| &species.diet));
    item.form == Form::Field
        && item.decay == 0
        && diets.all(|diet| diet.swallows || !diet.items.contains(&kind))
}

fn decay(web: &mut FoodWeb, ground: &Ground, kind: usize) {
    let ItemKind { decay, becomes, .. } = web.model.items[kind];
    if decay == 0 {
        return;
    }
    let mut lost = 0i128;
    for row in 0..web.items[kind].rows() {
        let items = &mut web.items[kind];
        let (loss, position) = (decay.min(items.stock.of(row)), items.position[row]);
        lost += i128::from(loss);
        if loss > 0 && items.stock.take(row, loss) {
            web.remove_item(RowRef::new(kind, row));
            becomes.and_then(|successor| sowing::sow(web, ground, successor, position));
        }
    }
    web.accounts.ledger.post(Stock::Food, Flow::Decay, -lost);
}

fn spawn(web: &mut FoodWeb, ground: &Ground, kind: usize) {
    let Some(Supply { spawning: Some(spawning), .. }) = web.model.items[kind].supply else { return };
    let (tick, cycle, rng) = (web.tick, spawning.cycle, web.rng(sowing::SPAWN));
    let count = if spawning.refills.is_some_and(|refills| refills.includes(tick)) {
        u32::MAX
    } else if web.items[kind].delay > 0 || !cycle.includes(tick) {
        0
    } else {
        let total_before = |tick: u32| {
            ((cycle.count_before(tick) - cycle.count_before(1)) as f64 * spawning.count + 1e-9).floor()
        };
        let growth = match cycle.count_in(tick) {
            1 => spawning.share,
            spawnings => libm::pow(1.0 + spawning.share, spawnings as f64) - 1.0,
        };
        let offspring =
            rng.of(1).draws(kind as u64).round((f64::from(web.items[kind].count) * growth) as f32);
        ((total_before(tick + 1) - total_before(tick)) as u32).saturating_add(offspring)
    };
    web.items[kind].delay = web.items[kind].delay.saturating_sub(1);
    if count > 0 {
        let count = count.min(sowing::room(web, kind));
        sowing::scatter(web, ground, kind, count, None, rng.draws(kind as u64));
    }
}
