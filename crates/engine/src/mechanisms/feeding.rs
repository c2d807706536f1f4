//! Eating and drinking: transfers into the meters, until the animal is full or the food is gone.

use std::mem::take;
use std::ops::{Add, Range};

use crate::animals::{Flags, Place};
use crate::chunks::{sum_of_parts, useful_parts};
use crate::claims::{Claim, Claims, Grants};
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::mind::{Behaviour, Focus, Memory, Target};
use crate::mechanisms::predation::least_distance;
use crate::mechanisms::senses::Scene;
use crate::model::{MAX_TICKS, Model};
use crate::random::Purpose;
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::traits::{Individual, Trait};
use crate::vector::{prefetch, with_coming};
use crate::world::World;

/// `held` is the level of the meter, if the animal has one.
#[inline(always)]
fn room(me: Individual, stock: Stock, held: Option<Amount>) -> Amount {
    held.map_or(0, |held| (me.amount(stock.traits().capacity) - held).max(0))
}

/// What an animal would take in during this tick, bite by bite.
#[inline(always)]
fn appetite(me: Individual, stock: Stock, held: Option<Amount>) -> Amount {
    me.amount(stock.traits().intake).min(room(me, stock, held))
}

/// What an animal gains from food that has been removed from the world.
#[inline(always)]
fn nourishment(me: Individual, held: Option<Amount>, food: Amount, food_yield: f32) -> Amount {
    let diet = &me.species.diet;
    let worth = if diet.has_fixed_meals {
        me.amount(Trait::Meal)
    } else {
        (food as f64 * f64::from(food_yield)) as Amount
    };
    worth.min(if diet.swallows { room(me, Stock::Food, held) } else { appetite(me, Stock::Food, held) })
}

/// Whether an animal that has just taken something in, and now holds so much, ends its search for more.
#[inline(always)]
fn is_meal_over(me: Individual, stock: Stock, held: Amount, focus: &Focus) -> bool {
    let has_swallowed = stock == Stock::Food && me.species.diet.swallows;
    let meal = if stock == Stock::Food { Behaviour::Eat } else { Behaviour::Drink };
    (has_swallowed || held > me.amount(stock.traits().stop_above) || appetite(me, stock, Some(held)) == 0)
        && focus.behaviour(me.species) == Some(meal)
}

#[inline(always)]
fn take_in(model: &Model, world: &mut World, place: Place, stock: Stock, gain: Amount) {
    let Some(held) = world.animals[place.kind()].stocks[stock as usize].get_mut(place.row()) else { return };
    *held += gain;
    let (held, me) = (*held, world.individual(model, place));
    if is_meal_over(me, stock, held, &me.animals.focus[place.row()]) {
        world.animals[place.kind()].focus[place.row()].finish();
    }
}

/// Feeds an animal from prey that has been removed from the world.
#[inline(always)]
pub(crate) fn digest(model: &Model, world: &mut World, eater: Place, food: Amount, food_yield: f32) {
    let me = world.individual(model, eater);
    let gain = nourishment(me, me.stock(Stock::Food), food, food_yield);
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
        let appetite = appetite(me, Stock::Food, me.stock(Stock::Food));
        ((appetite as f64 / f64::from(model.items[item.kind()].food_yield)).ceil() as Amount).max(1)
    };
    Claim { target: item, rank: bites.rank(me.id()), claimant: Place::new(kind, me.row), amount }
}

/// What some bites put in the ledger.
#[derive(Default)]
struct Bill {
    digestion: Amount,
    effort: Amount,
}

impl Add for Bill {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { digestion: self.digestion + other.digestion, effort: self.effort + other.effort }
    }
}

type Eaters<'a> = ((&'a mut [Amount], &'a mut [Flags]), (&'a mut [Focus], &'a mut [Memory]));

