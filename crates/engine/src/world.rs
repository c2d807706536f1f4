//! The whole changing state of a run. With the model and the terrain, it is all that a checkpoint needs.

use std::fmt;
use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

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
///
/// Checkpoints store it by field name, so a field added here or in a column's type needs a `serde` default.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    last_animal_id: u64,
    last_plant_id: u64,
    /// Follows from the positions.
    #[serde(skip)]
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

    /// A hash of every bit of the state.
    pub fn digest(&self) -> Digest {
        let hasher = Hasher { hash: Xxh3::new(), pending: Vec::with_capacity(2 * Hasher::BATCH) };
        postcard::serialize_with_flavor(self, hasher).expect("every sequence in a world knows its length")
    }
}

/// The head count of one species since the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// There at the start.
    pub founders: u64,
    /// Born since.
    pub born: u64,
    /// Brought in since.
    pub arrived: u64,
    /// By [`Cause`].
    deaths: Vec<u64>,
    pub(crate) updates: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn count_death(&mut self, cause: Cause) {
        if self.deaths.len() <= cause as usize {
            self.deaths.resize(cause as usize + 1, 0);
        }
        self.deaths[cause as usize] += 1;
    }

    /// Deaths of one cause.
    pub fn deaths(&self, cause: Cause) -> u64 {
        self.deaths.get(cause as usize).copied().unwrap_or(0)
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

/// The 128-bit XXH3 hash of a [`World`]. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u128);

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

/// Hashes a serialised stream in batches, without holding all of it.
struct Hasher {
    hash: Xxh3,
    pending: Vec<u8>,
}

impl Hasher {
    const BATCH: usize = 1 << 14;
}

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = Digest;

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= Self::BATCH {
            self.hash.update(&self.pending);
            self.pending.clear();
        }
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(mut self) -> postcard::Result<Digest> {
        self.hash.update(&self.pending);
        Ok(Digest(self.hash.digest128()))
    }
}
