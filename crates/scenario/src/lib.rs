//! Reads scenario files into checked models. It does no I/O of its own: see [`Files`].
//!
//! ```
//! use ecotone_engine::Observing;
//! use ecotone_scenario::{NoFiles, Options, Scenario};
//!
//! let options = Options { set: vec!["evolution=off".into()], ..Options::default() };
//! let scenario = Scenario::load("animal-farm", &options, &NoFiles)?;
//! let mut simulation = scenario.start(1, Observing::Counts, &NoFiles)?.simulation;
//! simulation.step();
//! assert_eq!(simulation.world().tick(), 1);
//! # Ok::<(), ecotone_scenario::Diagnostic>(())
//! ```

mod clock;
mod compile;
mod diagnostic;
mod document;
mod map;
mod reference;
mod scenario;
mod settings;
mod setup;
mod tiles;

use std::path::{Path, PathBuf};

pub use clock::Clock;
pub use compile::{
    MAX_EVENTS, MAX_FORMULA_LENGTH, MAX_GENES, MAX_IN_SINGLE_TURNS, MAX_LIVING_GENES, MAX_SPECIES, MAX_TAPES,
    MAX_VARIANTS, MAX_ZONES,
};
pub use diagnostic::Diagnostic;
pub use document::{Files, MAX_EXTENDS, MAX_SCENARIO_BYTES, NoFiles};
pub use ecotone_scenarios::BUILT_IN;
pub use map::read_map;
pub use reference::{reference, schema};
pub use scenario::{Options, Scenario, Start};
pub use settings::{MAX_NAME_LENGTH, TimeUnit};
pub use tiles::MAX_TILE_BYTES;

/// The version of the scenario format.
pub const FORMAT: u32 = 1;

/// A path as a scenario gives it. Backslashes count as separators, so that a file from Windows works anywhere.
fn resolve(folder: &Path, path: &str) -> PathBuf {
    folder.join(if cfg!(windows) { path.to_owned() } else { path.replace('\\', "/") })
}
