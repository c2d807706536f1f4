//! One `[animals.NAME]` table to a species.

use ecotone_engine::{
    Behaviour, Carcass, Diet, Founders, LifeCycle, MAX_ANIMALS, MAX_LITTER, Mating, Meter, OldAge, Packs,
    Rule, Species, Stage, amount,
};

use super::{MAX_GENES, Place, rise_over_run, traits};
use crate::diagnostic::{Diagnostic, suggest};
use crate::settings::{
    AnimalSettings, BreedingSettings, MeterSettings, Name, Settings, Share, StageSettings,
};

/// `carcasses` gives, for each species, the kind of item that it leaves.
pub(super) fn compile(
    settings: &Settings,
    name: &str,
    animal: &AnimalSettings,
    carcasses: &[Option<usize>],
    place: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Species, Diagnostic> {
    let stages = stages(animal, place)?;
    let (traits, loci) = traits::compile(animal, &stages, place)?;
    let age = place.at("founder_age");
    let ages = age.ordered([age.ticks(animal.founder_age.0[0])?, age.ticks(animal.founder_age.0[1])?])?;
    let meter = |key: &str, meter: &Option<MeterSettings>| {
        meter.as_ref().map(|meter| compile_meter(meter, &place.at(key))).transpose()
    };
    let own_position = settings.animals.position(name);
    let species = Species {
        name: name.to_owned(),
        founders: Founders {
            count: place.founders(animal.founders, settings.scale.0, MAX_ANIMALS)?,
            ages: ages.map(|ticks| ticks.round() as u32),
        },
        traits,
        loci,
        life_cycle: life_cycle(animal, &stages, place)?,
        meters: [meter("hunger", &animal.hunger.0)?, meter("thirst", &animal.thirst.0)?],
        diet: diet(settings, animal, carcasses, place)?,
        drinks: animal
            .drinks
            .as_ref()
            .unwrap_or(&settings.map.drinkable)
            .iter()
            .map(|&water| water.into())
            .collect(),
        enemies: enemies(settings, name, animal, place)?,
        max_slope: rise_over_run(animal.max_slope.unwrap_or(settings.map.max_slope)),
        mind: mind(animal, &place.at("mind"))?,
        mating: animal
            .breeding
            .0
            .as_ref()
            .map(|breeding| mating(breeding, &place.at("breeding")))
            .transpose()?,
        packs: animal.packs.0.as_ref().map(|packs| Packs { young_always_join: packs.young_always_join }),
        carcass: own_position.and_then(|own| carcasses[own]).map(|kind| Carcass { kind }),
    };
    warnings.extend(doubts(&species, place));
    Ok(species)
}

/// What is allowed, but is unlikely to be meant.
fn doubts(species: &Species, place: &Place) -> impl Iterator<Item = Diagnostic> {
    let lacks = |behaviour| species.mind.iter().all(|rule| rule.behaviour != behaviour);
    let [is_hungry, is_thirsty] = species.meters.map(|meter| meter.is_some());
    let (breeds, has_food) = (species.mating.is_some(), !species.diet.items.is_empty());
    let is_barren = species.life_cycle.stages.iter().all(|stage| !stage.is_fertile);
    let explores = species.mind.iter().position(|rule| rule.behaviour == Behaviour::Explore);
    [
        (
            is_hungry && !has_food,
            "eats",
            "it has nothing to eat, and will starve",
            "name a food, or set `hunger = false`",
        ),
        (is_hungry && has_food && lacks(Behaviour::Eat), "mind", "it never eats", "add \"eat\""),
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
            breeds && is_barren,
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
        stages.push(("adult", StageSettings { fertile: true, ..StageSettings::default() }));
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
    let stages = stages.iter().map(|(name, stage)| Stage {
        name: (*name).to_owned(),
        end: stage.until.0 as f32,
        is_fertile: stage.fertile,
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

fn compile_meter(meter: &MeterSettings, place: &Place) -> Result<Meter, Diagnostic> {
    let start = place.at("start").ordered(meter.start.0)?;
    for (key, level) in [("start", start[1]), ("newborn", meter.newborn), ("fatal_below", meter.fatal_below)]
    {
        if level > meter.capacity {
            let cause = format!("{} is more than the meter's capacity of {}", level.0, meter.capacity.0);
            return Err(place.at(key).fault(cause, format!("lower `{key}`, or raise `capacity`")));
        }
    }
    Ok(Meter { start: start.map(|points| amount(points.0)), fatal_below: amount(meter.fatal_below.0) })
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

/// The positions of the animals in a list of names. Plants are passed over if they are allowed.
fn find_animals(
    settings: &Settings,
    names: &[Name],
    allows_plants: bool,
    place: &Place,
) -> Result<Vec<usize>, Diagnostic> {
    let known = || settings.animals.names().chain(settings.plants.names().filter(|_| allows_plants));
    if let Some(number) = names.iter().position(|name| known().all(|known| known != name.0)) {
        let (name, kinds) = (&names[number].0, if allows_plants { "plant or animal" } else { "animal" });
        let cause = format!("there is no {kinds} named `{name}`");
        return Err(place.at(&number.to_string()).fault(cause, suggest(name, known())));
    }
    Ok(sorted(names.iter().filter_map(|name| settings.animals.position(&name.0))))
}

/// In order and each once, so that the way a list is written cannot affect a run.
fn sorted(positions: impl Iterator<Item = usize>) -> Vec<usize> {
    positions.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn diet(
    settings: &Settings,
    animal: &AnimalSettings,
    carcasses: &[Option<usize>],
    place: &Place,
) -> Result<Diet, Diagnostic> {
    let prey = find_animals(settings, &animal.eats, true, &place.at("eats"))?;
    let carrion = find_animals(settings, &animal.scavenges, false, &place.at("scavenges"))?;
    let mut items: Vec<usize> =
        animal.eats.iter().filter_map(|name| settings.plants.position(&name.0)).collect();
    for (key, species) in [("eats", &prey), ("scavenges", &carrion)] {
        for &eaten in species {
            items.push(carcasses[eaten].ok_or_else(|| {
                let name = settings.animals.names().nth(eaten).unwrap_or_default();
                place
                    .at(key)
                    .fault(format!("`{name}` leaves no carcass to eat"), "remove its `carcass = false`")
            })?);
        }
    }
    Ok(Diet { items: sorted(items.into_iter()), prey, second_helping: animal.second_helping.0 as f32 })
}

fn enemies(
    settings: &Settings,
    name: &str,
    animal: &AnimalSettings,
    place: &Place,
) -> Result<Vec<usize>, Diagnostic> {
    if let Some(names) = &animal.flees {
        return find_animals(settings, names, false, &place.at("flees"));
    }
    let hunts_it =
        |other: &str, hunter: &AnimalSettings| other != name && hunter.eats.iter().any(|food| food.0 == name);
    let hunters = settings.animals.iter().enumerate().filter(|(_, (other, hunter))| hunts_it(other, hunter));
    Ok(hunters.map(|(position, _)| position).collect())
}

fn mind(animal: &AnimalSettings, place: &Place) -> Result<Vec<Rule>, Diagnostic> {
    let mut rules: Vec<Rule> = Vec::new();
    for (number, rule) in animal.mind.iter().enumerate() {
        let (key, behaviour) = (number.to_string(), Behaviour::from(rule.0.behaviour));
        let earlier = |behaviour: Behaviour| rules.iter().position(|rule| rule.behaviour == behaviour);
        if earlier(behaviour).is_some() {
            return Err(place.at(&key).fault("this behaviour is listed twice", "keep the first"));
        }
        let is_meal = |behaviour| matches!(behaviour, Behaviour::Eat | Behaviour::Drink);
        let interrupters: Option<Vec<usize>> = match &rule.0.interrupted_by {
            Some(named) => named.iter().map(|&behaviour| earlier(behaviour.into())).collect(),
            None => Some(
                (0..number)
                    .filter(|&other| !(is_meal(behaviour) && is_meal(rules[other].behaviour)))
                    .collect(),
            ),
        };
        let interrupters = interrupters.ok_or_else(|| {
            place
                .at(&key)
                .fault("only an earlier rule can interrupt this one", "put the more urgent rule first")
        })?;
        rules.push(Rule {
            behaviour,
            interrupted_by: interrupters.iter().fold(0, |set, rule| set | 1 << rule),
        });
    }
    Ok(rules)
}
