//! `[events.NAME]` to the model's schedule. Every set of rules that changes of settings can lead to is made and
//! checked here, so that a bad one is refused before the run, not in the middle of it.

use ecotone_engine::{
    Command, Cycle, Locus, MAX_ANIMALS, MAX_TICKS, Model, Newcomer, Quota, Scheduled, Species, Variant,
};

use super::genome::{find_locus, find_tape, read_tape};
use super::names::Names;
use super::{Place, compile_rules, scale_count};
use crate::diagnostic::Diagnostic;
use crate::document::Node;
use crate::settings::{Count, CullSettings, EventSettings, ReleaseSettings, Settings};

/// The most events in a scenario.
pub const MAX_EVENTS: usize = 1000;

/// The most different sets of rules that its changes of settings may lead to.
pub const MAX_VARIANTS: usize = 256;

const CHANGEABLE: [&str; 8] =
    ["animals", "flora", "plants", "fields", "materials", "biomes", "natives", "evolution"];

pub(super) fn schedule(names: &Names, model: &mut Model, root: &Place) -> Result<(), Diagnostic> {
    let (events, place) = (&names.settings.events, root.at("events"));
    place.at_most(events.0.len() as u64, MAX_EVENTS as u64, "events")?;
    if !names.settings.interventions && !events.0.is_empty() {
        return Err(place.fault("this scenario forbids interventions", "set `interventions = true`"));
    }
    for (name, event) in events.iter() {
        let place = place.at(name);
        let first = event
            .at
            .or(event.every)
            .ok_or_else(|| place.fault("the event has no time", "add `at`, `every` or both"))?;
        let offset = place.at("at").whole_ticks(first)?;
        let every = event.every.map(|every| place.at("every").period(every)).transpose()?;
        let until = event.until.map_or(Ok(MAX_TICKS), |until| place.at("until").whole_ticks(until))?;
        if until < offset {
            return Err(place
                .at("until")
                .fault("this is before the event first happens", "give a later time"));
        }
        let (cycle, last) =
            (Cycle { every: every.unwrap_or(1), offset }, if every.is_some() { until } else { offset });
        model.schedule.push(Scheduled {
            name: name.to_owned(),
            cycle,
            last,
            command: command(names, &model.species, event, &place)?,
        });
    }
    explore_changes(names.settings, model, root)
}

fn command(
    names: &Names,
    species: &[Species],
    event: &EventSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    let catastrophe = event.catastrophe.as_ref().map(|catastrophe| {
        let area = names.area(&catastrophe.area, &place.at("catastrophe").at("area"))?;
        Ok(Command::Catastrophe {
            area,
            animals: catastrophe.animals.0 as f32,
            plants: catastrophe.plants.0 as f32,
        })
    });
    let commands = [
        event.release.as_ref().map(|own| release(names, species, own, &place.at("release"))),
        event.cull.as_ref().map(|own| cull(names, species, own, &place.at("cull"))),
        catastrophe,
        event.raise_sea.map(|rise| Ok(Command::RaiseSea(rise.0 as f32))),
        event.set.as_ref().map(|_| Ok(Command::Change(Vec::new()))),
    ];
    let [command] = <[_; 1]>::try_from(commands.into_iter().flatten().collect::<Vec<_>>()).map_err(|_| {
        place.fault(
            "an event does exactly one thing",
            "give one of: release, cull, catastrophe, raise_sea, set",
        )
    })?;
    command
}

fn sex(
    sex: Option<crate::settings::Sex>,
    species: &Species,
    place: &Place,
) -> Result<Option<ecotone_engine::Sex>, Diagnostic> {
    if sex.is_some() && species.mating.is_none() {
        return Err(place
            .at("sex")
            .fault(format!("`{}` has no sexes, since it does not mate", species.name), "remove this"));
    }
    Ok(sex.map(Into::into))
}

fn release(
    names: &Names,
    species: &[Species],
    release: &ReleaseSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    let kind = names.one_species(&release.species, place)?;
    let species = &species[kind];
    let count = scale_count(release.count.0, names.settings.scale.0);
    place.at("count").at_most(count, MAX_ANIMALS.into(), "animals")?;
    let mut newcomer = Newcomer {
        sex: sex(release.sex, species, place)?,
        age: release.age.map(|age| place.at("age").whole_ticks(age)).transpose()?,
        alleles: vec![None; species.loci.len()],
        tapes: vec![None; species.tapes.len()],
        ..Newcomer::default()
    };
    for (name, alleles) in &release.alleles {
        let place = place.at("alleles").at(&name.0);
        if species.heredity.is_haploid && alleles.0[0] != alleles.0[1] {
            return Err(place.fault("a haploid has one allele", "give one number"));
        }
        let locus = find_locus(&species.loci, &name.0, &place)?;
        let Locus { is_whole, bounds: [least, most], .. } = species.loci[locus];
        if alleles.0.iter().any(|allele| {
            !(least..=most).contains(&(allele.0 as f32)) || (is_whole && allele.0.fract() != 0.0)
        }) {
            return Err(place.fault(
                "this gene cannot have such an allele",
                "keep to its `allele_bounds`, and to whole numbers if it is `whole`; a digit is 0 to 15",
            ));
        }
        newcomer.alleles[locus] = Some(species.loci[locus].in_order(alleles.0.map(|allele| allele.0 as f32)));
    }
    for (name, text) in &release.tapes {
        let place = place.at("tapes").at(&name.0);
        newcomer.tapes[find_tape(names.species[kind].2, &name.0, &place)?] = Some(read_tape(text, &place)?);
    }
    Ok(Command::Release {
        species: kind,
        count: count as u32,
        area: names.area(&release.area, &place.at("area"))?,
        newcomer,
    })
}

