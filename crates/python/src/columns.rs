//! Tables, in a form that NumPy takes without a loop in Python.

use std::collections::HashMap;

use ecotone::store::{Column, Table};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};

/// A name; `"whole"`, `"number"` or `"text"`; the values; and for whole numbers a byte for each that is missing, if any is.
pub type EncodedColumn<'py> = (String, &'static str, Bound<'py, PyAny>, Option<Bound<'py, PyByteArray>>);

pub fn encode(py: Python<'_>, table: Table) -> PyResult<Vec<EncodedColumn<'_>>> {
    let encode_column = |(name, column)| {
        Ok(match column {
            Column::Whole(values) => {
                let missing =
                    values.contains(&None).then(|| bytes(py, &values, |value| [value.is_none().into()]));
                let values = bytes(py, &values, |value| value.unwrap_or(0).to_ne_bytes())?;
                (name, "whole", values.into_any(), missing.transpose()?)
            }
            Column::Number(values) => {
                (name, "number", bytes(py, &values, |value| value.to_ne_bytes())?.into_any(), None)
            }
            Column::Text(values) => {
                let mut made = HashMap::new();
                let strings = values.iter().map(|text| {
                    text.as_deref()
                        .map(|text| made.entry(text).or_insert_with(|| PyString::new(py, text)).clone())
                });
                (name, "text", PyList::new(py, strings)?.into_any(), None)
            }
        })
    };
    table.columns.into_iter().map(encode_column).collect()
}

pub fn bytes<'py, T, const N: usize>(
    py: Python<'py>,
    values: &[T],
    of: impl Fn(&T) -> [u8; N],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, N * values.len(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(bytes, value)| *bytes = of(value));
        Ok(())
    })
}
