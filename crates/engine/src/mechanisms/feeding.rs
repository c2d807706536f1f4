//! Eating and drinking: transfers into the meters, until the animal is full or the food is gone.

use crate::animals::{Flags, Place};
use crate::claims::{Claim, Claims};
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::mind::{Behaviour, Target};
use crate::mechanisms::predation::least_distance;
use crate::mechanisms::senses::Scene;
use crate::model::{MAX_TICKS, Model};

use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::traits::{Individual, Trait};
use crate::vector::{prefetch, with_coming};
use crate::world::World;

#[inline(always)]
fn room(me: Individual, stock: Stock) -> Amount {
    me.stock(stock).map_or(0, |held| (me.amount(stock.traits().capacity) - held).max(0))
}

/// What an animal would take in during this tick, bite by bite.
#[inline(always)]
fn appetite(me: Individual, stock: Stock) -> Amount {
    me.amount(stock.traits().intake).min(room(me, stock))
}

/// Adds to a meter, and ends the animal's search for more if that was enough.
#[inline(always)]
fn take_in(model: &Model, world: &mut World, place: Place, stock: Stock, gain: Amount) {
    let Some(held) = world.animals[place.kind()].stocks[stock as usize].get_mut(place.row()) else { return };
    *held += gain;
    let (held, me) = (*held, world.individual(model, place));
    let has_swallowed = stock == Stock::Food && me.species.diet.swallows;
    if has_swallowed || held > me.amount(stock.traits().stop_above) || appetite(me, stock) == 0 {
        let meal = if stock == Stock::Food { Behaviour::Eat } else { Behaviour::Drink };
        if me.animals.focus[place.row()].behaviour(me.species) == Some(meal) {
            world.animals[place.kind()].focus[place.row()].finish();
        }
    }
}

/// Feeds an animal from food that has been removed from the world.
#[inline(always)]
pub(crate) fn digest(model: &Model, world: &mut World, eater: Place, food: Amount, food_yield: f32) {
    let me = world.individual(model, eater);
    let diet = &me.species.diet;
    let worth = if diet.has_fixed_meals {
        me.amount(Trait::Meal)
    } else {
        (food as f64 * f64::from(food_yield)) as Amount
    };
    let gain = worth.min(if diet.swallows { room(me, Stock::Food) } else { appetite(me, Stock::Food) });
    world.ledger.post(Stock::Food, Flow::Digestion, gain - food);
    take_in(model, world, eater, Stock::Food, gain);
}

/// A claim on one bite of an item or, for an animal that swallows, on all of it.
#[inline(always)]
pub(crate) fn claim_on(scene: &Scene, kind: usize, me: Individual, item: Place) -> Claim {
    let Scene { model, world, bites, .. } = scene;
    let amount = if me.species.diet.swallows {
        world.items[item.kind()].stock[item.row()]
    } else {
        // At least the smallest bite, so that even an animal with no room gets to end its meal.
        ((appetite(me, Stock::Food) as f64 / f64::from(model.items[item.kind()].food_yield)).ceil() as Amount)
            .max(1)
    };
    Claim { target: item, rank: bites.rank(me.id()), claimant: Place::new(kind, me.row), amount }
}

pub(crate) fn serve_bites(model: &Model, world: &mut World, claims: &mut Claims) {
    let grants = claims.settle(|item| world.items[item.kind()].stock[item.row()]);
    for (&Claim { target, claimant, amount, .. }, coming) in with_coming(grants) {
        let (animals, row) = (&world.animals[coming.claimant.kind()], coming.claimant.row());
        prefetch(&animals.stocks[Stock::Food as usize], row);
        prefetch(&animals.focus, row);
        prefetch(&animals.flags, row);
        prefetch(&world.items[coming.target.kind()].stock, coming.target.row());
        let item = &model.items[target.kind()];
        digest(model, world, claimant, amount, item.food_yield);
        actions::charge(model, world, claimant, Act::Eat);
        let flags = &mut world.animals[claimant.kind()].flags[claimant.row()];
        *flags = flags.with(Flags::FED, true);
        if world.items[target.kind()].take(target.row(), amount) && !item.survives_grazing {
            world.remove_item(target);
            put_off_spawning(model, world, target.kind());
        }
    }
}

/// A meal delays its own kind, and any that counts it towards its limit.
fn put_off_spawning(model: &Model, world: &mut World, eaten: usize) {
    for (kind, (item, items)) in model.items.iter().zip(&mut world.items).enumerate() {
        if let Some(supply) =
            item.supply.as_ref().filter(|supply| kind == eaten || supply.shares_limit_with.contains(&eaten))
        {
            items.delay =
                (items.delay + supply.spawning.map_or(0, |spawning| spawning.delay_per_meal)).min(MAX_TICKS);
        }
    }
}

pub(crate) fn eat(simulation: &mut Simulation, round: &Round) {
    if round
        .kinds()
        .flat_map(|kind| &simulation.scratch.intents[kind])
        .all(|intents| intents.eaters.is_empty())
    {
        return;
    }
    let mut claims = std::mem::take(&mut simulation.scratch.bites);
    let Simulation { model, ground, world, scratch, .. } = &*simulation;
    for kind in round.kinds() {
        for &claim in scratch.intents[kind].iter().flat_map(|intents| &intents.eaters) {
            let (eater, item, me) = (claim.claimant, claim.target, world.individual(model, claim.claimant));
            // One who bites is standing at its food already; one who swallows snaps at it on the way.
            let is_in_reach = !me.species.diet.swallows
                || least_distance(simulation, eater, Target::Item(item)) <= actions::range(me, Act::Eat)[1];
            if me.animals.is_alive(me.row)
                && is_in_reach
                && !actions::allowed(model, ground, me, Set::only(0), Act::Eat).is_empty()
            {
                claims.add(claim);
            }
        }
    }
    let Simulation { model, world, scratch, .. } = simulation;
    serve_bites(model, world, &mut claims);
    scratch.bites = claims;

    // Eaters let go of what is bare, or they would stand and nibble a plant's regrowth for ever.
    for kind in round.kinds() {
        for &Claim { claimant, target: item, .. } in
            scratch.intents[kind].iter().flat_map(|intents| &intents.eaters)
        {
            let target = &mut world.animals[kind].focus[claimant.row()].target;
            if world.items[item.kind()].stock[item.row()] == 0 && *target == Target::Item(item) {
                *target = Target::None;
            }
        }
    }
}

/// Water is unlimited, so drinkers need no claims.
pub(crate) fn drink(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, scratch, .. } = simulation;
    for kind in round.kinds() {
        for (&row, &coming) in scratch.intents[kind].iter().flat_map(|intents| with_coming(&intents.drinkers))
        {
            prefetch(&world.animals[kind].stocks[Stock::Water as usize], coming);
            if world.animals[kind].is_alive(row) {
                let drinker = Place::new(kind, row);
                let gain = appetite(world.individual(model, drinker), Stock::Water);
                world.ledger.post(Stock::Water, Flow::Drinking, gain);
                take_in(model, world, drinker, Stock::Water, gain);
            }
        }
    }
}
