//! The lowest layer: rows, stocks, random draws, bids, parallel work and the saved form. It knows nothing of the map.

mod bids;
mod block;
mod chunks;
mod cycle;
mod ledger;
mod random;
mod rows;
mod simd;
mod snapshot;
mod timing;

pub(crate) use bids::{Bid, Bids, Grants};
pub(crate) use block::{BLOCK_ROWS, PerRow, RowSet, blocks};
pub use chunks::{CHUNK_ROWS, MIN_SHARED_ROWS};
pub(crate) use chunks::{
    Columns, append_each, for_blocks, for_chunks, for_entries, for_parts, for_parts_with, for_slices,
    lengthen, sum_of_parts, useful_parts,
};
pub use cycle::Cycle;
pub(crate) use ledger::bounded_amount;
pub use ledger::{Amount, Flow, Ledger, MAX_POINTS, POINT, Stock, amount, points};
pub(crate) use random::{Draws, KeyedRng, Purpose, in_discs, unit_or, veer};
pub(crate) use rows::{NO_ID, NO_ROW, RowMove, RowRef, put, renumbered, some_row};
pub use simd::allow_wide_vectors;
pub(crate) use simd::{
    CACHE_BYTES, LANES, PREFETCH_LEAD, UpTo, prefetch, prefetch_eastward, prefetch_rows, read_cell,
    with_coming, with_simd, with_widest_simd,
};
pub(crate) use snapshot::Reader;
pub use snapshot::{Snapshot, SnapshotError, Writer};
pub(crate) use timing::Stopwatch;
pub use timing::Timings;
