//! Births, of litters and of copies. The young appear at or near their mother, and first act in the next tick.

use std::mem::take;

use glam::{Vec2, ivec2};

use crate::animals::{NO_ROW, Place};
use crate::ground::Ground;
use crate::ground::index::Index;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::arrival::{Arrival, Descent, Newcomer};

use crate::mechanisms::movement::Gait;
use crate::mechanisms::{enrolment, mating, packs};
use crate::model::{MAX_LITTER, Model};
use crate::random::{Draws, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::{SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};
use crate::world::World;

/// The farthest that a free cell for a newborn is looked for, in cells.
const MAX_NEST_CELLS: i32 = 32;

/// A limit on breeding where a species is dense, as territories would set.
#[derive(Clone, Copy, Debug)]
pub struct Crowding {
    /// The radius within which a would-be mother counts her own kind.
    pub within: f32,
    /// She breeds only if there are no more than this, herself included.
    pub at_most: u32,
}

/// `index` is that of the animal's species.
pub(crate) fn is_crowded(me: Individual, index: &Index) -> bool {
    me.species.crowding.is_some_and(|Crowding { within, at_most }| {
        let mut count = 0;
        // The search ends with the one too many, so a crowd costs no more than a few.
        index.search(me.position(), within * within, |entry, _| {
            count += u32::from(me.animals.is_alive(entry.row as usize));
            count > at_most
        });
        count > at_most
    })
}

/// Those of a set who are old enough and well enough fed to breed, in any way, and stand where they may. `stocks` are
/// the squad's.
#[inline(always)]
pub(crate) fn able(
    model: &Model,
    ground: &Ground,
    first: Individual,
    rows: usize,
    set: Set,
    stocks: [&[Amount]; 2],
) -> Set {
    let mut able = fertile(first, set);
    for stock in Stock::ALL {
        if let Some(held) = stocks[stock as usize].get(..rows) {
            able -= first.below(stock.traits().breed_above, held);
        }
    }
    actions::allowed(model, ground, first, able, Act::Breed)
}

/// The same, by the stocks that the world holds.
pub(crate) fn able_at_present(
    model: &Model,
    ground: &Ground,
    first: Individual,
    rows: usize,
    set: Set,
) -> Set {
    let stocks = first.animals.stocks.each_ref().map(|stocks| stocks.get(first.row..).unwrap_or_default());
    able(model, ground, first, rows, set, stocks)
}

#[inline(always)]
pub(crate) fn fertile(first: Individual, mut set: Set) -> Set {
    let (stages, maturities) = (&first.species.life_cycle.stages, &first.animals.phenotypes[Trait::Maturity]);
    if stages.iter().any(|stage| !stage.is_fertile) {
        let own = &first.animals.stage[first.row..];
        set = set.those(|at| stages[usize::from(own[at])].is_fertile);
    }
    if !maturities.is_always(0.0) {
        set = set.those(|at| first.other(first.row + at).age() as f32 >= maturities.of(first.row + at));
    }
    set
}

/// One mother's birth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Labour {
    pub mother: Place,
    pub descent: Descent,
    pub young: u32,
    /// Her young in the labours that follow this one at once.
    pub later: u32,
    pub draws: Draws,
}

impl Labour {
    /// That of a female at the end of her pregnancy.
    pub fn of_litter(model: &Model, world: &World, mother: Place) -> Self {
        let me = world.individual(model, mother);
        let mut draws = world.dice(Purpose::Litter).draws(me.id());
        let drawn = draws.whole_between(me.species.mating.map_or([0; 2], |mating| mating.litter)) as f32;
        let young = draws.round((drawn + me.get(Trait::ExtraYoung)).max(0.0)).min(MAX_LITTER);
        Self { mother, descent: Descent::Litter(mother.row()), young, later: 0, draws }
    }
}

pub(crate) fn deliver(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, world, scratch, .. } = simulation;
    for kind in round.kinds() {
        let due = scratch.needs[kind].iter().flat_map(|needs| &needs.due);
        scratch.labours.extend(due.map(|&row| Labour::of_litter(model, world, Place::new(kind, row))));
    }
    bear(simulation);
}

