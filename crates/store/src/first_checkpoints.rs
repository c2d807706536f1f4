//! Converts the checkpoints of results version 1, which hold that engine's own types as MessagePack with named fields.

use ecotone_engine::Writer;
use serde::Deserialize;

/// The row of nobody, and the number of no rule.
const NO_ROW: u32 = u32::MAX;
const NO_RULE: u8 = u8::MAX;

/// In the order of their numbers in a snapshot.
const ACTIVITIES: &str = "Idle Fleeing Swerving Courting Mating SeekingFood Hunting Attacking Eating SeekingWater \
                          Drinking Exploring Following Regrouping Jittering Coasting Turning Playing Pausing";
const MATING_STATES: &str = "Free Courting Mating Pregnant Infertile";

type Point = [f32; 2];

#[derive(Deserialize)]
pub(crate) struct World {
    seed: u64,
    tick: u32,
    animals: Vec<Animals>,
    tallies: Vec<Tally>,
    items: Vec<Items>,
    ledger: Ledger,
    has_overflowed: bool,
    variant: u32,
    sea_level: f32,
    interventions: u32,
    last_animal_id: u64,
    last_plant_id: u64,
}

#[derive(Deserialize)]
struct Ledger {
    flows: [Vec<i128>; 2],
}

#[derive(Deserialize)]
struct Tally {
    founders: u64,
    born: u64,
    arrived: u64,
    deaths: Vec<u64>,
    updates: u64,
}

#[derive(Deserialize)]
struct Items {
    id: Vec<u64>,
    position: Vec<Point>,
    stock: Vec<i64>,
    is_present: Vec<bool>,
    delay: u32,
}

#[derive(Deserialize)]
struct Animals {
    id: Vec<u64>,
    /// From the lowest bit up: alive, female, ready to mate.
    flags: Vec<u8>,
    position: Vec<Point>,
    heading: Vec<Point>,
    step: Vec<Point>,
    born: Vec<i32>,
    stage: Vec<u8>,
    generation: Vec<f32>,
    parents: Vec<[u64; 2]>,
    stocks: [Vec<i64>; 2],
    health: Vec<f32>,
    focus: Vec<Focus>,
    memory: Vec<Memory>,
    mating_state: Vec<String>,
    breeding: Vec<Breeding>,
    sire: Vec<Sire>,
    genes: Vec<Vec<[f32; 2]>>,
    sire_genes: Vec<Vec<[f32; 2]>>,
    tapes: Vec<Vec<String>>,
    sire_tapes: Vec<Vec<String>>,
    /// A position in `packs`.
    pack: Vec<usize>,
    packs: Vec<Pack>,
}

#[derive(Deserialize)]
struct Focus {
    rule: u8,
    activity: String,
    leg: Leg,
    target: Target,
    shelved: u16,
    bumps: u8,
    turning: u8,
}

#[derive(Deserialize)]
struct Leg {
    end: Point,
    turns_left: u8,
    is_partial: bool,
}

#[derive(Clone, Copy, Deserialize)]
enum Target {
    None,
    Animal((u16, u32)),
    Item((u16, u32)),
}

#[derive(Deserialize)]
struct Memory {
    detour: Detour,
    facing: Point,
    ticks_in_rule: u32,
    busy_until: u32,
    shelved_until: u32,
    triggered: u16,
    turn_length: u8,
}

#[derive(Deserialize)]
struct Detour {
    points: [Point; 3],
}

#[derive(Deserialize)]
struct Breeding {
    partner: u32,
    until: u32,
    rests_until: u32,
}

#[derive(Deserialize)]
struct Sire {
    id: u64,
    generation: f32,
}

#[derive(Deserialize)]
struct Pack {
    leader: u32,
}

impl World {
    /// The bytes of a snapshot of the same world.
    pub fn convert(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut write = |piece: &[u8]| bytes.extend_from_slice(piece);
        let writer = &mut Writer::new(&mut write);
        writer.value("seed", self.seed);
        writer.value("tick", self.tick);
        writer.value("has_overflowed", self.has_overflowed);
        writer.value("variant", self.variant);
        writer.value("sea_level", self.sea_level);
        writer.value("interventions", self.interventions);
        writer.value("last_ids", [self.last_animal_id, self.last_plant_id]);
        for (stock, flows) in self.ledger.flows.iter().enumerate() {
            (0..).zip(flows).for_each(|(flow, total)| writer.value(format!("ledger.{stock}.{flow}"), total));
        }
        for (kind, Tally { founders, born, arrived, deaths, updates }) in self.tallies.iter().enumerate() {
            writer.value(format!("tally.{kind}"), [founders, born, arrived, updates]);
            (0..)
                .zip(deaths)
                .for_each(|(cause, count)| writer.value(format!("deaths.{kind}.{cause}"), count));
        }
        (0..).zip(&self.items).for_each(|(kind, items)| writer.value(format!("delay.{kind}"), items.delay));
        for (kind, animals) in self.animals.iter().enumerate() {
            writer.begin_table(format!("species.{kind}"));
            animals.convert_bodies(writer);
            animals.convert_minds(writer);
            animals.convert_mating(writer);
        }
        for (kind, items) in self.items.iter().enumerate() {
            writer.begin_table(format!("items.{kind}"));
            writer.column("id", &items.id);
            writer.column("is_present", &items.is_present);
            writer.column("position", &items.position);
            writer.column("food", &items.stock);
        }
        bytes
    }
}