fn cull(
    names: &Names,
    species: &[Species],
    cull: &CullSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    let kind = names.one_species(&cull.species, place)?;
    let quota = match (cull.count, cull.share) {
        (Some(count), None) => {
            Quota::Count(scale_count(count.0, names.settings.scale.0).min(u32::MAX.into()) as u32)
        }
        (None, Some(share)) => Quota::Share(share.0),
        _ => return Err(place.fault("a cull needs either `count` or `share`", "give one of the two")),
    };
    Ok(Command::Cull {
        species: kind,
        quota,
        area: names.area(&cull.area, &place.at("area"))?,
        sex: sex(cull.sex, &species[kind], place)?,
    })
}

/// A set of rules, and how many of the changes that happen once lie behind it.
struct State {
    done: usize,
    settings: Settings,
    document: Node,
}

/// Changes that happen once come in their order; one that repeats may come at any point between them.
fn explore_changes(settings: &Settings, model: &mut Model, root: &Place) -> Result<(), Diagnostic> {
    let changes: Vec<usize> = (0..model.schedule.len())
        .filter(|&entry| matches!(model.schedule[entry].command, Command::Change(_)))
        .collect();
    let mut once: Vec<usize> = changes
        .iter()
        .copied()
        .filter(|&entry| model.schedule[entry].last == model.schedule[entry].cycle.offset)
        .collect();
    once.sort_by_key(|&entry| model.schedule[entry].last);
    if changes.is_empty() {
        return Ok(());
    }
    let variant = |model: &Model| Variant {
        species: model.species.clone(),
        items: model.items.clone(),
        biomes: model.biomes.clone(),
    };
    model.variants.push(variant(model));
    let mut states = vec![State { done: 0, settings: settings.clone(), document: root.root.clone() }];

    let mut from = 0;
    while from < states.len() {
        for &entry in &changes {
            let name = model.schedule[entry].name.clone();
            let place = root.at("events").at(&name).at("set");
            let turn = once.iter().position(|&other| other == entry);
            let mut to = from;
            if turn.is_none_or(|turn| turn == states[from].done) {
                let mut document = states[from].document.clone();
                let change = root.root.nearest(&place.path).with_keys_split();
                if let Some(key) = change.keys().find(|key| !CHANGEABLE.contains(key)) {
                    return Err(place.fault(
                        format!("`{key}` cannot change during a run"),
                        format!("only these can: {}", CHANGEABLE.join(", ")),
                    ));
                }
                let entries = change.keys().filter_map(|table| change.child(table));
                let mut keys = entries
                    .flat_map(|table| table.keys().filter_map(|name| table.child(name)))
                    .flat_map(Node::keys);
                if let Some(key) = keys.find(|key| matches!(*key, "founders" | "founder_area")) {
                    return Err(place.fault(
                        format!("`{key}` matters only at the start"),
                        "use `release` to add animals",
                    ));
                }
                drop(keys);
                document.overlay(change);
                let next = State {
                    done: states[from].done + usize::from(turn.is_some()),
                    settings: document.read()?,
                    document,
                };
                to = states
                    .iter()
                    .position(|state| state.done == next.done && state.settings == next.settings)
                    .unwrap_or(states.len());
                if to == states.len() {
                    place.at_most(to as u64 + 1, MAX_VARIANTS as u64, "different sets of rules")?;
                    // The founders are history by then, and must not stand in the way of a lower limit.
                    let mut settings = next.settings.clone();
                    settings.plants.0.values_mut().for_each(|plant| plant.founders = Some(Count(0)));
                    let (changed, _) =
                        compile_rules(&settings, &Place::root(&next.document, root.clock), &mut Vec::new())?;
                    check_shape(model, &changed, &place)?;
                    model.variants.push(variant(&changed));
                    states.push(next);
                }
            }
            if let Command::Change(successors) = &mut model.schedule[entry].command {
                successors.push(to as u32);
            }
        }
        from += 1;
    }
    Ok(())
}

fn check_shape(original: &Model, changed: &Model, place: &Place) -> Result<(), Diagnostic> {
    let items = |model: &Model| {
        model
            .items
            .iter()
            .map(|kind| (kind.name.clone(), kind.form, kind.supply.as_ref().map(|supply| supply.zone)))
            .collect::<Vec<_>>()
    };
    let biomes = |model: &Model| {
        model
            .biomes
            .iter()
            .map(|biome| (biome.name.clone(), biome.cover, biome.natives.is_empty()))
            .collect::<Vec<_>>()
    };
    let species_fit = original.species.len() == changed.species.len()
        && original.species.iter().zip(&changed.species).all(|(a, b)| a.has_shape_of(b));
    if species_fit && items(original) == items(changed) && biomes(original) == biomes(changed) {
        return Ok(());
    }
    Err(place.fault(
        "this adds or removes a species, gene, stage, rule or mechanism, or changes where or how something moves, which cannot happen during a run",
        "leave those as they are, with `habitat`, `max_slope`, `drinks` and `gait`; a species that is to come later can start with `founders = 0`",
    ))
}
