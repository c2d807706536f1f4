//! Expressions that are put to a scenario from outside it: to colour by, or to read from a program.

use ecotone_engine::Expression;

use crate::compile::{self, Word};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::scenario::Scenario;

impl Scenario {
    /// Reads an expression for the members of a species, for [`Simulation::evaluate`](ecotone_engine::Simulation::evaluate).
    /// It is for the start of a run, before any event has changed a setting.
    pub fn expression(&self, kind: usize, text: &str) -> Result<Expression, Diagnostic> {
        self.expression_in(0, kind, text)
    }

    /// The same for a world in which this [variant](ecotone_engine::World::variant) of the rules is in force.
    pub fn expression_in(&self, variant: u32, kind: usize, text: &str) -> Result<Expression, Diagnostic> {
        let settings = self.variants.get(variant as usize).map_or(&self.settings, |own| own);
        let root = Place::root(&self.document, self.clock);
        compile::question(settings, &self.model, kind, text, &root).map_err(|fault| fault.unplaced())
    }

    /// The names and functions that the expressions of a species, or else of a layer, can use.
    pub fn words(&self, kind: Option<usize>) -> Vec<Word> {
        compile::words(&self.settings, kind, &Place::root(&self.document, self.clock)).unwrap_or_default()
    }
}
