//! What an animal has from its parents beside genes and tapes. It never changes in life, so a copy shares its memory.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{Links, Pedigree, Species, Weights};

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
