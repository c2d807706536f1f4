//! The agents and the state.
//!
//! An animal must see what those before it did in the same step, so both grids are read through their write
//! buffers, with the `_unbuffered` methods.

use std::any::Any;
use std::cell::Cell;

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::dense_number_grid_2d::DenseNumberGrid2D;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::sparse_object_grid_2d::SparseGrid2D;
use krabmaga::engine::location::Int2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use krabmaga::rand::seq::IndexedRandom;
use krabmaga::rand::{Rng, SeedableRng};
use krabmaga::rand_pcg::Pcg64Mcg;

const SIDE: f64 = 100.0;
const REGROWTH_STEPS: u32 = 10;
const NEIGHBOURS: [(i32, i32); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, PartialEq)]
enum Species {
    Sheep,
    Wolf,
}

struct Rules {
    founders: f64,
    meal: u8,
    fatal_below: f32,
    birth_chance: f64,
}

impl Species {
    fn rules(self) -> Rules {
        match self {
            Self::Sheep => Rules { founders: 1000.0, meal: 5, fatal_below: 1.0, birth_chance: 0.4 },
            Self::Wolf => Rules { founders: 500.0, meal: 13, fatal_below: 0.0, birth_chance: 0.2 },
        }
    }
}

#[derive(Clone, Copy)]
struct Animal {
    id: u32,
    species: Species,
    place: Int2D,
    energy: f32,
    has_starved: bool,
}

impl Agent for Animal {
    fn step(&mut self, state: &mut dyn State) {
        let pasture: &mut Pasture = state.as_any_mut().downcast_mut().expect("the state is a pasture");
        let rules = self.species.rules();
        self.place = pasture.neighbour(self.place);
        self.energy -= 1.0;
        let has_eaten = match self.species {
            Species::Sheep => pasture.graze(self.place),
            Species::Wolf => pasture.hunt(self.place),
        };
        if has_eaten {
            self.energy += f32::from(rules.meal);
        }
        self.has_starved = self.energy < rules.fatal_below;
        if self.has_starved {
            return;
        }
        pasture.put_on_grid(self);
        if pasture.random.random_bool(rules.birth_chance) {
            self.energy /= 2.0;
            pasture.add(self.species, self.place, self.energy);
        }
    }

    fn is_stopped(&mut self, _: &mut dyn State) -> bool {
        self.has_starved
    }
}

/// What `Schedule::dequeue` is handed. It finds the agent by its id alone, and boxing this allocates nothing.
#[derive(Clone)]
struct Nobody;

impl Agent for Nobody {
    fn step(&mut self, _: &mut dyn State) {}
}

pub struct Pasture {
    scale: f64,
    side: i32,
    random: Pcg64Mcg,
    steps_done: u32,
    /// The step at whose end each cell is grown, which saves a pass over timers. Its buffers are never swapped.
    grass: DenseNumberGrid2D<u32>,
    /// The ids of the sheep that have moved in this step. Nobody looks for wolves, so they have no grid.
    /// The dense grid is no faster at 1x, and slower at 10x.
    sheep: SparseGrid2D<u32>,
    next_id: u32,
    /// Agents cannot reach the schedule, so these two wait for the end of the step.
    newborns: Vec<Animal>,
    eaten: Vec<u32>,
}

impl Pasture {
    pub fn new(scale: f64, seed: u64) -> Self {
        let side = (SIDE * scale.sqrt()).round() as i32;
        Self {
            scale,
            side,
            random: Pcg64Mcg::seed_from_u64(seed),
            steps_done: 0,
            grass: DenseNumberGrid2D::new(side, side),
            sheep: SparseGrid2D::new(side, side),
            next_id: 0,
            newborns: Vec::new(),
            eaten: Vec::new(),
        }
    }

