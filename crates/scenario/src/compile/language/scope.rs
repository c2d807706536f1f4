//! Whom an expression is for, and what its scenario has declared.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use ecotone_engine::{Attribute, Model, Source, Term};

use super::syntax;
use super::vocabulary::{Vocabulary, check_shared_names};
use crate::compile::names::Names;
use crate::compile::ordering::in_order;
use crate::diagnostic::Diagnostic;
use crate::limits::{MAX_LAYERS, MAX_PARAMETERS};
use crate::place::Place;
use crate::settings::LayerSettings;

/// What an expression is worked out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Species(usize),
    Item,
    /// A cell of a layer, or a point of a shore.
    Point,
    /// It is worked out once, and can read only parameters.
    Nothing,
}

impl From<Source> for Subject {
    fn from(source: Source) -> Self {
        match source {
            Source::Species(kind) | Source::Callers(kind, _) | Source::Group(kind) => Self::Species(kind),
            Source::Items(_) => Self::Item,
            Source::Shores => Self::Point,
        }
    }
}

/// What an expression can name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub subject: Subject,
    /// The word for a second subject, such as `other`, and what that is.
    pub other: Option<(&'static str, Subject)>,
    pub has_senses: bool,
}

impl Scope {
    pub fn of(subject: Subject) -> Self {
        Self { subject, other: None, has_senses: matches!(subject, Subject::Species(_)) }
    }

    pub fn species(kind: usize) -> Self {
        Self::of(Subject::Species(kind))
    }

    /// Within a sense.
    pub fn towards(self, source: Source) -> Self {
        Self { other: Some(("other", source.into())), has_senses: false, ..self }
    }
}

/// What a name stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Term(Term),
    /// One that the species may turn out not to have.
    Attribute(usize, Term),
    /// That of the same name.
    Definition,
}

pub(super) struct Entry {
    pub name: String,
    pub help: &'static str,
    pub meaning: Meaning,
    /// Whether it only says again what a shorter name does.
    pub is_alias: bool,
}

/// The names of one scenario.
pub(crate) struct Language<'a> {
    pub names: &'a Names<'a>,
    pub(super) root: &'a Place<'a>,
    /// In the order of the model's.
    pub layers: Vec<(&'a str, LayerSettings)>,
    pub(super) attributes: Vec<Attribute>,
    vocabularies: Vec<OnceCell<Vocabulary<'a>>>,
    /// The names of each subject that has been met.
    pub(super) known_entries: RefCell<Vec<(Subject, Rc<[Entry]>)>>,
    /// Each species with an attribute that has been read of it, and the fault if it turns out to have none.
    pub(super) assumed: RefCell<Vec<(usize, usize, Diagnostic)>>,
    /// The species whose relatedness has been read.
    pub(super) related: RefCell<BTreeSet<usize>>,
}

impl<'a> Language<'a> {
    /// The span of each value of `by_age`, in units of time: 1, or else the longer time that a species' rates are for.
    pub(super) fn age_step(&self, subject: Subject) -> Result<f64, Diagnostic> {
        let Subject::Species(kind) = subject else { return Ok(1.0) };
        let (table, name, animal) = self.names.species[kind];
        let Some(rates) = &animal.demography.0 else { return Ok(1.0) };
        let ticks = self.root.at(table).at(name).along("demography.per").ticks(rates.per)?;
        Ok(Some(ticks * self.root.clock.time(1)).filter(|&step| step > 1.001).unwrap_or(1.0))
    }
    pub fn new(names: &'a Names<'a>, root: &'a Place<'a>) -> Result<Self, Diagnostic> {
        let (settings, place) = (names.settings, root.at("layers"));
        root.at("parameters").at_most(
            settings.parameters.len() as u64,
            MAX_PARAMETERS as u64,
            "parameters",
        )?;
        place.at_most(settings.layers.0.len() as u64, MAX_LAYERS as u64, "layers")?;
        check_shared_names(settings, root)?;
        let layers = settings.layers.iter().map(|(name, own)| {
            let own = own.whole();
            // A fault in the text is found again when the layer is compiled.
            let first = own
                .value
                .as_ref()
                .or(own.start.as_ref())
                .or(own.clumps.as_ref())
                .and_then(|code| syntax::parse(&code.0).ok());
            let read = first
                .iter()
                .flat_map(|tree| tree.names())
                .map(|word| word.strip_prefix("layers.").unwrap_or(word).to_owned());
            (name, Vec::from_iter(read.chain(own.of.iter().map(|of| of.0.clone()))), own.clone())
        });
        let layers =
            in_order(layers.collect(), |(_, read, _), (other, ..)| read.iter().any(|word| word == other))
                .map_err(|(name, ..)| {
                    place.at(name).fault(
                        "layers are worked out from each other in a circle",
                        "a layer that builds on its own past has a `start` and a `next`",
                    )
                })?;
        Ok(Self {
            names,
            root,
            layers: layers.into_iter().map(|(name, _, own)| (name, own)).collect(),
            attributes: Attribute::all(),
            vocabularies: names.species.iter().map(|_| OnceCell::new()).collect(),
            known_entries: RefCell::default(),
            assumed: RefCell::default(),
            related: RefCell::default(),
        })
    }

    pub fn vocabulary(&self, kind: usize) -> Result<&Vocabulary<'a>, Diagnostic> {
        if let Some(known) = self.vocabularies[kind].get() {
            return Ok(known);
        }
        let vocabulary = Vocabulary::new(self.names, kind, self.root)?;
        Ok(self.vocabularies[kind].get_or_init(|| vocabulary))
    }

    pub fn layer(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|(own, _)| *own == name)
    }

    /// The layer of a species' patches.
    pub fn patches(&self, kind: usize) -> Option<usize> {
        self.layer(&self.names.species[kind].2.patches.as_ref()?.0)
    }

    /// Takes it that a species has an attribute, and keeps the fault in case it has not.
    pub fn assume(&self, kind: usize, word: &str, fault: Diagnostic) {
        self.assumed.borrow_mut().push((kind, self.attribute(word), fault));
    }

    /// Refuses what has been read of a species that does not have it.
    pub fn check(&self, model: &Model) -> Result<(), Diagnostic> {
        let is_lacking = |&(kind, attribute, _): &(usize, usize, _)| {
            !(self.attributes[attribute].applies_to)(&model.species[kind])
        };
        self.assumed.take().into_iter().find(is_lacking).map_or(Ok(()), |(.., fault)| Err(fault))
    }

    /// Whether the relatedness of a species has been read.
    pub fn needs_pedigree(&self, kind: usize) -> bool {
        self.related.borrow().contains(&kind)
    }
}
