//! A run in progress: the rules, the ground, the state, and the mechanisms with their working memory.

use std::fmt;
use std::sync::Arc;

use super::flood;
use crate::core::{RowSet, Snapshot, SnapshotError, Stopwatch, Timings};
use crate::mechanisms;
use crate::mechanisms::shared::arrivals::Arrivals;
use crate::mechanisms::shared::{Context, Intents, Mechanism, sowing};
use crate::model::{Command, Ending, Form, LayerKind, MAX_ITEMS, MAX_LAYER_CELLS, MAX_TICKS, Model, Species};
use crate::space::{Ground, Patch, Terrain};
use crate::state::{Agenda, Attribute, ColumnSets, Compaction, Events, Indexes, Round, World};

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
    /// An expression gave [what cannot be used](World::undefined).
    Undefined,
}

/// Why a model cannot run on a terrain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    /// The named animal or plant has no ground that is dry, free and gentle enough.
    NoGround(String),
    /// There is no room for all the founders of the named animal or plant.
    NoRoom(String),
    /// Some founders of the named species are to start in a patch that the map does not have.
    NoPatch(String, Patch),
    /// The named field would have more than [`MAX_ITEMS`] cells.
    FieldTooLarge(String),
    /// The edges wrap, but the terrain has obstacles.
    ObstaclesWithWrapping,
    /// With the named one, the layers would have more than [`MAX_LAYER_CELLS`] cells.
    LayersTooLarge(String),
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGround(name) => write!(formatter, "the map has no ground on which `{name}` can stand"),
            Self::NoRoom(name) => write!(formatter, "there is no room for all the founders of `{name}`"),
            Self::NoPatch(name, patch) => write!(
                formatter,
                "founders of `{name}` start in patch {}, which is not on the map",
                patch.number
            ),
            Self::FieldTooLarge(name) => {
                write!(formatter, "the field `{name}` would have over {MAX_ITEMS} cells")
            }
            Self::LayersTooLarge(name) => {
                write!(formatter, "with `{name}` the layers would have over {MAX_LAYER_CELLS} cells")
            }
            Self::ObstaclesWithWrapping => {
                formatter.write_str("edges can wrap only on a map without obstacles")
            }
        }
    }
}

impl std::error::Error for SetupError {}

/// A terrain with all that has been worked out about it. Runs that share it do not pay for that again.
#[derive(Clone, Debug)]
pub struct SharedGround {
    ground: Arc<Ground>,
    /// The one that it was surveyed for.
    model: Model,
}

impl SharedGround {
    /// Surveys a terrain for a model.
    pub fn new(model: &Model, terrain: Terrain) -> Self {
        Self { ground: Arc::new(model.survey(terrain)), model: model.clone() }
    }

    /// The terrain.
    pub fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }
}

/// A run in progress.
#[derive(Debug)]
pub struct Simulation {
    pub(super) model: Model,
    pub(super) ground: Arc<Ground>,
    pub(super) world: World,
    pub(super) indexes: Indexes,
    pub(super) agenda: Agenda,
    pub(super) round: Round,
    pub(super) compaction: Compaction,
    pub(super) arrivals: Arrivals,
    pub(super) stopwatch: Stopwatch,
    mechanisms: Vec<(&'static str, Box<dyn Mechanism>)>,
    /// By species: the places in that list of those that take turns for it.
    pub(super) in_rounds: Vec<RowSet>,
    intents: Vec<Vec<Intents>>,
}

type Phase = fn(&mut dyn Mechanism, Context, &Round);

/// By species: the columns that its mechanisms add.
fn own_columns(model: &Model) -> Vec<ColumnSets> {
    let all = mechanisms::all();
    let of_species =
        |species: &Species| ColumnSets(all.iter().filter_map(|(_, own)| own.columns(species)).collect());
    model.species.iter().map(of_species).collect()
}

pub(super) fn new_indexes(model: &Model, ground: &Ground) -> Indexes {
    let readers = Attribute::all().into_iter().map(|attribute| attribute.reader).collect();
    Indexes::new(model, ground.space, ground.terrain.cell, readers)
}

impl World {
    /// The world of a snapshot that was taken under a model. Looking at that needs no terrain.
    pub fn load(model: &Model, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        Self::from_snapshot(model, own_columns(model), snapshot)
    }
}

impl Simulation {
    /// Places the founders. The terrain must have at least one cell, and a height and a cover for each.
    pub fn start(
        model: Model,
        terrain: Terrain,
        seed: u64,
        observing: Observing,
    ) -> Result<Self, SetupError> {
        let ground = Arc::new(model.survey(terrain));
        Self::found(model, ground, seed, observing)
    }

