//! The engine of Ecotone: a [`Model`], a [`Terrain`] and a seed make a [`Simulation`].
//!
//! Those three fix every bit of a run, on any platform and at any number of threads. The engine does no I/O
//! and knows no model by name. It counts time in ticks and distance in world units. It works in parallel when
//! called inside a `rayon` thread pool, and on the calling thread otherwise.
//!
//! Its modules are layers, of which each uses only those before it: `core`, `space`, `model`, `state`, [`mechanisms`]
//! and `schedule`.

mod core;
pub mod mechanisms;
mod model;
mod schedule;
mod space;
mod state;

pub use glam::Vec2;

pub use self::core::*;
pub use self::model::*;
pub use self::schedule::*;
pub use self::space::*;
pub use self::state::*;

/// Raised whenever the outcome of some seed changes. Runs replay exactly only under the same number.
pub const RESULTS_VERSION: u32 = 2;
