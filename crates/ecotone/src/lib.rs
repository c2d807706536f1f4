//! Ecotone, an eco-evolutionary simulator.
//!
//! ```
//! use ecotone::scenario::{Options, Scenario};
//! use ecotone::{Disk, Run, RunOptions};
//!
//! let scenario = Scenario::load("animal-farm", &Options::default(), &Disk)?;
//! let until = Some(scenario.clock().parse_end("20s")?);
//! let mut run = Run::start(scenario, &RunOptions { seed: Some(1), until, ..RunOptions::default() })?;
//! let summary = run.finish(None, |_| true)?;
//! assert_eq!(summary.time, 20.0);
//! # Ok::<(), ecotone::Error>(())
//! ```

mod disk;
mod error;
pub mod experiment;
mod report;
mod run;
mod saving;
mod summary;
#[cfg(feature = "viewer")]
pub mod view;

pub use disk::{Disk, write_file};
pub use error::Error;
pub use report::{Figure, Report, Subject, is_report, report, report_on};
pub use run::{MAX_FOUNDERS_FOR_LIVES, Recording, Run, RunOptions, command};
pub use summary::Summary;
pub use {
    ecotone_engine as engine, ecotone_lab as lab, ecotone_scenario as scenario, ecotone_store as store,
};