/// Gives their bites to those in some rows of the species of `first`.
#[inline(always)]
fn chew(
    model: &Model,
    first: Individual,
    kind: usize,
    rows: Range<usize>,
    eaters: Eaters,
    grants: Grants,
) -> Bill {
    let (((food, flags), (focuses, memories)), mut bill) = (eaters, Bill::default());
    for list in grants.lists() {
        for (&Claim { target, claimant, amount, .. }, coming) in with_coming(list) {
            if claimant.kind() != kind || !rows.contains(&claimant.row()) {
                continue;
            }
            let ahead = coming.claimant.row().saturating_sub(rows.start);
            prefetch(food, ahead);
            prefetch(focuses, ahead);
            prefetch(flags, ahead);
            let (me, at) = (first.other(claimant.row()), claimant.row() - rows.start);
            let gain = nourishment(me, food.get(at).copied(), amount, model.items[target.kind()].food_yield);
            if let Some(held) = food.get_mut(at) {
                *held += gain;
                if is_meal_over(me, Stock::Food, *held, &focuses[at]) {
                    focuses[at].finish();
                }
            }
            bill.digestion += gain - amount;
            bill.effort += me.species.actions.of(Act::Eat).charge(me, food.get_mut(at), &mut memories[at]);
            flags[at] = flags[at].with(Flags::FED, true);
        }
    }
    bill
}

pub(crate) fn serve_bites(model: &Model, world: &mut World, round: &Round, claims: &mut Claims) {
    let grants = claims.settle(|item| world.items[item.kind()].stock[item.row()]);
    let count = grants.count();
    for kind in round.kinds().filter(|&kind| count > 0 && !model.species[kind].diet.items.is_empty()) {
        let animals = &mut world.animals[kind];
        let (mut food, mut flags) =
            (take(&mut animals.stocks[Stock::Food as usize]), take(&mut animals.flags));
        let (mut focuses, mut memories) = (take(&mut animals.focus), take(&mut animals.memory));
        let (rows, first) = (0..flags.len(), world.individual(model, Place::new(kind, 0)));
        let eaters = ((&mut food[..], &mut flags[..]), (&mut focuses[..], &mut memories[..]));
        let bill = sum_of_parts(useful_parts(count), rows, eaters, &|rows, eaters| {
            chew(model, first, kind, rows, eaters, grants)
        });
        let animals = &mut world.animals[kind];
        (animals.stocks[Stock::Food as usize], animals.flags) = (food, flags);
        (animals.focus, animals.memory) = (focuses, memories);
        world.ledger.post(Stock::Food, Flow::Digestion, bill.digestion);
        world.ledger.post(Stock::Food, Flow::Effort, -bill.effort);
    }
    for &Claim { target, amount, .. } in grants.iter() {
        if world.items[target.kind()].take(target.row(), amount)
            && !model.items[target.kind()].survives_grazing
        {
            world.remove_item(target);
            put_off_spawning(model, world, target);
        }
    }
}

/// A meal delays its own kind, and any that counts it towards its limit.
fn put_off_spawning(model: &Model, world: &mut World, meal: Place) {
    let eaten = meal.kind();
    let mut draws = world.dice(Purpose::Rounding).draws(world.items[eaten].id[meal.row()]);
    for (kind, (item, items)) in model.items.iter().zip(&mut world.items).enumerate() {
        if let Some(supply) =
            item.supply.as_ref().filter(|supply| kind == eaten || supply.shares_limit_with.contains(&eaten))
        {
            let delay = supply.spawning.map_or(0, |spawning| draws.round(spawning.delay_per_meal));
            items.delay = (items.delay + delay).min(MAX_TICKS);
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
    let mut claims = take(&mut simulation.scratch.bites);
    let Simulation { model, ground, world, scratch, .. } = &*simulation;
    for kind in round.kinds() {
        for &claim in scratch.intents[kind].iter().flat_map(|intents| &intents.eaters) {
            let (eater, item, me) = (claim.claimant, claim.target, world.individual(model, claim.claimant));
            // One who bites is standing at its food already; one who swallows snaps at it on the way.
            let is_in_reach = !me.species.diet.swallows
                || least_distance(model, ground, world, eater, Target::Item(item))
                    <= actions::range(me, Act::Eat)[1];
            if me.animals.is_alive(me.row)
                && is_in_reach
                && !actions::allowed(model, ground, me, Set::only(0), Act::Eat).is_empty()
            {
                claims.add(claim);
            }
        }
    }
    let Simulation { model, world, scratch, .. } = simulation;
    serve_bites(model, world, round, &mut claims);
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
                let me = world.individual(model, drinker);
                let gain = appetite(me, Stock::Water, me.stock(Stock::Water));
                world.ledger.post(Stock::Water, Flow::Drinking, gain);
                take_in(model, world, drinker, Stock::Water, gain);
            }
        }
    }
}
