//! An animal as others, and expressions, can perceive it: all but its mind.

use std::fmt;
use std::sync::Arc;

use super::animals::{Animals, Flags};
use super::own_columns::ColumnSets;
use crate::core::{PerRow, RowSet};

#[derive(Clone, Copy)]
pub(crate) struct Body<'a> {
    /// All of its species.
    pub animals: &'a Animals,
    pub columns: &'a ColumnSets,
    pub row: usize,
    /// The ticks that have been completed.
    pub now: u32,
}

/// Reads one number of an animal.
pub(crate) trait ReadBody: Fn(&Body) -> f64 + Copy + Send + Sync + 'static {}

impl<F: Fn(&Body) -> f64 + Copy + Send + Sync + 'static> ReadBody for F {}

/// Given any animal of a species, and a row for each lane, it fills the lanes that are wanted.
type ReadBlock = dyn Fn(Body, &PerRow<u32>, RowSet, &mut PerRow<f64>) + Send + Sync;

/// How expressions read an attribute: with one call for a whole block.
#[derive(Clone)]
pub struct Reader(pub(crate) Arc<ReadBlock>);

impl Reader {
    pub(crate) fn new(read: impl ReadBody) -> Self {
        Self(Arc::new(move |any, rows, wanted, out| {
            wanted.for_each(|at| out[at] = read(&Body { row: rows[at] as usize, ..any }))
        }))
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Reader")
    }
}

impl Body<'_> {
    pub fn has(&self, flag: Flags) -> bool {
        self.animals.flags[self.row].contains(flag)
    }
}
