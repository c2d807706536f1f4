//! Drives a simulation to its end, and saves it as it goes.

use std::collections::VecDeque;
use std::path::{Path, PathBuf, is_separator};
use std::sync::LazyLock;
use std::time::Instant;

use ecotone_engine::{Observing, RESULTS_VERSION, Simulation, Stop};
use ecotone_scenario::{Cue, Files, Intervention, MAX_SEED, Scenario, Start};
use ecotone_store::{Database, Detail, Progress, Recorder, Stopped, StoreError};

use crate::disk::Disk;
use crate::error::Error;
use crate::machine::{Crew, any_seed};
use crate::replaying::ReplayFile;
use crate::saving::SaveTimer;
use crate::summary::Summary;

/// A run with more founders than this records the census only, unless asked for more.
pub const MAX_FOUNDERS_FOR_LIVES: u64 = 100_000;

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

/// A run that has been started or resumed.
#[derive(Debug)]
pub struct Run {
    scenario: Scenario,
    simulation: Simulation,
    recorder: Option<(PathBuf, Recorder)>,
    progress: Progress,
    timer: SaveTimer,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// The commands of a replay file that are still to come.
    cues: VecDeque<Cue>,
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
        let progress =
            Progress { until: options.until.unwrap_or(scenario.length()), step_seconds: 0.0, stopped: None };

        // A run that is planned to end at once is to be stepped or resumed.
        let too_late = scenario
            .model()
            .schedule
            .iter()
            .filter(|entry| (1..=entry.first_tick()).contains(&progress.until));
        warnings
            .extend(too_late.map(|entry| format!("the run ends before the event `{}` happens", entry.name)));

        let recorder = options.recording.as_ref().map(|recording| {
            let (path, detail) = (&recording.path, recording.detail_for(&simulation));
            if detail == Detail::Census && recording.detail.is_none() {
                notes.push(format!(
                    "with over {MAX_FOUNDERS_FOR_LIVES} founders only the census is recorded; `--record lives` keeps every animal"
                ));
            }
            let told = [&notes[..], &warnings[..]].concat();
            Database::open_or_create(path)
                .and_then(|database| Recorder::begin(database, &scenario, &simulation, detail, &told, progress))
                .map(|recorder| (path.clone(), recorder))
                .map_err(|error| Error::in_database(path, error))
        });
        let timer = SaveTimer::after_save(Instant::now());
        let (recorder, cues) = (recorder.transpose()?, VecDeque::new());
        Ok(Self { recorder, scenario, simulation, progress, timer, notes, warnings, cues })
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
        while self.cues.front().is_some_and(|cue| cue.tick == self.simulation.world().tick()) {
            self.cues.pop_front().map(|cue| self.intervene(&cue.command)).transpose()?;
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
        let progress = Progress { until, step_seconds: row.step_seconds, stopped: None };

        let timer = SaveTimer::after_save(Instant::now());
        let is_over = until == row.ticks || restored.simulation.stop().is_some();
        if is_over && row.status == "done" {
            let remedy =
                if restored.simulation.stop().is_none() { "; give a later --until to go on" } else { "" };
            let notes = vec![format!("run {} ended at time {}{remedy}", row.run, row.time)];
            let (scenario, simulation) = (restored.scenario, restored.simulation);
            return Ok(Self {
                scenario,
                simulation,
                recorder: None,
                progress,
                timer,
                notes,
                warnings: Vec::new(),
                cues: VecDeque::new(),
            });
        }

        let needs_branch = restored.needs_branch();
        let (scenario, simulation, recorder) = restored.record(database).map_err(in_database)?;
        let warning = needs_branch.then(|| {
            if row.results_version == RESULTS_VERSION {
                return format!("run {} belongs to an experiment, so it is kept, and run {} branches from its end", row.run, recorder.run());
            }
            format!(
                "run {} has results version {}, and this Ecotone has {RESULTS_VERSION}, so it cannot go on exactly as it would \
                 have; it is kept, and run {} branches from its checkpoint at time {}",
                row.run, row.results_version, recorder.run(), row.time
            )
        });
        let recorder = Some((path.to_owned(), recorder));
        Ok(Self {
            scenario,
            simulation,
            recorder,
            progress,
            timer,
            notes: Vec::new(),
            warnings: warning.into_iter().collect(),
            cues: VecDeque::new(),
        })
    }

    /// Its scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its present state.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The tick of its planned end.
    pub fn until(&self) -> u32 {
        self.progress.until
    }

