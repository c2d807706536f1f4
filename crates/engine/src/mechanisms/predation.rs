//! Strikes. A kill is instant and certain within reach, and each prey dies once, however many reach it.

use crate::animals::Place;
use crate::claims::Claim;
use crate::events::Cause;
use crate::ground::space::{Space, closest_approach};
use crate::mechanisms::carcasses;
use crate::mechanisms::mind::Target;
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::Trait;
use crate::world::World;

/// Whether two animals came within `reach` of each other during this tick's walk.
pub(crate) fn have_met(world: &World, space: Space, [a, b]: [Place; 2], reach: f32) -> bool {
    let (first, second) = (&world.animals[a.kind()], &world.animals[b.kind()]);
    let offset = space.offset(first.position[a.row()], second.position[b.row()]);
    closest_approach(offset, second.step[b.row()] - first.step[a.row()]) <= reach
}

/// All strikes land at once, so an animal that is killed in a tick still makes its own kill.
pub(crate) fn strike(simulation: &mut Simulation) {
    let Simulation { model, ground, world, scratch, events, .. } = simulation;
    let dice = world.dice(Purpose::Strike);
    for (kind, intents) in scratch.intents.iter().enumerate() {
        for &row in intents.iter().flat_map(|intents| &intents.hunters) {
            let hunter = Place::new(kind, row);
            let me = world.individual(model, hunter);
            if let Target::Animal(prey) = me.animals.mind[row].target
                && have_met(world, ground.space, [hunter, prey], me.get(Trait::FoodReach))
            {
                scratch.claims.add(Claim {
                    target: prey,
                    rank: dice.rank(me.id()),
                    claimant: hunter,
                    amount: 1,
                });
            }
        }
    }
    for kill in scratch.claims.settle(|_| 1) {
        let carcass = carcasses::kill(model, world, events, kill.target, Cause::Predation);
        world.animals[kill.claimant.kind()].mind[kill.claimant.row()].target =
            carcass.map_or(Target::None, Target::Item);
    }
}
