//! Eating and drinking: transfers into the meters, until the animal is full or the food is gone.

use crate::animals::Place;
use crate::claims::Claim;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::mind::Target;
use crate::model::{Model, Origin};
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::Individual;
use crate::world::World;

/// What an animal would take in during this tick.
fn appetite(me: Individual, stock: Stock) -> Amount {
    let room = me.amount(stock.traits().capacity) - me.animals.stocks[stock as usize][me.row];
    me.amount(stock.traits().intake).min(room).max(0)
}

/// Adds to a meter, and ends the meal if that was enough.
fn take_in(model: &Model, world: &mut World, place: Place, stock: Stock, gain: Amount) {
    world.animals[place.kind()].stocks[stock as usize][place.row()] += gain;
    let me = world.individual(model, place);
    let held = me.animals.stocks[stock as usize][place.row()];
    if held > me.amount(stock.traits().stop_above) || appetite(me, stock) == 0 {
        world.animals[place.kind()].mind[place.row()].finish();
    }
}

pub(crate) fn eat(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, .. } = simulation;
    let dice = world.dice(Purpose::Bite);
    let food_yield = |item: Place| f64::from(model.items[item.kind()].food_yield);
    for (kind, intents) in scratch.intents.iter().enumerate() {
        for &row in intents.iter().flat_map(|intents| &intents.eaters) {
            let claimant = Place::new(kind, row);
            let me = world.individual(model, claimant);
            if let (true, Target::Item(target)) = (me.animals.is_alive(row), me.animals.mind[row].target) {
                // At least the smallest bite, so that even an animal with no room gets to end its meal.
                let amount =
                    ((appetite(me, Stock::Food) as f64 / food_yield(target)).ceil() as Amount).max(1);
                scratch.claims.add(Claim { target, rank: dice.rank(me.id()), claimant, amount });
            }
        }
    }

    let bites = scratch.claims.settle(|item| world.items[item.kind()].stock[item.row()]);
    for &Claim { target, claimant, amount, .. } in bites {
        let wanted = appetite(world.individual(model, claimant), Stock::Food);
        let gain = ((amount as f64 * food_yield(target)) as Amount).min(wanted);
        world.ledger.post(Stock::Food, Flow::Digestion, gain - amount);
        take_in(model, world, claimant, Stock::Food, gain);

        let survives =
            matches!(&model.items[target.kind()].origin, Origin::Plant(plant) if plant.survives_grazing);
        if world.items[target.kind()].take(target.row(), amount) && !survives {
            world.items[target.kind()].remove(target.row());
        }
    }

    // Eaters let go of what is bare, or they would stand and nibble a plant's regrowth for ever.
    for (animals, intents) in world.animals.iter_mut().zip(&scratch.intents) {
        for &row in intents.iter().flat_map(|intents| &intents.eaters) {
            let target = &mut animals.mind[row].target;
            if matches!(*target, Target::Item(item) if world.items[item.kind()].stock[item.row()] == 0) {
                *target = Target::None;
            }
        }
    }
}

/// Water is unlimited, so drinkers need no claims.
pub(crate) fn drink(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, .. } = simulation;
    for (kind, intents) in scratch.intents.iter().enumerate() {
        for &row in intents.iter().flat_map(|intents| &intents.drinkers) {
            if world.animals[kind].is_alive(row) {
                let drinker = Place::new(kind, row);
                let gain = appetite(world.individual(model, drinker), Stock::Water);
                world.ledger.post(Stock::Water, Flow::Drinking, gain);
                take_in(model, world, drinker, Stock::Water, gain);
            }
        }
    }
}
