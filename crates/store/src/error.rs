//! What can go wrong with a database, in words for its user.

use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;

/// A fault of a run database, or of an export from it. The caller names the database.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// The file cannot be opened or made.
    #[error("cannot open this file: {0}")]
    Open(io::Error),
    /// The file belongs to something else.
    #[error("this is not an Ecotone run database, and was left as it is")]
    Foreign,
    /// A later release wrote the file.
    #[error(
        "this database is in format {0}, and this Ecotone reads up to format {known}; it was left as it is. Upgrade Ecotone to open it",
        known = crate::format::FORMAT
    )]
    Newer(i32),
    /// Nothing has been recorded in the file.
    #[error("this database holds no runs")]
    Empty,
    /// A user's SQL is at fault.
    #[error("cannot answer the query: {0}")]
    Query(String),
    /// The run asked for is not in the file.
    #[error("there is no run {asked}; the latest is run {latest}")]
    NoSuchRun {
        /// The run asked for.
        asked: i64,
        /// The highest run in the file.
        latest: i64,
    },
    /// The run belongs to an experiment, and could not be made.
    #[error("run {run} failed: {cause}")]
    Failed {
        /// The run.
        run: i64,
        /// Why.
        cause: String,
    },
    /// The contents make no sense.
    #[error("this database is damaged: {0}\n  help: if it is a copy or a download, fetch it again")]
    Damaged(String),
    /// Another release stored a scenario or a state that this one cannot read.
    #[error(
        "Ecotone {release} made run {run}, and this Ecotone cannot take it up: {cause}\n  help: resume it with that release"
    )]
    OtherRelease {
        /// The run.
        run: i64,
        /// The version that made it.
        release: String,
        /// What could not be read.
        cause: String,
    },
    /// Two processes tried to go on with one run.
    #[error("another process has gone on with run {0}; this one stopped without saving")]
    Overtaken(i64),
    /// Another program kept the file locked for as long as there was to wait.
    #[error("another program has locked this database\n  help: end its transaction, or close it there")]
    Locked,
    /// An export was told to stop.
    #[error("interrupted; no file was written")]
    Interrupted,
    /// An export would replace a file.
    #[error("{} exists already; choose another folder, or pass --force to replace it", .0.display())]
    Exists(PathBuf),
    /// An export could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Export {
        /// The file or folder.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// A write failed, most often for lack of space.
    #[error("{0} (is the disk full?)")]
    Disk(rusqlite::Error),
    /// Any other fault of SQLite.
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl StoreError {
    /// Whether the user gave the wrong file or run, as against a failure of the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Open(cause) | Self::Export { cause, .. } => is_wrong_path(cause),
            Self::Overtaken(_) | Self::Locked | Self::Interrupted | Self::Disk(_) | Self::Sqlite(_) => false,
            _ => true,
        }
    }

    pub(crate) fn damaged(what: &str, cause: impl std::fmt::Display) -> Self {
        Self::Damaged(format!("{what} cannot be read ({cause})"))
    }
}

/// Whether an I/O error comes from the path that was given, as against a failure of the machine.
pub fn is_wrong_path(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    matches!(
        error.kind(),
        NotFound
            | IsADirectory
            | NotADirectory
            | AlreadyExists
            | InvalidInput
            | InvalidFilename
            | PermissionDenied
    )
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, QueryReturnedNoRows,
        };
        match (&error, error.sqlite_error_code()) {
            (_, Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)) => Self::Disk(error),
            (_, Some(ErrorCode::DatabaseBusy)) => Self::Locked,
            (_, Some(ErrorCode::OperationInterrupted)) => Self::Interrupted,
            // SQLite reports a missing table or column as a plain error.
            (_, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown))
            | (
                FromSqlConversionFailure(..)
                | IntegralValueOutOfRange(..)
                | InvalidColumnType(..)
                | QueryReturnedNoRows,
                _,
            ) => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}
