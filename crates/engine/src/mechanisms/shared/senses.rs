//! What an animal can know while it decides: itself, and the frozen world within its field of view.

use glam::Vec2;

use super::reach;
use crate::core::{Amount, Draws, KeyedRng, Purpose, RowRef, Stock};
use crate::model::{Model, Trait};
use crate::space::{CellLists, Entry, Ground, Habitat, Index, Route};
use crate::state::{Animals, Atlas, Frozen, Indexes, Individual, Individuals, Target};

const STEERING: Purpose = Purpose(5);

/// A little over the diagonal of a unit square, so that a search takes in the corners of a square view.
const DIAGONAL: f32 = 1.415;

/// What all animals share while they look about.
pub(crate) struct Scene<'a> {
    pub model: &'a Model,
    pub ground: &'a Ground,
    pub world: Frozen<'a>,
    pub indexes: &'a Indexes,
    /// The ticks completed, as expressions read the clock.
    pub now: u32,
    pub steering: KeyedRng,
    ties: KeyedRng,
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a Model, ground: &'a Ground, world: Frozen<'a>, indexes: &'a Indexes) -> Self {
        let [steering, ties] =
            [STEERING, Purpose::TIE].map(|purpose| KeyedRng::new(world.seed, purpose, world.tick));
        Self { model, ground, world, indexes, now: world.tick.saturating_sub(1), steering, ties }
    }

    /// The same once the tick is over.
    pub fn settled(self) -> Self {
        Self { now: self.world.tick, ..self }
    }

    /// The layers, as they are now.
    pub fn atlas(&self) -> Atlas<'a> {
        let facts = &self.indexes.patches;
        Atlas {
            layers: &self.model.layers,
            ground: self.ground,
            held: self.world.layers,
            facts,
            now: self.now,
        }
    }

    /// A place in a random order that all agree on in this tick.
    pub fn rank(&self, id: u64) -> u64 {
        self.ties.rank(id)
    }
}

/// The outline of a field of view, in the order of [`Trait::SightShape`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    Disc,
    Square,
    Diamond,
    /// Its own row and column of cells, and those beside them.
    Cross,
}

/// One animal's point of view.
#[derive(Clone, Copy)]
pub(crate) struct Senses<'a> {
    pub scene: &'a Scene<'a>,
    pub me: Individual<'a>,
    pub kind: usize,
    /// All of its species.
    pub animals: &'a Animals,
    pub position: Vec2,
    /// The ground that it is willing and able to walk.
    pub habitat: &'a Habitat,
    is_view_limited: bool,
}

/// The nearest thing found so far, over any number of searches.
pub(crate) struct Nearest {
    pub found: Option<(Target, Vec2)>,
    squared_distance: f32,
    id: u64,
    view: View,
}

/// The outline, and the cosine of half the angle of view; `None` for a full disc.
pub(super) type View = Option<(Outline, f32)>;

impl Nearest {
    /// A search on every side.
    #[inline(always)]
    pub fn within(radius: f32) -> Self {
        Self { found: None, squared_distance: radius * radius, id: 0, view: None }
    }
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub fn new(scene: &'a Scene<'a>, kind: usize, row: usize) -> Self {
        let animals = &scene.world.animals[kind];
        let me = animals.individuals.get(&scene.model.species[kind], row, scene.world.tick);
        let (habitat, is_view_limited) = (scene.ground.range(kind), Self::is_view_limited(me.all));
        Self { scene, me, kind, animals, position: Vec2::ZERO, habitat, is_view_limited }.of_row(row)
    }

    /// The senses of another of its species.
    #[inline(always)]
    pub fn of_row(&self, row: usize) -> Self {
        let (me, position) = (self.me.other(row), self.animals.position[row]);
        let habitat = if me.species.home.is_none() {
            self.habitat
        } else {
            reach::habitat_of(self.scene.ground, me, self.kind, position)
        };
        Self { me, position, habitat, ..*self }
    }

    /// Whether any of a species may fail to notice what is within its sight, or notice more.
    #[inline(always)]
    pub fn is_view_limited(all: &Individuals) -> bool {
        !all.phenotypes[Trait::View].is_always(360.0) || !all.phenotypes[Trait::SightShape].is_always(0.0)
    }

    /// Whether any of a species may fail to [make out](Self::makes_out) one of another.
    #[inline(always)]
    pub fn may_overlook(all: &Individuals, others: &Animals) -> bool {
        !all.phenotypes[Trait::EyeHeight].is_always(0.0)
            || !others.individuals.phenotypes[Trait::Visibility].is_always(1.0)
    }

