//! Every name that an expression can read, with its meaning: for looking names up, suggestions, completion and the manual.

use std::f64::consts::PI;
use std::rc::Rc;

use ecotone_engine::{
    Activity, Attribute, Binary, Input, MAX_RULES, Percept, Relation, Role, Surface, Term, Unary, Unit,
};
use serde::Serialize;

use super::functions::FUNCTIONS;
use super::scope::{Entry, Language, Meaning, Subject};
use super::syntax::is_in_name;
use crate::calendar;
use crate::clock::Clock;
use crate::compile::life::stages;
use crate::diagnostic::Diagnostic;

/// A name or a function that an expression can use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Word {
    /// As it is typed. A function has its arguments.
    pub name: String,
    /// What it means.
    pub help: String,
}

fn entry(name: impl Into<String>, help: &'static str, term: impl Into<Term>) -> Entry {
    Entry { name: name.into(), help, meaning: Meaning::Term(term.into()), is_alias: false }
}

/// By its own name, and by that after the name of its table.
fn twice(table: &str, name: &str, help: &'static str, term: impl Into<Term>) -> [Entry; 2] {
    let term = term.into();
    [
        entry(name, help, term.clone()),
        Entry { is_alias: true, ..entry(format!("{table}.{name}"), help, term) },
    ]
}

/// The name of a species, a biome or a stage may have any characters. An expression has `_` in their place.
pub(super) fn member(table: &str, name: &str) -> String {
    format!("{table}.{}", name.replace(|letter| !is_in_name(letter), "_"))
}

/// Binary fractions would leave 3 ticks of 0.2 s a little over 0.6 s.
fn in_own_time(ticks: Term, clock: Clock) -> Term {
    if clock.ticks_per_unit() > 1.0 { ticks / clock.ticks_per_unit() } else { ticks * clock.time(1) }
}

fn constants(clock: Clock) -> [Entry; 5] {
    [
        entry("dt", "The length of a tick.", clock.time(1)),
        entry("pi", "3.14159...", PI),
        entry("infinity", "More than any number. As a hazard it is certain death.", f64::INFINITY),
        entry("true", "1.", 1.0),
        entry("false", "0.", 0.0),
    ]
}

fn of_places(clock: Clock) -> [Entry; 7] {
    [
        entry(
            "time",
            "The time since the start. During a tick, that at its beginning.",
            in_own_time(Input::Tick.into(), clock),
        ),
        entry("x", "The distance east of the west edge.", Input::Coordinate(0)),
        entry("y", "The distance south of the north edge.", Input::Coordinate(1)),
        entry("height", "The height of the ground here.", Input::Ground(Surface::Height)),
        entry("land", "1 on open land, and 0 on water, a tree or a rock.", Input::Ground(Surface::Land)),
        entry("map.width", "The distance from the west edge to the east edge.", Input::Extent(0)),
        entry("map.height", "The distance from the north edge to the south edge.", Input::Extent(1)),
    ]
}

fn of_target() -> Entry {
    entry(
        "target",
        "The id of the prey or food that it was making for in the latest tick, or of the one that its rule preferred; or 0.",
        Input::Target,
    )
}

/// For a species whose patches are those of a layer. `female` and `male` are its attributes.
fn of_patches(layer: usize, kind: usize, [female, male]: [usize; 2]) -> [Entry; 5] {
    let count = |term: Term| Term::InPatch(layer, kind, Box::new(term));
    let number = Term::binary(
        Binary::Floor,
        Term::unary(Unary::Floor, Input::Ground(Surface::Layer(layer)).into()),
        0.0.into(),
    );
    [
        entry("patch", "With `patches`: the number of the patch that it is in, or 0.", number),
        entry(
            "patch.count",
            "With `patches`: how many of its species are there, itself included unless it is dispersing.",
            count(1.0.into()),
        ),
        entry(
            "patch.females",
            "With `patches`: the females among those.",
            count(Input::Attribute(female).into()),
        ),
        entry("patch.males", "With `patches`: the males among them.", count(Input::Attribute(male).into())),
        entry(
            "patch.area",
            "With `patches`: the area of that patch, in square world units, or 0.",
            Input::PatchArea(layer),
        ),
    ]
}

