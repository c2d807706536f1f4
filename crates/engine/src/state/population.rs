//! What a stage is lent to breed or to bring animals in.

use super::accounts::Accounts;
use super::animals::Animals;
use super::minds::Minds;
use super::own_columns::ColumnSets;
use crate::core::{KeyedRng, Purpose};
use crate::model::{Model, Species};
use crate::space::Ground;

/// One species with all its columns, since a new row needs each. It holds no other species, items or layers.
pub(crate) struct Population<'a> {
    pub model: &'a Model,
    pub ground: &'a Ground,
    pub kind: usize,
    pub species: &'a Species,
    pub tick: u32,
    pub animals: &'a mut Animals,
    pub minds: &'a mut Minds,
    pub own_columns: &'a mut ColumnSets,
    pub accounts: &'a mut Accounts,
}

impl Population<'_> {
    /// The source of this tick's draws for a purpose.
    #[inline]
    pub fn rng(&self, purpose: Purpose) -> KeyedRng {
        KeyedRng::new(self.animals.individuals.seed, purpose, self.tick)
    }
}
