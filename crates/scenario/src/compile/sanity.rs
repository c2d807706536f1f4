//! Checks across a species' mechanisms: what cannot work is refused, and what is unlikely to be meant is doubted.

use ecotone_engine::{Base, Behaviour, Gait, InPassing, Species, Trait};

use super::Place;
use super::names::Names;
use crate::diagnostic::Diagnostic;
use crate::settings::{ActionSettings, AnimalSettings};

/// Mechanisms that cannot work together.
pub(super) fn refuse_clashes(
    names: &Names,
    animal: &AnimalSettings,
    species: &Species,
    place: &Place,
) -> Result<(), Diagnostic> {
    let (map, glides) = (&names.settings.map, species.movement.gait == Gait::Glide);
    let is_short = |reach: f64| map.one_per_cell && reach < map.cell();
    let reach = |action: Option<&ActionSettings>| {
        let usual = animal.hunger.0.as_ref().and_then(|hunger| hunger.reach).map_or(1.0, |reach| reach.0);
        action.and_then(|action| action.range).map_or(usual, |range| range.0[1].0)
    };
    let eats_things = species
        .diet
        .items
        .iter()
        .any(|&kind| names.items.get(kind).is_none_or(|(table, _)| *table != "fields"));
    let cannot_reach = !animal.formulas.contains_key("hunger.reach")
        && ((eats_things && is_short(reach(Some(&animal.actions.eat))))
            || (!species.diet.prey.is_empty() && is_short(reach(animal.actions.attack.0.as_ref()))));
    let has_generations = species.generations.is_some();
    let clashes = [
        (
            map.one_per_cell && glides,
            "movement",
            "with one thing to a cell, animals must step from cell to cell",
            "set `movement.gait = \"step\"`",
        ),
        (
            cannot_reach,
            "hunger",
            "with one thing to a cell, food is a cell away, and its reach is shorter",
            "raise `hunger.reach` to 1.5 cells",
        ),
        (
            animal.breeding.0.as_ref().is_some_and(|breeding| is_short(breeding.mating_reach.0)),
            "breeding",
            "with one thing to a cell, a mate is a cell away, and its reach is shorter",
            "raise `breeding.mating_reach` to 1.5 cells",
        ),
        (
            animal.exchange.0.as_ref().is_some_and(|exchange| is_short(exchange.within.0)),
            "exchange",
            "with one thing to a cell, a partner is a cell away, and `within` is shorter",
            "raise it to 1.5 cells",
        ),
        (
            !glides && animal.movement.turn_time.0 > 0.0,
            "movement",
            "one who steps cannot turn smoothly",
            "remove `turn_time`, or let it glide",
        ),
        (
            species.diet.has_fixed_meals && !species.diet.swallows,
            "feeding",
            "a fixed `meal` is for food that is swallowed whole",
            "set `swallows = true`",
        ),
        (
            species.is_plant && !species.mind.is_empty(),
            "mind",
            "a plant stays where it is",
            "remove this, or list it under [animals]",
        ),
        (
            species.is_plant && species.mating.is_some(),
            "breeding",
            "a plant cannot go to a mate",
            "use `cloning` or `generations`",
        ),
        (
            has_generations && (species.mating.is_some() || species.cloning.is_some()),
            "generations",
            "these fix its numbers, so it cannot breed in another way too",
            "set `breeding = false` and `cloning = false`",
        ),
        (
            has_generations
                && (species.crowding.is_some()
                    || species.meters.iter().flatten().any(|meter| meter.must_pay)),
            "generations",
            "these fix its numbers, so `crowding` and `must_pay` cannot limit its births",
            "remove those",
        ),
        (
            has_generations && map.one_per_cell,
            "generations",
            "with one thing to a cell, a whole generation has no room beside its mothers",
            "use `cloning` or `breeding`, or set `map.one_per_cell = false`",
        ),
    ];
    clashes
        .into_iter()
        .find(|&(applies, ..)| applies)
        .map_or(Ok(()), |(_, key, cause, remedy)| Err(place.at(key).fault(cause, remedy)))
}

