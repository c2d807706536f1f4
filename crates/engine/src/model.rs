//! The description of a world's rules, in ticks and world units. A species has one slot per mechanism.
//!
//! The engine trusts a model: indices must be in range and numbers finite. The scenario loader sees to that.

use crate::formula::Formula;
use crate::ground::habitat::Zone;
use crate::ground::terrain::Cover;
use crate::ledger::Stock;
use crate::mechanisms::actions::Actions;
use crate::mechanisms::arrival::{Founders, Immigration};
use crate::mechanisms::biomes::Biome;
use crate::mechanisms::birth::Crowding;
use crate::mechanisms::body::Meter;
use crate::mechanisms::carcasses::Carcass;
use crate::mechanisms::cloning::Cloning;
use crate::mechanisms::commands::Scheduled;
use crate::mechanisms::exchange::Exchange;
use crate::mechanisms::forage::{Diet, InPassing};
use crate::mechanisms::generations::{Generations, Parents};
use crate::mechanisms::genetics::{Evolution, Heredity, Locus};
use crate::mechanisms::life_cycle::LifeCycle;
use crate::mechanisms::mating::Mating;
use crate::mechanisms::mind::{Behaviour, Rule};
use crate::mechanisms::movement::Movement;
use crate::mechanisms::packs::Packs;
use crate::mechanisms::resources::ItemKind;
use crate::mechanisms::tapes::TapeGene;
use crate::rounds::Turns;
use crate::traits::{Base, Trait, TraitSpec, Traits};

/// The longest run, and the longest span of time in a model. The sum of two fits an `i32`.
pub const MAX_TICKS: u32 = 1_000_000_000;

/// The most animals that a model may allow to be alive at once.
pub const MAX_ANIMALS: u32 = 50_000_000;

/// The most items of one kind.
pub const MAX_ITEMS: u32 = 50_000_000;

/// The most young in one litter, whatever the mother's genes.
pub const MAX_LITTER: u32 = 1_000;

/// Everything that defines a run except the terrain and the seed.
#[derive(Clone, Debug)]
pub struct Model {
    /// All that has a genome. Other parts of the model refer to species by position.
    pub species: Vec<Species>,
    /// The plants, fields, materials and carcasses, referred to in the same way.
    pub items: Vec<ItemKind>,
    /// The biomes that the terrain's cells refer to.
    pub biomes: Vec<Biome>,
    /// Whether opposite edges of the world are joined. The terrain must then have no obstacles.
    pub wraps: bool,
    /// Whether a cell holds at most one animal or item. Every species must then move by steps.
    pub one_per_cell: bool,
    /// Who acts when, within a tick.
    pub turns: Turns,
    /// A birth that would take the living past this number stops the run.
    pub max_animals: u32,
    /// Which extinction stops the run.
    pub ending: Ending,
    /// What happens at set times, in the order in which it happens within a tick.
    pub schedule: Vec<Scheduled>,
    /// The rules that scheduled changes switch between, the original first. Empty if there are no changes. Rules that come
    /// back are here again, and shared.
    pub variants: Vec<std::sync::Arc<Variant>>,
}

/// The parts of a model that can change during a run. All variants have the same species, genes, mechanisms
/// and zones.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Replaces [`Model::species`].
    pub species: Vec<Species>,
    /// Replaces [`Model::items`].
    pub items: Vec<ItemKind>,
    /// Replaces [`Model::biomes`].
    pub biomes: Vec<Biome>,
}

impl Model {
    pub(crate) fn adopt(&mut self, variant: u32) {
        if let Some(variant) = self.variants.get(variant as usize).map(|own| Variant::clone(own)) {
            Variant { species: self.species, items: self.items, biomes: self.biomes } = variant;
        }
    }
}

/// Which extinction stops a run. None does while a release is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The death of the last animal.
    LastAnimal,
    /// The loss of any species of animal that has had members.
    AnySpecies,
    /// None.
    Never,
}

/// A kind of living thing with a genome: an animal, or a plant that evolves.
#[derive(Clone, Debug)]
pub struct Species {
    /// For observers only.
    pub name: String,
    /// A plant follows the same rules, but is not counted among the animals.
    pub is_plant: bool,
    /// Who is there at the start.
    pub founders: Founders,
    /// Who comes later.
    pub immigration: Option<Immigration>,
    /// The numbers that can differ between individuals.
    pub traits: Traits,
    /// Traits that are worked out from others, each after those that it reads. The result adds to the base.
    pub formulas: Vec<(Trait, Formula)>,
    /// Whether its genes vary, are inherited and act.
    pub evolution: Evolution,
    /// Its numeric genes.
    pub loci: Vec<Locus>,
    /// How they are passed on.
    pub heredity: Heredity,
    /// Its heritable programs.
    pub tapes: Vec<TapeGene>,
    /// How the living swap parts of a tape, if they do.
    pub exchange: Option<Exchange>,
    /// Age stages and old age.
    pub life_cycle: LifeCycle,
    /// The hunger and thirst meters, by [`Stock`]. An animal without one has no such need.
    pub meters: [Option<Meter>; 2],
    /// Whether it has health to lose. Without, any strike kills it and no place harms it.
    pub has_health: bool,
    /// What and how it eats.
    pub diet: Diet,
    /// The water that it can drink.
    pub drinks: Vec<Cover>,
    /// The species that it flees from.
    pub enemies: Vec<usize>,
    /// Where it can go.
    pub range: Zone,
    /// The part of its range where it belongs, if not all of it.
    pub home: Option<Zone>,
    /// How it moves.
    pub movement: Movement,
    /// What each kind of act costs it.
    pub actions: Actions,
    /// Its rules, the most urgent first.
    pub mind: Vec<Rule>,
    /// How it breeds in couples, if it does.
    pub mating: Option<Mating>,
    /// How it breeds alone, if it does.
    pub cloning: Option<Cloning>,
    /// How it is renewed as a whole, if it is. It then has neither `mating` nor `cloning`.
    pub generations: Option<Generations>,
    /// How its own numbers stop it from breeding, if they do.
    pub crowding: Option<Crowding>,
    /// How it forms packs, if it does.
    pub packs: Option<Packs>,
    /// What it leaves when it dies, if anything.
    pub carcass: Option<Carcass>,
}

