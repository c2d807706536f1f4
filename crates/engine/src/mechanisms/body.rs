//! Upkeep: the meters drain, health mends or fails, and each body shows whether it dies or is ready to breed.

use std::mem::take;

use crate::animals::{Flags, Place};
use crate::chunks::for_chunks;
use crate::events::Cause;
use crate::ground::habitat::Habitat;
use crate::ledger::{Amount, Flow, POINT, Stock, amount};
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::mating::{self, MatingState};
use crate::mechanisms::{birth, carcasses, cloning, life_cycle};
use crate::random::{Draws, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};

/// A hunger or thirst meter. High means satisfied. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// What a founder starts with.
    pub start: Start,
    /// The share of its own capacity that a newborn starts with, in place of its mother's trait.
    pub newborn_share: Option<f32>,
    /// Whether a mother bears only the young that she can pay for. If not, she bears them even if it kills her.
    pub must_pay: bool,
    /// The animal dies when a tick's drain would take the meter under this.
    pub fatal_below: Amount,
}

/// A founder's level, uniform between two values.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// Any amount between these.
    Amounts([Amount; 2]),
    /// A whole number of points.
    WholePoints([u32; 2]),
    /// A share of its capacity.
    Shares([f32; 2]),
}

impl Start {
    pub(crate) fn draw(self, capacity: Amount, draws: &mut Draws) -> Amount {
        match self {
            Self::Amounts([least, most]) => least + draws.below((most - least) as u64 + 1) as Amount,
            Self::WholePoints(range) => Amount::from(draws.whole_between(range)) * POINT,
            Self::Shares(range) => (capacity as f64 * f64::from(draws.between(range))) as Amount,
        }
    }
}

/// What the upkeep of one chunk found.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    totals: Totals,
    dying: Vec<(usize, Cause)>,
    /// Courting or mating.
    engaged: Vec<usize>,
    /// At the end of a pregnancy.
    pub due: Vec<usize>,
    /// Able to divide, and due to.
    pub dividing: Vec<usize>,
}

/// One chunk's entries for the ledger.
#[derive(Debug, Default)]
struct Totals {
    burnt: [Amount; 2],
    effort: Amount,
    light: Amount,
}

impl Needs {
    fn clear(&mut self) {
        let Self { totals, dying, engaged, due, dividing } = self;
        *totals = Totals::default();
        dying.clear();
        [engaged, due, dividing].into_iter().for_each(Vec::clear);
    }
}

