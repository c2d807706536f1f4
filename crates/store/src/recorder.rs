//! Records a run: gathers rows in memory, and commits them together with a checkpoint.

use ecotone_engine::{Cause, Command, Events, Model, Simulation};
use ecotone_scenario::{Clock, Scenario};
use rusqlite::{Connection, params};

use crate::census::{Census, counted_items};
use crate::database::Database;
use crate::error::StoreError;
use crate::generations::Generations;
use crate::runs::{self, Detail};
use crate::{checkpoints, lives};

/// With this many rows waiting, it is time to save whatever the clock says.
const MAX_WAITING_ROWS: usize = 2_000_000;

/// Why a run is no longer going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// It reached its planned end.
    Time,
    /// Its animals died out.
    Extinction,
    /// Its population reached the limit.
    Limit,
    /// It was asked to stop, and can be resumed.
    Interrupt,
}

impl Stopped {
    /// The word used in the `stopped` column and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Extinction => "extinction",
            Self::Limit => "limit",
            Self::Interrupt => "interrupt",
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

/// Writes one run to a database. Its simulation must observe events.
#[derive(Debug)]
pub struct Recorder {
    database: Database,
    run: i64,
    rows: Rows,
    /// The tick that the file holds.
    saved_tick: u32,
}

/// A command that was carried out. It is put in words at once, since a later one may replace the schedule.
#[derive(Debug)]
struct Deed {
    tick: u32,

    source: Source,
    action: &'static str,
    subject: Option<String>,
    affected: u64,
}

#[derive(Debug)]
enum Source {
    Event(String),
    /// With its number and its text.
    Hand(u32, String),
}

impl Deed {
    fn new(model: &Model, tick: u32, source: Source, command: &Command, affected: u64) -> Self {
        Self {
            tick,
            source,
            action: command.name(),
            subject: command.subject(model).map(str::to_owned),
            affected,
        }
    }
}

/// What has not been saved yet.
#[derive(Debug)]
pub(crate) struct Rows {
    detail: Detail,
    clock: Clock,
    census_every: u32,
    censuses: Vec<Census>,
    events: Events,
    deeds: Vec<Deed>,
    pub generations: Generations,
    /// By species and cause: the deaths that the file holds, leaving out a closing census.
    pub saved_deaths: Vec<[u64; Cause::ALL.len()]>,
}

impl Recorder {
    /// Adds a run that is at tick 0. `notes` is what the user was told about its map.
    pub fn begin(
        mut database: Database,
        scenario: &Scenario,
        simulation: &Simulation,
        detail: Detail,
        notes: &[String],
        progress: Progress,
    ) -> Result<Self, StoreError> {
        let mut rows = Rows::new(scenario, detail);
        rows.observe(simulation);
        let transaction = database.write()?;
        let run = runs::insert(&transaction, scenario, simulation, detail, notes)?;
        rows.write(&transaction, run, simulation, progress)?;
        transaction.commit()?;
        rows.mark_saved();
        Ok(Self { database, run, rows, saved_tick: 0 })
    }

    pub(crate) fn go_on(database: Database, run: i64, rows: Rows, saved_tick: u32) -> Self {
        Self { database, run, rows, saved_tick }
    }

    /// Gives up the database. What has not been saved is lost.
    pub fn into_database(self) -> Database {
        self.database
    }

    /// The run's number in the database.
    pub fn run(&self) -> i64 {
        self.run
    }

    /// The tick up to which the run is safe on disk.
    pub fn saved_tick(&self) -> u32 {
        self.saved_tick
    }

    /// Takes note of the tick that has just ended. Call it after every one.
    pub fn observe(&mut self, simulation: &Simulation) {
        self.rows.observe(simulation);
    }

    /// Saves a command that has just been given by hand, with its text and the number that it affected. Saving at
    /// once means that a checkpoint always holds every command of its tick.
    pub fn log(
        &mut self,
        simulation: &Simulation,
        text: &str,
        command: &Command,
        affected: u64,
        progress: Progress,
    ) -> Result<(), StoreError> {
        self.rows.observe(simulation);
        let (world, model) = (simulation.world(), simulation.model());
        let source = Source::Hand(world.interventions(), text.to_owned());
        self.rows.deeds.push(Deed::new(model, world.tick(), source, command, affected));
        self.save(simulation, progress)
    }

    /// Whether so much is waiting that it should be saved now.
    pub fn is_full(&self) -> bool {
        let Rows { events, censuses, deeds, .. } = &self.rows;
        let per_census = censuses.first().map_or(0, |census| census.alive.len() + census.genes.len());
        deeds.len()
            + events.tapes.len()
            + events.births.len()
            + events.genes.len()
            + events.deaths.len()
            + censuses.len() * per_census
            >= MAX_WAITING_ROWS
    }

