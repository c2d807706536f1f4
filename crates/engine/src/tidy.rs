//! Now and then, drops the rows of the dead and sorts the rest by place, so that neighbours in the world are
//! neighbours in memory. Every reference to a row is renumbered here.

use crate::animals::{ColumnTask, NO_ROW, Place};
use crate::ground::index::Index;
use crate::mechanisms::mind::Target;
use crate::mechanisms::packs;
use crate::mechanisms::resources::Form;
use crate::simulation::Simulation;

/// Ticks between tidyings. Animals drift only a few cells in this time.
const INTERVAL: u32 = 64;

/// Tidying comes early when over this share of the animals' rows are dead.
const MAX_DEAD_SHARE: f64 = 0.25;

pub(crate) fn tidy_if_due(simulation: &mut Simulation) {
    let world = &simulation.world;
    let rows: usize = world.animals.iter().map(|animals| animals.rows()).sum();
    let dead = rows as u64 - world.alive();
    if world.tick.is_multiple_of(INTERVAL) || dead as f64 > rows as f64 * MAX_DEAD_SHARE {
        tidy(simulation);
    }
}

pub(crate) fn tidy(simulation: &mut Simulation) {
    let Simulation { model, world, indexes, .. } = simulation;
    // A field has one row for each cell, and stays as it is.
    let is_loose = |kind: &usize| model.items[*kind].form != Form::Field;
    indexes.invalidate_all();
    indexes.refresh_animals(world, 0..model.species.len());
    indexes.refresh_items(world, (0..model.items.len()).filter(is_loose));

    let mut animal_rows = Vec::new();
    for (animals, index) in world.animals.iter_mut().zip(&indexes.animals) {
        animal_rows.push(new_rows(index, animals.rows()));
        animals.for_each_column(&mut Reorder(index));
    }
    let mut item_rows = vec![Vec::new(); model.items.len()];
    for kind in (0..model.items.len()).filter(is_loose) {
        item_rows[kind] = new_rows(&indexes.items[kind], world.items[kind].rows());
        world.items[kind].for_each_column(&mut Reorder(&indexes.items[kind]));
    }
    indexes.invalidate_all();

    let follow = |rows: &[Vec<u32>], place: Place| match rows[place.kind()].get(place.row()) {
        Some(&NO_ROW) => None,
        Some(&row) => Some(Place::new(place.kind(), row as usize)),
        None => Some(place),
    };
    for (animals, own_rows) in world.animals.iter_mut().zip(&animal_rows) {
        for mind in &mut animals.mind {
            mind.target = match mind.target {
                Target::None => Target::None,
                Target::Animal(place) => follow(&animal_rows, place).map_or(Target::None, Target::Animal),
                Target::Item(place) => follow(&item_rows, place).map_or(Target::None, Target::Item),
            };
        }
        for breeding in &mut animals.breeding {
            breeding.partner = own_rows.get(breeding.partner as usize).copied().unwrap_or(NO_ROW);
        }
        packs::renumber(animals, own_rows);
    }
}

/// For each old row, its new one.
fn new_rows(index: &Index, rows: usize) -> Vec<u32> {
    let mut new_rows = vec![NO_ROW; rows];
    for (new_row, entry) in index.entries().iter().enumerate() {
        new_rows[entry.row as usize] = new_row as u32;
    }
    new_rows
}

/// Puts a column in the order of an index.
struct Reorder<'a>(&'a Index);

impl ColumnTask for Reorder<'_> {
    fn apply<T: Copy>(&mut self, column: &mut Vec<T>) {
        if !column.is_empty() {
            let entries = self.0.entries();
            // Room for births, so that the first one does not double the column.
            let mut reordered = Vec::with_capacity(entries.len() + entries.len() / 8 + 16);
            reordered.extend(entries.iter().map(|entry| column[entry.row as usize]));
            *column = reordered;
        }
    }
}
