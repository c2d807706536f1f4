//! A species' age stages, old age and ways of breeding.

use ecotone_engine::mechanisms::cloning::Cloning;
use ecotone_engine::mechanisms::generations::Generations;
use ecotone_engine::mechanisms::mating::Mating;
use ecotone_engine::{Cycle, LifeCycle, MAX_ANIMALS, MAX_LITTER, OldAge, Stage, Trait};

use crate::diagnostic::Diagnostic;
use crate::limits::MAX_GENES;
use crate::place::{Place, scale_count};
use crate::settings::{AnimalSettings, BreedingSettings, CloningSettings, Parents, StageSettings};

/// The stages in order of age.
pub(super) fn stages<'a>(
    animal: &'a AnimalSettings,
    place: &Place,
) -> Result<Vec<(&'a str, StageSettings)>, Diagnostic> {
    let place = place.at("stages");
    place.at_most(animal.stages.0.len() as u64, MAX_GENES as u64, "stages")?;
    let mut stages: Vec<_> = animal.stages.iter().map(|(name, stage)| (name, stage.clone())).collect();
    if stages.is_empty() {
        let names = if animal.lifespan.0.is_some() { &["young", "adult"][..] } else { &["adult"] };
        return Ok(names.iter().map(|&name| (name, StageSettings::default())).collect());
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

pub(super) fn life_cycle(
    animal: &AnimalSettings,
    stages: &[(&str, StageSettings)],
    place: &Place,
) -> Result<LifeCycle, Diagnostic> {
    // The stages that a species has by default only name its ages, and leave the rest to `maturity`.
    let is_by_maturity = animal.stages.0.is_empty();
    let stages = stages.iter().map(|(name, stage)| Stage {
        name: (*name).to_owned(),
        end: if is_by_maturity && *name == "adult" { f32::INFINITY } else { stage.until.0 as f32 },
        is_fertile: stage.fertile.unwrap_or(true),
    });
    let old_age = animal.old_age.0.as_ref().filter(|_| animal.lifespan.0.is_some()).map(|old_age| {
        let every = old_age.every.map(|every| place.at("old_age").at("every").period(every)).transpose()?;
        Ok(OldAge { from: old_age.from.0 as f32, every, final_chance: old_age.final_chance.0 as f32 })
    });
    Ok(LifeCycle {
        stages: stages.collect(),
        yardstick: if is_by_maturity { Trait::Maturity } else { Trait::Lifespan },
        is_gradual: animal.gradual_growth,
        old_age: old_age.transpose()?,
    })
}

pub(super) fn mating(breeding: &BreedingSettings, place: &Place) -> Result<Mating, Diagnostic> {
    let litter = place.at("litter").ordered(breeding.litter.0)?.map(|count| count.0);
    place.at("litter").at_most(litter[1].into(), MAX_LITTER.into(), "young in a litter")?;
    Ok(Mating {
        litter,
        partners: breeding.partners.0.unwrap_or(u32::MAX),
        infertility_if_interrupted: breeding.infertility_if_interrupted.0 as f32,
        start_pregnant: breeding.start_pregnant.0 as f32,
    })
}

pub(super) fn cloning(cloning: &CloningSettings, place: &Place) -> Result<Cloning, Diagnostic> {
    let every = place.at("every").period(cloning.every)?;
    Ok(Cloning {
        cycle: Cycle { every, offset: place.at("offset").ticks(cloning.offset)? },
        is_by_age: cloning.by_age,
        is_quota: cloning.exact_share,
        split: cloning.split.map(|share| share.0 as f32),
    })
}

/// `founders` has been scaled already.
pub(super) fn generations(
    animal: &AnimalSettings,
    founders: u32,
    scale: f64,
    is_rooted: bool,
    place: &Place,
) -> Result<Option<Generations>, Diagnostic> {
    let (Some(own), place) = (&animal.generations.0, place.at("generations")) else { return Ok(None) };
    let size = own.size.map_or(founders.into(), |size| scale_count(size.0, scale));
    place.at("size").at_most(size, MAX_ANIMALS.into(), "animals")?;
    if size == 0 {
        return Err(place.at("size").fault("a generation cannot be empty", "give a `size` of 1 or more"));
    }
    if own.selfing.0 > 0.0 && own.parents != Parents::Two {
        let remedy = "set `parents = \"two\"`, or remove this";
        return Err(place
            .at("selfing")
            .fault("only an animal that is of both sexes fertilises itself", remedy));
    }
    Ok(Some(Generations {
        cycle: Cycle::of(place.at("every").period(own.every)?),
        size: size as u32,
        parents: own.parents.into(),
        selfing: own.selfing.0 as f32,
        survival: own.survival.0 as f32,
        crosses_barriers: is_rooted,
    }))
}
