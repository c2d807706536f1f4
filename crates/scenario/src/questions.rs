//! Expressions that are put to a scenario from outside it: to colour by, or to read from a program.

use ecotone_engine::Expression;

use crate::compile::{self, Word};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::scenario::Scenario;

impl Scenario {
    /// Reads an expression for the members of a species, for [`Simulation::evaluate`](ecotone_engine::Simulation::evaluate).
    pub fn expression(&self, kind: usize, text: &str) -> Result<Expression, Diagnostic> {
        let root = Place::root(&self.document, self.clock);
        compile::question(&self.settings, &self.model, kind, text, &root).map_err(|fault| fault.unplaced())
    }

    /// The names and functions that the expressions of a species, or else of a layer, can use.
    pub fn words(&self, kind: Option<usize>) -> Vec<Word> {
        compile::words(&self.settings, kind, &Place::root(&self.document, self.clock)).unwrap_or_default()
    }
}
