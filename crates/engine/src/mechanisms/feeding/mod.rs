//! Eating, hunting and drinking.
//!
//! An animal comes to its food by seeking it, or by passing it on the move. Either way it makes a bid, and all food
//! reaches the meters through the same [meals](meals::Meals).

mod meals;
mod on_the_move;
mod pursuit;
mod seeking;

use meals::Meals;
use on_the_move::Grazers;
use pursuit::Chases;
pub(super) use seeking::{prefetch_targets, seek_food, seek_water};

use super::shared::{Context, Intents, Mechanism};
use crate::model::{InPassing, Species};
use crate::state::Round;

#[derive(Debug, Default)]
pub(crate) struct Stages {
    meals: Meals,
    chases: Chases,
    grazers: Grazers,
}

impl Mechanism for Stages {
    fn takes_turns(&self, species: &Species) -> bool {
        !species.mind.is_empty() || species.diet.in_passing != InPassing::Nothing
    }
    fn plan(&mut self, Context { model, world, .. }: Context, round: &Round) {
        self.grazers.note_the_free(model, world, round);
    }

    fn act(&mut self, Context { model, ground, world, indexes, intents }: Context, round: &Round) {
        // Where creatures act one by one, most rounds have none of these.
        let any = |intents: &[Vec<Intents>], test: fn(&Intents) -> bool| {
            round.kinds().any(|kind| intents[kind].iter().any(test))
        };
        let (mut web, minds) = world.food_web_and_minds(model);
        if any(intents, |own| !own.hunters.is_empty() || !own.chasers.is_empty()) {
            self.chases.follow_prey(model, ground, web.animals, indexes, (round, intents), web.tick);
            pursuit::strike((&mut web, minds), ground, (round, intents), &mut self.meals);
        }
        if any(intents, |own| !own.eaters.is_empty()) {
            pursuit::bite((&mut web, minds), ground, (round, intents), &mut self.meals);
        }
        self.grazers.feed(model, ground, world, indexes, round, &mut self.meals);
        if any(intents, |own| !own.drinkers.is_empty()) {
            let (mut web, minds) = world.food_web_and_minds(model);
            for (kind, rows) in round.parts.iter().cloned() {
                meals::drink(&mut web, &mut minds[kind].focus, (kind, rows), &mut intents[kind]);
            }
        }
    }
}
