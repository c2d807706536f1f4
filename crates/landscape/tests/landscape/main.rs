//! The crate's contracts, tested through its public API.

mod fitting;
mod islands;
mod obstacles;
mod properties;
mod refusals;
mod support;
