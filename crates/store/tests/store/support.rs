use std::path::PathBuf;

use ecotone_engine::{Observing, Simulation};
use ecotone_scenario::{NoFiles, Options, Scenario};
use ecotone_store::{Database, Detail, Progress, Recorder, Stopped};
use rusqlite::Connection;
use rusqlite::types::Value;

/// A census every 10 ticks, and births and deaths in most.
const POND: &str = r#"
format = 1
time = { unit = "steps", length = 200, census_every = 10 }
map = { shape = "flat", size = 30 }
[animals.newt]
founders = 30
founder_age = [0, 19]
lifespan = 20
hunger = false
thirst = false
breeding = { gestation = 3, litter = 1 }
crowding = { within = 50, at_most = 40 }
genes.speed.founder_alleles = [-1, 1]
hazards.heron = 0.004
observe.age = "age"
observe.late = { value = "time", where = "time >= 25" }
"#;

/// The tables that hold the course of a run.
pub const TABLES: [&str; 9] =
    ["species", "census", "deaths", "traits", "observations", "lives", "genes", "generation_sums", "events"];

pub fn progress(stopped: Option<Stopped>) -> Progress {
    Progress { until: 200, step_seconds: 0.0, stopped }
}

/// A database file in a folder of its own.
pub struct File(tempfile::TempDir);

impl File {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("runs.db")
    }

    pub fn open(&self) -> Database {
        Database::open_or_create(&self.path()).unwrap()
    }

    /// A connection that knows nothing of Ecotone.
    pub fn sql(&self) -> Connection {
        Connection::open(self.path()).unwrap()
    }

    pub fn rows(&self, query: &str) -> Vec<Vec<Value>> {
        let connection = self.sql();
        let mut select = connection.prepare(query).unwrap();
        let columns = select.column_count();
        select
            .query_map([], |row| (0..columns).map(|column| row.get(column)).collect())
            .unwrap()
            .map(Result::unwrap)
            .collect()
    }

    /// By table: the rows of one run, without its number.
    pub fn history_of(&self, run: i64) -> Vec<Vec<Vec<Value>>> {
        let rows = |table| self.rows(&format!("SELECT * FROM {table} WHERE run = {run}"));
        TABLES.iter().map(|table| rows(table).into_iter().map(|row| row[1..].to_vec()).collect()).collect()
    }

    pub fn begin(&self) -> Going {
        let scenario = Scenario::parse("pond", POND, &Options::default(), &NoFiles).unwrap();
        let simulation = scenario.start(1, Observing::Events, &NoFiles).unwrap().simulation;
        let recorder =
            Recorder::begin(self.open(), &scenario, &simulation, Detail::Lives, &[], progress(None)).unwrap();
        Going { simulation, recorder }
    }

    pub fn resume(&self, run: i64) -> Going {
        let (_, simulation, recorder) = self.open().restore(Some(run)).unwrap().record(self.open()).unwrap();
        Going { simulation, recorder }
    }
}

/// A run that is being recorded.
pub struct Going {
    pub simulation: Simulation,
    pub recorder: Recorder,
}

impl Going {
    pub fn play_to(&mut self, tick: u32) -> &mut Self {
        while self.simulation.world().tick() < tick {
            assert_eq!(self.simulation.stop(), None);
            self.simulation.step();
            self.recorder.observe(&self.simulation);
        }
        self
    }

    pub fn save(&mut self, stopped: Option<Stopped>) -> &mut Self {
        self.recorder.save(&self.simulation, progress(stopped)).unwrap();
        self
    }
}
