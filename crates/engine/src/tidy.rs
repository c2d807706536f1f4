//! Reuses or drops the rows of the dead and, now and then, sorts the rest by place, so that neighbours in the world are
//! neighbours in memory. Every reference to a row is renumbered here.

use crate::animals::{Animals, ColumnTask, Flags, NO_ROW, Place};
use crate::chunks::gather;
use crate::mechanisms::mind::{Behaviour, Target};
use crate::mechanisms::packs;
use crate::mechanisms::resources::Form;
use crate::model::Model;
use crate::simulation::Simulation;
use crate::squad::{SQUAD_ROWS, Set};
use crate::world::World;

/// Ticks between sortings. Animals drift only a few cells in this time.
const INTERVAL: u32 = 64;

/// The same where many die and are born in every tick.
const INTERVAL_IN_TURNOVER: u32 = 16;

/// A world with more rows than this first gives those of the dead to the newborn, which is far quicker than sorting.
const SMALL_WORLD_ROWS: usize = 1000;

/// The share of the rows that the dead may have until the next sorting, in a small world and in a larger one.
const MAX_DEAD_SHARES: [f64; 2] = [0.25, 0.2];

/// After a crash in numbers, a column gives its memory back unless it is this small.
const MAX_SPARE_ROWS: usize = 1 << 16;

/// Working memory.
#[derive(Debug, Default)]
pub(crate) struct Renumbering {
    /// By species and by kind of item: the new row for each old one. Items that stay as they are have none.
    animals: Vec<Vec<u32>>,
    items: Vec<Vec<u32>>,
    /// By squad: the rows of the dead.
    gaps: Vec<Set>,
    newborn: Vec<u32>,
    /// The new row of each of those.
    berths: Vec<u32>,
}

pub(crate) fn tidy_if_due(simulation: &mut Simulation) {
    let rows = |world: &World| world.animals.iter().map(Animals::rows).sum::<usize>();
    let (tick, is_large) = (simulation.world.tick, rows(&simulation.world) > SMALL_WORLD_ROWS);
    let has_many_dead = |world: &World| {
        (rows(world) as u64 - world.alive()) as f64
            > rows(world) as f64 * MAX_DEAD_SHARES[usize::from(is_large)]
    };
    if is_large && !tick.is_multiple_of(INTERVAL_IN_TURNOVER) && has_many_dead(&simulation.world) {
        fill_gaps(simulation);
    }
    simulation.scratch.mothers.iter_mut().for_each(Vec::clear);
    if tick.is_multiple_of(INTERVAL) || has_many_dead(&simulation.world) {
        sort(simulation);
    }
}

pub(crate) fn sort(simulation: &mut Simulation) {
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let renumbering = scratch.renumbering.cleared(model);
    for ((animals, index), new_rows) in
        world.animals.iter_mut().zip(&mut indexes.animals).zip(&mut renumbering.animals)
    {
        let order = index.order_by_place(&animals.position, &animals.flags, |flags| flags.has(Flags::ALIVE));
        invert(order, animals.rows(), new_rows);
        animals.for_each_column(&mut Reorder(order));
    }
    // A field has one row for each cell, and stays as it is.
    for kind in (0..model.items.len()).filter(|&kind| model.items[kind].form != Form::Field) {
        let items = &mut world.items[kind];
        let order =
            indexes.items[kind].order_by_place(&items.position, &items.is_present, |&is_present| is_present);
        invert(order, items.rows(), &mut renumbering.items[kind]);
        items.for_each_column(&mut Reorder(order));
    }
    indexes.invalidate_all();
    renumbering.apply(model, world);
}