/// Sees the waiting labours through, in order. Young are born as far as there is room and, where she must, the mother
/// can pay. A labour that would pass the population limit does not happen, and stops the run.
pub(crate) fn bear(simulation: &mut Simulation) {
    if simulation.scratch.labours.is_empty() {
        return;
    }
    let (mut labours, mut arrivals) =
        (take(&mut simulation.scratch.labours), take(&mut simulation.scratch.arrivals));
    let newborn = Newcomer { age: Some(0), ..Newcomer::default() };
    let mut room = u64::from(simulation.model.max_animals).saturating_sub(simulation.world.alive());
    let of_one_species = labours.chunk_by_mut(|a, b| a.mother.kind() == b.mother.kind());
    for labours in of_one_species.flat_map(|labours| labours.chunks_mut(SQUAD_ROWS)) {
        let (kind, mut paid, mut stalled) = (labours[0].mother.kind(), [0; 2], Set::NONE);
        let Simulation { model, ground, world, scratch, .. } = simulation;
        for (at, labour) in labours.iter_mut().enumerate() {
            if u64::from(labour.young) > room {
                world.has_overflowed = true;
                stalled |= Set::only(at);
                continue;
            }
            for number in 0..labour.young {
                let dependants = labour.young - number + labour.later;
                let Some(arrival) = provide(model, ground, world, labour, dependants, &mut paid) else {
                    break;
                };
                if number == 0 {
                    actions::charge(model, world, labour.mother, Act::Breed);
                }
                arrivals.push(arrival);
                room -= 1;
            }
        }
        Stock::ALL
            .into_iter()
            .for_each(|stock| world.ledger.post(stock, Flow::BirthCost, -paid[stock as usize]));
        world.tallies[kind].born += arrivals.len() as u64;

        let first_row = world.animals[kind].rows();
        let mothers = &mut scratch.mothers[kind];
        mothers.resize(first_row - scratch.agenda.rows_at_start(kind), NO_ROW);
        mothers
            .extend(arrivals.iter().map(|arrival| arrival.descent.mother().map_or(NO_ROW, |row| row as u32)));
        arrivals.chunks(SQUAD_ROWS).for_each(|squad| enrolment::enrol(simulation, kind, squad, &newborn));
        let Simulation { model, ground, world, .. } = simulation;
        if model.species[kind].packs.is_some() {
            (first_row..).zip(&arrivals).for_each(|(row, arrival)| {
                packs::adopt(model, world, Place::new(kind, row), arrival.descent)
            });
        }
        if matches!(labours[0].descent, Descent::Litter(_)) {
            for mother in (Set::first(labours.len()) - stalled).map(|at| labours[at].mother) {
                let animals = &mut world.animals[kind];
                (animals.mating_state[mother.row()], animals.breeding[mother.row()]) = Default::default();
                mating::mark_the_ready(model, ground, world, mother, 1);
            }
        }
        arrivals.clear();
    }
    labours.clear();
    (simulation.scratch.labours, simulation.scratch.arrivals) = (labours, arrivals);
}

/// Finds a spot for one of the young and has its mother pay for it, unless either cannot be done. `dependants` are
/// the young that she has still to provide for, this one included.
#[inline(always)]
fn provide(
    model: &Model,
    ground: &Ground,
    world: &mut World,
    labour: &mut Labour,
    dependants: u32,
    paid: &mut [Amount; 2],
) -> Option<Arrival> {
    let (me, descent) = (world.individual(model, labour.mother), labour.descent);
    let split =
        me.species.cloning.and_then(|cloning| cloning.split).filter(|_| matches!(descent, Descent::Clone(_)));
    let (mut stocks, mut costs, mut can_pay) = ([None; 2], [0; 2], true);
    for stock in Stock::ALL {
        let Some((meter, held)) = me.species.meters[stock as usize].as_ref().zip(me.stock(stock)) else {
            continue;
        };
        let most = if meter.must_pay { Amount::MAX } else { held / Amount::from(dependants) };
        let gift = split
            .map(|share| (held as f64 * f64::from(share)) as Amount)
            .or_else(|| meter.gift.map(|which| me.amount(which).min(most)));
        let cost = gift.unwrap_or_else(|| me.amount(stock.traits().birth_cost));
        stocks[stock as usize] =
            gift.or_else(|| meter.newborn_share.is_none().then(|| me.amount(stock.traits().newborn)));
        costs[stock as usize] = cost.min(held);
        can_pay &= !meter.must_pay || cost <= held;
    }
    let is_at_her_side = !model.one_per_cell
        && me.species.actions.of(Act::Breed).range.is_none()
        && me.get(Trait::CloningDistance) == 0.0;
    let spot = if is_at_her_side {
        Some(me.position())
    } else {
        nest(model, ground, world, labour.mother, &mut labour.draws)
    };
    let spot = spot.filter(|_| can_pay)?;

    world.occupancy.set_taken(spot, true);
    for ((column, cost), paid) in world.animals[labour.mother.kind()].stocks.iter_mut().zip(costs).zip(paid) {
        if let Some(held) = column.get_mut(labour.mother.row()) {
            *held -= cost;
            *paid += cost;
        }
    }
    Some(Arrival { spot, descent, stocks })
}

/// Where a newborn goes. With one thing to a cell that is a random free cell of its home, if any is in range.
fn nest(model: &Model, ground: &Ground, world: &World, mother: Place, draws: &mut Draws) -> Option<Vec2> {
    let me = world.individual(model, mother);
    let (home, position) = (ground.home(mother.kind()), me.position());
    let range = me.species.actions.of(Act::Breed).range;
    if !model.one_per_cell {
        let distance = range.map_or_else(|| me.get(Trait::CloningDistance), |range| draws.between(range));
        if distance == 0.0 {
            return Some(position);
        }
        let point = ground.space.wrap(position + draws.direction() * distance);
        let spot =
            if me.species.movement.gait == Gait::Glide { point } else { home.centre_of(home.cell_of(point)) };
        let is_fit = home.is_open(point) && ground.range(mother.kind()).connects(position, spot);
        return Some(if is_fit { spot } else { position });
    }

    let [least, most] = range.unwrap_or([0.0, 1.5 * home.cell]);
    let cells = ((most / home.cell) as i32).min(MAX_NEST_CELLS);
    let offsets =
        (-cells..=cells).flat_map(|y| (-cells..=cells).map(move |x| ivec2(x, y).as_vec2() * home.cell));
    let spots = offsets
        .filter(|offset| (least..=most).contains(&offset.length()))
        .map(|offset| ground.space.wrap(position + offset));
    let free = spots
        .filter(|&spot| home.is_open(spot))
        .map(|spot| home.centre_of(home.cell_of(spot)))
        .filter(|&spot| world.occupancy.is_free(spot));
    free.min_by_key(|_| draws.bits())
}