pub(super) fn of_pairs() -> [Entry; 5] {
    let between = Input::Between;
    [
        entry("distance", "Within a sense: the distance to the other.", between(Relation::Distance)),
        entry(
            "bearing",
            "Within a sense: the angle from the heading to the other, from -pi to pi, and positive to the right.",
            between(Relation::Bearing),
        ),
        entry("dx", "Within a sense: how far east the other is.", between(Relation::Offset(0))),
        entry("dy", "Within a sense: how far south the other is.", between(Relation::Offset(1))),
        entry(
            "relatedness",
            "Within a sense: Wright's coefficient of relationship, from three generations of the pedigree.",
            between(Relation::Relatedness),
        ),
    ]
}

fn of_attributes(attributes: &[Attribute], clock: Clock) -> impl Iterator<Item = Entry> {
    attributes.iter().enumerate().filter_map(move |(number, own)| {
        let read = Term::from(Input::Attribute(number));
        let term = match own.reading {
            ecotone_engine::Reading::Number(Unit::Time, _) => in_own_time(read, clock),
            ecotone_engine::Reading::Number(Unit::Speed, _) => read * clock.ticks_per_unit(),
            _ => read,
        };
        // A stage is read by its name.
        let (name, is_alias) = (own.word?.to_owned(), own.word == Some("stage"));
        Some(Entry { name, help: own.help, meaning: Meaning::Attribute(number, term), is_alias })
    })
}

fn shown(entries: impl IntoIterator<Item = Entry>) -> impl Iterator<Item = Word> {
    entries
        .into_iter()
        .filter(|own| !own.is_alias)
        .map(|own| Word { name: own.name, help: own.help.to_owned() })
}

/// The names that every scenario has.
pub(crate) fn common_words(clock: Clock) -> Vec<Word> {
    let attributes = Attribute::all();
    let of_animals = of_attributes(&attributes, clock).chain([of_target()]).chain(of_patches(0, 0, [0; 2]));
    let of_world =
        of_places(clock).into_iter().chain(calendar::WORDS.map(|(name, help)| entry(name, help, 0.0)));
    shown(of_animals.chain(of_world).chain(constants(clock)).chain(of_pairs())).collect()
}

pub(crate) fn functions() -> impl Iterator<Item = Word> {
    FUNCTIONS.into_iter().map(|(call, _, help)| Word { name: call.to_owned(), help: help.to_owned() })
}

