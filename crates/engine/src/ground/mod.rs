//! Where things are: the plane, the terrain on it, what can be walked, and how to find neighbours and routes.

pub(crate) mod area;
mod bins;
pub(crate) mod grid;
pub(crate) mod habitat;
pub(crate) mod index;
pub(crate) mod lookout;
pub(crate) mod occupancy;
pub(crate) mod route;
pub(crate) mod shores;
pub(crate) mod space;
pub(crate) mod survey;
pub(crate) mod tenants;
pub(crate) mod terrain;

use glam::Vec2;
use grid::Grid;
use habitat::{Habitat, Zone};
use shores::Shores;
use space::Space;
use terrain::Terrain;

use crate::mechanisms::biomes::Biome;
use crate::model::Model;

/// The terrain with all that follows from it. Species and plants with the same zone share a habitat.
#[derive(Debug)]
pub(crate) struct Ground {
    pub terrain: Terrain,
    pub space: Space,
    pub grid: Grid,
    habitats: Vec<Habitat>,
    shores: Vec<Shores>,
    /// By species: its range and its home among the habitats, and its shores.
    of_species: Vec<[usize; 3]>,
    /// By kind of item: the habitat in which it appears.
    of_items: Vec<Option<usize>>,
    /// By biome that has natives: its cells.
    pub biome_cells: Vec<Vec<u32>>,
}

/// The position of a key in a list, to which it is added if need be.
fn intern<T: PartialEq>(known: &mut Vec<T>, key: T) -> usize {
    known.iter().position(|known| *known == key).unwrap_or_else(|| {
        known.push(key);
        known.len() - 1
    })
}

impl Ground {
    pub fn new(model: &Model, terrain: Terrain) -> Self {
        let space = Space { size: terrain.size().into(), wraps: model.wraps };
        let (mut zones, mut waters): (Vec<Zone>, _) = (Vec::new(), Vec::new());
        let of_species = model.species.iter().map(|species| {
            let [range, home] =
                [species.range, species.home.unwrap_or(species.range)].map(|zone| intern(&mut zones, zone));
            [range, home, intern(&mut waters, (range, &species.drinks))]
        });
        let of_species = of_species.collect();
        let of_items =
            model.items.iter().map(|kind| kind.supply.as_ref().map(|supply| intern(&mut zones, supply.zone)));
        let of_items = of_items.collect();
        let habitats: Vec<Habitat> = zones.iter().map(|&zone| Habitat::new(&terrain, space, zone)).collect();
        let shores = waters.iter().map(|&(range, drinks)| Shores::new(&terrain, &habitats[range], drinks));

        let mut biome_cells = vec![Vec::new(); model.biomes.len()];
        for (cell, &biome) in terrain.biomes.iter().enumerate() {
            if model.biomes.get(usize::from(biome)).is_some_and(|biome| !biome.natives.is_empty()) {
                biome_cells[usize::from(biome)].push(cell as u32);
            }
        }
        Self {
            shores: shores.collect(),
            grid: Grid::of(&terrain),
            terrain,
            space,
            habitats,
            of_species,
            of_items,
            biome_cells,
        }
    }

    /// Where a species can go.
    #[inline]
    pub fn range(&self, species: usize) -> &Habitat {
        &self.habitats[self.of_species[species][0]]
    }

    /// Where a species belongs.
    #[inline]
    pub fn home(&self, species: usize) -> &Habitat {
        &self.habitats[self.of_species[species][1]]
    }

    #[inline]
    pub fn shores(&self, species: usize) -> &Shores {
        &self.shores[self.of_species[species][2]]
    }

    /// Where a kind of item appears, unless it is a carcass.
    pub fn bed(&self, kind: usize) -> Option<&Habitat> {
        self.of_items[kind].map(|habitat| &self.habitats[habitat])
    }

    /// The number of the cell that holds a point.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> usize {
        self.grid.number_at(point)
    }

    pub fn centre_of(&self, cell: usize) -> Vec2 {
        let columns = self.terrain.columns as usize;
        (Vec2::new((cell % columns) as f32, (cell / columns) as f32) + 0.5) * self.terrain.cell
    }

    #[inline]
    pub fn biome_at<'a>(&self, model: &'a Model, point: Vec2) -> Option<&'a Biome> {
        if self.terrain.biomes.is_empty() {
            return None;
        }
        model.biomes.get(usize::from(self.terrain.biomes[self.cell_at(point)]))
    }
}
