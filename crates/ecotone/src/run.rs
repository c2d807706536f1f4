//! Drives a simulation to its end, and saves it as it goes.

use std::collections::VecDeque;
use std::path::Path;

use ecotone_engine::{Digest, Observing, RESULTS_VERSION, Simulation};
use ecotone_lab::runner::{Observer, Runner, While};
use ecotone_scenario::{Cue, Files, Intervention, MAX_SEED, Scenario, Start};
use ecotone_store::{Database, Detail, Recorder, RunRow, Stopped, StoreError};

use crate::disk::Disk;
use crate::error::Error;
use crate::machine::{any_seed, thread_count, wall_clock};
use crate::recording::{Autosave, MAX_FOUNDERS_FOR_LIVES, Recording};
use crate::replaying::ReplayFile;
use crate::shell::command;
use crate::summary::Summary;

/// How to start a run.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// By default one is chosen.
    pub seed: Option<u64>,
    /// The tick at which to end. By default, the scenario's own length.
    pub until: Option<u32>,
    /// Where to record it. By default, nowhere.
    pub recording: Option<Recording>,
}

/// A run that has been started or resumed.
#[derive(Debug)]
pub struct Run {
    scenario: Scenario,
    runner: Runner,
    autosave: Option<Autosave>,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// The commands of a replay file that are still to come.
    cues: VecDeque<Cue>,
    /// The last tick and the digest of a finished run that has only been opened. Each results version has digests of its own.
    ended: Option<(u32, Digest)>,
}

impl Run {
    /// Makes the map, places the founders and, if it is recorded, saves tick 0.
    pub fn start(scenario: Scenario, options: &RunOptions) -> Result<Self, Error> {
        Self::start_with(scenario, options, &Disk)
    }

    /// The same, with any map file taken from somewhere other than the disk.
    pub fn start_with(scenario: Scenario, options: &RunOptions, files: &dyn Files) -> Result<Self, Error> {
        let seed = options.seed.unwrap_or_else(any_seed);
        if seed > MAX_SEED {
            return Err(Error::BadInput(format!("the seed {seed} is over the limit of {MAX_SEED}")));
        }
        let observing = if options.recording.is_some() { Observing::Events } else { Observing::Counts };
        let Start { simulation, mut notes, warnings } = scenario.start(seed, observing, files)?;
        let mut warnings: Vec<String> =
            scenario.warnings().iter().map(ToString::to_string).chain(warnings).collect();
        let runner = Runner::new(simulation, options.until.unwrap_or(scenario.length()));

        // A run that is planned to end at once is to be stepped or resumed.
        let model = scenario.model();
        let is_missed = |first: u32| {
            (1..first.saturating_add((!model.events_close_ticks).into())).contains(&runner.until)
        };
        for entry in model.schedule.iter().filter(|own| is_missed(own.first_tick())) {
            warnings.push(format!("the run ends before the event `{}` happens", entry.name));
        }

        let autosave = options.recording.as_ref().map(|recording| {
            let (path, detail) = (&recording.path, recording.detail_for(&runner.simulation));
            if detail == Detail::Census && recording.detail.is_none() {
                notes.push(format!(
                    "with over {MAX_FOUNDERS_FOR_LIVES} founders only the census is recorded; `--record lives` keeps every animal"
                ));
            }
            if detail == Detail::Ancestry && scenario.model().species.iter().all(|own| own.genome.is_none()) {
                warnings.push("no species has a `genome`, so there is no tree sequence to record".to_owned());
            }
            let (told, progress) = ([&notes[..], &warnings[..]].concat(), runner.progress(None));
            Database::open_or_create(path)
                .and_then(|database| Recorder::begin(database, &scenario, &runner.simulation, detail, &told, progress))
                .map(|recorder| Autosave::new(path.clone(), recorder, scenario.clock()))
                .map_err(|error| Error::in_database(path, error))
        });
        Ok(Self {
            autosave: autosave.transpose()?,
            scenario,
            runner,
            notes,
            warnings,
            cues: VecDeque::new(),
            ended: None,
        })
    }

