//! What needs no run: queries, reports and findings from a database, and the list of scenarios.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use ecotone::experiment::Results;
use ecotone::scenario::{BUILT_IN, NoFiles, Options, Scenario};
use ecotone::store::{Database, Value};
use ecotone::{Error, GenomeFormat, Subject};
use pyo3::prelude::*;

use crate::columns::{EncodedColumn, encode};
use crate::errors::raise;
use crate::waiting::{interruptibly, with_stop_flag};

#[derive(FromPyObject)]
pub enum Parameter {
    Whole(i64),
    Number(f64),
    Text(String),
}

#[pyfunction]
pub fn query<'py>(
    py: Python<'py>,
    path: PathBuf,
    sql: &str,
    parameters: Vec<Option<Parameter>>,
) -> PyResult<Vec<EncodedColumn<'py>>> {
    let value = |parameter| match parameter {
        None => Value::Null,
        Some(Parameter::Whole(whole)) => Value::Integer(whole),
        Some(Parameter::Number(number)) => Value::Real(number),
        Some(Parameter::Text(text)) => Value::Text(text),
    };
    let parameters: Vec<Value> = parameters.into_iter().map(value).collect();
    let in_database = |error| Error::in_database(&path, error);
    let database = py.detach(|| Database::open(&path)).map_err(in_database).map_err(raise)?;
    let interrupt = database.interrupter();
    let work = move || database.query(sql, &parameters).map_err(in_database);
    encode(py, interruptibly(py, work, interrupt, |_| Ok(()))?)
}

#[pyfunction]
pub fn report(
    py: Python,
    path: PathBuf,
    run: Option<i64>,
    experiment: Option<i64>,
    fit: Option<i64>,
) -> PyResult<String> {
    let subject = Subject::of(run, experiment, fit);
    Ok(py.detach(|| ecotone::report_on(&path, subject)).map_err(raise)?.page)
}

/// The files, and a note on each run that had to be left out.
#[pyfunction]
pub fn export_genomes(
    py: Python,
    path: PathBuf,
    as_trees: bool,
    folder: PathBuf,
    force: bool,
) -> PyResult<(Vec<PathBuf>, Vec<String>)> {
    let format = if as_trees { GenomeFormat::Trees } else { GenomeFormat::Vcf };
    let work = |must_stop: &AtomicBool| ecotone::export_genomes(&path, format, &folder, force, must_stop);
    with_stop_flag(py, work, |_| Ok(()))
}

/// As JSON, and as the command line's text.
#[pyfunction]
pub fn findings(py: Python, path: PathBuf, experiment: Option<i64>) -> PyResult<(String, String)> {
    let results = py.detach(|| Results::open(&path, experiment)).map_err(raise)?;
    Ok((results.to_json().to_string(), results.to_string()))
}

/// The name and the title of each.
#[pyfunction]
pub fn scenarios() -> PyResult<Vec<(&'static str, String)>> {
    let title =
        |name| Ok(Scenario::load(name, &Options::default(), &NoFiles).map_err(raise)?.title().to_owned());
    BUILT_IN.iter().map(|&(name, _)| title(name).map(|title| (name, title))).collect()
}
