//! A world's snapshot and its digest.

use std::fmt;

use strum::VariantArray;
use xxhash_rust::xxh3::Xxh3;

use super::minds::Target;
use super::own_columns::ColumnSets;
use super::world::World;
use crate::core::{Flow, Reader, Snapshot, SnapshotError, Stock, Writer};
use crate::model::Model;

/// A 128-bit hash of a [`World`]. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u128);

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl std::str::FromStr for Digest {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl World {
    /// A copy of the state, from which the run can go on.
    pub fn snapshot(&self) -> Snapshot {
        let mut bytes = Vec::new();
        self.write_snapshot(&mut |piece| bytes.extend_from_slice(piece));
        Snapshot::from_bytes(bytes).expect("it has just been written")
    }

    /// Gives the bytes of a snapshot piece by piece, without holding them all.
    pub fn write_snapshot(&self, write: &mut dyn FnMut(&[u8])) {
        let writer = &mut Writer::new(write);
        self.save_totals(writer);
        writer.value("extremes", &self.extremes);
        writer.value("undefined", &self.undefined);
        for kind in 0..self.animals.len() {
            writer.begin_table(format_args!("species.{kind}"));
            self.save_species(kind, writer);
        }
        for (kind, items) in self.items.iter().enumerate() {
            writer.begin_table(format_args!("items.{kind}"));
            items.save(writer);
        }
        for (layer, values) in self.layers.iter().enumerate() {
            writer.begin_table(format_args!("layers.{layer}"));
            writer.column("values", values);
        }
    }

    /// A hash of all that is in the world, in order of id. It does not depend on the order of the rows.
    pub fn digest(&self) -> Digest {
        let mut hash = Xxh3::new();
        let mut add = |ids: &[u64], is_there: &dyn Fn(usize) -> bool, save: &dyn Fn(&mut Writer)| {
            let mut sums = vec![0; ids.len()];
            save(&mut Writer::hashing(&mut sums));
            let mut rows = Vec::with_capacity(ids.len());
            rows.extend((0..ids.len() as u32).filter(|&row| is_there(row as usize)));
            rows.sort_unstable_by_key(|&row| ids[row as usize]);
            hash.update(&(rows.len() as u64).to_le_bytes());
            rows.iter().for_each(|&row| hash.update(&sums[row as usize].to_le_bytes()));
        };
        add(&[0], &|_| true, &|writer| self.save_totals(writer));
        for (kind, animals) in self.animals.iter().enumerate() {
            add(&animals.individuals.id, &|row| animals.is_alive(row), &|writer| {
                self.save_species(kind, writer)
            });
        }
        for items in &self.items {
            add(&items.id, &|row| items.is_present[row], &|writer| items.save(writer));
        }
        self.layers.iter().flatten().for_each(|value| hash.update(&value.to_le_bytes()));
        Digest(hash.digest128())
    }

    fn save_totals(&self, writer: &mut Writer) {
        writer.value("seed", self.seed);
        writer.value("tick", self.tick);
        writer.value("has_overflowed", self.accounts.has_overflowed);
        writer.value("variant", self.variant);

        writer.value("sea_level", self.sea_level);
        writer.value("interventions", self.interventions);
        writer.value("last_ids", [self.accounts.last_animal_id, self.accounts.last_plant_id]);
        accounts()
            .for_each(|(name, stock, flow)| writer.value(name, self.accounts.ledger.total(stock, flow)));
        for (kind, tally) in self.accounts.tallies.iter().enumerate() {
            writer.value(
                format_args!("tally.{kind}"),
                [tally.founders, tally.born, tally.arrived, tally.updates],
            );
            for (cause, deaths) in tally.deaths.iter().enumerate() {
                writer.value(format_args!("deaths.{kind}.{cause}"), deaths);
            }
        }
        for (kind, items) in self.items.iter().enumerate() {
            writer.value(format_args!("delay.{kind}"), items.delay);
        }
    }

    fn save_species(&self, kind: usize, writer: &mut Writer) {
        self.animals[kind].save(writer);
        self.minds[kind].save(writer, |target| self.frozen().id_of(target));
        self.own_columns[kind].0.iter().for_each(|columns| columns.save(&self.animals[kind], writer));
    }

    /// Its traits are still to be worked out.
    pub(crate) fn from_snapshot(
        model: &Model,
        own_columns: Vec<ColumnSets>,
        snapshot: &Snapshot,
    ) -> Result<Self, SnapshotError> {
        let mut reader = Reader::new(snapshot.as_bytes())?;
        let mut world = Self::new(model, reader.value("seed")?, own_columns);
        world.load_totals(&mut reader)?;
        for (kind, (species, animals)) in model.species.iter().zip(&mut world.animals).enumerate() {
            animals.individuals.id = reader.begin_table(format_args!("species.{kind}"))?;
            animals.load(species, &mut reader)?;
            world.minds[kind].load(species, animals.rows(), &mut reader)?;
            world.own_columns[kind]
                .0
                .iter_mut()
                .try_for_each(|columns| columns.load(animals, &mut reader))?;
        }
        for (kind, items) in world.items.iter_mut().enumerate() {
            items.id = reader.begin_table(format_args!("items.{kind}"))?;
            items.load(&mut reader)?;
        }
        for (layer, values) in world.layers.iter_mut().enumerate() {
            reader.begin_table(format_args!("layers.{layer}"))?;
            *values = reader.values("values")?;
        }
        reader.finish()?;
        world.check().map(|()| world)
    }

    fn load_totals(&mut self, reader: &mut Reader) -> Result<(), SnapshotError> {
        self.tick = reader.value("tick")?;
        self.accounts.has_overflowed = reader.value("has_overflowed")?;
        self.variant = reader.value("variant")?;
        self.undefined = reader.value("undefined")?;
        self.sea_level = reader.value("sea_level")?;
        self.interventions = reader.value("interventions")?;
        self.extremes = reader.value("extremes")?;
        [self.accounts.last_animal_id, self.accounts.last_plant_id] = reader.value("last_ids")?;
        for (name, stock, flow) in accounts() {
            self.accounts.ledger.post(stock, flow, reader.value::<i128>(name)?);
        }
        for (kind, tally) in self.accounts.tallies.iter_mut().enumerate() {
            [tally.founders, tally.born, tally.arrived, tally.updates] =
                reader.value(format_args!("tally.{kind}"))?;
            for (cause, deaths) in tally.deaths.iter_mut().enumerate() {
                *deaths = reader.value(format_args!("deaths.{kind}.{cause}"))?;
            }
        }
        for (kind, items) in self.items.iter_mut().enumerate() {
            items.delay = reader.value(format_args!("delay.{kind}"))?;
        }
        Ok(())
    }

    /// Everybody who has come must be alive or dead, and each target must be a row.
    fn check(&self) -> Result<(), SnapshotError> {
        let is_lost = |target: Target| match target {
            Target::Animal(prey) => self.animals.get(prey.kind()).is_none_or(|own| prey.row() >= own.rows()),
            Target::Item(item) => self.items.get(item.kind()).is_none_or(|own| item.row() >= own.rows()),
            Target::None => false,
        };
        for (kind, (tally, minds)) in self.accounts.tallies.iter().zip(&self.minds).enumerate() {
            let total = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
            let living = self.animals[kind].living_rows().count() as u128;
            if total(&[tally.founders, tally.born, tally.arrived]) != living + total(&tally.deaths) {
                return Err(SnapshotError::Column(format!("tally.{kind}")));
            }
            if minds.focus.iter().any(|focus| is_lost(focus.target)) {
                return Err(SnapshotError::Column(format!("species.{kind}.prey or item")));
            }
        }
        Ok(())
    }
}

/// Each total of the ledger, with the name under which it is saved.
fn accounts() -> impl Iterator<Item = (String, Stock, Flow)> {
    let account = |stock: Stock, flow: Flow| (format!("ledger.{}.{}", stock as u8, flow as u8), stock, flow);
    Stock::ALL.into_iter().flat_map(move |stock| Flow::VARIANTS.iter().map(move |&flow| account(stock, flow)))
}
