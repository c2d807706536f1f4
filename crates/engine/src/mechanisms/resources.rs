//! Items: plants, fields, materials and carcasses. They appear, regrow, decay and turn into one another.

use glam::Vec2;

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::cycle::Cycle;
use crate::ground::area::{Area, find_spot};
use crate::ground::habitat::Zone;
use crate::ledger::{Amount, Flow, Stock};
use crate::mechanisms::movement::Gait;
use crate::random::{Draws, Purpose};
use crate::simulation::{SetupError, Simulation};

/// A kind of thing that has a position and a stock of food, but no genome.
#[derive(Clone, Debug)]
pub struct ItemKind {
    /// For observers only.
    pub name: String,
    /// What it is.
    pub form: Form,
    /// Points that an eater gains for each point that it removes.
    pub food_yield: f32,
    /// The food in a new one. A carcass holds what the animal did.
    pub new_stock: Amount,
    /// Gained per tick.
    pub regrowth: Amount,
    /// Regrowth stops here.
    pub regrows_to: Amount,
    /// Lost per tick. An item that decays to nothing is gone.
    pub decay: Amount,
    /// The kind that then takes its place, which must be no field.
    pub becomes: Option<usize>,
    /// Whether one that is eaten bare stays to regrow. A field's cells must.
    pub survives_grazing: bool,
    /// Animals overlook one that holds less than this.
    pub edible_from: Amount,
    /// Where new ones come from, unless it is a carcass.
    pub supply: Option<Supply>,
}

/// What a kind of item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Single plants.
    Plant,
    /// A plant on every cell of its zone. It takes up no room.
    Field,
    /// Lifeless matter.
    Material,
    /// Dead animals.
    Carcass,
}

/// Where the items of a kind come from.
#[derive(Clone, Debug)]
pub struct Supply {
    /// Where they appear.
    pub zone: Zone,
    /// How many there are at the start. A field has none.
    pub founders: u32,
    /// The part of the world in which the founders lie, if not all of it.
    pub area: Option<Area>,
    /// The share of a field's cells that start full. Each of the rest lacks a uniform whole number of ticks' regrowth.
    pub grown_share: f32,
    /// How new ones appear, if they do.
    pub spawning: Option<Spawning>,
    /// No more appear while there are this many.
    pub limit: u32,
    /// Other kinds that count towards the limit.
    pub shares_limit_with: Vec<usize>,
}

/// New items at uniformly random points.
#[derive(Clone, Copy, Debug)]
pub struct Spawning {
    /// When.
    pub cycle: Cycle,
    /// How many each time. Fractions add up over spawnings.
    pub count: f64,
    /// And this many for each that there is. A fraction is rounded up with that probability.
    pub share: f64,
    /// Ticks for which spawning waits for each one that is eaten up.
    pub delay_per_meal: f64,
    /// When it is refilled to the limit, if ever.
    pub refills: Option<Cycle>,
}

pub(crate) fn found(simulation: &mut Simulation) -> Result<(), SetupError> {
    for kind in 0..simulation.model.items.len() {
        let item = &simulation.model.items[kind];
        let Some(&Supply { founders, area, grown_share, .. }) = item.supply.as_ref() else { continue };
        if item.form == Form::Field {
            lay_field(simulation, kind, grown_share);
        } else if scatter(simulation, kind, founders, area) < founders {
            return Err(SetupError::NoRoom(simulation.model.items[kind].name.clone()));
        }
    }
    Ok(())
}

/// Gives a field one row for each cell, in the terrain's order.
fn lay_field(simulation: &mut Simulation, kind: usize, grown_share: f32) {
    let Simulation { model, ground, world, .. } = simulation;
    let (item, mut draws) = (&model.items[kind], world.dice(Purpose::Spawn).draws(kind as u64));
    let ticks_to_regrow = (item.new_stock as u64).div_ceil(item.regrowth.max(1) as u64);
    for position in (0..ground.terrain.cover.len()).map(|cell| ground.centre_of(cell)) {
        let lacking = if draws.chance(grown_share) { 0 } else { draws.below(ticks_to_regrow) as Amount + 1 };
        let is_open = ground.bed(kind).is_some_and(|bed| bed.is_open(position));
        let stock = if is_open { (item.new_stock - lacking * item.regrowth.max(1)).max(0) } else { 0 };
        let id = world.new_plant_id();
        let row = world.items[kind].add(id, position, stock);
        world.ledger.post(Stock::Food, Flow::Spawn, stock);
        if !is_open {
            world.items[kind].remove(row);
        }
    }
}

pub(crate) fn grow_and_decay(simulation: &mut Simulation) {
    for kind in 0..simulation.model.items.len() {
        regrow(simulation, kind);
        decay(simulation, kind);
    }
    (0..simulation.model.items.len()).for_each(|kind| spawn(simulation, kind));
}

