//! Sharing a database's file: with other connections of this process, and with other programs.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// How long to wait for another program that is reading or writing the file, and how often to try.
const PATIENCE: Duration = Duration::from_secs(300);
const PAUSE: Duration = Duration::from_millis(10);

/// The files of this process's connections, once for each.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

static WAITER: OnceLock<Box<dyn Fn(Duration) -> bool + Send + Sync>> = OnceLock::new();

/// For the rest of the process, a wait for a locked database asks this whether to go on. It is told how long it has been.
pub fn ask_while_waiting(go_on: impl Fn(Duration) -> bool + Send + Sync + 'static) {
    WAITER.get_or_init(|| Box::new(go_on));
}

/// SQLite's busy handler.
pub(crate) fn wait(tries: i32) -> bool {
    let waited = PAUSE * tries.unsigned_abs();
    std::thread::sleep(PAUSE);
    waited < PATIENCE && WAITER.get().is_none_or(|go_on| go_on(waited))
}

/// Marks a file as open for as long as it lives.
#[derive(Debug)]
pub(crate) struct InUse(PathBuf);

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl InUse {
    /// Calls `look` first, unless the file is open already. Closing any handle on a file drops every POSIX lock that the
    /// process holds on it, and SQLite can allow for that only with handles of its own.
    pub fn after<E>(path: &Path, look: impl FnOnce() -> Result<(), E>) -> Result<Self, E> {
        let (mut open, path) = (open_files(), path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        if !open.contains(&path) {
            look()?;
        }
        open.push(path.clone());
        Ok(Self(path))
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        let mut open = open_files();
        if let Some(position) = open.iter().position(|path| *path == self.0) {
            open.swap_remove(position);
        }
    }
}
