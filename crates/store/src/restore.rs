//! Brings a stored run back to life at its latest checkpoint.

use ecotone_engine::{Cause, Observing, RESULTS_VERSION, Simulation};
use ecotone_scenario::{NoFiles, Options, Scenario};
use rusqlite::params;

use crate::database::Database;
use crate::error::StoreError;
use crate::generations::Generations;
use crate::recorder::{Detail, Recorder, Rows};
use crate::runs::RunRow;
use crate::{checkpoints, runs};

/// A stored run, in memory again. Nothing has been written yet.
#[derive(Debug)]
pub struct Restored {
    /// Its row of `runs`.
    pub row: RunRow,
    /// Its scenario, from the stored text.
    pub scenario: Scenario,
    /// The run at its latest checkpoint.
    pub simulation: Simulation,
    rows: Rows,
}

impl Database {
    /// Restores one run or, for `None`, the latest.
    pub fn restore(&self, run: Option<i64>) -> Result<Restored, StoreError> {
        self.snapshot(|database| {
            let row = database.run(run)?;
            let (run, release) = (row.run, row.ecotone_version.clone());
            database.restore_run(row).map_err(|error| match error {
                // Settings are added between formats, so what looks like damage may only be new.
                StoreError::Damaged(cause) if release != env!("CARGO_PKG_VERSION") => {
                    StoreError::OtherRelease { run, release, cause }
                }
                other => other,
            })
        })
    }

    fn restore_run(&self, row: RunRow) -> Result<Restored, StoreError> {
        let scenario = Scenario::parse(&row.scenario, &row.resolved_scenario, &Options::default(), &NoFiles)
            .map_err(|error| {
                StoreError::damaged("the scenario", error.to_string().lines().next().unwrap_or(""))
            })?;
        let world = checkpoints::load(&self.connection, row.run, row.ticks)?;
        // Another version may lay the same state out differently, and so give it another digest.
        if row.results_version == RESULTS_VERSION && row.digest != Some(world.digest().to_string()) {
            return Err(StoreError::damaged("the checkpoint", "it does not match the run's digest"));
        }
        let terrain = self.terrain(row.map)?;
        let simulation = Simulation::resume(scenario.model().clone(), terrain, world, Observing::Events)
            .map_err(|error| StoreError::damaged("the checkpoint", error))?;
        let rows = self.restore_rows(&row, &scenario)?;
        Ok(Restored { row, scenario, simulation, rows })
    }

    fn restore_rows(&self, row: &RunRow, scenario: &Scenario) -> Result<Rows, StoreError> {
        let detail = if row.record == Detail::Lives.name() { Detail::Lives } else { Detail::Census };
        let mut rows = Rows::new(scenario, detail);
        rows.generations = Generations::load(&self.connection, row.run, scenario.model())?;

        let last_census = scenario.clock().time(row.ticks - row.ticks % scenario.census_every());
        let mut select = self.connection.prepare(
            "SELECT species, cause, sum(count) FROM deaths WHERE run = ? AND time <= ? GROUP BY 1, 2",
        )?;
        for total in select.query_map(params![row.run, last_census], |row| row.try_into())? {
            let (name, cause, count): (String, String, i64) = total?;
            let species = scenario.model().species.iter().position(|species| species.name == name);
            if let Some((species, cause)) =
                species.zip(Cause::ALL.iter().position(|known| known.name() == cause))
            {
                rows.saved_deaths[species][cause] = count as u64;
            }
        }
        Ok(rows)
    }
}

impl Restored {
    /// Whether the run was made under another results version, and so cannot go on as the same run.
    pub fn needs_branch(&self) -> bool {
        self.row.results_version != RESULTS_VERSION
    }

    /// Makes ready to record the rest of the run: in the run itself or, if it [needs a
    /// branch](Self::needs_branch), in a copy.
    pub fn record(self, mut database: Database) -> Result<(Scenario, Simulation, Recorder), StoreError> {
        let (mut run, world) = (self.row.run, self.simulation.world());
        if self.needs_branch() {
            let transaction = database.write()?;
            run = runs::branch(&transaction, run)?;
            checkpoints::insert(&transaction, run, world.tick(), &checkpoints::encode(world))?;
            transaction.execute(
                "UPDATE runs SET digest = ? WHERE run = ?",
                params![world.digest().to_string(), run],
            )?;
            transaction.commit()?;
        }
        let recorder = Recorder::go_on(database, run, self.rows, world.tick());
        Ok((self.scenario, self.simulation, recorder))
    }
}
