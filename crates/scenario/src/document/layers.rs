//! The layers of a scenario: the files that it extends, itself, and then the options.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ecotone_scenarios::BUILT_IN;

use super::entries::{TABLES_BY_NAME, check_removals, comes_from_library, has_templates, keys};
use super::node::{Node, Value, split_key};
use super::parse::{decode, escaped_path_remedy, parse_file, parse_option_value};
use crate::diagnostic::{Diagnostic, Origin, Source, suggest};
use crate::limits::MAX_EXTENDS;
use crate::settings::FORMAT;

/// The largest scenario file.
pub const MAX_SCENARIO_BYTES: u64 = 2_000_000;

/// Where scenario and map files come from. This crate does no I/O of its own.
pub trait Files {
    /// The contents of a file. One that is longer than `max_bytes` must fail with
    /// [`io::ErrorKind::FileTooLarge`], without being read whole.
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;
}

impl<F: Fn(&Path, u64) -> io::Result<Vec<u8>>> Files for F {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self(path, max_bytes)
    }
}

/// For scenarios that need no file.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// Reads a scenario, given by built-in name or by path, over all that it extends.
pub(crate) fn load_layers(name: &str, text: Option<&str>, files: &dyn Files) -> Result<Node, Diagnostic> {
    let mut source = match text {
        Some(text) => {
            Source { name: name.into(), text: text.into(), folder: PathBuf::new(), is_option: false }
        }
        None => find(name, Path::new(""), files)?,
    };
    let mut layers: Vec<Node> = Vec::new();
    loop {
        let layer = parse_file(source)?;
        check_format(&layer)?;
        if let Some(replay) = layer.child("replay") {
            let remedy = "give it to `ecotone run` or `ecotone view`, whose editor can save its scenario";
            return Err(Diagnostic::new("this is a replay file, not a scenario")
                .remedy(remedy)
                .at(&replay.origin));
        }
        let parent = layer.child("extends").cloned();
        layers.push(layer);
        let Some(Node { value, origin, .. }) = parent else { break };
        let fault = |diagnostic: Diagnostic| diagnostic.about("extends").at(&origin);
        let Value::Text(parent) = value else {
            return Err(fault(
                Diagnostic::new("expected text").remedy("give a built-in name or a path, in quotes"),
            ));
        };
        if layers.len() > MAX_EXTENDS {
            let cause = format!("scenarios extend each other more than {MAX_EXTENDS} deep");
            return Err(fault(
                Diagnostic::new(cause).remedy("merge some of them, or look for one that extends itself"),
            ));
        }
        source = find(&parent, &origin.source.folder, files).map_err(fault)?;
        if layers.iter().any(|layer| Path::new(&layer.origin.source.name) == Path::new(&source.name)) {
            let cause = format!("{} ends up extending itself", source.name);
            return Err(fault(Diagnostic::new(cause).remedy("remove this line, or extend another scenario")));
        }
    }
    let mut merged = layers.pop().expect("the loop reads at least one layer");
    for upper in layers.into_iter().rev() {
        check_removals(&merged, &upper)?;
        merged.overlay(upper);
    }
    Ok(merged)
}

fn find(name: &str, folder: &Path, files: &dyn Files) -> Result<Source, Diagnostic> {
    if let Some((name, text)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
        let name = format!("{name} (built in)");
        return Ok(Source { name, text: (*text).into(), folder: PathBuf::new(), is_option: false });
    }
    let path = resolve(folder, name);
    let shown = path.display().to_string();
    let bytes = files.read(&path, MAX_SCENARIO_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if path.extension().is_none() => {
            Diagnostic::new(format!("there is no built-in scenario or file named `{name}`"))
                .remedy(suggest(name, BUILT_IN.iter().map(|(name, _)| *name)))
        }
        io::ErrorKind::FileTooLarge => {
            Diagnostic::new(format!("{shown} is over the limit of {MAX_SCENARIO_BYTES} bytes for a scenario"))
                .remedy("check that it is the TOML file that you meant")
        }
        _ => Diagnostic::new(format!("cannot read {shown}: {error}"))
            .remedy("check the path; `ecotone scenarios` lists the built-in names")
            .rather(escaped_path_remedy(name)),
    })?;
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(Diagnostic::new(format!("{shown} is not a text file"))
            .remedy("a scenario is a TOML file; save it as UTF-8"));
    }
    let folder = path.parent().map_or_else(PathBuf::new, Path::to_path_buf);
    Ok(Source { name: shown, text, folder, is_option: false })
}

/// Checked before anything else, since a newer file's other keys would give misleading errors.
fn check_format(layer: &Node) -> Result<(), Diagnostic> {
    let diagnostic = match layer.child("format").map(|node| &node.value) {
        Some(Value::Whole(format)) if *format == FORMAT.into() => return Ok(()),
        Some(Value::Whole(format)) if *format > FORMAT.into() => Diagnostic::new(format!(
            "this file is in format {format}, and this Ecotone reads format {FORMAT}"
        ))
        .remedy("upgrade Ecotone"),
        Some(_) => Diagnostic::new("this is not a known format").remedy(format!("write `format = {FORMAT}`")),
        None => Diagnostic::new("the scenario does not say which format it is in")
            .remedy(format!("make `format = {FORMAT}` its first line")),
    };
    Err(diagnostic.at(&layer.nearest(&["format"]).origin))
}

