//! Death, and the carcass that it leaves to be eaten or to rot.

use crate::animals::{Flags, Place};
use crate::events::{Cause, Death, Events};
use crate::ledger::{Amount, Flow, Stock};
use crate::model::Model;
use crate::traits::Trait;
use crate::world::World;

/// What a species leaves when it dies: the food that it held, plus its [`Trait::Flesh`].
#[derive(Clone, Copy, Debug)]
pub struct Carcass {
    /// The kind of item that it becomes.
    pub kind: usize,
}

/// Ends a life. Every death goes through here. Returns the food in the body, which the caller must account for.
#[inline]
pub(crate) fn end_life(
    model: &Model,
    world: &mut World,
    events: &mut Option<Events>,
    place: Place,
    cause: Cause,
) -> Amount {
    let me = world.individual(model, place);
    let (id, position, flesh) = (me.id(), me.position(), me.amount(Trait::Flesh));
    let animals = &mut world.animals[place.kind()];
    animals.flags[place.row()] = animals.flags[place.row()].with(Flags::ALIVE | Flags::READY, false);
    let [food, water] =
        animals.stocks.each_mut().map(|stocks| stocks.get_mut(place.row()).map_or(0, std::mem::take));
    world.occupancy.set_taken(position, false);
    world.tallies[place.kind()].count_death(cause);
    if let Some(events) = events {
        events.deaths.push(Death { id, species: place.kind(), tick: world.tick, cause });
    }
    world.ledger.post(Stock::Water, Flow::Decay, -water);
    world.ledger.post(Stock::Food, Flow::Flesh, flesh);
    food + flesh
}

/// Ends a life and leaves the body where it is. Returns the carcass, if there is one.
#[inline]
pub(crate) fn kill(
    model: &Model,
    world: &mut World,
    events: &mut Option<Events>,
    place: Place,
    cause: Cause,
) -> Option<Place> {
    let food = end_life(model, world, events, place, cause);
    let me = world.individual(model, place);
    let Some(Carcass { kind }) = me.species.carcass.filter(|_| food > 0) else {
        world.ledger.post(Stock::Food, Flow::Decay, -food);
        return None;
    };
    Some(world.add_item(kind, me.id(), me.position(), food))
}
