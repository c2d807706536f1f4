//! Reading and writing users' files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use ecotone_scenario::Files;
use ecotone_store::{is_wrong_path, keep_permissions};

use crate::error::Error;

/// The file system, as a source of scenarios and maps.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe or a device does not know its length, so the read is bounded too.
        if file.metadata()?.len() > max_bytes
            || file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let message = format!("cannot write {}: {error}", path.display());
    if is_wrong_path(error) { Error::BadInput(message) } else { Error::Failure(message) }
}

/// Whether writing at a path would lose nothing: no file is there, or an empty one, or `may_replace` accepts its first
/// bytes.
pub fn may_write(path: &Path, may_replace: impl FnOnce(&[u8]) -> bool) -> Result<bool, Error> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.map_err(|error| cannot_write(path, &error))?;
    }
    Ok(start.is_empty() || may_replace(&start))
}

/// Writes a file whole or not at all, if it [may](may_write). One that is replaced keeps its permissions.
pub fn write_file(path: &Path, contents: &str, may_replace: impl FnOnce(&[u8]) -> bool) -> Result<(), Error> {
    let cannot_write = |error: io::Error| cannot_write(path, &error);
    // A device or a pipe, such as /dev/stdout, is written to, never replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, contents).map_err(cannot_write);
    }
    if !may_write(path, may_replace)? {
        let remedy = "choose another name, or pass --force to replace it";
        return Err(Error::BadInput(format!("{} exists already; {remedy}", path.display())));
    }
    let write = || {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // Made inside a folder of its own, the file gets the usual permissions, not those of a temporary one.
        let staging = tempfile::tempdir_in(target.parent().unwrap_or(&target))
            .map_err(|error| io::Error::from(error.kind()))?;
        let draft = staging.path().join("draft");
        let mut file = File::create(&draft)?;
        keep_permissions(&target, &draft)?;
        file.write_all(contents.as_bytes())?;
        drop(file);
        fs::rename(draft, target)
    };
    write().map_err(cannot_write)
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
