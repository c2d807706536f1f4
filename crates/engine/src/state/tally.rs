//! Head counts over a whole run.

use serde::{Deserialize, Serialize};

use crate::model::Cause;

/// The head count of one species since the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// There at the start.
    pub founders: u64,
    /// Born since.
    pub born: u64,
    /// Brought in since.
    pub arrived: u64,
    /// By the number of the cause.
    pub(crate) deaths: Vec<u64>,
    pub(crate) updates: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn count_death(&mut self, cause: Cause) {
        self.deaths[cause.number()] += 1;
    }

    /// Deaths of one cause.
    pub fn deaths(&self, cause: Cause) -> u64 {
        self.deaths.get(cause.number()).copied().unwrap_or(0)
    }

    /// The deaths of each of the model's [causes](crate::Model::causes).
    pub fn deaths_by_cause(&self) -> &[u64] {
        &self.deaths
    }

    /// All who have been in the world.
    pub fn ever_lived(&self) -> u64 {
        self.founders + self.born + self.arrived
    }

    /// Those alive now.
    pub fn alive(&self) -> u64 {
        self.ever_lived() - self.deaths.iter().sum::<u64>()
    }
}

/// The most and the fewest that there have been of a kind, each with the first tick at which there were so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extremes {
    /// The count, and the tick.
    pub highest: (u64, u32),
    /// The count, and the tick.
    pub lowest: (u64, u32),
}

impl Extremes {
    /// Those of one moment.
    pub fn of(count: u64, tick: u32) -> Self {
        Self { highest: (count, tick), lowest: (count, tick) }
    }

    /// Widens them to take in others.
    pub fn include(&mut self, other: Self) {
        self.highest = std::cmp::max_by_key(self.highest, other.highest, |&(count, tick)| (count, !tick));
        self.lowest = self.lowest.min(other.lowest);
    }
}
