//! Upkeep: the meters drain, and each body shows whether it dies, is ready to mate or is due to give birth.

use std::mem::take;

use crate::animals::{Flags, Place};
use crate::chunks::for_chunks;
use crate::events::Cause;
use crate::ledger::{Amount, Flow, Stock, amount};
use crate::mechanisms::mating::{self, MatingState};
use crate::mechanisms::{carcasses, life_cycle};
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};

/// A hunger or thirst meter. High means satisfied. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// The least and the most that a founder starts with.
    pub start: [Amount; 2],
    /// The animal dies when the meter is under this, or empty.
    pub fatal_below: Amount,
}

/// What the upkeep of one chunk found.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    burnt: [Amount; 2],
    dying: Vec<(usize, Cause)>,
    /// Courting or mating.
    pub engaged: Vec<usize>,
    /// At the end of a pregnancy.
    pub due: Vec<usize>,
}

impl Needs {
    fn clear(&mut self) {
        let Self { burnt, dying, engaged, due } = self;
        *burnt = [0; 2];
        dying.clear();
        engaged.clear();
        due.clear();
    }
}

pub(crate) fn upkeep(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, events, .. } = simulation;
    let dice = world.dice(Purpose::OldAge);
    for (kind, outboxes) in scratch.needs.iter_mut().enumerate() {
        let animals = &mut world.animals[kind];
        let (mut flags, [mut food, mut water]) = (take(&mut animals.flags), take(&mut animals.stocks));
        outboxes.iter_mut().for_each(Needs::clear);
        let columns = (&mut flags[..], (&mut food[..], &mut water[..]));
        let outboxes =
            for_chunks(animals.rows(), columns, outboxes, |rows, (flags, (food, water)), needs| {
                for (at, row) in rows.enumerate() {
                    if !flags[at].has(Flags::ALIVE) {
                        continue;
                    }
                    let me = world.individual(model, Place::new(kind, row));
                    let starved = drain(me, [food.get_mut(at), water.get_mut(at)], &mut needs.burnt);
                    if let Some(cause) =
                        starved.or_else(|| life_cycle::dies_of_age(me, dice).then_some(Cause::Age))
                    {
                        needs.dying.push((row, cause));
                    } else if let Some(breeding) = me.animals.breeding.get(row) {
                        match breeding.state {
                            MatingState::Courting | MatingState::Mating => needs.engaged.push(row),
                            MatingState::Pregnant if me.tick >= breeding.until => needs.due.push(row),
                            _ => {}
                        }
                        let is_ready = mating::is_ready(me, [food.get(at), water.get(at)]);
                        flags[at] = flags[at].with(Flags::READY, is_ready);
                    }
                }
            });
        let animals = &mut world.animals[kind];
        (animals.flags, animals.stocks) = (flags, [food, water]);

        for needs in outboxes {
            for stock in Stock::ALL {
                world.ledger.post(stock, Flow::Metabolism, -needs.burnt[stock as usize]);
            }
            for &(row, cause) in &needs.dying {
                carcasses::kill(model, world, events, Place::new(kind, row), cause);
            }
        }
    }
}

/// Burns one tick's food and water. Returns the cause of death if a meter has run out, hunger first.
#[inline]
fn drain(me: Individual, stocks: [Option<&mut Amount>; 2], burnt: &mut [Amount; 2]) -> Option<Cause> {
    let mut metabolism = f64::from(me.get(Trait::Metabolism));
    if me.animals.breeding.get(me.row).is_some_and(|breeding| breeding.state == MatingState::Pregnant) {
        metabolism *= f64::from(me.get(Trait::PregnancyMetabolism));
    }
    let mut death = None;
    for ((stock, cause), held) in
        [(Stock::Food, Cause::Hunger), (Stock::Water, Cause::Thirst)].into_iter().zip(stocks)
    {
        if let (Some(held), Some(meter)) = (held, me.species.meters[stock as usize]) {
            let burn = amount(f64::from(me.get(stock.traits().drain)) * metabolism).min(*held);
            *held -= burn;
            burnt[stock as usize] += burn;
            if *held < meter.fatal_below.max(1) {
                death = death.or(Some(cause));
            }
        }
    }
    death
}