    /// Commits all that was observed, with a checkpoint. After a failure the file is as it was, and a later
    /// call can still succeed.
    pub fn save(&mut self, simulation: &Simulation, progress: Progress) -> Result<(), StoreError> {
        let transaction = self.database.write()?;
        let stored: u32 =
            transaction.query_row("SELECT ticks FROM runs WHERE run = ?", [self.run], |row| row.get(0))?;
        if stored != self.saved_tick {
            return Err(StoreError::Overtaken(self.run));
        }
        // A run that stopped between censuses got a closing one. It goes, so that the tables of a resumed run
        // equal those of one that never stopped.
        if !stored.is_multiple_of(self.rows.census_every) {
            for table in ["census", "deaths", "traits"] {
                let remove = format!("DELETE FROM {table} WHERE run = ? AND time = ?");
                transaction.execute(&remove, params![self.run, self.rows.clock.time(stored)])?;
            }
        }
        self.rows.write(&transaction, self.run, simulation, progress)?;
        transaction.commit()?;
        self.rows.mark_saved();
        self.saved_tick = simulation.world().tick();
        Ok(())
    }
}

impl Rows {
    pub fn new(scenario: &Scenario, detail: Detail) -> Self {
        Self {
            detail,
            clock: scenario.clock(),
            census_every: scenario.census_every(),
            censuses: Vec::new(),
            events: Events::default(),
            deeds: Vec::new(),
            generations: Generations::default(),
            saved_deaths: vec![[0; Cause::ALL.len()]; scenario.model().species.len()],
        }
    }

    fn observe(&mut self, simulation: &Simulation) {
        if let Some(events) = simulation.events() {
            self.generations.add(events, simulation.model());
            if self.detail == Detail::Lives {
                self.events.append(events);
            }
            let model = simulation.model();
            self.deeds.extend(events.commands.iter().map(|carried| {
                let entry = &model.schedule[carried.entry];
                Deed::new(
                    model,
                    carried.tick,
                    Source::Event(entry.name.clone()),
                    &entry.command,
                    carried.animals,
                )
            }));
        }
        if simulation.world().tick().is_multiple_of(self.census_every) {
            self.censuses.push(Census::take(simulation));
        }
    }

    fn mark_saved(&mut self) {
        if let Some(last) = self.censuses.pop() {
            self.saved_deaths = last.deaths;
        }
        self.censuses.clear();
        self.events.clear();
        self.deeds.clear();
        self.generations.mark_saved();
    }

    fn write(
        &self,
        connection: &Connection,
        run: i64,
        simulation: &Simulation,
        progress: Progress,
    ) -> rusqlite::Result<()> {
        let (world, model) = (simulation.world(), simulation.model());
        let is_closing = progress.stopped.is_some() && !world.tick().is_multiple_of(self.census_every);
        let closing = is_closing.then(|| Census::take(simulation));
        let mut earlier_deaths = &self.saved_deaths;
        for census in self.censuses.iter().chain(&closing) {
            census.write(connection, run, model, self.clock, earlier_deaths)?;
            earlier_deaths = &census.deaths;
        }
        lives::write(connection, run, model, self.clock, &self.events)?;
        let mut log = connection.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)")?;
        for Deed { tick, source, action, subject, affected } in &self.deeds {
            let time = self.clock.time(*tick);
            let event = match source {
                Source::Event(name) => Some(name),
                Source::Hand(number, text) => {
                    connection.execute(
                        "INSERT INTO commands VALUES (?, ?, ?, ?)",
                        params![run, number, time, text],
                    )?;
                    None
                }
            };
            log.execute(params![run, time, event, action, subject, *affected as i64])?;
        }
        self.generations.write(connection, run, model)?;

        let mut replace = connection.prepare_cached("INSERT INTO species VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET born = ?5, arrived = ?6, alive = ?7")?;
        for (kind, (species, tally)) in model.species.iter().zip(world.tallies()).enumerate() {
            let [founders, born, arrived, alive] =
                [tally.founders, tally.born, tally.arrived, tally.alive()].map(|n| n as i64);
            replace.execute(params![
                run,
                species.name,
                if model.is_animal(kind) { "animal" } else { "plant" },
                founders,
                born,
                arrived,
                alive
            ])?;
        }
        // The first save is at tick 0, so what it counts are the founders.
        for (position, name, kind) in counted_items(model) {
            let alive = simulation.standing_crop(position) as i64;
            replace.execute(params![run, name, kind, alive, None::<i64>, None::<i64>, alive])?;
        }

        checkpoints::insert(connection, run, world, &self.generations)?;
        let is_done = progress.stopped.is_some_and(|stopped| stopped != Stopped::Interrupt);
        connection.execute(
            "UPDATE runs SET status = ?, stopped = ?, time = ?, ticks = ?, until = ?, digest = ?, step_seconds = ? WHERE run = ?",
            params![
                if is_done { "done" } else { "running" },
                progress.stopped.map(Stopped::name),
                self.clock.time(world.tick()),
                world.tick(),
                self.clock.time(progress.until),
                world.digest().to_string(),
                progress.step_seconds,
                run,
            ],
        )?;
        Ok(())
    }
}
