//! Parallel work over rows. Chunks have a fixed size and their outboxes are read in order, so the number of
//! threads cannot change a result.

use std::ops::{Add, Range};

use rayon::prelude::*;

use super::block::BLOCK_ROWS;
use super::simd::with_simd;
use super::timing::Shareable;

/// Rows in one chunk of parallel work.
pub const CHUNK_ROWS: usize = 2048;

/// Fewer rows than this are not shared out, because waking a thread would take longer than it saves.
pub const MIN_SHARED_ROWS: usize = 4 * CHUNK_ROWS;

/// A browser's worker has none. Saying so keeps the code for sharing out of the site.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// Does two pieces of work, side by side if a thread is free.
#[inline]
fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, last: impl FnOnce() -> B + Send) -> (A, B) {
    if HAS_THREADS { rayon::join(first, last) } else { (first(), last()) }
}

/// Mutable columns that can be cut at a row. A column of an unused mechanism is empty, and stays so.
pub(crate) trait Columns: Send + Sized {
    fn split(self, row: usize) -> (Self, Self);
}

impl Columns for () {
    fn split(self, _: usize) -> (Self, Self) {
        ((), ())
    }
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
///
/// `work` runs [`with_simd`].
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
    let (used, _timer) = (&mut outboxes[..chunks], Shareable::begin_if(rows.len() >= MIN_SHARED_ROWS));
    divide(rows.clone(), columns.split(rows.start).1, used, useful_parts(rows.len()) > 1, &work);
    used
}

/// Like [`for_chunks`], but calls `work` with the first row and the length of each block. Mark it
/// `#[inline(always)]`. It is then compiled apart for full blocks and for single rows, whose loops have a known length.
pub(crate) fn for_blocks<C: Columns, O: Default + Send>(
    rows: Range<usize>,
    columns: C,
    outboxes: &mut Vec<O>,
    work: impl Fn(usize, usize, C, &mut O) + Sync,
) -> &mut [O] {
    #[inline(never)]
    fn apart(work: impl FnOnce()) {
        work()
    }

    if let (1, [outbox, ..]) = (rows.len(), &mut outboxes[..]) {
        work(rows.start, 1, columns.split(rows.start).1.split(1).0, outbox);
        return &mut outboxes[..1];
    }
    for_chunks(
        rows,
        columns,
        outboxes,
        #[inline(always)]
        |mut rows, mut columns, outbox| {
            while rows.len() >= BLOCK_ROWS {
                let own;
                (own, columns) = columns.split(BLOCK_ROWS);
                work(rows.start, BLOCK_ROWS, own, outbox);
                rows.start += BLOCK_ROWS;
            }
            if !rows.is_empty() {
                apart(|| work(rows.start, rows.len(), columns, outbox));
            }
        },
    )
}

fn divide<C: Columns, O: Send>(
    rows: Range<usize>,
    columns: C,
    outboxes: &mut [O],
    is_shared: bool,
    work: &(impl Fn(Range<usize>, C, &mut O) + Sync),
) {
    match outboxes {
        [] => {}
        [outbox] => {
            let columns = columns.split(rows.len()).0;
            with_simd(
                #[inline(always)]
                || work(rows, columns, outbox),
            )
        }
        _ => {
            let (first_outboxes, last_outboxes) = outboxes.split_at_mut(outboxes.len() / 2);
            let cut = first_outboxes.len() * CHUNK_ROWS;
            let (first, last) = columns.split(cut);
            let first = || divide(rows.start..rows.start + cut, first, first_outboxes, is_shared, work);
            let last = || divide(rows.start + cut..rows.end, last, last_outboxes, is_shared, work);
            if is_shared {
                join(first, last)
            } else {
                (first(), last())
            };
        }
    }
}

/// Into how many parts it pays to cut some work on rows. The engine uses its caller's thread pool if there is one,
/// and never starts threads of its own.
#[inline]
pub(crate) fn useful_parts(rows: usize) -> usize {
    if !HAS_THREADS || rows < MIN_SHARED_ROWS || rayon::current_thread_index().is_none() {
        1
    } else {
        rayon::current_num_threads()
    }
}

/// Works on each of the [`useful_parts`] of so many rows.
pub(crate) fn for_parts<T: Send>(rows: usize, parts: &mut [T], work: &(impl Fn(&mut T) + Sync)) {
    for_parts_with(rows, parts, (), &|_| 0, &|part, ()| work(part))
}

