//! All that a report shows of one run, read from its database and put in order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ecotone_engine::{Cause, Terrain};
use ecotone_scenario::wording;
use ecotone_store::{
    Count, Database, DeathsByCause, GenerationRow, LocusRow, ObservationRow, RunRow, SpeciesRow, StoreError,
    TraitRow,
};

use super::chart::{Axis, Chart, Scale};
use super::html::{Html, swatch};
use super::palette;

/// The most species that get panels of their own. The table of head counts has them all.
pub const MAX_SPECIES_DRAWN: usize = 24;

/// The most genes that are drawn, counted over all species.
pub const MAX_GENES_DRAWN: usize = 24;

/// One run.
pub struct Results {
    pub run: RunRow,
    /// The resolved scenario. It is read as plain TOML, so that a run from any release can be reported.
    pub scenario: toml::Table,
    pub settings: Vec<(String, String)>,
    pub terrain: Terrain,
    /// Animals first, and then by founders, so that all runs of a scenario agree in order and colours.
    pub species: Vec<Species>,
    /// The causes of this run's deaths, each with its colour.
    pub causes: Vec<(String, String)>,
    /// By species and name.
    pub observations: BTreeMap<(String, String), Vec<ObservationRow>>,
    /// The genes to draw.
    pub genes: Vec<Gene>,
    /// The genes that were 0 in every animal.
    pub blank_genes: Vec<LocusRow>,
    /// How many more genes there are than these.
    pub genes_left_out: usize,
}

/// One species of animal or plant.
pub struct Species {
    pub row: SpeciesRow,
    pub census: Vec<Count>,
    pub deaths: DeathsByCause,
    /// The first census with its highest count.
    pub peak: Count,
    /// 0 for the species with the highest peak.
    pub rank: usize,
    pub colour: &'static str,
}

/// One gene of one species.
pub struct Gene {
    pub locus: LocusRow,
    /// That of its species.
    pub colour: &'static str,
    pub generations: Vec<GenerationRow>,
    pub over_time: Vec<TraitRow>,
}

impl Species {
    pub fn is_animal(&self) -> bool {
        self.row.kind == "animal"
    }

    /// Whether there ever was one.
    pub fn has_lived(&self) -> bool {
        self.peak.count > 0 || self.row.alive > 0 || !self.deaths.is_empty()
    }

    /// If none is left: the time of the first census from which on there were none.
    pub fn gone_by(&self, end: f64) -> Option<f64> {
        let last_death = self.deaths.values().filter_map(|deaths| deaths.last()).map(|death| death.time);
        let last_death = last_death.fold(0.0, f64::max);
        let empty = self.census.iter().rev().take_while(|census| census.count == 0).last();
        (self.row.alive == 0 && self.has_lived())
            .then(|| empty.map_or(end, |census| census.time).max(last_death))
    }

    /// How many died of a cause.
    pub fn died_of(&self, cause: &str) -> i64 {
        let deaths = self.deaths.get(cause).into_iter().flatten();
        deaths.map(|death| death.count).fold(0, i64::saturating_add)
    }

    /// Its name behind its colour.
    pub fn label(&self) -> Html {
        swatch(self.colour, &self.row.name)
    }
}

impl Results {
    /// Reads a run or, for `None`, the latest.
    pub fn read(database: &Database, run: Option<i64>) -> Result<Self, StoreError> {
        let run = database.sound_run(run)?;
        let scenario = run.resolved_scenario.parse().map_err(|error: toml::de::Error| {
            StoreError::Damaged(format!("the scenario cannot be read ({})", error.message()))
        })?;
        let species = read_species(database, run.run)?;
        let mut results = Self {
            scenario,
            settings: database.settings(run.run)?,
            terrain: database.terrain(run.map)?,
            causes: causes(&species),
            species,
            observations: database.observations(run.run)?,
            genes: Vec::new(),
            blank_genes: Vec::new(),
            genes_left_out: 0,
            run,
        };
        results.read_genes(database)?;
        Ok(results)
    }

    fn read_genes(&mut self, database: &Database) -> Result<(), StoreError> {
        let loci = database.loci(self.run.run)?;
        let mut by_rank: Vec<&Species> = self.species.iter().filter(|species| species.has_lived()).collect();
        by_rank.sort_by_key(|species| species.rank);
        for species in by_rank {
            for locus in loci.iter().filter(|locus| locus.species == species.row.name).cloned() {
                if self.genes.len() == MAX_GENES_DRAWN {
                    self.genes_left_out += 1;
                    continue;
                }
                let generations = database.generations(self.run.run, &locus)?;
                let is_blank = |row: &GenerationRow| [row.mean, row.variance, row.allele_mean] == [0.0; 3];
                if generations.iter().all(is_blank) {
                    self.blank_genes.push(locus);
                } else {
                    self.genes.push(Gene {
                        locus,
                        colour: species.colour,
                        generations,
                        over_time: Vec::new(),
                    });
                }
            }
        }
        self.genes.sort_by_key(|gene| {
            self.species.iter().position(|species| species.row.name == gene.locus.species)
        });
        let drawn: Vec<&LocusRow> = self.genes.iter().map(|gene| &gene.locus).collect();
        let series = database.traits(self.run.run, &drawn)?;
        self.genes.iter_mut().zip(series).for_each(|(gene, rows)| gene.over_time = rows);
        Ok(())
    }