/// What is allowed, but is unlikely to be meant.
pub(super) fn doubts(
    species: &Species,
    animal: &AnimalSettings,
    place: &Place,
) -> impl Iterator<Item = Diagnostic> {
    let lacks = |behaviour| species.mind.iter().all(|rule| rule.behaviour != behaviour);
    let [is_hungry, is_thirsty] = species.meters.map(|meter| meter.is_some());
    let (breeds, has_food) =
        (species.mating.is_some(), !species.diet.items.is_empty() || !species.diet.prey.is_empty());
    let is_played = |gene| {
        species
            .mind
            .iter()
            .any(|rule| matches!(rule.behaviour, Behaviour::Play { gene: played, .. } if played == gene))
    };
    let fixed = |which: Trait| {
        let varies = species.formulas.iter().any(|(other, _)| *other == which)
            || species.loci.iter().flat_map(|locus| &locus.effects).any(|(other, _)| *other == which);
        if let (Base::Constant(value), false) = (&species.traits[which].base, varies) {
            Some(*value)
        } else {
            None
        }
    };
    let has_young = breeds || species.cloning.is_some() || species.generations.is_some();
    let exceeds = |[need, supply]: [Trait; 2]| {
        has_young && fixed(need).zip(fixed(supply)).is_some_and(|(need, supply)| need > supply)
    };
    let is_never_fed_enough = exceeds([Trait::FoodBreedAbove, Trait::FoodCapacity])
        || exceeds([Trait::WaterBreedAbove, Trait::WaterCapacity]);
    let is_never_mature = exceeds([Trait::Maturity, Trait::Lifespan]);
    let is_barren = species.life_cycle.stages.iter().all(|stage| !stage.is_fertile);
    let misses_its_turn = species.generations.is_some_and(|own| {
        let every = own.every as f32;
        fixed(Trait::Lifespan).is_some_and(|lifespan| lifespan <= every)
            || (own.survival == 0.0 && fixed(Trait::Maturity).is_some_and(|maturity| maturity > every))
    });
    let explores = species.mind.iter().position(|rule| {
        rule.behaviour == Behaviour::Explore && rule.trigger.is_none() && rule.instinct.is_none()
    });
    [
        (
            is_hungry && !has_food && animal.photosynthesis.0 == 0.0,
            "eats",
            "it has nothing to eat, and will starve",
            "name a food, or set `hunger = false`",
        ),
        (
            is_hungry && has_food && lacks(Behaviour::Eat) && species.diet.in_passing == InPassing::Nothing,
            "mind",
            "it never eats",
            "add \"eat\", or set `feeding.in_passing`",
        ),
        (
            !(0..species.tapes.len()).all(is_played),
            "tapes",
            "no rule plays one of its tapes",
            "add { play = \"NAME\" } to its mind",
        ),
        (
            is_thirsty && lacks(Behaviour::Drink),
            "mind",
            "it never drinks",
            "add \"drink\", or set `thirst = false`",
        ),
        (
            breeds && lacks(Behaviour::Mate),
            "mind",
            "it never mates",
            "add \"mate\", or set `breeding = false`",
        ),
        (
            is_never_fed_enough,
            "hunger",
            "`breed_above` is more than a meter holds, so it never breeds",
            "lower it",
        ),
        (is_never_mature, "maturity", "it dies of age before it matures", "lower this, or raise `lifespan`"),
        (
            has_young && is_barren,
            "stages",
            "no stage is fertile, so it never breeds",
            "give a stage `fertile = true`",
        ),
        (
            misses_its_turn,
            "generations",
            "its young are dead or immature when their turn to breed comes",
            "put `every` between `maturity` and `lifespan`",
        ),
        (
            explores.is_some_and(|position| position + 1 < species.mind.len()),
            "mind",
            "\"explore\" always applies, so the rules after it are never reached",
            "put it last",
        ),
    ]
    .into_iter()
    .filter(|&(applies, ..)| applies)
    .map(move |(_, key, cause, remedy)| place.at(key).fault(cause, remedy))
}
