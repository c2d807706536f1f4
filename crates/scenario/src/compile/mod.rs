//! Settings to a model: names become positions, units become ticks, and what cannot work is refused.

mod animal;
mod changes;
mod controls;
mod defaults;
mod doubts;
mod events;
mod formula;
mod genome;
mod life;
mod mind;
mod names;
mod resources;
mod sanity;
mod tick_length;
mod traits;

pub use changes::MAX_VARIANTS;
pub(crate) use changes::change_by_hand;
pub(crate) use defaults::{derive_defaults, lives};
pub(crate) use doubts::{doubts, has_young};
use ecotone_engine::mechanisms::generations::Generations;
use ecotone_engine::{MAX_ANIMALS, MAX_POINTS, Model, Species, Turns, Zone};
pub use events::MAX_EVENTS;
pub(crate) use events::command_by_hand;
pub use formula::MAX_FORMULA_LENGTH;
use names::Names;
pub(crate) use tick_length::check_tick;
pub use traits::NamedTrait;
pub(crate) use traits::named_traits;

use crate::clock::Clock;
use crate::diagnostic::{Diagnostic, suggest};
use crate::document::Node;
use crate::settings::{self, Count, Edges, Rate, Settings, Time};

/// The most kinds of animal, and the most kinds of plant.
pub const MAX_SPECIES: usize = 500;

/// The most genes, and the most age stages, in one species.
pub const MAX_GENES: usize = 250;

/// The most genes in all living animals together. Each takes 16 bytes.
pub const MAX_LIVING_GENES: u64 = 500_000_000;

/// The most tapes in one species. In the limit on living genes, a tape counts as eight.
pub const MAX_TAPES: usize = 16;

/// The most different habitats and slope limits in one scenario. Each needs its own map of what is open.
pub const MAX_ZONES: usize = 48;

/// The most creatures that may take their turns one by one.
pub const MAX_IN_SINGLE_TURNS: u64 = 200_000;

/// In ticks. The moments of the longest run can then be counted.
const MIN_PERIOD: f64 = 1e-9;

/// The most batches in a tick.
const MAX_BATCHES: u64 = 1000;

/// Low enough that a small world that explodes stops within a minute or so.
const DEFAULT_MAX_ANIMALS: u64 = 250_000;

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

    /// Whether the scenario gives a list here that is not empty.
    pub fn has_items(&self) -> bool {
        self.at("0").node().is_some()
    }

    /// What the scenario has here, if anything.
    fn node(&self) -> Option<&'a Node> {
        self.path.iter().try_fold(self.root, |node, key| node.child(key))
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

    fn whole_ticks(&self, time: Time) -> Result<u32, Diagnostic> {
        Ok(self.ticks(time)?.round() as u32)
    }

    fn required<'v, T>(&self, value: &'v Option<T>, key: &str) -> Result<&'v T, Diagnostic> {
        value.as_ref().ok_or_else(|| {
            self.fault(format!("`{key}` is missing"), format!("add `{key} = ...` to this table"))
        })
    }

    /// The ticks between events, which need not be whole.
    pub fn period(&self, time: Time) -> Result<f64, Diagnostic> {
        if time.0 == 0.0 {
            return Err(self.fault("an interval cannot be 0", "give a time above 0"));
        }
        Ok(self.ticks(time)?.max(MIN_PERIOD))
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

/// To the nearest whole number, but a small world loses nothing altogether.
pub(crate) fn scale_count(count: u32, scale: f64) -> u64 {
    ((f64::from(count) * scale).round() as u64).max(count.min(1).into())
}

pub(crate) fn compile(settings: &Settings, root: &Place) -> Result<Model, Diagnostic> {
    let (mut model, names) = compile_rules(settings, root)?;
    events::schedule(&names, &mut model, root)?;
    Ok(model)
}

/// A model without its events.
fn compile_rules<'a>(settings: &'a Settings, root: &Place) -> Result<(Model, Names<'a>), Diagnostic> {
    let kinds = settings.plants.0.len() + settings.fields.0.len() + settings.materials.0.len();
    root.at("plants").at_most(kinds as u64, MAX_SPECIES as u64, "kinds of plant")?;
    root.at("animals").at_most(
        (settings.animals.0.len() + settings.flora.0.len()) as u64,
        MAX_SPECIES as u64,
        "kinds of animal",
    )?;
    let names = Names::new(settings, root)?;
    if names.species.is_empty() && names.items.is_empty() {
        return Err(root.fault(
            "the scenario has no plants and no animals",
            "add a table such as [animals.rabbit], or start from another with `extends = \"animal-farm\"`",
        ));
    }
    let biomes = resources::biomes(&names, root)?;
    let items = resources::items(&names, root)?;
    let species = (0..names.species.len())
        .map(|kind| animal::compile(&names, kind, root))
        .collect::<Result<Vec<_>, _>>()?;

    let mut zones: Vec<Zone> = Vec::new();
    let of_items = items.iter().filter_map(|kind| kind.supply.as_ref()).map(|supply| supply.zone);
    for zone in
        species.iter().flat_map(|species| species.home.into_iter().chain([species.range])).chain(of_items)
    {
        zones.extend((!zones.contains(&zone)).then_some(zone));
    }
    root.at("animals").at_most(
        zones.len() as u64,
        MAX_ZONES as u64,
        "different habitats and values of max_slope",
    )?;

    let model = Model {
        max_animals: max_animals(settings, &species, root)?,
        turns: turns(&names, &root.at("time"))?,
        animals: (0..settings.animals.0.len()).collect(),
        species,
        items,
        biomes,
        wraps: settings.map.edges == Edges::Wrap,
        one_per_cell: settings.map.one_per_cell,
        ending: settings.time.stop_at.into(),
        schedule: Vec::new(),
        variants: Vec::new(),
    };
    Ok((model, names))
}

