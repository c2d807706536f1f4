//! `ecotone._native`: thin bindings over the `ecotone` crate. `ecotone/_native.pyi` gives their types, and the Python
//! files beside it make the public API of them.

mod columns;
mod reading;
mod run;
mod source;
mod study;
mod waiting;

use ecotone::Error;
use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(ecotone._errors, Error);
    pyo3::import_exception!(ecotone._errors, InputError);
}

fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::BadInput(message) => exceptions::InputError::new_err(message),
        Error::Failure(message) => exceptions::Error::new_err(message),
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::reading::{findings, query, report, scenarios};
    #[pymodule_export]
    use super::run::Run;
    #[pymodule_export]
    use super::source::{elevation_file, toml_document, toml_value};
    #[pymodule_export]
    use super::study::{Study, Worker};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RESULTS_VERSION: u32 = ecotone::engine::RESULTS_VERSION;
    #[pymodule_export]
    const MAX_SEED: u64 = ecotone::scenario::MAX_SEED;

    #[pymodule_export]
    const MAX_MAP_CELLS: usize = ecotone::scenario::MAX_MAP_CELLS;

    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| ecotone::cli::main(words))
    }
}
