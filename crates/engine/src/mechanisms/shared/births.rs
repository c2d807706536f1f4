//! The one way to make a child. Mechanisms differ only in which parents they choose, and when. The young appear at or
//! near their mother, and first act in the next tick.

use glam::Vec2;

use super::actions;
pub(crate) use super::litters::Litter;
use super::litters::Wards;

use super::new_rows::Nursery;
use crate::core::{Amount, RowSet, Stock, useful_parts};
use crate::model::{Act, Crowding, Model, Newcomer, Trait};
use crate::space::{Ground, Index};
use crate::state::{Animals, Fathers, Individual, Population, World};

/// The litters that are seen through at a time. One thread alone takes few, so that their mothers stay in its cache. Each of
/// several takes enough to be worth waking.
const LITTERS_ALONE: usize = 512;
const LITTERS_PER_THREAD: usize = 1 << 15;

/// `index` is that of the animal's species.
pub(crate) fn is_crowded(me: Individual, animals: &Animals, index: &Index) -> bool {
    me.species.crowding.is_some_and(|Crowding { within, at_most }| {
        let mut count = 0;
        // The search ends with the one too many, so a crowd costs no more than a few.
        index.search(animals.position[me.row], within * within, |entry, _| {
            count += u32::from(animals.is_alive(entry.row as usize));
            count > at_most
        });
        count > at_most
    })
}

/// Those of a set who are old enough and well enough fed to breed, in any way, and stand where they may. The positions
/// and the stocks are whole columns.
#[inline(always)]
pub(crate) fn able(
    model: &Model,
    ground: &Ground,
    first: Individual,
    rows: usize,
    set: RowSet,
    (positions, stocks): (&[Vec2], &[Vec<Amount>; 2]),
) -> RowSet {
    let mut able = fertile(first, set);
    for stock in Stock::ALL {
        able -= first.below(stock.traits().breed_above, &stocks[stock as usize], rows);
    }
    actions::allowed(model, ground, &positions[first.row..], able, Act::Breed)
}

#[inline(always)]
pub(crate) fn fertile(first: Individual, mut set: RowSet) -> RowSet {
    let (stages, maturities) = (&first.species.life_cycle.stages, &first.all.phenotypes[Trait::Maturity]);
    if stages.iter().any(|stage| !stage.is_fertile) {
        let own = &first.all.stage[first.row..];
        set = set.those(|at| stages[usize::from(own[at])].is_fertile);
    }
    let barren = &first.all.phenotypes[Trait::Barren];
    if !barren.is_always(0.0) {
        set = set.those(|at| barren.of(first.row + at) == 0.0);
    }
    if !maturities.is_always(0.0) {
        set = set.those(|at| first.at(at).age() as f32 >= maturities.of(first.row + at));
    }
    set
}

/// The births that are due.
#[derive(Debug, Default)]
pub(crate) struct Births {
    pub litters: Vec<Litter>,
    nursery: Nursery,
    wards: Wards,
}

impl Births {
    pub fn fathers(&mut self) -> &mut Fathers {
        &mut self.nursery.fathers
    }

    /// Sees the litters through, in order, and gives `after` the mothers' rows. Young are born as far as there is room and,
    /// where she must, she can pay. A litter that would pass the population limit is not born, and stops the run.
    pub fn deliver(
        &mut self,
        model: &Model,
        ground: &Ground,
        world: &mut World,
        mut after: impl FnMut(Population, &mut dyn Iterator<Item = usize>),
    ) {
        if self.litters.is_empty() {
            return;
        }
        let newborn = Newcomer { age: Some(0), ..Newcomer::default() };
        let Self { litters, nursery, wards } = self;
        for litters in litters.chunk_by_mut(|a, b| a.mother.kind() == b.mother.kind()) {
            let tasks = litters.len();
            let threads = useful_parts(tasks);
            let at_once = if threads > 1 { threads * LITTERS_PER_THREAD } else { LITTERS_ALONE };
            for litters in litters.chunks_mut(at_once) {
                let mut population = world.population(model, ground, litters[0].mother.kind());
                let refused = wards.provide(&mut population, litters, tasks, &mut nursery.waiting);
                nursery.add_batch(&mut population, &newborn, tasks);
                let delivered = (0..litters.len()).filter(|number| refused.binary_search(number).is_err());
                after(population, &mut delivered.map(|number| litters[number].mother.row()));
            }
        }
        litters.clear();
        nursery.fathers.clear();
    }
}
