//! A run in progress: the rules, the ground, the state, and working memory.

use std::fmt;

use glam::Vec2;

use crate::animals::Place;
use crate::claims::Claims;
use crate::events::Events;
use crate::ground::Ground;
use crate::ground::occupancy::Occupancy;
use crate::ground::terrain::Terrain;
use crate::indexes::Indexes;
use crate::ledger::Amount;
use crate::mechanisms::arrival::Arrival;
use crate::mechanisms::biomes::Native;
use crate::mechanisms::birth::Labour;
use crate::mechanisms::body::Needs;
use crate::mechanisms::commands::Command;
use crate::mechanisms::exchange::Meetings;
use crate::mechanisms::generations::Adults;
use crate::mechanisms::inheritance::Zygote;
use crate::mechanisms::mating::Couples;
use crate::mechanisms::mind::{Intents, Requests};
use crate::mechanisms::passing::Passers;
use crate::mechanisms::resources::Form;
use crate::mechanisms::tapes::Tape;
use crate::mechanisms::{arrival, flood, resources, tapes};
use crate::model::{Ending, MAX_ITEMS, MAX_TICKS, Model};
use crate::phenotypes;
use crate::rounds::{Agenda, Round};
use crate::snapshot::{Snapshot, SnapshotError};
use crate::tidy::Renumbering;
use crate::world::{Extremes, World};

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

/// Why a model cannot run on a terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The named animal or plant has no ground that is dry, free and gentle enough.
    NoGround(String),
    /// There is no room for all the founders of the named animal or plant.
    NoRoom(String),
    /// The named field would have more than [`MAX_ITEMS`] cells.
    FieldTooLarge(String),
    /// The edges wrap, but the terrain has obstacles.
    ObstaclesWithWrapping,
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGround(name) => write!(formatter, "the map has no ground on which `{name}` can stand"),
            Self::NoRoom(name) => write!(formatter, "there is no room for all the founders of `{name}`"),
            Self::FieldTooLarge(name) => {
                write!(formatter, "the field `{name}` would have over {MAX_ITEMS} cells")
            }
            Self::ObstaclesWithWrapping => {
                formatter.write_str("edges can wrap only on a map without obstacles")
            }
        }
    }
}

impl std::error::Error for SetupError {}

/// Memory that a tick works in. Only its capacity carries over.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// By species and chunk.
    pub intents: Vec<Vec<Intents>>,
    /// By species and chunk.
    pub needs: Vec<Vec<Needs>>,

    /// By species: what its rounds have left for the end of the tick.
    pub requests: Vec<Requests>,
    pub agenda: Agenda,
    pub round: Round,

    pub claims: Claims,
    /// For items, while `claims` holds those on animals.
    pub bites: Claims,

    /// By chunk.
    pub couples: Vec<Couples>,
    pub adults: Adults,
    pub meetings: Meetings,
    /// Each with its rank.
    pub natives: Vec<(u64, Native)>,
    /// Those whom a current carries: rank, animal and destination.
    pub carried: Vec<(u64, Place, Vec2)>,
    pub labours: Vec<Labour>,
    pub arrivals: Vec<Arrival>,
    pub zygote: Zygote,
    /// Hunters that follow their prey, each with the end of its run and the run itself.
    pub swerves: Vec<(Place, Vec2, Vec2)>,
    /// By species: the row of the mother of each who has come in this tick, as far as the last one born.
    pub mothers: Vec<Vec<u32>>,
    pub renumbering: Renumbering,
    /// Those who may feed in passing in this round.
    pub passers: Vec<Passers>,
    /// By chunk: the rows that have stepped to a cell that may be contested.
    pub steps: Vec<Vec<usize>>,
    /// By chunk: the rows that have entered a new age stage.
    pub grown: Vec<Vec<usize>>,
    /// By chunk: the greatest value of a trait.
    pub ceilings: Vec<f32>,
    /// By chunk: a sum for the ledger.
    pub totals: Vec<Amount>,
}

