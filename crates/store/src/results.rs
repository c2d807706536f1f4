//! Typed reads of one run's tables. Make them inside [`Database::snapshot`], so that they agree with each other.

use std::collections::BTreeMap;

use ecotone_lab::census::LoggedCommand;
use ecotone_scenario::Clock;
use rusqlite::{Params, Row};

use crate::database::Database;
use crate::error::StoreError;

/// A row of `species`: the head count when the run was last saved.
#[derive(Clone, Debug, PartialEq)]
pub struct SpeciesRow {
    /// Its name.
    pub name: String,
    /// `animal`, or another word such as `plant`.
    pub kind: String,
    /// How many there were at the start.
    pub founders: i64,
    /// How many were born, where that is counted.
    pub born: Option<i64>,
    /// How many came from outside, where that is counted.
    pub arrived: Option<i64>,
    /// How many are left.
    pub alive: i64,
}

/// A row of `loci`.
#[derive(Clone, Debug, PartialEq)]
pub struct LocusRow {
    /// The species that has the gene.
    pub species: String,
    /// The gene's name.
    pub gene: String,
    /// Which allele shows: `bigger`, `lower`, `random` or `additive`.
    pub dominance: String,
}

/// A number of individuals at a census: those alive, or those that died since the census before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    /// In the scenario's unit.
    pub time: f64,
    /// How many.
    pub count: i64,
}

/// The deaths of one species by cause, each in order of time.
pub type DeathsByCause = BTreeMap<String, Vec<Count>>;

/// A row of `traits`: one gene among the animals alive at a census.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TraitRow {
    /// In the scenario's unit.
    pub time: f64,
    /// The mean expressed value.
    pub mean: f64,
    /// The standard deviation of the expressed value.
    pub sd: f64,
    /// The mean of both alleles.
    pub allele_mean: f64,
}

/// A row of `observations`: one number among the animals that count for it at a census.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ObservationRow {
    /// In the scenario's unit.
    pub time: f64,
    /// Their mean, unless some animal's value was no finite number.
    pub mean: Option<f64>,
    /// Their standard deviation, likewise.
    pub sd: Option<f64>,
}

/// A row of `generations`: one gene among all the animals that a generation has had.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GenerationRow {
    /// Founders are generation 1.
    pub generation: u32,
    /// How many animals it has had.
    pub animals: i64,
    /// The mean expressed value.
    pub mean: f64,
    /// The variance of the expressed value.
    pub variance: f64,
    /// The mean of both alleles.
    pub allele_mean: f64,
    /// The mean of what mutation added to an animal's two alleles.
    pub mutation_mean: f64,
    /// The variance of that between animals.
    pub mutation_variance: f64,
    /// Those of the animals that have parents, if any do.
    pub families: Option<Families>,
}

/// The mean expressed values of a generation's children and of their parents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Families {
    /// How many children there are.
    pub children: i64,
    /// The children's own.
    pub child_mean: f64,
    /// That of each child's parent with the higher value.
    pub higher_parent_mean: f64,
    /// That of each child's parent with the lower value.
    pub lower_parent_mean: f64,
}

impl Database {
    /// The keys that a run overrode, each with its value, in order of key.
    pub fn settings(&self, run: i64) -> Result<Vec<(String, String)>, StoreError> {
        self.select("SELECT key, value FROM settings WHERE run = ? ORDER BY key", [run], |row| row.try_into())
    }

    /// A run's species, in order of name.
    pub fn species(&self, run: i64) -> Result<Vec<SpeciesRow>, StoreError> {
        let query =
            "SELECT species, kind, founders, born, arrived, alive FROM species WHERE run = ? ORDER BY 1";
        self.select(query, [run], |row| {
            let (name, kind, founders, born, arrived, alive) = row.try_into()?;
            Ok(SpeciesRow { name, kind, founders, born, arrived, alive })
        })
    }

    /// A run's genes, in order of species and name.
    pub fn loci(&self, run: i64) -> Result<Vec<LocusRow>, StoreError> {
        let query = "SELECT species, gene, dominance FROM loci WHERE run = ? ORDER BY species, gene";
        self.select(query, [run], |row| {
            let (species, gene, dominance) = row.try_into()?;
            Ok(LocusRow { species, gene, dominance })
        })
    }

