//! The run database, as a session's archive.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use ecotone_engine::{RESULTS_VERSION, Simulation, Snapshot};
use ecotone_lab::runner::ByHand;
use ecotone_live::protocol::{Recorded, Series, StoredRun};
use ecotone_live::{Archive, Life, Past, Readings, Refusal, kind_named};
use ecotone_scenario::Scenario;
use ecotone_store::{
    Count, Database, LifeRow, ObservationRow, Progress, Recorder, RunRow, StoreError, Stored,
};

use crate::recording::SaveTimer;
use crate::{Error, Recording};

/// The runs that are offered for replay. `--run` opens any other.
const MAX_RUNS_LISTED: u32 = 500;

/// The run and its pages stand still while a save waits for another program. A later save tries again.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct DatabaseArchive {
    recording: Recording,
    recorder: Option<Recorder>,
    timer: SaveTimer,
}

impl DatabaseArchive {
    pub fn new(recording: Recording) -> Self {
        Self { recording, recorder: None, timer: SaveTimer::after_save(Instant::now()) }
    }

    fn explain(&self, error: StoreError) -> Refusal {
        Error::in_database(&self.recording.path, error).to_string()
    }

    fn read<T>(&self, read: impl FnOnce(&Database) -> Result<T, StoreError>) -> Result<T, Refusal> {
        Database::open(&self.recording.path)
            .and_then(|database| database.snapshot(read))
            .map_err(|error| self.explain(error))
    }

    fn write(&mut self, write: impl FnOnce(&mut Recorder) -> Result<(), StoreError>) -> Result<(), Refusal> {
        let began = Instant::now();
        let recorder = self.recorder.as_mut().ok_or("too much was waiting, so the recording has ended")?;
        let outcome = write(recorder);
        self.recorder.take_if(|recorder| recorder.is_full());
        self.timer = SaveTimer::after_save(began);
        outcome.map_err(|error| self.explain(error))
    }

    fn record(&self, run: i64, parent: Option<i64>) -> Recorded {
        let file = self.recording.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Recorded { file, run: run as u32, branched_from: parent.map(|parent| parent as u32) }
    }
}

impl Archive for DatabaseArchive {
    fn begin(
        &mut self,
        scenario: &Scenario,
        simulation: &Simulation,
        notes: &[String],
        progress: Progress,
    ) -> Result<Option<Recorded>, Refusal> {
        self.recorder = None;
        let detail = self.recording.detail_for(simulation);
        let recorder = Database::open_or_create(&self.recording.path)
            .and_then(|database| database.with_patience(PATIENCE))
            .and_then(|database| Recorder::begin(database, scenario, simulation, detail, notes, progress))
            .map_err(|error| self.explain(error))?;
        let run = self.recorder.insert(recorder).run();
        Ok(Some(self.record(run, None)))
    }

    fn observe(&mut self, simulation: &Simulation) -> bool {
        self.recorder.as_mut().is_some_and(|recorder| {
            recorder.observe(simulation);
            recorder.is_full() || self.timer.is_due()
        })
    }

    fn log(&mut self, simulation: &Simulation, given: ByHand, progress: Progress) -> Result<(), Refusal> {
        self.write(|recorder| recorder.log(simulation, given, progress))
    }

    fn save(&mut self, simulation: &Simulation, progress: Progress) -> Result<(), Refusal> {
        self.write(|recorder| recorder.save(simulation, progress))
    }

    fn runs(&self) -> Result<Vec<StoredRun>, Refusal> {
        let listed = |row: RunRow| StoredRun {
            run: row.run as u32,
            title: row
                .arm
                .zip(row.replicate)
                .map_or(row.title, |(arm, replicate)| format!("{arm}, replicate {replicate}")),
            seed: row.seed.to_string(),
            time: row.time,
            unit: row.time_unit,
            state: row.stopped.unwrap_or(row.status),
            branched_from: row.branched_from.map(|parent| parent as u32),
            started: row.started,
        };
        Ok(self.read(|database| database.latest_runs(MAX_RUNS_LISTED))?.into_iter().map(listed).collect())
    }

