//! Interventions: releases, culls, catastrophes, a rising sea and changes of rules, at set times or on demand.

use glam::Vec2;

use super::flood;
use super::simulation::Simulation;
use crate::core::{KeyedRng, Purpose, RowRef};
use crate::mechanisms::shared::arrivals::{Arrivals, find_home_spot};
use crate::mechanisms::shared::{deaths, sowing};
use crate::model::{Cause, Command, Form, Model, Newcomer, Quota, Sex};
use crate::space::{Area, Ground, Space};
use crate::state::{Animals, Carried, Descent, Indexes, Target, World};

const COMMAND: Purpose = Purpose(23);

impl Simulation {
    /// Carries out a command between two ticks. Returns the number that came or died, and leaves their records
    /// in [`Self::events`]. To repeat a run, give the same commands after the same ticks, in the same order.
    ///
    /// # Panics
    /// In the [middle of a tick](Self::is_mid_tick).
    pub fn intervene(&mut self, command: &Command) -> u64 {
        assert!(!self.is_mid_tick(), "a command cannot be given in the middle of a tick");
        self.world.events.iter_mut().for_each(|events| events.clear());
        self.world.interventions += 1;
        // Counted down from the top, so as never to share draws with an entry of the schedule.
        let rng = self.world.rng(COMMAND).of(u64::MAX - u64::from(self.world.interventions));
        let affected = self.carry_out(command, [rng]);
        self.world.note_extremes(&self.model);
        affected
    }

    pub(super) fn carry_out_due_commands(&mut self) {
        let tick = self.world.tick;
        for entry in 0..self.model.schedule.len() {
            let repeats = self.model.schedule[entry].repeats_at(tick);
            if repeats > 0 {
                let (command, first) =
                    (self.model.schedule[entry].command.clone(), self.world.rng(COMMAND).of(entry as u64));
                let rngs = std::iter::successors(Some(first), |rng| Some(rng.of(u64::MAX)));
                let animals = self.carry_out(&command, rngs.take(repeats as usize));
                self.world
                    .events
                    .iter_mut()
                    .for_each(|events| events.commands.push(Carried { entry, tick, animals }));
            }
        }
    }

    /// Once for each source of draws.
    fn carry_out(&mut self, command: &Command, rngs: impl IntoIterator<Item = KeyedRng>) -> u64 {
        let (Self { model, ground, world, indexes, arrivals, stopwatch, .. }, mut affected) = (&mut *self, 0);
        let mut whole = Whole { model, ground, world, indexes, arrivals };
        stopwatch.time("commands", || affected = rngs.into_iter().map(|rng| whole.apply(command, rng)).sum());
        self.each_mechanism(|mechanism, context, _| mechanism.survey(context));
        self.welcome();
        self.each_mechanism(|mechanism, context, _| mechanism.settle(context));
        affected
    }

    /// Adds an animal between ticks. Returns its id, or `None` if it cannot stand there or the world is full.
    pub fn release(&mut self, species: usize, newcomer: &Newcomer) -> Option<u64> {
        let Self { model, ground, world, arrivals, .. } = self;
        let mut draws =
            world.rng(Purpose::PLACEMENT).of(species as u64).draws(world.tallies.get(species)?.ever_lived());
        let spot =
            newcomer.position.or_else(|| find_home_spot(model, ground, world, species, None, &mut draws))?;
        let id = arrivals.admit(model, ground, world, species, spot, (Descent::Released, newcomer));
        self.welcome();
        id
    }

    /// Adds a plant or a material. Returns its id, or `None` if the kind is neither or there is no room there.
    pub fn sow(&mut self, kind: usize, position: Vec2) -> Option<u64> {
        sowing::sow(&self.model, &self.ground, &mut self.world, kind, position)
    }
}

/// What a command can change. Unlike a mechanism, it can change the rules and the ground too.
struct Whole<'a> {
    model: &'a mut Model,
    ground: &'a mut Ground,
    world: &'a mut World,
    indexes: &'a mut Indexes,
    arrivals: &'a mut Arrivals,
}

