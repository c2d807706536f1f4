//! How plants and materials enter the world.

use glam::Vec2;

use crate::core::{Amount, Draws, Flow, Purpose, Stock};
use crate::model::{Form, Gait, Model, Supply};
use crate::space::{Area, Ground, find_spot};
use crate::state::World;

/// Where new items lie, and how many spring from those that there are.
pub(crate) const SPAWN: Purpose = Purpose(4);

/// Places the founders of a kind. Returns whether all found room.
pub(crate) fn found(model: &Model, ground: &Ground, world: &mut World, kind: usize) -> bool {
    let Some(Supply { founders, area, grown_share, .. }) = model.items[kind].supply else { return true };
    let draws = world.rng(SPAWN).draws(kind as u64);
    if model.items[kind].form == Form::Field {
        lay_field(model, ground, world, kind, grown_share, draws);
        return true;
    }
    scatter(model, ground, world, kind, founders, area, draws) == founders
}

/// Gives a field one row for each cell, in the terrain's order.
fn lay_field(
    model: &Model,
    ground: &Ground,
    world: &mut World,
    kind: usize,
    grown_share: f32,
    mut draws: Draws,
) {
    let item = &model.items[kind];
    let ticks_to_regrow = (item.new_stock as u64).div_ceil(item.regrowth.max(1) as u64);
    for position in (0..ground.terrain.cover.len()).map(|cell| ground.centre_of(cell)) {
        let lacking = if draws.chance(grown_share) { 0 } else { draws.below(ticks_to_regrow) as Amount + 1 };
        let is_open = ground.bed(kind).is_some_and(|bed| bed.is_open(position));
        let stock = if is_open { (item.new_stock - lacking * item.regrowth.max(1)).max(0) } else { 0 };
        let id = world.new_plant_id();
        let row = world.items[kind].add(id, position, stock);
        world.ledger.post(Stock::Food, Flow::Spawn, stock);
        if !is_open {
            world.items[kind].remove(row);
        }
    }
}

/// How many more of a kind may appear.
pub(crate) fn room(model: &Model, world: &World, kind: usize) -> u32 {
    model.items[kind].supply.as_ref().map_or(0, |supply| {
        let counted = supply.shares_limit_with.iter().chain([&kind]);
        counted.fold(supply.limit, |room, &kind| room.saturating_sub(world.items[kind].count))
    })
}

/// Adds items at random points of their zone. Returns how many found room.
pub(crate) fn scatter(
    model: &Model,
    ground: &Ground,
    world: &mut World,
    kind: usize,
    count: u32,
    area: Option<Area>,
    mut draws: Draws,
) -> u32 {
    // Where any animal steps from cell to cell, items lie where it can stand.
    let is_centred =
        model.one_per_cell || model.species.iter().any(|species| species.movement.gait != Gait::Glide);
    let sown = (0..count).map_while(|_| {
        let spot = find_spot(ground.bed(kind)?, &world.occupancy, area, is_centred, &mut draws)?;
        sow(model, ground, world, kind, spot)
    });
    sown.count() as u32
}

/// Adds a plant or a material. Returns its id, or `None` if the kind is neither or there is no room there.
pub(crate) fn sow(
    model: &Model,
    ground: &Ground,
    world: &mut World,
    kind: usize,
    position: Vec2,
) -> Option<u64> {
    let item = model.items.get(kind).filter(|item| item.form != Form::Field)?;
    let bed = ground.bed(kind).filter(|bed| bed.is_open(position))?;
    let spot = if model.one_per_cell { bed.centred(position) } else { position };
    world.occupancy.is_free(spot).then(|| {
        let id = world.new_plant_id();
        world.add_item(kind, id, spot, item.new_stock);
        world.ledger.post(Stock::Food, Flow::Spawn, item.new_stock);
        id
    })
}
