//! One `[animals.NAME]` table to a species.

use ecotone_engine::{
    Action, Actions, Base, Behaviour, Carcass, Cloning, Crowding, Cycle, Diet, Founders, Gait, Immigration,
    InPassing, LifeCycle, MAX_ANIMALS, MAX_LITTER, Mating, Meter, Movement, OldAge, Packs, Species, Stage,
    Start, Trait, Zone, amount,
};

use super::names::Names;
use super::traits::Catalogue;
use super::{MAX_GENES, Place, genome, mind};
use crate::diagnostic::Diagnostic;
use crate::settings::{
    ActionSettings, AnimalSettings, BreedingSettings, CloningSettings, Level, MeterSettings, Share,
    StageSettings,
};

pub(super) fn compile(
    names: &Names,
    kind: usize,
    root: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Species, Diagnostic> {
    let ((table, name, animal), settings) = (names.species[kind], names.settings);
    let (place, is_plant) = (&root.at(table).at(name), table == "flora");
    let founders = founders(names, animal, place)?;
    let stages = stages(animal, place)?;
    let catalogue = Catalogue::new(animal, settings.map.cell());
    let (loci, heredity) = genome::loci(animal, &catalogue, place)?;
    let (traits, formulas) = catalogue.compile(&stages, &loci, place)?;
    let (tapes, exchange) = genome::tapes(animal, place)?;
    let (range, home) = ground(names, animal, is_plant, place)?;
    let meter = |key: &str, meter: &Option<MeterSettings>| {
        let is_fixed = !animal.formulas.contains_key(&format!("{key}.capacity"));
        meter.as_ref().map(|meter| compile_meter(meter, is_fixed, &place.at(key))).transpose()
    };
    let immigration = animal.immigration.0.as_ref().map(|own| {
        let every = place.at("immigration").at("every").period(own.every)?;
        Ok(Immigration {
            every,
            chance: own.chance.0 as f32,
            count: (f64::from(own.count.0) * settings.scale.0).min(MAX_ANIMALS.into()) as f32,
        })
    });
    let species = Species {
        name: name.to_owned(),
        is_plant,
        founders,
        immigration: immigration.transpose()?,
        traits,
        formulas,
        evolution: settings.evolution.into(),
        mind: mind::compile(names, animal, &loci, &place.at("mind"))?,
        loci,
        heredity,
        tapes,
        exchange,
        life_cycle: life_cycle(animal, &stages, place)?,
        meters: [meter("hunger", &animal.hunger.0)?, meter("thirst", &animal.thirst.0)?],
        has_health: animal.health.0.is_some(),
        diet: diet(names, animal, place)?,
        drinks: animal
            .drinks
            .as_ref()
            .unwrap_or(&settings.map.drinkable)
            .iter()
            .map(|&water| water.into())
            .collect(),
        enemies: enemies(names, name, animal, place)?,
        range,
        home,
        movement: Movement {
            // A plant stands at the centre of its cell wherever a cell holds one thing.
            gait: if is_plant && settings.map.one_per_cell {
                Gait::Step
            } else {
                animal.movement.gait.into()
            },
            wall_margin: animal.movement.wall_margin.0 as f32,
            wall_turn: place
                .at("movement")
                .at("wall_turn")
                .ordered(animal.movement.wall_turn.0)?
                .map(|angle| angle.0.to_radians() as f32),
        },
        actions: actions(animal, &place.at("actions"))?,
        mating: animal
            .breeding
            .0
            .as_ref()
            .map(|breeding| mating(breeding, &place.at("breeding")))
            .transpose()?,
        cloning: animal.cloning.0.as_ref().map(|own| cloning(own, &place.at("cloning"))).transpose()?,
        crowding: animal
            .crowding
            .0
            .as_ref()
            .map(|own| Crowding { within: own.within.0 as f32, at_most: own.at_most.0 }),
        packs: animal.packs.0.as_ref().map(|packs| Packs { young_always_join: packs.young_always_join }),
        carcass: names.carcasses[kind].map(|kind| Carcass { kind }),
    };
    refuse_clashes(names, animal, &species, place)?;
    warnings.extend(doubts(&species, animal, place));
    Ok(species)
}

/// Mechanisms that cannot work together.
fn refuse_clashes(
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
            "use `cloning`",
        ),
    ];
    clashes
        .into_iter()
        .find(|&(applies, ..)| applies)
        .map_or(Ok(()), |(_, key, cause, remedy)| Err(place.at(key).fault(cause, remedy)))
}

fn founders(names: &Names, animal: &AnimalSettings, place: &Place) -> Result<Founders, Diagnostic> {
    let age = place.at("founder_age");
    Ok(Founders {
        count: place.founders(animal.founders, names.settings.scale.0, MAX_ANIMALS)?,
        ages: age.ordered([
            age.whole_ticks(animal.founder_age.0[0])?,
            age.whole_ticks(animal.founder_age.0[1])?,
        ])?,
        area: names.area(&animal.founder_area, &place.at("founder_area"))?,
    })
}

