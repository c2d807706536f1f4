//! The numbers by which animals can be coloured and counted.

use ecotone_engine::{AnimalView, Behaviour, Species, Start, Stock, Trait, Trigger, points};
use ecotone_scenario::{NamedTrait, Scenario};

/// A meter with a capacity of this many times a founder's level has no real ceiling, and is shown against less.
const BOTTOMLESS: f64 = 20.0;
const SHOWN_OF_BOTTOMLESS: f64 = 4.0;

/// Levels that merely follow a meter's capacity.
const LEVELS: [&str; 5] = ["seek_below", "stop_above", "newborn", "birth_cost", "breed_above"];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Measure {
    Condition,
    Pack,
    Dna,
    Generation,
    /// With the length of a tick.
    Age(f64),
    Level(Stock),
    /// With the engine's units in one of the scenario's.
    Trait(Trait, f64),
    Gene(usize),
    TapeLength(usize),
}

impl Measure {
    /// Those of a species, by name.
    pub fn all(scenario: &Scenario, kind: usize) -> Vec<(String, Self)> {
        let species = &scenario.model().species[kind];
        let has = |stock: Stock| species.meters[stock as usize].is_some();
        let common = [
            ("condition", Self::Condition, has(Stock::Food) || has(Stock::Water) || species.has_health),
            ("pack", Self::Pack, species.packs.is_some()),
            ("dna", Self::Dna, species.heredity.chromosomes.first().is_some_and(|first| first.len() >= 6)),
            ("generation", Self::Generation, true),
            ("age", Self::Age(scenario.clock().time(1)), true),
            ("food", Self::Level(Stock::Food), has(Stock::Food)),
            ("water", Self::Level(Stock::Water), has(Stock::Water)),
        ];
        let common =
            common.into_iter().filter(|&(.., has)| has).map(|(name, measure, _)| (name.to_owned(), measure));
        let traits = scenario.traits(kind).into_iter().filter(|named| varies(species, named));
        let genes = species.loci.iter().enumerate().filter(|(_, locus)| locus.is_listed);
        let tapes = species.tapes.iter().enumerate();
        common
            .chain(traits.map(|NamedTrait { key, which, unit }| (key, Self::Trait(which, unit))))
            .chain(genes.map(|(number, locus)| (format!("gene: {}", locus.name), Self::Gene(number))))
            .chain(tapes.map(|(number, tape)| (format!("length: {}", tape.name), Self::TapeLength(number))))
            .collect()
    }

    pub fn named(scenario: &Scenario, kind: usize, name: &str) -> Option<Self> {
        Self::all(scenario, kind).into_iter().find(|(own, _)| own == name).map(|(_, measure)| measure)
    }

    /// NaN if the animal has none.
    pub fn of(self, species: &Species, animal: AnimalView) -> f64 {
        match self {
            Self::Condition => shares(species, animal).into_iter().flatten().fold(f64::NAN, f64::min),
            // Within what an `f32` holds exactly.
            Self::Pack => animal
                .pack()
                .filter(|pack| pack.size > 1)
                .map_or(f64::NAN, |pack| (pack.leader % (1 << 24)) as f64),
            Self::Dna => {
                (0..6).fold(0.0, |colour, digit| colour * 16.0 + f64::from(animal.expressed(digit).round()))
            }
            Self::Generation => animal.generation().into(),
            Self::Age(tick) => f64::from(animal.age()) * tick,
            Self::Level(stock) => animal.stock(stock).map_or(f64::NAN, points),
            Self::Trait(which, unit) => f64::from(animal.get(which)) / unit,
            Self::Gene(locus) => animal.expressed(locus).into(),
            Self::TapeLength(gene) => animal.tape(gene).len() as f64,
        }
    }
}

/// Whether a trait is worth showing for each animal. A level that only follows its meter's capacity is not.
pub(crate) fn varies(species: &Species, NamedTrait { key, which, .. }: &NamedTrait) -> bool {
    let is_level = LEVELS.iter().any(|level| key.ends_with(level));
    species.varies_by_age_or_genes(*which) || (species.has_formula_for(*which) && !is_level)
}

/// The level of a meter, and what it is shown against.
pub(crate) fn gauge(species: &Species, animal: AnimalView, stock: Stock) -> Option<[f64; 2]> {
    let (meter, level) = (species.meters[stock as usize]?, points(animal.stock(stock)?));
    let capacity =
        f64::from(animal.get(if stock == Stock::Food { Trait::FoodCapacity } else { Trait::WaterCapacity }));
    let start = match meter.start {
        Start::Amounts([_, most]) => points(most),
        Start::WholePoints([_, most]) => most.into(),
        Start::Shares(_) => capacity,
    };
    let is_bottomless = start > 0.0 && capacity > BOTTOMLESS * start;
    Some([level, if is_bottomless { level.max(SHOWN_OF_BOTTOMLESS * start) } else { capacity }])
}

/// How full its food, water and health are, from 0 to 1.
pub(crate) fn shares(species: &Species, animal: AnimalView) -> [Option<f64>; 3] {
    let health = animal.health().map(|health| [health, animal.get(Trait::Health)].map(f64::from));
    [gauge(species, animal, Stock::Food), gauge(species, animal, Stock::Water), health]
        .map(|gauge| gauge.map(|[level, full]| if full > 0.0 { (level / full).clamp(0.0, 1.0) } else { 0.0 }))
}

/// Whether any rule of a species uses its sight. One that has none still has the trait, at its default.
pub(crate) fn looks(species: &Species) -> bool {
    species.mind.iter().any(|rule| {
        matches!(rule.trigger, Some(Trigger::Sees { .. }))
            || matches!(
                rule.behaviour,
                Behaviour::Flee | Behaviour::Mate | Behaviour::Eat | Behaviour::Drink | Behaviour::Explore
            )
    })
}
