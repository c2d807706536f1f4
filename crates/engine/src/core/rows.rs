//! Rows of the tables that hold animals and items. An id is for ever, but a row changes whenever a table is compacted.

use serde::{Deserialize, Serialize};

use super::chunks::{append_each, for_entries};

/// A reference to no row.
pub(crate) const NO_ROW: u32 = u32::MAX;

/// The id of a founder's parents. Real ids start at 1.
pub(crate) const NO_ID: u64 = 0;

/// After a crash in numbers, a column gives its memory back unless it is this small.
const MAX_SPARE_ROWS: usize = 1 << 16;

/// A row of one species, or of one kind of item. It has no padding, since minds and bids are read by the million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u16, u32)", into = "(u16, u32)")]
#[repr(C, packed(2))]
pub(crate) struct RowRef {
    /// It comes first because six bytes are copied as four and two. A read that spans two recent writes stalls the processor.
    row: u32,
    kind: u16,
}

impl RowRef {
    #[inline(always)]
    pub fn new(kind: usize, row: usize) -> Self {
        Self { kind: kind as u16, row: row as u32 }
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.kind.into()
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.row as usize
    }
}

impl From<(u16, u32)> for RowRef {
    fn from((kind, row): (u16, u32)) -> Self {
        Self { row, kind }
    }
}

impl From<RowRef> for (u16, u32) {
    fn from(RowRef { row, kind }: RowRef) -> Self {
        (kind, row)
    }
}

pub(crate) fn some_row(row: u32) -> Option<u32> {
    (row != NO_ROW).then_some(row)
}

/// Writes a row that a column has, or the next one.
#[inline]
pub(crate) fn put<T>(column: &mut Vec<T>, row: usize, value: T) {
    if column.len() == row { column.push(value) } else { column[row] = value }
}

/// A reference after compaction, given the new row for each old one.
#[inline]
pub(crate) fn renumbered(row: u32, new_rows: &[u32]) -> u32 {
    new_rows.get(row as usize).copied().unwrap_or(NO_ROW)
}

/// What compaction does to every column of a table.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RowMove<'a> {
    /// Keeps these rows, in this order.
    Reorder(&'a [u32]),
    /// Copies rows, in order, and keeps only the first so many. The first `apart` of the copies can be made side by side:
    /// they go to ascending rows, all of which come before the first that is copied from.
    Fill { from: &'a [u32], to: &'a [u32], kept: usize, apart: usize },
    /// Moves nothing, but makes room for so many more. Columns that grow side by side would leave the heap full of holes.
    Reserve(usize),
}

impl RowMove<'_> {
    /// The same as [`Self::apply`], for values that are dear to copy. Those that lose their rows are left in `dropped`, among
    /// default values.
    pub fn apply_without_copying<T: Default>(self, column: &mut Vec<T>, dropped: &mut Vec<T>) {
        match self {
            Self::Reorder(order) => {
                std::mem::swap(column, dropped);
                column.clear();
                column.extend(order.iter().map(|&row| std::mem::take(&mut dropped[row as usize])));
            }
            Self::Fill { from, to, kept, .. } => {
                from.iter().zip(to).for_each(|(&from, &to)| column.swap(from as usize, to as usize));
                dropped.clear();
                dropped.extend(column.drain(kept..));
            }
            Self::Reserve(rows) => column.reserve(rows),
        }
    }

    /// A column that a species has no use for is empty, and stays so.
    pub fn apply<T: Clone + Send + Sync>(self, column: &mut Vec<T>) {
        match self {
            _ if column.is_empty() => {}
            Self::Reorder(order) => {
                // The column keeps its memory. Swapping large ones would leave the heap full of holes.
                let mut reordered = Vec::with_capacity(order.len());
                append_each(&mut reordered, order, |&row| column[row as usize].clone());
                column.clear();
                append_each(column, &reordered, T::clone);
                if column.capacity() > MAX_SPARE_ROWS + 4 * column.len() {
                    column.shrink_to(2 * column.len());
                }
            }
            Self::Fill { from, to, kept, apart } => {
                let values = &mut column[..];
                if apart > 0 {
                    let (gaps, sources) = values.split_at_mut(from[0] as usize);
                    copy_apart(gaps, sources, [&from[..apart], &to[..apart]]);
                }
                from[apart..]
                    .iter()
                    .zip(&to[apart..])
                    .for_each(|(&from, &to)| values[to as usize] = values[from as usize].clone());
                column.truncate(kept);
            }
            Self::Reserve(rows) => column.reserve(rows),
        }
    }
}

/// `sources` are the rows that follow `gaps`.
fn copy_apart<T: Clone + Send + Sync>(gaps: &mut [T], sources: &[T], [from, to]: [&[u32]; 2]) {
    let (first_source, row_of) = (gaps.len(), |entry: usize| to[entry] as usize);
    for_entries(to.len(), (to.len(), &row_of), gaps, &|entries, gaps| {
        let first_gap = row_of(entries.start);
        for (&from, &to) in from[entries.clone()].iter().zip(&to[entries]) {
            gaps[to as usize - first_gap] = sources[from as usize - first_source].clone();
        }
    });
}
