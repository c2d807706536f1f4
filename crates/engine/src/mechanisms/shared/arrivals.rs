//! How animals come from outside: as founders, as immigrants, or by release.

use glam::Vec2;

use super::new_rows::Nursery;
use crate::core::{Draws, Purpose, blocks};
use crate::model::{Founders, Gait, Model, Newcomer};
use crate::space::{Area, Ground, find_spot};
use crate::state::{Arrival, Descent, World};

/// Working memory for bringing animals in.
#[derive(Debug, Default)]
pub(crate) struct Arrivals(Nursery);

impl Arrivals {
    /// Places the founders of a species. Returns whether all found room.
    pub fn found(&mut self, model: &Model, ground: &Ground, world: &mut World, kind: usize) -> bool {
        let Founders { count, area, .. } = model.species[kind].founders;
        let mut draws = world.rng(Purpose::PLACEMENT).draws(kind as u64);
        for block in blocks(0..count as usize) {
            for _ in block {
                let Some(spot) = find_home_spot(model, ground, world, kind, area, &mut draws) else {
                    return false;
                };
                world.occupancy.set_taken(spot, true);
                self.0.waiting.push(Arrival { spot, descent: Descent::Founder, stocks: [None; 2] });
            }
            self.0.add_rows(model, ground, world, kind, &Newcomer::default());
        }
        world.tallies[kind].founders = count.into();
        true
    }

    /// Adds an animal at a point, unless it cannot stand there or the world is full. Returns its id.
    pub fn admit(
        &mut self,
        model: &Model,
        ground: &Ground,
        world: &mut World,
        kind: usize,
        point: Vec2,
        (descent, newcomer): (Descent, &Newcomer),
    ) -> Option<u64> {
        let range = ground.range(kind);
        let spot = model.species[kind].movement.gait.spot_at(range, point);
        if !range.is_open(point) || !world.occupancy.is_free(spot) {
            return None;
        }
        if world.alive() >= model.max_animals.into() {
            world.has_overflowed = true;
            return None;
        }
        world.tallies[kind].arrived += 1;
        world.occupancy.set_taken(spot, true);
        self.0.waiting.push(Arrival { spot, descent, stocks: newcomer.stocks });
        self.0.add_rows(model, ground, world, kind, newcomer);
        Some(world.last_id())
    }
}

/// A random free point of a species' home.
pub(crate) fn find_home_spot(
    model: &Model,
    ground: &Ground,
    world: &World,
    kind: usize,
    area: Option<Area>,
    draws: &mut Draws,
) -> Option<Vec2> {
    find_spot(
        ground.home(kind),
        &world.occupancy,
        area,
        model.species[kind].movement.gait != Gait::Glide,
        draws,
    )
}
