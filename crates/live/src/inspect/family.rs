//! Recent births and deaths, so that the inspector can speak of the dead.

use std::collections::BTreeMap;

use ecotone_engine::{Cause, Events};

/// Past this many, those with the lowest ids are forgotten.
const MAX_REMEMBERED: usize = 100_000;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Life {
    pub parents: [Option<u64>; 2],
    pub entered: u32,
    pub death: Option<(u32, Cause)>,
}

#[derive(Debug, Default)]
pub(crate) struct Family(BTreeMap<u64, Life>);

impl Family {
    /// Seeing the same events again, in a replay, changes nothing.
    pub fn observe(&mut self, events: &Events) {
        for birth in events.births.iter().filter(|birth| birth.mother.is_some()) {
            let life = self.0.entry(birth.id).or_default();
            (life.parents, life.entered) = ([birth.mother, birth.father], birth.entered);
        }
        for death in &events.deaths {
            self.0.entry(death.id).or_default().death = Some((death.tick, death.cause));
        }
        while self.0.len() > MAX_REMEMBERED {
            self.0.pop_first();
        }
    }

    /// Forgets all that came after a tick, at which `last_id` was the latest id.
    pub fn cut_after(&mut self, tick: u32, last_id: u64) {
        self.0.split_off(&(last_id + 1));
        self.0.values_mut().for_each(|life| life.death = life.death.filter(|&(died, _)| died <= tick));
    }

    pub fn life(&self, id: u64) -> Option<Life> {
        self.0.get(&id).copied()
    }

    /// Those who were born up to a tick.
    pub fn children_of(&self, parent: u64, tick: u32) -> impl Iterator<Item = u64> {
        let later = self.0.range(parent..);
        later
            .filter(move |(_, life)| life.entered <= tick && life.parents.contains(&Some(parent)))
            .map(|(&id, _)| id)
    }
}
