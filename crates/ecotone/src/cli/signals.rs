//! Ctrl-C: the first asks for a clean stop, and another ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::thread::{self, sleep};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Error;
use crate::cli::output::tell;

/// A signal this soon after the first is an echo of it: `timeout` signals both a process and its group.
const ECHO: Duration = Duration::from_millis(100);

/// A wait longer than this is explained.
const NOTICEABLE: Duration = Duration::from_secs(1);

/// A flag that Ctrl-C or SIGTERM sets, in place of ending the process.
pub fn catch_signals() -> Result<Arc<AtomicBool>, Error> {
    let (must_stop, must_end) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    signal_hook::flag::register_conditional_shutdown(SIGINT, 1, must_end.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, must_stop.clone()))
        .and_then(|_| signal_hook::flag::register(SIGTERM, must_stop.clone()))
        .map_err(|error| Error::Failure(format!("cannot listen for Ctrl-C: {error}")))?;

    let flag = must_stop.clone();
    thread::spawn(move || {
        while !flag.load(Ordering::Relaxed) {
            sleep(ECHO / 4);
        }
        sleep(ECHO);
        must_end.store(true, Ordering::Relaxed);
        sleep(NOTICEABLE);
        tell(
            "note",
            "stopping as soon as this step is done; Ctrl-C again ends at once, and keeps the last save",
        );
    });

    explain_waits(must_stop.clone());
    Ok(must_stop)
}

/// Has a wait for a locked database say so, and end once a flag is set.
pub fn explain_waits(flag: Arc<AtomicBool>) {
    let told = Once::new();
    crate::store::ask_while_waiting(move |waited| {
        if waited >= NOTICEABLE {
            told.call_once(|| tell("note", "waiting for another program, which has locked the database"));
        }
        // A save on the way out is worth a short wait.
        waited < NOTICEABLE || !flag.load(Ordering::Relaxed)
    });
}
