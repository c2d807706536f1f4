//! Parallel work over rows. Chunks have a fixed size and their outboxes are read in order, so the number of
//! threads cannot change a result.

use std::ops::Range;

/// Rows in one chunk of parallel work.
pub const CHUNK_ROWS: usize = 2048;

/// Mutable columns that can be cut at a row. A column of an unused mechanism is empty, and stays so.
pub(crate) trait Columns: Send + Sized {
    fn split(self, row: usize) -> (Self, Self);
}

impl<T: Send> Columns for &mut [T] {
    fn split(self, row: usize) -> (Self, Self) {
        self.split_at_mut(row.min(self.len()))
    }
}

impl<A: Columns, B: Columns> Columns for (A, B) {
    fn split(self, row: usize) -> (Self, Self) {
        let (a, b) = (self.0.split(row), self.1.split(row));
        ((a.0, b.0), (a.1, b.1))
    }
}

/// Calls `work` on each chunk of `rows`, with that chunk's part of `columns` and an outbox of its own.
/// Returns the outboxes used, in row order. They keep their capacity from tick to tick.
pub(crate) fn for_chunks<C: Columns, O: Default + Send>(
    rows: Range<usize>,
    columns: C,
    outboxes: &mut Vec<O>,
    work: impl Fn(Range<usize>, C, &mut O) + Sync,
) -> &mut [O] {
    let chunks = rows.len().div_ceil(CHUNK_ROWS);
    if outboxes.len() < chunks {
        outboxes.resize_with(chunks, O::default);
    }
    let used = &mut outboxes[..chunks];
    divide(rows.clone(), columns.split(rows.start).1, used, &work);
    used
}

fn divide<C: Columns, O: Send>(
    rows: Range<usize>,
    columns: C,
    outboxes: &mut [O],
    work: &(impl Fn(Range<usize>, C, &mut O) + Sync),
) {
    match outboxes {
        [] => {}
        [outbox] => work(rows, columns, outbox),
        _ => {
            let (first_outboxes, last_outboxes) = outboxes.split_at_mut(outboxes.len() / 2);
            let cut = first_outboxes.len() * CHUNK_ROWS;
            let (first, last) = columns.split(cut);
            join(
                || divide(rows.start..rows.start + cut, first, first_outboxes, work),
                || divide(rows.start + cut..rows.end, last, last_outboxes, work),
            );
        }
    }
}

/// Uses the caller's thread pool if there is one. The engine never starts threads of its own.
fn join(first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    if rayon::current_thread_index().is_some() {
        rayon::join(first, second);
    } else {
        first();
        second();
    }
}
