//! Meals: bids for bites and for strikes, and the transfers into the meters that follow from them.

use std::ops::{Add, Range};

use crate::core::{
    Amount, Bid, Bids, Flow, Grants, PREFETCH_LEAD, Purpose, RowRef, Stock, amount, for_chunks, for_slices,
    points, prefetch, sum_of_parts, with_coming,
};
use crate::mechanisms::shared::{Intents, actions};
use crate::model::{Act, Behaviour, Cause, MAX_TICKS, Model, Trait};
use crate::state::{
    Animals, Encounter, Flags, Focus, FoodWeb, Individual, Items, Memory, Minds, Round, Target,
};

const STRIKE: Purpose = Purpose(7);
const BITE: Purpose = Purpose(8);

#[inline(always)]
fn room(me: Individual, stock: Stock, held: Amount) -> Amount {
    (me.amount(stock.traits().capacity) - held).max(0)
}

/// What an animal would take in during this tick, bite by bite.
#[inline(always)]
fn appetite(me: Individual, stock: Stock, held: Amount) -> Amount {
    me.amount(stock.traits().intake).min(room(me, stock, held))
}

/// What an animal gains from food that has been removed from the world.
#[inline(always)]
fn nourishment(me: Individual, held: Amount, food: Amount, food_yield: f32) -> Amount {
    let diet = &me.species.diet;
    let worth = if diet.has_fixed_meals {
        me.amount(Trait::Meal)
    } else {
        (food as f64 * f64::from(food_yield)) as Amount
    };
    worth.min(if diet.swallows { room(me, Stock::Food, held) } else { appetite(me, Stock::Food, held) })
}

/// Adds to a meter, if the animal has it, and ends the meal if that is enough. Returns the gain.
#[inline(always)]
fn take_in(
    me: Individual,
    stock: Stock,
    held: Option<&mut Amount>,
    focus: Option<&mut Focus>,
    gain: impl Fn(Amount) -> Amount,
) -> Amount {
    let Some(held) = held else { return 0 };
    let gain = gain(*held);
    *held += gain;
    let has_swallowed = stock == Stock::Food && me.species.diet.swallows;
    let meal = if stock == Stock::Food { Behaviour::Eat } else { Behaviour::Drink };
    if let Some(focus) = focus
        && (has_swallowed || *held > me.amount(stock.traits().stop_above) || appetite(me, stock, *held) == 0)
        && focus.behaviour(me.species) == Some(meal)
    {
        focus.finish();
    }
    gain
}

/// Water is unlimited, so drinkers need no bids.
pub(super) fn drink(
    web: &mut FoodWeb,
    focuses: &mut [Focus],
    (kind, rows): (usize, Range<usize>),
    intents: &mut Vec<Intents>,
) {
    let Animals { individuals, flags, stocks: [_, water], .. } = &mut web.animals[kind];
    let first = individuals.get(&web.model.species[kind], 0, web.tick);
    let columns = (&mut water[..], focuses);
    let chunks =
        for_chunks(rows, columns, intents, |rows, (water, focuses), Intents { drinkers, drunk, .. }| {
            *drunk = 0;
            for (&row, &coming) in with_coming(drinkers).filter(|&(&row, _)| flags[row as usize].is_alive()) {
                let (me, at) = (first.other(row as usize), row as usize - rows.start);
                prefetch(water, coming as usize - rows.start);
                let gain = |held: Amount| appetite(me, Stock::Water, held);
                *drunk += take_in(me, Stock::Water, water.get_mut(at), focuses.get_mut(at), gain);
            }
        });
    chunks.iter().for_each(|own| web.accounts.ledger.post(Stock::Water, Flow::Drinking, own.drunk));
}

/// Has an animal pay for a strike, which counts as its meal on the move.
#[inline(always)]
fn pay_for_strike(web: &mut FoodWeb, minds: &mut [Minds], hunter: RowRef) {
    let (kind, row) = (hunter.kind(), hunter.row());
    let Animals { individuals, flags, stocks: [food, _], .. } = &mut web.animals[kind];
    let me = individuals.get(&web.model.species[kind], row, web.tick);
    let spent = actions::pay(me, Act::Attack, food.get_mut(row), minds[kind].memory.get_mut(row));
    web.accounts.ledger.post(Stock::Food, Flow::Effort, -spent);
    flags[row].insert(Flags::FED);
}

