//! Settings to a model: names become positions, units become ticks, and what cannot work is refused.

mod animal;
mod breeding;
mod changes;
mod choices;
mod chromosomes;
mod controls;
mod declared;
mod defaults;
mod demography;
mod dispersal;
mod doubts;
mod events;
mod formulas;
mod genome;
mod language;
mod layers;
mod life;
mod mind;
mod names;
mod ordering;
mod questions;
mod ranges;
mod resources;
mod rules;
mod sanity;
mod tick_length;
mod traits;

pub(crate) use breeding::has_young;
pub use changes::MAX_VARIANTS;
pub(crate) use changes::{VariantSettings, start_only};
pub(crate) use defaults::{Life, derive_defaults, lives};
pub(crate) use doubts::doubts;
use ecotone_engine::{Command, Model};

use crate::diagnostic::Diagnostic;
use crate::document::Node;
use crate::place::Place;
use crate::settings::Settings;
use changes::{check_shape, with_change, without_founding_plants};
use rules::compile_rules;

pub use declared::{GENOME_PREFIX, HERITABILITY_PREFIX, is_built_in_measure};
pub use events::MAX_EVENTS;
pub(crate) use events::command_by_hand;
pub use language::{Formula, MAX_FORMULA_LENGTH, MAX_NESTING, Word};
pub(crate) use language::{common_words, functions};
pub(crate) use questions::{calendar, question, words};
pub(crate) use tick_length::check_tick;
pub use traits::NamedTrait;
pub(crate) use traits::named_traits;

pub(crate) fn compile(settings: &Settings, root: &Place) -> Result<(Model, VariantSettings), Diagnostic> {
    let (mut model, names) = compile_rules(settings, root)?;
    let variants = events::schedule(&names, &mut model, root)?;
    Ok((model, variants))
}

/// The document, settings and model that a running scenario has after the `set` table at a place.
pub(crate) fn change_by_hand(
    document: &Node,
    model: &Model,
    place: &Place,
) -> Result<(Node, Settings, Model, VariantSettings), Diagnostic> {
    let (document, settings) = with_change(document, place, true)?;
    let (changed, variants) =
        compile(&without_founding_plants(&settings), &Place::root(&document, place.clock))?;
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
    Ok((document, settings, changed, variants))
}
