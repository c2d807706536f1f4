//! Demography: births and deaths by rates, for ticks that are too long to show a courtship or a chase.
//!
//! The young are born as a tick opens, when their mothers are as the census found them. Then all face their chance of
//! survival, the newborn too, and only then grow older.

mod classes;
mod fertility;
mod parameters;

use classes::Classes;
use fertility::Fertility;
pub use parameters::{Demography, Fate, MAX_CLASSES, MAX_FECUNDITY};

use super::shared::evaluation::Worksheet;
use super::shared::{Context, Mechanism};
use crate::core::{BLOCK_ROWS, Purpose, RowRef};
use crate::model::{Needs, Species};
use crate::state::{Attribute, OwnColumns};

const SURVIVAL: Purpose = Purpose(37);

#[derive(Debug, Default)]
pub(crate) struct Stages {
    fertility: Fertility,
    /// By species: 0 for one who dies, and else its class or 1.
    fates: Vec<Worksheet>,
}

impl Mechanism for Stages {
    fn columns(&self, species: &Species) -> Option<Box<dyn OwnColumns>> {
        species.get::<Demography>()?.classes().map(|_| Box::new(Classes::default()) as _)
    }

    fn attributes(&self) -> Vec<Attribute> {
        vec![Classes::attribute()]
    }

    fn reproduce(&mut self, context: Context) {
        self.fertility.reproduce(context);
    }

    /// All chances are worked out before anybody dies.
    fn begin_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        let users = || {
            model.species.iter().enumerate().filter_map(|(kind, own)| Some((kind, own.get::<Demography>()?)))
        };
        for (kind, own) in users() {
            self.fates.resize_with(model.species.len(), Worksheet::default);
            let (rng, animals, classes) =
                (world.rng(SURVIVAL), &world.animals[kind], world.own_columns[kind].get::<Classes>());
            let (rows, shape) = ((kind, 0..animals.rows()), (Needs::of(own.chances()), 1));
            self.fates[kind].fill((model, ground, world), indexes, rows, shape, &|block| {
                let (living, rows) = (block.living, block.subjects.rows);
                let newborn = living.those(|at| classes.is_some_and(|own| own.0[rows[at] as usize] == 0));
                let (mut tickets, mut left) = ([0.0; BLOCK_ROWS], [1.0; BLOCK_ROWS]);
                for at in living {
                    tickets[at] = rng.draws(animals.id(rows[at] as usize)).fine_unit();
                    block.out[0][at] = newborn.has(at).into();
                }
                for (number, chance) in own.chances().iter().enumerate() {
                    let chances = block.evaluator().chances(chance, living - newborn, &left);
                    for at in living - newborn {
                        let share = if own.period == 1.0 {
                            chances[at]
                        } else {
                            libm::pow(chances[at], own.period.recip())
                        };
                        if (0.0..share).contains(&tickets[at]) {
                            block.out[0][at] = if classes.is_some() { number as f64 + 2.0 } else { 1.0 };
                        }
                        tickets[at] -= share;
                        left[at] -= share;
                    }
                }
            });
        }
        for (kind, own) in users() {
            self.fates[kind].read(0, |row, fate| {
                if fate == 0.0 {
                    world.food_web(model).kill(RowRef::new(kind, row), own.cause);
                } else if let Some(classes) = world.own_columns[kind].get_mut::<Classes>() {
                    classes.0[row] = fate as u8;
                }
            });
        }
    }
}
