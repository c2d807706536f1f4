//! What acts cost: food, and ticks in which nothing else can be done.

use glam::Vec2;

use crate::core::Amount;
use crate::space::Ground;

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
