//! The only files that a page's scenario can name: those that it has uploaded, and those that the host has put
//! here. They are held in memory, so no path that a page names is ever read.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecotone_scenario::Files;

/// The largest file that a page may send.
pub const MAX_UPLOAD_BYTES: usize = 128 << 20;

/// Past either of these the oldest uploads are forgotten.
const MAX_TOTAL_BYTES: usize = 2 * MAX_UPLOAD_BYTES;
const MAX_UPLOADS: usize = 100;

/// Files by name. A copy shares their bytes.
#[derive(Clone, Debug, Default)]
pub struct UploadedFiles {
    given: Vec<(PathBuf, Arc<[u8]>)>,
    /// The latest first.
    uploads: Vec<(PathBuf, Arc<[u8]>)>,
}

impl UploadedFiles {
    /// Adds a file for good, under any number of paths.
    pub fn put(&mut self, paths: &[&Path], bytes: &[u8]) {
        let bytes: Arc<[u8]> = bytes.into();
        self.given.extend(paths.iter().map(|&path| (path.to_owned(), bytes.clone())));
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.find(path).is_some()
    }

    fn find(&self, path: &Path) -> Option<&[u8]> {
        // A scenario from another computer names its map with folders that an upload does not have.
        let uploaded = self.uploads.iter().find(|(own, _)| path.ends_with(own));
        uploaded.or_else(|| self.given.iter().find(|(own, _)| own == path)).map(|(_, bytes)| &bytes[..])
    }

    pub(crate) fn upload(&mut self, name: &str, bytes: &[u8]) {
        self.uploads.retain(|(own, _)| own != Path::new(name));
        self.uploads.insert(0, (name.into(), bytes.into()));
        self.uploads.truncate(MAX_UPLOADS);
        while self.uploads.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_TOTAL_BYTES {
            self.uploads.pop();
        }
    }
}

impl Files for UploadedFiles {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        match self.find(path) {
            Some(bytes) if bytes.len() as u64 > max_bytes => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.to_vec()),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "the viewer reads only files that are dropped on the page",
            )),
        }
    }
}