    /// The value at a path in the scenario.
    pub fn setting(&self, path: &[&str]) -> Option<&toml::Value> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.scenario.get(*first)?, |table, key| table.get(key))
    }

    /// The value at a path in the table of a species.
    pub fn species_setting(&self, species: &str, path: &[&str]) -> Option<&toml::Value> {
        ["animals", "flora"].into_iter().find_map(|table| self.setting(&[&[table, species], path].concat()))
    }

    /// `on`, `off`, `neutral` or `shuffled`.
    pub fn evolution(&self) -> &str {
        self.setting(&["evolution"]).and_then(toml::Value::as_str).unwrap_or("on")
    }

    /// The time between censuses, if there were two.
    pub fn census_interval(&self) -> Option<f64> {
        let [first, second] = self.species.first()?.census.first_chunk()?;
        Some(second.time - first.time)
    }

    /// A line over time breaks at a longer gap than this: one that misses a census, and is wide enough to see.
    pub fn longest_link(&self) -> f64 {
        (1.5 * self.census_interval().unwrap_or(0.0)).max(self.run.time / 100.0)
    }

    /// A time or a span with its unit.
    pub fn time(&self, time: f64) -> String {
        let unit = match self.run.time_unit.as_str() {
            "seconds" => "s",
            "steps" if time == 1.0 => "step",
            unit => unit,
        };
        format!("{}\u{a0}{unit}", wording::number(time))
    }

    /// An empty chart that spans the run.
    pub fn time_chart(&self, y_scale: Scale, y_title: &str) -> Chart {
        let scale = if self.run.time_unit == "steps" { Scale::Whole } else { Scale::Linear };
        let title = format!("time ({})", self.run.time_unit);
        Chart::new(Axis::exact(scale, [0.0, self.run.time]), &title, y_scale, y_title)
    }
}

/// The `limit` species with the highest peaks, in the order given.
pub fn most_numerous<'a>(species: &[&'a Species], limit: usize) -> Vec<&'a Species> {
    let mut ranks: Vec<usize> = species.iter().map(|species| species.rank).collect();
    ranks.sort_unstable();
    ranks.truncate(limit);
    species.iter().copied().filter(|species| ranks.contains(&species.rank)).collect()
}

fn read_species(database: &Database, run: i64) -> Result<Vec<Species>, StoreError> {
    let (mut census, mut deaths) = (database.census(run)?, database.deaths(run)?);
    let gather = |row: SpeciesRow| {
        let census = census.remove(&row.name).unwrap_or_default();
        let peak = census.iter().copied().min_by_key(|census| Reverse(census.count));
        let peak = peak.unwrap_or(Count { time: 0.0, count: row.founders });
        let deaths = deaths.remove(&row.name).unwrap_or_default();
        Species { row, census, deaths, peak, rank: 0, colour: palette::GREY }
    };
    let mut all: Vec<Species> = database.species(run)?.into_iter().map(gather).collect();
    all.sort_by_key(|species| Reverse(species.peak.count));
    all.iter_mut().enumerate().for_each(|(rank, species)| species.rank = rank);
    all.sort_by_cached_key(|species| {
        (!species.is_animal(), Reverse(species.row.founders), species.row.name.clone())
    });

    let mut colours = palette::SPECIES.into_iter();
    for species in all.iter_mut().filter(|species| species.rank < palette::SPECIES.len()) {
        let colour = if species.is_animal() { colours.next() } else { colours.next_back() };
        species.colour = colour.unwrap_or(palette::GREY);
    }
    Ok(all)
}

/// The engine's causes keep their places, and so their colours, from run to run. Hazards follow them, in colours that are
/// neither taken nor those of the common causes.
fn causes(species: &[Species]) -> Vec<(String, String)> {
    let met: BTreeSet<&str> =
        species.iter().flat_map(|species| species.deaths.keys()).map(String::as_str).collect();
    let known = Cause::BUILT_IN.map(|(_, name)| name);
    let built_in = known.into_iter().zip(0..).filter(|(cause, _)| met.contains(cause));
    let free =
        (Cause::COMMON.len()..).filter(|&position| known.get(position).is_none_or(|own| !met.contains(own)));
    let hazards = met.iter().copied().filter(|cause| !known.contains(cause)).zip(free);
    built_in.chain(hazards).map(|(cause, position)| (cause.to_owned(), palette::cause(position))).collect()
}