fn turns(names: &Names, place: &Place) -> Result<Turns, Diagnostic> {
    let time = &names.settings.time;
    Ok(match time.turns {
        settings::Turns::Together => Turns::Together,
        settings::Turns::OneByOne => Turns::OneByOne,
        settings::Turns::Batches => {
            place.at("batches").at_most(time.batches.0.into(), MAX_BATCHES, "batches")?;
            if time.batches.0 == 0 {
                return Err(place.at("batches").fault("there must be at least one batch", "give 1 or more"));
            }
            Turns::Batches(time.batches.0)
        }
        settings::Turns::BySpecies => {
            names.find(&time.order, false, &place.at("order"))?;
            let mut order: Vec<usize> = (0..names.species.len()).collect();
            order.sort_by_key(|&kind| {
                time.order.iter().position(|name| name.0 == names.species[kind].1).unwrap_or(usize::MAX)
            });
            Turns::BySpecies(order)
        }
    })
}

fn max_animals(settings: &Settings, species: &[Species], root: &Place) -> Result<u32, Diagnostic> {
    let founders: u64 = species.iter().map(|species| u64::from(species.founders.count)).sum();
    let most_genes = species
        .iter()
        .map(|species| (species.loci.len() + 8 * species.tapes.len()) as u64)
        .max()
        .unwrap_or(0);
    let (ceiling, things) = [
        (MAX_ANIMALS.into(), "animals".to_owned()),
        (MAX_LIVING_GENES / most_genes.max(1), format!("animals with {most_genes} genes")),
        (
            if settings.time.turns == settings::Turns::OneByOne { MAX_IN_SINGLE_TURNS } else { u64::MAX },
            "creatures that act one by one".to_owned(),
        ),
    ]
    .into_iter()
    .min_by_key(|&(ceiling, _)| ceiling)
    .unwrap_or_default();
    root.at("animals").at_most(founders, ceiling, &things)?;
    // The young of a generation are born before the adults die.
    let at_renewal = |species: &Species| {
        let founders = u64::from(species.founders.count);
        species
            .get::<Generations>()
            .map_or(founders, |own| u64::from(own.size) + founders.max(own.size.into()))
    };
    let peak: u64 = species.iter().map(at_renewal).sum();
    root.at("animals").at_most(peak, ceiling, &format!("{things}, with two generations alive at once,"))?;
    let Some(Count(asked)) = settings.max_animals else {
        return Ok(DEFAULT_MAX_ANIMALS.max(10 * founders).max(peak).min(ceiling) as u32);
    };
    let place = root.at("max_animals");
    place.at_most(asked.into(), ceiling, &things)?;
    let limit = scale_count(asked, settings.scale.0).min(ceiling);
    if founders > limit {
        return Err(place.fault(format!("the {founders} founders are already more than {limit}"), "raise it"));
    }
    if peak > limit {
        let cause = format!("two generations are alive at once, which makes {peak} animals");
        return Err(place.fault(cause, "raise it"));
    }
    Ok(limit as u32)
}
