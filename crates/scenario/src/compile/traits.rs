//! A species' traits, by the keys that users know them by, and the genes that act on them.

use ecotone_engine::{Base, Locus, MAX_LITTER, MAX_POINTS, MAX_TICKS, Mutation, Trait, TraitSpec, Traits};

use super::{MAX_GENES, Place};
use crate::diagnostic::{Diagnostic, suggest};
use crate::settings::{
    AnimalSettings, Distance, Factor, GeneSettings, MeterSettings, MutationSettings, Rate, Share,
    StageSettings, Time,
};

/// A trait's value as written.
#[derive(Clone, Copy)]
enum Written {
    Plain(f64),
    Share(Share),
    Rate(Rate),
    /// `None` is for ever.
    Time(Option<Time>),
    /// Genes add to a draw from this range.
    Litter([u32; 2]),
}

impl Written {
    /// In the engine's units.
    fn convert(self, place: &Place) -> Result<f32, Diagnostic> {
        Ok(match self {
            Self::Plain(number) | Self::Share(Share(number)) => number,
            Self::Rate(rate) => place.per_tick(rate)?,
            Self::Time(time) => time.map_or(Ok(f64::INFINITY), |time| place.ticks(time))?,
            Self::Litter(_) => 0.0,
        } as f32)
    }

    /// Engine units in one of the user's.
    fn unit(self, place: &Place) -> f64 {
        match self {
            Self::Rate(_) => 1.0 / place.clock.ticks_per_unit(),
            Self::Time(_) => place.clock.ticks_per_unit(),
            _ => 1.0,
        }
    }

    fn natural_bounds(self) -> [f32; 2] {
        match self {
            Self::Plain(_) | Self::Rate(_) => [0.0, MAX_POINTS as f32],
            Self::Share(_) => [0.0, 1.0],
            Self::Time(time) => [0.0, time.map_or(f32::INFINITY, |_| MAX_TICKS as f32)],
            Self::Litter(_) => [-(MAX_LITTER as f32), MAX_LITTER as f32],
        }
    }
}

/// A trait that a species has.
struct Entry {
    /// Its dotted path within the species' table.
    key: String,
    which: Trait,
    /// The species' own value, for a trait that stages cannot set.
    written: Written,
}

/// Reads, from a stage or from the species, a trait that can change with age.
type StageValue = fn(&StageSettings) -> Option<Written>;

const BY_STAGE: [(&str, Trait, Written, StageValue); 4] = [
    ("speed", Trait::Speed, Written::Rate(Rate::own(4.0)), |stage| stage.speed.map(Written::Rate)),
    ("sight", Trait::Sight, Written::Plain(25.0), |stage| stage.sight.map(|sight| Written::Plain(sight.0))),
    ("metabolism", Trait::Metabolism, Written::Plain(1.0), |stage| {
        stage.metabolism.map(|Factor(x)| Written::Plain(x))
    }),
    ("size", Trait::Size, Written::Plain(1.0), |stage| stage.size.map(|Factor(size)| Written::Plain(size))),
];

/// What the species' own table says of the traits that stages can set.
fn as_stage(animal: &AnimalSettings) -> StageSettings {
    let AnimalSettings { speed, sight, metabolism, size, .. } = *animal;
    StageSettings { speed, sight, metabolism, size, ..StageSettings::default() }
}

