//! Interventions: releases, culls, catastrophes, a rising sea and changes of rules, at set times or on demand.

use crate::animals::{Place, Sex};
use crate::cycle::Cycle;
use crate::events::{Carried, Cause};
use crate::ground::area::Area;
use crate::ledger::{Flow, Stock};
use crate::mechanisms::arrival::{self, Descent, Newcomer};
use crate::mechanisms::mind::Target;
use crate::mechanisms::resources::Form;
use crate::mechanisms::{carcasses, flood, packs, resources, tapes};
use crate::model::Model;
use crate::phenotypes;
use crate::random::{Dice, Purpose};
use crate::simulation::Simulation;

/// The most times that one scheduled command is carried out between two ticks.
pub const MAX_REPEATS: u64 = 1000;

/// A command with its times.
#[derive(Clone, Debug)]
pub struct Scheduled {
    /// For observers only.
    pub name: String,
    /// It is carried out when this many ticks have been completed, before the next.
    pub cycle: Cycle,
    /// How often that happens in all. [`u64::MAX`] is without end.
    pub times: u64,
    /// What happens.
    pub command: Command,
}

impl Scheduled {
    /// Whether it will be carried out at this tick or later.
    pub fn is_to_come(&self, tick: u32) -> bool {
        self.cycle.count_before(tick) < self.times
    }

    /// The ticks that have been completed when it is first carried out.
    pub fn first_tick(&self) -> u32 {
        self.cycle.offset.round() as u32
    }

    fn repeats_at(&self, tick: u32) -> u64 {
        let [before, after] = [tick, tick + 1].map(|tick| self.cycle.count_before(tick).min(self.times));
        (after - before).min(MAX_REPEATS)
    }
}

/// How many of a group. A fraction of an animal is taken with that probability.
#[derive(Clone, Copy, Debug)]
pub enum Quota {
    /// This many, or all if there are fewer.
    Count(f64),
    /// This share.
    Share(f64),
}

/// Something done to the world from outside.
#[derive(Clone, Debug)]
pub enum Command {
    /// Adds animals at random points of their home, as far as there is room.
    Release {
        /// Its position in the model.
        species: usize,
        /// How many. A fraction is rounded up with that probability.
        count: f64,
        /// Where, if not anywhere.
        area: Option<Area>,
        /// What they are like.
        newcomer: Newcomer,
    },
    /// Adds plants or materials at random points of their zone, as far as there is room, whatever their limit.
    Sow {
        /// Its position in the model's items. It must be no field or carcass.
        kind: usize,
        /// How many. A fraction is rounded up with that probability.
        count: f64,
        /// Where, if not anywhere.
        area: Option<Area>,
    },
    /// Takes away animals chosen at random. They leave no carcass.
    Cull {
        /// Its position in the model.
        species: usize,
        /// How many of those that fit the rest.
        quota: Quota,
        /// Where, if not anywhere.
        area: Option<Area>,
        /// Which sex, if not both.
        sex: Option<Sex>,
    },
    /// Kills, and destroys plants. Carcasses are left.
    Catastrophe {
        /// Where, if not everywhere.
        area: Option<Area>,
        /// The probability that an animal there dies.
        animals: f32,
        /// The probability that a plant there is destroyed, or a cell of a field is bared.
        plants: f32,
    },
    /// Raises the sea by this many world units. It floods only what it can reach.
    RaiseSea(f32),
    /// Switches rules. For each of the model's variants, this gives the one that follows it.
    Change(Vec<u32>),
    /// Puts other rules in force, with their own schedule. They must have the shape of the present ones.
    Replace(Box<Model>),
}

impl Command {
    /// The name of the species or item that it is aimed at, if it is aimed at one.
    pub fn subject<'a>(&self, model: &'a Model) -> Option<&'a str> {
        match *self {
            Self::Release { species, .. } | Self::Cull { species, .. } => Some(&model.species[species].name),
            Self::Sow { kind, .. } => Some(&model.items[kind].name),
            _ => None,
        }
    }

    /// The word used in tables.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Release { .. } | Self::Sow { .. } => "release",
            Self::Cull { .. } => "cull",
            Self::Catastrophe { .. } => "catastrophe",
            Self::RaiseSea(_) => "raise_sea",
            Self::Change(_) | Self::Replace(_) => "set",
        }
    }
}

impl Simulation {
    /// Carries out a command between two ticks. Returns the number that came or died, and leaves their records
    /// in [`Self::events`]. To repeat a run, give the same commands after the same ticks, in the same order.
    ///
    /// # Panics
    /// In the [middle of a tick](Self::is_mid_tick).
    pub fn intervene(&mut self, command: &Command) -> u64 {
        assert!(!self.is_mid_tick(), "a command cannot be given in the middle of a tick");
        self.events.iter_mut().for_each(|events| events.clear());
        self.world.interventions += 1;
        // Counted down from the top, so as never to share dice with an entry of the schedule.
        let dice = self.world.dice(Purpose::Command).of(u64::MAX - u64::from(self.world.interventions));
        let affected = apply(self, command, dice);
        packs::recount(self);
        self.note_extremes();
        affected
    }
}

