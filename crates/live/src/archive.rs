//! Where runs are recorded, if the host has such a place.

use ecotone_engine::{Simulation, Snapshot, Terrain};
use ecotone_lab::census::LoggedCommand;
use ecotone_lab::runner::{ByHand, Progress};
use ecotone_scenario::Scenario;

use crate::family::Life;
use crate::protocol::{Recorded, Series, StoredRun};
use crate::reply::Refusal;

/// A series with its values by tick, in order. Deaths are those since the value before.
pub type Readings = (Series, Vec<(u32, f64)>);

/// A stored run.
#[derive(Debug)]
pub struct Past {
    /// Where it is stored.
    pub record: Recorded,
    /// Its scenario as it began.
    pub scenario: Scenario,
    /// Its map as it began.
    pub terrain: Terrain,
    /// Its latest checkpoint.
    pub snapshot: Snapshot,
    /// The ticks of all its checkpoints, in order.
    pub checkpoints: Vec<u32>,
    /// Whether this engine's results version made it.
    pub is_exact: bool,
    /// The tick of its planned end.
    pub until: u32,
    /// The tick and the text of each command that was given by hand.
    pub commands: Vec<(u32, String)>,
    /// What was done to it, in order.
    pub logged: Vec<LoggedCommand>,
    /// What its user was told at the start.
    pub notes: Vec<String>,
    /// Its tables.
    pub series: Vec<Readings>,
}

/// A store of runs, of which one at a time is being recorded. The defaults store nothing.
pub trait Archive: Send {
    /// Starts to record a run that is at tick 0.
    fn begin(
        &mut self,
        _: &Scenario,
        _: &Simulation,
        _notes: &[String],
        _: Progress,
    ) -> Result<Option<Recorded>, Refusal> {
        Ok(None)
    }

    /// Takes note of a tick that has just ended. Returns whether it is time to save.
    fn observe(&mut self, _: &Simulation) -> bool {
        false
    }

    /// Saves a command that has just been given.
    fn log(&mut self, _: &Simulation, _: ByHand, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    /// Saves all that was observed, with a checkpoint.
    fn save(&mut self, _: &Simulation, _: Progress) -> Result<(), Refusal> {
        Ok(())
    }

    /// The latest runs, the last first.
    fn runs(&self) -> Result<Vec<StoredRun>, Refusal> {
        Ok(Vec::new())
    }

    /// Reads a run or, for `None`, the latest.
    fn open(&self, _run: Option<u32>) -> Result<Past, Refusal> {
        Err("No runs are stored here.".to_owned())
    }

    /// A run's latest checkpoint within some ticks, if it has one.
    fn checkpoint(&self, _run: u32, _: std::ops::RangeInclusive<u32>) -> Result<Option<Snapshot>, Refusal> {
        Ok(None)
    }

    /// An animal of a run, its parents and its children, as far as they are recorded. It alone has its alleles.
    fn family_of(
        &self,
        _run: u32,
        _: &Scenario,
        _kind: usize,
        _id: u64,
    ) -> Result<Vec<(u64, Life)>, Refusal> {
        Ok(Vec::new())
    }

    /// Starts to record a branch of a run at a tick. Returns the earlier state from which it must see every tick.
    fn branch(&mut self, _run: u32, _tick: u32) -> Result<(Recorded, Snapshot), Refusal> {
        Err("No runs are stored here.".to_owned())
    }
}

/// For a host that records nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoArchive;

impl Archive for NoArchive {}
