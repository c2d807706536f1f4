//! Finding food and water.

use glam::Vec2;

use crate::animals::Place;
use crate::ledger::Stock;
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::mind::{Activity, Behaviour, Intents, Mind, Outcome, Target};
use crate::mechanisms::movement::Gait;
use crate::mechanisms::predation;
use crate::mechanisms::senses::Senses;
use crate::traits::{Individual, Trait};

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

#[inline]
pub(crate) fn is_in_need(me: Individual, stock: Stock) -> bool {
    me.stock(stock).is_some_and(|held| held < me.amount(stock.traits().seek_below))
}

#[inline]
pub(crate) fn seek_food(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let (diet, is_new) = (&senses.me.species.diet, mind.activity == Activity::Idle);
    if is_new && !is_in_need(senses.me, Stock::Food) {
        return Outcome::Passes;
    }
    let kept = locate(senses, mind.target);
    let nearest = match kept {
        Some(_) if diet.pursuit == Pursuit::UntilGone => kept,
        None if !is_new && diet.pursuit == Pursuit::UntilGone => nearest_food(senses, diet.second_helping),
        _ => nearest_food(senses, 1.0),
    };
    let Some(nearest) = nearest else { return Outcome::Passes };
    let (target, position) =
        kept.filter(|_| diet.pursuit != Pursuit::Nearest || mind.turning > 0).unwrap_or(nearest);
    let is_fresh = std::mem::replace(&mut mind.target, target) != target;
    if is_fresh {
        mind.turn_length = senses.me.ticks(Trait::TurnTime).min(u8::MAX.into()) as u8;
        mind.turning = mind.turn_length;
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
        Target::Animal(prey) => mind.chase(senses, travel, aim_at(senses, prey, position, most)),
        _ if !is_fresh && mind.activity == travel && mind.route.goal == position => {
            mind.keep_going(senses, travel)
        }
        _ => mind.go(travel, senses.route_to(position)),
    };
    // On the run it snaps at what is nearest, which need not be what it is making for.
    match if is_standing { target } else { nearest.0 } {
        _ if outcome != Outcome::Acts => {}
        Target::Animal(prey) if is_standing || !senses.me.species.actions.stands_to_attack => {
            intents.hunters.push((senses.me.row, prey))
        }
        Target::Item(item) if is_standing || diet.swallows => intents.eaters.push((senses.me.row, item)),
        _ => {}
    }
    outcome
}

/// Prey that moves farther in a tick than the hunter's reach would never be caught where it stands now, however
/// fast the hunter. So a hunter that glides makes for where such prey is going: straight away, if it flees.
#[inline]
fn aim_at(senses: &Senses, prey: Place, position: Vec2, reach: f32) -> Vec2 {
    let mut step = predation::simultaneous_step(senses.scene.model, senses.scene.world, prey);
    let leads = step.length_squared() > reach * reach && senses.me.species.movement.gait == Gait::Glide;
    let hunted = &senses.scene.model.species[prey.kind()];
    if leads
        && hunted.enemies.contains(&senses.place.kind())
        && hunted.mind.iter().any(|rule| rule.behaviour == Behaviour::Flee)
    {
        step = senses.offset_to(position).normalize_or_zero() * step.length();
    }
    if leads && senses.habitat.is_clear(senses.position, position + step) {
        senses.habitat.space.wrap(position + step)
    } else {
        position
    }
}

/// Where a target is, if it is still there.
#[inline]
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

#[inline]
pub(crate) fn seek_water(senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    let outcome = make_for_shore(senses, mind);
    if outcome == Outcome::Acts && mind.activity == Activity::Drinking {
        intents.drinkers.push(senses.me.row);
    }
    outcome
}

#[inline]
fn make_for_shore(senses: &Senses, mind: &mut Mind) -> Outcome {
    // One who steps stands at the centre of a cell, however far that is from its edge.
    let slack = if senses.me.species.movement.gait == Gait::Glide { 0.0 } else { senses.habitat.cell * 0.75 };
    let is_at = |shore: Vec2| senses.is_within(shore, senses.me.get(Stock::Water.traits().reach).max(slack));
    match mind.activity {
        Activity::Drinking => Outcome::Acts,
        Activity::SeekingWater if is_at(mind.route.goal) => mind.stay(Activity::Drinking),
        Activity::SeekingWater => mind.keep_going(senses, Activity::SeekingWater),
        _ if !is_in_need(senses.me, Stock::Water) => Outcome::Passes,
        _ => {
            let mut nearest = senses.search(1.0);
            senses.look(senses.scene.ground.shores(senses.place.kind()), &mut nearest, |entry| {
                senses.can_reach(entry.position).then_some((Target::None, entry.row.into()))
            });
            match nearest.found {
                None => Outcome::Passes,
                Some((_, shore)) if is_at(shore) => mind.stay(Activity::Drinking),
                Some((_, shore)) => mind.go(Activity::SeekingWater, senses.route_to(shore)),
            }
        }
    }
}
