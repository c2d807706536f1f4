//! Interventions: releases, culls, catastrophes, a rising sea and changes of rules, at set times or on demand.

use std::sync::Arc;

use glam::Vec2;

use super::flood;
use super::simulation::Simulation;
use crate::core::{KeyedRng, Purpose, RowRef};
use crate::mechanisms::shared::arrivals::{Arrivals, find_arrival_spot, find_home_spot, find_patch_spot};
use crate::mechanisms::shared::sowing;
use crate::model::{Cause, Command, Form, Model, Newcomer, Quota, Selection};
use crate::space::Ground;
use crate::state::{Animals, Atlas, Carried, Descent, Indexes, PatchFacts, Target, World, age_of};

const COMMAND: Purpose = Purpose(23);

impl Simulation {
    /// Carries out a command between two ticks. Returns the number that came or died, and leaves their records
    /// in [`Self::events`]. To repeat a run, give the same commands after the same ticks, in the same order.
    ///
    /// # Panics
    /// In the [middle of a tick](Self::is_mid_tick).
    pub fn intervene(&mut self, command: &Command) -> u64 {
        assert!(!self.is_mid_tick(), "a command cannot be given in the middle of a tick");
        self.world.accounts.events.iter_mut().for_each(|events| events.clear());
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
            let (repeats, chance) =
                (self.model.schedule[entry].repeats_at(tick), self.model.schedule[entry].chance);
            let rngs = std::iter::successors(Some(self.world.rng(COMMAND).of(entry as u64)), |rng| {
                Some(rng.of(u64::MAX))
            });
            let mut rngs =
                rngs.take(repeats as usize).filter(|rng| rng.of(1).draws(0).chance(chance)).peekable();
            if rngs.peek().is_some() {
                let animals = self.carry_out(&self.model.schedule[entry].command.clone(), rngs);
                self.world
                    .accounts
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
        if matches!(command, Command::RaiseSea(_) | Command::Change(_) | Command::Replace(_)) {
            forget_fixed_layers(model, world, indexes);
        }
        self.note_turns();
        self.each_mechanism(|mechanism, context, _| mechanism.survey(context));
        self.welcome();
        self.each_mechanism(|mechanism, context, _| mechanism.settle(context));
        affected
    }

    /// Adds an animal between ticks. Returns its id, or `None` if it cannot stand there or the world is full.
    pub fn release(&mut self, species: usize, newcomer: &Newcomer) -> Option<u64> {
        let Self { model, ground, world, arrivals, .. } = self;
        let mut draws = world
            .rng(Purpose::PLACEMENT)
            .of(species as u64)
            .draws(world.accounts.tallies.get(species)?.ever_lived());
        let spot =
            newcomer.position.or_else(|| find_home_spot(model, ground, world, species, None, &mut draws))?;
        let id = arrivals.admit(
            &mut world.population(model, ground, species),
            spot,
            (Descent::Released, newcomer),
        );
        self.welcome();
        id
    }

    /// Adds a plant or a material. Returns its id, or `None` if the kind is neither or there is no room there.
    pub fn sow(&mut self, kind: usize, position: Vec2) -> Option<u64> {
        sowing::sow(&mut self.world.food_web(&self.model), &self.ground, kind, position)
    }
}

/// What a command can change. Unlike a mechanism, it can change the rules and the ground too.
struct Whole<'a> {
    model: &'a mut Model,
    ground: &'a mut Arc<Ground>,
    world: &'a mut World,
    indexes: &'a mut Indexes,
    arrivals: &'a mut Arrivals,
}