/// Where it can go, and the part of that where it belongs. A plant can be only where it belongs.
fn ground(
    names: &Names,
    animal: &AnimalSettings,
    is_plant: bool,
    place: &Place,
) -> Result<(Zone, Option<Zone>), Diagnostic> {
    let home = names.zone(
        &animal.habitat,
        animal.max_slope.unwrap_or(names.settings.map.max_slope),
        &place.at("habitat"),
    )?;
    let range = Zone {
        has_land: animal.actions.walk.0.is_some(),
        has_water: animal.actions.swim.0.is_some(),
        biomes: 0,
        ..home
    };
    if is_plant {
        return Ok((home, None));
    }
    if !range.has_land && !range.has_water {
        return Err(place
            .at("actions")
            .fault("it can neither walk nor swim", "switch one of the two on; `speed = 0` keeps it still"));
    }
    if animal.habitat.is_empty() {
        return Ok((range, None));
    }
    if (home.has_land && !range.has_land) || (home.has_water && !range.has_water) {
        return Err(place.at("habitat").fault(
            "it cannot enter all of its own habitat",
            "water needs `actions.swim`, and land `actions.walk`",
        ));
    }
    Ok((range, Some(home).filter(|&home| home != range)))
}

fn actions(animal: &AnimalSettings, place: &Place) -> Result<Actions, Diagnostic> {
    let own = &animal.actions;
    let price = |key: &str, action: Option<&ActionSettings>| {
        let (Some(action), place) = (action, place.at(key)) else { return Ok(Action::FREE) };
        if action.range.is_some() && matches!(key, "walk" | "swim") {
            return Err(place.at("range").fault("a move goes as far as `speed` allows", "remove this"));
        }
        Ok(Action {
            cost: amount(action.cost.0),
            duration: action.duration.map_or(Ok(1), |duration| place.at("duration").period(duration))?,
            range: action
                .range
                .map(|range| place.at("range").ordered(range.0.map(|distance| distance.0 as f32)))
                .transpose()?,
        })
    };
    let prices = [
        price("walk", own.walk.0.as_ref())?,
        price("swim", own.swim.0.as_ref())?,
        price("attack", own.attack.0.as_ref())?,
        price("eat", Some(&own.eat))?,
        price("breed", Some(&own.breed))?,
    ];
    Ok(Actions { prices, stands_to_attack: own.attack.0.is_some() })
}

fn cloning(cloning: &CloningSettings, place: &Place) -> Result<Cloning, Diagnostic> {
    let every = cloning.every.map_or(Ok(1), |every| place.at("every").period(every))?;
    Ok(Cloning {
        cycle: Cycle { every, offset: place.at("offset").whole_ticks(cloning.offset)? },
        is_by_age: cloning.by_age,
        is_quota: cloning.exact_share,
        split: cloning.split.map(|share| share.0 as f32),
    })
}

/// What is allowed, but is unlikely to be meant.
fn doubts(species: &Species, animal: &AnimalSettings, place: &Place) -> impl Iterator<Item = Diagnostic> {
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
    let exceeds = |[need, supply]: [Trait; 2]| {
        (breeds || species.cloning.is_some())
            && fixed(need).zip(fixed(supply)).is_some_and(|(need, supply)| need > supply)
    };
    let is_never_fed_enough = exceeds([Trait::FoodBreedAbove, Trait::FoodCapacity])
        || exceeds([Trait::WaterBreedAbove, Trait::WaterCapacity]);
    let is_never_mature = exceeds([Trait::Maturity, Trait::Lifespan]);
    let is_barren = species.life_cycle.stages.iter().all(|stage| !stage.is_fertile);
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
            (breeds || species.cloning.is_some()) && is_barren,
            "stages",
            "no stage is fertile, so it never breeds",
            "give a stage `fertile = true`",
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

/// The stages in order of age.
fn stages<'a>(
    animal: &'a AnimalSettings,
    place: &Place,
) -> Result<Vec<(&'a str, StageSettings)>, Diagnostic> {
    let place = place.at("stages");
    place.at_most(animal.stages.0.len() as u64, MAX_GENES as u64, "stages")?;
    let mut stages: Vec<_> = animal.stages.iter().map(|(name, stage)| (name, stage.clone())).collect();
    if stages.is_empty() {
        if animal.lifespan.0.is_some() {
            stages.push(("young", StageSettings { until: Share(0.2), ..StageSettings::default() }));
        }
        stages.push(("adult", StageSettings::default()));
    }
    if animal.lifespan.0.is_none() && stages.len() > 1 {
        let remedy = "give it a lifespan, or set `stages = false`";
        return Err(place.fault("stages are shares of a lifespan, but this species has none", remedy));
    }
    stages.sort_by(|(_, a), (_, b)| a.until.0.total_cmp(&b.until.0));
    let mut start = 0.0;
    for (name, stage) in &stages {
        if stage.until.0 as f32 <= start {
            let cause = "this stage has no length: it ends at 0, or where another ends";
            return Err(place.at(name).at("until").fault(cause, "give each stage its own `until`, above 0"));
        }
        start = stage.until.0 as f32;
    }
    match stages.last() {
        Some((name, last)) if last.until.0 < 1.0 => Err(place
            .at(name)
            .at("until")
            .fault("the last stage ends before the lifespan does", "set it to \"100%\"")),
        _ => Ok(stages),
    }
}

