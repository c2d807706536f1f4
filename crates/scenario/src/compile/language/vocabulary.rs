//! What one species adds to the names that expressions can read, and the refusal of names that clash.

use std::collections::BTreeMap;

use ecotone_engine::{Heredity, Locus, MAX_SENSES, Role, Source, Variable};

use super::syntax::{KEYWORDS, is_in_name};
use crate::compile::genome::loci;
use crate::compile::names::Names;
use crate::compile::traits::Catalogue;
use crate::diagnostic::{Diagnostic, suggest};
use crate::limits::MAX_DECLARED;
use crate::place::Place;
use crate::settings::{AnimalSettings, SenseSettings, Settings};

/// No scenario may give these another meaning. It may do so to the other built-in names, so that a new one breaks no file.
const RESERVED: [&str; 14] = [
    "age",
    "hunger",
    "thirst",
    "health",
    "female",
    "x",
    "y",
    "time",
    "dt",
    "other",
    "distance",
    "relatedness",
    "true",
    "false",
];

pub(crate) struct Vocabulary<'a> {
    pub catalogue: Catalogue<'a>,
    pub loci: Vec<Locus>,
    pub heredity: Heredity,
    /// Its memories, signals and outputs, in that order.
    pub variables: Vec<Variable>,
    /// By sense, in order of name: what it perceives.
    pub sources: Vec<Vec<Source>>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(names: &Names<'a>, kind: usize, root: &Place) -> Result<Self, Diagnostic> {
        let (table, name, animal) = names.species[kind];
        let place = &root.at(table).at(name);
        let catalogue = Catalogue::new(animal, names.settings.map.cell());
        let (loci, heredity) = loci(animal, &catalogue, place)?;
        place.at("senses").at_most(animal.senses.0.len() as u64, MAX_SENSES as u64, "senses")?;
        for (key, count) in [
            ("memory", animal.memory.0.len()),
            ("signals", animal.signals.0.len()),
            ("define", animal.define.0.len()),
            ("observe", animal.observe.0.len()),
        ] {
            place.at(key).at_most(count as u64, MAX_DECLARED as u64, "names")?;
        }
        check_names(names.settings, animal, &catalogue, place, root)?;
        let sources =
            animal.senses.iter().map(|(name, sense)| sources(names, sense, &place.at("senses").at(name)));
        Ok(Self {
            catalogue,
            loci,
            heredity,
            variables: variables(animal),
            sources: sources.collect::<Result<_, _>>()?,
        })
    }
}

fn outputs(animal: &AnimalSettings) -> impl Iterator<Item = &str> {
    animal.network.0.iter().flat_map(|network| &network.outputs).map(|name| name.0.as_str())
}

fn variables(animal: &AnimalSettings) -> Vec<Variable> {
    let with = |role: Role| move |name: &str| Variable { name: name.to_owned(), role };
    let memories = animal.memory.names().map(with(Role::Memory));
    memories
        .chain(animal.signals.names().map(with(Role::Signal)))
        .chain(outputs(animal).map(with(Role::Output)))
        .collect()
}