/// Gives a hunter its prey whole.
#[inline(always)]
fn swallow(web: &mut FoodWeb, focus: &mut Focus, hunter: RowRef, prey: RowRef) {
    let (food, model) = (web.end_life(prey, Cause::Predation), web.model);
    let food_yield = model.species[prey.kind()].carcass.map_or(1.0, |own| model.items[own.kind].food_yield);
    let Animals { individuals, stocks: [stocks, _], .. } = &mut web.animals[hunter.kind()];
    let me = individuals.get(&model.species[hunter.kind()], hunter.row(), web.tick);
    let gain = |held: Amount| nourishment(me, held, food, food_yield);
    let gain = take_in(me, Stock::Food, stocks.get_mut(me.row), Some(focus), gain);
    web.accounts.ledger.post(Stock::Food, Flow::Digestion, gain - food);
}

/// A bid for one bite of an item or, by an animal that swallows, for all of it. `held` is the food that it has.
#[inline(always)]
pub(super) fn bid_for_bite(
    model: &Model,
    items: &[Items],
    (kind, me): (usize, Individual),
    held: Option<Amount>,
    item: RowRef,
) -> Bid {
    let amount = if me.species.diet.swallows {
        items[item.kind()].stock.of(item.row())
    } else {
        // At least the smallest bite, so that even an animal with no room gets to end its meal.
        let appetite = held.map_or(0, |held| appetite(me, Stock::Food, held));
        ((appetite as f64 / f64::from(model.items[item.kind()].food_yield)).ceil() as Amount).max(1)
    };
    Bid { target: item, rank: me.rng(BITE).rank(me.id()), bidder: RowRef::new(kind, me.row), amount }
}

/// A bid for the health of prey or, if it has none, for its life.
#[inline(always)]
pub(super) fn bid_for_strike(model: &Model, (kind, me): (usize, Individual), prey: RowRef) -> Bid {
    let harm = || amount(me.get(Trait::Damage) * me.species.actions.blows_per_strike);
    let amount = if model.species[prey.kind()].has_health { harm() } else { 1 };
    Bid { target: prey, rank: me.rng(STRIKE).rank(me.id()), bidder: RowRef::new(kind, me.row), amount }
}

/// Bids that are waiting to be served.
#[derive(Debug, Default)]
pub(super) struct Orders {
    pub bites: Bids,
    pub strikes: Bids,
}

/// One for each thread that makes bids. Once they have, all are in the first.
#[derive(Debug)]
pub(super) struct Meals(Vec<Orders>);

impl Default for Meals {
    fn default() -> Self {
        Self(vec![Orders::default()])
    }
}

impl Meals {
    /// Has threads make the bids for a list, which stands for so many animals. They end up in the order of the list.
    pub fn take_orders<T: Send>(
        &mut self,
        animals: usize,
        list: &mut [T],
        bid: impl Fn(&mut [T], &mut Orders) + Sync,
    ) {
        let [first, rest @ ..] = for_slices(animals, list, &mut self.0, bid) else { return };
        for later in rest {
            first.bites.append(&mut later.bites);
            first.strikes.append(&mut later.strikes);
        }
    }

    pub fn serve_bites(&mut self, web: &mut FoodWeb, minds: &mut [Minds], round: &Round) {
        let model = web.model;
        let grants = self.0[0].bites.settle(|item| web.items[item.kind()].stock.of(item.row()));
        let count = grants.count();
        for kind in round.kinds().filter(|&kind| count > 0 && !model.species[kind].diet.items.is_empty()) {
            let Animals { individuals, flags, stocks: [food, _], .. } = &mut web.animals[kind];
            let (first, Minds { focus, memory, .. }) =
                (individuals.get(&model.species[kind], 0, web.tick), &mut minds[kind]);
            // Only for one that seeks food does a meal end a rule.
            let focuses = if first.species.has_rule_to(Behaviour::Eat) { &mut focus[..] } else { &mut [] };
            let (rows, eaters) = (flags.len(), ((&mut food[..], &mut flags[..]), (focuses, &mut memory[..])));
            let bill = sum_of_parts(count, rows, eaters, &|rows, eaters| {
                chew(model, first, kind, rows, eaters, grants)
            });
            web.accounts.ledger.post(Stock::Food, Flow::Digestion, bill.digestion);
            web.accounts.ledger.post(Stock::Food, Flow::Effort, -bill.effort);
        }
        for (&Bid { target, amount, .. }, coming) in grants.lists().flat_map(with_coming) {
            web.items[coming.target.kind()].stock.prefetch(coming.target.row());
            if web.items[target.kind()].stock.take(target.row(), amount)
                && !model.items[target.kind()].survives_grazing
            {
                web.remove_item(target);
                put_off_spawning(web, target);
            }
        }
    }

