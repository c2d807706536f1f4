//! The kinds of thing in a scenario, numbered as the page knows them: species first, and then kinds of item.

use ecotone_engine::{Base, Form, Model, Reading, Species, Trait, points};
use ecotone_scenario::Scenario;

use crate::colouring::colourings;
use crate::protocol::{Kind, Role};

/// A species and an id.
pub(crate) type Who = (usize, u64);

/// The number of the species or the kind of item with a name.
pub fn kind_named(model: &Model, name: &str) -> Option<u16> {
    (0..kind_count(model)).find(|&kind| name_of(model, kind) == name).map(|kind| kind as u16)
}

pub(crate) fn kind_count(model: &Model) -> usize {
    model.species.len() + model.items.len()
}

pub(crate) fn name_of(model: &Model, kind: usize) -> &str {
    model
        .species
        .get(kind)
        .map_or_else(|| &model.items[kind - model.species.len()].name, |species| &species.name)
}

/// Such as "rabbit 412".
pub(crate) fn name_of_one(model: &Model, (kind, id): Who) -> String {
    format!("{} {id}", name_of(model, kind))
}

/// The name of the interaction that has one of a species' variables.
pub(crate) fn interaction_name(model: &Model, kind: usize, variable: usize) -> &str {
    model.species[kind].variables.get(variable).map_or("", |own| &own.name)
}

/// The species whose carcasses a kind of item is.
pub(crate) fn body_of(model: &Model, item: usize) -> Option<usize> {
    model.species.iter().position(|species| species.carcass.is_some_and(|carcass| carcass.kind == item))
}

/// The kinds that a species kills or grazes.
pub(crate) fn food_of(model: &Model, species: &Species) -> Vec<usize> {
    let plants = species.diet.items.iter().filter(|&&item| model.items[item].form != Form::Carcass);
    species.diet.prey.iter().copied().chain(plants.map(|item| model.species.len() + item)).collect()
}

fn greatest_base(species: &Species, which: Trait) -> f32 {
    match &species.traits[which].base {
        Base::Constant(value) => *value,
        Base::ByStage(values) => values.iter().copied().fold(0.0, f32::max),
    }
}

pub(crate) fn describe(scenario: &Scenario) -> Vec<Kind> {
    let (model, appearance) = (scenario.model(), scenario.appearance());
    let plain = |name: &str, role: Role, like: usize, size: f64| Kind {
        name: name.to_owned(),
        role,
        shape: appearance.kinds[like].0.name(),
        colour: appearance.kinds[like].1.clone(),
        length: (appearance.body_length * size) as f32,
        body_of: None,
        eats: Vec::new(),
        scavenges: Vec::new(),
        measures: Vec::new(),
        groups: Vec::new(),
        tapes: Vec::new(),
        signals: Vec::new(),
    };
    let species = model.species.iter().enumerate().map(|(kind, species)| {
        let bodies = species.diet.items.iter().filter_map(|&item| body_of(model, item));
        let colourings = colourings(scenario, kind);
        let groups = colourings.iter().filter(|own| matches!(own.reading, Reading::Group(_)));
        Kind {
            eats: food_of(model, species).into_iter().map(|kind| kind as u16).collect(),
            scavenges: bodies
                .filter(|body| !species.diet.prey.contains(body))
                .map(|kind| kind as u16)
                .collect(),
            measures: colourings.iter().map(|own| own.name.clone()).collect(),
            groups: groups.map(|own| own.name.clone()).collect(),
            tapes: species.tapes.iter().map(|tape| tape.name.clone()).collect(),
            signals: (species.variables.iter())
                .filter(|own| own.role == ecotone_engine::Role::Signal)
                .map(|own| own.name.clone())
                .collect(),
            ..plain(&species.name, if model.is_animal(kind) { Role::Animal } else { Role::Flora }, kind, 1.0)
        }
    });
    let items = model.items.iter().enumerate().map(|(number, item)| match body_of(model, number) {
        Some(body) => Kind {
            body_of: Some(body as u16),
            ..plain(&item.name, Role::Carcass, body, greatest_base(&model.species[body], Trait::Size).into())
        },
        None => {
            let role = match item.form {
                Form::Field => Role::Field,
                Form::Material => Role::Material,
                Form::Plant | Form::Carcass => Role::Plant,
            };
            plain(&item.name, role, model.species.len() + number, appearance.item_sizes[number])
        }
    });
    species.chain(items).collect()
}

/// The food in a whole item of a kind. A carcass looks whole until it is down to its flesh.
pub(crate) fn whole_stock(model: &Model, kind: usize) -> f64 {
    match body_of(model, kind) {
        Some(body) => greatest_base(&model.species[body], Trait::Flesh).into(),
        None => points(model.items[kind].new_stock.max(model.items[kind].regrows_to)),
    }
}
