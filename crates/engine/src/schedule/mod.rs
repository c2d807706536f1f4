//! The top layer: a run in progress, its tick, and commands from outside. Only this layer sees the whole simulation.

mod commands;
mod flood;
mod gene_drop;
mod observe;
mod simulation;
mod tick;

pub use gene_drop::GeneDrop;
pub use simulation::{Observing, SetupError, Simulation, Stop};
