//! The whole changing state of a run. With the model and the terrain, it is all that a checkpoint needs.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::animals::{Animals, Place};
use crate::events::Cause;
use crate::ground::occupancy::Occupancy;
use crate::items::Items;
use crate::ledger::{Amount, Flow, Ledger, Stock};
use crate::model::{MAX_ITEMS, Model};
use crate::phenotypes::Phenotypes;
use crate::random::{Dice, Purpose};
use crate::traits::Individual;

/// Plants are numbered from here, so that animals' ids run without gaps.
const FIRST_PLANT_ID: u64 = 1 << 52;

/// The state of a run between two ticks.
#[derive(Debug)]
pub struct World {
    pub(crate) seed: u64,
    /// Ticks completed or, during a tick, its number counted from 1.
    pub(crate) tick: u32,
    pub(crate) animals: Vec<Animals>,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) items: Vec<Items>,
    pub(crate) ledger: Ledger,
    /// Something could not be added because a limit was reached.
    pub(crate) has_overflowed: bool,
    /// The model's variant that is in force.
    pub(crate) variant: u32,
    /// How far the sea has risen.
    pub(crate) sea_level: f32,
    /// The commands that were given by hand.
    pub(crate) interventions: u32,
    pub(crate) last_animal_id: u64,
    pub(crate) last_plant_id: u64,
    /// By species, and then by kind of item. They are kept only while events are observed, so the digest leaves them out.
    pub(crate) extremes: Vec<Extremes>,
    /// Follows from the positions.
    pub(crate) occupancy: Occupancy,
}

impl World {
    pub(crate) fn empty(model: &Model, seed: u64) -> Self {
        let animals = model.species.iter().map(|species| {
            let loci = vec![Vec::new(); species.loci.len()];
            let tapes = vec![Vec::new(); species.tapes.len()];
            Animals {
                genes: loci.clone(),
                sire_genes: loci,
                tapes: tapes.clone(),
                sire_tapes: tapes,
                phenotypes: Phenotypes::new(species),
                ..Animals::default()
            }
        });
        Self {
            seed,
            tick: 0,
            animals: animals.collect(),
            tallies: vec![Tally::default(); model.species.len()],
            items: vec![Items::default(); model.items.len()],
            ledger: Ledger::default(),
            has_overflowed: false,
            variant: 0,
            sea_level: 0.0,
            interventions: 0,
            occupancy: Occupancy::default(),
            extremes: Vec::new(),
            last_animal_id: 0,
            last_plant_id: FIRST_PLANT_ID,
        }
    }

    pub(crate) fn new_animal_ids(&mut self, count: usize) -> Range<u64> {
        let first = self.last_animal_id + 1;
        self.last_animal_id += count as u64;
        first..self.last_animal_id + 1
    }

    pub(crate) fn new_plant_id(&mut self) -> u64 {
        self.last_plant_id += 1;
        self.last_plant_id
    }

    pub(crate) fn add_item(&mut self, kind: usize, id: u64, position: Vec2, stock: Amount) -> Place {
        self.occupancy.set_taken(position, true);
        self.has_overflowed |= self.items[kind].count >= MAX_ITEMS;
        Place::new(kind, self.items[kind].add(id, position, stock))
    }

    /// Removes an item that is present, and is no part of a field. What it still held is lost.
    pub(crate) fn remove_item(&mut self, item: Place) {
        let items = &mut self.items[item.kind()];
        self.ledger.post(Stock::Food, Flow::Decay, -std::mem::take(&mut items.stock[item.row()]));
        self.occupancy.set_taken(items.position[item.row()], false);
        items.remove(item.row());
    }

    /// Carries an animal to a free point, by a force other than its own legs.
    pub(crate) fn carry(&mut self, animal: Place, to: Vec2) {
        let animals = &mut self.animals[animal.kind()];
        self.occupancy.set_taken(std::mem::replace(&mut animals.position[animal.row()], to), false);
        self.occupancy.set_taken(to, true);
        animals.mind(animal.row()).be_carried();
    }

    #[inline]
    pub(crate) fn is_alive(&self, animal: Place) -> bool {
        self.animals[animal.kind()].is_alive(animal.row())
    }

    #[inline]
    pub(crate) fn dice(&self, purpose: Purpose) -> Dice {
        Dice::new(self.seed, purpose, self.tick)
    }

    #[inline]
    pub(crate) fn individual<'a>(&'a self, model: &'a Model, place: Place) -> Individual<'a> {
        let (species, animals) = (&model.species[place.kind()], &self.animals[place.kind()]);
        Individual { species, animals, row: place.row(), tick: self.tick }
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
        &self.tallies
    }

    /// The living of all species, plants with genes included.
    pub fn alive(&self) -> u64 {
        self.tallies.iter().map(Tally::alive).sum()
    }

    /// The sum over ticks of the animals that acted.
    pub fn updates(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.updates).sum()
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
        self.last_animal_id
    }

    /// The ids of the living.
    pub fn living_ids(&self) -> impl Iterator<Item = u64> {
        self.animals.iter().flat_map(|animals| animals.living_rows().map(|row| animals.id[row]))
    }

    /// How many items of a kind there are.
    pub fn item_count(&self, kind: usize) -> u64 {
        self.items[kind].count.into()
    }

    /// Where every point of food and water came from and went.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// By species and then by kind of item, as far as events have been observed.
    pub fn extremes(&self) -> &[Extremes] {
        &self.extremes
    }
}

/// The most and the fewest that there have been of a kind, each with the first tick at which there were so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extremes {
    /// The count, and the tick.
    pub highest: (u64, u32),
    /// The count, and the tick.
    pub lowest: (u64, u32),
}

impl Extremes {
    /// Those of one moment.
    pub fn of(count: u64, tick: u32) -> Self {
        Self { highest: (count, tick), lowest: (count, tick) }
    }

    /// Widens them to take in others.
    pub fn include(&mut self, other: Self) {
        self.highest = std::cmp::max_by_key(self.highest, other.highest, |&(count, tick)| (count, !tick));
        self.lowest = self.lowest.min(other.lowest);
    }
}

/// The head count of one species since the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// There at the start.
    pub founders: u64,
    /// Born since.
    pub born: u64,
    /// Brought in since.
    pub arrived: u64,
    /// By [`Cause`].
    pub(crate) deaths: [u64; Cause::ALL.len()],
    pub(crate) updates: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn count_death(&mut self, cause: Cause) {
        self.deaths[cause as usize] += 1;
    }

    /// Deaths of one cause.
    pub fn deaths(&self, cause: Cause) -> u64 {
        self.deaths[cause as usize]
    }

    /// All who have been in the world.
    pub fn ever_lived(&self) -> u64 {
        self.founders + self.born + self.arrived
    }

    /// Those alive now.
    pub fn alive(&self) -> u64 {
        self.ever_lived() - self.deaths.iter().sum::<u64>()
    }
}