    /// The same on a terrain that other runs may use too. One that was surveyed for other habitats is surveyed again.
    pub fn start_on(
        model: Model,
        shared: &SharedGround,
        seed: u64,
        observing: Observing,
    ) -> Result<Self, SetupError> {
        match model.has_ground_of(&shared.model) {
            true => Self::found(model, shared.ground.clone(), seed, observing),
            false => Self::start(model, shared.terrain().clone(), seed, observing),
        }
    }

    fn found(model: Model, ground: Arc<Ground>, seed: u64, observing: Observing) -> Result<Self, SetupError> {
        let world = World::new(&model, seed, own_columns(&model));
        let mut simulation = Self::assemble(model, ground, world, observing);
        simulation.check_ground()?;
        let Self { model, ground, world, .. } = &mut simulation;
        if let Some(kind) =
            (0..model.items.len()).find(|&kind| !sowing::found(&mut world.food_web(model), ground, kind))
        {
            return Err(SetupError::NoRoom(model.items[kind].name.clone()));
        }
        // A layer may read the animals, but those who start in patches have to wait for the layers.
        let waits = |species: &Species| species.patches.is_some() || !species.cohorts.is_empty();
        simulation.place_founders(|species| !waits(species))?;
        if simulation.model.species.iter().any(waits) {
            simulation.place_founders(waits)?;
        }
        simulation.world.note_extremes(&simulation.model);
        simulation.welcome();
        simulation.each_mechanism(|mechanism, context, _| mechanism.found(context));
        if simulation.model.events_close_ticks {
            simulation.carry_out_due_commands();
            simulation.world.forget_extremes();
            simulation.world.note_extremes(&simulation.model);
        }
        Ok(simulation)
    }

    fn place_founders(&mut self, is_due: impl Fn(&Species) -> bool) -> Result<(), SetupError> {
        let Self { model, ground, world, indexes, arrivals, compaction, .. } = self;
        for (kind, species) in model.species.iter().enumerate().filter(|(_, species)| is_due(species)) {
            if !arrivals.found((model, ground), world, indexes, kind) {
                let atlas = world.atlas(model, ground, indexes);
                let lacking = species
                    .cohorts
                    .iter()
                    .filter_map(|own| own.patch)
                    .find(|&patch| atlas.area(patch) == 0.0);
                let name = species.name.clone();
                return Err(match lacking {
                    Some(patch) => SetupError::NoPatch(name, patch),
                    None => SetupError::NoRoom(name),
                });
            }
        }
        compaction.sort(model, world, indexes);
        self.each_mechanism(|mechanism, context, _| mechanism.survey(context));
        Ok(())
    }

    /// Goes on from a snapshot that was taken under the same model and terrain.
    pub fn resume(
        mut model: Model,
        mut terrain: Terrain,
        snapshot: &Snapshot,
        observing: Observing,
    ) -> Result<Self, SnapshotError> {
        let world = World::load(&model, snapshot)?;
        model.adopt(world.variant);
        let mut layers = model.layers.iter().zip(&world.layers);
        if let Some(layer) = layers.position(|(own, values)| own.cell_count(&terrain) != values.len() as u64)
        {
            return Err(SnapshotError::Column(format!("layers.{layer}.values")));
        }
        if world.sea_level > 0.0 {
            flood::cover(&model, &mut terrain, world.sea_level);
        }
        let grids = model
            .layers
            .iter()
            .flat_map(|layer| if let LayerKind::Given(all) = &layer.kind { &all[..] } else { &[] });
        if grids
            .into_iter()
            .any(|own| terrain.grids.get(own.grid).is_none_or(|grid| grid.len() != terrain.cover.len()))
        {
            return Err(SnapshotError::Column("layers".to_owned()));
        }
        let ground = Arc::new(model.survey(terrain));
        Ok(Self::assemble(model, ground, world, observing))
    }

