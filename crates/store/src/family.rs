//! Single animals, from the tables that `--record lives` fills.

use rusqlite::params;

use crate::database::Database;
use crate::error::StoreError;

/// A row of `lives`.
#[derive(Clone, Debug)]
pub struct LifeRow {
    /// Its permanent id.
    pub id: u64,
    /// Those of its mother and its father.
    pub parents: [Option<u64>; 2],
    /// When it came into the world.
    pub entered: f64,
    /// When it died, and of what.
    pub death: Option<(f64, String)>,
}

impl Database {
    /// An animal, its parents and its children.
    pub fn family_of(&self, run: i64, id: u64) -> Result<Vec<LifeRow>, StoreError> {
        let query = "SELECT id, mother, father, entered, died, cause FROM lives WHERE run = ?1 AND (?2 IN (id, mother, father)
                     OR id IN (SELECT mother FROM lives WHERE run = ?1 AND id = ?2 UNION SELECT father FROM lives WHERE run = ?1 AND id = ?2))";
        self.select(query, params![run, id as i64], |row| {
            let (id, mother, father, entered, died, cause): (i64, Option<i64>, Option<i64>, _, Option<_>, _) =
                row.try_into()?;
            let parents = [mother, father].map(|parent| parent.map(i64::unsigned_abs));
            Ok(LifeRow { id: id.unsigned_abs(), parents, entered, death: died.zip(cause) })
        })
    }

    /// Each named gene of an animal, with its alleles at birth. A haploid's one allele is given twice.
    pub fn alleles_of(&self, run: i64, id: u64) -> Result<Vec<(String, [f32; 2])>, StoreError> {
        let query =
            "SELECT gene, dominant, coalesce(recessive, dominant) FROM genes WHERE run = ? AND id = ?";
        self.select(query, params![run, id as i64], |row| Ok((row.get(0)?, [row.get(1)?, row.get(2)?])))
    }
}
