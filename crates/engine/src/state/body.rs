//! An animal as others, and expressions, can perceive it: all but its mind.

use super::animals::{Animals, Flags};
use super::own_columns::ColumnSets;

pub(crate) struct Body<'a> {
    /// All of its species.
    pub animals: &'a Animals,
    pub columns: &'a ColumnSets,
    pub row: usize,
    /// The ticks that have been completed.
    pub now: u32,
}

/// Reads one number of an animal.
pub(crate) type Reader = fn(&Body) -> f64;

impl Body<'_> {
    pub fn has(&self, flag: Flags) -> bool {
        self.animals.flags[self.row].contains(flag)
    }
}
