//! Other TOML files, read with the tolerance and the diagnostics that scenarios get.

use std::path::PathBuf;

use serde::de::DeserializeOwned;

use crate::diagnostic::{Diagnostic, Source};
use crate::document::{Node, parse_file};

/// A TOML file, in which every value knows its place.
#[derive(Clone, Debug)]
pub struct Document(Node);

impl Document {
    /// Parses the [decoded](crate::decode) text of a file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        parse_file(Source { name: name.into(), text: text.into(), folder: PathBuf::new(), is_option: false })
            .map(Self)
    }

    /// Reads it as a type.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        self.0.read()
    }

    /// Where in the text a key is, in bytes, if it is there.
    pub fn position(&self, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(&self.0, |node, key| node.child(key)).map(|node| node.origin.offset)
    }

    /// A fault that was found in a setting made from the value at a path, put at that value.
    pub fn adopt(&self, path: &[&str], fault: &Diagnostic) -> Diagnostic {
        fault.unplaced().at(&self.0.nearest(path).origin)
    }

    /// A fault of the value at a path.
    pub fn fault(&self, path: &[&str], cause: &str, remedy: &str) -> Diagnostic {
        self.0.blame(path, Diagnostic::new(cause).remedy(remedy))
    }
}
