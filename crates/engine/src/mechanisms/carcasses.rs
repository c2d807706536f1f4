//! Death, and the carcass that it leaves to be eaten or to rot.

use crate::animals::{Flags, Place};
use crate::events::{Cause, Death, Events};
use crate::ledger::{Flow, Stock};
use crate::model::{MAX_ITEMS, Model, Origin};
use crate::simulation::Simulation;
use crate::traits::Trait;
use crate::world::World;

/// What a species leaves when it dies: the food that it held, plus its [`Trait::Flesh`].
#[derive(Clone, Copy, Debug)]
pub struct Carcass {
    /// The kind of item that it becomes.
    pub kind: usize,
}

/// Ends a life. Every death goes through here. Returns the carcass, if there is one.
pub(crate) fn kill(
    model: &Model,
    world: &mut World,
    events: &mut Option<Events>,
    place: Place,
    cause: Cause,
) -> Option<Place> {
    let me = world.individual(model, place);
    let (id, position, flesh, carcass) =
        (me.id(), me.position(), me.amount(Trait::Flesh), me.species.carcass);
    let animals = &mut world.animals[place.kind()];
    animals.flags[place.row()] = animals.flags[place.row()].with(Flags::ALIVE | Flags::READY, false);
    let [food, water] =
        animals.stocks.each_mut().map(|stocks| stocks.get_mut(place.row()).map_or(0, std::mem::take));
    world.tallies[place.kind()].count_death(cause);
    if let Some(events) = events {
        events.deaths.push(Death { id, tick: world.tick, cause });
    }

    world.ledger.post(Stock::Water, Flow::Decay, -water);
    let Some(Carcass { kind }) = carcass.filter(|_| food + flesh > 0) else {
        world.ledger.post(Stock::Food, Flow::Decay, -food);
        return None;
    };
    world.ledger.post(Stock::Food, Flow::Flesh, flesh);
    let row = world.items[kind].add(id, position, food + flesh);
    world.has_overflowed |= world.items[kind].count >= MAX_ITEMS;
    Some(Place::new(kind, row))
}

pub(crate) fn rot(simulation: &mut Simulation) {
    let Simulation { model, world, .. } = simulation;
    for (kind, items) in model.items.iter().zip(&mut world.items) {
        let Origin::Carcass { rot } = kind.origin else { continue };
        let mut rotted = 0i128;
        for row in 0..items.rows() {
            let loss = rot.min(items.stock[row]);
            rotted += i128::from(loss);
            if loss > 0 && items.take(row, loss) {
                items.remove(row);
            }
        }
        world.ledger.post(Stock::Food, Flow::Decay, -rotted);
    }
}
