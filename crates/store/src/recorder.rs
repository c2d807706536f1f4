//! Records a run: gathers rows in memory, and commits them together with a checkpoint.

use ecotone_engine::{Events, Form, Simulation};
use ecotone_genomics::Ancestry;
use ecotone_lab::census::{Census, LoggedCommand, counted_kinds};
use ecotone_lab::runner::{ByHand, Observer, Progress, Runner, Stopped};
use ecotone_scenario::{Clock, Scenario};
use rusqlite::{Connection, params};

use crate::database::Database;
use crate::error::StoreError;
use crate::generations::Generations;
use crate::journeys::Journeys;
use crate::maps::PackedMap;
use crate::runs::{self, Detail};
use crate::{ancestry, census, checkpoints, lives};

/// With this many rows waiting, it is time to save whatever the clock says.
const MAX_WAITING_ROWS: usize = 2_000_000;

/// Writes one run to a database. Its simulation must observe events.
#[derive(Debug)]
pub struct Recorder {
    database: Database,
    run: i64,
    rows: Rows,
    /// The tick that the file holds.
    saved_tick: u32,
}

/// What has not been saved yet.
#[derive(Debug)]
pub(crate) struct Rows {
    detail: Detail,
    clock: Clock,
    census_every: u32,
    censuses: Vec<Census>,
    events: Events,
    /// One that was given by hand has its number and its text.
    commands: Vec<(LoggedCommand, Option<(u32, String)>)>,
    pub generations: Generations,
    /// Unlike the rest, this is whole, and stays after a save.
    pub ancestry: Vec<Ancestry>,
    journeys: Journeys,
    /// By species and cause: the deaths that the file holds, leaving out a closing census.
    pub saved_deaths: Vec<Vec<u64>>,
}

impl Recorder {
    /// Adds a run that is at tick 0. `notes` is what the user was told about its map.
    pub fn begin(
        database: Database,
        scenario: &Scenario,
        simulation: &Simulation,
        detail: Detail,
        notes: &[String],
        progress: Progress,
    ) -> Result<Self, StoreError> {
        Self::begin_on((database, &PackedMap::default()), scenario, simulation, detail, notes, progress)
    }

    /// The same for one of many runs on one terrain, which is packed only once.
    pub fn begin_on(
        (mut database, map): (Database, &PackedMap),
        scenario: &Scenario,
        simulation: &Simulation,
        detail: Detail,
        notes: &[String],
        progress: Progress,
    ) -> Result<Self, StoreError> {
        let mut rows = Rows::new(scenario, detail);
        if detail == Detail::Ancestry {
            rows.ancestry = ancestry::begin(scenario, simulation);
        }
        rows.observe(simulation);
        let transaction = database.write()?;
        let run = runs::insert(&transaction, scenario, simulation, detail, notes, map)?;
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

    /// Saves a command that has just been given by hand. Saving at once means that a checkpoint always holds every
    /// command of its tick.
    pub fn log(
        &mut self,
        simulation: &Simulation,
        given: ByHand,
        progress: Progress,
    ) -> Result<(), StoreError> {
        let ByHand { text, command, affected } = given;
        self.rows.observe(simulation);
        let by_hand = (simulation.world().interventions(), text.to_owned());
        self.rows.commands.push((LoggedCommand::new(simulation, command, affected), Some(by_hand)));
        self.save(simulation, progress)
    }

    /// Whether so much is waiting that it should be saved now.
    pub fn is_full(&self) -> bool {
        let Rows { events, censuses, commands, journeys, .. } = &self.rows;
        let per_census = censuses.last().map_or(0, |census| {
            census.patches.len() + census.alive.len() + census.genes.len() + census.observations.len()
        });
        journeys.rows()
            + commands.len()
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
            for table in census::TABLES {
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

/// Saves each command, and otherwise only when it [is full](Self::is_full).
impl Observer for Recorder {
    fn after_tick(&mut self, runner: &Runner) -> Result<(), String> {
        self.observe(&runner.simulation);
        let saved =
            if self.is_full() { self.save(&runner.simulation, runner.progress(None)) } else { Ok(()) };
        saved.map_err(|error| error.to_string())
    }

    fn after_command(&mut self, runner: &Runner, given: ByHand) -> Result<(), String> {
        self.log(&runner.simulation, given, runner.progress(None)).map_err(|error| error.to_string())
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
            commands: Vec::new(),
            generations: Generations::default(),
            ancestry: Vec::new(),
            journeys: Journeys::default(),
            saved_deaths: vec![vec![0; scenario.model().causes().count()]; scenario.model().species.len()],
        }
    }

    fn observe(&mut self, simulation: &Simulation) {
        if let Some(events) = simulation.events() {
            self.generations.add(events, simulation.model());
            if self.detail != Detail::Census {
                self.events.append(events);
            }
        }
        self.ancestry.iter_mut().for_each(|own| own.observe(simulation));
        self.journeys.observe(simulation);
        self.commands.extend(LoggedCommand::scheduled(simulation).map(|command| (command, None)));
        if simulation.world().tick().is_multiple_of(self.census_every) {
            self.censuses.push(Census::take(simulation, usize::MAX));
        }
    }

    fn mark_saved(&mut self) {
        if let Some(last) = self.censuses.pop() {
            self.saved_deaths = last.deaths;
        }
        self.censuses.clear();
        self.events.clear();
        self.commands.clear();
        self.generations.mark_saved();
        self.journeys.mark_saved();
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
        let closing = is_closing.then(|| Census::take(simulation, usize::MAX));
        let mut earlier_deaths = &self.saved_deaths;
        for census in self.censuses.iter().chain(&closing) {
            census::write(connection, run, census, model, self.clock, earlier_deaths)?;
            earlier_deaths = &census.deaths;
        }
        lives::write(connection, run, model, self.clock, &self.events)?;
        let mut log = connection.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)")?;
        for (LoggedCommand { tick, event, action, subject, affected }, by_hand) in &self.commands {
            let time = self.clock.time(*tick);
            if let Some((number, text)) = by_hand {
                connection
                    .execute("INSERT INTO commands VALUES (?, ?, ?, ?)", params![run, number, time, text])?;
            }
            log.execute(params![run, time, event, action, subject, *affected as i64])?;
        }
        self.generations.write(connection, run, model)?;
        self.journeys.write(connection, run, model, self.clock, world.tick())?;

        let mut replace = connection.prepare_cached("INSERT INTO species VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET born = ?5, arrived = ?6, alive = ?7")?;
        for (kind, (species, tally)) in model.species.iter().zip(world.tallies()).enumerate() {
            let [founders, born, arrived, alive] =
                [tally.founders, tally.born, tally.arrived, tally.alive()].map(|n| n as i64);
            let kind = if model.is_animal(kind) { "animal" } else { "plant" };
            replace.execute(params![run, species.name, kind, founders, born, arrived, alive])?;
        }
        // The first save is at tick 0, so what it counts are the founders.
        for (kind, name) in counted_kinds(model).skip(model.species.len()) {
            let alive = simulation.head_count(kind) as i64;
            let kind = match model.items[kind - model.species.len()].form {
                Form::Field => "field",
                Form::Material => "material",
                Form::Plant | Form::Carcass => "plant",
            };
            replace.execute(params![run, name, kind, alive, None::<i64>, None::<i64>, alive])?;
        }

        checkpoints::insert(connection, run, world, &self.generations)?;
        ancestry::insert(connection, run, world.tick(), &self.ancestry)?;
        if world.undefined().is_some() {
            runs::note_undefined(connection, run, world)?;
        }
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
