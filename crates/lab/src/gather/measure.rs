//! What the parts of the gatherer count with, and give.

use serde::{Deserialize, Serialize};

/// The intervals into which the time of an experiment is cut for its charts.
pub(crate) const MOMENTS: usize = 150;

/// One number about one species. The manual's page on the database defines each measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// In the scenario's unit.
    pub time: f64,
    /// Of animals or of plants.
    pub species: String,
    /// If it is about a gene.
    pub gene: Option<String>,
    /// Such as `mean_alive`.
    pub measure: String,
    /// Finite.
    pub value: f64,
}

/// The head count of one kind over time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    pub now: u64,
    pub peak: u64,
    /// Of the counts in each tick or, for an item, at each census.
    pub sum: f64,
    /// When its last member first died, and when that last happened.
    pub lost_at: Option<[u32; 2]>,
}
