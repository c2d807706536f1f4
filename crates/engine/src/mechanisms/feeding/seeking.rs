//! The behaviours that find food and water.

use glam::Vec2;

use super::meals::bid_for_bite;
use crate::core::{RowRef, RowSet, Stock, prefetch};
use crate::mechanisms::shared::{Attempt, Deciders, Intents, Outcome, Scene, Senses, actions};
use crate::model::{Act, Gait, Pursuit, Trait, Turns};
use crate::state::{Activity, Mind, Target};

/// Those of a set who are seeking something already, or whose meter is low enough for them to begin.
#[inline(always)]
fn seekers(block: &Deciders, attempt: Attempt, set: RowSet, stock: Stock) -> RowSet {
    if !attempt.is_new {
        return set;
    }
    set & block.first.below(stock.traits().seek_below, &block.animals.stocks[stock as usize], block.rows())
}

#[inline(always)]
pub(crate) fn seek_food(block: &mut Deciders, attempt: Attempt, set: RowSet) -> RowSet {
    block.one_by_one(attempt, seekers(block, attempt, set, Stock::Food), make_for_food)
}

#[inline(always)]
pub(crate) fn seek_water(block: &mut Deciders, attempt: Attempt, set: RowSet) -> RowSet {
    let mut seekers = seekers(block, attempt, set, Stock::Water);
    if attempt.is_new {
        let (shores, sights) =
            (block.scene.ground.shores(block.kind), block.first.block(Trait::Sight, block.rows()));
        let positions = block.part_of(&block.animals.position);
        // The gaps between cells are in king's moves, so they suit square views too.
        seekers = seekers.those(
            #[inline(always)]
            |at| shores.may_be_near(positions[at], sights[at]),
        );
    }
    block.one_by_one(
        attempt,
        seekers,
        #[inline(always)]
        |senses, mind, intents| {
            let outcome = make_for_shore(senses, mind);
            if outcome == Outcome::Acts && mind.focus.activity == Activity::Drinking {
                intents.drinkers.push(senses.me.row);
            }
            outcome
        },
    )
}

/// Starts to fetch what a set are making for.
#[inline(always)]
pub(crate) fn prefetch_targets(block: &Deciders, set: RowSet) {
    let world = &block.scene.world;
    for at in set {
        match block.focuses[at].target {
            Target::Item(item) => {
                prefetch(&world.items[item.kind()].stock, item.row());
                prefetch(&world.items[item.kind()].position, item.row());
            }
            Target::Animal(prey) => {
                let animals = &world.animals[prey.kind()];
                prefetch(&animals.flags, prey.row());
                prefetch(&animals.position, prey.row());
                prefetch(&animals.step, prey.row());
            }
            Target::None => {}
        }
    }
}

