//! What an animal has from its parents beside genes and tapes: its network and its pedigree. Neither changes in life.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::core::RowMove;
use crate::model::{Links, Pedigree, Species, Weights};

/// Those of a whole species.
#[derive(Debug)]
pub(crate) struct Heritages {
    /// By link. Every weight is read in every tick, so those of neighbouring rows lie together.
    pub links: Vec<Vec<Links>>,
    /// Empty in a species that keeps none.
    pub pedigrees: Vec<Arc<Pedigree>>,
}

impl Heritages {
    pub fn new(species: &Species) -> Self {
        let links = species.network.as_ref().map_or(0, |network| network.links());
        Self { links: vec![Vec::new(); links], pedigrees: Vec::new() }
    }

    /// 0 in a species that has neither.
    pub fn rows(&self) -> usize {
        self.links.first().map_or(self.pedigrees.len(), Vec::len)
    }

    /// A copy of one animal's.
    pub fn get(&self, row: usize) -> Option<Heritage> {
        (row < self.rows()).then(|| Heritage {
            weights: (!self.links.is_empty()).then(|| self.links.iter().map(|column| column[row]).collect()),
            pedigree: self.pedigrees.get(row).cloned(),
        })
    }

    pub fn push(&mut self, Heritage { weights, pedigree }: Heritage) {
        let weights = weights.as_deref().unwrap_or_default();
        self.links.iter_mut().zip(weights).for_each(|(column, &links)| column.push(links));
        self.pedigrees.extend(pedigree);
    }

    pub fn move_rows(&mut self, moves: RowMove) {
        self.links.iter_mut().for_each(|column| moves.apply(column));
        moves.apply(&mut self.pedigrees);
    }
}

/// That of one animal, as it is handed on and saved.

#[derive(Clone, Debug, Default)]
pub(crate) struct Heritage {
    /// In a species with a network.
    pub weights: Option<Weights>,
    /// In a species that keeps one.
    pub pedigree: Option<Arc<Pedigree>>,
}

impl Heritage {
    /// Without any, the column stays empty.
    pub fn is_kept_by(species: &Species) -> bool {
        species.network.is_some() || species.keeps_pedigree
    }

    /// The length of its weights, and whether it has a pedigree.
    pub fn shape(&self) -> (Option<usize>, bool) {
        (self.weights.as_ref().map(|weights| weights.len()), self.pedigree.is_some())
    }

    pub fn suits(&self, species: &Species) -> bool {
        self.shape() == (species.network.as_ref().map(|network| network.links()), species.keeps_pedigree)
    }
}

impl Serialize for Heritage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.weights.as_deref(), self.pedigree.as_deref()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Heritage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (weights, pedigree) = <(Option<Vec<Links>>, Option<Pedigree>)>::deserialize(deserializer)?;
        Ok(Self { weights: weights.map(Arc::from), pedigree: pedigree.map(Arc::new) })
    }
}
