//! The one way to make a child. Mechanisms differ only in which parents they choose, and when. The young appear at or
//! near their mother, and first act in the next tick.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, ivec2};

use super::actions;
use super::new_bodies::Brood;
use super::new_rows::Nursery;
use crate::core::{
    Amount, Draws, Flow, MIN_SHARED_ROWS, RowRef, RowSet, Stock, for_parts_with, useful_parts,
};
use crate::model::{Act, Crowding, FitnessComponent, MAX_LITTER, Model, Newcomer, Trait};
use crate::space::{Ground, Index, Occupancy};
use crate::state::{Animals, Arrival, Descent, Fathers, Individual, Memory, Population, World};

/// One thread alone sees so many litters through at a time, so that their mothers stay in its cache.
const LITTERS_AT_ONCE: usize = 512;

/// The farthest that a free cell for a newborn is looked for, in cells.
const MAX_NEST_CELLS: i32 = 32;
const MAX_NEST_COLUMNS: usize = 2 * MAX_NEST_CELLS as usize + 1;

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

/// The young that one mother is to bear at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Litter {
    pub mother: RowRef,
    /// His number among the [fathers](Births::fathers).
    pub father: Option<u32>,
    pub young: u32,
    /// Her young in the litters that follow this one at once.
    pub later: u32,
    /// The share of its meters that she hands to each, in place of what the meters say.
    pub split: Option<f32>,
    pub draws: Draws,
}

impl Litter {
    /// One child, by the usual terms.
    #[inline(always)]
    pub fn of_one(mother: RowRef, father: Option<u32>, draws: Draws) -> Self {
        Self { mother, father, young: 1, later: 0, split: None, draws }
    }
}

/// The births that are due.
#[derive(Debug, Default)]
pub(crate) struct Births {
    pub litters: Vec<Litter>,
    nursery: Nursery,
    /// One for each thread.
    wards: Vec<Ward>,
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
            let at_once = if useful_parts(tasks) > 1 { tasks } else { LITTERS_AT_ONCE };
            for litters in litters.chunks_mut(at_once) {
                let mut population = world.population(model, ground, litters[0].mother.kind());
                let wards = provide(&mut population, litters, tasks, wards);
                nursery.broods.resize_with(wards.len(), Brood::default);
                for (brood, ward) in nursery.broods.iter_mut().zip(&mut *wards) {
                    std::mem::swap(&mut brood.arrivals, &mut ward.young);
                }
                nursery.add_rows(&mut population, &newborn, tasks);
                let delivered =
                    (0..litters.len()).filter(|number| wards[0].refused.binary_search(number).is_err());
                after(population, &mut delivered.map(|number| litters[number].mother.row()));
            }
        }
        litters.clear();
        nursery.fathers.clear();
    }
}

/// The litters that one thread provides for.
#[derive(Debug, Default)]
struct Ward {
    litters: Range<usize>,
    /// Its mothers have rows from here on, and none has the row of a later ward.
    first_row: usize,
    /// How many the world has room for.
    room: u64,
    /// Which cells are taken. If any can be, there is only one ward.
    occupancy: Occupancy,
    young: Vec<Arrival>,
    /// The litters for which there was no room. Then too there is only one ward.
    refused: Vec<usize>,
    /// By stock.
    paid: [i128; 2],
    effort: i128,
}

