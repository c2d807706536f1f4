//! A world's snapshot and its digest.

use std::fmt;

use xxhash_rust::xxh3::Xxh3;

use crate::animals::{Animals, Flags, NO_ROW, Place};
use crate::events::Cause;
use crate::ground::route::Route;
use crate::items::Items;
use crate::ledger::{Flow, Stock};
use crate::mechanisms::mating::{Breeding, MatingState, Parent};
use crate::mechanisms::mind::{Focus, Memory, NO_RULE, Target};
use crate::mechanisms::packs::Pack;
use crate::model::{Model, Species};
use crate::snapshot::{Reader, Snapshot, SnapshotError, Writer};
use crate::world::World;

/// A 128-bit hash of a [`World`]. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u128);

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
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
        for kind in 0..self.animals.len() {
            writer.begin_table(format_args!("species.{kind}"));
            self.save_animals(kind, writer);
        }
        for (kind, items) in self.items.iter().enumerate() {
            writer.begin_table(format_args!("items.{kind}"));
            save_items(items, writer);
        }
    }

    /// A hash of all that is in the world, in order of id. It does not depend on the order of the rows.
    pub fn digest(&self) -> Digest {
        let mut hash = Xxh3::new();
        let mut add = |ids: &[u64], is_there: &dyn Fn(usize) -> bool, save: &dyn Fn(&mut Writer)| {
            let mut sums = vec![0; ids.len()];
            save(&mut Writer::hashing(&mut sums));
            let mut rows: Vec<(u64, u64)> =
                (0..ids.len()).filter(|&row| is_there(row)).map(|row| (ids[row], sums[row])).collect();
            rows.sort_unstable();
            hash.update(&(rows.len() as u64).to_le_bytes());
            rows.iter().for_each(|(_, sum)| hash.update(&sum.to_le_bytes()));
        };
        add(&[0], &|_| true, &|writer| self.save_totals(writer));
        for (kind, animals) in self.animals.iter().enumerate() {
            add(&animals.id, &|row| animals.is_alive(row), &|writer| self.save_animals(kind, writer));
        }
        for items in &self.items {
            add(&items.id, &|row| items.is_present[row], &|writer| save_items(items, writer));
        }
        Digest(hash.digest128())
    }

    fn save_totals(&self, writer: &mut Writer) {
        writer.value("seed", self.seed);
        writer.value("tick", self.tick);
        writer.value("has_overflowed", self.has_overflowed);
        writer.value("variant", self.variant);
        writer.value("sea_level", self.sea_level);
        writer.value("interventions", self.interventions);
        writer.value("last_ids", [self.last_animal_id, self.last_plant_id]);
        for (stock, flow) in Stock::ALL.into_iter().flat_map(|stock| Flow::ALL.map(|flow| (stock, flow))) {
            writer
                .value(format_args!("ledger.{}.{}", stock as u8, flow as u8), self.ledger.total(stock, flow));
        }
        for (kind, tally) in self.tallies.iter().enumerate() {
            writer.value(
                format_args!("tally.{kind}"),
                [tally.founders, tally.born, tally.arrived, tally.updates],
            );
            for cause in Cause::ALL {
                writer.value(format_args!("deaths.{kind}.{}", cause as u8), tally.deaths(cause));
            }
        }
        for (kind, items) in self.items.iter().enumerate() {
            writer.value(format_args!("delay.{kind}"), items.delay);
        }
    }

    fn save_animals(&self, kind: usize, writer: &mut Writer) {
        let animals = &self.animals[kind];
        let flag = |flag: u8| animals.flags.iter().map(move |flags| flags.has(flag));
        let id_of = |row: u32| animals.is_alive(row as usize).then(|| animals.id[row as usize]);
        let some_row = |row: u32| (row != NO_ROW).then_some(row);
        writer.column("id", &animals.id);
        writer.column("is_alive", flag(Flags::ALIVE));
        writer.column("is_female", flag(Flags::FEMALE));
        writer.column("position", &animals.position);
        writer.column("heading", &animals.heading);
        writer.column("step", &animals.step);
        writer.column("born", &animals.born);
        writer.column("stage", &animals.stage);
        writer.column("generation", &animals.generation);
        writer.column("parents", &animals.parents);
        writer.column("food", &animals.stocks[0]);
        writer.column("water", &animals.stocks[1]);
        writer.column("health", &animals.health);
        let leaders = animals.pack.iter().map(|&pack| some_row(animals.packs[pack as usize].leader));
        writer.references("leader", leaders, id_of);
        for (locus, genotypes) in animals.genes.iter().enumerate() {
            writer.column(format_args!("genes.{locus}"), genotypes);
        }
        for (gene, tapes) in animals.tapes.iter().enumerate() {
            writer.column(format_args!("tapes.{gene}"), tapes);
        }

        let minds = || animals.focus.iter().zip(&animals.memory);
        writer.column("rule", minds().map(|(focus, _)| focus.rule().map(|rule| rule as u8)));
        writer.column("activity", minds().map(|(focus, _)| focus.activity));
        writer.column(
            "route",
            minds().map(|(focus, memory)| Route { leg: focus.leg, detour: memory.detour }.save()),
        );
        let prey =
            minds().map(|(focus, _)| if let Target::Animal(prey) = focus.target { Some(prey) } else { None });
        writer.references("prey", prey, |prey| {
            self.is_alive(prey).then(|| self.animals[prey.kind()].id[prey.row()])
        });
        let item =
            minds().map(|(focus, _)| if let Target::Item(item) = focus.target { Some(item) } else { None });
        writer.references("item", item, |item| {
            self.items[item.kind()].is_present[item.row()].then(|| self.items[item.kind()].id[item.row()])
        });
        writer.column("suspended", minds().map(|(focus, memory)| (focus.shelved, memory.shelved_until)));
        writer.column("turn", minds().map(|(focus, memory)| (focus.turning, memory.turn_length)));
        writer.column("triggers", minds().map(|(focus, memory)| (focus.bumps, memory.triggered)));
        writer.column("in_rule", minds().map(|(_, memory)| (memory.ticks_in_rule, memory.facing)));
        writer.column("busy_until", minds().map(|(_, memory)| memory.busy_until));

        let if_pregnant =
            || animals.mating_state.iter().map(|&state| state == MatingState::Pregnant).enumerate();
        writer.column("mating.state", &animals.mating_state);
        writer.column("mating.is_ready", flag(Flags::READY).take(animals.mating_state.len()));
        writer.references("mating.partner", animals.breeding.iter().map(|own| some_row(own.partner)), id_of);
        writer.column("mating.times", animals.breeding.iter().map(|own| (own.until, own.rests_until)));
        writer.column(
            "mating.sire",
            if_pregnant().map(|(row, is)| is.then(|| (animals.sire[row].id, animals.sire[row].generation))),
        );
        for (locus, genotypes) in animals.sire_genes.iter().enumerate() {
            writer.column(
                format_args!("mating.genes.{locus}"),
                if_pregnant().map(|(row, is)| is.then(|| genotypes[row])),
            );
        }
        for (gene, tapes) in animals.sire_tapes.iter().enumerate() {
            writer.column(
                format_args!("mating.tapes.{gene}"),
                if_pregnant().map(|(row, is)| is.then(|| tapes[row])),
            );
        }
    }

    /// The world of a snapshot that was taken under a model.
    pub fn load(model: &Model, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut reader = Reader::new(snapshot.as_bytes())?;
        let mut world = Self::empty(model, reader.value("seed")?);
        world.tick = reader.value("tick")?;
        world.has_overflowed = reader.value("has_overflowed")?;
        world.variant = reader.value("variant")?;
        world.sea_level = reader.value("sea_level")?;
        world.interventions = reader.value("interventions")?;
        world.extremes = reader.value("extremes")?;
        [world.last_animal_id, world.last_plant_id] = reader.value("last_ids")?;
        for (stock, flow) in Stock::ALL.into_iter().flat_map(|stock| Flow::ALL.map(|flow| (stock, flow))) {
            world.ledger.post(
                stock,
                flow,
                reader.value::<i128>(format_args!("ledger.{}.{}", stock as u8, flow as u8))?,
            );
        }
        for (kind, tally) in world.tallies.iter_mut().enumerate() {
            [tally.founders, tally.born, tally.arrived, tally.updates] =
                reader.value(format_args!("tally.{kind}"))?;
            for cause in Cause::ALL {
                tally.deaths[cause as usize] = reader.value(format_args!("deaths.{kind}.{}", cause as u8))?;
            }
        }
        for (kind, items) in world.items.iter_mut().enumerate() {
            items.delay = reader.value(format_args!("delay.{kind}"))?;
        }
        for (kind, (species, animals)) in model.species.iter().zip(&mut world.animals).enumerate() {
            animals.id = reader.begin_table(format_args!("species.{kind}"))?;
            load_animals(species, animals, &mut reader)?;
        }
        for (kind, items) in world.items.iter_mut().enumerate() {
            items.id = reader.begin_table(format_args!("items.{kind}"))?;
            items.is_present = reader.column("is_present")?;
            items.position = reader.column("position")?;
            items.stock = reader.column("food")?;
            items.count = items.present_rows().count() as u32;
        }
        reader.finish().map(|()| world)
    }
}

