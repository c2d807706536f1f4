//! Fits: on this machine's cores, or in orders for a cluster.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ecotone::Error;
use ecotone::fit::{self, Compared, Fitted};
use ecotone::lab::fit::Request;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::source::Source;
use crate::waiting::{lock, with_progress, with_stop_flag};

#[pyclass(frozen, module = "ecotone._native")]
pub struct Fitting {
    state: Mutex<fit::Fitting>,
    #[pyo3(get)]
    number: i64,
    #[pyo3(get)]
    warnings: Vec<String>,
    #[pyo3(get)]
    runs: u32,
}

#[pymethods]
impl Fitting {
    #[new]
    fn new(
        py: Python,
        source: Source,
        runs: Option<u32>,
        seed: Option<u64>,
        path: PathBuf,
    ) -> PyResult<Self> {
        let open = || {
            let files = source.files();
            let mut request = Request::load(&source.scenario, &files).map_err(Error::BadInput)?;
            (request.runs, request.seed, request.set) =
                (runs.or(request.runs), seed.or(request.seed), source.set);
            let own = fit::Fitting::open(&request, &path, files)?;
            Ok::<_, Error>(Self {
                number: own.number(),
                warnings: own.warnings().to_vec(),
                runs: own.plan().runs,
                state: Mutex::new(own),
            })
        };
        py.detach(open).map_err(raise)
    }

    fn done(&self, py: Python) -> u32 {
        py.detach(|| lock(&self.state).done())
    }

    /// Does the missing runs here. `tell` is given the number that have ended whenever that has grown.
    fn run(&self, py: Python, threads: Option<usize>, tell: Py<PyAny>) -> PyResult<()> {
        with_progress(py, &tell, |must_stop, ended| {
            lock(&self.state).run(threads, must_stop, &|done| ended.store(done as usize, Ordering::Relaxed))
        })
    }

    fn parcel(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| lock(&self.state).parcel()).map_err(raise)
    }

    fn orders(&self, py: Python, most: usize) -> Vec<Vec<u8>> {
        py.detach(|| lock(&self.state).orders(most))
    }

    fn commit(&self, py: Python, delivery: &[u8]) -> PyResult<()> {
        py.detach(|| lock(&self.state).commit(delivery)).map_err(raise)
    }
}

#[pyclass(frozen, module = "ecotone._native")]
pub struct FitWorker(fit::FitWorker);

#[pymethods]
impl FitWorker {
    #[new]
    fn new(py: Python, parcel: &[u8]) -> PyResult<Self> {
        py.detach(|| fit::FitWorker::new(parcel)).map(Self).map_err(raise)
    }

    /// `check` is called now and then, and drops the order by raising.
    fn fill(&self, py: Python, order: &[u8], check: Py<PyAny>) -> PyResult<Option<Vec<u8>>> {
        let work = |must_stop: &AtomicBool| self.0.fill(order, &|| !must_stop.load(Ordering::Relaxed));
        with_stop_flag(py, work, |py| check.call0(py).map(drop))
    }
}

/// As JSON, and as the command line's text.
#[pyfunction]
pub fn fitted(py: Python, path: PathBuf, number: Option<i64>) -> PyResult<(String, String)> {
    let own = py.detach(|| Fitted::open(&path, number)).map_err(raise)?;
    Ok((own.to_json().to_string(), own.to_string()))
}

/// Each fit is a name, a database and a number. The result is JSON.
#[pyfunction]
pub fn compare_fits(py: Python, fits: [(String, PathBuf, i64); 2]) -> PyResult<String> {
    let [first, second] = fits
        .each_ref()
        .map(|(_, path, number)| py.detach(|| Fitted::open(path, Some(*number))).map_err(raise));
    Ok(Compared::new([(&fits[0].0, &first?), (&fits[1].0, &second?)]).map_err(raise)?.to_json().to_string())
}
