//! A species' traits, by the keys that users know them by, with their formulas and bounds.

use ecotone_engine::{Base, Input, Locus, MAX_LITTER, MAX_POINTS, MAX_TICKS, Term, Trait, TraitSpec, Traits};

use crate::diagnostic::{Diagnostic, suggest};
use crate::mechanisms::optional::{AddedTrait, Optional};
use crate::place::Place;
use crate::settings::{
    AnimalSettings, Factor, Gait, INTAKES, Level, REACHES, Rate, SIGHT, SPEED, Share, StageSettings, Time,
    Unit,
};

/// What passes from a mother to each of her young, unless the meter says.
const NEWBORN: Level = Level::Percent(25.0);

/// A trait's value as written.
#[derive(Clone, Copy)]
enum Written {
    Plain(f64),
    Share(Share),
    Rate(Rate),
    /// `None` is for ever.
    Time(Option<Time>),
    /// A share of the trait that is a meter's capacity.
    OfCapacity(f64, Trait),
    /// A number up to a limit.
    UpTo(f64, f32),
    /// Genes add to a draw from this range.
    Litter([u32; 2]),
}

impl Written {
    /// In the engine's units.
    fn convert(self, place: &Place) -> Result<f32, Diagnostic> {
        Ok(match self {
            Self::Plain(number) | Self::UpTo(number, _) | Self::Share(Share(number)) => number,
            Self::Rate(rate) => place.per_tick(rate)?,
            Self::Time(time) => time.map_or(Ok(f64::INFINITY), |time| place.ticks(time))?,
            Self::Litter(_) | Self::OfCapacity(..) => 0.0,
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
            Self::Plain(_) | Self::Rate(_) | Self::OfCapacity(..) => [0.0, MAX_POINTS as f32],
            Self::UpTo(_, greatest) => [0.0, greatest],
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
    ("speed", Trait::Speed, Written::Rate(Rate::own(SPEED)), |stage| stage.speed.map(Written::Rate)),
    ("sight", Trait::Sight, Written::Plain(SIGHT), |stage| stage.sight.map(|sight| Written::Plain(sight.0))),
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

/// `cell` is the side of a cell, which is the usual speed of one who steps.
fn entries(animal: &AnimalSettings, cell: f64) -> Vec<Entry> {
    use Trait::*;
    let mut entries = Vec::new();
    let mut add =
        |key: &str, which: Trait, written: Written| entries.push(Entry { key: key.into(), which, written });
    for (key, which, default, read) in BY_STAGE {
        let is_step = which == Speed && animal.movement.gait != Gait::Glide;
        let default = if is_step { Written::Rate(Rate(cell, Unit::Ticks)) } else { default };
        add(key, which, read(&as_stage(animal)).unwrap_or(default));
    }
    add("lifespan", Lifespan, Written::Time(animal.lifespan.0));
    add("wander", Wander, Written::Share(animal.wander));
    add("zigzag", Zigzag, Written::Share(animal.zigzag));
    add("view", View, Written::UpTo(animal.view.0, 360.0));
    add("sight_shape", SightShape, Written::UpTo(f64::from(animal.sight_shape as u8), 3.0));
    // A gene of either name is no trait in a species that leaves them out.
    if animal.visibility.is_some() || animal.works_out("visibility") {
        add("visibility", Visibility, Written::Share(animal.visibility.unwrap_or(Share(1.0))));
    }
    if animal.eye_height.is_some() || animal.works_out("eye_height") {
        add("eye_height", EyeHeight, Written::Plain(animal.eye_height.map_or(0.0, |height| height.0)));
    }
    add("caution", Caution, Written::Share(animal.caution));
    add("homing", Homing, Written::Share(animal.homing));
    add("maturity", Maturity, Written::Time(Some(animal.maturity.unwrap_or(Time::own(0.0)))));
    add("photosynthesis", Photosynthesis, Written::Rate(animal.photosynthesis));
    add("movement.turn_time", TurnTime, Written::Time(Some(animal.movement.turn_time)));
    add("feeding.damage", Damage, Written::Plain(animal.feeding.damage.0));
    if let Some(meal) = animal.feeding.meal {
        add("feeding.meal", Meal, Written::Plain(meal.0));
    }
    if let Some(health) = &animal.health.0 {
        add("health.capacity", Health, Written::Plain(health.capacity.0));
        add("health.healing", Healing, Written::Rate(health.healing));
        add("health.exposure", Exposure, Written::Rate(health.exposure));
    }
    if let Some(cloning) = &animal.cloning.0 {
        add("cloning.chance", CloningChance, Written::Share(cloning.chance));
        add("cloning.distance", CloningDistance, Written::Plain(cloning.distance.0));
    }
    if let Some(generations) = &animal.generations.0 {
        add("generations.fitness", Fitness, Written::Plain(generations.fitness.0));
    }

    for (stock, (table, meter)) in [("hunger", &animal.hunger), ("thirst", &animal.thirst)].iter().enumerate()
    {
        let Some(meter) = &meter.0 else { continue };
        let capacity = [FoodCapacity, WaterCapacity];
        let level = |level: Level| match level {
            Level::Points(points) => Written::Plain(points),
            Level::Percent(percent) => Written::OfCapacity(percent / 100.0, capacity[stock]),
        };
        let given = |own: Option<Level>, other: Option<Level>| level(own.or(other).unwrap_or(NEWBORN));
        let intake = meter.intake.unwrap_or(Rate::own(INTAKES[stock]));
        let reach = meter.reach.map_or(REACHES[stock], |reach| reach.0);
        for (key, traits, written) in [
            ("capacity", capacity, Written::Plain(meter.capacity.0)),
            ("drain", [FoodDrain, WaterDrain], Written::Rate(meter.drain)),
            ("seek_below", [FoodSeekBelow, WaterSeekBelow], level(meter.seek_below)),
            ("stop_above", [FoodStopAbove, WaterStopAbove], level(meter.stop_above)),
            ("intake", [FoodIntake, WaterIntake], Written::Rate(intake)),
            ("reach", [FoodReach, WaterReach], Written::Plain(reach)),
            ("newborn", [FoodNewborn, WaterNewborn], given(meter.newborn, meter.birth_cost)),
            ("birth_cost", [FoodBirthCost, WaterBirthCost], given(meter.birth_cost, meter.newborn)),
            ("breed_above", [FoodBreedAbove, WaterBreedAbove], level(meter.breed_above)),
        ] {
            add(&format!("{table}.{key}"), traits[stock], written);
        }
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

    if let Some(carcass) = &animal.carcass.0 {
        add("carcass.flesh", Flesh, Written::Plain(carcass.flesh.0));
    }
    for (number, (key, added)) in (0..).zip(added_traits(animal)) {
        add(&key, Added(number), Written::Plain(added.value.min(MAX_POINTS)));
    }
    entries
}

/// Those of its optional mechanisms, each with its dotted path.
fn added_traits(animal: &AnimalSettings) -> impl Iterator<Item = (String, AddedTrait)> {
    let named = |own: &dyn Optional| {
        let table = own.key();
        own.traits().into_iter().map(move |added| (format!("{table}.{}", added.name), added))
    };
    animal.optional().flat_map(named)
}

/// A trait as users know it.
#[derive(Clone, Debug)]
pub struct NamedTrait {
    /// Its dotted path within the species' table.
    pub key: String,
    /// The engine's name for it.
    pub which: Trait,
    /// The engine's units in one of the scenario's.
    pub unit: f64,
    /// What it counts, if a mechanism has added it.
    pub counts: Option<&'static str>,
    /// Whether the scenario gives it a formula. A level that follows a capacity has one only in the engine.
    pub has_formula: bool,
}

pub(crate) fn named_traits(animal: &AnimalSettings, root: &Place) -> Vec<NamedTrait> {
    let named = |Entry { key, which, written }| {
        let counts = added_traits(animal).find(|(own, _)| *own == key).map(|(_, added)| added.unit);
        let has_formula =
            animal.formulas.keys().any(|name| *name == key || key.rsplit('.').next() == Some(name));
        NamedTrait { key, which, unit: written.unit(root), counts, has_formula }
    };
    entries(animal, 1.0).into_iter().map(named).collect()
}

/// The traits that a species has.
pub(super) struct Catalogue<'a> {
    animal: &'a AnimalSettings,
    entries: Vec<Entry>,
}

impl<'a> Catalogue<'a> {
    pub fn new(animal: &'a AnimalSettings, cell: f64) -> Self {
        Self { animal, entries: entries(animal, cell) }
    }

    /// The trait with a dotted path, or with a last part that no other trait has.
    fn find(&self, name: &str, alternative: &str) -> Result<&Entry, Diagnostic> {
        let is_named = |entry: &&Entry| entry.key == name || entry.key.rsplit('.').next() == Some(name);
        match self.entries.iter().filter(is_named).collect::<Vec<_>>()[..] {
            [entry] => Ok(entry),
            [first, second, ..] => Err(Diagnostic::new(format!("`{name}` could be more than one trait"))
                .remedy(format!("write \"{}\" or \"{}\", in quotes", first.key, second.key))),
            [] => {
                let remedy = suggest(name, self.entries.iter().map(|entry| entry.key.as_str()));
                Err(Diagnostic::new(format!("this species has no trait `{name}`"))
                    .remedy(remedy + alternative))
            }
        }
    }

    /// A gene's effect on a trait, in the engine's units.
    pub fn effect(
        &self,
        name: &str,
        per_unit: f64,
        place: &Place,
        alternative: &str,
    ) -> Result<(Trait, f32), Diagnostic> {
        let entry = self.find(name, alternative).map_err(|fault| place.blame(fault))?;
        Ok((entry.which, (per_unit * entry.written.unit(place)) as f32))
    }

    /// Their values before genes and formulas act.
    pub fn compile(&self, stages: &[(&str, StageSettings)], place: &Place) -> Result<Traits, Diagnostic> {
        let animal = self.animal;
        let mut traits = Traits::default();
        traits[Trait::Visibility] = TraitSpec { base: Base::Constant(1.0), bounds: [0.0, 1.0] };
        for Entry { key, which, written } in &self.entries {
            let place = place.along(key);
            traits[*which] = TraitSpec {
                base: Base::Constant(written.convert(&place)?),
                bounds: written.natural_bounds(),
            };
        }
        if animal.lifespan.0.is_some_and(|lifespan| lifespan.0 == 0.0) {
            return Err(place
                .at("lifespan")
                .fault("a lifespan cannot be 0", "give a time above 0, or false for no ageing"));
        }

        for (key, which, _, read) in BY_STAGE {
            if stages.iter().all(|(_, stage)| read(stage).is_some()) && read(&as_stage(animal)).is_some() {
                let remedy = format!("set it stage by stage, as in stages.{}.{key}", stages[0].0);
                return Err(place
                    .at(key)
                    .fault("this has no effect, because every stage gives its own", remedy));
            }
            if let (true, Base::Constant(own)) =
                (stages.iter().any(|(_, stage)| read(stage).is_some()), &traits[which].base)
            {
                let values = stages.iter().map(|(name, stage)| {
                    read(stage)
                        .map_or(Ok(*own), |written| written.convert(&place.at("stages").at(name).at(key)))
                });
                traits[which].base = Base::ByStage(values.collect::<Result<_, _>>()?);
            }
        }

        Ok(traits)
    }

    /// Narrows the bounds of the traits that have their own.
    pub fn bound(
        &self,
        traits: &mut Traits,
        formulas: &[(Trait, Term)],
        place: &Place,
    ) -> Result<(), Diagnostic> {
        for (name, bounds) in &self.animal.bounds {
            let place = place.at("bounds").at(name);
            let entry = self.find(name, "").map_err(|fault| place.blame(fault))?;
            let has_formula = formulas.iter().any(|(which, _)| *which == entry.which);
            narrow(&mut traits[entry.which], entry.written, place.ordered(bounds.0)?, has_formula, &place)?;
        }
        Ok(())
    }

    /// The trait that a formula is for, and the engine's units in one of the scenario's.
    pub fn target(&self, name: &str, place: &Place) -> Result<(Trait, f64), Diagnostic> {
        self.find(name, "")
            .map(|entry| (entry.which, entry.written.unit(place)))
            .map_err(|fault| place.blame(fault))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.key.as_str())
    }

    /// Each name by which an expression can read a trait, whether that is only the last part of its key, and its value in
    /// the scenario's units.
    pub fn readable(&self, place: &Place) -> Vec<(&str, bool, Term)> {
        let entries = self.entries.iter().filter(|entry| !matches!(entry.written, Written::Litter(_)));
        let names = entries.flat_map(|entry| {
            let short =
                entry.key.rsplit_once('.').map(|(_, last)| last).filter(|last| self.find(last, "").is_ok());
            [Some((entry.key.as_str(), false)), short.map(|short| (short, true))].into_iter().flatten().map(
                move |(name, is_short)| {
                    (name, is_short, Term::from(Input::Trait(entry.which)) / entry.written.unit(place))
                },
            )
        });
        names.collect()
    }

    /// Why the name of a trait cannot be read, if it is one.
    pub fn why_unreadable(&self, name: &str) -> Option<Diagnostic> {
        let is_named = |key: &str| key.rsplit('.').next() == Some(name) || key == name;
        self.keys().any(is_named).then(|| match self.find(name, "") {
            Ok(_) => Diagnostic::new("a litter is drawn at each birth, so a formula cannot read it")
                .remedy("name a gene that acts on it"),
            Err(ambiguity) => ambiguity,
        })
    }

    /// Works out the levels that are shares of a capacity, unless a formula is `given` for them. Returns the formulas of
    /// those whose capacity varies.
    pub fn levels(&self, traits: &mut Traits, given: &[Trait], loci: &[Locus]) -> Vec<(Trait, Term)> {
        let mut formulas = Vec::new();
        for entry in self.entries.iter().filter(|entry| !given.contains(&entry.which)) {
            let Written::OfCapacity(share, capacity) = entry.written else { continue };
            let varies = given.contains(&capacity)
                || loci.iter().flat_map(|locus| &locus.effects).any(|&(which, _)| which == capacity);
            match traits[capacity].base {
                Base::Constant(points) if !varies => {
                    traits[entry.which].base = Base::Constant((f64::from(points) * share) as f32)
                }
                _ => formulas.push((entry.which, Term::from(Input::Trait(capacity)) * share)),
            }
        }
        formulas
    }
}

fn narrow(
    spec: &mut TraitSpec,
    written: Written,
    bounds: [Factor; 2],
    has_formula: bool,
    place: &Place,
) -> Result<(), Diagnostic> {
    let origin = if let Written::Litter(range) = written { range } else { [0; 2] };
    let [least, greatest] =
        [0, 1].map(|end| (bounds[end].0 * written.unit(place) - f64::from(origin[end])) as f32);
    let bases = match &spec.base {
        Base::Constant(value) => std::slice::from_ref(value),
        Base::ByStage(values) => values,
    };
    if !has_formula && bases.iter().any(|base| !(least..=greatest).contains(base)) {
        return Err(place.fault("the species' own value lies outside these bounds", "widen them"));
    }
    spec.bounds = [spec.bounds[0].max(least), spec.bounds[1].min(greatest)];
    Ok(())
}