    /// Finds which mechanisms each species has in its rounds, under the rules in force.
    pub(super) fn note_turns(&mut self) {
        let of_species =
            |species: &Species| RowSet::of(&self.mechanisms, |(_, own)| own.takes_turns(species));
        self.in_rounds.clear();
        self.in_rounds.extend(self.model.species.iter().map(of_species));
        self.intents.iter_mut().flatten().for_each(Intents::clear);
    }

    fn assemble(model: Model, ground: Arc<Ground>, mut world: World, observing: Observing) -> Self {
        world.adopt(&model);
        world.accounts.events = (observing == Observing::Events).then(Events::default);
        if model.one_per_cell {
            world.reserve_cells(&model, &ground.terrain);
        }
        let (agenda, round, compaction, arrivals, stopwatch) = Default::default();
        let mut simulation = Self {
            indexes: new_indexes(&model, &ground),
            intents: model.species.iter().map(|_| Vec::new()).collect(),
            mechanisms: mechanisms::all(),
            in_rounds: Vec::new(),
            model,
            ground,
            world,
            agenda,
            round,
            compaction,
            arrivals,
            stopwatch,
        };
        simulation.note_turns();
        simulation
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
        let mut cells = 0;
        for layer in &self.model.layers {
            cells = layer.cell_count(&self.ground.terrain).saturating_add(cells);
            if cells > MAX_LAYER_CELLS {
                return Err(SetupError::LayersTooLarge(layer.name.clone()));
            }
        }
        Ok(())
    }

    /// Lets the mechanisms see to those who have come, and takes note of any expression that has failed.
    pub(super) fn welcome(&mut self) {
        self.each_mechanism(|mechanism, context, _| mechanism.welcome(context));
        self.world.animals.iter_mut().for_each(|animals| animals.newcomers = 0);
        self.world.undefined = self.world.undefined.take().or(self.indexes.faults.take());
    }

    /// Takes every mechanism through one phase, in the order of their list.
    pub(super) fn each_mechanism(&mut self, phase: Phase) {
        self.each_of(RowSet::first(self.mechanisms.len()), phase);
    }

    /// The same for those at some places of the list.
    #[inline(always)]
    pub(super) fn each_of(&mut self, places: RowSet, phase: Phase) {
        let Self { model, ground, world, indexes, intents, round, .. } = self;
        for place in places {
            let ((name, mechanism), began) = (&mut self.mechanisms[place], self.stopwatch.start());
            phase(&mut **mechanism, Context { model, ground, world, indexes, intents }, round);
            self.stopwatch.stop(name, began);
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
        self.world.accounts.events.as_ref()
    }

    /// Times each stage from now on, by a clock that gives the seconds since any fixed moment.
    pub fn time_stages(&mut self, clock: fn() -> f64) {
        self.stopwatch.clock = Some(clock);
    }

    /// What that has found, if it was asked for.
    pub fn timings(&self) -> Option<&Timings> {
        self.stopwatch.clock.map(|_| &self.stopwatch.timings)
    }

    /// Lets the run go on past any extinction, as if its model's [`Ending`] were never.
    pub fn lift_ending(&mut self) {
        self.model.ending = Ending::Never;
    }

    /// Why the run cannot go on, if it cannot.
    pub fn stop(&self) -> Option<Stop> {
        let tallies = self.model.animals.iter().map(|&kind| &self.world.accounts.tallies[kind]);
        let mut present = tallies.filter(|tally| tally.ever_lived() > 0).peekable();
        let is_extinct = match self.model.ending {
            Ending::LastAnimal => present.peek().is_some() && present.all(|tally| tally.alive() == 0),
            Ending::AnySpecies => present.any(|tally| tally.alive() == 0),
            Ending::Never => false,
        };
        let mut schedule = self.model.schedule.iter();
        let is_extinct = is_extinct
            && !schedule.any(|entry| {
                matches!(entry.command, Command::Release { .. })
                    && entry.is_to_come(self.world.tick + u32::from(self.model.events_close_ticks))
            });
        if self.world.undefined.is_some() {
            Some(Stop::Undefined)
        } else if self.world.accounts.has_overflowed || self.world.tick >= MAX_TICKS {
            Some(Stop::Limit)
        } else {
            is_extinct.then_some(Stop::Extinction)
        }
    }
}
