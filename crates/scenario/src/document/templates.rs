//! Fills in what species share: `like` names a template, and some mechanisms change the defaults of others.

use std::collections::BTreeMap;

use super::layers::MAX_EXTENDS;
use super::node::{Node, Value};
use crate::diagnostic::{Diagnostic, suggest};

/// Templates could otherwise blow a small file up: each use copies one.
const MAX_VALUES: usize = 500_000;

/// Tables of plain values, from which `false` removes an inherited entry.
const PLAIN_TABLES: [&[&str]; 4] = [
    &["biomes", "*", "natives"],
    &["*", "*", "formulas"],
    &["*", "*", "bounds"],
    &["*", "*", "genes", "*", "effects"],
];

/// Replaces every `like` by what it names, and drops the templates.
pub(crate) fn expand(root: &mut Node) -> Result<(), Diagnostic> {
    let Value::Table(top) = &mut root.value else { return Ok(()) };
    let templates = top.get("templates").cloned();
    let mut budget = MAX_VALUES;
    for (group, is_rooted) in [("animals", false), ("flora", true)] {
        let Some(Value::Table(entries)) = top.get_mut(group).map(|node| &mut node.value) else { continue };
        for (name, species) in entries {
            inherit(species, templates.as_ref(), &mut budget).map_err(|fault| {
                fault.about(&format!("{group}.{name}.like")).at(&species.nearest(&["like"]).origin)
            })?;
            let [clones, has_generations] = ["cloning", "generations"]
                .map(|key| species.child(key).is_some_and(|node| !matches!(node.value, Value::Flag(false))));
            if !matches!(species.value, Value::Table(_)) {
                continue;
            }
            let mut default = |key: &str, value: Value| species.fill(&[key], value);
            if clones || has_generations || is_rooted {
                default("breeding", Value::Flag(false));
            }
            if has_generations {
                default("lifespan", Value::Flag(false));
            }
            if is_rooted {
                default("thirst", Value::Flag(false));
                default("mind", Value::List(Vec::new()));
            }
        }
    }
    PLAIN_TABLES.iter().for_each(|path| drop_removed(root, path));
    Ok(())
}

/// Drops the entries that are `false` from the tables at a path, in which `*` stands for any key.
fn drop_removed(node: &mut Node, path: &[&str]) {
    let Value::Table(entries) = &mut node.value else { return };
    let Some((first, rest)) = path.split_first() else {
        return entries.retain(|_, entry| !matches!(entry.value, Value::Flag(false)));
    };
    entries
        .iter_mut()
        .filter(|(key, _)| *first == "*" || key == first)
        .for_each(|(_, entry)| drop_removed(entry, rest));
}

fn inherit(species: &mut Node, templates: Option<&Node>, budget: &mut usize) -> Result<(), Diagnostic> {
    for _ in 0..=MAX_EXTENDS {
        let Value::Table(keys) = &mut species.value else { return Ok(()) };
        let name = match keys.get("like").map(|like| &like.value) {
            None => return Ok(()),
            Some(Value::Text(name)) => name.clone(),
            Some(_) => {
                return Err(Diagnostic::new("expected text").remedy("give a template's name, in quotes"));
            }
        };
        let Some(mut base) = templates.and_then(|templates| templates.child(&name)).cloned() else {
            let remedy = suggest(&name, templates.into_iter().flat_map(Node::keys));
            return Err(Diagnostic::new(format!("there is no [templates.{name}]")).remedy(remedy));
        };
        *budget = budget.checked_sub(size(&base)).ok_or_else(|| {
            Diagnostic::new(format!("templates add more than {MAX_VALUES} values"))
                .remedy("use fewer or smaller ones")
        })?;
        keys.remove("like");
        let placeholder = Node::new(Value::Table(BTreeMap::new()), species.origin.clone());
        base.overlay(std::mem::replace(species, placeholder));
        *species = base;
    }
    Err(Diagnostic::new("templates are like each other in a circle").remedy("remove one `like`"))
}

fn size(node: &Node) -> usize {
    1 + match &node.value {
        Value::Table(entries) => entries.values().map(size).sum(),
        Value::List(items) => items.iter().map(size).sum(),
        Value::Text(text) => text.len() / 64,
        _ => 0,
    }
}
