//! Expressions that are put to a scenario from outside it.

use ecotone_engine::{Expression, Model};

use super::language::{Language, Scope, Word};
use super::names::Names;
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::Settings;

pub(crate) fn question(
    settings: &Settings,
    model: &Model,
    kind: usize,
    text: &str,
    root: &Place,
) -> Result<Expression, Diagnostic> {
    let names = Names::new(settings, root)?;
    let language = Language::new(&names, root)?;
    let expression = root.expression(language.term(&text.into(), Scope::species(kind), root)?, text);
    language.check(model)?;
    if language.needs_pedigree(kind) && !model.species[kind].keeps_pedigree {
        return Err(Diagnostic::new(
            "this run keeps no pedigree, since its scenario never reads `relatedness`",
        )
        .remedy("read it in an `observe` of the species"));
    }
    Ok(expression)
}

pub(crate) fn words(settings: &Settings, kind: Option<usize>, root: &Place) -> Result<Vec<Word>, Diagnostic> {
    Language::new(&Names::new(settings, root)?, root)?.words(kind)
}
