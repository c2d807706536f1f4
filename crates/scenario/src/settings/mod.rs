//! The scenario format. The comment on each field is its help text, in the schema and in the reference page.
//!
//! A default belongs to the format: changing one would change what released files mean.

mod animal;
mod genes;
mod map;
mod mind;
mod quantities;
mod shapes;

pub(crate) use animal::*;
pub(crate) use genes::*;
pub(crate) use map::*;
pub(crate) use mind::*;
pub(crate) use quantities::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shapes::MAX_NAME_LENGTH;
pub(crate) use shapes::{Name, Pair, Roster, Switch};

/// Declares a table of settings: each field with its help text and, unless it is required, its default.
macro_rules! table {
    (
        $(#[$meta:meta])*
        struct $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty = $default:expr,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}
use table;

/// Declares a choice of words that mirrors an enum of another crate.
macro_rules! choice {
    (enum $name:ident for $target:ty { $($(#[$meta:meta])* $word:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(crate) enum $name {
            $($(#[$meta])* $word,)*
        }

        impl From<$name> for $target {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$word => Self::$word,)*
                }
            }
        }
    };
}
use choice;

table! {
    /// An Ecotone scenario.
    struct Settings {
        /// The version of the scenario format. Required, and first in the file.
        format: u32 = crate::FORMAT,
        /// A built-in scenario or a file to start from. Tables merge key by key; other values replace.
        extends: Option<String> = None,
        /// One line, for lists and reports.
        title: String = String::new(),
        /// A paragraph, for reports.
        description: String = String::new(),
        /// Whether genes vary, are inherited and act.
        evolution: Evolution = Evolution::On,
        /// Multiplies the area, the founders, the lakes, spawn rates and plant limits, so that densities stay.
        scale: Positive = Positive(1.0),
        /// The most animals alive at once. A birth past it stops the run. By default 1,000,000 or four times
        /// the founders, whichever is more.
        max_animals: Option<Count> = None,
        /// The clock.
        time: TimeSettings = TimeSettings::default(),
        /// The ground.
        map: MapSettings = MapSettings::default(),
        /// The plants, by name.
        plants: Roster<PlantSettings> = Roster::default(),
        /// The animals, by name.
        animals: Roster<AnimalSettings> = Roster::default(),
    }
}

choice! {
    enum Evolution for ecotone_engine::Evolution {
        /// Genes vary, are inherited and act.
        On,
        /// No variation: every animal has its species' base traits.
        Off,
        /// Genes vary and are inherited, but have no effect.
        Neutral,
        /// Genes vary and act, but a child's are drawn afresh, as a founder's are.
        Shuffled,
    }
}

table! {
    struct TimeSettings {
        /// The unit of times and rates that are written as bare numbers, and of times in results.
        unit: TimeUnit = TimeUnit::Seconds,
        /// The length of a tick. By default 0.2 seconds, or one step.
        tick: Option<Time> = None,
        /// How long a run lasts, unless `--until` says otherwise.
        length: Time = Time::own(3000.0),
        /// The time between rows of the census, deaths and traits tables.
        census_every: Time = Time::own(10.0),
        /// Which extinction ends a run early.
        stop_at: Ending = Ending::LastAnimal,
    }
}

/// The unit in which a scenario counts time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TimeUnit {
    /// Simulated seconds.
    Seconds,
    /// Ticks, with no length in seconds.
    Steps,
}

choice! {
    enum Ending for ecotone_engine::Ending {
        /// The death of the last animal.
        LastAnimal,
        /// The loss of any animal species.
        AnySpecies,
        /// None: the run lasts its full length.
        Never,
    }
}

table! {
    struct PlantSettings {
        /// How many there are at the start, at random points of open ground. Required.
        founders: Option<Count> = None,
        /// The food in a new plant.
        food: Points = Points(100.0),
        /// The food that it regains, even while it is being eaten.
        regrowth: Rate = Rate::own(1.5),
        /// Regrowth stops here. By default, at `food`.
        regrows_to: Option<Points> = None,
        /// Whether a plant that is eaten bare stays to regrow, or is gone.
        survives_grazing: bool = false,
        /// Animals overlook a plant that holds less than this. By default a tenth of `regrows_to` if it
        /// survives grazing, else 0.
        edible_from: Option<Points> = None,
        /// Points that an eater gains for each point that it removes.
        #[serde(rename = "yield")]
        food_yield: Positive = Positive(1.0),
        /// New plants, at random points of open ground.
        spawn: Switch<SpawnSettings> = Switch(Some(SpawnSettings::default())),
        /// No more appear while there are this many. By default 2,000 or the founders, whichever is more.
        limit: Option<Count> = None,
    }
}

table! {
    struct SpawnSettings {
        /// The time between spawnings.
        every: Time = Time::own(10.0),
        /// Plants each time. Fractions add up.
        count: Factor = Factor(1.0),
    }
}
