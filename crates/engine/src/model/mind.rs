//! Minds: an ordered list of rules for each species.

use glam::Vec2;
use strum::VariantArray;

use crate::core::{Amount, Stock};

/// The most rules in one mind.
pub const MAX_RULES: usize = u16::BITS as usize;

/// What a rule makes an animal do. Each behaviour has its own condition and its own end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behaviour {
    /// Run from the nearest enemy, while one is in sight.
    Flee,
    /// Find a partner, walk to it and mate.
    Mate,
    /// When hungry, go to the nearest food, kill it if it lives, and eat until full.
    Eat,
    /// When thirsty, go to the nearest shore and drink until full.
    Drink,
    /// Wander, after its leader if it has one.
    Explore,
    /// Move in a new random direction, again and again.
    Jitter,
    /// Go straight on, and turn away from walls.
    Coast,
    /// Stay still.
    Rest,
    /// Play a tape in a loop.
    Play {
        /// The tape gene.
        gene: usize,
        /// Ticks for each instruction. Fewer than 1 count as 1.
        pace: f32,
    },
}

/// One line of a mind.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// What it does.
    pub behaviour: Behaviour,
    /// What must hold for it to start, beyond the behaviour's own condition.
    pub trigger: Option<Trigger>,
    /// A locus, and the least value with which an animal has this rule at all: an instinct.
    pub instinct: Option<(usize, f32)>,
    /// The ticks after which it ends, if it has not ended already.
    pub time_limit: Option<f32>,
    /// Bit `n` is set if rule `n` may interrupt this one. Between two rules that both have triggers, that
    /// happens only in the tick in which the trigger comes to hold, so the latest trigger wins.
    pub interrupted_by: u16,
}

impl Rule {
    /// Whether it needs to know for how long it has been in force, and how the animal faced at its start.
    #[inline]
    pub(crate) fn keeps_count(&self) -> bool {
        self.time_limit.is_some() || matches!(self.behaviour, Behaviour::Play { .. })
    }
}

/// What must hold for a rule to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// It sees one of these species or kinds of item.
    Sees {
        /// Positions in the model's species.
        species: Vec<usize>,
        /// Positions in the model's items.
        items: Vec<usize>,
    },
    /// Its last instruction ran into something on this side.
    Bumps(Side),
    /// A meter is under a level.
    Low(Stock, Amount),
    /// This is its first tick.
    Born,
}

/// A side of the world, or of an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Side {
    North,
    South,
    East,
    West,
}

impl Side {
    pub(crate) fn direction(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X][self as usize]
    }

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}
