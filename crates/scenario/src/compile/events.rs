//! `[events.NAME]` to the model's schedule, and commands that are given by hand.

use ecotone_engine::{Command, Cycle, Locus, MAX_ANIMALS, Model, Newcomer, Quota, Scheduled, Sex, Species};

use super::changes::VariantSettings;
use super::changes::explore_changes;
use super::genome::{find_locus, read_tape};
use super::names::Names;
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::{self, CullSettings, EventSettings, Positive, ReleaseSettings, Settings};

/// The most events in a scenario.
pub const MAX_EVENTS: usize = 1000;

pub(super) fn schedule(
    names: &Names,
    model: &mut Model,
    root: &Place,
) -> Result<VariantSettings, Diagnostic> {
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
        let offset = place.at("at").ticks(first)?;
        let every = event.every.map(|every| place.at("every").period(every)).transpose()?;
        let until = event.until.map(|until| place.at("until").ticks(until)).transpose()?;
        if until.is_some_and(|until| until < offset) {
            return Err(place
                .at("until")
                .fault("this is before the event first happens", "give a later time"));
        }
        // The margin keeps a repeat that falls on `until` itself.
        let repeats =
            |every: f64| until.map_or(u64::MAX, |until| ((until - offset) / every + 1e-6 + 1.0) as u64);
        model.schedule.push(Scheduled {
            name: name.to_owned(),
            cycle: Cycle { every: every.unwrap_or(1.0), offset },
            times: every.map_or(1, repeats),
            command: command(names, &model.species, event, &place)?,
        });
    }
    explore_changes(names.settings, model, root)
}

pub(crate) fn command_by_hand(
    settings: &Settings,
    model: &Model,
    event: &EventSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    if event.at.or(event.every).or(event.until).is_some() {
        return Err(place.fault("a command takes effect at once", "leave out `at`, `every` and `until`"));
    }
    let unscaled = Settings { scale: Positive(1.0), ..settings.clone() };
    command(&Names::new(&unscaled, place)?, &model.species, event, place)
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
    place.only(commands, "an event does exactly one thing", "release, cull, catastrophe, raise_sea, set")?
}

fn sex(sex: Option<settings::Sex>, species: &Species, place: &Place) -> Result<Option<Sex>, Diagnostic> {
    if sex.is_some() && !species.has_sexes {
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
    let count = f64::from(release.count.0) * names.settings.scale.0;
    place.at("count").at_most(count.ceil() as u64, MAX_ANIMALS.into(), "newcomers")?;
    let name = std::slice::from_ref(place.required(&release.species, "species")?);
    let found = names.find(name, true, &place.at("species"))?;
    let [kind] = found.species[..] else { return sow(names, found.items[0], count, release, place) };
    let species = &species[kind];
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
        let tape = place.find_tape(&name.0, names.species[kind].2.tapes.names())?;
        newcomer.tapes[tape] = Some(read_tape(text, &place)?);
    }
    Ok(Command::Release {
        species: kind,
        count,
        area: names.area(&release.area, &place.at("area"))?,
        newcomer,
    })
}

fn sow(
    names: &Names,
    kind: usize,
    count: f64,
    release: &ReleaseSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    let (table, name) = names.items[kind];
    if table == "fields" {
        return Err(place
            .at("species")
            .fault(format!("`{name}` is on every cell already"), "change its `regrowth`"));
    }
    if release.sex.is_some()
        || release.age.is_some()
        || !release.alleles.is_empty()
        || !release.tapes.is_empty()
    {
        return Err(place.fault(format!("`{name}` has no sex, age or genes"), "give only `count` and `area`"));
    }
    Ok(Command::Sow { kind, count, area: names.area(&release.area, &place.at("area"))? })
}

fn cull(
    names: &Names,
    species: &[Species],
    cull: &CullSettings,
    place: &Place,
) -> Result<Command, Diagnostic> {
    let kind = names.one_species(&cull.species, place)?;
    let quota = match (cull.count, cull.share) {
        (Some(count), None) => Quota::Count(f64::from(count.0) * names.settings.scale.0),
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
