//! Where things are: the plane, the terrain on it, what can be walked, and how to find neighbours and routes.

pub(crate) mod habitat;
pub(crate) mod index;
pub(crate) mod route;
pub(crate) mod shores;
pub(crate) mod space;
pub(crate) mod terrain;

use habitat::Habitat;
use index::Index;
use space::Space;
use terrain::{Cover, Terrain};

use crate::model::{Model, Origin};

/// The terrain with all that follows from it. Species with the same limits share a habitat.
#[derive(Debug)]
pub(crate) struct Ground {
    pub terrain: Terrain,
    pub space: Space,
    /// By greatest slope.
    habitats: Vec<(f32, Habitat)>,
    /// By greatest slope and drinkable water.
    shores: Vec<(f32, Vec<Cover>, Index)>,
}

impl Ground {
    pub fn new(model: &Model, terrain: Terrain) -> Self {
        let space = Space { size: terrain.size().into(), wraps: model.wraps };
        let mut ground = Self { terrain, space, habitats: Vec::new(), shores: Vec::new() };
        let plant_slopes = model.items.iter().filter_map(|kind| match &kind.origin {
            Origin::Plant(plant) => Some(plant.max_slope),
            Origin::Carcass { .. } => None,
        });
        for slope in model.species.iter().map(|species| species.max_slope).chain(plant_slopes) {
            if ground.habitats.iter().all(|(known, _)| *known != slope) {
                ground.habitats.push((slope, Habitat::new(&ground.terrain, space, slope)));
            }
        }
        for species in &model.species {
            let (slope, drinks) = (species.max_slope, &species.drinks);
            if ground.shores.iter().all(|known| (known.0, &known.1) != (slope, drinks)) {
                let shores = shores::index_shores(&ground.terrain, ground.habitat(slope), drinks);
                ground.shores.push((slope, drinks.clone(), shores));
            }
        }
        ground
    }

    /// The habitat for a slope limit that the model names.
    pub fn habitat(&self, max_slope: f32) -> &Habitat {
        let found = self.habitats.iter().find(|(slope, _)| *slope == max_slope);
        &found.expect("a habitat was made for every slope limit in the model").1
    }

    pub fn habitats(&self) -> impl Iterator<Item = &Habitat> {
        self.habitats.iter().map(|(_, habitat)| habitat)
    }

    /// The shore points of a species of the model.
    pub fn shores(&self, species: &crate::model::Species) -> &Index {
        let found =
            self.shores.iter().find(|known| (known.0, &known.1) == (species.max_slope, &species.drinks));
        &found.expect("shores were found for every species in the model").2
    }
}
