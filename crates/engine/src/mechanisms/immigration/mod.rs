//! Immigration: animals come from outside, to random points of their home.

use super::shared::arrivals::{Arrivals, find_home_spot};
use super::shared::{Context, Mechanism};
use crate::core::{Cycle, Purpose};
use crate::model::{Newcomer, Parameters};
use crate::state::Descent;

const IMMIGRATION: Purpose = Purpose(20);

/// How many of a species come, and when.
#[derive(Clone, Copy, Debug)]
pub struct Immigration {
    /// When they may.
    pub cycle: Cycle,
    /// The probability that any come.
    pub chance: f32,
    /// How many come. A fraction is rounded up with that probability.
    pub count: f32,
}

impl Parameters for Immigration {}

#[derive(Debug, Default)]
pub(crate) struct Stages(Arrivals);

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, ground, world, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(&Immigration { cycle, chance, count }) = species.get() else { continue };
            let mut draws = world.rng(IMMIGRATION).draws(kind as u64);
            let parties = draws.round(cycle.count_in(world.tick) as f64 * f64::from(chance));
            for _ in 0..draws.round(f64::from(parties) * f64::from(count)) {
                let Some(spot) = find_home_spot(model, ground, world, kind, None, &mut draws) else { break };
                let population = &mut world.population(model, ground, kind);
                if self.0.admit(population, spot, (Descent::Immigrant, &Newcomer::default())).is_none() {
                    break;
                }
            }
        }
    }
}