/// Works on each of the [`useful_parts`] of so many tasks, with its rows of `columns`. Those of a part run from its
/// `first_row` to that of the next, and `columns` begin with those of the first part.
pub(crate) fn for_parts_with<T: Send, C: Columns>(
    tasks: usize,
    parts: &mut [T],
    columns: C,
    first_row: &(impl Fn(&T) -> usize + Sync),
    work: &(impl Fn(&mut T, C) + Sync),
) {
    let _timer = Shareable::begin_if(tasks >= MIN_SHARED_ROWS);
    match parts {
        [] => {}
        [part] => work(part, columns),
        _ => {
            let (first, last) = parts.split_at_mut(parts.len() / 2);
            let (head, tail) = columns.split(first_row(&last[0]) - first_row(&first[0]));
            join(
                || for_parts_with(tasks, first, head, first_row, work),
                || for_parts_with(tasks, last, tail, first_row, work),
            );
        }
    }
}

/// Adds so many rows of one value to a column, and returns its old rows and its new ones. `tasks` is the size of the whole job,
/// which one thread alone does in small batches.
pub(crate) fn lengthen<T: Clone + Send + Sync>(
    tasks: usize,
    column: &mut Vec<T>,
    rows: usize,
    value: T,
) -> (&[T], &mut [T]) {
    let (before, _timer) = (column.len(), Shareable::begin_if(tasks >= MIN_SHARED_ROWS));
    if useful_parts(rows) > 1 {
        column.par_extend(rayon::iter::repeat_n(value, rows).with_min_len(MIN_SHARED_ROWS));
    } else {
        column.resize(before + rows, value);
    }
    let (old, new) = column.split_at_mut(before);
    (old, new)
}

/// Cuts a list that stands for some number of tasks into their [`useful_parts`], and works on each with an outbox of its own.
/// Returns the outboxes used, in order. Where the cuts fall must make no difference to the caller.
pub(crate) fn for_slices<'a, T: Send, O: Default + Send>(
    tasks: usize,
    list: &mut [T],
    outboxes: &'a mut Vec<O>,
    work: impl Fn(&mut [T], &mut O) + Sync,
) -> &'a mut [O] {
    let (parts, _timer) = (useful_parts(tasks), Shareable::begin_if(tasks >= MIN_SHARED_ROWS));
    if outboxes.len() < parts {
        outboxes.resize_with(parts, O::default);
    }
    match &mut outboxes[..parts] {
        [only] => work(list, only),
        several => {
            let share = list.len().div_ceil(parts).max(1);
            list.par_chunks_mut(share).zip(several).for_each(|(part, outbox)| work(part, outbox))
        }
    }
    &mut outboxes[..parts]
}

/// Cuts the rows of `columns` into the [`useful_parts`] for some number of tasks, and adds up what `work` makes of each.
pub(crate) fn sum_of_parts<C: Columns, T: Add<Output = T> + Send>(
    tasks: usize,
    rows: usize,
    columns: C,
    work: &(impl Fn(Range<usize>, C) -> T + Sync),
) -> T {
    let _timer = Shareable::begin_if(tasks >= MIN_SHARED_ROWS);
    halve(useful_parts(tasks), (0..rows, &|row| row), columns, work, T::add)
}

/// Cuts so many entries into the [`useful_parts`] for some number of tasks, and works on each part with its rows of `columns`.
/// Those begin at the `row_of` its first entry, which must rise from entry to entry.
pub(crate) fn for_entries<C: Columns>(
    tasks: usize,
    (entries, row_of): (usize, &(impl Fn(usize) -> usize + Sync)),
    columns: C,
    work: &(impl Fn(Range<usize>, C) + Sync),
) {
    let _timer = Shareable::begin_if(tasks >= MIN_SHARED_ROWS);
    halve(useful_parts(tasks), (0..entries, row_of), columns.split(row_of(0)).1, work, |(), ()| ())
}

fn halve<C: Columns, T: Send>(
    parts: usize,
    (entries, row_of): (Range<usize>, &(impl Fn(usize) -> usize + Sync)),
    columns: C,
    work: &(impl Fn(Range<usize>, C) -> T + Sync),
    combine: fn(T, T) -> T,
) -> T {
    if parts <= 1 {
        return work(entries, columns);
    }
    let cut = entries.start + entries.len() / parts * (parts / 2);
    let (first, last) = columns.split(row_of(cut) - row_of(entries.start));
    let (first, last) = join(
        || halve(parts / 2, (entries.start..cut, row_of), first, work, combine),
        || halve(parts - parts / 2, (cut..entries.end, row_of), last, work, combine),
    );
    combine(first, last)
}

/// Adds to a list what is made of each entry of another.
pub(crate) fn append_each<S: Sync, T: Send>(
    list: &mut Vec<T>,
    entries: &[S],
    make: impl Fn(&S) -> T + Sync + Send,
) {
    let _timer = Shareable::begin_if(entries.len() >= MIN_SHARED_ROWS);
    if useful_parts(entries.len()) > 1 {
        list.par_extend(entries.par_iter().with_min_len(CHUNK_ROWS).map(make));
    } else {
        list.extend(entries.iter().map(make));
    }
}
