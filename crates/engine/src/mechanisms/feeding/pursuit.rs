//! The end of a pursuit: those who have sought food bid for it, if their move has brought them within reach.

use glam::Vec2;

use super::meals::{Meals, bid_for_strike};
use crate::core::{Bid, RowRef, for_chunks, for_slices};
use crate::mechanisms::shared::{Intents, actions, reach};
use crate::model::{Act, Model, Trait};
use crate::space::Ground;
use crate::state::{Animals, FoodWeb, Indexes, Minds, Round, Target};

/// A round, with the intents of all species.
type Decided<'a> = (&'a Round, &'a mut [Vec<Intents>]);

/// By thread: hunters that follow their prey, each with the end of its run and the run itself.
#[derive(Debug, Default)]
pub(super) struct Chases(Vec<Vec<(RowRef, Vec2, Vec2)>>);

impl Chases {
    /// A hunter watches its prey all through a tick, so its run ends as near as it can to where the prey's has. Otherwise
    /// prey that covers more than the hunter's reach in a tick would escape by the length of the tick alone.
    pub fn follow_prey(
        &mut self,
        model: &Model,
        ground: &Ground,
        animals: &mut [Animals],
        indexes: &mut Indexes,
        (round, intents): Decided,
        tick: u32,
    ) {
        let follow = |kind: usize, (row, prey): (usize, RowRef)| {
            let (me, position) =
                (animals[kind].individuals.get(&model.species[kind], row, tick), animals[kind].position[row]);
            let start = ground.space.wrap(position - animals[kind].step[row]);
            let gap = ground.space.offset(start, animals[prey.kind()].position[prey.row()]);
            let (run, habitat) =
                (gap.clamp_length_max(me.get(Trait::Speed)), reach::habitat_of(ground, me, kind, position));
            let end = ground.space.wrap(start + run);
            (habitat.is_open(start) && habitat.is_clear(start, start + run) && habitat.admits(position, end))
                .then_some((RowRef::new(kind, row), end, run))
        };
        for (kind, rows) in round.parts.iter().cloned() {
            for_slices(rows.len(), &mut intents[kind], &mut self.0, |chunks, runs| {
                runs.extend(
                    chunks.iter().flat_map(|own| &own.chasers).filter_map(|&chase| follow(kind, chase)),
                )
            });
        }
        for (hunter, end, run) in self.0.iter_mut().flat_map(|runs| runs.drain(..)) {
            let (animals, row) = (&mut animals[hunter.kind()], hunter.row());
            (animals.position[row], animals.step[row]) = (end, run);
            animals.heading[row] = run.normalize_or(animals.heading[row]);
            indexes.animals[hunter.kind()].invalidate();
        }
    }
}

pub(super) fn strike(
    (web, minds): (&mut FoodWeb, &mut [Minds]),
    ground: &Ground,
    (round, intents): Decided,
    meals: &mut Meals,
) {
    for (kind, rows) in round.parts.iter().cloned() {
        meals.take_orders(rows.len(), &mut intents[kind], |chunks, orders| {
            for &(row, prey) in chunks.iter().flat_map(|own| &own.hunters) {
                let (me, animals) = (web.individual(RowRef::new(kind, row)), &web.animals[kind]);
                let target = reach::as_target(web.model, &web.animals[prey.kind()], prey.row());
                if reach::least_distance(ground.space, animals, row, target)
                    <= actions::range(me, Act::Attack)[1]
                    && actions::is_allowed(web.model, ground, animals.position[row], Act::Attack)
                {
                    orders.strikes.add(bid_for_strike(web.model, (kind, me), prey));
                }
            }
        });
    }
    meals.land_strikes(web, minds);
}

pub(super) fn bite(
    (web, minds): (&mut FoodWeb, &mut [Minds]),
    ground: &Ground,
    (round, intents): Decided,
    meals: &mut Meals,
) {
    for (kind, rows) in round.parts.iter().cloned() {
        meals.take_orders(rows.len(), &mut intents[kind], |chunks, orders| {
            let bids = chunks.iter().flat_map(|own| &own.eaters);
            bids.filter(|bid| can_bite(web, ground, bid)).for_each(|&bid| orders.bites.add(bid));
        });
    }
    meals.serve_bites(web, minds, round);

    // Eaters let go of what is bare, or they would stand and nibble a plant's regrowth for ever.
    for (kind, rows) in round.parts.iter().cloned() {
        for_chunks(rows, &mut minds[kind].focus[..], &mut intents[kind], |rows, focuses, own| {
            for &Bid { bidder, target: item, .. } in &own.eaters {
                let target = &mut focuses[bidder.row() - rows.start].target;
                if web.items[item.kind()].stock.of(item.row()) == 0 && *target == Target::Item(item) {
                    *target = Target::None;
                }
            }
        });
    }
}

#[inline(always)]
fn can_bite(web: &FoodWeb, ground: &Ground, &Bid { bidder, target: item, .. }: &Bid) -> bool {
    let (me, animals) = (web.individual(bidder), &web.animals[bidder.kind()]);
    let target = || [web.items[item.kind()].position[item.row()], Vec2::ZERO];
    // One who bites is standing at its food already; one who swallows snaps at it on the way.
    let is_in_reach = !me.species.diet.swallows
        || reach::least_distance(ground.space, animals, me.row, target()) <= actions::range(me, Act::Eat)[1];
    animals.is_alive(me.row)
        && is_in_reach
        && actions::is_allowed(web.model, ground, animals.position[me.row], Act::Eat)
}
