//! The description of a world's rules, in ticks and world units. A species has one slot per mechanism.
//!
//! The engine trusts a model: indices must be in range and numbers finite. The scenario loader sees to that.

use crate::ground::terrain::Cover;
use crate::ledger::Amount;
use crate::mechanisms::arrival::Founders;
use crate::mechanisms::body::Meter;
use crate::mechanisms::carcasses::Carcass;
use crate::mechanisms::forage::Diet;
use crate::mechanisms::genetics::{Evolution, Locus};
use crate::mechanisms::life_cycle::LifeCycle;
use crate::mechanisms::mating::Mating;
use crate::mechanisms::mind::Rule;
use crate::mechanisms::packs::Packs;
use crate::mechanisms::plants::Plant;
use crate::traits::Traits;

/// The longest run, and the longest span of time in a model. The sum of two fits an `i32`.
pub const MAX_TICKS: u32 = 1_000_000_000;

/// The most animals that a model may allow to be alive at once.
pub const MAX_ANIMALS: u32 = 50_000_000;

/// The most plants or carcasses of one kind.
pub const MAX_ITEMS: u32 = 50_000_000;

/// The most young in one litter, whatever the mother's genes.
pub const MAX_LITTER: u32 = 1_000;

/// Everything that defines a run except the terrain and the seed.
#[derive(Clone, Debug)]
pub struct Model {
    /// The animals. Other parts of the model refer to them by position.
    pub species: Vec<Species>,
    /// The plants and carcasses, referred to in the same way.
    pub items: Vec<ItemKind>,
    /// Whether genes vary, are inherited and act.
    pub evolution: Evolution,
    /// Whether opposite edges of the world are joined. The terrain must then have no obstacles.
    pub wraps: bool,
    /// A birth that would take the living past this number stops the run.
    pub max_animals: u32,
    /// Which extinction stops the run.
    pub ending: Ending,
}

/// Which extinction stops a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The death of the last animal.
    LastAnimal,
    /// The loss of any species that has had members.
    AnySpecies,
    /// None.
    Never,
}

/// A kind of animal.
#[derive(Clone, Debug)]
pub struct Species {
    /// For observers only.
    pub name: String,
    /// Who is there at the start.
    pub founders: Founders,
    /// The numbers that can differ between individuals.
    pub traits: Traits,
    /// The genes.
    pub loci: Vec<Locus>,
    /// Age stages and old age.
    pub life_cycle: LifeCycle,
    /// The hunger and thirst meters, by [`Stock`](crate::Stock). An animal without one has no such need.
    pub meters: [Option<Meter>; 2],
    /// What it eats.
    pub diet: Diet,
    /// The water that it can drink.
    pub drinks: Vec<Cover>,
    /// The species that it flees from.
    pub enemies: Vec<usize>,
    /// The steepest ground that it can walk, as rise over run.
    pub max_slope: f32,
    /// Its rules, the most urgent first.
    pub mind: Vec<Rule>,
    /// How it breeds, if it does.
    pub mating: Option<Mating>,
    /// How it forms packs, if it does.
    pub packs: Option<Packs>,
    /// What it leaves when it dies, if anything.
    pub carcass: Option<Carcass>,
}

/// A kind of thing that has a position and a stock of food, but no genome.
#[derive(Clone, Debug)]
pub struct ItemKind {
    /// For observers only.
    pub name: String,
    /// Points that an eater gains for each point that it removes.
    pub food_yield: f32,
    /// Where it comes from and what time does to it.
    pub origin: Origin,
}

/// Where a kind of item comes from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// It springs up and regrows.
    Plant(Plant),
    /// Dead animals leave it.
    Carcass {
        /// Lost per tick.
        rot: Amount,
    },
}
