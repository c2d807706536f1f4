//! Biomes: kinds of cell with their own natives, currents and forbidden acts.

use glam::Vec2;

use crate::animals::Place;
use crate::ground::terrain::Cover;
use crate::mechanisms::actions::Act;
use crate::mechanisms::arrival::{self, Descent, Newcomer};
use crate::mechanisms::movement::Gait;
use crate::mechanisms::resources;
use crate::random::Purpose;
use crate::simulation::Simulation;

/// The most biomes in a model: one for each bit of a zone's set.
pub const MAX_BIOMES: usize = u64::BITS as usize;

/// A kind of cell.
#[derive(Clone, Debug)]
pub struct Biome {
    /// For observers only.
    pub name: String,
    /// What its cells are.
    pub cover: Cover,
    /// What springs up in it, each with its probability per cell and tick.
    pub natives: Vec<(Native, f64)>,
    /// The offset, in cells, by which its current carries an animal; none if 0.
    pub current: [i32; 2],
    /// The probability of that in each tick.
    pub current_strength: f32,
    /// What cannot be done while standing in it.
    pub forbids: Vec<Act>,
}

/// Something that springs up by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    /// A position in the model's species.
    Species(usize),
    /// A position in the model's items.
    Item(usize),
}

/// A native that falls on a taken cell is lost.
pub(crate) fn spawn_natives(simulation: &mut Simulation) {
    for biome in 0..simulation.model.biomes.len() {
        let mut draws = simulation.world.dice(Purpose::Natives).draws(biome as u64);
        let cells = simulation.ground.biome_cells[biome].len();
        let mut arrivals = std::mem::take(&mut simulation.scratch.natives);
        for &(native, rate) in &simulation.model.biomes[biome].natives {
            arrivals.extend((0..draws.round((rate * cells as f64) as f32)).map(|_| (draws.bits(), native)));
        }
        // In a random order, since they compete for cells.
        arrivals.sort_unstable_by_key(|&(rank, _)| rank);
        for (_, native) in arrivals.drain(..) {
            let spot =
                simulation.ground.centre_of(draws.pick(&simulation.ground.biome_cells[biome]) as usize);
            match native {
                Native::Species(kind) => {
                    arrival::admit(simulation, kind, spot, &Newcomer::default(), Descent::Immigrant)
                }
                Native::Item(kind) if resources::room(simulation, kind) > 0 => simulation.sow(kind, spot),
                Native::Item(_) => None,
            };
        }
        simulation.scratch.natives = arrivals;
    }
}

/// Currents carry animals, but not plants, to the next cell if it is open to them and free.
pub(crate) fn drift(simulation: &mut Simulation) {
    let Simulation { model, ground, world, indexes, scratch, .. } = simulation;
    if model.biomes.iter().all(|biome| biome.current == [0; 2]) {
        return;
    }
    let dice = world.dice(Purpose::Current);
    let carried = &mut scratch.carried;
    for (kind, animals) in world.animals.iter().enumerate().filter(|&(kind, _)| !model.species[kind].is_plant)
    {
        for row in animals.living_rows() {
            if let Some(biome) =
                ground.biome_at(model, animals.position[row]).filter(|biome| biome.current != [0; 2])
                && dice.draws(animals.id[row]).chance(biome.current_strength)
            {
                let shift = Vec2::from(biome.current.map(|cells| cells as f32 * ground.terrain.cell));
                carried.push((
                    dice.rank(animals.id[row]),
                    Place::new(kind, row),
                    ground.space.wrap(animals.position[row] + shift),
                ));
            }
        }
    }
    carried.sort_unstable_by_key(|&(rank, ..)| rank);
    for (_, animal, point) in carried.drain(..) {
        let range = ground.range(animal.kind());
        let spot = if model.species[animal.kind()].movement.gait == Gait::Glide {
            point
        } else {
            range.centre_of(range.cell_of(point))
        };
        if range.is_open(point) && world.occupancy.is_free(spot) {
            world.carry(animal, spot);
            indexes.animals[animal.kind()].invalidate();
        }
    }
}
