//! One run of an experiment, recorded in a scratch database.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use ecotone_engine::{Observing, Simulation, Stop};
use ecotone_lab::design::{Plan, Trial};
use ecotone_lab::gather::Gatherer;
use ecotone_scenario::{Diagnostic, Scenario, Start};
use ecotone_store::{Database, Detail, Progress, Recorder, Stopped, StoreError};

use crate::bundle::Bundle;
use crate::machine::lock;

/// Ticks between words of progress.
const TICKS_PER_WORD: u32 = 16;

/// The burn-ins that are kept for arms still to come. Runs are taken in order of replicate.
const BURN_INS_KEPT: usize = 8;

pub(super) enum Ended {
    /// The scratch database, and the run's number there.
    Done(Box<Database>, i64),
    Failed(String),
    Dropped,
}

impl From<StoreError> for Ended {
    fn from(error: StoreError) -> Self {
        Self::Failed(format!("cannot record the run in the temporary folder: {error}"))
    }
}

impl From<Diagnostic> for Ended {
    fn from(fault: Diagnostic) -> Self {
        Self::Failed(fault.to_string())
    }
}

impl From<String> for Ended {
    fn from(fault: String) -> Self {
        Self::Failed(fault)
    }
}

/// A run at the end of its burn-in, once some arm has needed it.
type BurnIn = Arc<Mutex<Option<(Database, i64, Gatherer)>>>;

/// What the runs of an experiment share.
#[derive(Debug)]
pub(super) struct Trials {
    pub plan: Plan,
    files: Bundle,
    points: Vec<Vec<f64>>,
    detail: Detail,
    /// By replicate and sample.
    burn_ins: Mutex<BTreeMap<[u32; 2], BurnIn>>,
}

struct TrialRun {
    simulation: Simulation,
    recorder: Recorder,
    gatherer: Gatherer,
    progress: Progress,
}

impl Trials {
    pub fn new(plan: Plan, detail: Detail, files: Bundle) -> Self {
        let points = plan.sampling.as_ref().map(|sampling| sampling.points(plan.seed)).unwrap_or_default();
        Self { plan, files, points, detail, burn_ins: Mutex::default() }
    }

