//! The run database: one SQLite file that holds runs, their tables and all that is needed to go on with them.
//!
//! Rows and the checkpoint that they lead up to are committed together. So whatever stops the program, the
//! file holds a run that is whole up to some tick.

mod ancestry;
mod branch;
mod census;
mod checkpoints;
mod database;
mod error;
mod experiments;
mod export;
mod family;
mod first_checkpoints;
mod fits;
mod format;
mod generations;
mod journeys;
mod lives;
mod maps;
mod recorder;
mod restore;
mod results;
mod runs;
mod sharing;
mod staging;
mod table;

pub use database::{Database, is_database};
pub use ecotone_lab::runner::{Progress, Stopped};
pub use error::{StoreError, is_wrong_path};
pub use experiments::{Experiment, TrialRow};
pub use export::{EXPORTED_TABLES, ExportFormat};
pub use family::LifeRow;
pub use fits::StoredFit;
pub use format::FORMAT;
pub use journeys::{PatchFlow, PatchHistory};
pub use maps::PackedMap;
pub use recorder::Recorder;
pub use restore::{Restored, Stored};
pub use results::{
    Count, DeathsByCause, Families, GenerationRow, LocusRow, ObservationRow, SpeciesRow, TraitRow,
};
pub use runs::{Detail, RunRow};
pub use sharing::ask_while_waiting;
pub use staging::{Staging, keep_permissions};
pub use table::{Column, Table, Value};