impl Whole<'_> {
    /// Returns the number that came or died.
    fn apply(&mut self, command: &Command, rng: KeyedRng) -> u64 {
        let Self { model, ground, world, indexes, arrivals } = self;
        match *command {
            Command::Release { species, count, area, patch, ref newcomer } => {
                let mut draws = rng.draws(0);
                let released = (0..rounded(count, rng)).map_while(|_| {
                    let spot = find_arrival_spot(
                        (model, ground, world),
                        indexes,
                        (species, patch, area),
                        &mut draws,
                    )?;
                    arrivals.admit(
                        &mut world.population(model, ground, species),
                        spot,
                        (Descent::Released, newcomer),
                    )
                });
                released.count() as u64
            }
            Command::Sow { kind, count, area } => sowing::scatter(
                &mut world.food_web(model),
                ground,
                kind,
                rounded(count, rng),
                area,
                rng.draws(0),
            )
            .into(),
            Command::Move { species, quota, among, to } => {
                let (rows, mut draws) = (
                    choose(&world.animals[species], world.atlas(model, ground, indexes), among, quota, rng),
                    rng.draws(0),
                );
                let moved = rows.into_iter().map_while(|row| {
                    let spot = find_patch_spot(
                        model,
                        world,
                        world.atlas(model, ground, indexes),
                        (species, Some(to)),
                        &mut draws,
                    )?;
                    world.carry(RowRef::new(species, row), spot);
                    Some(())
                });
                let moved = moved.count() as u64;
                indexes.invalidate_all();
                moved
            }
            Command::Cull { species, quota, among } => {
                let rows =
                    choose(&world.animals[species], world.atlas(model, ground, indexes), among, quota, rng);
                rows.iter()
                    .for_each(|&row| world.food_web(model).remove(RowRef::new(species, row), Cause::Cull));
                rows.len() as u64
            }
            Command::Catastrophe { area, patch, ref species, animals, plants } => {
                let place = Selection { area, patch, ..Selection::default() };
                devastate(
                    (model, ground, indexes),
                    world,
                    (place, species.as_deref()),
                    [animals, plants],
                    rng,
                )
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

/// Has the layers that no tick changes worked out again, since they read the ground and the rules.
fn forget_fixed_layers(model: &Model, world: &mut World, indexes: &mut Indexes) {
    let fixed = model.layers.iter().zip(&mut world.layers).filter(|(layer, _)| !layer.changes(&model.layers));
    fixed.for_each(|(_, values)| values.clear());
    indexes.patches = PatchFacts::new(model);
}

fn is_inside(atlas: Atlas, Selection { area, patch, .. }: Selection, point: Vec2) -> bool {
    area.is_none_or(|area| area.contains(atlas.ground.space, point))
        && patch.is_none_or(|patch| atlas.patch_at(patch.layer, point) == patch.number)
}

/// The rows of the living who are selected.
fn selected(animals: &Animals, atlas: Atlas, among: Selection) -> Vec<usize> {
    let is_selected = |&row: &usize| {
        let age = age_of(animals.individuals.born[row], atlas.now) as u32;
        is_inside(atlas, among, animals.position[row])
            && among.sex.is_none_or(|sex| animals.sex(row) == sex)
            && among.ages.is_none_or(|[least, most]| (least..=most).contains(&age))
    };
    animals.living_rows().filter(is_selected).collect()
}

/// A quota of those, at random.
fn choose(animals: &Animals, atlas: Atlas, among: Selection, quota: Quota, rng: KeyedRng) -> Vec<usize> {
    let mut rows = selected(animals, atlas, among);
    rows.sort_unstable_by_key(|&row| rng.rank(animals.id(row)));
    let count = match quota {
        Quota::Count(count) => count,
        Quota::Share(share) => rows.len() as f64 * share,
    };
    rows.truncate(rounded(count, rng) as usize);
    rows
}

fn devastate(
    (model, ground, indexes): (&Model, &Ground, &Indexes),
    world: &mut World,
    (place, victims): (Selection, Option<&[usize]>),
    [animal_risk, plant_risk]: [f32; 2],
    rng: KeyedRng,
) -> u64 {
    let mut killed = 0;
    for kind in (0..model.species.len()).filter(|kind| victims.is_none_or(|own| own.contains(kind))) {
        let is_animal = model.is_animal(kind);
        for row in selected(&world.animals[kind], world.atlas(model, ground, indexes), place) {
            if rng.draws(world.animals[kind].id(row)).chance(if is_animal { animal_risk } else { plant_risk })
            {
                world.food_web(model).kill(RowRef::new(kind, row), Cause::Catastrophe);
                killed += u64::from(is_animal);
            }
        }
    }
    for (kind, item) in model
        .items
        .iter()
        .enumerate()
        .filter(|(_, item)| victims.is_none() && matches!(item.form, Form::Plant | Form::Field))
    {
        for row in 0..world.items[kind].rows() {
            let items = &world.items[kind];
            let is_inside = is_inside(world.atlas(model, ground, indexes), place, items.position[row]);
            match item.form {
                _ if !items.is_present[row] || !is_inside || !rng.draws(items.id[row]).chance(plant_risk) => {
                }
                Form::Field => world.food_web(model).spoil(RowRef::new(kind, row)),
                _ => world.food_web(model).remove_item(RowRef::new(kind, row)),
            }
        }
    }
    killed
}
