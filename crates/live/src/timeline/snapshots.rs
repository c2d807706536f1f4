//! The states that are kept in memory to go back to, spread ever wider so that memory stays bounded.

use ecotone_engine::{Snapshot, World};

/// Snapshots take about this much memory in all, and are no more than this many.
const MAX_SNAPSHOT_BYTES: usize = 1 << 28;
const MAX_SNAPSHOTS: usize = 64;

const FIRST_SPACING: u32 = 32;

/// States in order of time. The first one that was offered always stays.
pub(super) struct Snapshots {
    worlds: Vec<Snapshot>,
    spacing: u32,
    /// The tick of that first one.
    pub anchor: u32,
}

impl Snapshots {
    pub fn starting_with(world: &World) -> Self {
        Self { worlds: vec![world.snapshot()], spacing: FIRST_SPACING, anchor: world.tick() }
    }

    pub fn offer(&mut self, world: &World) {
        if world.tick().is_multiple_of(self.spacing) {
            self.keep(world);
        }
    }

    pub fn keep(&mut self, world: &World) {
        let Err(place) = self.worlds.binary_search_by_key(&world.tick(), Snapshot::tick) else { return };
        self.worlds.insert(place, world.snapshot());
        let is_full = |worlds: &[Snapshot]| {
            worlds.len() > MAX_SNAPSHOTS
                || worlds.iter().map(|own| own.as_bytes().len()).sum::<usize>() > MAX_SNAPSHOT_BYTES
        };
        while self.worlds.len() > 2 && is_full(&self.worlds) {
            let (count, spacing) = (self.worlds.len(), self.spacing);
            self.worlds.retain(|own| {
                [self.anchor, world.tick()].contains(&own.tick())
                    || (own.tick() > 0 && own.tick().is_multiple_of(spacing))
            });
            self.spacing = spacing.saturating_mul(if self.worlds.len() == count { 2 } else { 1 });
        }
    }

    /// Forgets the states that come after one, and keeps that.
    pub fn cut_after(&mut self, world: &World) {
        self.worlds.retain(|own| own.tick() <= world.tick());
        self.anchor = self.worlds.first().map_or(world.tick(), Snapshot::tick);
        self.keep(world);
    }

    pub fn latest_up_to(&self, tick: u32) -> Option<&Snapshot> {
        self.worlds.iter().rfind(|world| world.tick() <= tick)
    }
}