    /// The numbers of sheep, wolves and grown cells.
    pub fn census(&self, schedule: &Schedule) -> [usize; 3] {
        let animals = schedule.get_all_events();
        let sheep = animals.iter().filter(|agent| species_of(agent.as_ref()) == Species::Sheep).count();
        let grown = Cell::new(0);
        self.grass.iter_values_unbuffered(|_, &step| {
            grown.set(grown.get() + usize::from(step <= self.steps_done));
        });
        [sheep, animals.len() - sheep, grown.get()]
    }

    fn neighbour(&mut self, place: Int2D) -> Int2D {
        loop {
            let (dx, dy) = NEIGHBOURS[self.random.random_range(0..NEIGHBOURS.len())];
            let (x, y) = (place.x + dx, place.y + dy);
            if (0..self.side).contains(&x) && (0..self.side).contains(&y) {
                return Int2D { x, y };
            }
        }
    }

    fn graze(&mut self, place: Int2D) -> bool {
        let is_grown = self.grass.get_value_unbuffered(&place).is_some_and(|step| step <= self.steps_done);
        if is_grown {
            self.grass.set_value_location(self.steps_done + REGROWTH_STEPS, &place);
        }
        is_grown
    }

    fn hunt(&mut self, place: Int2D) -> bool {
        let flock = self.sheep.get_objects_unbuffered(&place).unwrap_or_default();
        let Some(&prey) = flock.choose(&mut self.random) else { return false };
        self.sheep.remove_object_location(prey, &place);
        self.eaten.push(prey);
        true
    }

    fn put_on_grid(&mut self, animal: &Animal) {
        if animal.species == Species::Sheep {
            self.sheep.set_object_location(animal.id, &animal.place);
        }
    }

    fn add(&mut self, species: Species, place: Int2D, energy: f32) {
        let animal = Animal { id: self.next_id, species, place, energy, has_starved: false };
        self.next_id += 1;
        self.put_on_grid(&animal);
        self.newborns.push(animal);
    }

    fn schedule_newborns(&mut self, schedule: &mut Schedule, time: f32) {
        for animal in self.newborns.drain(..) {
            assert_eq!(animal.id, schedule.agent_ids_counting, "the eaten are dequeued by this id");
            schedule.schedule_repeating(Box::new(animal), time, animal.species as i32 * PLACES);
        }
    }
}

/// Each species has a band of this many orderings in the schedule, and the sheep's comes first.
const PLACES: i32 = 1 << 30;

fn species_of(agent: &dyn Agent) -> Species {
    agent.downcast_ref::<Animal>().expect("only animals are scheduled").species
}

impl State for Pasture {
    fn init(&mut self, schedule: &mut Schedule) {
        for x in 0..self.side {
            for y in 0..self.side {
                let is_grown = self.random.random_bool(0.5);
                let step = if is_grown { 0 } else { self.random.random_range(1..=REGROWTH_STEPS) };
                self.grass.set_value_location(step, &Int2D { x, y });
            }
        }
        for species in [Species::Sheep, Species::Wolf] {
            let rules = species.rules();
            for _ in 0..(rules.founders * self.scale).round() as u32 {
                let [x, y] = [(); 2].map(|()| self.random.random_range(0..self.side));
                let energy = self.random.random_range(1..=2 * rules.meal);
                self.add(species, Int2D { x, y }, energy.into());
            }
        }
        self.schedule_newborns(schedule, 0.0);
    }

    /// The schedule has no shuffle of its own, so every ordering is drawn afresh within its band.
    fn before_step(&mut self, schedule: &mut Schedule) {
        for (_, priority) in schedule.events.iter_mut() {
            priority.ordering = priority.ordering / PLACES * PLACES + self.random.random_range(0..PLACES);
        }
    }

    fn after_step(&mut self, schedule: &mut Schedule) {
        // Newborns go first, since some of them have been eaten.
        self.schedule_newborns(schedule, schedule.time + 1.0);
        for id in self.eaten.drain(..) {
            schedule.dequeue(Box::new(Nobody), id);
        }
        self.steps_done += 1;
    }

    fn update(&mut self, _: u64) {
        self.sheep.lazy_update();
    }

    fn reset(&mut self) {
        *self = Self::new(self.scale, self.random.random());
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}