/// Applies one `KEY=VALUE`. `name` is how the user wrote the option.
pub(crate) fn apply_option(
    root: &mut Node,
    name: String,
    key: &str,
    value: OptionValue,
) -> Result<(), Diagnostic> {
    let source = Source { name, text: String::new(), folder: PathBuf::new(), is_option: true };
    let origin = Origin { source: Arc::new(source), offset: 0 };
    let path = split_key(key).ok_or_else(|| {
        let remedy = "write a dotted path, as in animals.chicken.founders=200";
        Diagnostic::new(format!("`{key}` is not a key")).remedy(remedy).at(&origin)
    })?;
    if matches!(path[0].as_str(), "format" | "extends") {
        return Err(Diagnostic::new("this can be set only in a file")
            .about(key)
            .remedy("edit the file")
            .at(&origin));
    }
    let mut layer = match value {
        OptionValue::Toml(text) => parse_option_value(text.trim(), origin.clone())?,
        OptionValue::Text(text) => Node::new(Value::Text(text.to_owned()), origin.clone()),
    };

    // A misspelt name would otherwise quietly make a new species.
    let mut node = Some(&*root);
    for (depth, part) in path.iter().enumerate() {
        // A species that is like a template has genes, stages and tapes that are not written under it.
        let is_inherited = depth == 3 && has_templates(root.nearest(&[&path[0], &path[1]]));
        let is_name = matches!(depth, 1 | 3)
            && (depth == 1 || path[0] != "events")
            && !is_inherited
            && TABLES_BY_NAME.contains(&path[depth - 1].as_str());
        let is_parameter = || root.child("parameters").and_then(|table| table.child(part)).is_some();
        if path.len() == 1
            && root.child(part).is_none()
            && is_parameter()
            && !["scale", "evolution"].contains(&part.as_str())
        {
            return Err(Diagnostic::new(format!("`{part}` is a parameter"))
                .remedy(format!("write `parameters.{part}`"))
                .at(&origin));
        }
        // A parameter that nothing reads would change nothing.
        if depth == 1 && path[0] == "parameters" && node.and_then(|group| group.child(part)).is_none() {
            let remedy = if keys(node).is_empty() {
                "declare it in [parameters]".to_owned()
            } else {
                suggest(part, keys(node))
            };
            return Err(Diagnostic::new(format!("there is no parameter `{part}`"))
                .remedy(remedy)
                .at(&origin));
        }
        if is_name
            && depth + 1 < path.len()
            && node.and_then(|group| group.child(part)).is_none()
            && !((depth == 1 || path[0] == "templates") && comes_from_library(root, [&path[0], &path[1]]))
        {
            let known = keys(node);
            let new = format!("a new one must be set whole: {}={{...}}", path[..=depth].join("."));
            let remedy = if known.is_empty() { new } else { format!("{} ({new})", suggest(part, known)) };
            let cause = format!("there is no `{part}` in `{}`", path[..depth].join("."));
            return Err(Diagnostic::new(cause).remedy(remedy).at(&origin));
        }
        if let Some(Node { value: Value::List(_), .. }) = node {
            let list = path[..depth].join(".");
            let cause = format!("`{list}` is a list, and its items have no keys");
            return Err(Diagnostic::new(cause).remedy(format!("set it whole: {list}=[...]")).at(&origin));
        }
        node = node.and_then(|node| node.child(part));
    }

    // The tables on the way keep their places, so that a fault elsewhere in them is not put down to this option.
    for depth in (0..path.len()).rev() {
        let above: Vec<&str> = path[..depth].iter().map(String::as_str).collect();
        let existing = above.iter().try_fold(&*root, |node, key| node.child(key));
        let table = existing.filter(|node| matches!(node.value, Value::Table(_)));
        let origin = table.map_or(&origin, |table| &table.origin).clone();
        layer = Node::new(Value::Table(BTreeMap::from([(path[depth].clone(), layer)])), origin);
    }
    check_removals(root, &layer)?;
    root.overlay(layer);
    Ok(())
}

/// The value of an option.
#[derive(Clone, Copy)]
pub(crate) enum OptionValue<'a> {
    /// To be read as TOML where it can be.
    Toml(&'a str),
    /// Text, whatever it looks like.
    Text(&'a str),
}

/// A path as a scenario gives it. Backslashes count as separators, so that a file from Windows works anywhere.
pub fn resolve(folder: &Path, path: &str) -> PathBuf {
    folder.join(if cfg!(windows) { path.to_owned() } else { path.replace('\\', "/") })
}
