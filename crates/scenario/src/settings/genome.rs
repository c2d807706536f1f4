//! The `[animals.NAME.genome]` table.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::macros::{choice, table};
use super::quantities::{Count, Factor, Positive, Share, Signed, Time};
use super::shapes::{ByName, Name, Pair, visit_scalars_with};

table! {
    struct GenomeSettings {
        /// Its chromosomes, by name. At least one is required.
        chromosomes: ByName<ChromosomeSettings> = ByName::default(),
        /// Its types of mutation, by name.
        mutations: ByName<MutationTypeSettings> = ByName::default(),
        /// What the fitness of its mutations bears on. By default "generations" in a species that has those, and else "survival".
        fitness: Option<Fitness> = None,
        /// With "survival": the chance that a newborn of fitness 1 lives. Helpful mutations need room above it.
        viability: Share = Share(1.0),
        /// A VCF or a `.trees` file whose samples the founders are, in their order.
        founder_file: Option<String> = None,
        /// The length of a generation of that `.trees` file. By default `generations.every`, or else one unit of time.
        generation_time: Option<Time> = None,
        /// The base pairs that a run of homozygosity must have. By default a million, or a tenth of the longest chromosome if that is less.
        shortest_run: Option<Count> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fitness {
    /// It multiplies the weight with which an animal is drawn as a parent.
    Generations,
    /// It multiplies the chance that a newborn lives. The others die of `inviability`.
    Survival,
    /// It multiplies the size of a mother's litters.
    Fecundity,
    /// Nothing but the expressions that read `genetic_fitness`.
    None,
}

table! {
    struct ChromosomeSettings {
        /// In base pairs. Required.
        length: Option<Count> = None,
        /// The chance of a crossover, per base pair and gamete.
        recombination_rate: Share = Share(1e-8),
        /// Pairs of a position, counted from 1, and the rate from there on. Before the first, `recombination_rate` holds.
        recombination_map: Vec<(Count, Share)> = Vec::new(),
        /// How it is inherited.
        #[serde(rename = "type")]
        kind: Inheritance = Inheritance::Autosome,
        /// Makes so many that are alike. Each has its number after the name, as in `chr1`.
        count: Option<Count> = None,
    }
}

choice! {
    enum Inheritance for ecotone_engine::Inheritance {
        /// One copy from each parent.
        Autosome,
        /// Females have two, and males one from their mother.
        #[serde(rename = "X", alias = "x")]
        X,
        /// Males have one, from their father.
        #[serde(rename = "Y", alias = "y")]
        Y,
        /// Males have two, and females one from their father.
        #[serde(rename = "Z", alias = "z")]
        Z,
        /// Females have one, from their mother.
        #[serde(rename = "W", alias = "w")]
        W,
        /// All have one, from their mother.
        Mitochondrial,
    }
}

table! {
    struct MutationTypeSettings {
        /// The chance that one arises, per base pair and gamete.
        rate: Share = Share(0.0),
        /// The s of the fitnesses 1, 1 + hs and 1 + s, which multiply over sites. It is -1 by default with `lethal_equivalents`.
        selection: Drawn = Drawn::Fixed(Signed(0.0)),
        /// The h. It is 0 by default with `lethal_equivalents`.
        dominance: Drawn = Drawn::Fixed(Signed(0.5)),
        /// By trait or gene: what each copy adds to it. Each has a draw of its own.
        effects: BTreeMap<Name, Drawn> = BTreeMap::new(),
        /// A panel: so many sites, spread evenly, at which the founders already vary.
        sites: Count = Count(0),
        /// The frequency of the mutation at each of those.
        founder_frequency: Drawn = Drawn::Fixed(Signed(0.5)),
        /// Gives each founder mutations of its own, which come to this many lethal equivalents per diploid. The type then keeps to the autosomes.
        lethal_equivalents: Option<Factor> = None,
        /// The share of the sites of the `founder_file` that are of this type. The rest are neutral.
        file_share: Share = Share(0.0),
        /// The only chromosome that has them. By default all do.
        chromosome: Option<Name> = None,
        /// The first and the last position on it, counted from 1.
        between: Option<Pair<Count>> = None,
    }
}

/// A number, or a distribution from which each mutation draws its own.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline, description = "")]
pub(crate) enum Drawn {
    Fixed(Signed),
    From(DistributionSettings),
}

table! {
    struct DistributionSettings {
        /// The least and the greatest value. Give one of these four.
        uniform: Option<(Signed, Signed)> = None,
        /// The mean and the standard deviation.
        normal: Option<(Signed, Factor)> = None,
        /// The mean, which may be negative.
        exponential: Option<Signed> = None,
        /// A gamma distribution.
        gamma: Option<GammaSettings> = None,
    }
}

table! {
    struct GammaSettings {
        /// It may be negative. Required.
        mean: Option<Signed> = None,
        /// Under 1, most values are small and a few are large. Required.
        shape: Option<Positive> = None,
    }
}

impl<'de> Deserialize<'de> for Drawn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DrawnVisitor;

        impl<'de> Visitor<'de> for DrawnVisitor {
            type Value = Drawn;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a number, or a distribution such as { normal = [0, 0.1] }")
            }

            visit_scalars_with!(Drawn::Fixed);

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Drawn, A::Error> {
                DistributionSettings::deserialize(MapAccessDeserializer::new(table)).map(Drawn::From)
            }
        }

        deserializer.deserialize_any(DrawnVisitor)
    }
}