    fn open(&self, run: Option<u32>) -> Result<Past, Refusal> {
        self.read(|database| {
            let Stored { row, scenario, commands } = database.stored(run.map(i64::from))?;
            let clock = scenario.clock();
            Ok(Past {
                record: self.record(row.run, row.branched_from),
                terrain: database.terrain(row.map)?,
                snapshot: database.checkpoint(row.run, row.ticks)?,
                checkpoints: database.checkpoints(row.run)?,
                is_exact: row.results_version == RESULTS_VERSION,
                until: clock.tick_at(row.until),
                commands,
                logged: database.events(row.run, clock)?,
                notes: row.notes.lines().map(str::to_owned).collect(),
                series: series(database, row.run, &scenario)?,
                scenario,
            })
        })
    }

    fn checkpoint(&self, run: u32, ticks: RangeInclusive<u32>) -> Result<Option<Snapshot>, Refusal> {
        self.read(|database| {
            let latest = database.checkpoints(run.into())?.into_iter().rfind(|tick| ticks.contains(tick));
            latest.map(|tick| database.checkpoint(run.into(), tick)).transpose()
        })
    }

    fn family_of(
        &self,
        run: u32,
        scenario: &Scenario,
        kind: usize,
        id: u64,
    ) -> Result<Vec<(u64, Life)>, Refusal> {
        let (clock, loci) = (scenario.clock(), &scenario.model().species[kind].loci);
        self.read(|database| {
            let genes = database.alleles_of(run.into(), id)?;
            let alleles =
                loci.iter().filter_map(|locus| Some(genes.iter().find(|gene| gene.0 == locus.name)?.1));
            let life = |LifeRow { id: own, parents, entered, death }| {
                let death = death.and_then(|(time, cause): (f64, String)| {
                    Some((clock.tick_at(time), scenario.model().causes().find(|(_, name)| *name == cause)?.0))
                });
                let alleles = alleles.clone().filter(|_| own == id).collect();
                (own, Life { parents, entered: clock.tick_at(entered), death, alleles })
            };
            Ok(database.family_of(run.into(), id)?.into_iter().map(life).collect())
        })
    }

    fn branch(&mut self, run: u32, tick: u32) -> Result<(Recorded, Snapshot), Refusal> {
        let branch = Database::open(&self.recording.path)
            .and_then(|database| database.with_patience(PATIENCE)?.branch(run.into(), tick));
        let (recorder, world) = branch.map_err(|error| self.explain(error))?;
        let own = self.recorder.insert(recorder).run();
        Ok((self.record(own, Some(run.into())), world))
    }
}

fn series(database: &Database, run: i64, scenario: &Scenario) -> Result<Vec<Readings>, StoreError> {
    let (clock, kind) = (scenario.clock(), |name: &str| kind_named(scenario.model(), name));
    let by_tick = |counts: Vec<Count>| {
        counts.iter().map(|count| (clock.tick_at(count.time), count.count as f64)).collect()
    };
    let mut series = Vec::new();
    for (name, counts) in database.census(run)? {
        series.extend(kind(&name).map(|kind| (Series::Alive { kind }, by_tick(counts))));
    }
    for (name, causes) in database.deaths(run)? {
        series.extend(causes.into_iter().filter_map(|(cause, counts)| {
            Some((Series::Deaths { kind: kind(&name)?, cause }, by_tick(counts)))
        }));
    }
    let loci = database.loci(run)?;
    for (locus, rows) in loci.iter().zip(database.traits(run, &loci.iter().collect::<Vec<_>>())?) {
        let Some(kind) = kind(&locus.species) else { continue };
        let (means, sds) = rows
            .iter()
            .map(|row| ((clock.tick_at(row.time), row.mean), (clock.tick_at(row.time), row.sd)))
            .unzip();
        series.push((Series::GeneMean { kind, gene: locus.gene.clone() }, means));
        series.push((Series::GeneSd { kind, gene: locus.gene.clone() }, sds));
    }
    for ((species, name), rows) in database.observations(run)? {
        let Some(kind) = kind(&species) else { continue };
        let column = |value: fn(&ObservationRow) -> f64| {
            rows.iter().map(|row| (clock.tick_at(row.time), value(row))).collect()
        };
        series.push((
            Series::ObservedMean { kind, name: name.clone() },
            column(|row| row.mean.unwrap_or(f64::NAN)),
        ));
        series.push((Series::ObservedSd { kind, name }, column(|row| row.sd.unwrap_or(f64::NAN))));
    }
    Ok(series)
}
