//! From what a user asks for to the list of runs: a [`Proposal`] is checked into a [`Plan`] of [`Trial`]s.

mod check;
mod places;
mod plan;
mod proposal;
mod sampling;
mod sheet;

pub use check::{MAX_ARMS, MAX_FACTORS, MAX_RUNS};
pub use plan::{Arm, Fault, Plan, Trial};
pub use proposal::Proposal;
pub use sampling::{Factor, Method, Sampling};