fn regrow(simulation: &mut Simulation, kind: usize) {
    let Simulation { model, world, scratch, .. } = simulation;
    let ItemKind { regrowth, regrows_to, .. } = model.items[kind];
    if regrowth == 0 {
        return;
    }
    let items = &mut world.items[kind];
    let is_present = &items.is_present;
    let totals = for_chunks(
        0..is_present.len(),
        &mut items.stock[..],
        &mut scratch.totals,
        #[inline(always)]
        |rows, stocks, total| {
            let (mut regrown, regrowth, regrows_to) = (0, regrowth, regrows_to);
            for (stock, &is_present) in stocks.iter_mut().zip(&is_present[rows]) {
                let growth = (regrows_to - *stock).min(regrowth).max(0) & -Amount::from(is_present);
                *stock += growth;
                regrown += growth;
            }
            *total = regrown;
        },
    );
    totals.iter().for_each(|&regrown| world.ledger.post(Stock::Food, Flow::Regrowth, regrown));
}

fn decay(simulation: &mut Simulation, kind: usize) {
    let ItemKind { decay, becomes, .. } = simulation.model.items[kind];
    if decay == 0 {
        return;
    }
    let mut lost = 0i128;
    for row in 0..simulation.world.items[kind].rows() {
        let items = &mut simulation.world.items[kind];
        let (loss, position) = (decay.min(items.stock[row]), items.position[row]);
        lost += i128::from(loss);
        if loss > 0 && items.take(row, loss) {
            simulation.world.remove_item(Place::new(kind, row));
            becomes.and_then(|successor| simulation.sow(successor, position));
        }
    }
    simulation.world.ledger.post(Stock::Food, Flow::Decay, -lost);
}

fn spawn(simulation: &mut Simulation, kind: usize) {
    let Simulation { model, world, .. } = simulation;
    let Some(Supply { spawning: Some(spawning), .. }) = model.items[kind].supply else { return };
    let (tick, cycle) = (world.tick, spawning.cycle);
    let count = if spawning.refills.is_some_and(|refills| refills.includes(tick)) {
        u32::MAX
    } else if world.items[kind].delay > 0 || !cycle.includes(tick) {
        0
    } else {
        let total_before = |tick: u32| {
            ((cycle.count_before(tick) - cycle.count_before(1)) as f64 * spawning.count + 1e-9).floor()
        };
        let growth = match cycle.count_in(tick) {
            1 => spawning.share,
            spawnings => libm::pow(1.0 + spawning.share, spawnings as f64) - 1.0,
        };
        let offspring = (f64::from(world.items[kind].count) * growth) as f32;
        let offspring = world.dice(Purpose::Spawn).of(1).draws(kind as u64).round(offspring);
        ((total_before(tick + 1) - total_before(tick)) as u32).saturating_add(offspring)
    };
    world.items[kind].delay = world.items[kind].delay.saturating_sub(1);
    if count > 0 {
        scatter(simulation, kind, count.min(room(simulation, kind)), None);
    }
}

/// How many more of a kind may appear.
pub(crate) fn room(simulation: &Simulation, kind: usize) -> u32 {
    simulation.model.items[kind].supply.as_ref().map_or(0, |supply| {
        let counted = supply.shares_limit_with.iter().chain([&kind]);
        counted.fold(supply.limit, |room, &kind| room.saturating_sub(simulation.world.items[kind].count))
    })
}

/// Returns how many found room.
fn scatter(simulation: &mut Simulation, kind: usize, count: u32, area: Option<Area>) -> u32 {
    let draws = simulation.world.dice(Purpose::Spawn).draws(kind as u64);
    scatter_by(simulation, kind, count, area, draws)
}

pub(crate) fn scatter_by(
    simulation: &mut Simulation,
    kind: usize,
    count: u32,
    area: Option<Area>,
    mut draws: Draws,
) -> u32 {
    // Where any animal steps from cell to cell, items lie where it can stand.
    let is_centred = simulation.model.one_per_cell
        || simulation.model.species.iter().any(|species| species.movement.gait != Gait::Glide);
    let sown = (0..count).map_while(|_| {
        let spot = find_spot(
            simulation.ground.bed(kind)?,
            &simulation.world.occupancy,
            area,
            is_centred,
            &mut draws,
        )?;
        simulation.sow(kind, spot)
    });
    sown.count() as u32
}

impl Simulation {
    /// Whether a plant or a material could be put somewhere in an area, or anywhere.
    pub fn has_bed_in(&self, kind: usize, area: Option<Area>) -> bool {
        let mut draws = self.world.dice(Purpose::Placement).draws(kind as u64);
        self.ground
            .bed(kind)
            .and_then(|bed| find_spot(bed, &self.world.occupancy, area, false, &mut draws))
            .is_some()
    }

    /// Adds a plant or a material. Returns its id, or `None` if the kind is neither or there is no room there.
    pub fn sow(&mut self, kind: usize, position: Vec2) -> Option<u64> {
        let item = self.model.items.get(kind).filter(|item| item.form != Form::Field)?;
        let bed = self.ground.bed(kind).filter(|bed| bed.is_open(position))?;
        let spot = if self.model.one_per_cell { bed.centre_of(bed.cell_of(position)) } else { position };
        self.world.occupancy.is_free(spot).then(|| {
            let id = self.world.new_plant_id();
            self.world.add_item(kind, id, spot, item.new_stock);
            self.world.ledger.post(Stock::Food, Flow::Spawn, item.new_stock);
            id
        })
    }
}