    /// Whether an animal in its field of view is plain enough to be seen, and behind nothing.
    #[inline(always)]
    pub fn makes_out(&self, other: RowRef, position: Vec2) -> bool {
        let others = &self.scene.world.animals[other.kind()];
        let is_plain = || {
            let visibility = others.individuals.phenotypes[Trait::Visibility].of(other.row());
            (visibility >= 1.0 || (visibility > 0.0 && self.is_within(position, visibility * self.sight())))
                && self.has_line_of_sight(position)
        };
        !Self::may_overlook(self.me.all, others) || is_plain()
    }

    #[inline(always)]
    fn has_line_of_sight(&self, position: Vec2) -> bool {
        let eyes = self.me.get(Trait::EyeHeight);
        eyes == 0.0 || self.scene.ground.has_line_of_sight(self.position, position, eyes)
    }

    /// No member of a species has a longer [radius](Self::radius).
    pub fn longest_view(all: &Individuals) -> f32 {
        all.phenotypes[Trait::Sight].ceiling * if Self::is_view_limited(all) { DIAGONAL } else { 1.0 }
    }

    #[inline(always)]
    pub fn is_self(&self, animal: RowRef) -> bool {
        animal == RowRef::new(self.kind, self.me.row)
    }

    #[inline(always)]
    pub fn stock(&self, stock: Stock) -> Option<Amount> {
        self.animals.stock(stock, self.me.row)
    }

    #[inline(always)]
    pub fn sight(&self) -> f32 {
        self.me.get(Trait::Sight)
    }

    /// A search over a share of its field of view.
    #[inline(always)]
    pub fn search(&self, share: f32) -> Nearest {
        let view = self.limits_of_view();
        Nearest { view, ..Nearest::within(self.radius_of(view, share)) }
    }

    #[inline(always)]
    pub(super) fn limits_of_view(&self) -> View {
        if self.is_view_limited { self.view() } else { None }
    }

    /// That of a disc which holds its whole field of view.
    pub fn radius(&self) -> f32 {
        self.radius_of(self.view(), 1.0)
    }

    #[inline(always)]
    fn radius_of(&self, view: View, share: f32) -> f32 {
        let is_square = matches!(view, Some((Outline::Square | Outline::Cross, _)));
        self.sight() * share * if is_square { DIAGONAL } else { 1.0 }
    }

    /// Whether the point at an offset within its [radius](Self::radius) lies in its field of view.
    pub fn is_facing(&self, offset: Vec2) -> bool {
        self.is_in_view(self.view(), || offset)
    }

    fn view(&self) -> View {
        let (angle, shape) = (self.me.get(Trait::View), self.me.get(Trait::SightShape));
        (angle < 360.0 || shape >= 1.0).then(|| {
            let outline =
                [Outline::Disc, Outline::Square, Outline::Diamond, Outline::Cross][(shape as usize).min(3)];
            (outline, if angle < 360.0 { libm::cosf((angle / 2.0).to_radians()) } else { -2.0 })
        })
    }

    /// Whether a point that a [search](Self::search) has found lies in the field of view.
    #[inline(always)]
    pub(super) fn is_in_view(&self, view: View, offset: impl Fn() -> Vec2) -> bool {
        let Some((outline, cosine)) = view else { return true };
        let offset = offset();
        let (near, far) = (offset.abs().min_element(), offset.abs().max_element());
        let is_inside = match outline {
            Outline::Disc => true,
            Outline::Square => far <= self.sight(),
            Outline::Diamond => near + far <= self.sight(),
            Outline::Cross => far <= self.sight() && near <= self.habitat.cell,
        };
        // The margin keeps cells that lie exactly on the rim of the angle.
        is_inside && offset.dot(self.heading()) >= (cosine - 1e-5) * offset.length()
    }

    #[inline(always)]
    pub fn heading(&self) -> Vec2 {
        self.animals.heading[self.me.row]
    }

    /// The length of one tick's move.
    #[inline(always)]
    pub fn stride(&self) -> f32 {
        reach::strides(self.scene.ground, self.me, 1)(0)
    }

    #[inline(always)]
    pub fn offset_to(&self, point: Vec2) -> Vec2 {
        self.habitat.space.offset(self.position, point)
    }

    #[inline(always)]
    pub fn is_within(&self, point: Vec2, distance: f32) -> bool {
        self.habitat.space.is_within(self.position, point, distance)
    }

    #[inline(always)]
    pub fn can_reach(&self, point: Vec2) -> bool {
        self.habitat.connects(self.position, point)
    }

    /// The straight way to the point at an offset, if it is clear.
    #[inline(always)]
    pub fn dash(&self, offset: Vec2) -> Option<Route> {
        let goal = self.position + offset;
        self.habitat.is_clear(self.position, goal).then(|| Route::straight(self.habitat.space.wrap(goal)))
    }

    /// This animal's draws for choosing a heading in this tick.
    #[inline(always)]
    pub fn steering_draws(&self) -> Draws {
        self.scene.steering.draws(self.me.id())
    }

