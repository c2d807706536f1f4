//! Births: a litter appears where its mother stands, and first acts in the next tick.

use crate::animals::Place;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::arrival::{self, Newcomer};
use crate::mechanisms::mating::Breeding;
use crate::mechanisms::packs;
use crate::model::MAX_LITTER;
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::Trait;

pub(crate) fn deliver(simulation: &mut Simulation) {
    let mut mothers = std::mem::take(&mut simulation.scratch.places);
    for (kind, needs) in simulation.scratch.needs.iter().enumerate() {
        mothers.extend(needs.iter().flat_map(|needs| &needs.due).map(|&row| Place::new(kind, row)));
    }
    mothers.drain(..).for_each(|mother| give_birth(simulation, mother));
    simulation.scratch.places = mothers;
}

/// The whole litter is born even if its cost empties the mother's meters.
fn give_birth(simulation: &mut Simulation, mother: Place) {
    let Simulation { model, world, .. } = simulation;
    let (kind, row) = (mother.kind(), mother.row());
    let me = world.individual(model, mother);
    let Some(mating) = me.species.mating else { return };
    let mut draws = world.dice(Purpose::Litter).draws(me.id());
    let drawn = draws.whole_between(mating.litter) as f32;
    let litter = draws.round((drawn + me.get(Trait::ExtraYoung)).max(0.0)).min(MAX_LITTER);
    if world.alive() + u64::from(litter) > model.max_animals.into() {
        world.has_overflowed = true;
        return;
    }

    let stocks = Stock::ALL.map(|stock| Some(me.amount(stock.traits().newborn)));
    let newborn = Newcomer { position: Some(me.position()), age: Some(0), stocks, ..Newcomer::default() };
    let costs = Stock::ALL.map(|stock| me.amount(stock.traits().birth_cost) * Amount::from(litter));
    for stock in Stock::ALL {
        if let Some(held) = world.animals[kind].stocks[stock as usize].get_mut(row) {
            let paid = costs[stock as usize].min(*held);
            *held -= paid;
            world.ledger.post(stock, Flow::BirthCost, -paid);
        }
    }
    world.tallies[kind].born += u64::from(litter);
    for _ in 0..litter {
        let child = arrival::add(simulation, kind, &newborn, Some(row));
        packs::adopt(&simulation.model, &mut simulation.world, Place::new(kind, child), row);
    }
    simulation.world.animals[kind].breeding[row] = Breeding::default();
}
