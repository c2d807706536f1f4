//! Diploid loci with numeric alleles: inheritance, dominance, mutation, and their effect on traits.

use crate::animals::Animals;
use crate::events::GeneRecord;
use crate::model::Species;
use crate::random::Draws;
use crate::traits::Trait;

/// The dominant and the recessive allele. The order is fixed before mutation, and kept after it.
pub(crate) type Genotype = [f32; 2];

/// The controls that a study of evolution needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evolution {
    /// Genes vary, are inherited and act.
    On,
    /// No variation: every allele is 0.
    Off,
    /// Genes vary and are inherited, but have no effect.
    Neutral,
    /// Genes vary and act, but a child's are drawn afresh, as a founder's are.
    Shuffled,
}

/// Which allele of a pair shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dominance {
    /// The greater.
    Bigger,
    /// The lesser.
    Lower,
    /// Either, by a coin tossed at birth.
    Random,
    /// Both: their mean shows. The mother's is listed first.
    Additive,
}

impl Dominance {
    fn order(self, [maternal, paternal]: Genotype, draws: &mut Draws) -> Genotype {
        let is_paternal_first = match self {
            Self::Bigger => paternal > maternal,
            Self::Lower => paternal < maternal,
            Self::Random => draws.coin(),
            Self::Additive => false,
        };
        if is_paternal_first { [paternal, maternal] } else { [maternal, paternal] }
    }

    /// The value that an ordered pair of alleles expresses.
    pub fn expressed(self, [dominant, recessive]: [f32; 2]) -> f32 {
        if self == Self::Additive { (dominant + recessive) / 2.0 } else { dominant }
    }
}

/// The alleles to which a mutation's one draw is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MutationKind {
    /// The dominant.
    Dominant,
    /// The recessive.
    Recessive,
    /// Both.
    Both,
    /// Exactly one, by a coin.
    Singleton,
    /// Each by a coin of its own: one, both or neither.
    Random,
}

/// How a locus mutates in a new animal.
#[derive(Clone, Copy, Debug)]
pub struct Mutation {
    /// Which alleles change.
    pub kind: MutationKind,
    /// The probability that a draw is made.
    pub chance: f32,
    /// The draw is uniform between these.
    pub range: [f32; 2],
}

impl Mutation {
    /// What is added to each allele.
    fn draw(self, draws: &mut Draws) -> [f32; 2] {
        if !draws.chance(self.chance) {
            return [0.0; 2];
        }
        let (change, coin) = (draws.between(self.range), draws.coin());
        let hits = match self.kind {
            MutationKind::Dominant => [true, false],
            MutationKind::Recessive => [false, true],
            MutationKind::Both => [true, true],
            MutationKind::Singleton => [coin, !coin],
            MutationKind::Random => [coin, draws.coin()],
        };
        hits.map(|is_hit| if is_hit { change } else { 0.0 })
    }
}

/// A gene. Loci are unlinked.
#[derive(Clone, Debug)]
pub struct Locus {
    /// For observers only.
    pub name: String,
    /// The traits that it acts on, each with the change per unit of expressed value. None for a neutral marker.
    pub effects: Vec<(Trait, f32)>,
    /// Which allele shows.
    pub dominance: Dominance,
    /// How it mutates.
    pub mutation: Mutation,
    /// Each allele of a founder is uniform between these.
    pub founder_alleles: [f32; 2],
    /// Whether founders then mutate once.
    pub founders_mutate: bool,
}

impl Locus {
    /// The genes of a new animal, from those of its mother and father if it has parents.
    pub(crate) fn conceive(
        &self,
        evolution: Evolution,
        parents: Option<[Genotype; 2]>,
        draws: &mut Draws,
    ) -> GeneRecord {
        let (inherited, mutates) = match (evolution, parents) {
            (Evolution::Off, _) => ([0.0; 2], false),
            (Evolution::On | Evolution::Neutral, Some(parents)) => {
                (parents.map(|genotype| genotype[usize::from(draws.coin())]), true)
            }
            _ => ([(); 2].map(|()| draws.between(self.founder_alleles)), self.founders_mutate),
        };
        let [dominant, recessive] = self.dominance.order(inherited, draws);
        let mutations = if mutates { self.mutation.draw(draws) } else { [0.0; 2] };
        let alleles = [dominant + mutations[0], recessive + mutations[1]];
        GeneRecord { mutations, ..self.record(alleles, parents) }
    }

    /// The record of alleles that did not mutate.
    pub(crate) fn record(&self, alleles: Genotype, parents: Option<[Genotype; 2]>) -> GeneRecord {
        GeneRecord {
            alleles,
            mutations: [0.0; 2],
            expressed: self.dominance.expressed(alleles),
            parents: parents.map(|parents| parents.map(|genotype| self.dominance.expressed(genotype))),
        }
    }
}

/// Works out the effect of the genes in the newest row.
pub(crate) fn express(species: &Species, evolution: Evolution, animals: &mut Animals, row: usize) {
    if matches!(evolution, Evolution::Off | Evolution::Neutral) {
        return;
    }
    for (locus, genotypes) in species.loci.iter().zip(&animals.genes) {
        for &(which, per_unit) in &locus.effects {
            let effects = &mut animals.gene_effects.0[which as usize];
            effects.resize(row + 1, 0.0);
            effects[row] += per_unit * locus.dominance.expressed(genotypes[row]);
        }
    }
}
