//! The current of a biome carries those who are not rooted to the next cell, if that is open to them and free.

use glam::Vec2;

use super::shared::{Context, Mechanism};
use crate::core::{Purpose, RowRef};

const CURRENT: Purpose = Purpose(22);

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// The rank, the animal and its destination.
    carried: Vec<(u64, RowRef, Vec2)>,
}

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        if model.biomes.iter().all(|biome| biome.current == [0; 2]) {
            return;
        }
        let rng = world.rng(CURRENT);
        for (kind, animals) in
            world.animals.iter().enumerate().filter(|&(kind, _)| !model.species[kind].movement.is_rooted)
        {
            for row in animals.living_rows() {
                let (id, position) = (animals.id(row), animals.position[row]);
                if let Some(biome) = model.biome_at(ground, position).filter(|biome| biome.current != [0; 2])
                    && rng.draws(id).chance(biome.current_strength)
                {
                    let shift = Vec2::from(biome.current.map(|cells| cells as f32 * ground.terrain.cell));
                    self.carried.push((
                        rng.rank(id),
                        RowRef::new(kind, row),
                        ground.space.wrap(position + shift),
                    ));
                }
            }
        }
        self.carried.sort_unstable_by_key(|&(rank, ..)| rank);
        for (_, animal, point) in self.carried.drain(..) {
            let range = ground.range(animal.kind());
            let spot = model.species[animal.kind()].movement.gait.spot_at(range, point);
            if range.is_open(point) && world.accounts.occupancy.is_free(spot) {
                world.carry(animal, spot);
                indexes.animals[animal.kind()].invalidate();
            }
        }
    }
}
