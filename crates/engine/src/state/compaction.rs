//! Reuses or drops the rows of the dead and, now and then, sorts the rest by place, so that neighbours in the world are
//! neighbours in memory.

use super::animals::{Animals, Flags};
use super::indexes::Indexes;
use super::minds::Target;
use super::world::World;
use crate::core::{BLOCK_ROWS, NO_ROW, RowMove, RowRef, RowSet, renumbered};
use crate::model::{Form, Model, Rule, Species};

/// Ticks between sortings. Animals drift only a few cells in this time.
const INTERVAL: u32 = 64;

/// The same where many die and are born in every tick.
const INTERVAL_IN_TURNOVER: u32 = 16;

/// A world with more rows than this first gives those of the dead to the newborn, which is far quicker than sorting.
const SMALL_WORLD_ROWS: usize = 1000;

/// The share of the rows that the dead may have until the next sorting, in a small world and in a larger one.
const MAX_DEAD_SHARES: [f64; 2] = [0.25, 0.2];

/// Working memory.
#[derive(Debug, Default)]
pub(crate) struct Compaction {
    /// By species and by kind of item: the new row for each old one. Items that stay as they are have none.
    animals: Vec<Vec<u32>>,
    items: Vec<Vec<u32>>,
    /// By block: the rows of the dead.
    gaps: Vec<RowSet>,
    newborn: Vec<u32>,
    /// The new row of each of those.
    destinations: Vec<u32>,
    /// The newborn who have found no gap.
    left_over: Vec<u32>,
}

impl Compaction {
    /// Comes at the end of a tick.
    pub fn compact_if_due(&mut self, model: &Model, world: &mut World, indexes: &mut Indexes) {
        let rows = |world: &World| world.animals.iter().map(Animals::rows).sum::<usize>();
        let is_large = rows(world) > SMALL_WORLD_ROWS;
        let has_many_dead = |world: &World| {
            (rows(world) as u64 - world.alive()) as f64
                > rows(world) as f64 * MAX_DEAD_SHARES[usize::from(is_large)]
        };
        if is_large && !world.tick.is_multiple_of(INTERVAL_IN_TURNOVER) && has_many_dead(world) {
            self.fill_gaps(model, world, indexes);
        }
        if world.tick.is_multiple_of(INTERVAL) || has_many_dead(world) {
            self.sort(model, world, indexes);
        }
    }

    pub fn sort(&mut self, model: &Model, world: &mut World, indexes: &mut Indexes) {
        self.clear(model);
        for (kind, (index, new_rows)) in indexes.animals.iter_mut().zip(&mut self.animals).enumerate() {
            let animals = &world.animals[kind];
            let order = index.order_by_place(&animals.position, &animals.flags, Flags::is_alive);
            invert(order, animals.rows(), new_rows);
            world.move_rows(kind, RowMove::Reorder(order));
        }
        // A field has one row for each cell, and stays as it is.
        for kind in (0..model.items.len()).filter(|&kind| model.items[kind].form != Form::Field) {
            let items = &mut world.items[kind];
            let order =
                indexes.items[kind]
                    .order_by_place(&items.position, &items.is_present, |&is_present| is_present);
            invert(order, items.rows(), &mut self.items[kind]);
            items.move_rows(RowMove::Reorder(order));
        }
        indexes.invalidate_all();
        self.renumber(model, world);
    }

