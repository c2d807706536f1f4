//! Breeding in couples: courtship, mating, pregnancy and litters.
//!
//! A ready female picks any ready male in sight except her son, and he accepts up to his number of partners.
//! They walk to each other and stand for the mating time; then she conceives, and holds his genes. A male
//! with several partners goes on until none is left, and only then is his rest felt.
//!
//! Agreeing takes no time. A proposal is made at the start of a tick and answered at its end, so every act is dated
//! from the start of the tick in which the couple are found to have met.

mod columns;
mod couples;
mod courtship;
mod pairing;
mod sires;
mod views;

use columns::Breeders;
pub use columns::{Mating, MatingState};
use couples::Couples;
pub(super) use courtship::court;
use pairing::Pairing;

use super::shared::births::Births;
use super::shared::{Context, Mechanism};
use crate::model::Species;
use crate::state::{Attribute, OwnColumns, Population, Round};

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// By species.
    pairings: Vec<Pairing>,
    births: Births,
}

impl Mechanism for Stages {
    fn columns(&self, species: &Species) -> Option<Box<dyn OwnColumns>> {
        species.has::<Mating>().then(|| Box::new(Breeders::new(species)) as _)
    }

    fn attributes(&self) -> Vec<Attribute> {
        views::attributes()
    }

    fn found(&mut self, Context { model, ground, world, .. }: Context) {
        for kind in 0..model.species.len() {
            Couples::of(world.population(model, ground, kind))
                .iter_mut()
                .for_each(Couples::start_pregnancies);
        }
    }

    fn takes_turns(&self, species: &Species) -> bool {
        species.has::<Mating>()
    }

    fn act(&mut self, Context { model, ground, world, intents, .. }: Context, round: &Round) {
        self.pairings.resize_with(model.species.len(), Pairing::default);
        for (kind, rows) in round.parts.iter().cloned() {
            if let Some(mut couples) = Couples::of(world.population(model, ground, kind)) {
                self.pairings[kind].note_proposals(&intents[kind]);
                self.pairings[kind].review_bodies(&mut couples, round, rows, &mut self.births);
            }
        }
        self.births.deliver(model, ground, world, end_pregnancies);
    }

    /// These matters take two, so they wait until both have had their turn.
    fn end_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        for (kind, pairing) in self.pairings.iter_mut().enumerate() {
            pairing.pair(model, ground, world, indexes, kind, &mut self.births);
        }
        self.births.deliver(model, ground, world, end_pregnancies);
    }
}

fn end_pregnancies(population: Population, mothers: &mut dyn Iterator<Item = usize>) {
    if let Some(mut couples) = Couples::of(population) {
        mothers.for_each(|row| couples.end_pregnancy(row));
    }
}
