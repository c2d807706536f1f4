//! A full path names its user, so it is kept out of what gets passed on: databases, reports, descriptions and links.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

/// Some folders that were given in full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folders(BTreeSet<String>);

impl Folders {
    /// Takes in the folder of a file, if its path is a full one.
    pub fn add(&mut self, file: &Path) {
        let folder = file.parent().filter(|folder| folder.has_root() && folder.parent().is_some());
        let Some(folder) = folder.map(Path::display) else { return };
        for separator in ['/', MAIN_SEPARATOR] {
            let plain = format!("{folder}{separator}");
            // As it stands in TOML and JSON too.
            self.0.extend([plain.replace('\\', "\\\\").replace('"', "\\\""), plain]);
        }
    }

    /// Takes in some others.
    pub fn extend(&mut self, others: &Self) {
        self.0.extend(others.0.iter().cloned());
    }

    /// A text with each file in them named without its folder.
    pub fn hide(&self, text: &str) -> String {
        // In reverse, a folder comes before the one that holds it.
        self.0.iter().rev().fold(text.to_owned(), |text, folder| text.replace(folder, ""))
    }
}
