//! A run in progress: the rules, the ground, the state, and working memory.

use std::fmt;

use crate::animals::{ColumnTask, Place};
use crate::claims::Claims;
use crate::events::Events;
use crate::ground::Ground;
use crate::ground::index::Index;
use crate::ground::terrain::Terrain;
use crate::mechanisms::body::Needs;
use crate::mechanisms::mind::Intents;
use crate::mechanisms::{arrival, genetics, plants};
use crate::model::{Ending, MAX_TICKS, Model, Origin};
use crate::world::World;

/// Whether a simulation keeps [`Events`]. It makes no difference to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Observing {
    /// Head counts and the state only.
    Counts,
    /// Each birth and death as well.
    Events,
}

/// Why a run cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The model's [`Ending`] has come.
    Extinction,
    /// The number of animals, carcasses or ticks is at its limit.
    Limit,
}

/// Why a model cannot run on a terrain, or from a saved state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The named animal or plant has no ground that is dry, free and gentle enough.
    NoGround(String),
    /// The edges wrap, but the terrain has obstacles.
    ObstaclesWithWrapping,
    /// The saved state was not made with this model.
    StateMismatch,
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGround(name) => write!(formatter, "the map has no ground on which `{name}` can stand"),
            Self::ObstaclesWithWrapping => {
                formatter.write_str("edges can wrap only on a map without obstacles")
            }
            Self::StateMismatch => formatter.write_str("the saved state does not belong to this model"),
        }
    }
}

impl std::error::Error for SetupError {}

/// Where animals and items were when the tick began.
#[derive(Debug)]
pub(crate) struct Indexes {
    pub animals: Vec<Index>,
    pub items: Vec<Index>,
}

/// Memory that a tick works in. Only its capacity carries over.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// By species and chunk.
    pub intents: Vec<Vec<Intents>>,
    /// By species and chunk.
    pub needs: Vec<Vec<Needs>>,
    /// For parallel work that reports nothing.
    pub unit: Vec<()>,
    pub claims: Claims,
    pub places: Vec<Place>,
}

/// A run in progress.
#[derive(Debug)]
pub struct Simulation {
    pub(crate) model: Model,
    pub(crate) ground: Ground,
    pub(crate) world: World,
    pub(crate) indexes: Indexes,
    pub(crate) scratch: Scratch,
    pub(crate) events: Option<Events>,
}

impl Simulation {
    /// Places the founders. The terrain must have at least one cell, and a height and a cover for each.
    pub fn start(
        model: Model,
        terrain: Terrain,
        seed: u64,
        observing: Observing,
    ) -> Result<Self, SetupError> {
        let world = World::empty(&model, seed);
        let mut simulation = Self::assemble(model, terrain, world, observing)?;
        plants::found(&mut simulation);
        arrival::found(&mut simulation);
        Ok(simulation)
    }

    /// Goes on from a state that [`Self::world`] gave under the same model and terrain.
    pub fn resume(
        model: Model,
        terrain: Terrain,
        mut world: World,
        observing: Observing,
    ) -> Result<Self, SetupError> {
        if !fits(&model, &mut world) {
            return Err(SetupError::StateMismatch);
        }
        for (species, animals) in model.species.iter().zip(&mut world.animals) {
            animals.gene_effects = Default::default();
            (0..animals.rows()).for_each(|row| genetics::express(species, model.evolution, animals, row));
        }
        world.items.iter_mut().for_each(|items| items.is_indexed = false);
        Self::assemble(model, terrain, world, observing)
    }

    fn assemble(
        model: Model,
        terrain: Terrain,
        world: World,
        observing: Observing,
    ) -> Result<Self, SetupError> {
        let ground = Ground::new(&model, terrain);
        if model.wraps && ground.habitats().any(|habitat| habitat.has_obstacles()) {
            return Err(SetupError::ObstaclesWithWrapping);
        }
        let plants = model.items.iter().filter_map(|kind| match &kind.origin {
            Origin::Plant(plant) => Some((&kind.name, plant.max_slope)),
            Origin::Carcass { .. } => None,
        });
        for (name, slope) in
            model.species.iter().map(|species| (&species.name, species.max_slope)).chain(plants)
        {
            if ground.habitat(slope).open_cells() == 0 {
                return Err(SetupError::NoGround(name.clone()));
            }
        }
        let empty = Index::new(ground.space);
        let indexes = Indexes {
            animals: vec![empty.clone(); model.species.len()],
            items: vec![empty; model.items.len()],
        };
        let mut scratch = Scratch::default();
        scratch.intents.resize_with(model.species.len(), Vec::new);
        scratch.needs.resize_with(model.species.len(), Vec::new);
        let events = (observing == Observing::Events).then(Events::default);
        Ok(Self { model, ground, world, indexes, scratch, events })
    }

    /// The rules.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The map.
    pub fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }

    /// The state, which is all that a checkpoint has to hold.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What happened in the latest tick, if events are being observed.
    pub fn events(&self) -> Option<&Events> {
        self.events.as_ref()
    }

    /// Why the run cannot go on, if it cannot.
    pub fn stop(&self) -> Option<Stop> {
        let mut present = self.world.tallies.iter().filter(|tally| tally.ever_lived() > 0).peekable();
        let is_extinct = match self.model.ending {
            Ending::LastAnimal => present.peek().is_some() && self.world.alive() == 0,
            Ending::AnySpecies => present.any(|tally| tally.alive() == 0),
            Ending::Never => false,
        };
        if self.world.has_overflowed || self.world.tick >= MAX_TICKS {
            Some(Stop::Limit)
        } else {
            is_extinct.then_some(Stop::Extinction)
        }
    }
}

/// Whether a state has the species, columns and loci that a model expects.
fn fits(model: &Model, world: &mut World) -> bool {
    struct SameLength(usize, bool);

    impl ColumnTask for SameLength {
        fn apply<T: Copy>(&mut self, column: &mut Vec<T>) {
            self.1 &= column.is_empty() || column.len() == self.0;
        }
    }

    let species_fit = model.species.iter().zip(&mut world.animals).all(|(species, animals)| {
        let mut lengths = SameLength(animals.rows(), true);
        animals.for_each_column(&mut lengths);
        let has = |is_used: bool, length: usize| length == if is_used { animals.rows() } else { 0 };
        lengths.1
            && animals.genes.len() == species.loci.len()
            && has(species.mating.is_some(), animals.breeding.len())
            && has(species.packs.is_some(), animals.pack.len())
            && species
                .meters
                .iter()
                .zip(&animals.stocks)
                .all(|(meter, stock)| has(meter.is_some(), stock.len()))
            && animals.stage.iter().all(|&stage| usize::from(stage) < species.life_cycle.stages.len())
    });
    species_fit && world.animals.len() == model.species.len() && world.items.len() == model.items.len()
}
