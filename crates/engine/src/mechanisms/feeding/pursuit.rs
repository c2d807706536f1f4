//! The end of a pursuit: those who have sought food bid for it, if their move has brought them within reach.

use glam::Vec2;

use super::meals::{Meals, bid_for_strike};
use crate::core::{Bid, RowRef};
use crate::mechanisms::shared::{Intents, actions, reach};
use crate::model::{Act, Model, Trait};
use crate::space::Ground;
use crate::state::{Animals, Indexes, Round, Target, World};

/// A round, with the intents of all species.
type Decided<'a> = (&'a Round, &'a [Vec<Intents>]);

/// Each species of a round with each entry of one of its lists.
fn each<'a, T: Copy + 'a>(
    (round, intents): Decided<'a>,
    list: fn(&Intents) -> &Vec<T>,
) -> impl Iterator<Item = (usize, T)> + 'a {
    round.kinds().flat_map(move |kind| intents[kind].iter().flat_map(list).map(move |&entry| (kind, entry)))
}

/// Hunters that follow their prey, each with the end of its run and the run itself.
#[derive(Debug, Default)]
pub(super) struct Chases(Vec<(RowRef, Vec2, Vec2)>);

impl Chases {
    /// A hunter watches its prey all through a tick, so its run ends as near as it can to where the prey's has. Otherwise
    /// prey that covers more than the hunter's reach in a tick would escape by the length of the tick alone.
    pub fn follow_prey(
        &mut self,
        model: &Model,
        ground: &Ground,
        animals: &mut [Animals],
        indexes: &mut Indexes,
        decided: Decided,
        tick: u32,
    ) {
        each(decided, |intents| &intents.chasers).for_each(|(kind, (row, prey))| {
            let (me, position) =
                (animals[kind].individuals.get(&model.species[kind], row, tick), animals[kind].position[row]);
            let start = ground.space.wrap(position - animals[kind].step[row]);
            let gap = ground.space.offset(start, animals[prey.kind()].position[prey.row()]);
            let (run, habitat) =
                (gap.clamp_length_max(me.get(Trait::Speed)), reach::habitat_of(ground, me, kind, position));
            let end = ground.space.wrap(start + run);
            if habitat.is_open(start) && habitat.is_clear(start, start + run) && habitat.admits(position, end)
            {
                self.0.push((RowRef::new(kind, row), end, run));
            }
        });
        for (hunter, end, run) in self.0.drain(..) {
            let (animals, row) = (&mut animals[hunter.kind()], hunter.row());
            (animals.position[row], animals.step[row]) = (end, run);
            animals.heading[row] = run.normalize_or(animals.heading[row]);
            indexes.animals[hunter.kind()].invalidate();
        }
    }
}

pub(super) fn strike(model: &Model, ground: &Ground, world: &mut World, decided: Decided, meals: &mut Meals) {
    each(decided, |intents| &intents.hunters).for_each(|(kind, (row, prey))| {
        let (me, animals) = (world.individual(model, RowRef::new(kind, row)), &world.animals[kind]);
        let target = reach::as_target(model, &world.animals[prey.kind()], prey.row());
        if reach::least_distance(ground.space, animals, row, target) <= actions::range(me, Act::Attack)[1]
            && actions::is_allowed(model, ground, animals.position[row], Act::Attack)
        {
            meals.strikes.add(bid_for_strike(model, (kind, me), prey));
        }
    });
    meals.land_strikes(model, world);
}

pub(super) fn bite(model: &Model, ground: &Ground, world: &mut World, decided: Decided, meals: &mut Meals) {
    each(decided, |intents| &intents.eaters).for_each(|(kind, bid @ Bid { bidder, target: item, .. })| {
        let (me, animals) = (world.individual(model, bidder), &world.animals[kind]);
        let target = || [world.items[item.kind()].position[item.row()], Vec2::ZERO];
        // One who bites is standing at its food already; one who swallows snaps at it on the way.
        let is_in_reach = !me.species.diet.swallows
            || reach::least_distance(ground.space, animals, me.row, target())
                <= actions::range(me, Act::Eat)[1];
        if animals.is_alive(me.row)
            && is_in_reach
            && actions::is_allowed(model, ground, animals.position[me.row], Act::Eat)
        {
            meals.bites.add(bid);
        }
    });
    meals.serve_bites(model, world, decided.0);

    // Eaters let go of what is bare, or they would stand and nibble a plant's regrowth for ever.
    each(decided, |intents| &intents.eaters).for_each(|(kind, Bid { bidder, target: item, .. })| {
        let target = &mut world.minds[kind].focus[bidder.row()].target;
        if world.items[item.kind()].stock[item.row()] == 0 && *target == Target::Item(item) {
            *target = Target::None;
        }
    });
}
