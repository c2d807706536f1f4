//! How plants and materials enter the world.

use glam::Vec2;

use crate::core::{Amount, Draws, Flow, Purpose, Stock};
use crate::model::{Form, Gait, Supply};
use crate::space::{Area, Ground, find_spot};
use crate::state::FoodWeb;

/// Where new items lie, and how many spring from those that there are.
pub(crate) const SPAWN: Purpose = Purpose(4);

/// Places the founders of a kind. Returns whether all found room.
pub(crate) fn found(web: &mut FoodWeb, ground: &Ground, kind: usize) -> bool {
    let Some(Supply { founders, area, grown_share, .. }) = web.model.items[kind].supply else { return true };
    let draws = web.rng(SPAWN).draws(kind as u64);
    if web.model.items[kind].form == Form::Field {
        lay_field(web, ground, kind, grown_share, draws);
        return true;
    }
    scatter(web, ground, kind, founders, area, draws) == founders
}

/// Gives a field one row for each cell, in the terrain's order.
fn lay_field(web: &mut FoodWeb, ground: &Ground, kind: usize, grown_share: f32, mut draws: Draws) {
    let (item, items) = (&web.model.items[kind], &mut web.items[kind]);
    let ticks_to_regrow = (item.new_stock as u64).div_ceil(item.regrowth.max(1) as u64);
    for position in (0..ground.terrain.cover.len()).map(|cell| ground.centre_of(cell)) {
        let lacking = if draws.chance(grown_share) { 0 } else { draws.below(ticks_to_regrow) as Amount + 1 };
        let is_open = ground.bed(kind).is_some_and(|bed| bed.is_open(position));
        let stock = if is_open { (item.new_stock - lacking * item.regrowth.max(1)).max(0) } else { 0 };
        let row = items.add(web.accounts.new_plant_id(), position, stock);
        web.accounts.ledger.post(Stock::Food, Flow::Spawn, stock);
        if !is_open {
            items.remove(row);
        }
    }
}

/// How many more of a kind may appear.
pub(crate) fn room(web: &FoodWeb, kind: usize) -> u32 {
    web.model.items[kind].supply.as_ref().map_or(0, |supply| {
        let counted = supply.shares_limit_with.iter().chain([&kind]);
        counted.fold(supply.limit, |room, &kind| room.saturating_sub(web.items[kind].count))
    })
}

/// Adds items at random points of their zone. Returns how many found room.
pub(crate) fn scatter(
    web: &mut FoodWeb,
    ground: &Ground,
    kind: usize,
    count: u32,
    area: Option<Area>,
    mut draws: Draws,
) -> u32 {
    // Where any animal steps from cell to cell, items lie where it can stand.
    let is_centred = web.model.one_per_cell
        || web.model.species.iter().any(|species| species.movement.gait != Gait::Glide);
    let sown = (0..count).map_while(|_| {
        let spot = find_spot(ground.bed(kind)?, &web.accounts.occupancy, area, is_centred, &mut draws)?;
        sow(web, ground, kind, spot)
    });
    sown.count() as u32
}

/// Adds a plant or a material. Returns its id, or `None` if the kind is neither or there is no room there.
pub(crate) fn sow(web: &mut FoodWeb, ground: &Ground, kind: usize, position: Vec2) -> Option<u64> {
    let item = web.model.items.get(kind).filter(|item| item.form != Form::Field)?;
    let bed = ground.bed(kind).filter(|bed| bed.is_open(position))?;
    let spot = if web.model.one_per_cell { bed.centred(position) } else { position };
    web.accounts.occupancy.is_free(spot).then(|| {
        let id = web.accounts.new_plant_id();
        web.accounts.add_item(&mut web.items[kind], id, spot, item.new_stock);
        web.accounts.ledger.post(Stock::Food, Flow::Spawn, item.new_stock);
        id
    })
}