    /// Moves each of this tick's newborn into a row of the dead near its mother's, so that the order by place lasts.
    /// One who finds none stays at the end.
    fn fill_gaps(&mut self, model: &Model, world: &mut World, indexes: &mut Indexes) {
        self.clear(model);
        let Self { gaps, newborn, destinations, left_over, .. } = self;
        let has_references = has_references(model, world);
        for (kind, new_rows) in self.animals.iter_mut().enumerate() {
            let animals @ &Animals { elders, .. } = &world.animals[kind];
            gaps.clear();
            gaps.extend(
                animals.flags[..elders]
                    .chunks(BLOCK_ROWS)
                    .map(|flags| RowSet::of(flags, |flags| !flags.is_alive())),
            );
            newborn.clear();
            destinations.clear();
            left_over.clear();
            for row in (elders..animals.rows()).filter(|&row| animals.is_alive(row)) {
                let mother = animals.mothers.get(row - elders).map_or(NO_ROW, |&mother| mother);
                match take_gap(gaps, mother as usize / BLOCK_ROWS) {
                    Some(gap) => {
                        newborn.push(row as u32);
                        destinations.push(gap as u32);
                    }
                    None => left_over.push(row as u32),
                }
            }
            let (apart, kept) =
                (if destinations.is_sorted() { destinations.len() } else { 0 }, elders + left_over.len());
            newborn.extend(&*left_over);
            destinations.extend(elders as u32..kept as u32);
            if has_references {
                new_rows.extend(
                    (0..).zip(&animals.flags).map(|(row, flags)| if flags.is_alive() { row } else { NO_ROW }),
                );
                newborn.iter().zip(&*destinations).for_each(|(&from, &to)| new_rows[from as usize] = to);
            }
            world.move_rows(kind, RowMove::Fill { from: newborn, to: destinations, kept, apart });
            indexes.animals[kind].invalidate();
        }
        if has_references {
            self.renumber(model, world);
        }
    }

    fn clear(&mut self, model: &Model) {
        self.animals.resize_with(model.species.len(), Vec::new);
        self.items.resize_with(model.items.len(), Vec::new);
        self.animals.iter_mut().chain(&mut self.items).for_each(Vec::clear);
    }

    fn renumber(&self, model: &Model, world: &mut World) {
        let follow = |rows: &[Vec<u32>], old: RowRef| match rows[old.kind()].get(old.row()) {
            Some(&NO_ROW) => None,
            Some(&row) => Some(RowRef::new(old.kind(), row as usize)),
            None => Some(old),
        };
        for (kind, (species, new_rows)) in model.species.iter().zip(&self.animals).enumerate() {
            // A pass over the minds is dear.
            if has_targets(species) {
                for focus in &mut world.minds[kind].focus {
                    focus.target = match focus.target {
                        Target::None => Target::None,
                        Target::Animal(prey) => {
                            follow(&self.animals, prey).map_or(Target::None, Target::Animal)
                        }
                        Target::Item(item) => follow(&self.items, item).map_or(Target::None, Target::Item),
                    };
                }
            }
            world.animals[kind].leader.iter_mut().for_each(|leader| *leader = renumbered(*leader, new_rows));
            world.own_columns[kind].0.iter_mut().for_each(|columns| columns.renumber(new_rows));
        }
    }
}

fn has_targets(species: &Species) -> bool {
    species.mind.iter().any(Rule::has_target)
}

/// Whether there may be anything to [renumber](Compaction::renumber).
fn has_references(model: &Model, world: &World) -> bool {
    model.species.iter().any(has_targets)
        || world.animals.iter().any(|animals| !animals.leader.is_empty())
        || world.own_columns.iter().any(|columns| !columns.0.is_empty())
}

/// Takes a row in or beside a block. Mothers come in order, so the earliest gaps would otherwise be left behind.
#[inline(always)]
fn take_gap(gaps: &mut [RowSet], block: usize) -> Option<usize> {
    (block.saturating_sub(1)..gaps.len().min(block + 2))
        .find_map(|block| Some(block * BLOCK_ROWS + gaps[block].next()?))
}

/// From the old row for each new one to the new row for each old one.
fn invert(old_rows: &[u32], rows: usize, new_rows: &mut Vec<u32>) {
    new_rows.resize(rows, NO_ROW);
    old_rows.iter().zip(0..).for_each(|(&old, new)| new_rows[old as usize] = new);
}