fn sources(names: &Names, sense: &SenseSettings, place: &Place) -> Result<Vec<Source>, Diagnostic> {
    let found = names.find(&sense.of, sense.hears.is_none(), &place.at("of"))?;
    let Some(signal) = &sense.hears else {
        let dead = names.carcasses_of(
            &names.find(&sense.carcasses, false, &place.at("carcasses"))?.species,
            &place.at("carcasses"),
        )?;
        let items = found.items.into_iter().chain(dead).map(Source::Items);
        let all = Vec::from_iter(
            found
                .species
                .into_iter()
                .map(Source::Species)
                .chain(items)
                .chain(sense.shores.then_some(Source::Shores)),
        );
        if all.is_empty() {
            return Err(
                place.fault("this sense perceives nothing", "give it `of`, `hears`, `carcasses` or `shores`")
            );
        }
        return Ok(all);
    };
    if sense.shores || !sense.carcasses.is_empty() {
        return Err(place
            .fault("only the living give signals", "make a sense of its own for `carcasses` or `shores`"));
    }
    let asked =
        || (0..names.species.len()).filter(|kind| sense.of.is_empty() || found.species.contains(kind));
    let caller = |kind: usize| {
        let variable = variables(names.species[kind].2)
            .iter()
            .position(|own| own.name == signal.0 && own.role == Role::Signal);
        variable.map(|variable| Source::Callers(kind, variable))
    };
    let callers = Vec::from_iter(asked().filter_map(caller));
    if callers.is_empty() {
        let known = asked().flat_map(|kind| names.species[kind].2.signals.names());
        return Err(place.at("hears").fault(
            format!("no species that it listens to has a signal `{}`", signal.0),
            suggest(&signal.0, known),
        ));
    }
    Ok(callers)
}

fn check_spelling(name: &str, place: &Place) -> Result<(), Diagnostic> {
    if name.starts_with(|first: char| first.is_ascii_digit())
        || !name.chars().all(is_in_name)
        || KEYWORDS.contains(&name)
    {
        return Err(place.fault(
            "an expression could not name this",
            "use letters, digits and `_`, and begin with a letter",
        ));
    }
    Ok(())
}

/// Takes a name for something, such as "a memory".
fn claim<'n>(
    taken: &mut BTreeMap<&'n str, String>,
    name: &'n str,
    what: &str,
    place: &Place,
) -> Result<(), Diagnostic> {
    check_spelling(name, place)?;
    let earlier = taken
        .insert(name, what.to_owned())
        .or_else(|| RESERVED.contains(&name).then(|| "a built-in name".to_owned()));
    earlier.map_or(Ok(()), |earlier| {
        Err(place.fault(format!("`{name}` is both {what} and {earlier}"), "rename it"))
    })
}

fn shared_names(settings: &Settings) -> impl Iterator<Item = (&'static str, &'static str, &str)> {
    let parameters = settings.parameters.keys().map(|name| ("parameters", "a parameter", name.0.as_str()));
    parameters.chain(settings.layers.names().map(|name| ("layers", "a layer", name)))
}

pub(super) fn check_shared_names(settings: &Settings, root: &Place) -> Result<(), Diagnostic> {
    let mut taken = BTreeMap::new();
    shared_names(settings)
        .try_for_each(|(table, what, name)| claim(&mut taken, name, what, &root.at(table).at(name)))
}

/// A gene may have the name of a trait, which is how it acts on that.
fn check_names(
    settings: &Settings,
    animal: &AnimalSettings,
    catalogue: &Catalogue,
    place: &Place,
    root: &Place,
) -> Result<(), Diagnostic> {
    let species = place.path.last().copied().unwrap_or_default();
    let traits = catalogue.keys().map(|key| (key, format!("a trait of `{species}`")));
    let mut taken = BTreeMap::from_iter(
        traits.chain(animal.genes.names().map(|name| (name, format!("a gene of `{species}`")))),
    );
    shared_names(settings)
        .try_for_each(|(table, what, name)| claim(&mut taken, name, what, &root.at(table).at(name)))?;
    animal
        .memory
        .names()
        .try_for_each(|name| claim(&mut taken, name, "a memory", &place.at("memory").at(name)))?;
    animal
        .define
        .names()
        .try_for_each(|name| claim(&mut taken, name, "a definition", &place.at("define").at(name)))?;
    outputs(animal).try_for_each(|name| {
        claim(&mut taken, name, "an output of the network", &place.along("network.outputs"))
    })?;
    animal
        .senses
        .names()
        .try_for_each(|name| claim(&mut taken, name, "a sense", &place.at("senses").at(name)))?;
    animal.signals.names().try_for_each(|name| check_spelling(name, &place.at("signals").at(name)))
}
