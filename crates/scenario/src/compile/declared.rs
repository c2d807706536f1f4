//! What a species declares in expressions: its senses, signals, memory, network, hazards, interactions, deposits and observations.

use ecotone_engine::mechanisms::formulas::LiveFormulas;
use ecotone_engine::mechanisms::hazards::Hazards;
use ecotone_engine::mechanisms::interactions::{Interaction, Interactions};
use ecotone_engine::mechanisms::layers::Deposits;
use ecotone_engine::mechanisms::memory::{Memories, Memory};
use ecotone_engine::mechanisms::signals::{Signal, Signals};
use ecotone_engine::{
    Cause, Expression, Input, MAX_NEURONS, MAX_OUTPUTS, MAX_WEIGHT, Network, Observed, Sense, Sensed, Source,
    Species,
};

use super::choices::Through;
use super::language::{Language, Scope, Subject};
use super::ordering::in_order;
use crate::diagnostic::{Diagnostic, suggest};
use crate::limits::MAX_DECLARED;
use crate::place::Place;
use crate::settings::{AnimalSettings, CodeOr, Fitness, NetworkSettings, Settings};

/// How the names of the built-in measures of genomes begin.
pub const GENOME_PREFIX: &str = "genome.";

/// How those of heritabilities do.
pub const HERITABILITY_PREFIX: &str = "heritability.";

/// Whether an observation has the name of a built-in measure, which no scenario may declare.
pub fn is_built_in_measure(name: &str) -> bool {
    name.starts_with(GENOME_PREFIX) || name.starts_with(HERITABILITY_PREFIX)
}

/// The cause of a death by a rate of survival.
const MORTALITY: &str = "mortality";

/// That of one who has left home and not settled.
const DISPERSAL: &str = "dispersal";

/// That of a newborn whose genome has not let it live.
pub(super) const INVIABILITY: &str = "inviability";

/// The causes of death that a scenario adds, in order. A hazard may also take the name of a built-in cause.
pub(super) fn hazard_names(settings: &Settings, root: &Place) -> Result<Vec<String>, Diagnostic> {
    let names = settings.species().flat_map(|(.., animal)| {
        let harmful = animal.interactions.iter().filter(|(_, own)| own.harm.is_some());
        let of_genome =
            (super::chromosomes::fitness(animal) == Some(Fitness::Survival)).then_some(INVIABILITY);
        let of_rates = [
            of_genome,
            animal.demography.0.as_ref().map(|_| MORTALITY),
            animal.dispersal.0.as_ref().map(|_| DISPERSAL),
        ];
        animal.hazards.names().chain(harmful.map(|(name, _)| name)).chain(of_rates.into_iter().flatten())
    });
    let names = std::collections::BTreeSet::from_iter(
        names.filter(|name| Cause::BUILT_IN.iter().all(|(_, own)| own != name)),
    );
    root.at("animals").at_most(names.len() as u64, MAX_DECLARED as u64, "different hazards")?;
    Ok(names.into_iter().map(str::to_owned).collect())
}

/// One species while its expressions are compiled.
pub(super) struct Declared<'a, 'l> {
    pub language: &'a Language<'l>,
    pub kind: usize,
    pub animal: &'a AnimalSettings,
    pub place: &'a Place<'a>,
}

impl Declared<'_, '_> {
    /// Adds them to a species that has its traits.
    pub fn add_to(&self, species: &mut Species) -> Result<(), Diagnostic> {
        for (name, code) in self.animal.define.iter() {
            self.language.term(code, self.scope(), &self.place.at("define").at(name))?;
        }
        species.senses = self.senses()?;
        species.observed = self.observed()?;
        species.mate_preference = self.mate_preference(species)?;
        species.network = self
            .animal
            .network
            .0
            .as_ref()
            .map(|own| self.network(own, &self.place.at("network")))
            .transpose()?;
        if !self.animal.signals.0.is_empty() {
            species.options.add(self.signals()?);
        }
        if !self.animal.memory.0.is_empty() {
            species.options.add(self.memories(species)?);
        }
        if !self.animal.hazards.0.is_empty() {
            species.options.add(self.hazards()?);
        }
        if !self.animal.interactions.0.is_empty() {
            species.options.add(self.interactions()?);
        }
        if let Some(own) = &self.animal.demography.0 {
            let place = self.place.at("demography");
            species.options.add(super::demography::compile(
                self.language,
                self.kind,
                own,
                self.cause(MORTALITY)?,
                &place,
            )?);
        }
        if let Some(own) = &self.animal.dispersal.0 {
            let place = self.place.at("dispersal");
            species.options.add(super::dispersal::compile(
                self.language,
                self.kind,
                own,
                self.cause(DISPERSAL)?,
                &place,
            )?);
        }
        if !self.animal.lays.0.is_empty() {
            species.options.add(self.deposits()?);
        }
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::species(self.kind)
    }