pub(crate) fn apply_due(simulation: &mut Simulation) {
    let tick = simulation.world.tick;
    for entry in 0..simulation.model.schedule.len() {
        let repeats = simulation.model.schedule[entry].repeats_at(tick);
        if repeats > 0 {
            let command = simulation.model.schedule[entry].command.clone();
            let first = simulation.world.dice(Purpose::Command).of(entry as u64);
            let dice = std::iter::successors(Some(first), |dice| Some(dice.of(u64::MAX)));
            let animals = dice.take(repeats as usize).map(|dice| apply(simulation, &command, dice)).sum();
            simulation
                .events
                .iter_mut()
                .for_each(|events| events.commands.push(Carried { entry, tick, animals }));
            packs::recount(simulation);
        }
    }
}

/// Returns the number that came or died.
fn apply(simulation: &mut Simulation, command: &Command, dice: Dice) -> u64 {
    match *command {
        Command::Release { species, count, area, ref newcomer } => {
            let mut draws = dice.draws(0);
            let released = (0..whole(count, dice)).map_while(|_| {
                let spot = arrival::find_home_spot(simulation, species, area, &mut draws)?;
                arrival::admit(simulation, species, spot, newcomer, Descent::Released)
            });
            released.count() as u64
        }
        Command::Cull { species, quota, area, sex } => cull(simulation, species, quota, area, sex, dice),
        Command::Catastrophe { area, animals, plants } => {
            devastate(simulation, area, [animals, plants], dice)
        }
        Command::RaiseSea(rise) => flood::raise_sea(simulation, rise),
        Command::Sow { kind, count, area } => {
            resources::scatter_by(simulation, kind, whole(count, dice), area, dice.draws(0)).into()
        }
        Command::Change(ref successors) => {
            simulation.world.variant = successors[simulation.world.variant as usize];
            change_rules(simulation, None)
        }
        Command::Replace(ref model) => change_rules(simulation, Some(model)),
    }
}

/// Rounds by chance, so that small numbers are right on average.
fn whole(count: f64, dice: Dice) -> u32 {
    dice.of(0).draws(0).round(count)
}

fn change_rules(simulation: &mut Simulation, replacement: Option<&Model>) -> u64 {
    let Simulation { model, world, standard_tapes, .. } = simulation;
    let minds: Vec<_> = model.species.iter().map(|species| species.mind.clone()).collect();
    if let Some(replacement) = replacement {
        model.clone_from(replacement);
    }
    model.adopt(world.variant);
    phenotypes::express_all(model, world);
    *standard_tapes = tapes::standards(model, world.seed);
    // Only those whose rules were rewritten drop what they are doing.
    for ((species, before), animals) in model.species.iter().zip(minds).zip(&mut world.animals) {
        animals.focus.iter_mut().filter(|_| species.mind != before).for_each(|focus| {
            focus.finish();
            focus.target = Target::None;
        });
    }
    0
}

/// The living of a species within an area.
fn inside(simulation: &Simulation, kind: usize, area: Option<Area>) -> Vec<usize> {
    let (animals, space) = (&simulation.world.animals[kind], simulation.ground.space);
    animals
        .living_rows()
        .filter(|&row| area.is_none_or(|area| area.contains(space, animals.position[row])))
        .collect()
}

fn cull(
    simulation: &mut Simulation,
    kind: usize,
    quota: Quota,
    area: Option<Area>,
    sex: Option<Sex>,
    dice: Dice,
) -> u64 {
    let mut rows = inside(simulation, kind, area);
    let Simulation { model, world, events, .. } = simulation;
    let animals = &world.animals[kind];
    rows.retain(|&row| sex.is_none_or(|sex| animals.sex(row) == sex));
    rows.sort_unstable_by_key(|&row| dice.rank(animals.id[row]));
    let count = match quota {
        Quota::Count(count) => count,
        Quota::Share(share) => rows.len() as f64 * share,
    };
    rows.truncate(whole(count, dice) as usize);
    for &row in &rows {
        let body = carcasses::end_life(model, world, events, Place::new(kind, row), Cause::Cull);
        world.ledger.post(Stock::Food, Flow::Decay, -body);
    }
    rows.len() as u64
}

fn devastate(
    simulation: &mut Simulation,
    area: Option<Area>,
    [animal_risk, plant_risk]: [f32; 2],
    dice: Dice,
) -> u64 {
    let mut killed = 0;
    for kind in 0..simulation.model.species.len() {
        let rows = inside(simulation, kind, area);
        let Simulation { model, world, events, .. } = simulation;
        let is_plant = model.species[kind].is_plant;
        for row in rows {
            if dice.draws(world.animals[kind].id[row]).chance(if is_plant { plant_risk } else { animal_risk })
            {
                carcasses::kill(model, world, events, Place::new(kind, row), Cause::Catastrophe);
                killed += u64::from(!is_plant);
            }
        }
    }
    let Simulation { model, ground, world, .. } = simulation;
    for (kind, item) in
        model.items.iter().enumerate().filter(|(_, item)| matches!(item.form, Form::Plant | Form::Field))
    {
        for row in 0..world.items[kind].rows() {
            let items = &mut world.items[kind];
            let is_inside = area.is_none_or(|area| area.contains(ground.space, items.position[row]));
            if !items.is_present[row] || !is_inside || !dice.draws(items.id[row]).chance(plant_risk) {
                continue;
            }
            if item.form == Form::Field {
                world.ledger.post(Stock::Food, Flow::Decay, -std::mem::take(&mut items.stock[row]));
            } else {
                world.remove_item(Place::new(kind, row));
            }
        }
    }
    killed
}
