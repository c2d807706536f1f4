//! Genes by generation, summed as animals are born, so that these figures need no per-animal records.

use std::collections::{BTreeMap, BTreeSet};

use ecotone_engine::{Events, GeneRecord, Model};
use rusqlite::{Connection, ToSql, params, params_from_iter};
use serde::{Deserialize, Serialize};

/// A species, a whole generation and a locus.
type Key = (usize, u32, usize);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Sums {
    animals: i64,
    /// Those of the animals that have parents.
    children: i64,
    /// In the order of the table's columns, from `expressed` on.
    totals: [f64; 8],
}

impl Sums {
    fn add(&mut self, gene: &GeneRecord) {
        let mean = |pair: [f32; 2]| (f64::from(pair[0]) + f64::from(pair[1])) / 2.0;
        let (expressed, mutation) = (f64::from(gene.expressed), mean(gene.mutations));
        let family =
            gene.parents.map_or([0.0; 3], |[a, b]| [gene.expressed, a.max(b), a.min(b)]).map(f64::from);
        let own = [expressed, expressed * expressed, mean(gene.alleles), mutation, mutation * mutation];
        self.totals.iter_mut().zip(own.into_iter().chain(family)).for_each(|(total, value)| *total += value);
        self.animals += 1;
        self.children += i64::from(gene.parents.is_some());
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Generations {
    sums: BTreeMap<Key, Sums>,
    #[serde(skip)]
    unsaved: BTreeSet<(usize, u32)>,
}

impl Generations {
    pub fn add(&mut self, events: &Events, model: &Model) {
        for birth in events.births.iter().filter(|birth| !birth.genes.is_empty()) {
            let generation = birth.generation as u32;
            self.unsaved.insert((birth.species, generation));
            for (locus, gene) in events.genes[birth.genes.clone()].iter().enumerate() {
                if model.species[birth.species].loci[locus].is_listed {
                    self.sums.entry((birth.species, generation, locus)).or_default().add(gene);
                }
            }
        }
    }

    pub fn write(&self, connection: &Connection, run: i64, model: &Model) -> rusqlite::Result<()> {
        let mut replace = connection.prepare_cached(
            "REPLACE INTO generation_sums VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for &(kind, generation) in &self.unsaved {
            let species = &model.species[kind];
            for (number, locus) in species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed) {
                let Sums { animals, children, totals } = &self.sums[&(kind, generation, number)];
                let first = params![run, species.name, locus.name, generation, animals, children];
                let totals = totals.iter().map(|total| total as &dyn ToSql);
                replace.execute(params_from_iter(first.iter().copied().chain(totals)))?;
            }
        }
        Ok(())
    }

    pub fn mark_saved(&mut self) {
        self.unsaved.clear();
    }

    pub fn mark_unsaved(&mut self) {
        self.unsaved = self.sums.keys().map(|&(kind, generation, _)| (kind, generation)).collect();
    }

    /// Whether these sums could be those of a model.
    pub fn fits(&self, model: &Model) -> bool {
        self.sums.keys().all(|&(kind, generation, _)| {
            model.species.get(kind).is_some_and(|species| {
                let mut listed = species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed);
                listed.all(|(number, _)| self.sums.contains_key(&(kind, generation, number)))
            })
        })
    }
}
