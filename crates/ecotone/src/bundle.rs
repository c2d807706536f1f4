//! Scenario and map files that are held in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use ecotone_scenario::Files;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::disk::Disk;

/// Files by path. The default one is empty, and finds nothing else.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    files: BTreeMap<String, ByteBuf>,
    #[serde(skip)]
    reads_disk: bool,
}

impl Bundle {
    /// One that looks on the disk for any file that it does not hold.
    pub fn over_disk() -> Self {
        Self { reads_disk: true, ..Self::default() }
    }

    /// Adds a file, or replaces it.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.insert(key(path.as_ref()), ByteBuf::from(contents));
    }

    /// A bundle of all that some work reads through this one.
    pub(crate) fn collect<E>(&self, work: impl FnOnce(&dyn Files) -> Result<(), E>) -> Result<Self, E> {
        let collected = RefCell::new(Self::default());
        work(&|path: &Path, max_bytes| {
            self.read(path, max_bytes).inspect(|contents| collected.borrow_mut().insert(path, &contents[..]))
        })?;
        Ok(collected.into_inner())
    }
}

/// A bundle may be made on one system and read on another.
fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl Files for Bundle {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        match self.files.get(&key(path)) {
            Some(contents) if contents.len() as u64 > max_bytes => Err(io::ErrorKind::FileTooLarge.into()),
            Some(contents) => Ok(contents.to_vec()),
            None if self.reads_disk => Disk.read(path, max_bytes),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }
}
