//! From what a user asks for to the list of runs: a [`Proposal`] is checked into a [`Plan`] of [`Trial`]s.

mod check;
mod places;
mod plan;
mod proposal;
mod sampling;
mod sheet;

pub(crate) use check::hash_founder_files;
pub use check::{MAX_ARMS, MAX_FACTORS, MAX_RUNS};
pub(crate) use plan::SEED_RANGE;
pub use plan::{Arm, Draws, Fault, Plan, Trial};
pub use proposal::Proposal;
pub(crate) use proposal::{dotted, scenario_from, settings_from, split_first};
pub use sampling::{Factor, Method, Sampling};
