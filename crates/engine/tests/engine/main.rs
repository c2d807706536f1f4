//! The engine's contracts, one to a file. Models are written as scenario text, as users write them.

mod accounts;
mod fairness;
mod feeding;
mod genetics;
mod house_rules;
mod life_cycle;
mod mating;
mod packs;
mod repeatability;
mod routes;
mod stage;
