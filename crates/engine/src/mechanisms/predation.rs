//! Strikes. Prey without health dies at the first; each prey dies once, however many reach it.

use crate::animals::{Flags, Place};
use crate::claims::{Claim, Claims};
use crate::events::{Cause, Events};
use crate::ground::Ground;
use crate::ground::space::closest_approach;
use crate::ledger::amount;
use crate::mechanisms::actions::{self, Act};
use crate::mechanisms::mind::Target;
use crate::mechanisms::{carcasses, feeding, movement};
use crate::model::Model;
use crate::random::{Dice, Purpose};
use crate::rounds::{Round, Turns};
use crate::simulation::Simulation;
use crate::traits::{Individual, Trait};
use crate::world::World;

/// An animal's latest move, if it moves while others do. With other turns it stands still during theirs.
#[inline]
fn simultaneous_step(model: &Model, world: &World, animal: Place) -> glam::Vec2 {
    if model.turns == Turns::Together {
        world.animals[animal.kind()].step[animal.row()]
    } else {
        glam::Vec2::ZERO
    }
}

/// The least distance between an animal and a target during this round's walk.
pub(crate) fn least_distance(
    model: &Model,
    ground: &Ground,
    world: &World,
    animal: Place,
    target: Target,
) -> f32 {
    let (position, step) = match target {
        Target::Animal(other) => {
            (world.animals[other.kind()].position[other.row()], simultaneous_step(model, world, other))
        }
        Target::Item(item) => (world.items[item.kind()].position[item.row()], glam::Vec2::ZERO),
        Target::None => return f32::INFINITY,
    };
    let own = &world.animals[animal.kind()];
    closest_approach(ground.space.offset(own.position[animal.row()], position), step - own.step[animal.row()])
}

/// A hunter watches its prey all through a tick, so its run ends as near as it can to where the prey's has. Otherwise
/// prey that covers more than the hunter's reach in a tick would escape by the length of the tick alone.
pub(crate) fn follow_prey(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, scratch, indexes, .. } = simulation;
    for kind in round.kinds() {
        for &(row, prey) in scratch.intents[kind].iter().flat_map(|intents| &intents.chasers) {
            let me = world.individual(model, Place::new(kind, row));
            let start = ground.space.wrap(me.position() - me.animals.step[row]);
            let gap = ground.space.offset(start, world.animals[prey.kind()].position[prey.row()]);
            let (run, habitat) = (
                gap.clamp_length_max(me.get(Trait::Speed)),
                movement::habitat_of(ground, me, kind, me.position()),
            );
            let end = ground.space.wrap(start + run);
            if habitat.is_open(start)
                && habitat.is_clear(start, start + run)
                && habitat.admits(me.position(), end)
            {
                scratch.swerves.push((Place::new(kind, row), end, run));
            }
        }
    }
    for (hunter, end, run) in scratch.swerves.drain(..) {
        let (animals, row) = (&mut world.animals[hunter.kind()], hunter.row());
        (animals.position[row], animals.step[row]) = (end, run);
        animals.heading[row] = run.normalize_or(animals.heading[row]);
        indexes.animals[hunter.kind()].invalidate();
    }
}

pub(crate) fn strike(simulation: &mut Simulation, round: &Round) {
    if round
        .kinds()
        .flat_map(|kind| &simulation.scratch.intents[kind])
        .all(|intents| intents.hunters.is_empty())
    {
        return;
    }
    let mut claims = std::mem::take(&mut simulation.scratch.claims);
    let Simulation { model, ground, world, scratch, .. } = &*simulation;
    for kind in round.kinds() {
        for &(row, prey) in scratch.intents[kind].iter().flat_map(|intents| &intents.hunters) {
            let (hunter, me) = (Place::new(kind, row), world.individual(model, Place::new(kind, row)));
            if least_distance(model, ground, world, hunter, Target::Animal(prey))
                <= actions::range(me, Act::Attack)[1]
                && actions::is_allowed(model, ground, me.position(), Act::Attack)
            {
                claims.add(claim_on(model, world.dice(Purpose::Strike), kind, me, prey));
            }
        }
    }
    let Simulation { model, world, events, .. } = simulation;
    land_strikes(model, world, events, &mut claims);
    simulation.scratch.claims = claims;
}

/// A claim on the health of prey or, if it has none, on its life.
#[inline]
pub(crate) fn claim_on(model: &Model, dice: Dice, kind: usize, me: Individual, prey: Place) -> Claim {
    let harm = || amount(me.get(Trait::Damage) * me.species.actions.blows_per_strike);
    let amount = if model.species[prey.kind()].has_health { harm() } else { 1 };
    Claim { target: prey, rank: dice.rank(me.id()), claimant: Place::new(kind, me.row), amount }
}

/// All strikes land at once, so an animal that is killed in a round still makes its own kill.
pub(crate) fn land_strikes(
    model: &Model,
    world: &mut World,
    events: &mut Option<Events>,
    claims: &mut Claims,
) {
    // Death comes below zero, so it takes the smallest amount more than the prey has.
    let to_kill = |world: &World, prey: Place| {
        world.animals[prey.kind()].health.get(prey.row()).map_or(0, |&health| amount(health)) + 1
    };
    let strikes = claims.settle(|prey| to_kill(world, prey));
    for blows in strikes.lists().flat_map(|list| list.chunk_by(|a, b| a.target == b.target)) {
        let (prey, harm) = (blows[0].target, blows.iter().map(|blow| blow.amount).sum::<i64>());
        for blow in blows {
            actions::charge(model, world, blow.claimant, Act::Attack);
            let flags = &mut world.animals[blow.claimant.kind()].flags[blow.claimant.row()];
            *flags = flags.with(Flags::FED, true);
        }
        let (left, killer) = (to_kill(world, prey) - 1 - harm, blows[blows.len() - 1].claimant);
        if left >= 0 {
            world.animals[prey.kind()].health[prey.row()] = crate::ledger::points(left) as f32;
        } else if model.species[killer.kind()].diet.swallows
            && world.animals[killer.kind()].is_alive(killer.row())
        {
            let food = carcasses::end_life(model, world, events, prey, Cause::Predation);
            let food_yield = model.species[prey.kind()]
                .carcass
                .map_or(1.0, |carcass| model.items[carcass.kind].food_yield);
            feeding::digest(model, world, killer, food, food_yield);
        } else {
            let carcass = carcasses::kill(model, world, events, prey, Cause::Predation);
            let target = &mut world.animals[killer.kind()].focus[killer.row()].target;
            if *target == Target::Animal(prey) {
                *target = carcass.map_or(Target::None, Target::Item);
            }
        }
    }
}
