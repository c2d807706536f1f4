//! The `census`, `deaths` and `traits` tables.

use ecotone_engine::{Cause, Form, GeneSummary, Locus, Model, Simulation, Species};
use ecotone_scenario::Clock;
use rusqlite::{Connection, params};

/// The rows of `census`, `deaths` and `traits` for one moment.
#[derive(Debug)]
pub(crate) struct Census {
    tick: u32,
    /// By species, and then by kind of plant.
    pub alive: Vec<u64>,
    /// By species and cause, since the start.
    pub deaths: Vec<[u64; Cause::ALL.len()]>,
    /// By species and locus, in one list.
    pub genes: Vec<Option<GeneSummary>>,
}

impl Census {
    pub fn take(simulation: &Simulation) -> Self {
        let (world, model) = (simulation.world(), simulation.model());
        let plants = counted_items(model).map(|(kind, ..)| simulation.standing_crop(kind));
        Self {
            tick: world.tick(),
            alive: world.tallies().iter().map(|tally| tally.alive()).chain(plants).collect(),
            deaths: world.tallies().iter().map(|tally| Cause::ALL.map(|cause| tally.deaths(cause))).collect(),
            genes: listed_loci(model)
                .map(|(kind, number, ..)| simulation.gene_summary(kind, number))
                .collect(),
        }
    }

    /// After a command by hand a census is taken again, and brings the rows of its moment up to date.
    pub fn write(
        &self,
        connection: &Connection,
        run: i64,
        model: &Model,
        clock: Clock,
        earlier_deaths: &[[u64; Cause::ALL.len()]],
    ) -> rusqlite::Result<()> {
        let time = clock.time(self.tick);
        let names = model
            .species
            .iter()
            .map(|species| species.name.as_str())
            .chain(counted_items(model).map(|(_, name, _)| name));
        let mut insert = connection.prepare_cached("REPLACE INTO census VALUES (?, ?, ?, ?)")?;
        for (name, &alive) in names.zip(&self.alive) {
            insert.execute(params![run, time, name, alive as i64])?;
        }

        let mut insert = connection.prepare_cached(
            "INSERT INTO deaths VALUES (?, ?, ?, ?, ?5) ON CONFLICT DO UPDATE SET count = count + ?5",
        )?;
        for &kind in &model.animals {
            let (species, now, before) = (&model.species[kind], &self.deaths[kind], &earlier_deaths[kind]);
            for ((cause, now), before) in Cause::ALL.into_iter().zip(now).zip(before) {
                if now > before {
                    insert.execute(params![run, time, species.name, cause.name(), (now - before) as i64])?;
                }
            }
        }

        connection
            .prepare_cached("DELETE FROM traits WHERE run = ? AND time = ?")?
            .execute(params![run, time])?;
        let mut insert = connection.prepare_cached("INSERT INTO traits VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for ((.., species, locus), summary) in listed_loci(model).zip(&self.genes) {
            if let Some(GeneSummary { mean, sd, allele_mean }) = summary {
                insert.execute(params![run, time, species.name, locus.name, mean, sd, allele_mean])?;
            }
        }
        Ok(())
    }
}

/// The position, the name and the `kind` of each kind of item that the census counts.
pub(crate) fn counted_items(model: &Model) -> impl Iterator<Item = (usize, &str, &str)> {
    model.items.iter().enumerate().filter_map(|(position, item)| {
        let kind = match item.form {
            Form::Plant => "plant",
            Form::Field => "field",
            Form::Material => "material",
            Form::Carcass => return None,
        };
        Some((position, item.name.as_str(), kind))
    })
}

/// Each locus that has a name of its own, with its position and that of its species.
fn listed_loci(model: &Model) -> impl Iterator<Item = (usize, usize, &Species, &Locus)> {
    model.species.iter().enumerate().flat_map(|(kind, species)| {
        let loci = species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed);
        loci.map(move |(number, locus)| (kind, number, species, locus))
    })
}
