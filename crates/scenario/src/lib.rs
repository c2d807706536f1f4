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

mod appearance;
mod attributes;
mod calendar;
mod clock;
mod compile;
mod composing;
mod diagnostic;
mod document;
mod draft;
mod folders;
mod founder_files;
mod grids;
mod intervention;
mod limits;
mod map;
mod mechanisms;
mod other_files;
mod outline;
mod place;
mod questions;
mod reference;
mod replay;
mod scenario;
mod series;
mod settings;
mod setup;
#[doc(hidden)]
pub mod sheets;
mod stored;
mod tiles;
#[doc(hidden)]
pub mod wording;

pub use appearance::Appearance;
pub use calendar::{Calendar, Date, Lengths};
pub use clock::Clock;
pub use compile::{
    Formula, GENOME_PREFIX, HERITABILITY_PREFIX, MAX_EVENTS, MAX_FORMULA_LENGTH, MAX_NESTING, MAX_VARIANTS,
    NamedTrait, Word, is_built_in_measure,
};
pub use composing::{COMPOSER, compose};
pub use diagnostic::{Diagnostic, suggest};
pub use document::{Files, MAX_SCENARIO_BYTES, NoFiles, TEXT_READER, decode, quote_keys, resolve, split_key};
pub use draft::{Draft, Options};
pub use ecotone_landscape::Landscape;
pub use ecotone_raster::{Georeference, MAX_CELLS as MAX_MAP_CELLS, Sidecars, SystemTags};
pub use ecotone_scenarios::{ARENA, BUILT_IN, LESSONS, TEMPLATES};
pub use folders::Folders;
pub use grids::MAX_CLASS;
pub use intervention::{Intervention, idle_change};
pub use limits::{
    MAX_DECLARED, MAX_DEFINITIONS, MAX_DEPTH, MAX_EXTENDS, MAX_GENES, MAX_IN_SINGLE_TURNS, MAX_LAYERS,
    MAX_LIVING_GENES, MAX_OPERATIONS, MAX_PARAMETERS, MAX_SEED, MAX_SPECIES, MAX_TAPES, MAX_ZONES,
};
pub use map::{MAP_READER, fetch_map, read_map};
pub use mechanisms::can_come;
pub use mechanisms::optional::{OddContext, OddPart};
pub use other_files::Document;
pub use outline::{Outline, outline};
pub use reference::{reference, schema};
pub use replay::{Cue, MAX_COMMANDS, Replay};
pub use scenario::{Scenario, SharedMap, Start};
pub use series::MAX_SERIES_VALUES;
pub use settings::{FORMAT, MAX_NAME_LENGTH, Shape, TimeUnit};
pub use stored::upgrade;
pub use tiles::MAX_TILE_BYTES;
