//! The whole changing state of a run.

use glam::Vec2;

use super::accounts::Accounts;
use super::animals::Animals;
use super::food_web::FoodWeb;
use super::individuals::Individual;
use super::items::Items;
use super::minds::{Minds, Target};
use super::own_columns::ColumnSets;
use super::population::Population;
use super::tally::{Extremes, Tally};
use super::undefined::Undefined;
use crate::core::{KeyedRng, Ledger, Purpose, RowMove, RowRef};
use crate::model::{Form, Model};
use crate::space::{Ground, Occupancy, Terrain};

/// The state of a run between two ticks.
#[derive(Debug)]
pub struct World {
    pub(crate) seed: u64,
    /// Ticks completed or, during a tick, its number counted from 1.
    pub(crate) tick: u32,
    /// By species, as are the next two.
    pub(crate) animals: Vec<Animals>,
    pub(crate) minds: Vec<Minds>,
    pub(crate) own_columns: Vec<ColumnSets>,
    pub(crate) items: Vec<Items>,
    /// By layer and cell.
    pub(crate) layers: Vec<Vec<f32>>,
    pub(crate) undefined: Option<Undefined>,
    pub(crate) accounts: Accounts,
    /// The model's variant that is in force.
    pub(crate) variant: u32,
    /// How far the sea has risen.
    pub(crate) sea_level: f32,
    /// The commands that were given by hand.
    pub(crate) interventions: u32,
    /// By species, and then by kind of item. They are kept only while events are observed, so the digest leaves them out.
    pub(super) extremes: Vec<Extremes>,
}

/// The world as animals can perceive it: all but their minds.
#[derive(Clone, Copy)]
pub(crate) struct Frozen<'a> {
    pub seed: u64,
    pub tick: u32,
    pub animals: &'a [Animals],
    pub own_columns: &'a [ColumnSets],
    pub items: &'a [Items],
    pub layers: &'a [Vec<f32>],
    pub tallies: &'a [Tally],
}

impl Frozen<'_> {
    /// The id of a target that is still there.
    pub fn id_of(&self, target: Target) -> Option<u64> {
        match target {
            Target::None => None,
            Target::Animal(animal) => self.animals[animal.kind()].living_id(animal.row()),
            Target::Item(item) => {
                let items = &self.items[item.kind()];
                items.is_present[item.row()].then(|| items.id[item.row()])
            }
        }
    }
}

impl World {
    /// An empty world, given the columns that mechanisms add to each species.
    pub(crate) fn new(model: &Model, seed: u64, own_columns: Vec<ColumnSets>) -> Self {
        Self {
            seed,
            tick: 0,
            animals: model.species.iter().map(|species| Animals::new(species, seed)).collect(),
            minds: model.species.iter().map(|_| Minds::default()).collect(),
            own_columns,
            layers: vec![Vec::new(); model.layers.len()],
            undefined: None,
            items: vec![Items::default(); model.items.len()],
            accounts: Accounts::new(model),
            variant: 0,
            sea_level: 0.0,
            interventions: 0,
            extremes: Vec::new(),
        }
    }

    /// Works out all that follows from the rules.
    pub(crate) fn adopt(&mut self, model: &Model) {
        for (kind, (species, animals)) in model.species.iter().zip(&mut self.animals).enumerate() {
            animals.individuals.adopt(species, kind, self.tick);
            self.minds[kind].adopt(species);
        }
    }

    /// Applies a move to every column of a species.
    pub(crate) fn move_rows(&mut self, kind: usize, moves: RowMove) {
        // The widest first, so that the copies of the rest fit in the memory that theirs have left.
        self.minds[kind].move_rows(moves);
        self.animals[kind].move_rows(moves);
        self.own_columns[kind].0.iter_mut().for_each(|columns| columns.move_rows(moves));
    }

    /// From now on a cell holds one thing at most.
    pub(crate) fn reserve_cells(&mut self, model: &Model, terrain: &Terrain) {
        self.accounts.occupancy = Occupancy::exclusive(terrain);
        for animals in &self.animals {
            animals
                .living_rows()
                .for_each(|row| self.accounts.occupancy.set_taken(animals.position[row], true));
        }
        for (_, items) in model.items.iter().zip(&self.items).filter(|(kind, _)| kind.form != Form::Field) {
            items.present_rows().for_each(|row| self.accounts.occupancy.set_taken(items.position[row], true));
        }
    }

    /// The minds, which are to change, and all else, which is only to be looked at.
    pub(crate) fn freeze(&mut self) -> (Frozen<'_>, &mut [Minds]) {
        let Self {
            seed,
            tick,
            animals,
            own_columns,
            items,
            layers,
            accounts: Accounts { tallies, .. },
            minds,
            ..
        } = self;
        (Frozen { seed: *seed, tick: *tick, animals, own_columns, items, layers, tallies }, minds)
    }

