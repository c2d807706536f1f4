//! Births, of litters and of copies. The young appear at or near their mother, and first act in the next tick.

use glam::{Vec2, ivec2};

use crate::animals::Place;
use crate::ground::index::Index;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::arrival::{self, Descent, Newcomer};
use crate::mechanisms::mating::Breeding;
use crate::mechanisms::movement::Gait;
use crate::mechanisms::packs;
use crate::model::MAX_LITTER;
use crate::random::{Draws, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};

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
        index.for_each_within(me.position(), within, |entry, _| {
            count += u32::from(me.animals.is_alive(entry.row as usize))
        });
        count > at_most
    })
}

/// Whether an animal is old enough and well enough fed to breed, in either way.
#[inline]
pub(crate) fn is_able(me: Individual, stocks: [Option<&Amount>; 2]) -> bool {
    let is_fed = |(stock, held): (Stock, Option<&Amount>)| {
        held.is_none_or(|&held| held >= me.amount(stock.traits().breed_above))
    };
    me.species.life_cycle.stages[usize::from(me.animals.stage[me.row])].is_fertile
        && me.age() as f32 >= me.get(Trait::Maturity)
        && Stock::ALL.into_iter().zip(stocks).all(is_fed)
}

pub(crate) fn deliver(simulation: &mut Simulation, round: &Round) {
    let mut mothers = std::mem::take(&mut simulation.scratch.places);
    for kind in round.kinds() {
        mothers.extend(
            simulation.scratch.needs[kind]
                .iter()
                .flat_map(|needs| &needs.due)
                .map(|&row| Place::new(kind, row)),
        );
    }
    for mother in mothers.drain(..) {
        let me = simulation.world.individual(&simulation.model, mother);
        let Some(mating) = me.species.mating else { continue };
        let mut draws = simulation.world.dice(Purpose::Litter).draws(me.id());
        let drawn = draws.whole_between(mating.litter) as f32;
        let litter = draws.round((drawn + me.get(Trait::ExtraYoung)).max(0.0)).min(MAX_LITTER);
        if bear(simulation, mother, Descent::Litter(mother.row()), litter, &mut draws) {
            simulation.world.animals[mother.kind()].breeding[mother.row()] = Breeding::default();
        }
    }
    simulation.scratch.places = mothers;
}

/// Brings young into the world, as far as there is room and, where she must, the mother can pay. Returns false,
/// and stops the run, if they would pass the population limit.
pub(crate) fn bear(
    simulation: &mut Simulation,
    mother: Place,
    descent: Descent,
    young: u32,
    draws: &mut Draws,
) -> bool {
    if simulation.world.alive() + u64::from(young) > simulation.model.max_animals.into() {
        simulation.world.has_overflowed = true;
        return false;
    }
    let kind = mother.kind();
    for number in 0..young {
        let me = simulation.world.individual(&simulation.model, mother);
        let split = me
            .species
            .cloning
            .and_then(|cloning| cloning.split)
            .filter(|_| matches!(descent, Descent::Clone(_)));
        let (mut stocks, mut costs) = ([None; 2], [0; 2]);
        let mut can_pay = true;
        for stock in Stock::ALL {
            let Some((meter, held)) = me.species.meters[stock as usize].zip(me.stock(stock)) else {
                continue;
            };
            let gift = split.map(|share| (held as f64 * f64::from(share)) as Amount);
            costs[stock as usize] = gift.unwrap_or_else(|| me.amount(stock.traits().birth_cost));
            stocks[stock as usize] =
                gift.or(meter.newborn_share.is_none().then(|| me.amount(stock.traits().newborn)));
            can_pay &= !meter.must_pay || costs[stock as usize] <= held;
        }
        let Some(spot) = nest(simulation, mother, draws).filter(|_| can_pay) else { break };

        let Simulation { model, world, .. } = simulation;
        Stock::ALL
            .into_iter()
            .for_each(|stock| world.spend(mother, stock, Flow::BirthCost, costs[stock as usize]));
        if number == 0 {
            actions::charge(model, world, mother, Act::Breed);
        }
        world.tallies[kind].born += 1;
        let child = arrival::add(
            simulation,
            kind,
            spot,
            &Newcomer { age: Some(0), stocks, ..Newcomer::default() },
            descent,
        );
        packs::adopt(&simulation.model, &mut simulation.world, Place::new(kind, child), descent);
    }
    true
}

/// Where a newborn goes. With one thing to a cell that is a random free cell of its home, if any is in range.
fn nest(simulation: &Simulation, mother: Place, draws: &mut Draws) -> Option<Vec2> {
    let Simulation { model, ground, world, .. } = simulation;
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
