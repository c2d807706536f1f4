//! Long work that neither holds the GIL nor is deaf to Ctrl-C.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ecotone::Error;
use pyo3::prelude::*;

use crate::errors::raise;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The same as a process's main thread has on Linux, where the command line does this work.
const STACK_BYTES: usize = 8 << 20;

/// Does some work on another thread. Meanwhile this one runs Python's signal handlers, which no other thread can, and
/// calls `poll`. If either raises, it calls `stop`, waits for the work to end, and raises that.
pub fn interruptibly<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, Error> + Send,
    stop: impl Fn() + Sync,
    poll: impl Fn(Python) -> PyResult<()> + Sync,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (is_working, ended) = mpsc::channel::<()>();
            let worker =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _until_done = is_working;
                    work()
                })?;
            let mut raised = Ok(());
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // It fails to attach only while the interpreter shuts down.
                raised = raised.and_then(|()| {
                    Python::try_attach(|py| py.check_signals().and_then(|()| poll(py))).unwrap_or(Ok(()))
                });
                if raised.is_err() {
                    stop();
                }
            }
            let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            // If the work failed as well, the traceback shows both.
            match (raised, outcome) {
                (Err(raised), Ok(_)) => Err(raised),
                (Err(raised), Err(error)) => Python::attach(|py| {
                    raised.set_cause(py, Some(raise(error)));
                    Err(raised)
                }),
                (Ok(()), outcome) => outcome.map_err(raise),
            }
        })
    })
}

/// The same for work that watches a flag.
pub fn with_stop_flag<T: Send>(
    py: Python,
    work: impl FnOnce(&AtomicBool) -> Result<T, Error> + Send,
    poll: impl Fn(Python) -> PyResult<()> + Sync,
) -> PyResult<T> {
    let must_stop = AtomicBool::new(false);
    interruptibly(py, || work(&must_stop), || must_stop.store(true, Ordering::Relaxed), poll)
}

/// Does runs [`interruptibly`]. The work is given a flag that says to stop, and a count to keep of the runs that have
/// ended. `tell` is called with that count whenever it has grown.
pub fn with_progress<T: Send>(
    py: Python,
    tell: &Py<PyAny>,
    work: impl FnOnce(&AtomicBool, &AtomicUsize) -> Result<T, Error> + Send,
) -> PyResult<()> {
    let (ended, told) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let poll = |py: Python| match ended.load(Ordering::Relaxed) {
        ended if told.swap(ended, Ordering::Relaxed) < ended => tell.call1(py, (ended,)).map(drop),
        _ => Ok(()),
    };
    with_stop_flag(py, |must_stop| work(must_stop, &ended), poll)?;
    poll(py)
}

/// Take it only without the GIL, or two threads could wait for each other.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
