//! Plants: they spring up on open ground, regrow, and are gone once eaten bare unless they survive grazing.

use glam::Vec2;

use crate::ledger::{Amount, Flow, Stock};
use crate::model::{MAX_ITEMS, Origin};
use crate::random::Purpose;
use crate::simulation::Simulation;

/// How a kind of plant grows.
#[derive(Clone, Copy, Debug)]
pub struct Plant {
    /// How many there are at the start.
    pub founders: u32,
    /// The food in a new plant, more than none.
    pub new_stock: Amount,
    /// Gained per tick.
    pub regrowth: Amount,
    /// Regrowth stops here.
    pub regrows_to: Amount,
    /// Whether a plant that is eaten bare stays to regrow.
    pub survives_grazing: bool,
    /// Animals overlook a plant that holds less than this.
    pub edible_from: Amount,
    /// How new ones appear, if they do.
    pub spawning: Option<Spawning>,
    /// No more appear while there are this many.
    pub limit: u32,
    /// The steepest ground that it grows on, as rise over run.
    pub max_slope: f32,
}

/// New plants at uniformly random points, whatever others there are.
#[derive(Clone, Copy, Debug)]
pub struct Spawning {
    /// Ticks between spawnings, at least 1.
    pub every: u32,
    /// Plants each time. Fractions add up over spawnings.
    pub count: f64,
}

impl Spawning {
    fn count_at(self, tick: u32) -> u32 {
        let total_after = |spawnings: u32| (f64::from(spawnings) * self.count + 1e-9).floor();
        let spawnings = tick / self.every;
        if tick.is_multiple_of(self.every) {
            (total_after(spawnings) - total_after(spawnings - 1)) as u32
        } else {
            0
        }
    }
}

pub(crate) fn found(simulation: &mut Simulation) {
    for kind in 0..simulation.model.items.len() {
        if let Origin::Plant(plant) = simulation.model.items[kind].origin {
            scatter(simulation, kind, &plant, plant.founders);
        }
    }
}

pub(crate) fn regrow_and_spawn(simulation: &mut Simulation) {
    for kind in 0..simulation.model.items.len() {
        let Origin::Plant(plant) = simulation.model.items[kind].origin else { continue };
        let world = &mut simulation.world;
        let items = &mut world.items[kind];
        let mut regrown = 0i128;
        for (stock, &is_present) in items.stock.iter_mut().zip(&items.is_present) {
            let growth = (plant.regrows_to - *stock).clamp(0, plant.regrowth) * Amount::from(is_present);
            *stock += growth;
            regrown += i128::from(growth);
        }
        world.ledger.post(Stock::Food, Flow::Regrowth, regrown);

        let count = plant.spawning.map_or(0, |spawning| spawning.count_at(world.tick));
        let room = plant.limit.saturating_sub(items.count);
        scatter(simulation, kind, &plant, count.min(room));
    }
}

fn scatter(simulation: &mut Simulation, kind: usize, plant: &Plant, count: u32) {
    if count == 0 {
        return;
    }
    let mut draws = simulation.world.dice(Purpose::Spawn).draws(kind as u64);
    for _ in 0..count {
        let position = simulation.ground.habitat(plant.max_slope).random_point(&mut draws);
        simulation.sow(kind, position);
    }
}

impl Simulation {
    /// Adds a new plant. Returns its id, or `None` if the kind is no plant, is at [`MAX_ITEMS`] or cannot grow there.
    pub fn sow(&mut self, kind: usize, position: Vec2) -> Option<u64> {
        let Origin::Plant(plant) = self.model.items.get(kind)?.origin else { return None };
        if !self.ground.habitat(plant.max_slope).is_open(position)
            || self.world.items[kind].count >= MAX_ITEMS
        {
            return None;
        }
        let id = self.world.new_plant_id();
        self.world.items[kind].add(id, position, plant.new_stock);
        self.world.ledger.post(Stock::Food, Flow::Spawn, plant.new_stock);
        Some(id)
    }
}
