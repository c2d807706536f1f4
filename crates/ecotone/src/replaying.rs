//! Replay files on the disk.

use std::io;
use std::path::{Path, PathBuf};

use ecotone_scenario::{BUILT_IN, Files, MAX_SCENARIO_BYTES, Options, Replay, decode};

use crate::disk::Disk;
use crate::error::Error;

/// A run that the viewer has saved, and the folder in which any map of it is looked for.
#[derive(Clone, Debug)]
pub struct ReplayFile {
    /// The run.
    pub replay: Replay,
    folder: PathBuf,
}

impl ReplayFile {
    /// `None` if the name is that of anything else, such as a scenario.
    pub fn open(name_or_path: &str) -> Result<Option<Self>, Error> {
        let path = Path::new(name_or_path);
        // A pipe can be read only once, and may hold a scenario.
        let is_file = path.is_file() && BUILT_IN.iter().all(|(name, _)| *name != name_or_path);
        let text =
            is_file.then(|| Disk.read(path, MAX_SCENARIO_BYTES).ok()).flatten().map(|bytes| decode(&bytes));
        let Some(text) = text.filter(|text| !text.contains('\0')) else { return Ok(None) };
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        Ok(Replay::read(name_or_path, &text)?.map(|replay| Self { replay, folder }))
    }

    /// Refuses options that would make it another run.
    pub(crate) fn check_unchanged(seed: Option<u64>, options: &Options) -> Result<(), Error> {
        match changes_the_run(seed, options) {
            true => Err(Error::BadInput(
                "a replay file fixes its whole run, so --seed, --set, --map and --scale do not apply"
                    .to_owned(),
            )),
            false => Ok(()),
        }
    }

    /// What the user should know if another version made it.
    pub fn warning(&self) -> Option<String> {
        let (own, version) = (self.replay.results_version, ecotone_engine::RESULTS_VERSION);
        (!self.replay.is_exact()).then(|| {
            format!(
                "this file has results version {own}, and this Ecotone has {version}, so the run may differ"
            )
        })
    }
}

/// Whether any option is given that a run which is made already could not take.
pub(crate) fn changes_the_run(seed: Option<u64>, options: &Options) -> bool {
    seed.is_some() || !options.set.is_empty() || options.map.is_some() || options.scale.is_some()
}

/// A map is looked for where the scenario says, and else beside the file.
impl Files for ReplayFile {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let named = self.folder.join(path);
        let beside = path.file_name().filter(|_| !named.exists()).map(|name| self.folder.join(name));
        Disk.read(&beside.unwrap_or(named), max_bytes)
    }
}
