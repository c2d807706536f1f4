//! One index for each species and kind of item, brought up to date only when somebody is about to look.
//!
//! An index may still list what has died or gone, so those who search check that themselves.

use glam::Vec2;

use super::animals::Flags;
use super::atlas::{Atlas, PatchFacts};
use super::body::Reader;
use super::groups::Groups;
use super::item_stocks::ItemStocks;
use super::minds::Conduct;
use super::totals::Totals;
use super::undefined::Faults;
use super::world::World;
use crate::core::RowRef;
use crate::model::{Form, ItemKind, Model, Trait, Turns};
use crate::space::{Ground, Index, NearestGrid, Space};

/// With one animal to a round, this many may be out of place in an index before it is rebuilt.
const MAX_STRAYS: usize = 24;

#[derive(Debug)]
pub(crate) struct Indexes {
    pub animals: Vec<Index>,
    pub items: Vec<Index>,
    /// By sense of the species whose expressions are being worked out, and a bit for each that is up to date.
    pub grids: Vec<NearestGrid>,
    pub gridded: u32,
    /// Likewise, those who give a signal: their species with its variable, and their index. The first so many are up to date.
    callers: Vec<([usize; 2], Index)>,
    listed_signals: usize,
    /// By species and row, as far as those expressions read them.
    pub conduct: Vec<Vec<Conduct>>,
    /// By species, likewise.
    pub groups: Vec<Groups>,
    /// By attribute: how they read it.
    pub readers: Vec<Reader>,
    /// What they could not work out.
    pub faults: Faults,
    /// What they have worked out over whole species.
    pub totals: Totals,
    /// And about patches.
    pub patches: PatchFacts,

    max_strays: usize,
    /// By kind of item: for a field that is seen from afar, the tick for which its edible cells have been listed.
    far_fields: Vec<Option<Option<u32>>>,
}

/// With a longer sight, in cells, passing over bare ones costs more than listing the others in each tick.
const FAR_SIGHT: f32 = 8.0;

impl World {
    /// Its layers, between two ticks.
    pub(crate) fn atlas<'a>(
        &'a self,
        model: &'a Model,
        ground: &'a Ground,
        indexes: &'a Indexes,
    ) -> Atlas<'a> {
        Atlas { layers: &model.layers, ground, held: &self.layers, facts: &indexes.patches, now: self.tick }
    }
}

impl Indexes {
    pub fn new(model: &Model, space: Space, cell: f32, readers: Vec<Reader>) -> Self {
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
            grids: Vec::new(),
            gridded: 0,
            callers: Vec::new(),
            listed_signals: 0,
            conduct: vec![Vec::new(); model.species.len()],
            groups: vec![Groups::default(); model.species.len()],
            readers,
            faults: Faults::default(),
            totals: Totals::default(),
            patches: PatchFacts::new(model),

            max_strays: if model.turns == Turns::OneByOne { MAX_STRAYS } else { 0 },
        }
    }

    pub fn refresh_animals(&mut self, world: &World, kinds: impl IntoIterator<Item = usize>) {
        for kind in kinds {
            let animals = &world.animals[kind];
            self.animals[kind].refresh(&animals.position, &animals.flags, Flags::is_alive, self.max_strays);
        }
    }

    pub fn refresh_items(&mut self, model: &Model, world: &World, kinds: impl IntoIterator<Item = usize>) {
        for kind in kinds {
            let items = &world.items[kind];
            // A field grows only at the end of a tick, so no cell becomes edible within one.
            if let Some(listed_for) = &mut self.far_fields[kind] {
                if listed_for.replace(world.tick) != Some(world.tick) {
                    let least = model.items[kind].least_edible();
                    let (index, positions) = (&mut self.items[kind], &items.position);
                    match &items.stock {
                        ItemStocks::Amounts(amounts) => {
                            index.rebuild(positions, amounts, |&own| own >= least)
                        }
                        ItemStocks::Ticks(ticks, regrowth) => {
                            index.rebuild(positions, ticks, |&own| regrowth.after(own) >= least)
                        }
                    }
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

    /// Forgets what was made ready for the expressions of one species.
    pub fn forget_senses(&mut self) {
        (self.gridded, self.listed_signals) = (0, 0);
        self.totals.forget();
    }

    /// Few call at any one time, so an index of them alone is quicker to search than that of their species.
    pub fn list_callers(&mut self, world: &World, space: Space, signal @ [kind, variable]: [usize; 2]) {
        if self.callers[..self.listed_signals].iter().any(|(own, _)| *own == signal) {
            return;
        }
        if self.callers.len() == self.listed_signals {
            self.callers.push((signal, Index::new(space)));
        }
        let (animals, (own, index)) = (&world.animals[kind], &mut self.callers[self.listed_signals]);
        *own = signal;
        index.rebuild(&animals.position, &animals.individuals.variables[variable], |&range| range > 0.0);
        self.listed_signals += 1;
    }

    /// An index that holds all who give a signal.
    #[inline]
    pub fn of_callers(&self, signal @ [kind, _]: [usize; 2]) -> &Index {
        let listed = self.callers[..self.listed_signals].iter().find(|(own, _)| *own == signal);
        listed.map_or(&self.animals[kind], |(_, index)| index)
    }

    pub fn grid_for(&self, sense: usize) -> Option<&NearestGrid> {
        self.grids.get(sense).filter(|_| self.gridded >> sense & 1 == 1)
    }

    /// Notes that one animal has moved.
    pub fn relocate(&mut self, animal: RowRef, from: Vec2, to: Vec2) {
        self.animals[animal.kind()].relocate(animal.row(), from, to);
    }

    pub fn invalidate_all(&mut self) {
        self.animals.iter_mut().chain(&mut self.items).for_each(Index::invalidate);
        self.far_fields.iter_mut().flatten().for_each(|listed_for| *listed_for = None);
    }
}
