//! A path that is full, or climbs out of its folder, may name its user. So it is kept out of what gets passed on:
//! databases, reports, descriptions and links.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

/// Those of any system, since a scenario may have come from another.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Some folders that are to be hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folders(BTreeSet<String>);

impl Folders {
    /// Whether a file's folder is one to hide.
    pub fn hides(file: &Path) -> bool {
        let file = file.to_string_lossy();
        let folders = || file.rsplit(SEPARATORS).skip(1);
        let is_outside =
            file.starts_with(SEPARATORS) || folders().any(|own| own == ".." || own.ends_with(':'));
        is_outside && folders().any(is_name)
    }

    /// Takes in the folder of a file, if it is one to hide.
    pub fn add(&mut self, file: &Path) {
        let path = file.to_string_lossy();
        let Some(end) = path.rfind(SEPARATORS).filter(|_| Self::hides(file)) else { return };
        for plain in [path[..=end].to_owned(), format!("{}{MAIN_SEPARATOR}", &path[..end])] {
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
        // The longest first, since one may be a part of another.
        let mut folders = Vec::from_iter(&self.0);
        folders.sort_by_key(|folder| Reverse(folder.len()));
        folders.into_iter().fold(text.to_owned(), |text, folder| text.replace(folder, ""))
    }

    /// The shortest end of a file's path that none of some others has. It takes in only folders that lie within a home,
    /// such as `/home/ann`, since any other may be named after its user, as `/scratch/ann` is.
    pub fn telling_end(file: &Path, others: &[&Path]) -> Option<String> {
        let path = file.to_string_lossy();
        let names = Vec::from_iter(path.split(SEPARATORS).filter(|own| is_name(own)));
        let holds_users = |own: &&str| ["home", "users"].contains(&own.to_lowercase().as_str());
        let last = names.len().checked_sub(1)?;
        let first = names[..last].iter().rposition(holds_users).map_or(last, |at| at + 2).min(last);
        let mut ends = (first..=last).rev().map(|start| names[start..].join("/"));
        ends.find(|end| file.ends_with(end) && others.iter().all(|other| !other.ends_with(end)))
    }
}

fn is_name(part: &str) -> bool {
    !["", ".", ".."].contains(&part) && !part.ends_with(':')
}
