//! How genes pass from parents to young: Mendel's ratios, Hardy-Weinberg proportions and inbreeding.

use ecotone_engine::{Birth, Events, GeneRecord, Observing, Origin};

use super::check::{Check, Checks};
use super::trial::{Conditions, entry};

pub(super) const IDEAL: &str = include_str!("scenarios/ideal.toml");

/// The genes of each animal that was born in a run.
fn young(record: &Events) -> impl Iterator<Item = &[GeneRecord]> {
    let born = record.births.iter().filter(|birth| birth.origin == Origin::Birth);
    born.map(|birth| &record.genes[birth.genes.clone()])
}

/// The young of a kind, and all the young.
fn count(record: &Events, is_of_kind: impl Fn(&[GeneRecord]) -> bool) -> [f64; 2] {
    [young(record).filter(|genes| is_of_kind(genes)).count() as f64, young(record).count() as f64]
}

/// The copies of the allele 1, where the other is 0.
fn copies(gene: &GeneRecord) -> f32 {
    gene.alleles[0] + gene.alleles[1]
}

/// The parents meet by ordinary courtship, so the father's genes go through a pregnancy.
pub(super) fn mendel(conditions: &Conditions) -> Checks {
    let trial = conditions.trial(include_str!("scenarios/cross.toml"), &[])?;
    let runs = trial.measure(1000, Observing::Events, |simulation| {
        let record = trial.record(simulation, trial.length());
        // The two digits of DNA come first, and then the plain gene.
        let genotype = |dose: f32| count(&record, |genes| copies(&genes[2]) == dose);
        let phenotype = |shown| count(&record, |genes| [genes[0].expressed, genes[1].expressed] == shown);
        [genotype(2.0), genotype(1.0), phenotype([1.0, 1.0]), phenotype([1.0, 0.0]), phenotype([0.0, 0.0])]
    })?;
    let shares = [
        ("AA from Aa x Aa", 1.0 / 4.0),
        ("Aa from Aa x Aa", 2.0 / 4.0),
        ("A-B- from AaBb x AaBb", 9.0 / 16.0),
        ("A-bb from AaBb x AaBb", 3.0 / 16.0),
        ("aabb from AaBb x AaBb", 1.0 / 16.0),
    ];
    let check = |(at, (name, share))| Check::of_ratio(name, share, runs.iter().map(|run: &[_; 5]| run[at]));
    Ok(shares.into_iter().enumerate().map(check).collect())
}

/// The parents are all homozygous, so the proportions must come from one round of random mating.
pub(super) fn hardy_weinberg(conditions: &Conditions) -> Checks {
    const PARENTS: [u32; 2] = [350, 150];
    let release = |allele: usize| {
        let count = PARENTS[allele];
        let release = format!("{{ species = 'fly', count = {count}, alleles.mark = {allele} }}");
        format!("events.pure_{allele}={{ at = 0, release = {release} }}")
    };
    let flies = "animals.fly={ founders = 0, generations.size = 500, genes.mark = { effects = {}, mutation = false } }";
    let trial = conditions.trial(IDEAL, &[flies.into(), release(0), release(1)])?;
    let runs = trial.measure(1000, Observing::Events, |simulation| {
        let record = trial.record(simulation, 1);
        [2.0, 1.0].map(|dose| count(&record, |genes| copies(&genes[0]) == dose))
    })?;
    let p = f64::from(PARENTS[1]) / f64::from(PARENTS[0] + PARENTS[1]);
    Ok(vec![
        Check::of_ratio("AA after one generation", p * p, runs.iter().map(|run| run[0])),
        Check::of_ratio("Aa after one generation", 2.0 * p * (1.0 - p), runs.iter().map(|run| run[1])),
    ])
}

/// The founders' alleles all differ, so two that are equal are identical by descent. The recorded pedigree says
/// which of their grandchildren have sibs for parents.
pub(super) fn inbreeding(conditions: &Conditions) -> Checks {
    let gene = "{ effects = {}, founder_alleles = [0, 1], mutation = false }";
    let mut settings =
        vec!["animals.fly={ founders = 6, generations = { size = 60, parents = 'sexes' } }".into()];
    settings.extend((1..=8).map(|number| format!("animals.fly.genes.mark_{number}={gene}")));
    let trial = conditions.trial(IDEAL, &settings)?;
    let runs = trial.measure(4000, Observing::Events, |simulation| {
        let record = trial.record(simulation, 2);
        // By the parents that its own parents share: the loci that are identical by descent, and all loci.
        let mut loci = [[0.0; 2]; 3];
        for birth in &record.births {
            let Some(shared) = shared_grandparents(&record, birth) else { continue };
            for gene in &record.genes[birth.genes.clone()] {
                loci[shared][0] += f64::from(gene.alleles[0] == gene.alleles[1]);
                loci[shared][1] += 1.0;
            }
        }
        loci
    })?;
    Ok(vec![
        Check::of_ratio("F of the young of full sibs", 1.0 / 4.0, runs.iter().map(|run| run[2])),
        Check::of_ratio("F of the young of half sibs", 1.0 / 8.0, runs.iter().map(|run| run[1])),
    ])
}

fn shared_grandparents(record: &Events, child: &Birth) -> Option<usize> {
    let [mother, father] = [child.mother?, child.father?].map(|id| &record.births[entry(id)]);
    Some(usize::from(mother.mother? == father.mother?) + usize::from(mother.father? == father.father?))
}
