//! What is measured of a species' genomes at each census. These stand among its observations.

use ecotone_engine::{AnimalView, Evolution, Inheritance, Moments, Simulation, Species};
use ecotone_scenario::{GENOME_PREFIX, HERITABILITY_PREFIX};
use strum::IntoStaticStr;

use super::sample::Sample;

/// With more than this share of identity by descent, too little is left to tell how fast it rose.
const MAX_COANCESTRY: f64 = 0.9;

/// One such measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "`help` describes each")]
pub enum GenomeMeasure {
    Diversity,
    Heterozygosity,
    Fst,
    #[strum(serialize = "roh")]
    RunsOfHomozygosity,
    Load,
    LethalEquivalents,
    EffectiveSize,
    /// Of a locus that has an environmental part.
    Heritability(usize),
}

impl GenomeMeasure {
    /// Those that a species has. They stay the same through a run.
    pub fn all_of(species: &Species) -> Vec<Self> {
        use GenomeMeasure::*;
        let mut all = Vec::new();
        if let Some(genome) = &species.genome {
            let has_autosomes = genome.chromosomes.iter().any(|own| own.inheritance == Inheritance::Autosome);
            let (varies, is_diploid) =
                (has_autosomes && !genome.mutations.is_empty(), !species.heredity.is_haploid);
            let is_selected = genome.mutations.iter().any(|own| own.is_selected());
            let own = [
                (Diversity, varies),
                (Heterozygosity, varies && is_diploid),
                (Fst, varies && species.patches.is_some()),
                (RunsOfHomozygosity, has_autosomes && is_diploid),
                (Load, is_selected),
                (LethalEquivalents, is_selected && is_diploid),
                (EffectiveSize, has_autosomes),
            ];
            all.extend(own.into_iter().filter(|own| own.1).map(|own| own.0));
        }
        all.extend(
            (0..species.loci.len())
                .filter(|&locus| species.loci[locus].environment_sd > 0.0)
                .map(Heritability),
        );
        all
    }

    /// As in the `observations` table.
    pub fn name(self, species: &Species) -> String {
        match self {
            Self::Heritability(locus) => format!("{HERITABILITY_PREFIX}{}", species.loci[locus].name),
            _ => format!("{GENOME_PREFIX}{}", self.word()),
        }
    }

    fn word(self) -> &'static str {
        self.into()
    }

    /// The greatest value of the one with a name, if it cannot be under 0. Estimates of F_ST can be, and so can a load.
    pub fn most_of(name: &str) -> Option<f64> {
        let is = |measure: Self| name.strip_prefix(GENOME_PREFIX) == Some(measure.word());
        if [Self::Diversity, Self::Heterozygosity, Self::RunsOfHomozygosity].into_iter().any(is) {
            return Some(1.0);
        }
        (is(Self::EffectiveSize) || name.starts_with(HERITABILITY_PREFIX)).then_some(f64::INFINITY)
    }

    /// What it is, for a chart.
    pub fn help(self) -> &'static str {
        match self {
            Self::Diversity => "Nucleotide diversity: the chance that two strands differ at a base pair.",
            Self::Heterozygosity => "The share of an animal's base pairs at which its two strands differ.",
            Self::Fst => "Hudson's F_ST between patches.",
            Self::RunsOfHomozygosity => {
                "The share of an animal's autosomes in runs of homozygosity by descent."
            }
            Self::Load => "Genetic load: 1 less the fitness of an animal's mutations.",
            Self::LethalEquivalents => {
                "The harm that an animal's heterozygous sites hide, as a number of recessive lethals."
            }
            Self::EffectiveSize => {
                "The size of an ideal population that would have lost its founders' strands as fast, since the start."
            }
            Self::Heritability(_) => "The share of the variance among the living that is genetic.",
        }
    }

    /// One that is of the population as a whole has no standard deviation.
    fn take(self, simulation: &Simulation, kind: usize, sample: Option<&Sample>) -> Option<Moments> {
        let whole = |mean: f64| Some(Moments { mean, sd: f64::NAN });
        let over_all = |value: &dyn Fn(AnimalView) -> f64| {
            Moments::of(&Vec::from_iter(simulation.animals(kind).map(value)))
        };
        let over_sample = |value: &dyn Fn(&ecotone_engine::Chromosomes) -> f64| {
            Moments::of(&Vec::from_iter(sample?.animals.iter().map(|own| value(own.1))))
        };
        let measured = match self {
            Self::Diversity => whole(sample?.diversity()),
            Self::Heterozygosity => Moments::of(&sample?.heterozygosities()),
            Self::Fst => whole(sample?.fst()),
            Self::RunsOfHomozygosity => {
                sample.and_then(|all| over_sample(&|own| own.share_in_runs(all.genome)))
            }
            Self::Load if simulation.model().species[kind].evolution == Evolution::Neutral => {
                over_all(&|_| 0.0)
            }
            Self::Load => over_all(&|animal| animal.chromosomes().map_or(0.0, |own| 1.0 - own.fitness())),
            Self::LethalEquivalents => over_sample(&|own| own.lethal_equivalents()),
            Self::EffectiveSize => {
                // Each generation of N diploids keeps 1 - 1/2N of the chance that two strands have different founders.
                let generations = over_all(&|animal| f64::from(animal.generation()) - 1.0)?.mean;
                let coancestry =
                    Some(sample?.coancestry()).filter(|&own| own <= MAX_COANCESTRY && generations >= 1.0)?;
                let copies = if simulation.model().species[kind].heredity.is_haploid { 1.0 } else { 2.0 };
                whole(-1.0 / copies / libm::expm1(libm::log1p(-coancestry) / generations))
            }
            Self::Heritability(number) => {
                let locus = &simulation.model().species[kind].loci[number];
                let genetic = over_all(&|animal| {
                    locus.genetic_value(animal.alleles(number), animal.id(), number).into()
                })?;
                let ratio = genetic.sd / over_all(&|animal| animal.expressed(number).into())?.sd;
                whole(ratio * ratio)
            }
        };
        measured.filter(|own| own.mean.is_finite())
    }
}

/// In the order of [`GenomeMeasure::all_of`]. One that cannot be taken now is `None`.
pub(crate) fn of_species(simulation: &Simulation, kind: usize) -> Vec<Option<Moments>> {
    let sample = Sample::new(simulation, kind);
    let all = GenomeMeasure::all_of(&simulation.model().species[kind]);
    all.into_iter().map(|own| own.take(simulation, kind, sample.as_ref())).collect()
}
