//! The whole changing state of a run. With the model and the terrain, it is all that a checkpoint needs.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::animals::{Animals, Place};
use crate::events::Cause;
use crate::items::Items;
use crate::ledger::Ledger;
use crate::model::Model;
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
    last_animal_id: u64,
    last_plant_id: u64,
}

impl World {
    pub(crate) fn empty(model: &Model, seed: u64) -> Self {
        let animals = model.species.iter().map(|species| {
            let loci = vec![Vec::new(); species.loci.len()];
            Animals { genes: loci.clone(), sire_genes: loci, ..Animals::default() }
        });
        Self {
            seed,
            tick: 0,
            animals: animals.collect(),
            tallies: vec![Tally::default(); model.species.len()],
            items: vec![Items::default(); model.items.len()],
            ledger: Ledger::default(),
            has_overflowed: false,
            last_animal_id: 0,
            last_plant_id: FIRST_PLANT_ID,
        }
    }

    pub(crate) fn new_animal_id(&mut self) -> u64 {
        self.last_animal_id += 1;
        self.last_animal_id
    }

    pub(crate) fn new_plant_id(&mut self) -> u64 {
        self.last_plant_id += 1;
        self.last_plant_id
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

    /// Living animals of all species.
    pub fn alive(&self) -> u64 {
        self.tallies.iter().map(Tally::alive).sum()
    }

    /// The sum over ticks of the animals that acted.
    pub fn updates(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.updates).sum()
    }

    /// How many plants or carcasses of a kind there are.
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
