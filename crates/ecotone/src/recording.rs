//! Recording a run in a user's database: where, in what detail, and when it is saved.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use ecotone_engine::Simulation;
use ecotone_lab::runner::{ByHand, Observer, Runner};
use ecotone_scenario::Clock;
use ecotone_store::{Detail, Recorder, Stopped, StoreError};

use crate::shell::command;

/// A run with more founders than this records the census only, unless asked for more.
pub const MAX_FOUNDERS_FOR_LIVES: u64 = 100_000;

/// Where and how to record a run.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The database, which gains a run if it exists.
    pub path: PathBuf,
    /// By default every life, or the census above [`MAX_FOUNDERS_FOR_LIVES`].
    pub detail: Option<Detail>,
}

impl Recording {
    pub(crate) fn detail_for(&self, simulation: &Simulation) -> Detail {
        let is_large = simulation.world().alive() > MAX_FOUNDERS_FOR_LIVES;
        self.detail.unwrap_or(if is_large { Detail::Census } else { Detail::Lives })
    }
}

/// The most work that a crash can lose in a small run.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A large run goes on for this many times as long as its last save took, before the next.
const WORK_PER_SAVE: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveTimer(Instant);

impl SaveTimer {
    /// Starts from the end of a save that `began` earlier.
    pub fn after_save(began: Instant) -> Self {
        Self(Instant::now() + SAVE_INTERVAL.max(began.elapsed() * WORK_PER_SAVE))
    }

    pub fn is_due(self) -> bool {
        Instant::now() >= self.0
    }
}

/// Saves a run as it goes. If it cannot, it fails the run, and says how to go on from the last save.
#[derive(Debug)]
pub(crate) struct Autosave {
    pub path: PathBuf,
    pub recorder: Recorder,
    clock: Clock,
    timer: SaveTimer,
    /// Whether nothing has happened since a closing save.
    is_closed: bool,
}

impl Autosave {
    pub fn new(path: PathBuf, recorder: Recorder, clock: Clock) -> Self {
        Self { path, recorder, clock, timer: SaveTimer::after_save(Instant::now()), is_closed: false }
    }

    /// Saves with a closing census.
    pub fn close(&mut self, runner: &Runner, stopped: Stopped) -> Result<(), String> {
        if !self.is_closed {
            self.write(|recorder| recorder.save(&runner.simulation, runner.progress(Some(stopped))))?;
            self.is_closed = true;
        }
        Ok(())
    }

    fn write(&mut self, write: impl FnOnce(&mut Recorder) -> Result<(), StoreError>) -> Result<(), String> {
        let began = Instant::now();
        let written = write(&mut self.recorder);
        self.timer = SaveTimer::after_save(began);
        written.map_err(|error| {
            let resume = command("resume", &self.path, "--run", self.recorder.run());
            let (path, time) = (self.path.display(), self.clock.time(self.recorder.saved_tick()));
            match error {
                StoreError::Overtaken(_) => format!("{path}: {error}"),
                _ => format!(
                    "{path}: cannot save: {error}\n  help: the run is safe up to time {time}; go on with `{resume}`"
                ),
            }
        })
    }
}

impl Observer for Autosave {
    fn after_tick(&mut self, runner: &Runner) -> Result<(), String> {
        self.is_closed = false;
        self.recorder.observe(&runner.simulation);
        if self.timer.is_due() || self.recorder.is_full() {
            self.write(|recorder| recorder.save(&runner.simulation, runner.progress(None)))?;
        }
        Ok(())
    }

    fn after_command(&mut self, runner: &Runner, given: ByHand) -> Result<(), String> {
        self.is_closed = false;
        self.write(|recorder| recorder.log(&runner.simulation, given, runner.progress(None)))
    }
}
