//! One index for each species and kind of item, brought up to date only when somebody is about to look.
//!
//! An index may still list what has died or gone, so those who search check that themselves.

use glam::Vec2;

use crate::animals::{Animals, Flags, Place, Sex};
use crate::ground::index::Index;
use crate::ground::lookout::Lookout;
use crate::ground::space::Space;
use crate::ground::tenants::Tenants;
use crate::model::Model;
use crate::rounds::Turns;
use crate::world::World;

/// With one animal to a round, this many may be out of place in an index before it is rebuilt.
const MAX_STRAYS: usize = 24;

#[derive(Debug)]
pub(crate) struct Indexes {
    pub animals: Vec<Index>,
    pub items: Vec<Index>,
    /// The ready males of the species that is pairing.
    pub suitors: Index,
    /// On the enemies of the species that is deciding.
    pub lookout: Lookout,
    /// By species.
    pub tenants: Vec<Tenants>,
    max_strays: usize,
}

impl Indexes {
    pub fn new(model: &Model, space: Space) -> Self {
        Self {
            animals: vec![Index::new(space); model.species.len()],
            items: vec![Index::new(space); model.items.len()],
            suitors: Index::new(space),
            lookout: Lookout::default(),
            tenants: model.species.iter().map(|_| Tenants::default()).collect(),
            max_strays: if model.turns == Turns::OneByOne { MAX_STRAYS } else { 0 },
        }
    }

    pub fn refresh_animals(&mut self, world: &World, kinds: impl IntoIterator<Item = usize>) {
        for kind in kinds {
            let animals = &world.animals[kind];
            self.animals[kind].refresh(
                &animals.position,
                &animals.flags,
                |flags| flags.has(Flags::ALIVE),
                self.max_strays,
            );
        }
    }

    pub fn list_suitors(&mut self, animals: &Animals) {
        self.suitors.invalidate();
        self.suitors.refresh(&animals.position, &animals.flags, |flags| flags.is_ready(Sex::Male), 0);
    }

    pub fn refresh_items(&mut self, world: &World, kinds: impl IntoIterator<Item = usize>) {
        for kind in kinds {
            let items = &world.items[kind];
            self.items[kind].refresh(
                &items.position,
                &items.is_present,
                |&is_present| is_present,
                self.max_strays,
            );
        }
    }

    /// Notes that one animal has moved.
    pub fn relocate(&mut self, place: Place, from: Vec2, to: Vec2) {
        self.animals[place.kind()].relocate(place.row(), from, to);
    }

    pub fn invalidate_all(&mut self) {
        self.animals.iter_mut().chain(&mut self.items).for_each(Index::invalidate);
    }
}