/// Moves each of this tick's newborn into a row of the dead near its mother's, so that the order by place lasts.
/// One who finds none stays at the end.
fn fill_gaps(simulation: &mut Simulation) {
    let Simulation { model, world, indexes, scratch, .. } = simulation;
    let renumbering = scratch.renumbering.cleared(model);
    let Renumbering { animals: all_new_rows, gaps, newborn, berths, .. } = renumbering;
    for (kind, new_rows) in all_new_rows.iter_mut().enumerate() {
        let (animals, elders) = (&mut world.animals[kind], scratch.agenda.rows_at_start(kind));
        gaps.clear();
        gaps.extend(
            animals.flags[..elders]
                .chunks(SQUAD_ROWS)
                .map(|flags| Set::of(flags, |flags| !flags.has(Flags::ALIVE))),
        );
        new_rows.extend(
            (0..).zip(&animals.flags).map(|(row, flags)| if flags.has(Flags::ALIVE) { row } else { NO_ROW }),
        );

        let mut kept = elders;
        newborn.clear();
        berths.clear();
        for row in (elders..animals.rows()).filter(|&row| animals.is_alive(row)) {
            let mother = scratch.mothers[kind].get(row - elders).map_or(NO_ROW, |&mother| mother);
            let berth = take_gap(gaps, mother as usize / SQUAD_ROWS).unwrap_or_else(|| {
                kept += 1;
                kept - 1
            });
            new_rows[row] = berth as u32;
            newborn.push(row as u32);
            berths.push(berth as u32);
        }
        animals.for_each_column(&mut Move { from: newborn, to: berths, kept });
        indexes.animals[kind].invalidate();
    }
    renumbering.apply(model, world);
}

/// Takes a row in or beside a squad. Mothers come in order, so the earliest gaps would otherwise be left behind.
#[inline(always)]
fn take_gap(gaps: &mut [Set], squad: usize) -> Option<usize> {
    (squad.saturating_sub(1)..gaps.len().min(squad + 2))
        .find_map(|squad| Some(squad * SQUAD_ROWS + gaps[squad].next()?))
}

/// From the old row for each new one to the new row for each old one.
fn invert(old_rows: &[u32], rows: usize, new_rows: &mut Vec<u32>) {
    new_rows.resize(rows, NO_ROW);
    old_rows.iter().zip(0..).for_each(|(&old, new)| new_rows[old as usize] = new);
}

impl Renumbering {
    fn cleared(&mut self, model: &Model) -> &mut Self {
        self.animals.resize_with(model.species.len(), Vec::new);
        self.items.resize_with(model.items.len(), Vec::new);
        self.animals.iter_mut().chain(&mut self.items).for_each(Vec::clear);
        self
    }

    fn apply(&self, model: &Model, world: &mut World) {
        let follow = |rows: &[Vec<u32>], place: Place| match rows[place.kind()].get(place.row()) {
            Some(&NO_ROW) => None,
            Some(&row) => Some(Place::new(place.kind(), row as usize)),
            None => Some(place),
        };
        for ((species, animals), own_rows) in model.species.iter().zip(&mut world.animals).zip(&self.animals)
        {
            // No other behaviour has targets.
            if species.has_rule_to(Behaviour::Eat) {
                for focus in &mut animals.focus {
                    focus.target = match focus.target {
                        Target::None => Target::None,
                        Target::Animal(place) => {
                            follow(&self.animals, place).map_or(Target::None, Target::Animal)
                        }
                        Target::Item(place) => follow(&self.items, place).map_or(Target::None, Target::Item),
                    };
                }
            }
            for breeding in &mut animals.breeding {
                breeding.partner = own_rows.get(breeding.partner as usize).copied().unwrap_or(NO_ROW);
            }
            packs::renumber(animals, own_rows);
        }
    }
}

/// Puts the old rows of a column in this order.
struct Reorder<'a>(&'a [u32]);

impl ColumnTask for Reorder<'_> {
    fn apply<T: Copy + Send + Sync>(&mut self, column: &mut Vec<T>) {
        if !column.is_empty() {
            // The column keeps its memory. Swapping large ones would leave the heap full of holes.
            let mut reordered = Vec::with_capacity(self.0.len());
            gather(column, self.0, &mut reordered);
            column.clear();
            column.extend_from_slice(&reordered);
            if column.capacity() > MAX_SPARE_ROWS + 4 * column.len() {
                column.shrink_to(2 * column.len());
            }
        }
    }
}

/// Copies rows, in order, and drops all but the first so many.
struct Move<'a> {
    from: &'a [u32],
    to: &'a [u32],
    kept: usize,
}

impl ColumnTask for Move<'_> {
    fn apply<T: Copy>(&mut self, column: &mut Vec<T>) {
        if !column.is_empty() {
            let values = &mut column[..];
            self.from
                .iter()
                .zip(self.to)
                .for_each(|(&from, &to)| values[to as usize] = values[from as usize]);
            column.truncate(self.kept);
        }
    }
}