    /// Starts the run of a replay file, whose commands it gives as their moments come. `scenario` is the file's
    /// [own](ecotone_scenario::Replay::load). It ends where the file does, unless `until` gives another tick.
    pub fn repeat(
        file: &ReplayFile,
        scenario: Scenario,
        until: Option<u32>,
        recording: Option<Recording>,
    ) -> Result<Self, Error> {
        let replay = &file.replay;
        let options = RunOptions { seed: Some(replay.seed), until: until.or(Some(replay.ticks)), recording };
        let mut run = Self::start_with(scenario, &options, file)?;
        run.warnings.extend(file.warning());
        run.cues = replay.commands.iter().cloned().collect();
        run.follow_cues()?;
        Ok(run)
    }

    fn follow_cues(&mut self) -> Result<(), Error> {
        while self.cues.front().is_some_and(|cue| cue.tick == self.runner.tick()) {
            self.cues
                .pop_front()
                .map(|cue| self.carry_out(&cue.command, self.scenario.intervention(&cue.command)?))
                .transpose()?;
        }
        Ok(())
    }

    /// Whether a replay file has commands that it has not come to. A resumed run would go on without them.
    pub fn has_cues_left(&self) -> bool {
        !self.cues.is_empty()
    }

    /// Takes up a stored run, by default the latest. It goes on to `until`, a time such as `3000` or `2h`, or
    /// else to its planned end.
    pub fn resume(path: &Path, run: Option<i64>, until: Option<&str>) -> Result<Self, Error> {
        let in_database = |error: StoreError| Error::in_database(path, error);
        let database = Database::open(path).map_err(in_database)?;
        let restored = database.restore(run).map_err(in_database)?;
        let (row, clock) = (restored.row.clone(), restored.scenario.clock());
        let until = until.map_or(Ok(clock.tick_at(row.until)), |until| clock.parse_end(until))?;
        if until < row.ticks {
            let (path, until) = (path.display(), clock.time(until));
            let cause = format!("{path}: run {} is already at time {}, past {until}", row.run, row.time);
            return Err(Error::BadInput(format!("{cause}; give a later --until")));
        }

        let (mut notes, mut warnings) = (Vec::new(), Vec::new());
        let (can_go_on, needs_branch) = (restored.simulation.stop().is_none(), restored.needs_branch());
        let (scenario, simulation, autosave) = if row.status == "done" && (until == row.ticks || !can_go_on) {
            let remedy = if can_go_on { "; give a later --until to go on" } else { "" };
            notes.push(format!("run {} ended at time {}{remedy}", row.run, row.time));
            (restored.scenario, restored.simulation, None)
        } else {
            let (scenario, simulation, recorder) = restored.record(database).map_err(in_database)?;
            warnings.extend(needs_branch.then(|| why_branched(&row, recorder.run())));
            (scenario, simulation, Some(Autosave::new(path.to_owned(), recorder, clock)))
        };
        let runner = Runner { step_seconds: row.step_seconds, ..Runner::new(simulation, until) };
        let ended = row
            .digest
            .filter(|_| autosave.is_none())
            .and_then(|digest| Some((row.ticks, digest.parse().ok()?)));
        Ok(Self { scenario, runner, autosave, notes, warnings, cues: VecDeque::new(), ended })
    }

    /// Its scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its present state.
    pub fn simulation(&self) -> &Simulation {
        &self.runner.simulation
    }

    /// The tick of its planned end.
    pub fn until(&self) -> u32 {
        self.runner.until
    }

    /// The database that it is recorded in, and its number there.
    pub fn record(&self) -> Option<(&Path, i64)> {
        self.autosave.as_ref().map(|own| (own.path.as_path(), own.recorder.run()))
    }

    /// A command such as `resume` for this run, as it would be typed, if the run is recorded.
    pub fn command(&self, verb: &str) -> Option<String> {
        self.record().map(|(path, run)| command(verb, path, "--run", run))
    }