impl Species {
    /// Whether any of its rules has a behaviour.
    pub fn has_rule_to(&self, behaviour: Behaviour) -> bool {
        self.mind.iter().any(|rule| rule.behaviour == behaviour)
    }

    /// The rules that can come into force. One that always applies hides all after it.
    pub fn reachable_rules(&self) -> &[Rule] {
        let always_applies = |rule: &Rule| {
            let has_condition = matches!(
                rule.behaviour,
                Behaviour::Flee | Behaviour::Mate | Behaviour::Eat | Behaviour::Drink
            );
            !has_condition && rule.trigger.is_none() && rule.instinct.is_none()
        };
        &self.mind[..self.mind.iter().position(always_applies).map_or(self.mind.len(), |last| last + 1)]
    }

    /// Whether any of those has a behaviour.
    pub fn does(&self, behaviour: Behaviour) -> bool {
        self.reachable_rules().iter().any(|rule| rule.behaviour == behaviour)
    }

    /// Whether it ever takes food.
    pub fn feeds(&self) -> bool {
        self.meters[Stock::Food as usize].is_some()
            && !(self.diet.items.is_empty() && self.diet.prey.is_empty())
            && (self.does(Behaviour::Eat) || self.diet.in_passing != InPassing::Nothing)
    }

    /// Whether genes or a formula act on a trait.
    pub fn is_worked_out(&self, which: Trait) -> bool {
        self.has_formula_for(which) || self.has_gene_for(which)
    }

    fn has_gene_for(&self, which: Trait) -> bool {
        self.loci.iter().flat_map(|locus| &locus.effects).any(|&(affected, _)| affected == which)
    }

    /// Whether any of its rules can move it.
    pub fn moves(&self) -> bool {
        self.reachable_rules().iter().any(|rule| rule.behaviour != Behaviour::Rest)
    }

    /// Whether age, genes or a formula can change a trait.
    pub fn can_vary(&self, which: Trait) -> bool {
        self.varies_by_age_or_genes(which) || self.has_formula_for(which)
    }

    /// Whether age or genes can change a trait.
    pub fn varies_by_age_or_genes(&self, which: Trait) -> bool {
        matches!(self.traits[which].base, Base::ByStage(_)) || self.has_gene_for(which)
    }

    /// Whether a formula adds to a trait.
    pub fn has_formula_for(&self, which: Trait) -> bool {
        self.formulas.iter().any(|(own, _)| *own == which)
    }

    /// By stage: a trait of an animal that has the genes of the controls, as the founders do on average.
    pub fn typical(&self, which: Trait) -> Vec<f32> {
        let in_stage = |stage: usize| {
            let mut effects = [0.0; Trait::ALL.len()];
            for locus in &self.loci {
                for &(affected, per_unit) in &locus.effects {
                    effects[affected as usize] += per_unit * (locus.control - locus.origin);
                }
            }
            let value = |which: Trait, effects: &[f32]| {
                let TraitSpec { base, bounds: [least, greatest] } = &self.traits[which];
                (base.in_stage(stage) + effects[which as usize]).max(*least).min(*greatest)
            };
            for (affected, formula) in &self.formulas {
                let gene = |locus: usize| self.loci[locus].control;
                effects[*affected as usize] +=
                    formula.evaluate(|read| value(read, &effects), gene, &mut Vec::new()) as f32;
            }
            value(which, &effects)
        };
        (0..self.life_cycle.stages.len()).map(in_stage).collect()
    }

    /// The probability, in each tick, that one locus of a living animal mutates.
    pub fn mutation_in_life(&self) -> f32 {
        if self.loci.is_empty() || self.evolution == Evolution::Off {
            0.0
        } else {
            self.heredity.mutation_in_life
        }
    }

    /// Whether it matters that an animal is female or male.
    pub fn has_sexes(&self) -> bool {
        self.mating.is_some() || self.generations.is_some_and(|own| own.parents == Parents::Sexes)
    }

    /// Whether animals of one species can go on living as the other: the same columns, rules and ground.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let shape = |species: &Self| {
            let mechanisms = [
                species.has_health,
                species.mating.is_some(),
                species.has_sexes(),
                species.generations.is_some(),
                species.packs.is_some(),
                species.is_plant,
            ];
            let counts = [species.life_cycle.stages.len(), species.mind.len(), species.heredity.dna_length()];
            let genes = species
                .loci
                .iter()
                .map(|locus| &locus.name)
                .chain(species.tapes.iter().map(|tape| &tape.name));
            let body = (
                species.meters.map(|meter| meter.is_some()),
                species.heredity.is_haploid,
                species.movement.gait,
            );
            (mechanisms, counts, genes.cloned().collect::<Vec<_>>(), body, species.range, species.home)
        };
        (&self.name, &self.drinks, shape(self)) == (&other.name, &other.drinks, shape(other))
    }
}
