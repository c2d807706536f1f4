//! Parts of the world, and finding a spot in them for something new.

use glam::Vec2;

use super::habitat::Habitat;
use super::occupancy::Occupancy;
use super::plane::Space;
use crate::core::Draws;

/// Random points to try before giving up on an area that is mostly blocked or full.
const ATTEMPTS: usize = 2000;

/// A disc or a ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its centre.
    pub centre: Vec2,
    /// Its inner and outer radius.
    pub radii: [f32; 2],
}

impl Area {
    pub(crate) fn contains(self, space: Space, point: Vec2) -> bool {
        (self.radii[0]..=self.radii[1]).contains(&space.offset(self.centre, point).length())
    }

    fn random_point(self, draws: &mut Draws) -> Vec2 {
        self.centre + draws.direction() * draws.between(self.radii.map(|radius| radius * radius)).sqrt()
    }
}

/// A uniformly random open point that is free, within `area` if one is given. `is_centred` asks for the
/// centre of a cell.
pub(crate) fn find_spot(
    habitat: &Habitat,
    occupancy: &Occupancy,
    area: Option<Area>,
    is_centred: bool,
    draws: &mut Draws,
) -> Option<Vec2> {
    if habitat.open_cells() == 0 {
        return None;
    }
    (0..ATTEMPTS).find_map(|_| {
        let point = match area {
            Some(area) => habitat.space.wrap(area.random_point(draws)),
            None => habitat.random_point(draws),
        };
        let spot = if is_centred { habitat.centred(point) } else { point };
        (habitat.is_open(point) && occupancy.is_free(spot)).then_some(spot)
    })
}
