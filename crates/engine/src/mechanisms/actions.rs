//! What acts cost: food, and ticks in which nothing else can be done.

use glam::Vec2;

use crate::animals::Place;
use crate::ground::Ground;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::mind::Memory;
use crate::model::Model;
use crate::squad::Set;
use crate::traits::{Individual, Trait};
use crate::world::World;

/// A kind of act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// A step, or a tick's gliding, that ends on land.
    Walk,
    /// The same in water.
    Swim,
    /// A strike at prey.
    Attack,
    /// A bite or a gulp.
    Eat,
    /// Giving birth, or dividing.
    Breed,
}

/// The price of one kind of act.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    /// Food spent each time.
    pub cost: Amount,
    /// Ticks until the animal can act again, at least 1.
    pub duration: f32,
    /// The least and greatest distance at which it attacks, eats or places its young, if not the usual.
    pub range: Option<[f32; 2]>,
}

impl Action {
    /// Free and instant.
    pub const FREE: Self = Self { cost: 0, duration: 1.0, range: None };

    /// Takes the price from one animal. Returns the food spent.
    #[inline(always)]
    pub(crate) fn charge(&self, me: Individual, food: Option<&mut Amount>, memory: &mut Memory) -> Amount {
        if self.cost == 0 && self.duration <= 1.0 {
            return 0;
        }
        memory.busy_until = memory.busy_until.max(self.end(me));
        food.map_or(0, |held| {
            let spent = self.cost.min(*held);
            *held -= spent;
            spent
        })
    }

    /// The first tick in which an animal that begins it now can act again.
    #[inline(always)]
    pub(crate) fn end(&self, me: Individual) -> u32 {
        me.tick + me.whole_ticks(self.duration)
    }
}

/// A species' prices, by [`Act`].
#[derive(Clone, Copy, Debug)]
pub struct Actions {
    /// In the order of [`Act`].
    pub prices: [Action; 5],
    /// Whether it has to stand still to strike, or strikes on the run.
    pub stands_to_attack: bool,
    /// How many times its [`Trait::Damage`] one strike does.
    pub blows_per_strike: f32,
}

impl Actions {
    #[inline]
    pub(crate) fn of(&self, act: Act) -> &Action {
        &self.prices[act as usize]
    }

    /// Whether moving costs anything beyond its tick.
    #[inline]
    pub(crate) fn has_priced_moves(&self) -> bool {
        [Act::Walk, Act::Swim].iter().any(|&act| *self.of(act) != Action::FREE)
    }

    /// Whether any act lasts beyond its tick.
    #[inline]
    pub(crate) fn has_long_acts(&self) -> bool {
        self.prices.iter().any(|price| price.duration > 1.0)
    }

    /// The price of a move that ends at a point.
    #[inline]
    pub(crate) fn of_move(&self, ground: &Ground, end: Vec2) -> &Action {
        self.of(if ground.terrain.cover[ground.cell_at(end)].is_water() { Act::Swim } else { Act::Walk })
    }
}

/// The least and greatest distance from which an animal attacks or eats.
#[inline]
pub(crate) fn range(me: Individual, act: Act) -> [f32; 2] {
    me.species.actions.of(act).range.unwrap_or_else(|| [0.0, me.get(Trait::FoodReach)])
}

/// Whether the biome at a point allows an act.
#[inline]
pub(crate) fn is_allowed(model: &Model, ground: &Ground, point: Vec2, act: Act) -> bool {
    ground.biome_at(model, point).is_none_or(|biome| !biome.forbids.contains(&act))
}

/// Those of a set who stand where an act is allowed.
#[inline(always)]
pub(crate) fn allowed(model: &Model, ground: &Ground, first: Individual, set: Set, act: Act) -> Set {
    if ground.terrain.biomes.is_empty() {
        set
    } else {
        set.those(|at| is_allowed(model, ground, first.animals.position[first.row + at], act))
    }
}

/// Those of a set who are not busy with an earlier act. `memories` are the squad's.
#[inline(always)]
pub(crate) fn free(first: Individual, set: Set, memories: &[Memory]) -> Set {
    if first.species.actions.has_long_acts() {
        set.those(|at| first.tick >= memories[at].busy_until)
    } else {
        set
    }
}

/// Makes an animal pay for an act.
#[inline]
pub(crate) fn charge(model: &Model, world: &mut World, animal: Place, act: Act) {
    let (me, row) = (world.individual(model, animal), animal.row());
    let price = me.species.actions.of(act);
    if price.cost == 0 && price.duration <= 1.0 {
        return;
    }
    let (mut food, mut memory) = (me.stock(Stock::Food), me.animals.memory[row]);
    let spent = price.charge(me, food.as_mut(), &mut memory);
    let animals = &mut world.animals[animal.kind()];
    animals.memory[row] = memory;
    food.into_iter().for_each(|food| animals.stocks[Stock::Food as usize][row] = food);
    world.ledger.post(Stock::Food, Flow::Effort, -spent);
}
