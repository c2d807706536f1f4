//! The scenario format. The comment on each field is its help text, in the schema and in the reference page.
//!
//! Changing a default changes what released files mean. The defaults that follow from other settings are worked out in
//! `compile/defaults.rs`, from the usual values here.

mod animal;
mod biomes;
mod conduct;
mod events;
mod genes;
mod map;
mod mind;
mod quantities;
mod resources;
mod shapes;
mod view;

pub(crate) use animal::*;
pub(crate) use biomes::*;
pub(crate) use conduct::*;
pub(crate) use events::*;
pub(crate) use genes::*;
pub(crate) use map::*;
pub(crate) use mind::*;
pub(crate) use quantities::*;
pub(crate) use resources::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shapes::MAX_NAME_LENGTH;
pub(crate) use shapes::{Name, Pair, Roster, Switch};
pub use view::Shape;
pub(crate) use view::{Colour, ViewMode, ViewSettings};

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
pub(crate) use table;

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
        /// The most animals alive at once. A birth past it stops the run. By default 250,000 or ten times
        /// the founders, whichever is more.
        max_animals: Option<Count> = None,
        /// The clock.
        time: TimeSettings = TimeSettings::default(),
        /// The ground.
        map: MapSettings = MapSettings::default(),
        /// How the viewer shows it. This never changes a run.
        view: ViewSettings = ViewSettings::default(),
        /// Kinds of cell, by name.
        biomes: Roster<BiomeSettings> = Roster::default(),
        /// What springs up in the biomes.
        natives: NativeSettings = NativeSettings::default(),
        /// Single plants without genes, by name.
        plants: Roster<PlantSettings> = Roster::default(),
        /// Plants that cover every cell, by name.
        fields: Roster<FieldSettings> = Roster::default(),
        /// Lifeless matter, by name.
        materials: Roster<MaterialSettings> = Roster::default(),
        /// The animals, by name.
        animals: Roster<AnimalSettings> = Roster::default(),
        /// Plants with genes, ages and offspring, by name. By default they have no mind, thirst or mating.
        flora: Roster<AnimalSettings> = Roster::default(),
        /// Settings that animals and flora share through `like`, by name.
        #[serde(skip_serializing)]
        templates: Roster<AnimalSettings> = Roster::default(),
        /// Whether anything may be done to the world from outside.
        interventions: bool = true,
        /// What is done to it at set times, by name. Events of the same moment happen in order of name.
        events: Roster<EventSettings> = Roster::default(),
    }
}

choice! {
    enum Evolution for ecotone_engine::Evolution {
        /// Genes vary, are inherited and act.
        On,
        /// No variation: every animal has the mean genes of the founders.
        Off,
        /// Genes vary and are inherited, but every animal lives as it does with "off".
        Neutral,
        /// Genes vary and act, but a child's are drawn afresh, as a founder's are.
        Shuffled,
    }
}

table! {
    struct TimeSettings {
        /// The unit of times and rates that are written as bare numbers, and of times in results.
        unit: TimeUnit = TimeUnit::Seconds,
        /// The length of a tick. By default 0.2 seconds, or one step. One that is too long for a chase is refused.
        tick: Option<Time> = None,
        /// How long a run lasts, unless `--until` says otherwise. The default stretches with the longest lifespan.
        length: Time = Time::own(3000.0),
        /// The time between rows of the census, deaths and traits tables.
        census_every: Time = Time::own(10.0),
        /// Which extinction ends a run early.
        stop_at: Ending = Ending::LastAnimal,
        /// Who acts when, within a tick.
        turns: Turns = Turns::Together,
        /// For "by-species": the species in their order. Any that are left out follow, in order of name.
        order: Vec<Name> = Vec::new(),
        /// For "batches": how many.
        batches: Count = Count(4),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Turns {
    /// All at once, from the same frozen world.
    Together,
    /// One species after another.
    BySpecies,
    /// In random groups, one after another.
    Batches,
    /// One creature at a time, in a new random order in each tick.
    OneByOne,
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