/// A run in progress.
#[derive(Debug)]
pub struct Simulation {
    pub(crate) model: Model,
    pub(crate) ground: Ground,
    pub(crate) world: World,
    /// By species and tape gene: the tape of all when genes do not vary or do not act.
    pub(crate) standard_tapes: Vec<Vec<Tape>>,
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
        let mut simulation = Self::assemble(model, terrain, world, observing);
        simulation.check_ground()?;
        resources::found(&mut simulation)?;
        arrival::found(&mut simulation)?;
        simulation.note_extremes();
        Ok(simulation)
    }

    /// Goes on from a snapshot that was taken under the same model and terrain.
    pub fn resume(
        mut model: Model,
        mut terrain: Terrain,
        snapshot: &Snapshot,
        observing: Observing,
    ) -> Result<Self, SnapshotError> {
        let mut world = World::load(&model, snapshot)?;
        model.adopt(world.variant);
        phenotypes::express_all(&model, &mut world);
        if world.sea_level > 0.0 {
            flood::cover(&model, &mut terrain, world.sea_level);
        }
        Ok(Self::assemble(model, terrain, world, observing))
    }

    fn assemble(model: Model, terrain: Terrain, mut world: World, observing: Observing) -> Self {
        world.occupancy =
            if model.one_per_cell { Occupancy::exclusive(&terrain) } else { Occupancy::default() };
        for animals in &mut world.animals {
            animals.seed = world.seed;
            animals.living_rows().for_each(|row| world.occupancy.set_taken(animals.position[row], true));
        }
        for (_, items) in model.items.iter().zip(&world.items).filter(|(kind, _)| kind.form != Form::Field) {
            items.present_rows().for_each(|row| world.occupancy.set_taken(items.position[row], true));
        }
        let ground = Ground::new(&model, terrain);
        let mut scratch = Scratch::default();
        scratch.intents.resize_with(model.species.len(), Vec::new);
        scratch.mothers.resize_with(model.species.len(), Vec::new);
        scratch.needs.resize_with(model.species.len(), Vec::new);
        scratch.requests.resize_with(model.species.len(), Requests::default);
        Self {
            indexes: Indexes::new(&model, ground.space, ground.terrain.cell),
            standard_tapes: tapes::standards(&model, world.seed),
            events: (observing == Observing::Events).then(Events::default),
            model,
            ground,
            world,
            scratch,
        }
    }

    fn check_ground(&self) -> Result<(), SetupError> {
        for (kind, species) in self.model.species.iter().enumerate() {
            if self.model.wraps && self.ground.home(kind).has_obstacles() {
                return Err(SetupError::ObstaclesWithWrapping);
            }
            if species.founders.count > 0 && self.ground.home(kind).open_cells() == 0 {
                return Err(SetupError::NoGround(species.name.clone()));
            }
        }
        for (kind, item) in self.model.items.iter().enumerate() {
            let is_needed =
                item.form == Form::Field || item.supply.as_ref().is_some_and(|supply| supply.founders > 0);
            if is_needed && self.ground.bed(kind).is_some_and(|bed| bed.open_cells() == 0) {
                return Err(SetupError::NoGround(item.name.clone()));
            }
            if item.form == Form::Field && self.ground.terrain.cover.len() > MAX_ITEMS as usize {
                return Err(SetupError::FieldTooLarge(item.name.clone()));
            }
        }
        Ok(())
    }

    pub(crate) fn note_extremes(&mut self) {
        let species = self.model.species.len();
        for kind in (0..species + self.model.items.len()).filter(|_| self.events.is_some()) {
            let count = kind
                .checked_sub(species)
                .map_or_else(|| self.world.tallies[kind].alive(), |item| self.standing_crop(item));
            let now = Extremes::of(count, self.world.tick);
            match self.world.extremes.get_mut(kind) {
                Some(extremes) => extremes.include(now),
                None => self.world.extremes.push(now),
            }
        }
    }

    /// The rules in force.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The map, with any ground that the sea has taken.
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

    /// Lets the run go on past any extinction, as if its model's [`Ending`] were never.
    pub fn lift_ending(&mut self) {
        self.model.ending = Ending::Never;
    }

    /// Why the run cannot go on, if it cannot.
    pub fn stop(&self) -> Option<Stop> {
        let tallies = self.model.species.iter().zip(&self.world.tallies);
        let mut present =
            tallies.filter(|(species, tally)| !species.is_plant && tally.ever_lived() > 0).peekable();
        let is_extinct = match self.model.ending {
            Ending::LastAnimal => present.peek().is_some() && present.all(|(_, tally)| tally.alive() == 0),
            Ending::AnySpecies => present.any(|(_, tally)| tally.alive() == 0),
            Ending::Never => false,
        };
        let mut schedule = self.model.schedule.iter();
        let is_extinct = is_extinct
            && !schedule.any(|entry| {
                matches!(entry.command, Command::Release { .. }) && entry.is_to_come(self.world.tick)
            });
        if self.world.has_overflowed || self.world.tick >= MAX_TICKS {
            Some(Stop::Limit)
        } else {
            is_extinct.then_some(Stop::Extinction)
        }
    }
}
