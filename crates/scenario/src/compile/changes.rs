//! Changes of settings during a run. Every set of rules that scheduled changes can lead to is made and checked
//! here, so that a bad one is refused before the run, not in the middle of it.

use ecotone_engine::{Command, Model, Variant};

use super::{Place, compile, compile_rules, derive_defaults};
use crate::diagnostic::Diagnostic;
use crate::document::Node;
use crate::settings::{Count, Settings};

/// The most different sets of rules that a scenario's changes of settings may lead to.
pub const MAX_VARIANTS: usize = 256;

const CHANGEABLE: [&str; 8] =
    ["animals", "flora", "plants", "fields", "materials", "biomes", "natives", "evolution"];

/// A scenario with the `set` table at a place laid over it.
fn with_change(document: &Node, place: &Place, is_by_hand: bool) -> Result<(Node, Settings), Diagnostic> {
    let change = place.root.nearest(&place.path).with_keys_split();
    if let Some(key) = change.keys().find(|key| !(CHANGEABLE.contains(key) || is_by_hand && *key == "events"))
    {
        return Err(place.fault(
            format!("`{key}` cannot change during a run"),
            format!("only these can: {}", CHANGEABLE.join(", ")),
        ));
    }
    let entries = change.keys().filter_map(|table| change.child(table));
    let founding = entries
        .flat_map(|table| table.keys().filter_map(|name| table.child(name)))
        .flat_map(Node::keys)
        .find(|key| matches!(*key, "founders" | "founder_area"));
    if let Some(key) = founding {
        return Err(place.fault(format!("`{key}` matters only at the start"), "use `release` to add animals"));
    }
    let mut document = document.clone();
    document.overlay(change);
    let settings = derive_defaults(&mut document, place.clock, &[])?;
    Ok((document, settings))
}

/// The founders are history by the time of a change, and must not stand in the way of a lower limit.
fn without_founding_plants(settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    for plant in settings.plants.0.values_mut() {
        plant.limit =
            plant.limit.or(plant.founders.filter(|founders| founders.0 > super::resources::DEFAULT_LIMIT));
        plant.founders = Some(Count(0));
    }
    settings
}

/// The document, settings and model that a running scenario has after the `set` table at a place.
pub(crate) fn change_by_hand(
    document: &Node,
    model: &Model,
    place: &Place,
) -> Result<(Node, Settings, Model), Diagnostic> {
    let (document, settings) = with_change(document, place, true)?;
    let changed = compile(&without_founding_plants(&settings), &Place::root(&document, place.clock))?;
    check_shape(model, &changed, place)?;
    // The world holds only the number of the rules in force, which must keep its meaning.
    let successors = |model: &Model| {
        let of_entry =
            |command: &Command| if let Command::Change(next) = command { next.clone() } else { Vec::new() };
        model
            .schedule
            .iter()
            .map(|entry| of_entry(&entry.command))
            .filter(|next| !next.is_empty())
            .collect::<Vec<_>>()
    };
    if !model.variants.is_empty() && successors(model) != successors(&changed) {
        return Err(place
            .fault("this clashes with an event of the scenario that changes settings", "restart instead"));
    }
    Ok((document, settings, changed))
}

/// A set of rules, and how many of the changes that happen once lie behind it.
struct State {
    done: usize,
    settings: Settings,
    document: Node,
}

/// Changes that happen once come in their order; one that repeats may come at any point between them.
pub(super) fn explore_changes(
    settings: &Settings,
    model: &mut Model,
    root: &Place,
) -> Result<(), Diagnostic> {
    let changes: Vec<usize> = (0..model.schedule.len())
        .filter(|&entry| matches!(model.schedule[entry].command, Command::Change(_)))
        .collect();
    let mut once: Vec<usize> =
        changes.iter().copied().filter(|&entry| model.schedule[entry].times == 1).collect();
    once.sort_by_key(|&entry| model.schedule[entry].first_tick());
    if changes.is_empty() {
        return Ok(());
    }
    let variant = |model: &Model| Variant {
        species: model.species.clone(),
        items: model.items.clone(),
        biomes: model.biomes.clone(),
    };
    model.variants.push(variant(model));
    let mut states = vec![State { done: 0, settings: settings.clone(), document: root.root.clone() }];

    let mut from = 0;
    while from < states.len() {
        for &entry in &changes {
            let name = model.schedule[entry].name.clone();
            let place = root.at("events").at(&name).at("set");
            let turn = once.iter().position(|&other| other == entry);
            let mut to = from;
            if turn.is_none_or(|turn| turn == states[from].done) {
                let (document, settings) = with_change(&states[from].document, &place, false)?;
                let next =
                    State { done: states[from].done + usize::from(turn.is_some()), settings, document };
                to = states
                    .iter()
                    .position(|state| state.done == next.done && state.settings == next.settings)
                    .unwrap_or(states.len());
                if to == states.len() {
                    place.at_most(to as u64 + 1, MAX_VARIANTS as u64, "different sets of rules")?;
                    let settings = without_founding_plants(&next.settings);
                    let (changed, _) = compile_rules(&settings, &Place::root(&next.document, root.clock))?;
                    check_shape(model, &changed, &place)?;
                    model.variants.push(variant(&changed));
                    states.push(next);
                }
            }
            if let Command::Change(successors) = &mut model.schedule[entry].command {
                successors.push(to as u32);
            }
        }
        from += 1;
    }
    Ok(())
}

fn check_shape(original: &Model, changed: &Model, place: &Place) -> Result<(), Diagnostic> {
    let items = |model: &Model| {
        model
            .items
            .iter()
            .map(|kind| (kind.name.clone(), kind.form, kind.supply.as_ref().map(|supply| supply.zone)))
            .collect::<Vec<_>>()
    };
    let biomes = |model: &Model| {
        model
            .biomes
            .iter()
            .map(|biome| (biome.name.clone(), biome.cover, biome.natives.is_empty()))
            .collect::<Vec<_>>()
    };
    let species_fit = original.species.len() == changed.species.len()
        && original.species.iter().zip(&changed.species).all(|(a, b)| a.has_shape_of(b));
    if species_fit && items(original) == items(changed) && biomes(original) == biomes(changed) {
        return Ok(());
    }
    Err(place.fault(
        "this adds or removes a species, gene, stage, rule or mechanism, or changes where or how something moves, which cannot happen during a run",
        "leave those as they are, with `habitat`, `max_slope`, `drinks` and `gait`; a species that is to come later can start with `founders = 0`",
    ))
}