    /// The database that it is recorded in, and its number there.
    pub fn record(&self) -> Option<(&Path, i64)> {
        self.recorder.as_ref().map(|(path, recorder)| (path.as_path(), recorder.run()))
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
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.simulation.time_stages(|| START.elapsed().as_secs_f64());
    }

    /// Runs to the end, and saves. `go_on` is asked before every tick, and interrupts the run by saying no.
    /// `threads` defaults to the number of cores, and never changes the result.
    pub fn finish(
        &mut self,
        threads: Option<usize>,
        go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<Summary, Error> {
        self.step(self.progress.until.saturating_sub(self.simulation.world().tick()), threads, go_on)?;
        self.save()?;
        Ok(self.summary())
    }

    /// Plays some ticks, as [`Self::finish`] does, or fewer if the run [cannot go on](Simulation::stop). Going past the
    /// planned end moves that. A recorded run is saved about once a second, so call [`Self::save`] before leaving it.
    pub fn step(
        &mut self,
        ticks: u32,
        threads: Option<usize>,
        mut go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<(), Error> {
        let (end, mut crew) = (self.simulation.world().tick().saturating_add(ticks), Crew::new(threads));
        while self.simulation.stop().is_none()
            && self.simulation.world().tick() < end
            && go_on(&self.simulation)
        {
            let began = Instant::now();
            crew.step(&mut self.simulation)?;
            let ended = Instant::now();
            self.progress.step_seconds += (ended - began).as_secs_f64();
            self.progress.until = self.progress.until.max(self.simulation.world().tick());
            self.progress.stopped = None;

            if let Some((_, recorder)) = &mut self.recorder {
                recorder.observe(&self.simulation);
                if self.timer.is_due(ended) || recorder.is_full() {
                    self.write(|recorder, simulation, progress| recorder.save(simulation, progress))?;
                }
            }
            self.follow_cues()?;
        }
        Ok(())
    }

    /// Carries out a command between two ticks, and logs it, so that the run can still be replayed. It is written as the
    /// body of an event without its times, such as `cull = { species = "fox", share = 0.5 }`. Returns the number that
    /// came or died.
    pub fn intervene(&mut self, text: &str) -> Result<u64, Error> {
        let Intervention { command, changed } = self.scenario.intervention(text)?;
        let affected = self.simulation.intervene(&command);
        if let Some(changed) = changed {
            self.scenario = changed;
        }
        self.progress.stopped = None;
        self.write(|recorder, simulation, progress| {
            recorder.log(simulation, text, &command, affected, progress)
        })?;
        Ok(affected)
    }

    /// Brings the database up to the present tick, with a closing census. The run can still go on.
    pub fn save(&mut self) -> Result<(), Error> {
        let stopped = self.stopped();
        if self.progress.stopped.replace(stopped).is_some() {
            return Ok(());
        }
        let saved = self.write(|recorder, simulation, progress| recorder.save(simulation, progress));
        saved.inspect_err(|_| self.progress.stopped = None)
    }

    /// Where it stands. Before its end it counts as interrupted.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.scenario, &self.simulation, self.stopped(), self.progress.step_seconds)
    }

    fn stopped(&self) -> Stopped {
        match self.simulation.stop() {
            Some(Stop::Extinction) => Stopped::Extinction,
            Some(Stop::Limit) => Stopped::Limit,
            None if self.simulation.world().tick() >= self.progress.until => Stopped::Time,
            None => Stopped::Interrupt,
        }
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut Recorder, &Simulation, Progress) -> Result<(), StoreError>,
    ) -> Result<(), Error> {
        let Some((path, recorder)) = &mut self.recorder else { return Ok(()) };
        let began = Instant::now();
        let written = write(recorder, &self.simulation, self.progress);
        self.timer = SaveTimer::after_save(began);
        written.map_err(|error| {
            let resume = command("resume", path, "--run", recorder.run());
            let (path, time) = (path.display(), self.scenario.clock().time(recorder.saved_tick()));
            Error::Failure(match error {
                StoreError::Overtaken(_) => format!("{path}: {error}"),
                _ => format!(
                    "{path}: cannot save: {error}\n  help: the run is safe up to time {time}; go on with `{resume}`"
                ),
            })
        })
    }
}

/// A command on one run or experiment of a database, as it would be typed.
pub fn command(verb: &str, path: &Path, option: &str, number: i64) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "-_.:/".contains(letter) || is_separator(letter);
    let word = match path.chars().all(is_plain) {
        true => path,
        false if cfg!(windows) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    };
    format!("ecotone {verb} {word} {option} {number}")
}
