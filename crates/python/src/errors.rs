//! Ecotone's errors as Python's exceptions.

use ecotone::Error;
use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(ecotone._errors, Error);
    pyo3::import_exception!(ecotone._errors, InputError);
}

pub fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::BadInput(message) => exceptions::InputError::new_err(message),
        Error::Failure(message) => exceptions::Error::new_err(message),
    }
}
