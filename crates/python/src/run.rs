//! One run, whole or tick by tick.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ecotone::store::Stopped;
use ecotone::{Error, Recording, RunOptions};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::columns::{EncodedColumn, bytes, encode};
use crate::errors::raise;
use crate::questions;
use crate::source::{Source, detail};
use crate::waiting::{lock, with_stop_flag};

#[pyclass(frozen, module = "ecotone._native")]
pub struct Run(Mutex<ecotone::Run>);

impl Run {
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut ecotone::Run) -> T + Send) -> T {
        py.detach(|| work(&mut lock(&self.0)))
    }

    /// Plays the ticks that `count` gives. Ctrl-C ends it between two, and it is then saved.
    fn play(
        &self,
        py: Python,
        threads: Option<usize>,
        count: impl FnOnce(&ecotone::Run) -> Result<u32, Error> + Send,
    ) -> PyResult<()> {
        let work = |must_stop: &AtomicBool| {
            let run = &mut *lock(&self.0);
            run.step(count(run)?, threads, |_| !must_stop.load(Ordering::Relaxed))?;
            if must_stop.load(Ordering::Relaxed) { run.save() } else { Ok(()) }
        };
        with_stop_flag(py, work, |_| Ok(()))
    }
}

#[pymethods]
impl Run {
    #[staticmethod]
    fn start(
        py: Python,
        source: Source,
        seed: Option<u64>,
        until: Option<String>,
        path: Option<PathBuf>,
        record: Option<String>,
    ) -> PyResult<Self> {
        let start = || {
            let (scenario, files) = source.load()?;
            let until = until.map(|until| scenario.clock().parse_end(&until)).transpose()?;
            let recording = path.map(|path| Recording { path, detail: record.as_deref().map(detail) });
            ecotone::Run::start_with(scenario, &RunOptions { seed, until, recording }, &files)
        };
        Ok(Self(py.detach(start).map_err(raise)?.into()))
    }

    #[staticmethod]
    fn resume(py: Python, path: PathBuf, run: Option<i64>, until: Option<String>) -> PyResult<Self> {
        Ok(Self(py.detach(|| ecotone::Run::resume(&path, run, until.as_deref())).map_err(raise)?.into()))
    }

    fn step(&self, py: Python, ticks: u32, threads: Option<usize>) -> PyResult<()> {
        self.play(py, threads, |_| Ok(ticks))
    }

    /// By default, to the planned end.
    fn run_to(&self, py: Python, until: Option<String>, threads: Option<usize>) -> PyResult<()> {
        self.play(py, threads, |run| {
            let (clock, tick) = (run.scenario().clock(), run.simulation().world().tick());
            let end = until.map_or(Ok(run.until()), |until| clock.parse_end(&until))?;
            end.checked_sub(tick).ok_or_else(|| {
                let (now, end) = (clock.time(tick), clock.time(end));
                Error::BadInput(format!("the run is already at time {now}, past {end}"))
            })
        })
    }

    fn intervene(&self, py: Python, command: &str) -> PyResult<u64> {
        self.with(py, |run| run.intervene(command)).map_err(raise)
    }

    fn save(&self, py: Python) -> PyResult<()> {
        self.with(py, ecotone::Run::save).map_err(raise)
    }

    fn number(&self, py: Python) -> Option<i64> {
        self.with(py, |run| run.record().map(|(_, number)| number))
    }

    fn remarks(&self, py: Python) -> (Vec<String>, Vec<String>) {
        self.with(py, |run| (run.notes().to_vec(), run.warnings().to_vec()))
    }

    /// As JSON, and as the command line's table.
    fn summary(&self, py: Python) -> (String, String) {
        let summary = self.with(py, |run| run.summary());
        (summary.to_json().to_string(), summary.to_string())
    }

    /// The tick, the time, and why it cannot go on. Unlike a summary, this takes no pass over the world.
    fn status(&self, py: Python) -> (u32, f64, Option<&'static str>) {
        self.with(py, |run| {
            let (tick, stop) = (run.simulation().world().tick(), run.simulation().stop());
            let stop = stop.map(|stop| Stopped::from(stop).name());
            (tick, run.scenario().clock().time(tick), stop)
        })
    }

    fn alive(&self, py: Python) -> Vec<(String, u64)> {
        self.with(py, |run| questions::alive(run.simulation()))
    }

    /// Its value for each living member of a species, in order of id.
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        species: &str,
        expression: &str,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let evaluate = |run: &mut ecotone::Run| {
            let kind = questions::kind(run.scenario(), species)?;
            let expression =
                run.scenario().expression_in(run.simulation().world().variant(), kind, expression)?;
            Ok::<_, Error>(questions::evaluate(run.simulation(), kind, &[expression]).1)
        };
        bytes(py, &self.with(py, evaluate).map_err(raise)?, |value| value.to_ne_bytes())
    }

    /// The columns, and the values.
    fn layer<'py>(&self, py: Python<'py>, name: &str) -> PyResult<(u32, Bound<'py, PyByteArray>)> {
        let (columns, values) =
            self.with(py, |run| questions::layer(run.simulation(), name)).map_err(raise)?;
        Ok((columns, bytes(py, &values, |value| value.to_ne_bytes())?))
    }

    fn animals<'py>(
        &self,
        py: Python<'py>,
        species: &str,
        traits: Vec<String>,
    ) -> PyResult<Vec<EncodedColumn<'py>>> {
        let traits: Vec<&str> = traits.iter().map(String::as_str).collect();
        encode(py, self.with(py, |run| run.animals(species, &traits)).map_err(raise)?)
    }

    fn items<'py>(&self, py: Python<'py>, kind: &str) -> PyResult<Vec<EncodedColumn<'py>>> {
        encode(py, self.with(py, |run| run.items(kind)).map_err(raise)?)
    }

    /// The columns, a cell's side, the heights and the cover.
    fn terrain<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(u32, f32, Bound<'py, PyByteArray>, Bound<'py, PyByteArray>)> {
        let terrain = self.with(py, |run| run.simulation().terrain().clone());
        let heights = bytes(py, &terrain.heights, |height| height.to_ne_bytes())?;
        Ok((terrain.columns, terrain.cell, heights, bytes(py, &terrain.cover, |&cover| [cover.into()])?))
    }
}