#[inline(always)]
fn make_for_food(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let (diet, is_new) = (&senses.me.species.diet, mind.focus.activity == Activity::Idle);

    let kept = locate(senses, mind.focus.target);
    let nearest = match kept {
        Some(_) if diet.pursuit == Pursuit::UntilGone => kept,
        None if !is_new && diet.pursuit == Pursuit::UntilGone => nearest_food(senses, diet.second_helping),
        _ => nearest_food(senses, 1.0),
    };
    let Some(nearest) = nearest else { return Outcome::Passes };
    let (target, position) =
        kept.filter(|_| diet.pursuit != Pursuit::Nearest || mind.focus.turning > 0).unwrap_or(nearest);
    let is_fresh = std::mem::replace(&mut mind.focus.target, target) != target;
    if is_fresh {
        mind.focus.turning = senses.me.ticks(Trait::TurnTime).min(u8::MAX.into()) as u8;
        if mind.focus.turning > 0 {
            mind.memory.turn_length = mind.focus.turning;
        }
    }

    let (act, stands) = match target {
        Target::Animal(_) => (Act::Attack, senses.me.species.actions.stands_to_attack),
        _ => (Act::Eat, !diet.swallows),
    };
    let ([least, most], offset) = (actions::range(senses.me, act), senses.offset_to(position));
    let (is_standing, travel) = (
        stands && offset.length_squared() <= most * most,
        if act == Act::Attack { Activity::Hunting } else { Activity::SeekingFood },
    );
    if offset.length_squared() < least * least {
        return mind.go(travel, senses.dash(-offset.normalize_or(senses.heading()) * senses.stride()));
    }
    if is_standing && !actions::is_allowed(senses.scene.model, senses.scene.ground, senses.position, act) {
        return Outcome::NoWay;
    }
    let outcome = match target {
        _ if is_standing => {
            mind.stay(if act == Act::Attack { Activity::Attacking } else { Activity::Eating })
        }
        Target::Animal(prey) => {
            let outcome = mind.chase(senses, travel, position);
            let is_straight =
                outcome == Outcome::Acts && !mind.focus.leg.has_turns() && mind.focus.turning == 0;
            if is_straight && can_slip_away(senses, prey, most) {
                intents.chasers.push((senses.me.row, prey));
            }
            outcome
        }
        _ if !is_fresh && mind.focus.activity == travel && mind.goal() == position => {
            mind.keep_going(senses, travel)
        }
        _ => mind.go_to(senses, travel, position),
    };
    // On the run it snaps at what is nearest, which need not be what it is making for.
    match if is_standing { target } else { nearest.0 } {
        _ if outcome != Outcome::Acts => {}
        Target::Animal(prey) if is_standing || !senses.me.species.actions.stands_to_attack => {
            intents.hunters.push((senses.me.row, prey))
        }
        Target::Item(item) if is_standing || diet.swallows => {
            let (Scene { model, world, .. }, held) = (senses.scene, senses.stock(Stock::Food));
            intents.eaters.push(bid_for_bite(model, world.items, (senses.kind, senses.me), held, item))
        }
        _ => {}
    }
    outcome
}

/// Whether a hunter that glides to where its prey stands now could find it out of reach, or at the very rim.
#[inline]
fn can_slip_away(senses: &Senses, prey: RowRef, reach: f32) -> bool {
    let Scene { model, world, .. } = senses.scene;
    model.turns == Turns::Together
        && senses.me.species.movement.gait == Gait::Glide
        && world.animals[prey.kind()].individuals.phenotypes[Trait::Speed].of(prey.row()) > 0.9 * reach
}

/// Where a target is, if it is still there.
#[inline(always)]
fn locate(senses: &Senses, target: Target) -> Option<(Target, Vec2)> {
    let world = &senses.scene.world;
    let position = match target {
        Target::None => None,
        Target::Animal(prey) => {
            let animals = &world.animals[prey.kind()];
            animals.is_alive(prey.row()).then(|| animals.position[prey.row()])
        }
        Target::Item(item) => {
            let items = &world.items[item.kind()];
            (items.stock[item.row()] > 0).then(|| items.position[item.row()])
        }
    };
    position.map(|position| (target, position))
}

fn nearest_food(senses: &Senses, share_of_sight: f32) -> Option<(Target, Vec2)> {
    let (diet, mut nearest) = (&senses.me.species.diet, senses.search(share_of_sight));
    senses.look_for_items(diet.items.iter().copied(), &mut nearest, |position| senses.can_reach(position));
    senses.look_for_animals(&diet.prey, &mut nearest, |position| senses.can_reach(position));
    nearest.found
}

#[inline]
fn make_for_shore(senses: &Senses, mind: &mut Mind) -> Outcome {
    // One who steps stands at the centre of a cell, however far that is from its edge.
    let slack = if senses.me.species.movement.gait == Gait::Glide { 0.0 } else { senses.habitat.cell * 0.75 };
    let is_at = |shore: Vec2| senses.is_within(shore, senses.me.get(Stock::Water.traits().reach).max(slack));
    match mind.focus.activity {
        Activity::Drinking => Outcome::Acts,
        Activity::SeekingWater if is_at(mind.goal()) => mind.stay(Activity::Drinking),
        Activity::SeekingWater => mind.keep_going(senses, Activity::SeekingWater),

        _ => {
            let mut nearest = senses.search(1.0);
            senses.look(&senses.scene.ground.shores(senses.kind).index, &mut nearest, |entry| {
                senses.can_reach(entry.position).then_some((Target::None, entry.row.into()))
            });
            match nearest.found {
                None => Outcome::Passes,
                Some((_, shore)) if is_at(shore) => mind.stay(Activity::Drinking),
                Some((_, shore)) => mind.go_to(senses, Activity::SeekingWater, shore),
            }
        }
    }
}
