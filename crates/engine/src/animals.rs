//! The animals of one species, stored as columns.
//!
//! A dead animal keeps its row until the next tidying, so rows can refer to each other and a stale reference
//! shows as a dead row. The columns of a mechanism that the species lacks stay empty.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::ledger::Amount;
use crate::mechanisms::genetics::Genotype;
use crate::mechanisms::mating::{Breeding, MatingState, Parent};
use crate::mechanisms::mind::{Focus, Memory, Mind};
use crate::mechanisms::packs::Pack;
use crate::mechanisms::tapes::Tape;
use crate::phenotypes::Phenotypes;

/// A reference to no row.
pub(crate) const NO_ROW: u32 = u32::MAX;

/// The id of a founder's parents. Real ids start at 1.
pub(crate) const NO_ID: u64 = 0;

/// A row of one species, or of one kind of item. It is packed, since minds and claims are read by the million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C, packed(2))]
pub(crate) struct Place(u16, u32);

impl Place {
    #[inline(always)]
    pub fn new(kind: usize, row: usize) -> Self {
        Self(kind as u16, row as u32)
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        self.1 as usize
    }
}

/// An animal's sex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sex {
    /// She bears the young.
    Female,
    /// He fathers them.
    Male,
}

impl Sex {
    /// The word used in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Female => "female",
            Self::Male => "male",
        }
    }
}

/// What others can tell about an animal at a glance.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Flags(u8);

impl Flags {
    pub const ALIVE: u8 = 1;
    pub const FEMALE: u8 = 2;
    /// Able and free to mate.
    pub const READY: u8 = 4;
    /// Has had something in this round of feeding in passing.
    pub const FED: u8 = 8;

    #[inline]
    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    #[inline]
    pub fn is_ready(self, sex: Sex) -> bool {
        self.0 & (Self::READY | Self::FEMALE)
            == Self::READY | if sex == Sex::Female { Self::FEMALE } else { 0 }
    }

    #[inline]
    pub fn with(self, flag: u8, value: bool) -> Self {
        Self(self.0 & !flag | if value { flag } else { 0 })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Animals {
    pub id: Vec<u64>,
    pub flags: Vec<Flags>,
    pub position: Vec<Vec2>,
    /// The unit vector along which it last moved.
    pub heading: Vec<Vec2>,
    /// Its displacement in the latest tick.
    pub step: Vec<Vec2>,
    /// The tick of its birth, which is negative for a founder that starts grown.
    pub born: Vec<i32>,
    pub stage: Vec<u8>,
    pub generation: Vec<f32>,
    /// The ids of its mother and father.
    pub parents: Vec<[u64; 2]>,
    /// By [`Stock`](crate::Stock).
    pub stocks: [Vec<Amount>; 2],
    pub health: Vec<f32>,
    pub focus: Vec<Focus>,
    pub memory: Vec<Memory>,
    pub mating_state: Vec<MatingState>,
    pub breeding: Vec<Breeding>,
    /// The father of the litter that she carries.
    pub sire: Vec<Parent>,
    /// By locus.
    pub genes: Vec<Vec<Genotype>>,
    /// By locus: the genes of the father of the litter that she carries.
    pub sire_genes: Vec<Vec<Genotype>>,
    /// By tape gene.
    pub tapes: Vec<Vec<Tape>>,
    /// By tape gene: the father's.
    pub sire_tapes: Vec<Vec<Tape>>,
    /// Its entry in `packs`.
    pub pack: Vec<u32>,
    /// One entry for each pack, not for each animal.
    pub packs: Vec<Pack>,
    /// Follows from `genes` and `stage`.
    pub phenotypes: Phenotypes,
    /// That of the world, for the draws that round an animal's times.
    pub seed: u64,
}

/// Something to do to every column, whatever its type.
pub(crate) trait ColumnTask {
    fn apply<T: Copy + Send + Sync>(&mut self, column: &mut Vec<T>);
}

impl Animals {
    /// Rows in use, the dead included.
    #[inline]
    pub fn rows(&self) -> usize {
        self.id.len()
    }

    /// False for [`NO_ROW`] too.
    #[inline]
    pub fn is_alive(&self, row: usize) -> bool {
        self.flags.get(row).is_some_and(|flags| flags.has(Flags::ALIVE))
    }

    pub fn living_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows()).filter(|&row| self.is_alive(row))
    }

    #[inline(always)]
    pub fn mind(&mut self, row: usize) -> Mind<'_> {
        Mind { focus: &mut self.focus[row], memory: &mut self.memory[row] }
    }

    #[inline]
    pub fn sex(&self, row: usize) -> Sex {
        if self.flags[row].has(Flags::FEMALE) { Sex::Female } else { Sex::Male }
    }

    pub fn for_each_column(&mut self, task: &mut impl ColumnTask) {
        // Taken apart in full, so that a new column cannot be forgotten here.
        let Self {
            id,
            flags,
            position,
            heading,
            step,
            born,
            stage,
            generation,
            parents,
            stocks,
            focus,
            memory,
            mating_state,
            breeding,
            sire,
            genes,
            sire_genes,
            tapes,
            sire_tapes,
            health,
            pack,
            packs: _,
            seed: _,
            phenotypes,
        } = self;
        task.apply(id);
        task.apply(flags);
        [position, heading, step].into_iter().for_each(|column| task.apply(column));
        task.apply(born);
        task.apply(stage);
        task.apply(generation);
        task.apply(parents);
        stocks.iter_mut().for_each(|column| task.apply(column));
        task.apply(focus);
        task.apply(memory);
        task.apply(mating_state);
        task.apply(breeding);
        task.apply(sire);
        genes.iter_mut().chain(sire_genes).for_each(|column| task.apply(column));
        tapes.iter_mut().chain(sire_tapes).for_each(|column| task.apply(column));
        task.apply(health);
        task.apply(pack);
        phenotypes.for_each_column(task);
    }
}