impl Whole<'_> {
    /// Returns the number that came or died.
    fn apply(&mut self, command: &Command, rng: KeyedRng) -> u64 {
        let Self { model, ground, world, indexes, arrivals } = self;
        match *command {
            Command::Release { species, count, area, ref newcomer } => {
                let mut draws = rng.draws(0);
                let released = (0..rounded(count, rng)).map_while(|_| {
                    let spot = find_home_spot(model, ground, world, species, area, &mut draws)?;
                    arrivals.admit(model, ground, world, species, spot, (Descent::Released, newcomer))
                });
                released.count() as u64
            }
            Command::Sow { kind, count, area } => {
                sowing::scatter(model, ground, world, kind, rounded(count, rng), area, rng.draws(0)).into()
            }
            Command::Cull { species, quota, area, sex } => {
                let rows = choose(&world.animals[species], ground.space, (area, sex), quota, rng);
                rows.iter()
                    .for_each(|&row| deaths::remove(model, world, RowRef::new(species, row), Cause::Cull));
                rows.len() as u64
            }
            Command::Catastrophe { area, animals, plants } => {
                devastate(model, ground.space, world, area, [animals, plants], rng)
            }
            Command::RaiseSea(rise) => flood::raise_sea(model, ground, world, indexes, rise),
            Command::Change(ref successors) => {
                world.variant = successors[world.variant as usize];
                change_rules(model, world, None)
            }
            Command::Replace(ref replacement) => change_rules(model, world, Some(replacement)),
        }
    }
}

/// Rounds by chance, so that small numbers are right on average.
fn rounded(count: f64, rng: KeyedRng) -> u32 {
    rng.of(0).draws(0).round(count)
}

fn change_rules(model: &mut Model, world: &mut World, replacement: Option<&Model>) -> u64 {
    let rules: Vec<_> = model.species.iter().map(|species| species.mind.clone()).collect();
    if let Some(replacement) = replacement {
        model.clone_from(replacement);
    }
    model.adopt(world.variant);
    world.adopt(model);
    // Only those whose rules were rewritten drop what they are doing.
    for ((species, before), minds) in model.species.iter().zip(rules).zip(&mut world.minds) {
        let is_rewritten = species.mind != before;
        for focus in minds.focus.iter_mut().filter(|_| is_rewritten) {
            focus.finish();
            focus.target = Target::None;
        }
    }
    0
}

/// The living of a species within an area.
fn inside(animals: &Animals, space: Space, area: Option<Area>) -> Vec<usize> {
    animals
        .living_rows()
        .filter(|&row| area.is_none_or(|area| area.contains(space, animals.position[row])))
        .collect()
}

/// A quota of those who are in an area and of a sex, at random.
fn choose(
    animals: &Animals,
    space: Space,
    (area, sex): (Option<Area>, Option<Sex>),
    quota: Quota,
    rng: KeyedRng,
) -> Vec<usize> {
    let mut rows = inside(animals, space, area);
    rows.retain(|&row| sex.is_none_or(|sex| animals.sex(row) == sex));
    rows.sort_unstable_by_key(|&row| rng.rank(animals.id(row)));
    let count = match quota {
        Quota::Count(count) => count,
        Quota::Share(share) => rows.len() as f64 * share,
    };
    rows.truncate(rounded(count, rng) as usize);
    rows
}

fn devastate(
    model: &Model,
    space: Space,
    world: &mut World,
    area: Option<Area>,
    [animal_risk, plant_risk]: [f32; 2],
    rng: KeyedRng,
) -> u64 {
    let mut killed = 0;
    for kind in 0..model.species.len() {
        let is_animal = model.is_animal(kind);
        for row in inside(&world.animals[kind], space, area) {
            if rng.draws(world.animals[kind].id(row)).chance(if is_animal { animal_risk } else { plant_risk })
            {
                deaths::kill(model, world, RowRef::new(kind, row), Cause::Catastrophe);
                killed += u64::from(is_animal);
            }
        }
    }
    for (kind, item) in
        model.items.iter().enumerate().filter(|(_, item)| matches!(item.form, Form::Plant | Form::Field))
    {
        for row in 0..world.items[kind].rows() {
            let items = &world.items[kind];
            let is_inside = area.is_none_or(|area| area.contains(space, items.position[row]));
            match item.form {
                _ if !items.is_present[row] || !is_inside || !rng.draws(items.id[row]).chance(plant_risk) => {
                }
                Form::Field => world.spoil(RowRef::new(kind, row)),
                _ => world.remove_item(RowRef::new(kind, row)),
            }
        }
    }
    killed
}
