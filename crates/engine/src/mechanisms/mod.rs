//! The mechanisms. Each file holds one: its parameters, its state and its part of the tick.

pub(crate) mod arrival;
pub(crate) mod birth;
pub(crate) mod body;
pub(crate) mod carcasses;
pub(crate) mod explore;
pub(crate) mod feeding;
pub(crate) mod flee;
pub(crate) mod forage;
pub(crate) mod genetics;
pub(crate) mod life_cycle;
pub(crate) mod mating;
pub(crate) mod mind;
pub(crate) mod movement;
pub(crate) mod packs;
pub(crate) mod plants;
pub(crate) mod predation;
pub(crate) mod senses;