    /// `go_on` is given shares of the run that add up to 1 however it ends, and drops the run by saying no.
    pub fn run(&self, trial: Trial, go_on: &dyn Fn(f64) -> bool) -> Ended {
        let told = Cell::new(0.0);
        let reach = |share: f64| go_on(share - told.replace(share));
        let play = || {
            if reach(0.0) { self.play(trial, &reach).unwrap_or_else(|ended| ended) } else { Ended::Dropped }
        };
        let ended = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|_| {
            Ended::Failed("the engine crashed; please report this run as a bug".to_owned())
        });
        reach(1.0);
        ended
    }

    fn play(&self, trial: Trial, reach: &dyn Fn(f64) -> bool) -> Result<Ended, Ended> {
        let scenario = self.plan.load(&self.plan.settings_of(trial, &self.points), &self.files)?;
        let until = scenario.clock().parse_end(&self.plan.until.to_string())?;
        let mut going = match self.plan.burn_in > 0.0 {
            true => self.part_from_burn_in(&scenario, trial, until, reach)?,
            false => self.start(&scenario, trial, until)?,
        };
        if going.simulation.world().tick() < scenario.clock().tick_at(self.plan.burn_in) {
            self.outlast_burn_in(&mut going, &scenario, reach)?;
            going.gatherer.begin(&going.simulation, until);
        } else {
            going.gatherer.begin(&going.simulation, until);
            going.play_to(until, reach)?;
        }
        going.play_on(until, reach)?;

        let TrialRun { simulation, recorder, gatherer, .. } = going;
        let (run, mut scratch) = (recorder.run(), recorder.into_database());
        scratch.add_gathered(run, &gatherer.finish(&simulation), &scenario)?;
        Ok(Ended::Done(Box::new(scratch), run))
    }

    /// A run that ends within its burn-in is recorded alike in every arm, but what is left of its world is the arm's own.
    fn outlast_burn_in(
        &self,
        going: &mut TrialRun,
        arm: &Scenario,
        reach: &dyn Fn(f64) -> bool,
    ) -> Result<(), Ended> {
        let base = self.plan.load(&[], &self.files)?;
        let end = base.clock().tick_at(self.plan.burn_in);
        going.play_to(end, reach)?;
        going.play_on(end, reach)?;
        if let Some(text) = self.plan.parting(&base, arm)? {
            going.simulation.intervene(&base.intervention(&text)?.command);
        }
        Ok(())
    }

    fn start(&self, scenario: &Scenario, trial: Trial, until: u32) -> Result<TrialRun, Ended> {
        let Start { simulation, notes, warnings } =
            scenario.start(self.plan.seed_of(trial), Observing::Events, &self.files)?;
        let progress = Progress { until, step_seconds: 0.0, stopped: None };
        let recorder = Recorder::begin(
            Database::scratch()?,
            scenario,
            &simulation,
            self.detail,
            &[notes, warnings].concat(),
            progress,
        )?;
        Ok(TrialRun { gatherer: Gatherer::new(scenario, &simulation), simulation, recorder, progress })
    }

    fn part_from_burn_in(
        &self,
        arm: &Scenario,
        trial: Trial,
        until: u32,
        reach: &dyn Fn(f64) -> bool,
    ) -> Result<TrialRun, Ended> {
        let base = self.plan.load(&[], &self.files)?;
        let slot = {
            let mut burn_ins = lock(&self.burn_ins);
            let slot = burn_ins.entry(self.plan.block_of(trial)).or_default().clone();
            if burn_ins.len() > BURN_INS_KEPT {
                burn_ins.pop_first();
            }
            slot
        };
        let mut slot = lock(&slot);
        let (shared, run, gatherer) = match &mut *slot {
            Some(burn_in) => burn_in,
            empty => {
                let mut going = self.start(&base, trial, until)?;
                going.play_to(base.clock().tick_at(self.plan.burn_in), reach)?;
                let run = going.recorder.run();
                empty.insert((going.recorder.into_database(), run, going.gatherer))
            }
        };
        let (mut scratch, gatherer) = (Database::scratch()?, gatherer.clone());
        let run = scratch.copy_run(shared, *run)?;
        drop(slot);

        let restored = scratch.restore(Some(run))?;
        let progress = Progress { until, step_seconds: restored.row.step_seconds, stopped: None };
        let (_, mut simulation, mut recorder) = restored.record(scratch)?;
        let has_lasted = simulation.world().tick() >= base.clock().tick_at(self.plan.burn_in);
        if let Some(text) = self.plan.parting(&base, arm)?.filter(|_| has_lasted) {
            let command = base.intervention(&text)?.command;
            let affected = simulation.intervene(&command);
            recorder.log(&simulation, &text, &command, affected, progress)?;
        }
        Ok(TrialRun { simulation, recorder, gatherer, progress })
    }
}

impl TrialRun {
    /// Plays, and saves.
    fn play_to(&mut self, end: u32, reach: &dyn Fn(f64) -> bool) -> Result<(), Ended> {
        let Self { simulation, recorder, gatherer, progress } = self;
        while simulation.stop().is_none() && simulation.world().tick() < end {
            let began = Instant::now();
            simulation.step();
            progress.step_seconds += began.elapsed().as_secs_f64();
            recorder.observe(simulation);
            gatherer.observe(simulation);
            if recorder.is_full() {
                recorder.save(simulation, *progress)?;
            }
            tell(simulation, progress.until, reach)?;
        }
        let stopped = match simulation.stop() {
            Some(Stop::Extinction) => Stopped::Extinction,
            Some(Stop::Limit) => Stopped::Limit,
            None => Stopped::Time,
        };
        Ok(recorder.save(simulation, Progress { stopped: Some(stopped), ..*progress })?)
    }

    /// Plays a world that has lost its animals on, for the measures alone.
    fn play_on(&mut self, end: u32, reach: &dyn Fn(f64) -> bool) -> Result<(), Ended> {
        while self.gatherer.goes_on(&mut self.simulation, end) {
            self.simulation.step();
            self.gatherer.observe(&self.simulation);
            tell(&self.simulation, self.progress.until, reach)?;
        }
        Ok(())
    }
}

/// Gives word of progress now and then, and drops the run if the answer is no.
fn tell(simulation: &Simulation, until: u32, reach: &dyn Fn(f64) -> bool) -> Result<(), Ended> {
    let tick = simulation.world().tick();
    if tick.is_multiple_of(TICKS_PER_WORD) && !reach(f64::from(tick) / f64::from(until)) {
        Err(Ended::Dropped)
    } else {
        Ok(())
    }
}
