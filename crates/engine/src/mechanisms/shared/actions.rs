//! Where acts are allowed, how far they reach, and paying for them.

use glam::Vec2;

use crate::core::{Amount, RowSet};
use crate::model::{Act, Action, Model, Trait};
use crate::space::Ground;
use crate::state::{Individual, Memory};

/// The least and greatest distance from which an animal attacks or eats.
#[inline]
pub(crate) fn range(me: Individual, act: Act) -> [f32; 2] {
    me.species.actions.of(act).range.unwrap_or_else(|| [0.0, me.get(Trait::FoodReach)])
}

/// Whether the biome at a point allows an act.
#[inline]
pub(crate) fn is_allowed(model: &Model, ground: &Ground, point: Vec2, act: Act) -> bool {
    model.biome_at(ground, point).is_none_or(|biome| !biome.forbids.contains(&act))
}

/// Those of a set who stand where an act is allowed. `positions` begin with the block's.
#[inline(always)]
pub(crate) fn allowed(model: &Model, ground: &Ground, positions: &[Vec2], set: RowSet, act: Act) -> RowSet {
    if !model.biomes.iter().any(|biome| biome.forbids.contains(&act)) {
        set
    } else {
        set.those(|at| is_allowed(model, ground, positions[at], act))
    }
}

/// Those of a set who are not busy with an earlier act. `memories` are the block's.
#[inline(always)]
pub(crate) fn free(first: Individual, set: RowSet, memories: &[Memory]) -> RowSet {
    if first.species.actions.has_long_acts() {
        set.those(|at| first.tick >= memories[at].busy_until)
    } else {
        set
    }
}

/// The first tick in which an animal that begins an act now can act again.
#[inline(always)]
pub(crate) fn end(me: Individual, price: &Action) -> u32 {
    me.tick + me.whole_ticks(price.duration)
}

/// Takes the price of an act from one animal. Returns the food spent, which the caller must account for.
#[inline(always)]
pub(crate) fn pay(
    me: Individual,
    act: Act,
    food: Option<&mut Amount>,
    memory: Option<&mut Memory>,
) -> Amount {
    let price = me.species.actions.of(act);
    let Some(memory) = memory.filter(|_| price.cost != 0 || price.duration > 1.0) else { return 0 };
    memory.busy_until = memory.busy_until.max(end(me, price));
    food.map_or(0, |held| {
        let spent = price.cost.min(*held);
        *held -= spent;
        spent
    })
}
