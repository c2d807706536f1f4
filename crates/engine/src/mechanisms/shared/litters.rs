//! What a litter takes: a spot for each of the young, and what their mother pays for them.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, ivec2};

use super::actions;
use crate::core::{
    Amount, Draws, Flow, MIN_SHARED_ROWS, RowRef, Stock, append_each, for_parts_with, useful_parts,
};
use crate::model::{Act, FitnessComponent, MAX_LITTER, Model, Trait};
use crate::space::{Ground, Occupancy};
use crate::state::{Animals, Arrival, Descent, Individual, Memory, Population};

/// The farthest that a free cell for a newborn is looked for, in cells.
const MAX_NEST_CELLS: i32 = 32;
const MAX_NEST_COLUMNS: usize = 2 * MAX_NEST_CELLS as usize + 1;

/// The young that one mother is to bear at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Litter {
    pub mother: RowRef,
    /// His number among the [fathers](super::births::Births::fathers).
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

/// Working memory: a ward for each thread.
#[derive(Debug, Default)]
pub(super) struct Wards(Vec<Ward>);

impl Wards {
    /// Finds spots for the young of a batch of litters, has their mothers pay for them, and puts them in the empty list `young`.
    /// All batches together hold `tasks` litters. Returns the places of those for which the world had no room.
    pub fn provide(
        &mut self,
        population: &mut Population,
        litters: &mut [Litter],
        tasks: usize,
        young: &mut Vec<Arrival>,
    ) -> &[usize] {
        let Population { model, ground, kind, species, tick, .. } = *population;
        let Population { animals, minds, accounts, .. } = population;
        let Animals { individuals, position, stocks: [food, water], .. } = &mut **animals;
        let (first, room) = (
            individuals.get(species, 0, tick),
            u64::from(model.max_animals).saturating_sub(accounts.alive()),
        );
        if species.is_selected_through(FitnessComponent::Fecundity) {
            for litter in &mut *litters {
                let fitness = first.other(litter.mother.row()).genetic_fitness();
                litter.young = litter.draws.round(f64::from(litter.young) * fitness).min(MAX_LITTER);
            }
        }
        // Litters that compete, for cells or for the last places in the world, must come one after another. So must those whose
        // mothers are in no order, since threads divide the rows between them.
        let can_be_shared = tasks >= MIN_SHARED_ROWS
            && !model.one_per_cell
            && litters.is_sorted_by_key(|litter| litter.mother.row())
            && litters.iter().map(|litter| u64::from(litter.young)).sum::<u64>() <= room;
        let tasks = if can_be_shared { tasks } else { 0 };
        let wards = divide(litters, useful_parts(tasks), room, &mut self.0);

        std::mem::swap(&mut wards[0].occupancy, &mut accounts.occupancy);
        let (columns, mothers) = (
            ((&mut food[..], &mut water[..]), &mut minds.memory[..]),
            Mothers { model, ground, kind, first, positions: position },
        );
        for_parts_with(tasks, wards, columns, &|ward| ward.first_row, &|ward, ((food, water), memories)| {
            mothers.see_to(ward, litters, [food, water], memories)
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
        std::mem::swap(young, &mut wards[0].young);
        for ward in &mut wards[1..] {
            append_each(young, &ward.young, |&arrival| arrival);
            ward.young.clear();
        }
        &wards[0].refused
    }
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
    fn see_to(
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
