//! What is worth showing of an animal's meters and traits, and against what.

use ecotone_engine::{AnimalView, Behaviour, Sense, Species, Start, Stock, Trait, Trigger, points};
use ecotone_scenario::NamedTrait;

/// A meter with a capacity of this many times a founder's level has no real ceiling, and is shown against less.
const BOTTOMLESS: f64 = 20.0;
const SHOWN_OF_BOTTOMLESS: f64 = 4.0;

/// Levels that merely follow a meter's capacity.
const LEVELS: [&str; 5] = ["seek_below", "stop_above", "newborn", "birth_cost", "breed_above"];

/// Whether a trait is worth showing for each animal. A level that only follows its meter's capacity is not.
pub(crate) fn varies(species: &Species, NamedTrait { key, which, .. }: &NamedTrait) -> bool {
    let is_level = LEVELS.iter().any(|level| key.ends_with(level));
    species.varies_by_age_or_genes(*which) || (species.has_formula_for(*which) && !is_level)
}

/// The level of a meter, and what it is shown against.
pub(crate) fn gauge(animal: AnimalView, stock: Stock) -> Option<[f64; 2]> {
    let (meter, level) = (animal.species().meters[stock as usize]?, points(animal.stock(stock)?));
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
pub(crate) fn shares(animal: AnimalView) -> [Option<f64>; 3] {
    let health = animal.health().map(|health| [health, animal.get(Trait::Health)].map(f64::from));
    [gauge(animal, Stock::Food), gauge(animal, Stock::Water), health]
        .map(|gauge| gauge.map(|[level, full]| if full > 0.0 { (level / full).clamp(0.0, 1.0) } else { 0.0 }))
}

/// Whether any sense or rule of a species uses its sight. One that has none still has the trait, at its default.
pub(crate) fn looks(species: &Species) -> bool {
    species.senses.iter().any(Sense::is_by_sight)
        || species.mind.iter().any(|rule| {
            matches!(rule.trigger, Some(Trigger::Sees { .. }))
                || matches!(
                    rule.behaviour,
                    Behaviour::Flee
                        | Behaviour::Mate
                        | Behaviour::Eat
                        | Behaviour::Drink
                        | Behaviour::Explore
                )
        })
}