fn save_items(items: &Items, writer: &mut Writer) {
    writer.column("id", &items.id);
    writer.column("is_present", &items.is_present);
    writer.column("position", &items.position);
    writer.column("food", &items.stock);
}

fn load_animals(species: &Species, animals: &mut Animals, reader: &mut Reader) -> Result<(), SnapshotError> {
    let rows = animals.rows();
    animals.flags = vec![Flags::default(); rows];
    let flags = [("is_alive", Flags::ALIVE), ("is_female", Flags::FEMALE), ("mating.is_ready", Flags::READY)];
    for (name, flag) in flags.into_iter().take(if species.mating.is_some() { 3 } else { 2 }) {
        animals
            .flags
            .iter_mut()
            .zip(reader.column(name)?)
            .for_each(|(flags, is)| *flags = flags.with(flag, is));
    }
    animals.position = reader.column("position")?;
    animals.heading = reader.column("heading")?;
    animals.step = reader.column("step")?;
    animals.born = reader.column("born")?;
    animals.stage =
        reader.checked("stage", |&stage: &u8| usize::from(stage) < species.life_cycle.stages.len())?;
    animals.generation = reader.column("generation")?;
    animals.parents = reader.column("parents")?;
    for (stock, name) in
        ["food", "water"].into_iter().enumerate().filter(|&(stock, _)| species.meters[stock].is_some())
    {
        animals.stocks[stock] = reader.column(name)?;
    }
    if species.has_health {
        animals.health = reader.column("health")?;
    }
    if species.packs.is_some() {
        animals.packs = (0..rows as u32).chain([NO_ROW]).map(|leader| Pack { size: 0, leader }).collect();
        animals.pack =
            reader.rows("leader")?.into_iter().map(|leader| leader.unwrap_or(rows as u32)).collect();
        for row in 0..rows {
            animals.packs[animals.pack[row] as usize].size += u32::from(animals.is_alive(row));
        }
    }
    for (locus, genotypes) in animals.genes.iter_mut().enumerate() {
        *genotypes = reader.column(format_args!("genes.{locus}"))?;
    }
    for (gene, tapes) in animals.tapes.iter_mut().enumerate() {
        *tapes = reader.column(format_args!("tapes.{gene}"))?;
    }

    (animals.focus, animals.memory) = (vec![Focus::default(); rows], vec![Memory::default(); rows]);
    macro_rules! fill {
        ($name:literal, |$focus:pat_param, $memory:pat_param, $value:ident: $type:ty| $body:expr) => {
            for (($focus, $memory), $value) in
                animals.focus.iter_mut().zip(&mut animals.memory).zip(reader.column::<$type>($name)?)
            {
                $body;
            }
        };
    }
    fill!("rule", |focus, _, rule: Option<u8>| focus.rule = rule.unwrap_or(NO_RULE));
    fill!("activity", |focus, _, activity: _| focus.activity = activity);
    fill!("route", |focus, memory, route: _| Route { leg: focus.leg, detour: memory.detour } =
        Route::load(route));
    fill!("prey", |focus, _, prey: Option<Place>| focus.target = prey.map_or(Target::None, Target::Animal));
    fill!("item", |focus, _, item: Option<Place>| focus.target = item.map_or(focus.target, Target::Item));
    fill!("suspended", |focus, memory, value: _| (focus.shelved, memory.shelved_until) = value);
    fill!("turn", |focus, memory, value: _| (focus.turning, memory.turn_length) = value);
    fill!("triggers", |focus, memory, value: _| (focus.bumps, memory.triggered) = value);
    fill!("in_rule", |_, memory, value: _| (memory.ticks_in_rule, memory.facing) = value);
    fill!("busy_until", |_, memory, value: _| memory.busy_until = value);

    if species.mating.is_some() {
        animals.mating_state = reader.column("mating.state")?;
        let breeding = reader.rows("mating.partner")?.into_iter().zip(reader.column("mating.times")?);
        animals.breeding = breeding
            .map(|(partner, (until, rests_until))| Breeding {
                partner: partner.unwrap_or(NO_ROW),
                until,
                rests_until,
            })
            .collect();
        let sires =
            reader.column::<Option<(u64, f32)>>("mating.sire")?.into_iter().map(Option::unwrap_or_default);
        animals.sire = sires.map(|(id, generation)| Parent { id, generation }).collect();
        for (locus, held) in animals.sire_genes.iter_mut().enumerate() {
            *held = reader
                .column(format_args!("mating.genes.{locus}"))?
                .into_iter()
                .map(Option::unwrap_or_default)
                .collect();
        }
        for (gene, (held, own)) in animals.sire_tapes.iter_mut().zip(&animals.tapes).enumerate() {
            let tapes = reader.column::<Option<_>>(format_args!("mating.tapes.{gene}"))?;
            *held = tapes.into_iter().zip(own).map(|(held, &own)| held.unwrap_or(own)).collect();
        }
    }
    Ok(())
}
