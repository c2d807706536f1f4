//! The rules of a world, in ticks and world units. Nothing here changes as a run goes, unless a command changes it.
//!
//! The engine trusts a model: indices must be in range and numbers finite. The scenario loader sees to that.

mod actions;
mod body;
mod formula;
mod genes;
mod inheritance;
mod items;
mod life_cycle;
mod mind;
mod movement;
mod newcomer;
mod rules;
mod species;
mod tapes;
mod traits;

pub use actions::{Act, Action, Actions};
pub use body::{Carcass, Crowding, Diet, InPassing, Meter, Pursuit, Start};
pub use formula::{Formula, Term};
pub(crate) use genes::Genotype;
pub use genes::{AllelePool, Dominance, Evolution, Heredity, Locus, Mutation, MutationKind};
pub(crate) use inheritance::{Lineage, Zygote};
pub use items::{Biome, Form, ItemKind, MAX_BIOMES, MAX_ITEMS, Native, Spawning, Supply};
pub use life_cycle::{LifeCycle, OldAge, Stage};
pub use mind::{Behaviour, MAX_RULES, Rule, Side, Trigger};
pub(crate) use movement::COMPASS;
pub use movement::{Gait, Movement};
pub use newcomer::{Founders, Newcomer, Sex};
pub use rules::{
    Command, Ending, MAX_ANIMALS, MAX_LITTER, MAX_REPEATS, MAX_TICKS, Model, Quota, Scheduled, Turns, Variant,
};
pub use species::{Options, Parameters, Species};
pub use tapes::{Instruction, MAX_TAPE_LENGTH, Tape, TapeGene, TapeMutation};
pub use traits::{Base, Trait, TraitSpec, Traits};
