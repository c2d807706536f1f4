//! Conditions that start a rule, each with the direction of what set it off.

use glam::Vec2;

use super::senses::Senses;
use crate::model::Trigger;

impl Senses<'_> {
    /// If a trigger holds, the direction that the animal turns to face. `bumps` has a bit for each side.
    pub fn stimulus(&self, trigger: &Trigger, bumps: u8) -> Option<Vec2> {
        match trigger {
            Trigger::Sees { species, items } => {
                let mut nearest = self.search(1.0);
                self.look_for_animals(species, &mut nearest, |_| true);
                self.look_for_items(items.iter().copied(), &mut nearest, |_| true);
                nearest.found.map(|(_, position)| self.offset_to(position).normalize_or(self.heading()))
            }
            Trigger::Bumps(side) => (bumps & side.bit() != 0).then(|| side.direction()),
            Trigger::Low(stock, level) => {
                self.stock(*stock).filter(|held| held < level).map(|_| self.heading())
            }
            Trigger::Born => (self.me.age() <= 1).then(|| self.heading()),
        }
    }
}
