//! Tests of the scenario reader, one module for each contract.

mod clashes;
mod layers;
mod limits;
mod properties;
mod refusals;
mod resolved;
mod saved_files;
mod support;
mod units;