/// Finds spots for the young of some litters, which are part of so many, and has their mothers pay for them. Returns the
/// wards that it has used.
fn provide<'a>(
    population: &mut Population,
    litters: &mut [Litter],
    tasks: usize,
    wards: &'a mut Vec<Ward>,
) -> &'a mut [Ward] {
    let Population { model, ground, kind, species, tick, .. } = *population;
    let Population { animals, minds, accounts, .. } = population;
    let Animals { individuals, position, stocks: [food, water], .. } = &mut **animals;
    let (first, room) =
        (individuals.get(species, 0, tick), u64::from(model.max_animals).saturating_sub(accounts.alive()));
    if species.is_selected_through(FitnessComponent::Fecundity) {
        for litter in &mut *litters {
            let fitness = first.other(litter.mother.row()).genetic_fitness();
            litter.young = litter.draws.round(f64::from(litter.young) * fitness).min(MAX_LITTER);
        }
    }
    // Litters that compete, for cells or for the last places in the world, must come one after another.
    let can_be_shared = tasks >= MIN_SHARED_ROWS
        && !model.one_per_cell
        && litters.is_sorted_by_key(|litter| litter.mother.row())
        && litters.iter().map(|litter| u64::from(litter.young)).sum::<u64>() <= room;
    let tasks = if can_be_shared { tasks } else { 0 };
    let wards = divide(litters, useful_parts(tasks), room, wards);

    std::mem::swap(&mut wards[0].occupancy, &mut accounts.occupancy);
    let (columns, mothers) = (
        ((&mut food[..], &mut water[..]), &mut minds.memory[..]),
        Mothers { model, ground, kind, first, positions: position },
    );
    for_parts_with(tasks, wards, columns, &|ward| ward.first_row, &|ward, ((food, water), memories)| {
        mothers.provide(ward, litters, [food, water], memories)
    });
    std::mem::swap(&mut wards[0].occupancy, &mut accounts.occupancy);

    for ward in &*wards {
        Stock::ALL
            .into_iter()
            .for_each(|stock| accounts.ledger.post(stock, Flow::BirthCost, -ward.paid[stock as usize]));
        accounts.ledger.post(Stock::Food, Flow::Effort, -ward.effort);
        accounts.tallies[kind].born += ward.young.len() as u64;
        accounts.has_overflowed |= !ward.refused.is_empty();
    }
    wards
}

/// Deals litters to so many wards, and keeps those of one mother together. For several they must be in order of her row.
fn divide<'a>(litters: &[Litter], parts: usize, room: u64, wards: &'a mut Vec<Ward>) -> &'a mut [Ward] {
    wards.resize_with(parts.max(wards.len()), Ward::default);
    let mut end = litters.len();
    for (number, ward) in wards[..parts].iter_mut().enumerate().rev() {
        ward.first_row = if number == 0 { 0 } else { litters[number * litters.len() / parts].mother.row() };
        let start = litters[..end].partition_point(|litter| litter.mother.row() < ward.first_row);
        (ward.litters, ward.room, end) = (start..end, room, start);
    }
    &mut wards[..parts]
}

/// What can be read of one species while it gives birth.
struct Mothers<'a> {
    model: &'a Model,
    ground: &'a Ground,
    kind: usize,
    first: Individual<'a>,
    positions: &'a [Vec2],
}

impl Mothers<'_> {
    /// The columns begin at the ward's first row.
    fn provide(
        &self,
        ward: &mut Ward,
        litters: &[Litter],
        [food, water]: [&mut [Amount]; 2],
        memories: &mut [Memory],
    ) {
        let Self { model, ground, kind, first, positions } = *self;
        let Ward { first_row, mut room, ref mut occupancy, ref mut young, ref mut refused, .. } = *ward;
        let stays_with_her = !model.one_per_cell
            && first.species.actions.of(Act::Breed).range.is_none()
            && first.all.phenotypes[Trait::CloningDistance].is_always(0.0);
        let (mut paid, mut effort) = ([0; 2], 0);
        refused.clear();
        for (place, litter) in ward.litters.clone().zip(&litters[ward.litters.clone()]) {
            if u64::from(litter.young) > room {
                refused.push(place);
                continue;
            }
            let (me, at, mut draws) =
                (first.other(litter.mother.row()), litter.mother.row() - first_row, litter.draws);
            let (mut food, mut water) = (food.get_mut(at), water.get_mut(at));
            for number in 0..litter.young {
                let terms = (litter.split, litter.young - number + litter.later);
                let shares = [
                    share(me, Stock::Food, food.as_deref(), terms),
                    share(me, Stock::Water, water.as_deref(), terms),
                ];
                let spot = if stays_with_her {
                    Some(positions[me.row])
                } else {
                    nest((model, ground, occupancy), (kind, me), positions[me.row], &mut draws)
                };
                let (Some(spot), [Some(of_food), Some(of_water)]) = (spot, shares) else { break };
                occupancy.set_taken(spot, true);

                for (stock, held, Share { cost, .. }) in [(0, &mut food, of_food), (1, &mut water, of_water)]
                {
                    if let Some(held) = held {
                        **held -= cost;
                        paid[stock] += i128::from(cost);
                    }
                }
                if number == 0 {
                    effort +=
                        i128::from(actions::pay(me, Act::Breed, food.as_deref_mut(), memories.get_mut(at)));
                }
                let descent = Descent::Born { mother: me.row as u32, father: litter.father };
                young.push(Arrival { spot, descent, stocks: [of_food.start, of_water.start] });
                room -= 1;
            }
        }
        (ward.paid, ward.effort) = (paid, effort);
    }
}

