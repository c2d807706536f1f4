//! The natives of a biome spring up on its cells by themselves. One that falls on a taken cell is lost.

use super::shared::arrivals::Arrivals;
use super::shared::{Context, Mechanism, sowing};
use crate::core::Purpose;
use crate::model::{Native, Newcomer};
use crate::state::Descent;

const NATIVES: Purpose = Purpose(21);

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// Each with its rank.
    due: Vec<(u64, Native)>,
    arrivals: Arrivals,
}

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, ground, world, .. }: Context) {
        for (number, biome) in model.biomes.iter().enumerate().filter(|(_, biome)| !biome.natives.is_empty())
        {
            let (cells, mut draws) = (ground.cells_of_biome(number), world.rng(NATIVES).draws(number as u64));
            for &(native, rate) in &biome.natives {
                self.due.extend(
                    (0..draws.round((rate * cells.len() as f64) as f32)).map(|_| (draws.bits(), native)),
                );
            }
            // In a random order, since they compete for cells.
            self.due.sort_unstable_by_key(|&(rank, _)| rank);
            for (_, native) in self.due.drain(..) {
                let spot = ground.centre_of(draws.pick(cells) as usize);
                match native {
                    Native::Species(kind) => self.arrivals.admit(
                        &mut world.population(model, ground, kind),
                        spot,
                        (Descent::Immigrant, &Newcomer::default()),
                    ),
                    Native::Item(kind) if sowing::room(&world.food_web(model), kind) > 0 => {
                        sowing::sow(&mut world.food_web(model), ground, kind, spot)
                    }
                    Native::Item(_) => None,
                };
            }
        }
    }
}
