//! The `[time]` table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::macros::{choice, table};
use super::quantities::{Count, Time};
use super::shapes::Name;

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
