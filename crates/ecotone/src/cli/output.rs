//! Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Error;

/// Writes a result to standard output. A reader that has left early, as `head` does, is no error.
pub fn print(result: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failure(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that is closed or full there is nobody left to tell.
pub fn tell(label: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {eta:>3} left  {wide_msg}");
    ProgressBar::new(length).with_style(style.expect("the template is sound"))
}
