//! The engine of Ecotone: a [`Model`], a [`Terrain`] and a seed make a [`Simulation`].
//!
//! Those three fix every bit of a run, on any platform and at any number of threads. The engine does no I/O
//! and knows no model by name. It counts time in ticks and distance in world units. It works in parallel when
//! called inside a `rayon` thread pool, and on the calling thread otherwise.

mod animals;
mod chunks;
mod claims;
mod cycle;
mod events;
mod formula;
mod gene_drop;
mod ground;
mod indexes;
mod items;
mod ledger;
mod mechanisms;
mod model;
mod observe;
mod phenotypes;
mod random;
mod rounds;
mod saving;
mod simulation;
pub mod snapshot;
mod squad;
mod tick;
mod tidy;
mod traits;
mod vector;
mod world;

pub use animals::Sex;
pub use chunks::{CHUNK_ROWS, MIN_SHARED_ROWS};
pub use cycle::Cycle;
pub use events::{Birth, Carried, Cause, Death, Events, GeneRecord, Origin};
pub use formula::{Formula, Term};
pub use gene_drop::GeneDrop;
pub use glam::Vec2;
pub use ground::area::Area;
pub use ground::habitat::Zone;
pub use ground::terrain::{Cover, MAX_TERRAIN_CELLS, MAX_WORLD_SIDE, NO_BIOME, Terrain};
pub use ledger::{Amount, Flow, Ledger, MAX_POINTS, POINT, Stock, amount, points};
pub use mechanisms::actions::{Act, Action, Actions};
pub use mechanisms::arrival::{Founders, Immigration, Newcomer};
pub use mechanisms::biomes::{Biome, MAX_BIOMES, Native};
pub use mechanisms::birth::Crowding;
pub use mechanisms::body::{Meter, Start};
pub use mechanisms::carcasses::Carcass;
pub use mechanisms::cloning::Cloning;
pub use mechanisms::commands::{Command, MAX_REPEATS, Quota, Scheduled};
pub use mechanisms::exchange::Exchange;
pub use mechanisms::forage::{Diet, InPassing, Pursuit};
pub use mechanisms::generations::{Generations, Parents};
pub use mechanisms::genetics::{AllelePool, Dominance, Evolution, Heredity, Locus, Mutation, MutationKind};
pub use mechanisms::life_cycle::{LifeCycle, OldAge, Stage};
pub use mechanisms::mating::{Mating, MatingState};
pub use mechanisms::mind::{Activity, Behaviour, MAX_RULES, Rule};
pub use mechanisms::movement::{Gait, Movement};
pub use mechanisms::packs::Packs;
pub use mechanisms::resources::{Form, ItemKind, Spawning, Supply};
pub use mechanisms::tapes::{Instruction, MAX_TAPE_LENGTH, Tape, TapeGene, TapeMutation};
pub use mechanisms::triggers::{Side, Trigger};
pub use model::{Ending, MAX_ANIMALS, MAX_ITEMS, MAX_LITTER, MAX_TICKS, Model, Species, Variant};
pub use observe::{AnimalView, GeneSummary, ItemView, PackView, Quarry};
pub use rounds::Turns;
pub use saving::Digest;
pub use simulation::{Observing, SetupError, Simulation, Stop};
pub use snapshot::{Snapshot, SnapshotError};
pub use traits::{Base, Trait, TraitSpec, Traits};
pub use vector::allow_wide_vectors;
pub use world::{Extremes, Tally, World};

/// Raised whenever the outcome of some seed changes. Runs replay exactly only under the same number.
pub const RESULTS_VERSION: u32 = 2;