pub(crate) fn upkeep(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, scratch, events, .. } = simulation;
    let (ageing, dividing) = (world.dice(Purpose::OldAge), world.dice(Purpose::Cloning));
    for (kind, rows) in round.parts.iter().cloned() {
        let (species, animals) = (&model.species[kind], &mut world.animals[kind]);
        let pays_for_moves = species.actions.has_priced_moves();
        let (mut flags, [mut food, mut water], mut health) =
            (take(&mut animals.flags), take(&mut animals.stocks), take(&mut animals.health));
        let outboxes = &mut scratch.needs[kind];
        outboxes.iter_mut().for_each(Needs::clear);
        let columns = ((&mut flags[..], &mut health[..]), (&mut food[..], &mut water[..]));
        let outboxes =
            for_chunks(rows, columns, outboxes, |rows, ((flags, health), (food, water)), needs| {
                for (at, row) in rows.enumerate() {
                    let me = world.individual(model, Place::new(kind, row));
                    if !flags[at].has(Flags::ALIVE) || !round.is_dealt(me.id()) {
                        continue;
                    }
                    let has_moved = pays_for_moves && me.animals.step[row] != glam::Vec2::ZERO;
                    let effort =
                        if has_moved { species.actions.of_move(ground, me.position()).cost } else { 0 };
                    let death = drain(me, [food.get_mut(at), water.get_mut(at)], effort, &mut needs.totals)
                        .or_else(|| {
                            health.get_mut(at).and_then(|health| weather(me, health, ground.home(kind)))
                        })
                        .or_else(|| life_cycle::dies_of_age(me, ageing).then_some(Cause::Age));
                    if let Some(cause) = death {
                        needs.dying.push((row, cause));
                        continue;
                    }
                    let is_able = || {
                        birth::is_able(me, [food.get(at), water.get(at)])
                            && actions::is_allowed(model, ground, me.position(), Act::Breed)
                    };
                    if let Some(breeding) = me.animals.breeding.get(row) {
                        match breeding.state {
                            MatingState::Courting | MatingState::Mating => needs.engaged.push(row),
                            MatingState::Pregnant if me.tick >= breeding.until => needs.due.push(row),
                            _ => {}
                        }
                        flags[at] = flags[at].with(Flags::READY, mating::is_free(me) && is_able());
                    }
                    if species.cloning.as_ref().is_some_and(|cloning| cloning::is_due(me, cloning, dividing))
                        && is_able()
                    {
                        needs.dividing.push(row);
                    }
                }
            });
        let animals = &mut world.animals[kind];
        (animals.flags, animals.stocks, animals.health) = (flags, [food, water], health);

        for needs in outboxes {
            let Totals { burnt, effort, light } = needs.totals;
            Stock::ALL
                .into_iter()
                .for_each(|stock| world.ledger.post(stock, Flow::Metabolism, -burnt[stock as usize]));
            world.ledger.post(Stock::Food, Flow::Effort, -effort);
            world.ledger.post(Stock::Food, Flow::Light, light);
            scratch.requests[kind].engaged.extend(&needs.engaged);
            for &(row, cause) in &needs.dying {
                carcasses::kill(model, world, events, Place::new(kind, row), cause);
            }
        }
    }
}

/// Burns one tick's food and water. Returns the cause of death if a meter has run out, hunger first.
#[inline]
fn drain(
    me: Individual,
    [food, water]: [Option<&mut Amount>; 2],
    effort: Amount,
    totals: &mut Totals,
) -> Option<Cause> {
    let mut metabolism = f64::from(me.get(Trait::Metabolism));
    if me.animals.breeding.get(me.row).is_some_and(|breeding| breeding.state == MatingState::Pregnant) {
        metabolism *= f64::from(me.get(Trait::PregnancyMetabolism));
    }
    // Returns whether the meter has run out.
    let burn = |stock: Stock, held: &mut Amount, effort: Amount, totals: &mut Totals| {
        let need = amount(f64::from(me.get(stock.traits().drain)) * metabolism);
        let is_out = me.species.meters[stock as usize]
            .is_some_and(|meter| (*held - effort).saturating_sub(need) < meter.fatal_below);
        let spent = effort.min(*held);
        let burnt = need.min(*held - spent);
        *held -= spent + burnt;
        totals.effort += spent;
        totals.burnt[stock as usize] += burnt;
        is_out
    };
    let has_starved = food.is_some_and(|held| {
        let light = me.get(Trait::Photosynthesis);
        if light > 0.0 {
            let made = amount(light).min(me.amount(Trait::FoodCapacity) - *held).max(0);
            *held += made;
            totals.light += made;
        }
        burn(Stock::Food, held, effort, totals)
    });
    let is_parched = water.is_some_and(|held| burn(Stock::Water, held, 0, totals));
    if has_starved { Some(Cause::Hunger) } else { is_parched.then_some(Cause::Thirst) }
}

/// Heals an animal that is at home, and harms one that is not.
fn weather(me: Individual, health: &mut f32, home: &Habitat) -> Option<Cause> {
    let harm = if home.is_open(me.position()) { 0.0 } else { me.get(Trait::Exposure) };
    *health = if harm > 0.0 {
        *health - harm
    } else {
        (*health + me.get(Trait::Healing)).min(me.get(Trait::Health))
    };
    (*health < 0.0).then_some(Cause::Exposure)
}