/// What one of the young takes of one of its mother's stocks.
#[derive(Clone, Copy, Default)]
struct Share {
    cost: Amount,
    /// What it starts with, unless that follows from its own capacity.
    start: Option<Amount>,
}

/// `None` if she must pay and cannot. `dependants` are the young that she has still to provide for, this one included.
#[inline(always)]
fn share(
    me: Individual,
    stock: Stock,
    held: Option<&Amount>,
    (split, dependants): (Option<f32>, u32),
) -> Option<Share> {
    let (Some(meter), Some(&held)) = (&me.species.meters[stock as usize], held) else {
        return Some(Share::default());
    };
    let most = || if meter.must_pay { Amount::MAX } else { held / Amount::from(dependants) };
    let gift = (split.map(|share| (held as f64 * f64::from(share)) as Amount))
        .or_else(|| meter.gift.map(|which| me.amount(which).min(most())));
    let cost = gift.unwrap_or_else(|| me.amount(stock.traits().birth_cost));
    let start = gift.or_else(|| meter.newborn_share.is_none().then(|| me.amount(stock.traits().newborn)));
    (!meter.must_pay || cost <= held).then_some(Share { cost: cost.min(held), start })
}

/// Where a newborn goes. With one thing to a cell that is a random free cell of its home, if any is in range.
fn nest(
    (model, ground, occupancy): (&Model, &Ground, &Occupancy),
    (kind, me): (usize, Individual),
    position: Vec2,
    draws: &mut Draws,
) -> Option<Vec2> {
    let home = ground.home(kind);
    let range = me.species.actions.of(Act::Breed).range;
    if !model.one_per_cell {
        let distance = range.map_or_else(|| me.get(Trait::CloningDistance), |range| draws.between(range));
        if distance == 0.0 {
            return Some(position);
        }
        let point = ground.space.wrap(position + draws.direction() * distance);
        let spot = me.species.movement.gait.spot_at(home, point);
        let is_fit = home.is_open(point) && ground.range(kind).connects(position, spot);
        return Some(if is_fit { spot } else { position });
    }

    let [least, most] = range.unwrap_or([0.0, 1.5 * home.cell]);
    let cells = ((most / home.cell) as i32).min(MAX_NEST_CELLS);
    // Most cells are taken, so that is tested first, by the number of the cell's row and that of its column.
    let offset_to = |x: i32, y: i32| ivec2(x, y).as_vec2() * home.cell;
    let cell_at = |x: i32, y: i32| occupancy.cell_at(ground.space.wrap(position + offset_to(x, y)));
    let columns: ArrayVec<usize, MAX_NEST_COLUMNS> = (-cells..cells + 1).map(|x| cell_at(x, 0)).collect();
    let (own_cell, mut best) = (cell_at(0, 0), None);
    for y in -cells..cells + 1 {
        let row = cell_at(0, y);
        for (x, _) in
            (-cells..).zip(&columns).filter(|&(_, column)| occupancy.is_cell_free(row + column - own_cell))
        {
            let offset = offset_to(x, y);
            let spot = ground.space.wrap(position + offset);
            if (least..=most).contains(&offset.length()) && home.is_open(spot) {
                let rank = draws.bits();
                best = best.filter(|&(lowest, _)| lowest <= rank).or(Some((rank, spot)));
            }
        }
    }
    best.map(|(_, spot)| home.centred(spot))
}