    /// What was done to a run's world, in order.
    pub fn events(&self, run: i64, clock: Clock) -> Result<Vec<LoggedCommand>, StoreError> {
        let query =
            "SELECT time, event, action, species, animals FROM events WHERE run = ? ORDER BY time, rowid";
        self.select(query, [run], |row| {
            let (time, event, action, subject, animals): (_, _, _, _, i64) = row.try_into()?;
            Ok(LoggedCommand { tick: clock.tick_at(time), event, action, subject, affected: animals as u64 })
        })
    }

    /// The living of each species, in order of time.
    pub fn census(&self, run: i64) -> Result<BTreeMap<String, Vec<Count>>, StoreError> {
        let mut census = BTreeMap::<String, Vec<Count>>::new();
        self.select("SELECT species, time, alive FROM census WHERE run = ? ORDER BY time", [run], |row| {
            let (species, time, count) = row.try_into()?;
            census.entry(species).or_default().push(Count { time, count });
            Ok(())
        })?;
        Ok(census)
    }

    /// The deaths of each species that had any.
    pub fn deaths(&self, run: i64) -> Result<BTreeMap<String, DeathsByCause>, StoreError> {
        let mut deaths = BTreeMap::<String, DeathsByCause>::new();
        let query = "SELECT species, cause, time, count FROM deaths WHERE run = ? ORDER BY time";
        self.select(query, [run], |row| {
            let (species, cause, time, count) = row.try_into()?;
            deaths.entry(species).or_default().entry(cause).or_default().push(Count { time, count });
            Ok(())
        })?;
        Ok(deaths)
    }

    /// For each of `loci`, its rows in order of time. The table is ordered by time, so one pass serves them all.
    pub fn traits(&self, run: i64, loci: &[&LocusRow]) -> Result<Vec<Vec<TraitRow>>, StoreError> {
        let mut series = vec![Vec::new(); loci.len()];
        let query =
            "SELECT species, trait, time, mean, sd, allele_mean FROM traits WHERE run = ? ORDER BY time";
        self.select(query, [run], |row| {
            let (species, gene, time, mean, sd, allele_mean): (String, String, _, _, _, _) =
                row.try_into()?;
            if let Some(wanted) = loci.iter().position(|locus| locus.species == species && locus.gene == gene)
            {
                series[wanted].push(TraitRow { time, mean, sd, allele_mean });
            }
            Ok(())
        })?;
        Ok(series)
    }

    /// By species and name, in order of time.
    pub fn observations(
        &self,
        run: i64,
    ) -> Result<BTreeMap<(String, String), Vec<ObservationRow>>, StoreError> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        self.select(
            "SELECT species, name, time, mean, sd FROM observations WHERE run = ? ORDER BY time",
            [run],
            |row| {
                let (species, name, time, mean, sd) = row.try_into()?;
                all.entry((species, name)).or_default().push(ObservationRow { time, mean, sd });
                Ok(())
            },
        )?;
        Ok(all)
    }

    /// One gene, in order of generation.
    pub fn generations(&self, run: i64, locus: &LocusRow) -> Result<Vec<GenerationRow>, StoreError> {
        let query =
            "SELECT * FROM generations WHERE run = ? AND species = ? AND gene = ? ORDER BY generation";
        self.select(query, (run, &locus.species, &locus.gene), |row| {
            let families = match row.get("children")? {
                0 => None,
                children => Some(Families {
                    children,
                    child_mean: row.get("child_mean")?,
                    higher_parent_mean: row.get("higher_parent_mean")?,
                    lower_parent_mean: row.get("lower_parent_mean")?,
                }),
            };
            Ok(GenerationRow {
                generation: row.get("generation")?,
                animals: row.get("animals")?,
                mean: row.get("mean")?,
                variance: row.get("variance")?,
                allele_mean: row.get("allele_mean")?,
                mutation_mean: row.get("mutation_mean")?,
                mutation_variance: row.get("mutation_variance")?,
                families,
            })
        })
    }

    pub(crate) fn select<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        Ok(self.connection.prepare_cached(query)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }
}
