//! What an animal can know while it decides: itself, and the frozen world within its sight.

use glam::Vec2;

use crate::animals::Place;
use crate::ground::habitat::Habitat;
use crate::ground::index::{Entry, Index};
use crate::ground::route::Route;
use crate::mechanisms::mind::Target;
use crate::model::Model;
use crate::random::{Dice, Draws};
use crate::simulation::Indexes;
use crate::traits::{Individual, Trait};
use crate::world::World;

/// In a crowd, an animal weighs up about this many of its own kind in a tick, picked at random.
const MAX_NOTICED: usize = 48;

/// What all the animals of one species share while they decide.
pub(crate) struct Scene<'a> {
    pub model: &'a Model,
    pub world: &'a World,
    pub indexes: &'a Indexes,
    pub habitat: &'a Habitat,
    pub shores: &'a Index,
    pub steering: Dice,
    pub ties: Dice,
}

/// One animal's point of view.
pub(crate) struct Senses<'a> {
    pub scene: &'a Scene<'a>,
    pub me: Individual<'a>,
    pub place: Place,
    pub position: Vec2,
    pub sight: f32,
}

/// The nearest thing found so far, over any number of searches.
pub(crate) struct Nearest {
    pub found: Option<(Target, Vec2)>,
    squared_distance: f32,
    id: u64,
}

impl Nearest {
    #[inline]
    pub fn within(radius: f32) -> Self {
        Self { found: None, squared_distance: radius * radius, id: 0 }
    }
}

impl<'a> Senses<'a> {
    #[inline]
    pub fn new(scene: &'a Scene<'a>, place: Place) -> Self {
        let me = scene.world.individual(scene.model, place);
        Self { scene, me, place, position: me.position(), sight: me.get(Trait::Sight) }
    }

    #[inline]
    pub fn offset_to(&self, point: Vec2) -> Vec2 {
        self.scene.habitat.space.offset(self.position, point)
    }

    #[inline]
    pub fn is_within(&self, point: Vec2, distance: f32) -> bool {
        self.scene.habitat.space.is_within(self.position, point, distance)
    }

    #[inline]
    pub fn can_reach(&self, point: Vec2) -> bool {
        self.scene.habitat.connects(self.position, point)
    }

    pub fn route_to(&self, goal: Vec2) -> Option<Route> {
        Route::plan(self.scene.habitat, self.position, goal, f32::INFINITY)
    }

    /// This animal's draws for choosing a heading in this tick.
    #[inline]
    pub fn steering_draws(&self) -> Draws {
        self.scene.steering.draws(self.me.id())
    }

    /// This animal's own random order of other things, for breaking ties.
    #[inline]
    pub fn preference(&self, id: u64) -> u64 {
        self.scene.ties.of(self.me.id()).rank(id)
    }

    /// Looks through an index for something nearer than `nearest`. `describe` gives the target and the id of
    /// an entry that will do.
    #[inline]
    pub fn look(
        &self,
        index: &Index,
        nearest: &mut Nearest,
        describe: impl Fn(Entry) -> Option<(Target, u64)>,
    ) {
        index.search(self.position, nearest.squared_distance, |entry, squared_distance| {
            let Some((target, id)) = describe(entry) else { return false };
            let is_tie = nearest.found.is_some() && squared_distance == nearest.squared_distance;
            if !is_tie || self.preference(id) < self.preference(nearest.id) {
                *nearest = Nearest { found: Some((target, entry.position)), squared_distance, id };
            }
            true
        });
    }

    /// Looks for other animals of some species, at places that `accept` allows.
    #[inline]
    pub fn look_for_animals(&self, species: &[usize], nearest: &mut Nearest, accept: impl Fn(Vec2) -> bool) {
        for &kind in species {
            let ids = &self.scene.world.animals[kind].id;
            self.look(&self.scene.indexes.animals[kind], nearest, |entry| {
                let place = Place::new(kind, entry.row as usize);
                (place != self.place && accept(entry.position))
                    .then(|| (Target::Animal(place), ids[place.row()]))
            });
        }
    }

    /// Among the others of its species in sight and on its side of any barrier, the one with the least key.
    #[inline]
    pub fn best_of_own_kind<K: Ord>(&self, key: impl Fn(usize) -> Option<K>) -> Option<usize> {
        let mut best: Option<(K, usize)> = None;
        let index = &self.scene.indexes.animals[self.place.kind()];
        index.for_some_within(self.position, self.sight, MAX_NOTICED, self.preference(0), |entry| {
            let row = entry.row as usize;
            if row != self.place.row()
                && let Some(key) = key(row)
                && best.as_ref().is_none_or(|(least, _)| key < *least)
                && self.can_reach(entry.position)
            {
                best = Some((key, row));
            }
        });
        best.map(|(_, row)| row)
    }
}
