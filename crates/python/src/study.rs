//! Experiments: on this machine's cores, or in parcels for a cluster.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use ecotone::Error;
use ecotone::experiment::{self, Progress};
use ecotone::fit::Fitted;
use ecotone::lab::design::{Proposal, Trial};
use pyo3::prelude::*;

use crate::errors::raise;
use crate::source::{Source, detail};
use crate::waiting::{lock, with_progress, with_stop_flag};

/// A trial's replicate, point and arm.
type Key = (u32, Option<u32>, usize);

fn trial((replicate, point, arm): Key) -> Trial {
    Trial { replicate, point, arm }
}

/// `ecotone._experiment.Design`.
#[derive(FromPyObject)]
struct Design {
    vary: Vec<String>,
    replicates: Option<u32>,
    seed: Option<u64>,
    until: Option<String>,
    burn_in: Option<String>,
    control: Option<String>,
    record: String,
    fit: Option<PathBuf>,
    fit_number: Option<i64>,
}

#[pyclass(frozen, module = "ecotone._native")]
pub struct Study {
    /// With the missing runs that have not been handed out.
    state: Mutex<(experiment::Study, VecDeque<Trial>)>,
    #[pyo3(get)]
    number: i64,
    #[pyo3(get)]
    warnings: Vec<String>,
    /// The runs that were done at its opening, and those that were not.
    #[pyo3(get)]
    done: usize,
    #[pyo3(get)]
    missing: usize,
}

#[pymethods]
impl Study {
    #[new]
    fn new(py: Python, source: Source, design: Design, path: PathBuf) -> PyResult<Self> {
        let open = || {
            let files = source.files();
            let mut proposal = Proposal::load(&source.scenario, &files).map_err(Error::BadInput)?;
            design.vary.iter().try_for_each(|option| proposal.vary(option)).map_err(Error::BadInput)?;
            proposal.change(ecotone::scenario::Options {
                set: source.set,
                map: source.map,
                scale: source.scale,
            });
            proposal.replicates = design.replicates.or(proposal.replicates);
            proposal.seed = design.seed.or(proposal.seed);
            proposal.until = design.until.or(proposal.until);
            proposal.burn_in = design.burn_in.or(proposal.burn_in);
            proposal.control = design.control.or(proposal.control);
            proposal.draws = design
                .fit
                .map(|path| Fitted::open(&path, design.fit_number))
                .transpose()?
                .map(|own| own.draws());
            let study = experiment::Study::open_with(&proposal, &path, detail(&design.record), files)?;
            let (missing, done) = study.missing([1, 1])?;
            let (number, warnings) = (study.experiment().number, study.warnings().to_vec());
            Ok::<_, Error>(Self {
                number,
                warnings,
                done,
                missing: missing.len(),
                state: Mutex::new((study, missing.into())),
            })
        };
        py.detach(open).map_err(raise)
    }

    /// Does the missing runs here. `tell` is given the number that have ended whenever that has grown.
    fn run(&self, py: Python, threads: Option<usize>, tell: Py<PyAny>) -> PyResult<()> {
        with_progress(py, &tell, |must_stop, ended| {
            let (study, missing) = &mut *lock(&self.state);
            study.run(&Vec::from(std::mem::take(missing)), threads, must_stop, &|progress| {
                ended.fetch_add(matches!(progress, Progress::Committed(..)).into(), Ordering::Relaxed);
            })
        })
    }

    fn parcel(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| lock(&self.state).0.parcel()).map_err(raise)
    }

    /// The next missing run, with those that share its burn-in. Empty when all have been handed out.
    fn next_batch(&self, py: Python) -> Vec<Key> {
        py.detach(|| {
            let (study, missing) = &mut *lock(&self.state);
            let Some(&first) = missing.front() else { return Vec::new() };
            let others = missing.iter().skip(1).take_while(|&&other| study.share_work(first, other)).count();
            missing.drain(..=others).map(|Trial { replicate, point, arm }| (replicate, point, arm)).collect()
        })
    }

    fn known_maps(&self, py: Python) -> PyResult<Vec<String>> {
        py.detach(|| lock(&self.state).0.known_maps()).map_err(raise)
    }

    fn commit(&self, py: Python, key: Key, delivery: Delivery) -> PyResult<()> {
        let delivery = match delivery {
            Delivery::Failed(cause) => Err(cause),
            Delivery::Done(bytes) => Ok(bytes),
        };
        py.detach(|| lock(&self.state).0.commit(trial(key), &delivery)).map_err(raise)
    }
}

/// In Python, a `str` or `bytes`.
#[derive(FromPyObject, IntoPyObject)]
enum Delivery {
    Failed(String),
    Done(Vec<u8>),
}

#[pyclass(frozen, module = "ecotone._native")]
pub struct Worker(experiment::Worker);

#[pymethods]
impl Worker {
    #[new]
    fn new(py: Python, parcel: &[u8]) -> PyResult<Self> {
        py.detach(|| experiment::Worker::new(parcel)).map(Self).map_err(raise)
    }

    /// `check` is called now and then, and drops the run by raising.
    fn run(
        &self,
        py: Python,
        key: Key,
        known_maps: Vec<String>,
        check: Py<PyAny>,
    ) -> PyResult<Option<Delivery>> {
        let work = |must_stop: &AtomicBool| {
            self.0.run(trial(key), &known_maps, &|| !must_stop.load(Ordering::Relaxed))
        };
        let delivery = with_stop_flag(py, work, |py| check.call0(py).map(drop))?;
        Ok(delivery.map(|delivery| delivery.map_or_else(Delivery::Failed, Delivery::Done)))
    }
}
