//! Reads elevation files, given as bytes, into a [`Grid`].

mod grid;

pub use grid::Grid;
