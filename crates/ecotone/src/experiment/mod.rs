//! Experiments: many runs of one plan, on all cores, into one database.

mod merge;
mod remote;
mod results;
mod study;
mod summary;
mod trial;

pub use merge::{Merged, merge};
pub use remote::{Delivery, Worker};
pub use results::Results;
pub(crate) use results::find;
pub use study::{Progress, Study};
