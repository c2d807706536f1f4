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
use crate::{Form, ItemKind, Trait};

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
    /// By kind of item: for a field that is seen from afar, the tick for which its edible cells have been listed.
    far_fields: Vec<Option<Option<u32>>>,
}

/// With a longer sight, in cells, passing over bare ones costs more than listing the others in each tick.
const FAR_SIGHT: f32 = 8.0;

impl Indexes {
    pub fn new(model: &Model, space: Space, cell: f32) -> Self {
        let is_seen_from_afar = |kind: usize| {
            let mut eaters = model.species.iter().filter(|species| species.diet.items.contains(&kind));
            eaters.any(|species| species.typical(Trait::Sight).iter().any(|&sight| sight > FAR_SIGHT * cell))
        };
        let far_field = |(kind, item): (usize, &ItemKind)| {
            (item.form == Form::Field && is_seen_from_afar(kind)).then_some(None)
        };
        Self {
            far_fields: model.items.iter().enumerate().map(far_field).collect(),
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

    pub fn refresh_items(&mut self, model: &Model, world: &World, kinds: impl IntoIterator<Item = usize>) {
        for kind in kinds {
            let items = &world.items[kind];
            // A field grows only at the end of a tick, so no cell becomes edible within one.
            if let Some(listed_for) = &mut self.far_fields[kind] {
                if listed_for.replace(world.tick) != Some(world.tick) {
                    let least = model.items[kind].edible_from.max(1);
                    self.items[kind].rebuild(&items.position, &items.stock, |&stock| stock >= least);
                }
                continue;
            }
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
        self.far_fields.iter_mut().flatten().for_each(|listed_for| *listed_for = None);
    }
}
