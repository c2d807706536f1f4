//! Finding food and water.

use glam::Vec2;

use crate::animals::Place;
use crate::ledger::Stock;
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::feeding;
use crate::mechanisms::mind::{Activity, Focus, Intents, Mind, Outcome, Target};
use crate::mechanisms::movement::Gait;
use crate::mechanisms::senses::{Scene, Senses};
use crate::rounds::Turns;
use crate::squad::Set;
use crate::traits::{Individual, Trait};
use crate::vector::prefetch;

/// What and how a species eats.
#[derive(Clone, Debug)]
pub struct Diet {
    /// The plants, fields, materials and carcasses.
    pub items: Vec<usize>,
    /// The species that it kills. If it does not swallow them, their carcasses belong in `items`.
    pub prey: Vec<usize>,
    /// Whether it takes its food whole and at once, instead of standing to bite.
    pub swallows: bool,
    /// Whether each thing that it swallows gives it [`Trait::Meal`], whatever that held.
    pub has_fixed_meals: bool,
    /// What it takes after each move without seeking it.
    pub in_passing: InPassing,
    /// How long it keeps to the food that it has picked.
    pub pursuit: Pursuit,
    /// The share of its sight within which it takes other food, hungry or not, when its target has gone.
    pub second_helping: f32,
}

/// What a hungry animal takes of the food within its reach, after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InPassing {
    /// Nothing.
    Nothing,
    /// The field under it, or else the nearest thing.
    One,
    /// Everything.
    All,
}

/// How long an animal keeps to the food that it has picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pursuit {
    /// Until it is gone, however far the chase leads.
    UntilGone,
    /// While any food is in view.
    WhileAnyInView,
    /// Until other food in view is nearer, and it is not in the middle of a turn.
    Nearest,
}

/// Those of a squad whose meter is low enough for them to seek food or water.
#[inline(always)]
pub(crate) fn in_need(first: Individual, rows: usize, stock: Stock) -> Set {
    match first.animals.stocks[stock as usize].get(first.row..).and_then(|held| held.get(..rows)) {
        Some(held) => first.below(stock.traits().seek_below, held),
        None => Set::NONE,
    }
}

/// Starts to fetch what a set are making for. `focuses` are the squad's.
#[inline(always)]
pub(crate) fn prefetch_targets(scene: &Scene, set: Set, focuses: &[Focus]) {
    for at in set {
        match focuses[at].target {
            Target::Item(item) => {
                prefetch(&scene.world.items[item.kind()].stock, item.row());
                prefetch(&scene.world.items[item.kind()].position, item.row());
            }
            Target::Animal(prey) => {
                let animals = &scene.world.animals[prey.kind()];
                prefetch(&animals.flags, prey.row());
                prefetch(&animals.position, prey.row());
                prefetch(&animals.step, prey.row());
            }
            Target::None => {}
        }
    }
}

/// Those of a set who may have a shore in view.
#[inline(always)]
pub(crate) fn near_water(scene: &Scene, kind: usize, first: Individual, set: Set) -> Set {
    let (shores, sights) = (scene.ground.shores(kind), first.squad(Trait::Sight, set.extent()));
    let positions = &first.animals.position[first.row..][..sights.len()];
    // The gaps between cells are in king's moves, so they suit square views too.
    set.those(
        #[inline(always)]
        |at| shores.may_be_near(positions[at], sights[at]),
    )
}

/// An animal takes this up only when it is [in need](in_need).
#[inline]
pub(crate) fn seek_food(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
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
            intents.eaters.push(feeding::claim_on(senses.scene, senses.place.kind(), senses.me, item))
        }
        _ => {}
    }
    outcome
}

/// Whether a hunter that glides to where its prey stands now could find it out of reach, or at the very rim.
#[inline]
fn can_slip_away(senses: &Senses, prey: Place, reach: f32) -> bool {
    let Scene { model, world, .. } = senses.scene;
    model.turns == Turns::Together
        && senses.me.species.movement.gait == Gait::Glide
        && world.individual(model, prey).get(Trait::Speed) > 0.9 * reach
}

/// Where a target is, if it is still there.
#[inline(always)]
fn locate(senses: &Senses, target: Target) -> Option<(Target, Vec2)> {
    let world = senses.scene.world;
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

/// An animal takes this up only when it is [in need](in_need).
#[inline]
pub(crate) fn seek_water(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let outcome = make_for_shore(senses, mind);
    if outcome == Outcome::Acts && mind.focus.activity == Activity::Drinking {
        intents.drinkers.push(senses.me.row);
    }
    outcome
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
            senses.look(&senses.scene.ground.shores(senses.place.kind()).index, &mut nearest, |entry| {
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