impl Animals {
    fn flag(&self, bit: u8) -> impl Iterator<Item = bool> {
        self.flags.iter().map(move |flags| flags >> bit & 1 == 1)
    }

    fn convert_bodies(&self, writer: &mut Writer) {
        writer.column("id", &self.id);
        writer.column("is_alive", self.flag(0));
        writer.column("is_female", self.flag(1));
        writer.column("position", &self.position);
        writer.column("heading", &self.heading);
        writer.column("step", &self.step);
        writer.column("born", &self.born);
        writer.column("stage", &self.stage);
        writer.column("generation", &self.generation);
        writer.column("parents", &self.parents);
        writer.column("food", &self.stocks[0]);
        writer.column("water", &self.stocks[1]);
        writer.column("health", &self.health);
        writer.column("leader", self.pack.iter().map(|&pack| row(self.packs.get(pack)?.leader)));
        (0..).zip(&self.genes).for_each(|(locus, genes)| writer.column(format!("genes.{locus}"), genes));
        (0..).zip(&self.tapes).for_each(|(gene, tapes)| writer.column(format!("tapes.{gene}"), tapes));
    }

    fn convert_minds(&self, writer: &mut Writer) {
        let minds = || self.focus.iter().zip(&self.memory);
        let targets = || self.focus.iter().map(|focus| focus.target);
        let route = |(Focus { leg, .. }, memory): (&Focus, &Memory)| {
            (leg.end, leg.is_partial, (leg.turns_left > 0).then_some((leg.turns_left, memory.detour.points)))
        };
        writer.column("rule", minds().map(|(focus, _)| (focus.rule != NO_RULE).then_some(focus.rule)));
        writer.column("activity", minds().map(|(focus, _)| number(ACTIVITIES, &focus.activity)));
        writer.column("route", minds().map(route));
        writer
            .column("prey", targets().map(|own| if let Target::Animal(at) = own { Some(at) } else { None }));
        writer.column("item", targets().map(|own| if let Target::Item(at) = own { Some(at) } else { None }));
        writer.column("suspended", minds().map(|(focus, memory)| (focus.shelved, memory.shelved_until)));
        writer.column("turn", minds().map(|(focus, memory)| (focus.turning, memory.turn_length)));
        writer.column("triggers", minds().map(|(focus, memory)| (focus.bumps, memory.triggered)));
        writer.column("in_rule", minds().map(|(_, memory)| (memory.ticks_in_rule, memory.facing)));
        writer.column("busy_until", minds().map(|(_, memory)| memory.busy_until));
    }

    fn convert_mating(&self, writer: &mut Writer) {
        writer.column("mating.state", self.mating_state.iter().map(|state| number(MATING_STATES, state)));
        writer.column("mating.is_ready", self.flag(2).take(self.mating_state.len()));
        writer.column("mating.partner", self.breeding.iter().map(|own| row(own.partner)));
        writer.column("mating.times", self.breeding.iter().map(|own| (own.until, own.rests_until)));
        writer.column(
            "mating.sire",
            self.if_pregnant(&self.sire).map(|sire| sire.map(|own| (own.id, own.generation))),
        );
        for (locus, genes) in self.sire_genes.iter().enumerate() {
            writer.column(format!("mating.genes.{locus}"), self.if_pregnant(genes));
        }
        for (gene, tapes) in self.sire_tapes.iter().enumerate() {
            writer.column(format!("mating.tapes.{gene}"), self.if_pregnant(tapes));
        }
    }

    fn if_pregnant<'a, T>(&'a self, column: &'a [T]) -> impl Iterator<Item = Option<&'a T>> {
        self.mating_state.iter().zip(column).map(|(state, value)| (state == "Pregnant").then_some(value))
    }
}

fn row(row: u32) -> Option<u32> {
    (row != NO_ROW).then_some(row)
}

/// An unknown name gets a number that the engine refuses.
fn number(names: &str, name: &str) -> u32 {
    names.split(' ').position(|known| known == name).map_or(u32::MAX, |number| number as u32)
}
