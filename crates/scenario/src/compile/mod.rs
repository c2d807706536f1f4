//! Settings to a model: names become positions, units become ticks, and what cannot work is refused.

mod animal;
mod traits;

use ecotone_engine::{
    ItemKind, MAX_ANIMALS, MAX_ITEMS, MAX_POINTS, Model, Origin, Plant, Spawning, Species, amount,
};

use crate::clock::Clock;
use crate::diagnostic::{Diagnostic, suggest};
use crate::document::Node;
use crate::settings::{Count, Degrees, Edges, PlantSettings, Rate, Settings, Time};

/// The most kinds of animal, and the most kinds of plant.
pub const MAX_SPECIES: usize = 500;

/// The most genes, and the most age stages, in one species.
pub const MAX_GENES: usize = 250;

/// The most genes in all living animals together. Each takes 16 bytes.
pub const MAX_LIVING_GENES: u64 = 500_000_000;

/// The most different slope limits in one scenario. Each needs its own map of what can be walked.
pub const MAX_SLOPES: usize = 8;

const DEFAULT_MAX_ANIMALS: u64 = 1_000_000;
const DEFAULT_PLANT_LIMIT: u32 = 2000;

/// A place in the settings, with the conversions that can fail there.
#[derive(Clone)]
pub(crate) struct Place<'a> {
    root: &'a Node,
    path: Vec<&'a str>,
    clock: Clock,
}

impl<'a> Place<'a> {
    pub fn root(root: &'a Node, clock: Clock) -> Self {
        Self { root, path: Vec::new(), clock }
    }

    pub fn at<'b>(&self, key: &'b str) -> Place<'b>
    where
        'a: 'b,
    {
        Place { root: self.root, path: self.path.iter().copied().chain([key]).collect(), clock: self.clock }
    }

    pub fn blame(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.root.blame(&self.path, diagnostic)
    }

    pub fn fault(&self, cause: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.blame(Diagnostic::new(cause).remedy(remedy))
    }

    fn ticks(&self, time: Time) -> Result<f64, Diagnostic> {
        self.clock.ticks(time).map_err(|fault| self.blame(fault))
    }

    /// The time between events, which is at least one tick.
    pub fn period(&self, time: Time) -> Result<u32, Diagnostic> {
        if time.0 == 0.0 {
            return Err(self.fault("an interval cannot be 0", "give a time above 0"));
        }
        Ok((self.ticks(time)?.round() as u32).max(1))
    }

    fn per_tick(&self, rate: Rate) -> Result<f64, Diagnostic> {
        Ok(self.clock.per_tick(rate).map_err(|fault| self.blame(fault))?.min(MAX_POINTS))
    }

    fn ordered<T: PartialOrd>(&self, range: [T; 2]) -> Result<[T; 2], Diagnostic> {
        if range[0] > range[1] {
            return Err(self.fault("this range runs backwards", "put the lesser value first"));
        }
        Ok(range)
    }

    fn at_most(&self, count: u64, limit: u64, things: &str) -> Result<(), Diagnostic> {
        if count > limit {
            return Err(
                self.fault(format!("{count} {things} are over the limit of {limit}"), "ask for fewer")
            );
        }
        Ok(())
    }

    /// The founders of a table, after scaling.
    fn founders(&self, founders: Option<Count>, scale: f64, limit: u32) -> Result<u32, Diagnostic> {
        let Count(count) = founders.ok_or_else(|| {
            // In a file that extends another, the likelier cause is a misspelt name.
            let (name, roster) = self.path.split_last().unwrap_or((&"", &[]));
            let others = self.root.nearest(roster).keys().filter(|other| other != name);
            let hint = Some(suggest(name, others))
                .filter(|hint| hint.ends_with('?'))
                .map(|hint| format!("; or {hint}"));
            let remedy = format!(
                "say how many there are at the start, as in `founders = 100`{}",
                hint.unwrap_or_default()
            );
            self.fault("`founders` is missing", remedy)
        })?;
        let scaled = scale_count(count, scale);
        let things =
            if scale == 1.0 { "founders".to_owned() } else { format!("founders (at scale {scale})") };
        self.at("founders").at_most(scaled, limit.into(), &things)?;
        Ok(scaled as u32)
    }
}

pub(crate) fn scale_count(count: u32, scale: f64) -> u64 {
    (f64::from(count) * scale).round() as u64
}

fn rise_over_run(Degrees(degrees): Degrees) -> f32 {
    if degrees < 90.0 { libm::tan(degrees.to_radians()) as f32 } else { f32::INFINITY }
}

