//! Recent births and deaths, so that the inspector can speak of the dead.

use std::collections::BTreeMap;

use ecotone_engine::{Cause, Simulation};

/// Past this many animals, or genes of theirs, those with the lowest ids are forgotten.
const MAX_REMEMBERED: usize = 100_000;
const MAX_GENES: usize = 2_000_000;

/// What is known of an animal, living or dead.
#[derive(Clone, Debug, Default)]
pub struct Life {
    /// The ids of its mother and its father.
    pub parents: [Option<u64>; 2],
    /// The tick at which it came.
    pub entered: u32,
    /// The tick and the cause of its death.
    pub death: Option<(u32, Cause)>,
    /// By listed gene: its alleles at birth. Empty if they are not known.
    pub alleles: Vec<[f32; 2]>,
}

#[derive(Debug, Default)]
pub(crate) struct Family(BTreeMap<u64, Life>);

impl Family {
    /// Takes note of the latest events. Seeing the same ones again, in a replay, changes nothing.
    pub fn observe(&mut self, simulation: &Simulation) {
        let (Some(events), species) = (simulation.events(), &simulation.model().species) else { return };
        let listed = species.iter().map(|own| own.loci.iter().filter(|locus| locus.is_listed).count());
        let room = MAX_REMEMBERED.min(MAX_GENES / listed.fold(1, usize::max));
        for birth in events.births.iter().rev().take(room) {
            let genes = events.genes[birth.genes.clone()].iter().zip(&species[birth.species].loci);
            let life = self.0.entry(birth.id).or_default();
            (life.parents, life.entered) = ([birth.mother, birth.father], birth.entered);
            life.alleles = genes.filter(|(_, locus)| locus.is_listed).map(|(gene, _)| gene.alleles).collect();
        }
        for death in &events.deaths {
            self.0.entry(death.id).or_default().death = Some((death.tick, death.cause));
        }
        while self.0.len() > room {
            self.0.pop_first();
        }
    }

    /// Takes in what an archive knows.
    pub fn learn(&mut self, lives: Vec<(u64, Life)>) {
        for (id, stored) in lives {
            let known = self.0.remove(&id).unwrap_or_default();
            let alleles = if stored.alleles.is_empty() { known.alleles } else { stored.alleles };
            self.0.insert(id, Life { death: known.death.or(stored.death), alleles, ..stored });
        }
    }

    /// Forgets all that came after a tick, at which `last_id` was the latest id.
    pub fn cut_after(&mut self, tick: u32, last_id: u64) {
        self.0.split_off(&(last_id + 1));
        self.0.values_mut().for_each(|life| life.death = life.death.filter(|&(died, _)| died <= tick));
    }

    pub fn life(&self, id: u64) -> Option<&Life> {
        self.0.get(&id)
    }

    /// Those who were born up to a tick.
    pub fn children_of(&self, parent: u64, tick: u32) -> impl Iterator<Item = u64> {
        let later = self.0.range(parent..);
        later
            .filter(move |(_, life)| life.entered <= tick && life.parents.contains(&Some(parent)))
            .map(|(&id, _)| id)
    }
}
