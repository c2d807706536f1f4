//! What a worker sends back of a run, to be judged with the others.

use std::collections::BTreeMap;

use ecotone_lab::gather::Measure;
use serde::{Deserialize, Serialize};

/// A species, and what a curve shows of it.
pub(super) type Topic = (String, Quantity);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Quantity {
    Number,
    Gene(String),
    Observation(String),
}

/// What is kept of a run that is done.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    /// Its place among the plan's trials.
    pub number: u32,
    pub hit_limit: bool,
    pub animals: Vec<String>,
    pub measures: Vec<Measure>,
    /// Each species' number, and the mean of each of its genes and observations, at the times that charts show.
    pub curves: BTreeMap<Topic, Vec<[f64; 2]>>,
}
