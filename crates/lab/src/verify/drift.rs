//! What chance does to genes over many generations: loss of diversity, fixation, and sorting by dominance.

use std::f64::consts::PI;

use ecotone_engine::{Observing, Simulation};
use ecotone_scenario::Diagnostic;

use super::check::{Check, Checks, mean};
use super::inheritance::IDEAL;
use super::trial::{Conditions, advance};

/// The size of the population in which an allele fixes or is lost, and the allele's frequency at the start.
const FIXING_SIZE: u32 = 25;
const FIXING_FROM: f64 = 0.2;

/// The advantage of each copy of a selected allele.
const ADVANTAGE: f64 = 0.02;

/// The mean allele, which is the frequency of 1 where the other allele is 0.
fn allele_mean(simulation: &Simulation, locus: usize) -> f64 {
    mean(simulation.animals(0).flat_map(|fly| fly.alleles(locus)).map(f64::from))
}

fn two_alleles(name: &str, frequency: f64, effects: &str) -> String {
    let alleles = format!("founder_alleles = [0, 1], founder_frequency = {frequency}");
    format!("animals.fly.genes.{name}={{ {alleles}, effects = {{ {effects} }}, mutation = false }}")
}

/// Two gametes come from the same copy with chance 1/2N, so each generation of N keeps 1 - 1/2N of 2pq.
pub(super) fn loss_of_diversity(conditions: &Conditions) -> Checks {
    const LOCI: usize = 8;
    let check = |name: &str, sizes: &[u32]| {
        let mut settings = vec![format!("animals.fly.founders={}", sizes[0])];
        settings.extend((0..LOCI).map(|locus| two_alleles(&format!("mark_{locus}"), 0.5, "")));
        for tick in (1..sizes.len()).filter(|&tick| sizes[tick] != sizes[tick - 1]) {
            let change = format!("set.animals.fly.generations.size = {}", sizes[tick]);
            settings.push(format!("events.resize_{tick}={{ at = {tick}, {change} }}"));
        }
        let diversity = |simulation: &Simulation| {
            mean((0..LOCI).map(|locus| allele_mean(simulation, locus)).map(|p| 2.0 * p * (1.0 - p)))
        };
        let runs = conditions.trial(IDEAL, &settings)?.measure(2000, Observing::Counts, |simulation| {
            let start = diversity(simulation);
            advance(simulation, sizes.len() as u32);
            diversity(simulation) / start
        })?;
        let kept = sizes.iter().map(|&size| 1.0 - 0.5 / f64::from(size)).product();
        Ok(Check::of_mean(name, kept, runs))
    };
    let bottleneck = [[60; 4], [4; 4], [60; 4]].concat();
    [check("heterozygosity kept", &[20; 30]), check("the same through a bottleneck", &bottleneck)]
        .into_iter()
        .collect()
}

/// For each run, the allele's frequency among the founders and at the end.
fn fates(conditions: &Conditions, advantage: f64) -> Result<Vec<[f64; 2]>, Diagnostic> {
    // An additive gene expresses half of its dose.
    let gene = two_alleles("vigour", FIXING_FROM, &format!("fitness = {}", 2.0 * advantage));
    let trial = conditions.trial(IDEAL, &[format!("animals.fly.founders={FIXING_SIZE}"), gene])?;
    trial.measure(10_000, Observing::Counts, |simulation| {
        let start = allele_mean(simulation, 0);
        // Both alleles last this long with a chance of about e^-50.
        for _ in 0..100 * FIXING_SIZE {
            if allele_mean(simulation, 0).fract() > 0.0 {
                simulation.step();
            } else {
                break;
            }
        }
        [start, f64::from(allele_mean(simulation, 0) == 1.0)]
    })
}

pub(super) fn neutral_fixation(conditions: &Conditions) -> Checks {
    Ok(vec![Check::of_pairs("share of runs", fates(conditions, 0.0)?)])
}

pub(super) fn selected_fixation(conditions: &Conditions) -> Checks {
    let runs = fates(conditions, ADVANTAGE)?.into_iter().map(|[start, fate]| [chance_of_fixing(start), fate]);
    Ok(vec![Check::of_pairs("share of runs", runs)])
}

/// Kimura's diffusion approximation, for fitnesses 1, 1 + s and 1 + 2s.
fn chance_of_fixing(frequency: f64) -> f64 {
    let strength = 4.0 * f64::from(FIXING_SIZE) * ADVANTAGE;
    libm::expm1(-strength * frequency) / libm::expm1(-strength)
}

/// Long before they share an ancestor, an animal's alleles are two independent walks of variance t Vm. The
/// greater of two such normal values has the mean sqrt(t Vm / pi), with no selection at all.
pub(super) fn dominance_sorting(conditions: &Conditions) -> Checks {
    const STEP: f64 = 0.15;
    const GENERATIONS: u32 = 20;
    let mutation = format!("{{ type = 'both', range = [-{STEP}, {STEP}] }}");
    let gene =
        format!("animals.fly.genes.mark={{ effects = {{}}, dominance = 'bigger', mutation = {mutation} }}");
    let trial = conditions.trial(IDEAL, &["animals.fly.founders=1000".into(), gene])?;
    let runs = trial.measure(400, Observing::Counts, |simulation| {
        // The founders mutate too. An animal's own mutation moves both alleles alike, and so does not count.
        advance(simulation, GENERATIONS);
        [mean(simulation.animals(0).map(|fly| fly.expressed(0).into())), allele_mean(simulation, 0)]
    })?;
    let variance = STEP * STEP / 3.0;
    let rise = (f64::from(GENERATIONS) * variance / PI).sqrt();
    Ok(vec![
        Check::of_mean("rise of the expressed mean", rise, runs.iter().map(|run| run[0])),
        Check::of_mean("rise of the allele mean", 0.0, runs.iter().map(|run| run[1])),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The check's standard error is 0.005, so the approximation must be better than that.
    #[test]
    fn the_diffusion_approximation_is_close_to_the_exact_chain() {
        let copies = 2 * FIXING_SIZE as i32;
        let binomial = |p: f64| {
            let mut ways = 1.0;
            (0..=copies).map(move |count| {
                let chance = ways * p.powi(count) * (1.0 - p).powi(copies - count);
                ways *= f64::from(copies - count) / f64::from(count + 1);
                chance
            })
        };
        let frequencies = || (0..=copies).map(|count| f64::from(count) / f64::from(copies));
        // Selection among the genotypes, at their mean proportions.
        let selected = |p: f64| p + ADVANTAGE * p * (1.0 - p) / (1.0 + 2.0 * ADVANTAGE * p);
        let expectation = |p: f64, values: &[f64]| binomial(p).zip(values).map(|(a, b)| a * b).sum::<f64>();
        let mut exact: Vec<f64> = frequencies().collect();
        for _ in 0..1000 {
            exact = frequencies().map(|p| expectation(selected(p), &exact)).collect();
        }
        let approximate: Vec<f64> = frequencies().map(chance_of_fixing).collect();
        let gap = expectation(FIXING_FROM, &approximate) - expectation(FIXING_FROM, &exact);
        assert!(gap.abs() < 0.005, "{gap}");
    }
}
