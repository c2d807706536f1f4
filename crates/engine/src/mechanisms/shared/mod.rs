//! What mechanisms have in common: how one takes part in the tick, and the one way each to perceive, to decide, to pay
//! for an act, and to come into the world.

pub(crate) mod actions;
pub(crate) mod arrivals;
pub(crate) mod births;
mod deciders;
pub(crate) mod evaluation;
mod litters;
pub(crate) mod mate_choice;
mod mechanism;
mod mind;
mod new_bodies;
mod new_rows;
pub(crate) mod reach;
mod senses;
pub(crate) mod sowing;
mod triggers;

pub(crate) use deciders::{Attempt, Deciders};
pub(crate) use mechanism::{Context, Mechanism};
pub(crate) use mind::{Intents, Outcome};
pub(crate) use senses::{Nearest, Scene, Senses};