fn entries(animal: &AnimalSettings) -> Vec<Entry> {
    use Trait::*;
    let mut entries = Vec::new();
    let mut add =
        |key: &str, which: Trait, written: Written| entries.push(Entry { key: key.into(), which, written });
    for (key, which, default, read) in BY_STAGE {
        add(key, which, read(&as_stage(animal)).unwrap_or(default));
    }
    add("lifespan", Lifespan, Written::Time(animal.lifespan.0));
    add("wander", Wander, Written::Share(animal.wander));
    add("zigzag", Zigzag, Written::Share(animal.zigzag));

    let mut add_meter = |table: &str, meter: &MeterSettings, intake: f64, reach: f64, traits: [Trait; 9]| {
        let values = [
            ("capacity", Written::Plain(meter.capacity.0)),
            ("drain", Written::Rate(meter.drain)),
            ("seek_below", Written::Plain(meter.seek_below.0)),
            ("stop_above", Written::Plain(meter.stop_above.0)),
            ("intake", Written::Rate(meter.intake.unwrap_or(Rate::own(intake)))),
            ("reach", Written::Plain(meter.reach.unwrap_or(Distance(reach)).0)),
            ("newborn", Written::Plain(meter.newborn.0)),
            ("birth_cost", Written::Plain(meter.birth_cost.0)),
            ("breed_above", Written::Plain(meter.breed_above.0)),
        ];
        for ((key, written), which) in values.into_iter().zip(traits) {
            add(&format!("{table}.{key}"), which, written);
        }
    };
    if let Some(meter) = &animal.hunger.0 {
        let traits = [
            FoodCapacity,
            FoodDrain,
            FoodSeekBelow,
            FoodStopAbove,
            FoodIntake,
            FoodReach,
            FoodNewborn,
            FoodBirthCost,
            FoodBreedAbove,
        ];
        add_meter("hunger", meter, 6.0, 1.0, traits);
    }
    if let Some(meter) = &animal.thirst.0 {
        let traits = [
            WaterCapacity,
            WaterDrain,
            WaterSeekBelow,
            WaterStopAbove,
            WaterIntake,
            WaterReach,
            WaterNewborn,
            WaterBirthCost,
            WaterBreedAbove,
        ];
        add_meter("thirst", meter, 4.0, 2.0, traits);
    }
    if let Some(breeding) = &animal.breeding.0 {
        add("breeding.litter", ExtraYoung, Written::Litter(breeding.litter.0.map(|count| count.0)));
        add("breeding.gestation", Gestation, Written::Time(Some(breeding.gestation)));
        add(
            "breeding.pregnancy_metabolism",
            PregnancyMetabolism,
            Written::Plain(breeding.pregnancy_metabolism.0),
        );
        add("breeding.mating_time", MatingTime, Written::Time(Some(breeding.mating_time)));
        add("breeding.mating_reach", MatingReach, Written::Plain(breeding.mating_reach.0));
        add("breeding.male_rest", MaleRest, Written::Time(Some(breeding.male_rest)));
    }
    if let Some(packs) = &animal.packs.0 {
        add("packs.limit", PackLimit, Written::Plain(f64::from(packs.limit.0).min(MAX_POINTS)));
    }
    if let Some(carcass) = &animal.carcass.0 {
        add("carcass.flesh", Flesh, Written::Plain(carcass.flesh.0));
    }
    entries
}

/// The trait with a dotted path, or with a last part that no other trait has.
fn find<'a>(
    entries: &'a [Entry],
    name: &str,
    place: &Place,
    alternative: &str,
) -> Result<&'a Entry, Diagnostic> {
    let short = |entry: &'a Entry| entry.key.rsplit('.').next().unwrap_or_default();
    let matches: Vec<&Entry> =
        entries.iter().filter(|entry| entry.key == name || short(entry) == name).collect();
    match matches[..] {
        [entry] => Ok(entry),
        [first, second, ..] => Err(place.fault(
            format!("`{name}` could be more than one trait"),
            format!("write \"{}\" or \"{}\", in quotes", first.key, second.key),
        )),
        [] => {
            let remedy = suggest(name, entries.iter().map(|entry| entry.key.as_str()));
            Err(place.fault(format!("this species has no trait `{name}`"), remedy + alternative))
        }
    }
}

