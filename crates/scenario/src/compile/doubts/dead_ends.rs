//! Species that cannot live or breed as they are written.

use ecotone_engine::mechanisms::cloning::Cloning;
use ecotone_engine::mechanisms::generations::Generations;
use ecotone_engine::mechanisms::immigration::Immigration;
use ecotone_engine::mechanisms::mating::Mating;
use ecotone_engine::{Base, Behaviour, InPassing, Meter, Model, Native, Species, Trait, points};

use crate::compile::breeding::{has_young, mates};
use crate::diagnostic::Diagnostic;
use crate::place::Place;

pub(super) fn of_founders(model: &Model, kind: usize, place: &Place) -> Option<Diagnostic> {
    let species = &model.species[kind];
    let mut natives = model.biomes.iter().flat_map(|biome| &biome.natives);
    let may_have_company = species.has::<Immigration>()
        || !model.schedule.is_empty()
        || natives.any(|(native, _)| *native == Native::Species(kind));
    let needs_a_mate = mates(species) && species.get::<Cloning>().is_none();
    (species.founders.count == 1 && needs_a_mate && !may_have_company).then(|| {
        place.at("founders").fault("one alone never finds a mate", "raise this, or give it `cloning`")
    })
}

pub(super) fn of_species(species: &Species, place: &Place) -> impl Iterator<Item = Diagnostic> {
    // A rule that is hidden has a warning of its own.
    let lacks = |behaviour| !species.has_rule_to(behaviour);
    let [is_hungry, is_thirsty] = species.meters.map(|meter| meter.is_some());
    let (breeds, has_food) =
        (species.has::<Mating>(), !species.diet.items.is_empty() || !species.diet.prey.is_empty());
    let is_played = |gene| {
        species
            .mind
            .iter()
            .any(|rule| matches!(rule.behaviour, Behaviour::Play { gene: played, .. } if played == gene))
    };
    let fixed = |which: Trait| match species.traits[which].base {
        Base::Constant(value) if !species.is_worked_out(which) => Some(value),
        _ => None,
    };
    let has_young = has_young(species);
    let least = |which: Trait| {
        (!species.is_worked_out(which))
            .then(|| species.typical(which).into_iter().fold(f32::INFINITY, f32::min))
    };
    let upkeep = |drain: Trait| Some(least(drain)? * least(Trait::Metabolism)?);
    let light = fixed(Trait::Photosynthesis);
    let is_short_of_light = light.is_some_and(|light| light == 0.0 || upkeep(Trait::FoodDrain) > Some(light));
    let loses = |drain: Trait, gain: Option<f32>| gain.is_some() && upkeep(drain) > gain;
    let bites = species.feeds() && !species.diet.swallows;
    let cannot_keep_up = (bites
        && loses(Trait::FoodDrain, fixed(Trait::FoodIntake).zip(light).map(|(a, b)| a + b)))
        || (is_thirsty && loses(Trait::WaterDrain, fixed(Trait::WaterIntake)));
    let exceeds = |[need, supply]: [Trait; 2]| {
        has_young && fixed(need).zip(fixed(supply)).is_some_and(|(need, supply)| need > supply)
    };
    let is_never_fed_enough = exceeds([Trait::FoodBreedAbove, Trait::FoodCapacity])
        || exceeds([Trait::WaterBreedAbove, Trait::WaterCapacity]);
    let stops_short = !is_never_fed_enough
        && bites
        && light == Some(0.0)
        && species.diet.in_passing == InPassing::Nothing
        && fixed(Trait::FoodStopAbove)
            .zip(fixed(Trait::FoodIntake))
            .is_some_and(|(stop, bite)| has_young && fixed(Trait::FoodBreedAbove) > Some(stop + bite));
    let is_never_mature = exceeds([Trait::Maturity, Trait::Lifespan]);
    let fertile_from = species
        .life_cycle
        .stages
        .iter()
        .take_while(|stage| !stage.is_fertile)
        .last()
        .map_or(0.0, |stage| stage.end);
    let dies_pregnant = breeds
        && !is_never_mature
        && [Trait::Gestation, Trait::Lifespan, Trait::Maturity].iter().all(|&which| fixed(which).is_some())
        && {
            let [gestation, lifespan, maturity] = [Trait::Gestation, Trait::Lifespan, Trait::Maturity]
                .map(|which| fixed(which).unwrap_or_default());
            lifespan.is_finite()
                && fertile_from < 1.0
                && maturity.max(fertile_from * lifespan) + gestation >= lifespan
        };
    let splits = !breeds && species.get::<Cloning>().is_some_and(|cloning| cloning.split.is_some());
    let any_meter = |test: &dyn Fn(&Meter, [Option<f32>; 3]) -> bool| {
        let traits = [
            [Trait::FoodNewborn, Trait::FoodBirthCost, Trait::FoodCapacity],
            [Trait::WaterNewborn, Trait::WaterBirthCost, Trait::WaterCapacity],
        ];
        let meters =
            species.meters.iter().zip(traits).filter_map(|(meter, traits)| Some((meter.as_ref()?, traits)));
        has_young && !splits && meters.into_iter().any(|(meter, traits)| test(meter, traits.map(fixed)))
    };
    let bears_the_dying = any_meter(&|meter, [newborn, ..]| {
        newborn.is_some_and(|own| f64::from(own) < points(meter.fatal_below))
    });
    let cannot_pay = any_meter(&|meter, [_, cost, capacity]| {
        meter.must_pay && cost.zip(capacity).is_some_and(|(cost, most)| cost > most)
    });
    let starts_too_old = species.founders.count > 0
        && fixed(Trait::Lifespan).is_some_and(|lifespan| species.founders.ages[0] as f32 >= lifespan);
    let has_no_trial =
        species.life_cycle.old_age.zip(fixed(Trait::Lifespan)).is_some_and(|(own, lifespan)| {
            own.every.is_some_and(|every| every >= f64::from((1.0 - own.from) * lifespan))
        });
    let has_no_litter =
        species.get::<Mating>().is_some_and(|own| own.litter[1] == 0) && fixed(Trait::ExtraYoung).is_some();
    let fertile_until =
        species.life_cycle.stages.iter().rev().find(|stage| stage.is_fertile).map(|own| own.end);
    let is_barren = fertile_until.is_none();
    let matures_too_late = !is_never_mature
        && species.life_cycle.yardstick == Trait::Lifespan
        && fertile_until
            .zip(fixed(Trait::Lifespan))
            .is_some_and(|(end, lifespan)| end < 1.0 && fixed(Trait::Maturity) >= Some(end * lifespan));
    let needs_a_mate = breeds && species.get::<Cloning>().is_none();
    let is_always_crowded = species.crowding.is_some_and(|own| {
        own.at_most == 0
            || (needs_a_mate
                && own.at_most == 1
                && own.within >= species.typical(Trait::Sight).into_iter().fold(0.0, f32::max))
    });
    let dies_undivided =
        species.get::<Cloning>().zip(fixed(Trait::Lifespan)).is_some_and(|(own, lifespan)| {
            own.is_by_age
                && own.cycle.offset + if own.cycle.offset > 0.0 { 0.0 } else { own.cycle.every }
                    > lifespan.into()
        });
    let largest_litter = species.get::<Mating>().map_or(0.0, |own| own.litter[1] as f32);
    let is_litter_cut = !cannot_pay
        && breeds
        && any_meter(&|meter, [_, cost, capacity]| {
            meter.must_pay
                && cost.zip(capacity).is_some_and(|(cost, most)| cost * largest_litter > most * 1.0001)
        });
    let misses_its_turn = species.get::<Generations>().is_some_and(|own| {
        let every = own.cycle.every as f32;
        fixed(Trait::Lifespan).is_some_and(|lifespan| lifespan <= every)
            || (own.survival == 0.0 && fixed(Trait::Maturity).is_some_and(|maturity| maturity > every))
    });
    [
        (
            is_hungry && !has_food && is_short_of_light,
            "eats",
            "it has nothing to eat, and will starve",
            "name a food, give it more `photosynthesis` than its `drain`, or set `hunger = false`",
        ),
        (
            cannot_keep_up,
            "hunger",
            "a meter drains faster than its `intake` fills it",
            "raise `intake`, or lower `drain`",
        ),
        (
            stops_short,
            "hunger",
            "it stops eating below `breed_above`, so it cannot go on breeding",
            "raise `stop_above`",
        ),
        (
            has_young && matures_too_late,
            "maturity",
            "its last fertile stage is over before it matures",
            "lower this",
        ),
        (
            has_young && is_always_crowded,
            "crowding.at_most",
            "a mother counts herself and any mate, so she is always too crowded to breed",
            "raise this",
        ),
        (dies_undivided, "cloning.every", "it dies of age before its first chance to divide", "shorten this"),
        (
            is_litter_cut,
            "breeding.litter",
            "a full meter does not pay for the largest litter, so litters will be smaller",
            "lower this, or `birth_cost` and `newborn`",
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
            dies_pregnant,
            "breeding.gestation",
            "a female dies of age before her first litter is due",
            "shorten this, or raise `lifespan`",
        ),
        (has_no_litter, "breeding.litter", "its litters have no young", "raise this"),
        (
            bears_the_dying,
            "hunger",
            "its young start with less than `fatal_below`, and die unless they feed at once",
            "raise `newborn` in each meter",
        ),
        (cannot_pay, "hunger", "`birth_cost` is more than a meter holds, so it never has young", "lower it"),
        (
            starts_too_old,
            "founder_age",
            "its founders are past their `lifespan`, and die at once",
            "lower this",
        ),
        (
            has_no_trial,
            "old_age.every",
            "no trial comes before the end of life, so all die at one age",
            "shorten this, or remove it",
        ),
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
            species.reachable_rules().len() < species.mind.len(),
            "mind",
            "one rule always applies, so the rules after it are never reached",
            "put \"explore\", \"jitter\", \"coast\", \"rest\" or a tape last, or give it a `when`",
        ),
    ]
    .into_iter()
    .filter(|&(applies, ..)| applies)
    .map(move |(_, key, cause, remedy)| {
        key.split('.').fold(place.clone(), |place, key| place.at(key)).fault(cause, remedy)
    })
}
