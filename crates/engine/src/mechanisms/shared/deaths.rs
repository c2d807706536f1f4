//! Death, and the carcass that it leaves to be eaten or to rot.

use crate::core::{Amount, Flow, RowRef, Stock};
use crate::model::{Carcass, Cause, Model, Trait};
use crate::state::{Death, Flags, World};

/// Ends a life. Every death goes through here. Returns the food in the body, which the caller must account for.
#[inline]
pub(crate) fn end_life(model: &Model, world: &mut World, animal: RowRef, cause: Cause) -> Amount {
    let (kind, row, flesh) =
        (animal.kind(), animal.row(), world.individual(model, animal).amount(Trait::Flesh));
    let animals = &mut world.animals[kind];
    animals.flags[row].remove(Flags::ALIVE | Flags::READY);
    let [food, water] = animals.stocks.each_mut().map(|stocks| stocks.get_mut(row).map_or(0, std::mem::take));
    world.occupancy.set_taken(animals.position[row], false);
    world.tallies[kind].count_death(cause);
    if let Some(events) = &mut world.events {
        events.deaths.push(Death { id: animals.id(row), species: kind, tick: world.tick, cause });
    }
    world.ledger.post(Stock::Water, Flow::Decay, -water);
    world.ledger.post(Stock::Food, Flow::Flesh, flesh);
    food + flesh
}

/// Ends a life and leaves the body where it is. Returns the carcass, if there is one.
#[inline]
pub(crate) fn kill(model: &Model, world: &mut World, animal: RowRef, cause: Cause) -> Option<RowRef> {
    let food = end_life(model, world, animal, cause);
    let Some(Carcass { kind }) = model.species[animal.kind()].carcass.filter(|_| food > 0) else {
        world.ledger.post(Stock::Food, Flow::Decay, -food);
        return None;
    };
    let animals = &world.animals[animal.kind()];
    Some(world.add_item(kind, animals.id(animal.row()), animals.position[animal.row()], food))
}

/// Ends a life and takes the body out of the world.
pub(crate) fn remove(model: &Model, world: &mut World, animal: RowRef, cause: Cause) {
    let food = end_life(model, world, animal, cause);
    world.ledger.post(Stock::Food, Flow::Decay, -food);
}
