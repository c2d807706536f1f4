//! [`read`](crate::read) as an exchange of bytes. The decoders are a large part of the engine's size in a browser, so there they
//! are a module of their own, which is fetched only for a map.

use strum::VariantNames;

use crate::format::Format;
use crate::grid::{Grid, Reading};
use crate::sidecars::Sidecars;

type Answer = Result<(Grid, String, Vec<String>), String>;

/// Takes a request to [`serve`], and brings back the answer.
pub type Messenger = fn(&[u8]) -> Result<Vec<u8>, String>;

/// Reads a file by way of another module.
///
/// # Errors
///
/// The message of [`read`](crate::read), or of the messenger.
pub fn ask(send: Messenger, file_name: &str, bytes: &[u8], sidecars: &Sidecars) -> Result<Reading, String> {
    let request = postcard::to_allocvec(&(file_name, bytes, sidecars)).map_err(|error| error.to_string())?;
    let (grid, format, warnings) =
        postcard::from_bytes::<Answer>(&send(&request)?).map_err(|error| error.to_string())??;
    let format = Format::VARIANTS.iter().copied().find(|&own| own == format).ok_or(format)?;
    Ok(Reading { grid, format, warnings })
}

/// Answers [`ask`].
///
/// # Errors
///
/// Fails only if the request is not one.
#[cfg(feature = "read")]
pub fn serve(request: &[u8]) -> Result<Vec<u8>, String> {
    let (file_name, bytes, sidecars) = postcard::from_bytes(request).map_err(|error| error.to_string())?;
    let answer: Answer = crate::decoding::read(file_name, bytes, &sidecars)
        .map(|Reading { grid, format, warnings }| (grid, format.to_owned(), warnings))
        .map_err(|error| error.to_string());
    postcard::to_allocvec(&answer).map_err(|error| error.to_string())
}