    pub(crate) fn frozen(&self) -> Frozen<'_> {
        let Self {
            seed, tick, animals, own_columns, items, layers, accounts: Accounts { tallies, .. }, ..
        } = self;
        Frozen { seed: *seed, tick: *tick, animals, own_columns, items, layers, tallies }
    }

    #[inline]
    pub(crate) fn food_web<'a>(&'a mut self, model: &'a Model) -> FoodWeb<'a> {
        self.food_web_and_minds(model).0
    }

    #[inline]
    pub(crate) fn food_web_and_minds<'a>(&'a mut self, model: &'a Model) -> (FoodWeb<'a>, &'a mut [Minds]) {
        let Self { seed, tick, animals, items, accounts, minds, .. } = self;
        (FoodWeb { model, seed: *seed, tick: *tick, animals, items, accounts }, minds)
    }

    #[inline]
    pub(crate) fn population<'a>(
        &'a mut self,
        model: &'a Model,
        ground: &'a Ground,
        kind: usize,
    ) -> Population<'a> {
        Population {
            model,
            ground,
            kind,
            species: &model.species[kind],
            tick: self.tick,
            animals: &mut self.animals[kind],
            minds: &mut self.minds[kind],
            own_columns: &mut self.own_columns[kind],
            accounts: &mut self.accounts,
        }
    }

    /// The expression that has stopped the run, if one has.
    pub fn undefined(&self) -> Option<&Undefined> {
        self.undefined.as_ref()
    }

    /// Carries an animal to a free point, by a force other than its own legs.
    pub(crate) fn carry(&mut self, animal: RowRef, to: Vec2) {
        let position = &mut self.animals[animal.kind()].position[animal.row()];
        self.accounts.occupancy.set_taken(std::mem::replace(position, to), false);
        self.accounts.occupancy.set_taken(to, true);
        self.minds[animal.kind()].get(animal.row()).be_carried();
    }

    #[inline]
    pub(crate) fn is_alive(&self, animal: RowRef) -> bool {
        self.animals[animal.kind()].is_alive(animal.row())
    }

    #[inline]
    pub(crate) fn id(&self, animal: RowRef) -> u64 {
        self.animals[animal.kind()].id(animal.row())
    }

    /// The source of this tick's draws for a purpose.
    #[inline]
    pub(crate) fn rng(&self, purpose: Purpose) -> KeyedRng {
        KeyedRng::new(self.seed, purpose, self.tick)
    }

    #[inline]
    pub(crate) fn individual<'a>(&'a self, model: &'a Model, animal: RowRef) -> Individual<'a> {
        self.animals[animal.kind()].individuals.get(&model.species[animal.kind()], animal.row(), self.tick)
    }

    /// How many there are of a kind, where the kinds of item come after the species. Of a field, the cells that can be
    /// eaten count.
    pub(crate) fn head_count(&self, model: &Model, kind: usize) -> u64 {
        let Some(item) = kind.checked_sub(model.species.len()) else {
            return self.accounts.tallies[kind].alive();
        };
        let (item, items) = (&model.items[item], &self.items[item]);
        match item.form {
            Form::Field => items.stock.count(item.least_edible()) as u64,
            _ => items.count.into(),
        }
    }

    pub(crate) fn note_extremes(&mut self, model: &Model) {
        for kind in (0..model.species.len() + model.items.len()).filter(|_| self.accounts.events.is_some()) {
            let now = Extremes::of(self.head_count(model, kind), self.tick);
            match self.extremes.get_mut(kind) {
                Some(extremes) => extremes.include(now),
                None => self.extremes.push(now),
            }
        }
    }

    /// What is released at the very start counts as having been there.
    pub(crate) fn forget_extremes(&mut self) {
        self.extremes.clear();
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Ticks completed.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The head count of each species.
    pub fn tallies(&self) -> &[Tally] {
        &self.accounts.tallies
    }

    /// By species and then by kind of item, as far as events have been observed.
    pub fn extremes(&self) -> &[Extremes] {
        &self.extremes
    }

    /// The living of all species, plants with genes included.
    pub fn alive(&self) -> u64 {
        self.accounts.alive()
    }

    /// The sum over ticks of the animals that acted.
    pub fn updates(&self) -> u64 {
        self.accounts.tallies.iter().map(|tally| tally.updates).sum()
    }

    /// How far the sea has risen, in world units.
    pub fn sea_level(&self) -> f32 {
        self.sea_level
    }

    /// Which of the model's variants is in force.
    pub fn variant(&self) -> u32 {
        self.variant
    }

    /// The rows of all animals and items, as a measure of the memory that it takes.
    pub fn rows(&self) -> usize {
        self.animals.iter().map(Animals::rows).chain(self.items.iter().map(Items::rows)).sum()
    }

    /// How many commands have been given by hand.
    pub fn interventions(&self) -> u32 {
        self.interventions
    }

    /// The id of the latest animal to come into the world. They are numbered from 1, without gaps.
    pub fn last_id(&self) -> u64 {
        self.accounts.last_animal_id
    }

    /// The ids of the living.
    pub fn living_ids(&self) -> impl Iterator<Item = u64> {
        self.animals.iter().flat_map(|animals| animals.living_rows().map(|row| animals.id(row)))
    }

    /// How many items of a kind there are.
    pub fn item_count(&self, kind: usize) -> u64 {
        self.items[kind].count.into()
    }

    /// Where every point of food and water came from and went.
    pub fn ledger(&self) -> &Ledger {
        &self.accounts.ledger
    }
}
