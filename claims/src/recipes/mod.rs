//! The recipes of `docs/recipes.md`. Each is a scenario in `recipes/`, and a study that holds its runs against a known answer.

mod answer;
mod behaviour;
pub mod book;
mod evolution;
mod figure;
mod layers;
mod populations;
mod runs;
mod schelling;

pub use answer::Answer;
use runs::{Findings, Runs};

use crate::Trial;

/// A scenario file, and what is asked of it.
pub struct Recipe {
    /// That of its file and of its figure.
    pub name: &'static str,
    /// The file.
    pub text: &'static str,
    study: fn(&Runs) -> Findings,
}

macro_rules! recipe {
    ($name:literal, $study:path) => {
        Recipe {
            name: $name,
            text: include_str!(concat!("../../../recipes/", $name, ".toml")),
            study: $study,
        }
    };
}

/// In the order of the book.
pub const ALL: [Recipe; 15] = [
    recipe!("logistic-growth", populations::logistic_growth),
    recipe!("ageing", populations::ageing),
    recipe!("allee-effect", populations::allee_effect),
    recipe!("epidemic", populations::epidemic),
    recipe!("ideal-free", behaviour::ideal_free),
    recipe!("segregation", behaviour::segregation),
    recipe!("herd", behaviour::herd),
    recipe!("fireflies", behaviour::fireflies),
    recipe!("scent", layers::scent),
    recipe!("ant-trails", layers::ant_trails),
    recipe!("invasion", layers::invasion),
    recipe!("hawk-dove", evolution::hawk_dove),
    recipe!("alarm-calls", evolution::alarm_calls),
    recipe!("birdsong", evolution::birdsong),
    recipe!("cue", evolution::cue),
];

impl Recipe {
    /// Runs it with some `KEY=VALUE` settings, of which the known answers are not told.
    pub fn study(&self, trial: &Trial, settings: &[&str]) -> Findings {
        (self.study)(&Runs { name: self.name, text: self.text, trial, settings })
    }
}
