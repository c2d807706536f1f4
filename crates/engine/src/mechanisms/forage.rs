//! Finding food and water. A target is kept until it is gone, however far the chase leads.

use glam::Vec2;

use crate::animals::Place;
use crate::ledger::Stock;
use crate::mechanisms::mind::{Activity, Mind, Outcome, Target};
use crate::mechanisms::senses::{Nearest, Senses};
use crate::model::Origin;

/// What a species eats.
#[derive(Clone, Debug, Default)]
pub struct Diet {
    /// The plants and carcasses.
    pub items: Vec<usize>,
    /// The species that it kills. Their carcasses belong in `items`.
    pub prey: Vec<usize>,
    /// The share of its sight within which it takes other food, hungry or not, when its target has gone.
    pub second_helping: f32,
}

#[inline]
fn is_in_need(senses: &Senses, stock: Stock) -> bool {
    let held = senses.me.animals.stocks[stock as usize].get(senses.place.row());
    held.is_some_and(|&held| held < senses.me.amount(stock.traits().seek_below))
}

#[inline]
pub(crate) fn seek_food(senses: &Senses, mind: &mut Mind) -> Outcome {
    let is_new = mind.activity == Activity::Idle;
    if is_new && !is_in_need(senses, Stock::Food) {
        return Outcome::Passes;
    }
    let kept = locate(senses, mind.target);
    let radius = senses.sight * if is_new { 1.0 } else { senses.me.species.diet.second_helping };
    let Some((target, position)) = kept.or_else(|| nearest_food(senses, radius)) else {
        return Outcome::Passes;
    };
    mind.target = target;

    if let Target::Animal(_) = target {
        mind.chase(senses, Activity::Hunting, position)
    } else if senses.is_within(position, senses.me.get(Stock::Food.traits().reach)) {
        mind.stay(Activity::Eating)
    } else if kept.is_some() && mind.activity == Activity::SeekingFood {
        mind.keep_going(senses, Activity::SeekingFood)
    } else {
        mind.go(Activity::SeekingFood, senses.route_to(position))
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
            items.is_present[item.row()].then(|| items.position[item.row()])
        }
    };
    position.map(|position| (target, position))
}

fn nearest_food(senses: &Senses, radius: f32) -> Option<(Target, Vec2)> {
    let (scene, diet) = (senses.scene, &senses.me.species.diet);
    let mut nearest = Nearest::within(radius);
    for &kind in &diet.items {
        let items = &scene.world.items[kind];
        let least = match &scene.model.items[kind].origin {
            Origin::Plant(plant) => plant.edible_from.max(1),
            Origin::Carcass { .. } => 1,
        };
        senses.look(&scene.indexes.items[kind], &mut nearest, |entry| {
            let row = entry.row as usize;
            let will_do = items.stock[row] >= least && senses.can_reach(entry.position);
            will_do.then(|| (Target::Item(Place::new(kind, row)), items.id[row]))
        });
    }
    senses.look_for_animals(&diet.prey, &mut nearest, |position| senses.can_reach(position));
    nearest.found
}

#[inline]
pub(crate) fn seek_water(senses: &Senses, mind: &mut Mind) -> Outcome {
    let is_at = |shore: Vec2| senses.is_within(shore, senses.me.get(Stock::Water.traits().reach));
    match mind.activity {
        Activity::Drinking => Outcome::Acts,
        Activity::SeekingWater if is_at(mind.route.goal) => mind.stay(Activity::Drinking),
        Activity::SeekingWater => mind.keep_going(senses, Activity::SeekingWater),
        _ if !is_in_need(senses, Stock::Water) => Outcome::Passes,
        _ => {
            let mut nearest = Nearest::within(senses.sight);
            senses.look(senses.scene.shores, &mut nearest, |entry| {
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
