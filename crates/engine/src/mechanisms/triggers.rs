//! Conditions that start a rule, each with the direction of what set it off.

use glam::Vec2;

use crate::ledger::{Amount, Stock};
use crate::mechanisms::senses::Senses;

/// A side of the world, or of an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Side {
    North,
    South,
    East,
    West,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub(crate) fn direction(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X][self as usize]
    }

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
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

impl Trigger {
    /// If the trigger holds, the direction that the animal turns to face. `bumps` has a bit for each side.
    pub(crate) fn stimulus(&self, senses: &Senses, bumps: u8) -> Option<Vec2> {
        match self {
            Self::Sees { species, items } => {
                let mut nearest = senses.search(1.0);
                senses.look_for_animals(species, &mut nearest, |_| true);
                senses.look_for_items(items.iter().copied(), &mut nearest, |_| true);
                nearest.found.map(|(_, position)| senses.offset_to(position).normalize_or(senses.heading()))
            }
            Self::Bumps(side) => (bumps & side.bit() != 0).then(|| side.direction()),
            Self::Low(stock, level) => {
                senses.me.stock(*stock).filter(|held| held < level).map(|_| senses.heading())
            }
            Self::Born => (senses.me.age() <= 1).then(|| senses.heading()),
        }
    }
}