    fn senses(&self) -> Result<Vec<Sense>, Diagnostic> {
        let all = self.animal.senses.iter().zip(&self.language.vocabulary(self.kind)?.sources);
        let senses = all.map(|((name, own), sources)| {
            let place = &self.place.at("senses").at(name);
            if sources[..] == [Source::Group(self.kind)] {
                let fault = place.at("among").fault(
                    "this species has no leaders, and so no groups",
                    "switch on the table that gives it a `leader`",
                );
                self.language.assume(self.kind, "leader", fault);
            }
            let targets = sources.iter().map(|&source| {
                Ok(Sensed {
                    source,
                    filter: self.language.optional(
                        &own.filter,
                        self.scope().towards(source),
                        place,
                        "where",
                    )?,
                })
            });
            let within = self.language.optional(
                &own.within,
                Scope { has_senses: false, ..self.scope() },
                place,
                "within",
            )?;
            if within.as_ref().and_then(|within| within.term().constant()).is_some_and(|radius| radius < 0.0)
            {
                return Err(place
                    .at("within")
                    .fault("a radius cannot be negative", "give a distance from 0 up"));
            }
            Ok(Sense { name: name.to_owned(), targets: targets.collect::<Result<_, Diagnostic>>()?, within })
        });
        senses.collect()
    }

    fn signals(&self) -> Result<Signals, Diagnostic> {
        let signals =
            self.animal.signals.iter().zip(self.animal.memory.0.len()..).map(|((name, own), variable)| {
                let place = self.place.at("signals").at(name);
                Ok(Signal {
                    variable,
                    when: self.language.expression(&own.when, self.scope(), &place.at("when"))?,
                    range: self.language.expression(&own.range, self.scope(), &place.at("range"))?,
                    cost: self.language.rate(&own.cost, self.scope(), &place.at("cost"))?,
                })
            });
        signals.collect::<Result<_, _>>().map(Signals)
    }

    fn memories(&self, species: &Species) -> Result<Memories, Diagnostic> {
        let reads = |memory: &Memory, input: Input| {
            memory.newborn.iter().chain([&memory.start]).any(|own| own.term().reads_own(input))
        };
        let memories = self.animal.memory.iter().enumerate().map(|(variable, (name, own))| {
            let (place, of_newborn) = (
                &self.place.at("memory").at(name),
                Scope { other: Some(("mother", Subject::Species(self.kind))), ..self.scope() },
            );
            let memory = Memory {
                variable,
                start: self.language.expression(&own.start, self.scope(), &place.at("start"))?,
                newborn: self.language.optional(&own.newborn, of_newborn, place, "newborn")?,
                next: self.language.optional(&own.next, self.scope(), place, "next")?,
            };
            if species
                .get::<LiveFormulas>()
                .is_some_and(|live| live.0.iter().any(|own| reads(&memory, Input::Trait(own.which))))
            {
                return Err(place.fault(
                    "its first value reads a trait whose formula is worked out only after it",
                    "read what that formula reads",
                ));
            }
            Ok((name, memory))
        });
        let ordered = in_order(memories.collect::<Result<_, _>>()?, |(_, own), (_, other)| {
            reads(own, Input::Variable(other.variable))
        });
        let ordered = ordered.map_err(|(name, _)| {
            self.place.at("memory").at(name).fault(
                "the first values of memories depend on each other in a circle",
                "only `next` can read the memory itself",
            )
        })?;
        Ok(Memories(ordered.into_iter().map(|(_, memory)| memory).collect()))
    }

    fn network(&self, own: &NetworkSettings, place: &Place) -> Result<Network, Diagnostic> {
        if own.inputs.is_empty() || own.outputs.is_empty() {
            return Err(place.fault(
                "a network needs `inputs` and `outputs`",
                "write such as `inputs = [\"hunger / 100\"]` and `outputs = [\"turn\"]`",
            ));
        }
        place.at("inputs").at_most(own.inputs.len() as u64, MAX_NEURONS as u64, "inputs")?;
        place.at("hidden").at_most(own.hidden.0.into(), MAX_NEURONS as u64, "hidden neurons")?;
        place.at("outputs").at_most(own.outputs.len() as u64, MAX_OUTPUTS as u64, "outputs")?;
        if own.founder_spread.0 > MAX_WEIGHT.into() {
            return Err(place
                .at("founder_spread")
                .fault(format!("no weight lies farther than {MAX_WEIGHT} from 0"), "lower it"));
        }
        let inputs = own.inputs.iter().enumerate().map(|(number, code)| {
            self.language.expression(code, self.scope(), &place.at("inputs").at(&number.to_string()))
        });
        let first = self.animal.memory.0.len() + self.animal.signals.0.len();
        Ok(Network {
            inputs: inputs.collect::<Result<_, _>>()?,
            hidden: own.hidden.0 as usize,
            outputs: first..first + own.outputs.len(),
            founder_spread: own.founder_spread.0 as f32,
            mutation_chance: own.mutation_chance.0 as f32,
            mutation_size: own.mutation_size.0 as f32,
        })
    }