    /// Prey without health dies at the first strike, and each dies once, however many reach it. All strikes land at once,
    /// so an animal that is killed in a round still makes its own kill.
    pub fn land_strikes(&mut self, web: &mut FoodWeb, minds: &mut [Minds]) {
        // Death comes below zero, so it takes the smallest amount more than the prey has.
        let to_kill = |web: &FoodWeb, prey: RowRef| {
            web.animals[prey.kind()].health.get(prey.row()).map_or(0, |&own| amount(own)) + 1
        };
        let strikes = self.0[0].strikes.settle(|prey| to_kill(web, prey));
        let mut coming = strikes.iter().skip(PREFETCH_LEAD);
        for blows in strikes.lists().flat_map(|list| list.chunk_by(|a, b| a.target == b.target)) {
            for &Bid { target, bidder, .. } in coming.by_ref().take(blows.len()) {
                for animal in [target, bidder] {
                    prefetch(&web.animals[animal.kind()].flags, animal.row());
                    prefetch(&web.animals[animal.kind()].stocks[Stock::Food as usize], animal.row());
                }
                prefetch(&minds[bidder.kind()].focus, bidder.row());
            }
            let (prey, harm) = (blows[0].target, blows.iter().map(|blow| blow.amount).sum::<i64>());
            blows.iter().for_each(|blow| pay_for_strike(web, minds, blow.bidder));
            let (left, killer) = (to_kill(web, prey) - 1 - harm, blows[blows.len() - 1].bidder);
            for &Bid { bidder, amount, .. } in blows {
                let (harm, is_fatal) = (points(amount) as f32, left < 0 && bidder == killer);
                web.note_encounter([bidder, prey], |between| Encounter { harm, is_fatal, ..between });
            }
            let focus = &mut minds[killer.kind()].focus[killer.row()];
            if left >= 0 {
                web.animals[prey.kind()].health[prey.row()] = points(left) as f32;
            } else if web.model.species[killer.kind()].diet.swallows
                && web.animals[killer.kind()].is_alive(killer.row())
            {
                swallow(web, focus, killer, prey);
            } else {
                let carcass = web.kill(prey, Cause::Predation);
                if focus.target == Target::Animal(prey) {
                    focus.target = carcass.map_or(Target::None, Target::Item);
                }
            }
        }
    }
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
        for (&Bid { target, bidder, amount, .. }, coming) in with_coming(list) {
            if bidder.kind() != kind || !rows.contains(&bidder.row()) {
                continue;
            }
            let ahead = coming.bidder.row().saturating_sub(rows.start);
            prefetch(food, ahead);
            prefetch(focuses, ahead);
            prefetch(flags, ahead);
            let (me, at) = (first.other(bidder.row()), bidder.row() - rows.start);
            let gain = |held: Amount| nourishment(me, held, amount, model.items[target.kind()].food_yield);
            bill.digestion += take_in(me, Stock::Food, food.get_mut(at), focuses.get_mut(at), gain) - amount;
            bill.effort += actions::pay(me, Act::Eat, food.get_mut(at), memories.get_mut(at));
            flags[at].insert(Flags::FED);
        }
    }
    bill
}

/// A meal delays its own kind, and any that counts it towards its limit.
fn put_off_spawning(web: &mut FoodWeb, meal: RowRef) {
    let eaten = meal.kind();
    let mut draws = web.rng(Purpose::ROUNDING).draws(web.items[eaten].id[meal.row()]);
    for (kind, (item, items)) in web.model.items.iter().zip(&mut *web.items).enumerate() {
        if let Some(supply) =
            item.supply.as_ref().filter(|supply| kind == eaten || supply.shares_limit_with.contains(&eaten))
        {
            let delay = supply.spawning.map_or(0, |spawning| draws.round(spawning.delay_per_meal));
            items.delay = (items.delay + delay).min(MAX_TICKS);
        }
    }
}