pub(super) fn compile(
    animal: &AnimalSettings,
    stages: &[(&str, StageSettings)],
    place: &Place,
) -> Result<(Traits, Vec<Locus>), Diagnostic> {
    let entries = entries(animal);
    let mut traits = Traits::default();
    for Entry { key, which, written } in &entries {
        let place = key.split('.').fold(place.clone(), |place, key| place.at(key));
        traits[*which] =
            TraitSpec { base: Base::Constant(written.convert(&place)?), bounds: written.natural_bounds() };
    }
    if animal.lifespan.0.is_some_and(|lifespan| lifespan.0 == 0.0) {
        return Err(place
            .at("lifespan")
            .fault("a lifespan cannot be 0", "give a time above 0, or false for no ageing"));
    }

    for (key, which, _, read) in BY_STAGE {
        if stages.iter().all(|(_, stage)| read(stage).is_some()) && read(&as_stage(animal)).is_some() {
            let remedy = format!("set it stage by stage, as in stages.{}.{key}", stages[0].0);
            return Err(place.at(key).fault("this has no effect, because every stage gives its own", remedy));
        }
        if let (true, Base::Constant(own)) =
            (stages.iter().any(|(_, stage)| read(stage).is_some()), &traits[which].base)
        {
            let values = stages.iter().map(|(name, stage)| {
                read(stage).map_or(Ok(*own), |written| written.convert(&place.at("stages").at(name).at(key)))
            });
            traits[which].base = Base::ByStage(values.collect::<Result<_, _>>()?);
        }
    }

    for (name, bounds) in &animal.bounds {
        let place = place.at("bounds").at(name);
        let entry = find(&entries, name, &place, "")?;
        narrow(&mut traits[entry.which], entry.written, place.ordered(bounds.0)?, &place)?;
    }

    let genes = place.at("genes");
    genes.at_most(animal.genes.0.len() as u64, MAX_GENES as u64, "genes")?;
    let loci = animal.genes.iter().map(|(name, gene)| locus(name, gene, &entries, &genes.at(name)));
    Ok((traits, loci.collect::<Result<_, _>>()?))
}

fn narrow(
    spec: &mut TraitSpec,
    written: Written,
    bounds: [Factor; 2],
    place: &Place,
) -> Result<(), Diagnostic> {
    let origin = if let Written::Litter(range) = written { range } else { [0; 2] };
    let [least, greatest] =
        [0, 1].map(|end| (bounds[end].0 * written.unit(place) - f64::from(origin[end])) as f32);
    let bases = match &spec.base {
        Base::Constant(value) => std::slice::from_ref(value),
        Base::ByStage(values) => values,
    };
    if bases.iter().any(|base| !(least..=greatest).contains(base)) {
        return Err(place.fault("the species' own value lies outside these bounds", "widen them"));
    }
    spec.bounds = [spec.bounds[0].max(least), spec.bounds[1].min(greatest)];
    Ok(())
}

fn locus(name: &str, gene: &GeneSettings, entries: &[Entry], place: &Place) -> Result<Locus, Diagnostic> {
    let effect = |entry: &Entry, per_unit: f64| (entry.which, (per_unit * entry.written.unit(place)) as f32);
    let effects = match &gene.effects {
        None => {
            vec![effect(find(entries, name, place, " (or name its traits: `effects = { speed = 1 }`)")?, 1.0)]
        }
        Some(effects) => effects
            .iter()
            .map(|(name, per_unit)| {
                Ok(effect(find(entries, name, &place.at("effects").at(name), "")?, per_unit.0))
            })
            .collect::<Result<_, Diagnostic>>()?,
    };
    let mutation =
        gene.mutation.0.clone().unwrap_or(MutationSettings { chance: Share(0.0), ..Default::default() });
    Ok(Locus {
        name: name.to_owned(),
        effects,
        dominance: gene.dominance.into(),
        mutation: Mutation {
            kind: mutation.kind.into(),
            chance: mutation.chance.0 as f32,
            range: place.at("mutation").at("range").ordered(mutation.range.0)?.map(|end| end.0 as f32),
        },
        founder_alleles: place.at("founder_alleles").ordered(gene.founder_alleles.0)?.map(|end| end.0 as f32),
        founders_mutate: gene.founders_mutate,
    })
}
