//! The one way to make a child. Mechanisms differ only in which parents they choose, and when. The young appear at or
//! near their mother, and first act in the next tick.

use glam::{Vec2, ivec2};

use super::actions;
use super::new_rows::Nursery;
use crate::core::{Amount, BLOCK_ROWS, Draws, Flow, NO_ROW, RowRef, RowSet, Stock};
use crate::model::{Act, Crowding, FitnessComponent, MAX_LITTER, Model, Newcomer, Trait};
use crate::space::{Ground, Index, Occupancy};
use crate::state::{Animals, Arrival, Descent, Fathers, Individual, Population, World};

/// The farthest that a free cell for a newborn is looked for, in cells.
const MAX_NEST_CELLS: i32 = 32;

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
        let mut room = u64::from(model.max_animals).saturating_sub(world.alive());
        let of_one_species = self.litters.chunk_by_mut(|a, b| a.mother.kind() == b.mother.kind());
        for litters in of_one_species.flat_map(|litters| litters.chunks_mut(BLOCK_ROWS)) {
            let mut population = world.population(model, ground, litters[0].mother.kind());
            let delivered = provide(&mut population, litters, &mut room, &mut self.nursery.waiting);
            self.nursery.add_rows(&mut population, &newborn);
            after(population, &mut delivered.map(|at| litters[at].mother.row()));
        }
        self.litters.clear();
        self.nursery.fathers.clear();
    }
}

/// Finds spots for the young of up to a block of litters, and has their mothers pay for them. Returns the litters for which
/// the world had room.
fn provide(
    population: &mut Population,
    litters: &mut [Litter],
    room: &mut u64,
    young: &mut Vec<Arrival>,
) -> RowSet {
    let Population { model, ground, kind, species, tick, .. } = *population;
    let Population { animals, minds, accounts, .. } = population;
    animals.mothers.resize(animals.rows() - animals.elders, NO_ROW);
    let Animals { individuals, position, stocks: [food, water], mothers, .. } = &mut **animals;
    let (first, mut paid, mut effort, mut delivered) =
        (individuals.get(species, 0, tick), [0; 2], 0, RowSet::NONE);
    let (is_selected, stays_with_her) = (
        species.is_selected_through(FitnessComponent::Fecundity),
        !model.one_per_cell
            && species.actions.of(Act::Breed).range.is_none()
            && individuals.phenotypes[Trait::CloningDistance].is_always(0.0),
    );
    for (at, litter) in litters.iter_mut().enumerate() {
        let me = first.other(litter.mother.row());
        if is_selected {
            litter.young = litter.draws.round(f64::from(litter.young) * me.genetic_fitness()).min(MAX_LITTER);
        }
        if u64::from(litter.young) > *room {
            accounts.has_overflowed = true;
            continue;
        }
        delivered |= RowSet::only(at);
        for number in 0..litter.young {
            let terms = (litter.split, litter.young - number + litter.later);
            let shares = [share(me, Stock::Food, food, terms), share(me, Stock::Water, water, terms)];
            let spot = if stays_with_her {
                Some(position[me.row])
            } else {
                nest((model, ground, &accounts.occupancy), (kind, me), position[me.row], &mut litter.draws)
            };
            let (Some(spot), [Some(of_food), Some(of_water)]) = (spot, shares) else { break };
            accounts.occupancy.set_taken(spot, true);

            for (stock, column, Share { cost, .. }) in [(0, &mut *food, of_food), (1, &mut *water, of_water)]
            {
                if let Some(held) = column.get_mut(me.row) {
                    *held -= cost;
                    paid[stock] += cost;
                }
            }
            if number == 0 {
                effort += actions::pay(me, Act::Breed, food.get_mut(me.row), minds.memory.get_mut(me.row));
            }
            let descent = Descent::Born { mother: me.row as u32, father: litter.father };
            young.push(Arrival { spot, descent, stocks: [of_food.start, of_water.start] });
            mothers.push(me.row as u32);
            *room -= 1;
        }
    }
    Stock::ALL
        .into_iter()
        .for_each(|stock| accounts.ledger.post(stock, Flow::BirthCost, -paid[stock as usize]));
    accounts.ledger.post(Stock::Food, Flow::Effort, -effort);
    accounts.tallies[kind].born += young.len() as u64;
    delivered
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
    column: &[Amount],
    (split, dependants): (Option<f32>, u32),
) -> Option<Share> {
    let (Some(meter), Some(&held)) = (&me.species.meters[stock as usize], column.get(me.row)) else {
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
    let mut best = None;
    for y in -cells..cells + 1 {
        for x in -cells..cells + 1 {
            let offset = ivec2(x, y).as_vec2() * home.cell;
            let spot = ground.space.wrap(position + offset);
            if occupancy.is_free(spot) && (least..=most).contains(&offset.length()) && home.is_open(spot) {
                let rank = draws.bits();
                best = best.filter(|&(lowest, _)| lowest <= rank).or(Some((rank, spot)));
            }
        }
    }
    best.map(|(_, spot)| home.centred(spot))
}