impl Language<'_> {
    /// All that can be read of a subject. Where two have one name, the first counts.
    pub(super) fn entries(&self, subject: Subject) -> Result<Rc<[Entry]>, Diagnostic> {
        if let Some((_, known)) = self.known_entries.borrow().iter().find(|(own, _)| *own == subject) {
            return Ok(known.clone());
        }
        let entries: Rc<[Entry]> = self.list_entries(subject)?.into();
        self.known_entries.borrow_mut().push((subject, entries.clone()));
        Ok(entries)
    }

    fn list_entries(&self, subject: Subject) -> Result<Vec<Entry>, Diagnostic> {
        let (settings, clock, mut all) = (self.names.settings, self.root.clock, Vec::new());
        all.extend(
            settings
                .parameters
                .iter()
                .flat_map(|(name, value)| twice("parameters", &name.0, "A parameter.", value.0)),
        );
        if subject != Subject::Nothing {
            let layers = self.layers.iter().enumerate();
            all.extend(layers.flat_map(|(layer, (name, _))| {
                twice("layers", name, "A layer, where it stands.", Input::Ground(Surface::Layer(layer)))
            }));
        }
        match subject {
            Subject::Species(kind) => self.add_species(kind, &mut all)?,
            Subject::Item => all.extend([
                entry("food", "The food that it holds.", Input::Stock),
                entry("id", "Its number.", Input::Id),
            ]),
            Subject::Point | Subject::Nothing => {}
        }
        if subject != Subject::Nothing {
            all.extend(of_places(clock));
            if let Some(own) = &settings.calendar.0 {
                let terms = calendar::WORDS.into_iter().zip(calendar::terms(own, self.root)?);
                all.extend(terms.map(|((name, help), term)| entry(name, help, term)));
            }
            // A calendar's own comes first.
            all.extend(clock.ticks_per_year().map(|ticks| {
                // The margin keeps the start of a year from being rounded into the end of the last.
                let years = Term::from(Input::Tick) / ticks;
                let whole = Term::unary(Unary::Floor, years.clone() + 1e-9);
                entry(
                    "season",
                    "The share of the year that has passed.",
                    Term::binary(Binary::Floor, years - whole, 0.0.into()),
                )
            }));
            for (name, own) in settings.series.iter() {
                all.extend(twice(
                    "series",
                    name,
                    "A series, at this time.",
                    crate::series::term(own, &self.root.at("series").at(name))?,
                ));
            }
            let biomes = settings.biomes.names().enumerate();
            all.extend(biomes.map(|(biome, name)| {
                entry(
                    member("biomes", name),
                    "1 in this biome, and else 0.",
                    Input::Ground(Surface::Biome(biome)),
                )
            }));
            let species = self.names.species.iter().enumerate();
            all.extend(species.map(|(kind, (_, name, _))| {
                entry(member("alive", name), "How many of this species are alive.", Input::Alive(kind))
            }));
        }
        all.extend(constants(clock));
        Ok(all)
    }

    fn add_species(&self, kind: usize, all: &mut Vec<Entry>) -> Result<(), Diagnostic> {
        let (vocabulary, (table, name, animal)) = (self.vocabulary(kind)?, self.names.species[kind]);
        for (number, own) in vocabulary.variables.iter().enumerate() {
            let read = Term::from(Input::Variable(number));
            match own.role {
                Role::Signal => all.push(entry(
                    format!("signals.{}", own.name),
                    "1 while it gives this signal, and else 0.",
                    Term::binary(Binary::Greater, read, 0.0.into()),
                )),
                Role::Interaction => all.push(entry(
                    format!("interactions.{}", own.name),
                    "The id of the one to whom it did this last, in a tick in which it did; and else 0.",
                    read,
                )),
                Role::Output => all.extend(twice("network", &own.name, "An output of its network.", read)),
                _ => all.extend(twice("memory", &own.name, "A memory.", read)),
            }
        }
        all.extend(
            animal
                .define
                .names()
                .map(|name| Entry { meaning: Meaning::Definition, ..entry(name, "A definition.", 0.0) }),
        );
        for (sense, name) in animal.senses.names().enumerate() {
            for (part, help, percept) in [
                ("count", "How many it perceives.", Percept::Count),
                ("distance", "The distance to the nearest, or infinity if there is none.", Percept::Distance),
                (
                    "bearing",
                    "The angle from its heading to the nearest, positive to the right, or 0 if there is none.",
                    Percept::Bearing,
                ),
            ] {
                all.push(entry(format!("{name}.{part}"), help, Input::Sense(sense, percept)));
            }
        }
        for (name, is_alias, term) in vocabulary.catalogue.readable(self.root) {
            all.push(Entry { is_alias, ..entry(name, "A trait.", term) });
        }
        for (number, locus) in vocabulary.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed) {
            let is_hidden = all.iter().any(|own| own.name == locus.name);
            let [short, long] =
                twice("genes", &locus.name, "The value that a gene expresses.", Input::Gene(number));
            all.extend([
                Entry { is_alias: is_hidden, ..short },
                Entry { name: member("genes", &locus.name), is_alias: !is_hidden, ..long },
            ]);
        }
        all.extend(of_attributes(&self.attributes, self.root.clock));
        let stage = Input::Attribute(self.attribute("stage"));
        for (number, (name, _)) in stages(animal, &self.root.at(table).at(name))?.iter().enumerate() {
            all.push(entry(
                member("stage", name),
                "1 in this age stage, and else 0.",
                Term::binary(Binary::Equal, stage.into(), (number as f64).into()),
            ));
        }
        all.extend(Activity::ALL.iter().map(|&own| {
            entry(
                member("activity", own.name()),
                "1 if it did this in the latest tick, and else 0.",
                Input::Doing(own as u8),
            )
        }));
        let named =
            (0..).zip(&animal.mind).filter_map(|(number, rule)| Some((number, rule.0.name.as_ref()?)));
        all.extend(named.take(MAX_RULES).map(|(number, name): (usize, _)| {
            entry(
                member("rule", &name.0),
                "1 if it followed this rule in the latest tick, and else 0.",
                Input::Following(number as u8),
            )
        }));
        all.push(of_target());
        let sexes = ["female", "male"].map(|word| self.attribute(word));
        all.extend(self.patches(kind).into_iter().flat_map(|layer| of_patches(layer, kind, sexes)));
        Ok(())
    }

    /// The position of the attribute that has a word.
    pub fn attribute(&self, word: &str) -> usize {
        self.attributes.iter().position(|own| own.word == Some(word)).expect("the engine has this attribute")
    }

    /// All that the expressions of a species, or else of a layer, can use.
    pub fn words(&self, kind: Option<usize>) -> Result<Vec<Word>, Diagnostic> {
        let pairs = kind.map(|_| of_pairs()).into_iter().flatten();
        Ok(shown(self.list_entries(kind.map_or(Subject::Point, Subject::Species))?.into_iter().chain(pairs))
            .chain(functions())
            .collect())
    }
}
