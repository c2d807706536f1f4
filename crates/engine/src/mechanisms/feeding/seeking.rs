//! The behaviours that find food and water.

use glam::Vec2;

use super::meals::bid_for_bite;
use crate::core::{RowRef, RowSet, Stock, prefetch};
use crate::mechanisms::shared::evaluation::Accept;
use crate::mechanisms::shared::{Attempt, Deciders, Intents, Outcome, Scene, Senses, actions};
use crate::model::{Act, Gait, Hunt, Pursuit, Trait, Turns, is_true};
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
    let seekers = seekers(block, attempt, set, Stock::Food);
    match &block.first.species.mind[usize::from(attempt.rule)].hunt {
        Some(hunt) if !seekers.is_empty() => hunt_by_choice(&mut block.reborrow(), attempt, seekers, hunt),
        _ => block.one_by_one(attempt, seekers, seek_nearest),
    }
}

/// Food that needs no killing comes first.
#[inline(never)]
fn hunt_by_choice(
    block: &mut Deciders,
    attempt: Attempt,
    set: RowSet,
    Hunt { choice, strikes }: &Hunt,
) -> RowSet {
    let (chosen, lands) = block.evaluate(|evaluator| {
        let chosen = evaluator.choose_among(choice, set);
        let lands = strikes.as_ref().map(|own| evaluator.of_chosen(own, &chosen, Accept::Unbounded));
        (chosen, lands)
    });
    let (first, sense) = (block.first.row, &block.first.species.senses[choice.sense]);
    block.one_by_one(attempt, set, |senses, mind, intents| {
        let (at, kept) =
            (senses.me.row - first, Some(mind.focus.target).filter(|own| matches!(own, Target::Item(_))));
        let food = kept
            .and_then(|item| locate(senses, item))
            .or_else(|| nearest_of(senses, 1.0, &[]))
            .or_else(|| locate(senses, chosen.others[at]?.as_target(sense)));
        let Some(food) = food else { return Outcome::Passes };
        let hunters = intents.hunters.len();
        let outcome = make_for_food(senses, mind, intents, food, food.0);
        if lands.as_ref().is_some_and(|lands| !is_true(lands[at])) {
            intents.hunters.truncate(hunters);
        }
        outcome
    })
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
                intents.drinkers.push(senses.me.row as u32);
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
                world.items[item.kind()].stock.prefetch(item.row());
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
fn seek_nearest(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let (diet, is_new) = (&senses.me.species.diet, mind.focus.activity == Activity::Idle);

    let kept = locate(senses, mind.focus.target);
    let nearest = match kept {
        Some(_) if diet.pursuit == Pursuit::UntilGone => kept,
        None if !is_new && diet.pursuit == Pursuit::UntilGone => {
            nearest_of(senses, diet.second_helping, &diet.prey)
        }
        _ => nearest_of(senses, 1.0, &diet.prey),
    };
    let Some(nearest) = nearest else { return Outcome::Passes };
    let food = kept.filter(|_| diet.pursuit != Pursuit::Nearest || mind.focus.turning > 0).unwrap_or(nearest);
    make_for_food(senses, mind, intents, food, nearest.0)
}

/// On the run it snaps at `nearest`, which need not be what it is making for.
#[inline(always)]
fn make_for_food(
    senses: &Senses,
    mind: &mut Mind,
    intents: &mut Intents,
    (target, position): (Target, Vec2),
    nearest: Target,
) -> Outcome {
    let diet = &senses.me.species.diet;
    let is_fresh = std::mem::replace(&mut mind.focus.target, target) != target;
    if is_fresh {
        mind.focus.turning = senses.me.ticks(Trait::TurnTime).min(u8::MAX.into()) as u8;
        if mind.focus.turning > 0 {
            mind.memory().turn_length = mind.focus.turning;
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
    match if is_standing { target } else { nearest } {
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

/// Where a target is, if it is still there and in no refuge.
#[inline(always)]
fn locate(senses: &Senses, target: Target) -> Option<(Target, Vec2)> {
    let world = &senses.scene.world;
    let position = match target {
        Target::None => None,
        Target::Animal(prey) => {
            let animals = &world.animals[prey.kind()];
            let is_exposed = || animals.individuals.phenotypes[Trait::Visibility].of(prey.row()) > 0.0;
            (animals.is_alive(prey.row()) && is_exposed()).then(|| animals.position[prey.row()])
        }
        Target::Item(item) => {
            let items = &world.items[item.kind()];
            (items.stock.of(item.row()) > 0).then(|| items.position[item.row()])
        }
    };
    position.map(|position| (target, position))
}

/// Among the items that it eats, and some species.
fn nearest_of(senses: &Senses, share_of_sight: f32, prey: &[usize]) -> Option<(Target, Vec2)> {
    let (diet, mut nearest) = (&senses.me.species.diet, senses.search(share_of_sight));
    senses.look_for_items(diet.items.iter().copied(), &mut nearest, |position| senses.can_reach(position));
    senses.look_for_animals(prey, &mut nearest, |position| senses.can_reach(position));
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