    fn mate_preference(&self, species: &Species) -> Result<Option<Expression>, Diagnostic> {
        let (Some(code), place) = (&self.animal.mate_preference, &self.place.at("mate_preference")) else {
            return Ok(None);
        };
        if !species.has_sexes
            && self
                .animal
                .generations
                .0
                .as_ref()
                .is_none_or(|own| own.parents == crate::settings::Parents::One)
        {
            return Err(place
                .fault("no child of this species has a father", "remove this, or let it breed in couples"));
        }
        let own = self.language.expression(code, self.scope().towards(Source::Species(self.kind)), place)?;
        if own.term().reads(&|input| {
            matches!(input, Input::Doing(_) | Input::Following(_) | Input::Target | Input::Alive(_))
        }) {
            return Err(place.fault(
                "a preference cannot read what animals are doing, or counts and sums over them",
                "keep that in a memory, and read the memory",
            ));
        }
        super::ranges::SIZE.check(own, place).map(Some)
    }

    pub fn cause(&self, name: &str) -> Result<Cause, Diagnostic> {
        let added = hazard_names(self.language.names.settings, self.place)?;
        let built_in = Cause::BUILT_IN.into_iter().find(|(_, own)| *own == name);
        Ok(built_in
            .map_or(Cause::Hazard(added.partition_point(|own| own.as_str() < name) as u16), |(cause, _)| {
                cause
            }))
    }

    fn interactions(&self) -> Result<Interactions, Diagnostic> {
        let first = self.language.vocabulary(self.kind)?.variables.len() - self.animal.interactions.0.len();
        let all = self.animal.interactions.iter().zip(first..).map(|((name, own), variable)| {
            let place = &self.place.at("interactions").at(name);
            let through =
                Through::new(self.language, self.kind, place.required(&own.on, "on")?, &place.at("on"))?;
            if through.sources.iter().any(|source| source.species().is_none()) {
                return Err(place.at("on").fault(
                    "this sense perceives more than living animals",
                    "give the interaction a sense of its own",
                ));
            }
            let harm = through.optional(&own.harm, place, "harm", true)?;
            Ok(Interaction {
                variable,
                when: self.language.expression(&own.when, self.scope(), &place.at("when"))?,
                choice: through.choice(&own.prefer, place)?,
                harm: harm.map(|harm| self.cause(name).map(|cause| (harm, cause))).transpose()?,
                gift: through.optional(&own.gift, place, "gift", true)?,
            })
        });
        all.collect::<Result<_, _>>().map(Interactions)
    }

    fn hazards(&self) -> Result<Hazards, Diagnostic> {
        let hazards = self.animal.hazards.iter().map(|(name, code)| {
            let place = self.place.at("hazards").at(name);
            let rate = self.language.rate(code, self.scope(), &place)?;
            if rate.term().constant().is_some_and(|rate| rate < 0.0) {
                return Err(place.fault("a rate of death cannot be negative", "give a rate from 0 up"));
            }
            Ok((self.cause(name)?, rate))
        });
        hazards.collect::<Result<_, _>>().map(Hazards)
    }

    fn deposits(&self) -> Result<Deposits, Diagnostic> {
        let deposits = self.animal.lays.iter().map(|(name, code)| {
            let (place, layers) = (self.place.at("lays").at(name), &self.language.layers);
            let layer = self.language.layer(name).ok_or_else(|| {
                let remedy = if layers.is_empty() {
                    format!("add a table [layers.{name}]")
                } else {
                    suggest(name, layers.iter().map(|(own, _)| *own))
                };
                place.fault(format!("there is no layer `{name}`"), remedy)
            })?;
            let own = &layers[layer].1;
            if own.value.is_some() || own.clumps.is_some() || own.of.is_some() || own.noise.0.is_some() || own.all_files().next().is_some() {
                return Err(place.fault(
                    "this layer is worked out afresh from its `value` or its like, so nothing would stay on it",
                    "give the layer a `start` in its place",
                ));
            }
            Ok((layer, self.language.rate(code, self.scope(), &place)?))
        });
        deposits.collect::<Result<_, _>>().map(Deposits)
    }

    fn observed(&self) -> Result<Vec<Observed>, Diagnostic> {
        let observed = self.animal.observe.iter().map(|(name, written)| {
            let (place, own) = (self.place.at("observe").at(name), written.whole());
            if is_built_in_measure(name) {
                return Err(place.fault("such names are those of the built-in measures", "rename it"));
            }
            let of_value = if matches!(written, CodeOr::Code(_)) { place.clone() } else { place.at("value") };
            let value =
                self.language.expression(place.required(&own.value, "value")?, self.scope(), &of_value)?;
            Ok(Observed {
                name: name.to_owned(),
                value,
                filter: self.language.optional(&own.filter, self.scope(), &place, "where")?,
            })
        });
        observed.collect()
    }
}
