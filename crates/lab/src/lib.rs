//! Experiments: their designs, their statistics, and checks of the engine against theory. It does no I/O.

pub mod verify;