fn life_cycle(
    animal: &AnimalSettings,
    stages: &[(&str, StageSettings)],
    place: &Place,
) -> Result<LifeCycle, Diagnostic> {
    let is_unsaid = stages.iter().all(|(_, stage)| stage.fertile.is_none());
    let stages = stages.iter().map(|(name, stage)| Stage {
        name: (*name).to_owned(),
        end: stage.until.0 as f32,
        is_fertile: stage.fertile.unwrap_or(is_unsaid && stage.until.0 == 1.0),
    });
    let old_age = animal.old_age.0.as_ref().filter(|_| animal.lifespan.0.is_some()).map(|old_age| {
        let every = place.at("old_age").at("every").period(old_age.every)?;
        Ok(OldAge { from: old_age.from.0 as f32, every, final_chance: old_age.final_chance.0 as f32 })
    });
    Ok(LifeCycle {
        stages: stages.collect(),
        is_gradual: animal.gradual_growth,
        old_age: old_age.transpose()?,
    })
}

/// `is_fixed` says that the capacity is the number in the table, not a formula.
fn compile_meter(meter: &MeterSettings, is_fixed: bool, place: &Place) -> Result<Meter, Diagnostic> {
    let start = match meter.start.0 {
        [Level::Points(low), Level::Points(high)] if meter.whole_start => Start::WholePoints(
            place.at("start").ordered([low.ceil(), high.floor()])?.map(|points| points as u32),
        ),
        [Level::Points(low), Level::Points(high)] => {
            Start::Amounts(place.at("start").ordered([low, high])?.map(amount))
        }
        [Level::Percent(low), Level::Percent(high)] if !meter.whole_start => {
            Start::Shares(place.at("start").ordered([low, high])?.map(|percent| (percent / 100.0) as f32))
        }
        _ => {
            return Err(place.at("start").fault(
                "this mixes points and percentages",
                "give both in one way; `whole_start` needs points",
            ));
        }
    };
    for (key, level) in [
        ("start", meter.start.0[1]),
        ("newborn", meter.newborn),
        ("fatal_below", Level::Points(meter.fatal_below.0)),
    ] {
        if let Level::Points(points) = level
            && is_fixed
            && points > meter.capacity.0
        {
            let cause = format!("{points} is more than the meter's capacity of {}", meter.capacity.0);
            return Err(place.at(key).fault(cause, format!("lower `{key}`, or raise `capacity`")));
        }
    }
    let newborn_share =
        if let Level::Percent(percent) = meter.newborn { Some((percent / 100.0) as f32) } else { None };
    Ok(Meter { start, newborn_share, must_pay: meter.must_pay, fatal_below: amount(meter.fatal_below.0) })
}

fn mating(breeding: &BreedingSettings, place: &Place) -> Result<Mating, Diagnostic> {
    let litter = place.at("litter").ordered(breeding.litter.0)?.map(|count| count.0);
    place.at("litter").at_most(litter[1].into(), MAX_LITTER.into(), "young in a litter")?;
    Ok(Mating {
        litter,
        partners: breeding.partners.0.unwrap_or(u32::MAX),
        infertility_if_interrupted: breeding.infertility_if_interrupted.0 as f32,
    })
}

fn diet(names: &Names, animal: &AnimalSettings, place: &Place) -> Result<Diet, Diagnostic> {
    let (feeding, eats, scavenges) = (&animal.feeding, place.at("eats"), place.at("scavenges"));
    let food = names.find(&animal.eats, true, &eats)?;
    let mut items = food.items;
    items.extend(names.carcasses_of(&names.find(&animal.scavenges, false, &scavenges)?.species, &scavenges)?);
    if !feeding.swallows {
        items.extend(names.carcasses_of(&food.species, &eats)?);
    }
    items.sort_unstable();
    items.dedup();
    Ok(Diet {
        items,
        prey: food.species,
        swallows: feeding.swallows,
        has_fixed_meals: feeding.meal.is_some(),
        in_passing: feeding.in_passing.into(),
        pursuit: feeding.pursuit.into(),
        second_helping: feeding.second_helping.0 as f32,
    })
}

fn enemies(
    names: &Names,
    name: &str,
    animal: &AnimalSettings,
    place: &Place,
) -> Result<Vec<usize>, Diagnostic> {
    if let Some(feared) = &animal.flees {
        return Ok(names.find(feared, false, &place.at("flees"))?.species);
    }
    let hunts_it = |&kind: &usize| {
        names.species[kind].1 != name && names.species[kind].2.eats.iter().any(|food| food.0 == name)
    };
    Ok((0..names.species.len()).filter(hunts_it).collect())
}
