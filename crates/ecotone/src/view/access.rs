//! The secret without which the server shows nothing of a run. Every user of a machine can reach its loopback.

use std::io::{self, Write};

use axum::http::Uri;
use tempfile::NamedTempFile;

use crate::Error;

/// Gives the token, so that an open page can rejoin a viewer that is started again.
const VARIABLE: &str = "ECOTONE_TOKEN";

/// What the address of a page must carry.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// That of `ECOTONE_TOKEN`, or else a new one of 128 random bits.
    pub fn new() -> Result<Self, Error> {
        if let Some(given) = std::env::var(VARIABLE).ok().filter(|given| !given.is_empty()) {
            let is_plain =
                given.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter));
            let fault = || Error::BadInput(format!("{VARIABLE} may have only letters, digits, - and _"));
            return is_plain.then_some(Self(given)).ok_or_else(fault);
        }
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| Error::Failure(format!("cannot make a token: {error}")))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// The address of the page.
    pub fn address(&self, server: std::net::SocketAddr) -> String {
        format!("http://{server}/?token={}", self.0)
    }

    pub(super) fn is_in(&self, uri: &Uri) -> bool {
        let mut given =
            uri.query().unwrap_or_default().split('&').filter_map(|part| part.strip_prefix("token="));
        given.any(|given| constant_time_eq::constant_time_eq(given.as_bytes(), self.0.as_bytes()))
    }
}

/// Opens a browser by way of a page that only this user can read, since anyone can list a browser's arguments. The page
/// is in the working folder, because a confined browser cannot read the temporary one. It lasts until it is dropped.
pub fn open_in_browser(address: &str) -> io::Result<NamedTempFile> {
    let mut page = tempfile::Builder::new().prefix("ecotone-viewer-").suffix(".html").tempfile_in(".")?;
    write!(
        page,
        "<!doctype html><meta http-equiv='refresh' content='0; url={address}'><a href='{address}'>Ecotone</a>"
    )?;
    open::that_detached(page.path())?;
    Ok(page)
}