    /// This animal's own random order of other things, for breaking ties.
    #[inline(always)]
    pub fn preference(&self, id: u64) -> u64 {
        self.scene.ties.of(self.me.id()).rank(id)
    }

    /// Looks through an index for something nearer than `nearest`. `describe` gives the target and the id of
    /// an entry that will do.
    #[inline(always)]
    pub fn look(
        &self,
        index: &Index,
        nearest: &mut Nearest,
        describe: impl Fn(Entry) -> Option<(Target, u64)>,
    ) {
        index.search(self.position, nearest.squared_distance, |entry, squared_distance| {
            let found =
                describe(entry).filter(|_| self.is_in_view(nearest.view, || self.offset_to(entry.position)));
            found
                .inspect(|&(target, id)| {
                    self.consider(nearest, (target, entry.position), id, squared_distance)
                })
                .is_some()
        });
    }

    /// Weighs up something that it has passed at some distance.
    pub fn weigh(&self, nearest: &mut Nearest, target: Target, id: u64, distance: f32) {
        if distance * distance <= nearest.squared_distance {
            self.consider(nearest, (target, self.position), id, distance * distance);
        }
    }

    /// Weighs up something that is no farther than `nearest`.
    #[inline(always)]
    fn consider(&self, nearest: &mut Nearest, found: (Target, Vec2), id: u64, squared_distance: f32) {
        let is_tie = nearest.found.is_some() && squared_distance == nearest.squared_distance;
        if !is_tie || self.preference(id) < self.preference(nearest.id) {
            *nearest = Nearest { found: Some(found), squared_distance, id, view: nearest.view };
        }
    }

    /// Looks for others of a species on its very spot.
    #[inline(always)]
    pub fn feel_for_animals(&self, kind: usize, cells: &CellLists, nearest: &mut Nearest) {
        let animals = &self.scene.world.animals[kind];
        for row in cells.around(self.position) {
            let other = RowRef::new(kind, row);
            if animals.is_alive(row)
                && animals.position[row] == self.position
                && !self.is_self(other)
                && self.makes_out(other, self.position)
            {
                self.consider(nearest, (Target::Animal(other), self.position), animals.id(row), 0.0);
            }
        }
    }

    /// Looks for other animals of some species, at places that `accept` allows.
    #[inline(always)]
    pub fn look_for_animals(&self, species: &[usize], nearest: &mut Nearest, accept: impl Fn(Vec2) -> bool) {
        for &kind in species {
            let animals = &self.scene.world.animals[kind];
            self.look(&self.scene.indexes.animals[kind], nearest, |entry| {
                let other = RowRef::new(kind, entry.row as usize);
                let will_do = !self.is_self(other)
                    && animals.is_alive(other.row())
                    && accept(entry.position)
                    && self.makes_out(other, entry.position);
                will_do.then(|| (Target::Animal(other), animals.id(other.row())))
            });
        }
    }

    /// Looks for items that hold enough to be eaten, at places that `accept` allows.
    #[inline(always)]
    pub fn look_for_items(
        &self,
        kinds: impl Iterator<Item = usize>,
        nearest: &mut Nearest,
        accept: impl Fn(Vec2) -> bool,
    ) {
        for kind in kinds {
            let (items, least) = (&self.scene.world.items[kind], self.scene.model.items[kind].least_edible());
            self.look(&self.scene.indexes.items[kind], nearest, |entry| {
                let row = entry.row as usize;
                let will_do = items.stock.of(row) >= least && accept(entry.position);
                will_do.then(|| (Target::Item(RowRef::new(kind, row)), items.id[row]))
            });
        }
    }

    /// Among the others in an index of its species that are in view and on its side of any barrier, the one with the
    /// least key. Those who look for each other do not hide, so their visibility plays no part. In a crowd it weighs up a random sample, and says so. `is_eligible` should not branch.
    #[inline(always)]
    pub fn best_of_own_kind<K: Ord>(
        &self,
        index: &Index,
        is_eligible: impl Fn(usize) -> bool,
        key: impl Fn(usize) -> Option<K>,
    ) -> (Option<usize>, bool) {
        let mut best: Option<(K, usize)> = None;
        let search = self.search(1.0);
        let is_sample = index.for_some_within(
            self.position,
            search.squared_distance.sqrt(),
            self.preference(0),
            is_eligible,
            |entry| {
                let row = entry.row as usize;
                if row != self.me.row
                    && let Some(key) = key(row)
                    && best.as_ref().is_none_or(|(least, _)| key < *least)
                    && self.animals.is_alive(row)
                    && self.is_in_view(search.view, || self.offset_to(entry.position))
                    && self.can_reach(entry.position)
                    && self.has_line_of_sight(entry.position)
                {
                    best = Some((key, row));
                }
            },
        );
        (best.map(|(_, row)| row), is_sample)
    }
}
