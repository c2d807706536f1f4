//! Upkeep: the meters drain, health mends or fails, and each body shows whether it dies or is ready to breed.

use std::mem::take;

use crate::animals::{Flags, Place};
use crate::chunks::for_squads;
use crate::events::Cause;
use crate::ground::Ground;
use crate::ground::habitat::Habitat;
use crate::ledger::{Amount, Flow, POINT, Stock, bounded_amount};
use crate::mechanisms::mating::{self, MatingState};
use crate::mechanisms::{birth, carcasses, cloning, life_cycle, movement};
use crate::random::{Draws, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::{SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};

/// A hunger or thirst meter. High means satisfied. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// What a founder starts with.
    pub start: Start,
    /// The mother's trait that says how much passes from her to each of her young. Without it, what she pays and
    /// what they start with are set apart, so a birth can make or destroy some.
    pub gift: Option<Trait>,
    /// In that case: the share of its own capacity that a newborn starts with, in place of its mother's trait.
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
        let (mut flags, [mut food, mut water], mut health) =
            (take(&mut animals.flags), take(&mut animals.stocks), take(&mut animals.health));
        let outboxes = &mut scratch.needs[kind];
        outboxes.iter_mut().for_each(Needs::clear);
        let columns = ((&mut flags[..], &mut health[..]), (&mut food[..], &mut water[..]));
        let outboxes = for_squads(
            rows,
            columns,
            outboxes,
            #[inline(always)]
            |row, count, ((flags, health), (food, water)), needs| {
                let flags = &mut flags[..count];
                let first = world.individual(model, Place::new(kind, row));
                let acting = round.members(first.animals, flags, row);
                let states = first.animals.mating_state.get(row..).and_then(|states| states.get(..count));
                let pregnant = states.map_or(
                    Set::NONE,
                    #[inline(always)]
                    |states| Set::of(states, |&state| state == MatingState::Pregnant),
                );

                let [starved, parched] =
                    drain(ground, first, count, [acting, pregnant], [food, water], &mut needs.totals);
                let mut living = acting - starved - parched;
                let exposed = if health.is_empty() {
                    Set::NONE
                } else {
                    living.those(|at| weather(first.other(row + at), &mut health[at], ground.home(kind)))
                };
                living -= exposed;
                living -=
                    life_cycle::dying_of_age(first, living, &first.animals.born[row..][..count], ageing);
                for at in acting - living {
                    let causes =
                        [(starved, Cause::Hunger), (parched, Cause::Thirst), (exposed, Cause::Exposure)];
                    let cause = causes
                        .into_iter()
                        .find(|(set, _)| set.has(at))
                        .map_or(Cause::Age, |(_, cause)| cause);
                    needs.dying.push((row + at, cause));
                }

                if let Some(states) = states {
                    let engaged = living & Set::of(states, |state| state.is_engaged());
                    engaged.add_to(&mut needs.engaged, |at| row + at);
                    let due =
                        (living & pregnant).those(|at| first.tick >= first.animals.breeding[row + at].until);
                    due.add_to(&mut needs.due, |at| row + at);
                    let free = living & Set::of(states, |&state| state == MatingState::Free);
                    let ready =
                        mating::willing(first, birth::able(model, ground, first, count, free, [food, water]));
                    let were_ready = living & Set::of(flags, |flags| flags.has(Flags::READY));
                    for at in (ready - were_ready) | (were_ready - ready) {
                        flags[at] = flags[at].with(Flags::READY, ready.has(at));
                    }
                }
                if let Some(cloning) = &species.cloning {
                    let due = birth::able(
                        model,
                        ground,
                        first,
                        count,
                        cloning::due(first, count, living, cloning, dividing),
                        [food, water],
                    );
                    due.add_to(&mut needs.dividing, |at| row + at);
                }
            },
        );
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

/// Burns one tick's food and water in a squad. Returns those whose meters have run out.
#[inline(always)]
fn drain(
    ground: &Ground,
    first: Individual,
    rows: usize,
    [acting, pregnant]: [Set; 2],
    stocks: [&mut [Amount]; 2],
    totals: &mut Totals,
) -> [Set; 2] {
    let traits = &first.animals.phenotypes;
    let mut metabolisms = [0.0; SQUAD_ROWS];
    metabolisms
        .iter_mut()
        .zip(first.squad(Trait::Metabolism, rows))
        .for_each(|(wide, &own)| *wide = f64::from(own));
    pregnant
        .for_each(|at| metabolisms[at] *= f64::from(traits[Trait::PregnancyMetabolism].of(first.row + at)));

    let mut out = [Set::NONE; 2];
    for stock in Stock::ALL {
        let Some(meter) = first.species.meters[stock as usize] else { continue };
        let (held, drains, mut demands) =
            (&mut stocks[stock as usize][..rows], first.squad(stock.traits().drain, rows), [0; SQUAD_ROWS]);
        let demands = &mut demands[..rows];
        for (at, demand) in demands.iter_mut().enumerate() {
            *demand =
                if acting.has(at) { bounded_amount(f64::from(drains[at]) * metabolisms[at]) } else { 0 };
        }
        if stock == Stock::Food {
            use_light(first, acting, held, totals);
            pay_for_moves(ground, first, acting, held, demands, totals);
        }
        out[stock as usize] = acting
            & Set::of_tests(
                held.iter().zip(&*demands).map(|(held, demand)| held - demand < meter.fatal_below),
            );
        let mut burnt = 0;
        for (held, &demand) in held.iter_mut().zip(&*demands) {
            let taken = demand.min(*held);
            *held -= taken;
            burnt += taken;
        }
        totals.burnt[stock as usize] += burnt;
    }
    out
}

#[inline(always)]
fn use_light(first: Individual, acting: Set, food: &mut [Amount], totals: &mut Totals) {
    if !first.animals.phenotypes[Trait::Photosynthesis].is_always(0.0) {
        for at in acting {
            let me = first.other(first.row + at);
            let made = me.amount(Trait::Photosynthesis).min(me.amount(Trait::FoodCapacity) - food[at]).max(0);
            food[at] += made;
            totals.light += made;
        }
    }
}

/// Adds the price of each one's move to its demand. That is paid first, and is not counted as burnt.
#[inline(always)]
fn pay_for_moves(
    ground: &Ground,
    first: Individual,
    acting: Set,
    food: &[Amount],
    demands: &mut [Amount],
    totals: &mut Totals,
) {
    let (actions, animals) = (&first.species.actions, first.animals);
    if actions.has_priced_moves() {
        for at in acting.those(|at| animals.step[first.row + at] != glam::Vec2::ZERO) {
            let me = first.other(first.row + at);
            let cost =
                (actions.of_move(ground, me.position()).cost as f64 * movement::share_of_move(me)) as Amount;
            demands[at] += cost;
            totals.effort += cost.min(food[at]);
            totals.burnt[Stock::Food as usize] -= cost.min(food[at]);
        }
    }
}

/// Heals an animal that is at home, and harms one that is not. Returns whether that kills it.
fn weather(me: Individual, health: &mut f32, home: &Habitat) -> bool {
    let harm = if home.is_open(me.position()) { 0.0 } else { me.get(Trait::Exposure) };
    *health = if harm > 0.0 {
        *health - harm
    } else {
        (*health + me.get(Trait::Healing)).min(me.get(Trait::Health))
    };
    *health < 0.0
}
