//! What an animal can know while it decides: itself, and the frozen world within its field of view.

use glam::Vec2;

use crate::animals::Place;
use crate::ground::Ground;
use crate::ground::habitat::Habitat;
use crate::ground::index::{Entry, Index};
use crate::ground::route::Route;
use crate::indexes::Indexes;
use crate::mechanisms::mind::Target;
use crate::mechanisms::movement::{self, Gait};
use crate::mechanisms::tapes::Tape;
use crate::model::Model;
use crate::random::{Dice, Draws, Purpose};
use crate::traits::{Individual, Trait};
use crate::world::World;

/// In a crowd, an animal weighs up about this many of its own kind in a tick, picked at random.
const MAX_NOTICED: usize = 48;

/// What all the animals of one species share while they look about.
pub(crate) struct Scene<'a> {
    pub model: &'a Model,
    pub ground: &'a Ground,
    pub world: &'a World,
    pub indexes: &'a Indexes,
    pub standard_tapes: &'a [Tape],
    steering: Dice,
    ties: Dice,
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a Model, ground: &'a Ground, world: &'a World, indexes: &'a Indexes) -> Self {
        let (steering, ties) = (world.dice(Purpose::Steering), world.dice(Purpose::Tie));
        Self { model, ground, world, indexes, standard_tapes: &[], steering, ties }
    }

    /// A place in a random order that all agree on in this tick.
    pub fn standing(&self, id: u64) -> u64 {
        self.ties.rank(id)
    }
}

/// The outline of a field of view, in the order of [`Trait::SightShape`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Disc,
    Square,
    Diamond,
    /// Its own row and column of cells, and those beside them.
    Cross,
}

/// One animal's point of view.
pub(crate) struct Senses<'a> {
    pub scene: &'a Scene<'a>,
    pub me: Individual<'a>,
    pub place: Place,
    pub position: Vec2,
    /// The ground that it is willing and able to walk.
    pub habitat: &'a Habitat,
    pub sight: f32,
    /// The outline, and the cosine of half the angle of view; `None` for a full disc.
    view: Option<(Outline, f32)>,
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
        let mut senses = Self::of_touch(scene, place);
        let (angle, shape) = (senses.me.get(Trait::View), senses.me.get(Trait::SightShape));
        if angle < 360.0 || shape >= 1.0 {
            let outline =
                [Outline::Disc, Outline::Square, Outline::Diamond, Outline::Cross][(shape as usize).min(3)];
            let cosine = if angle < 360.0 { libm::cosf((angle / 2.0).to_radians()) } else { -2.0 };
            senses.view = Some((outline, cosine));
        }
        senses
    }

    /// Senses that notice things on every side.
    #[inline]
    pub fn of_touch(scene: &'a Scene<'a>, place: Place) -> Self {
        let me = scene.world.individual(scene.model, place);
        let position = me.position();
        let habitat = movement::habitat_of(scene.ground, me, place.kind(), position);
        Self { scene, me, place, position, habitat, sight: me.get(Trait::Sight), view: None }
    }

    /// A search over a share of its field of view.
    #[inline]
    pub fn search(&self, share: f32) -> Nearest {
        let is_square = matches!(self.view, Some((Outline::Square | Outline::Cross, _)));
        Nearest::within(self.sight * share * if is_square { 1.415 } else { 1.0 })
    }

    /// Whether a point that a [search](Self::search) has found lies in the field of view.
    #[inline]
    fn is_in_view(&self, point: Vec2) -> bool {
        let Some((outline, cosine)) = self.view else { return true };
        let offset = self.offset_to(point);
        let (near, far) = (offset.abs().min_element(), offset.abs().max_element());
        let is_inside = match outline {
            Outline::Disc => true,
            Outline::Square => far <= self.sight,
            Outline::Diamond => near + far <= self.sight,
            Outline::Cross => far <= self.sight && near <= self.habitat.cell,
        };
        // The margin keeps cells that lie exactly on the rim of the angle.
        is_inside && offset.dot(self.heading()) >= (cosine - 1e-5) * offset.length()
    }

    #[inline]
    pub fn heading(&self) -> Vec2 {
        self.me.animals.heading[self.me.row]
    }

    /// The length of one tick's move.
    #[inline]
    pub fn stride(&self) -> f32 {
        if self.me.species.movement.gait == Gait::Glide {
            self.me.get(Trait::Speed)
        } else {
            self.habitat.cell
        }
    }

    #[inline]
    pub fn offset_to(&self, point: Vec2) -> Vec2 {
        self.habitat.space.offset(self.position, point)
    }

    #[inline]
    pub fn is_within(&self, point: Vec2, distance: f32) -> bool {
        self.habitat.space.is_within(self.position, point, distance)
    }

    #[inline]
    pub fn can_reach(&self, point: Vec2) -> bool {
        self.habitat.connects(self.position, point)
    }

    pub fn route_to(&self, goal: Vec2) -> Option<Route> {
        Route::plan(self.habitat, self.position, goal, f32::INFINITY)
    }

    /// The straight way to the point at an offset, if it is clear.
    #[inline]
    pub fn dash(&self, offset: Vec2) -> Option<Route> {
        let goal = self.position + offset;
        self.habitat.is_clear(self.position, goal).then(|| Route::straight(self.habitat.space.wrap(goal)))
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
            let Some((target, id)) = describe(entry).filter(|_| self.is_in_view(entry.position)) else {
                return false;
            };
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
            let animals = &self.scene.world.animals[kind];
            self.look(&self.scene.indexes.animals[kind], nearest, |entry| {
                let place = Place::new(kind, entry.row as usize);
                let will_do = place != self.place && animals.is_alive(place.row()) && accept(entry.position);
                will_do.then(|| (Target::Animal(place), animals.id[place.row()]))
            });
        }
    }

    /// Looks for items that hold enough to be eaten, at places that `accept` allows.
    #[inline]
    pub fn look_for_items(
        &self,
        kinds: impl Iterator<Item = usize>,
        nearest: &mut Nearest,
        accept: impl Fn(Vec2) -> bool,
    ) {
        for kind in kinds {
            let (items, least) =
                (&self.scene.world.items[kind], self.scene.model.items[kind].edible_from.max(1));
            self.look(&self.scene.indexes.items[kind], nearest, |entry| {
                let row = entry.row as usize;
                let will_do = items.stock[row] >= least && accept(entry.position);
                will_do.then(|| (Target::Item(Place::new(kind, row)), items.id[row]))
            });
        }
    }

    /// Among the others of its species in view and on its side of any barrier, the one with the least key.
    #[inline]
    pub fn best_of_own_kind<K: Ord>(&self, key: impl Fn(usize) -> Option<K>) -> Option<usize> {
        let mut best: Option<(K, usize)> = None;
        let index = &self.scene.indexes.animals[self.place.kind()];
        index.for_some_within(
            self.position,
            self.search(1.0).squared_distance.sqrt(),
            MAX_NOTICED,
            self.preference(0),
            |entry| {
                let row = entry.row as usize;
                if row != self.place.row()
                    && let Some(key) = key(row)
                    && best.as_ref().is_none_or(|(least, _)| key < *least)
                    && self.me.animals.is_alive(row)
                    && self.is_in_view(entry.position)
                    && self.can_reach(entry.position)
                {
                    best = Some((key, row));
                }
            },
        );
        best.map(|(_, row)| row)
    }
}