pub(crate) fn compile(
    settings: &Settings,
    root: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Model, Diagnostic> {
    let (plants, animals) = (root.at("plants"), root.at("animals"));
    plants.at_most(settings.plants.0.len() as u64, MAX_SPECIES as u64, "kinds of plant")?;
    animals.at_most(settings.animals.0.len() as u64, MAX_SPECIES as u64, "kinds of animal")?;
    if settings.plants.0.is_empty() && settings.animals.0.is_empty() {
        return Err(root.fault(
            "the scenario has no plants and no animals",
            "add a table such as [animals.rabbit], or start from another with `extends = \"animal-farm\"`",
        ));
    }
    if let Some(name) = settings.animals.names().find(|name| settings.plants.position(name).is_some()) {
        return Err(animals.at(name).fault("a plant has this name too", "rename one of the two"));
    }

    // Plants come first among the items, then one kind of carcass for each species that leaves them.
    let plant = |(name, plant)| compile_plant(settings, name, plant, &plants.at(name));
    let mut items = settings.plants.iter().map(plant).collect::<Result<Vec<_>, _>>()?;
    let mut carcasses = Vec::new();
    for (name, animal) in settings.animals.iter() {
        carcasses.push(animal.carcass.0.is_some().then_some(items.len()));
        if let Some(carcass) = &animal.carcass.0 {
            let rot = amount(animals.at(name).at("carcass").at("rot").per_tick(carcass.rot)?);
            let food_yield = carcass.food_yield.0 as f32;
            items.push(ItemKind {
                name: format!("{name} carcass"),
                food_yield,
                origin: Origin::Carcass { rot },
            });
        }
    }
    let animal =
        |(name, animal)| animal::compile(settings, name, animal, &carcasses, &animals.at(name), warnings);
    let species = settings.animals.iter().map(animal).collect::<Result<Vec<_>, _>>()?;

    let mut slopes: Vec<u32> = species.iter().map(|species| species.max_slope.to_bits()).collect();
    slopes.sort_unstable();
    slopes.dedup();
    animals.at_most(slopes.len() as u64, MAX_SLOPES as u64, "different values of max_slope")?;
    let plant_limits = items.iter().map(|kind| match kind.origin {
        Origin::Plant(plant) => u64::from(plant.limit),
        Origin::Carcass { .. } => 0,
    });
    plants.at_most(plant_limits.sum(), MAX_ITEMS.into(), "plants, at their limits,")?;

    Ok(Model {
        max_animals: max_animals(settings, &species, root)?,
        species,
        items,
        evolution: settings.evolution.into(),
        wraps: settings.map.edges == Edges::Wrap,
        ending: settings.time.stop_at.into(),
    })
}

fn max_animals(settings: &Settings, species: &[Species], root: &Place) -> Result<u32, Diagnostic> {
    let founders: u64 = species.iter().map(|species| u64::from(species.founders.count)).sum();
    let most_genes = species.iter().map(|species| species.loci.len() as u64).max().unwrap_or(0);
    let ceiling = u64::from(MAX_ANIMALS).min(MAX_LIVING_GENES / most_genes.max(1));
    let things = if ceiling < MAX_ANIMALS.into() {
        format!("animals with {most_genes} genes")
    } else {
        "animals".into()
    };
    root.at("animals").at_most(founders, ceiling, &things)?;
    let Some(Count(asked)) = settings.max_animals else {
        return Ok(DEFAULT_MAX_ANIMALS.max(4 * founders).min(ceiling) as u32);
    };
    let place = root.at("max_animals");
    place.at_most(asked.into(), ceiling, &things)?;
    let limit = scale_count(asked, settings.scale.0).min(ceiling);
    if founders > limit {
        return Err(place.fault(format!("the {founders} founders are already more than {limit}"), "raise it"));
    }
    Ok(limit as u32)
}

fn compile_plant(
    settings: &Settings,
    name: &str,
    plant: &PlantSettings,
    place: &Place,
) -> Result<ItemKind, Diagnostic> {
    let scale = settings.scale.0;
    let founders = place.founders(plant.founders, scale, MAX_ITEMS)?;
    let limit = match plant.limit {
        Some(Count(limit)) => scale_count(limit, scale),
        None => scale_count(DEFAULT_PLANT_LIMIT, scale).max(founders.into()),
    };
    place.at("limit").at_most(limit, MAX_ITEMS.into(), "plants")?;
    if amount(plant.food.0) == 0 {
        return Err(place.at("food").fault("a new plant must hold some food", "give a number above 0"));
    }
    let regrows_to = plant.regrows_to.unwrap_or(plant.food).0;
    let overlooked = if plant.survives_grazing { regrows_to / 10.0 } else { 0.0 };
    let spawning = plant.spawn.0.as_ref().map(|spawn| {
        // The rate is kept when the interval is no whole number of ticks.
        let every = place.at("spawn").at("every");
        let ticks = every.period(spawn.every)?;
        Ok(Spawning {
            every: ticks,
            count: spawn.count.0 * scale * (f64::from(ticks) / every.ticks(spawn.every)?),
        })
    });
    let origin = Origin::Plant(Plant {
        founders,
        new_stock: amount(plant.food.0),
        regrowth: amount(place.at("regrowth").per_tick(plant.regrowth)?),
        regrows_to: amount(regrows_to),
        survives_grazing: plant.survives_grazing,
        edible_from: amount(plant.edible_from.map_or(overlooked, |points| points.0)),
        spawning: spawning.transpose()?,
        limit: limit as u32,
        max_slope: rise_over_run(settings.map.max_slope),
    });
    if u64::from(founders) > limit {
        let cause = format!("the {founders} founders are already more than {limit}");
        return Err(place.at("limit").fault(cause, "raise it, or lower `founders`"));
    }
    Ok(ItemKind { name: name.to_owned(), food_yield: plant.food_yield.0 as f32, origin })
}