    /// What was decided on the user's behalf.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What looks wrong, but does not stop the run.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Times each stage of the ticks from now on, for the [summary](Self::summary).
    pub fn time_stages(&mut self) {
        self.runner.simulation.time_stages(wall_clock);
    }

    /// Runs to the end, and saves. `go_on` is asked before every tick, and interrupts the run by saying no.
    /// `threads` defaults to the number of cores, and never changes the result.
    pub fn finish(
        &mut self,
        threads: Option<usize>,
        go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<Summary, Error> {
        self.step(self.runner.until.saturating_sub(self.runner.tick()), threads, go_on)?;
        self.save()?;
        Ok(self.summary())
    }

    /// Plays some ticks, as [`Self::finish`] does, or fewer if the run [cannot go on](Simulation::stop). Going past the
    /// planned end moves that. A recorded run is saved about once a second, so call [`Self::save`] before leaving it.
    /// If an expression gives no usable number, the run is saved and that is an error.
    pub fn step(
        &mut self,
        ticks: u32,
        threads: Option<usize>,
        go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<(), Error> {
        let (end, mut go_on) = (self.runner.tick().saturating_add(ticks), While(go_on));
        self.runner.threads = thread_count(threads);
        while self.runner.tick() < end {
            let next_cue = self.cues.iter().map(|cue| cue.tick).find(|&tick| tick > self.runner.tick());
            let goal = end.min(next_cue.unwrap_or(end));
            let mut observers = Vec::from_iter(self.autosave.iter_mut().map(|own| own as &mut dyn Observer));
            observers.push(&mut go_on);
            self.runner.advance_to(goal, &wall_clock, &mut observers).map_err(Error::Failure)?;
            if self.runner.tick() < goal {
                break;
            }
            self.follow_cues()?;
        }
        let Some(cause) = self.runner.why_undefined(self.scenario.clock()) else { return Ok(()) };
        self.save().and(Err(Error::BadInput(cause)))
    }

    /// Carries out a command between two ticks, and logs it, so that the run can still be replayed. It is written as the
    /// body of an event without its times, such as `cull = { species = "fox", share = 0.5 }`. Returns the number that
    /// came or died.
    pub fn intervene(&mut self, text: &str) -> Result<u64, Error> {
        let intervention = self.scenario.intervention_in(self.runner.simulation.world().variant(), text)?;
        self.carry_out(text, intervention)
    }

    fn carry_out(
        &mut self,
        text: &str,
        Intervention { command, changed }: Intervention,
    ) -> Result<u64, Error> {
        if let Some(changed) = changed {
            self.scenario = changed;
        }
        let mut autosave = self.autosave.as_mut().map(|own| own as &mut dyn Observer);
        self.runner.intervene(text, &command, autosave.as_mut_slice()).map_err(Error::Failure)
    }

    /// Brings the database up to the present tick, with a closing census. The run can still go on.
    pub fn save(&mut self) -> Result<(), Error> {
        let stopped = self.stopped();
        self.autosave.iter_mut().try_for_each(|own| own.close(&self.runner, stopped)).map_err(Error::Failure)
    }

    /// Where it stands. Before its end it counts as interrupted.
    pub fn summary(&self) -> Summary {
        let summary = Summary::new(&self.scenario, &self.runner, self.stopped());
        let stored = self.ended.filter(|&(tick, _)| tick == summary.ticks);
        Summary { digest: stored.map_or(summary.digest, |(_, digest)| digest), ..summary }
    }

    fn stopped(&self) -> Stopped {
        self.runner.stopped().unwrap_or(Stopped::Interrupt)
    }
}

/// Why a run that was to be resumed goes on as another.
fn why_branched(RunRow { run, results_version, time, .. }: &RunRow, branch: i64) -> String {
    if *results_version == RESULTS_VERSION {
        return format!(
            "run {run} belongs to an experiment, so it is kept, and run {branch} branches from its end"
        );
    }
    format!(
        "run {run} has results version {results_version}, and this Ecotone has {RESULTS_VERSION}, so it cannot go on \
         exactly as it would have; it is kept, and run {branch} branches from its checkpoint at time {time}"
    )
}
