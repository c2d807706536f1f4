//! The one loop that drives a world: for the command line, Python, experiments and the viewer.
//!
//! Whatever is to be done as a run goes on is an [`Observer`]. The caller lends the clock, so this works in a browser.

use ecotone_engine::{Command, MIN_SHARED_ROWS, Simulation, Stop};
use ecotone_scenario::Clock;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::gather::Gatherer;

/// Why a run is no longer going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stopped {
    /// It reached its planned end.
    Time,
    /// Its animals died out.
    Extinction,
    /// Its population reached the limit.
    Limit,
    /// An expression gave no usable number.
    Undefined,
    /// It was asked to stop, and can be resumed.
    Interrupt,
}

impl Stopped {
    /// The word used in the `stopped` column and in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl From<Stop> for Stopped {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Extinction => Self::Extinction,
            Stop::Limit => Self::Limit,
            Stop::Undefined => Self::Undefined,
        }
    }
}

/// Where a run stands, beyond what its simulation knows.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The tick of its planned end.
    pub until: u32,
    /// The wall time spent in ticks.
    pub step_seconds: f64,
    /// Why it has stopped, if it has.
    pub stopped: Option<Stopped>,
}

/// A command that has just been given by hand.
#[derive(Clone, Copy, Debug)]
pub struct ByHand<'a> {
    /// As it was written.
    pub text: &'a str,
    /// As it was understood.
    pub command: &'a Command,
    /// How many came or died.
    pub affected: u64,
}

/// Follows a run, and cannot change it. An error fails the run, and is a message for the user.
pub trait Observer {
    /// Asked before each tick of [`Runner::advance_to`], which it interrupts by saying no.
    fn allows_tick(&mut self, _: &Runner) -> bool {
        true
    }

    /// A tick has just ended.
    fn after_tick(&mut self, _: &Runner) -> Result<(), String> {
        Ok(())
    }

    /// A command has just been given by hand.
    fn after_command(&mut self, _: &Runner, _: ByHand) -> Result<(), String> {
        Ok(())
    }
}

/// Told in order, up to the first that fails.
pub type Observers<'a, 'b> = &'a mut [&'b mut dyn Observer];

/// Lets a run go on while a function says yes: for progress and cancellation.
pub struct While<F>(pub F);

impl<F: FnMut(&Simulation) -> bool> Observer for While<F> {
    fn allows_tick(&mut self, runner: &Runner) -> bool {
        self.0(&runner.simulation)
    }
}

impl Observer for Gatherer {
    fn after_tick(&mut self, runner: &Runner) -> Result<(), String> {
        self.observe(&runner.simulation);
        Ok(())
    }
}

/// A simulation on its way to a planned end. Each `clock` gives real seconds, from any origin.
#[derive(Debug)]
pub struct Runner {
    /// The run.
    pub simulation: Simulation,
    /// The tick of its planned end. Going past that moves it.
    pub until: u32,
    /// The wall time spent in ticks.
    pub step_seconds: f64,
    /// How many [`Self::advance_to`] may start, once the world is large enough to gain from them.
    pub threads: usize,
}

impl Runner {
    /// One that starts no threads.
    pub fn new(simulation: Simulation, until: u32) -> Self {
        Self { simulation, until, step_seconds: 0.0, threads: 1 }
    }

    /// The latest tick that has begun.
    pub fn tick(&self) -> u32 {
        self.simulation.world().tick()
    }

    /// Why the run is over, if it is.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped_by(self.until)
    }

    /// What to tell the user, if an expression has stopped the run.
    pub fn why_undefined(&self, clock: Clock) -> Option<String> {
        let undefined = self.simulation.world().undefined()?;
        Some(format!(
            "the run stopped at {}, because {undefined}\n  help: {}",
            clock.moment(self.tick()),
            undefined.remedy()
        ))
    }

    fn stopped_by(&self, end: u32) -> Option<Stopped> {
        let stopped = self.simulation.stop().map(Stopped::from);
        stopped.or((self.tick() >= end).then_some(Stopped::Time)).filter(|_| !self.simulation.is_mid_tick())
    }

    /// Where the run stands, for a save that closes it for some reason or else leaves it going.
    pub fn progress(&self, stopped: Option<Stopped>) -> Progress {
        Progress { until: self.until, step_seconds: self.step_seconds, stopped }
    }

    /// Plays up to a tick, and says why it went no further.
    pub fn advance_to(
        &mut self,
        end: u32,
        clock: &dyn Fn() -> f64,
        observers: Observers,
    ) -> Result<Stopped, String> {
        let mut pool = None;
        loop {
            if let Some(stopped) = self.stopped_by(end) {
                return Ok(stopped);
            }
            if !observers.iter_mut().all(|observer| observer.allows_tick(self)) {
                return Ok(Stopped::Interrupt);
            }
            let is_large = self.simulation.world().alive() >= MIN_SHARED_ROWS as u64;
            if is_large && pool.is_none() {
                pool = start_threads(self.threads)?;
            }
            self.play(clock, observers, |simulation| match &pool {
                Some(pool) if is_large => pool.install(|| simulation.step()),
                _ => simulation.step(),
            })?;
        }
    }

    /// Plays to the end of a tick, or only one round of it, unless the world [cannot go on](Simulation::stop).
    pub fn step(
        &mut self,
        is_one_round: bool,
        clock: &dyn Fn() -> f64,
        observers: Observers,
    ) -> Result<(), String> {
        if self.stopped_by(u32::MAX).is_some() {
            return Ok(());
        }
        self.play(clock, observers, |simulation| while simulation.step_round() && !is_one_round {})
    }

    fn play(
        &mut self,
        clock: &dyn Fn() -> f64,
        observers: Observers,
        play: impl FnOnce(&mut Simulation),
    ) -> Result<(), String> {
        let began = clock();
        play(&mut self.simulation);
        self.step_seconds += clock() - began;
        if self.simulation.is_mid_tick() {
            return Ok(());
        }
        self.until = self.until.max(self.tick());
        observers.iter_mut().try_for_each(|observer| observer.after_tick(self))
    }

    /// Carries out a command by hand, which was read from `text`. Returns the number that came or died.
    pub fn intervene(&mut self, text: &str, command: &Command, observers: Observers) -> Result<u64, String> {
        let given = ByHand { text, command, affected: self.simulation.intervene(command) };
        observers.iter_mut().try_for_each(|observer| observer.after_command(self, given))?;
        Ok(given.affected)
    }
}

/// Threads for the engine. `None` for one, which is the caller's own.
pub fn start_threads(threads: usize) -> Result<Option<ThreadPool>, String> {
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()).transpose();
    pool.map_err(|error| format!("cannot start {threads} threads: {error}"))
}
