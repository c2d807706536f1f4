//! How numbers change: extinction by chance, cycles of predators and prey, and the length of the tick.

use ecotone_engine::{Cause, Observing, Simulation};

use super::check::{Check, Checks, mean};
use super::trial::{Conditions, advance, alive};

pub(super) fn extinction(conditions: &Conditions) -> Checks {
    const FOUNDERS: i32 = 3;
    const TICKS: u32 = 40;
    let check = |name: &str, birth: f64, death: f64| {
        let settings = [
            format!("animals.cell={{ founders = {FOUNDERS}, cloning.chance = {birth} }}"),
            format!("events.death.catastrophe.animals={death}"),
        ];
        let trial = conditions.trial(include_str!("scenarios/branching.toml"), &settings)?;
        let runs = trial.measure(20_000, Observing::Counts, |simulation| {
            advance(simulation, TICKS);
            f64::from(alive(simulation, 0) == 0.0)
        })?;
        Ok(Check::of_mean(
            name,
            libm::pow(chance_that_a_line_ends(birth, death, TICKS), FOUNDERS.into()),
            runs,
        ))
    };
    [check("share of growing populations", 0.06, 0.04), check("share of shrinking populations", 0.04, 0.06)]
        .into_iter()
        .collect()
}

/// In each tick an animal dies or else may divide, and then each of the two lines must end in the time left. This
/// is exact for ticks of any length, and tends to Kendall's formula as they shorten.
fn chance_that_a_line_ends(birth: f64, death: f64, ticks: u32) -> f64 {
    (0..ticks).fold(0.0, |ends, _| death + (1.0 - death) * ((1.0 - birth) * ends + birth * ends * ends))
}

/// If predators follow their prey, they are more like the prey of a while ago than like the prey of a while hence.
pub(super) fn cycles(conditions: &Conditions) -> Checks {
    /// The ticks left out while the founders' numbers settle.
    const SETTLING: u32 = 100;
    /// In ticks. Any lag under half a cycle gives the same sign.
    const LAG: usize = 20;
    let trial = conditions.trial(include_str!("scenarios/cycles.toml"), &[])?;
    let species = ["sheep", "wolf"].map(|name| trial.species(name));
    let runs = trial.measure(100, Observing::Counts, |simulation| {
        advance(simulation, SETTLING);
        let census = |_| {
            simulation.step();
            species.map(|kind| alive(simulation, kind))
        };
        let counts: Vec<[f64; 2]> = (SETTLING..trial.length()).map(census).collect();
        let means = [0, 1].map(|at| mean(counts.iter().map(|count| count[at])));
        let covariance = |first: usize, then: usize| {
            let pairs = counts.iter().zip(&counts[LAG..]);
            mean(pairs.map(|(early, late)| (early[first] - means[first]) * (late[then] - means[then])))
        };
        covariance(0, 1) > covariance(1, 0)
    })?;
    Ok(vec![Check::of_sign("share of runs in which predators lag", &runs)])
}

/// What the usual tick gives is expected of one half as long, seed by seed.
pub(super) fn time_step(conditions: &Conditions) -> Checks {
    const NAMES: [&str; 5] = [
        "mean number of prey",
        "mean number of predators",
        "share of prey deaths by hunger",
        "share of prey deaths by age",
        "share of prey deaths by predation",
    ];
    let outcomes = |tick: &str| {
        let trial =
            conditions.trial(include_str!("scenarios/meadow.toml"), &[format!("time.tick={tick}")])?;
        let species = ["hare", "fox"].map(|name| trial.species(name));
        trial.measure(400, Observing::Counts, |simulation| outcome(simulation, species, trial.length()))
    };
    let (usual, halved) = (outcomes("0.2s")?, outcomes("0.1s")?);
    let check = |(at, name): (usize, &str)| {
        Check::of_pairs(name, usual.iter().zip(&halved).map(|(usual, halved)| [usual[at], halved[at]]))
    };
    Ok(NAMES.into_iter().enumerate().map(check).collect())
}

fn outcome(simulation: &mut Simulation, [prey, predator]: [usize; 2], ticks: u32) -> [f64; 5] {
    let mut sums = [0.0; 2];
    for _ in 0..ticks {
        simulation.step();
        sums = [sums[0] + alive(simulation, prey), sums[1] + alive(simulation, predator)];
    }
    let tally = &simulation.world().tallies()[prey];
    let share = |cause| tally.deaths(cause) as f64 / (tally.ever_lived() - tally.alive()) as f64;
    let [prey, predators] = sums.map(|sum| sum / f64::from(ticks));
    [prey, predators, share(Cause::Hunger), share(Cause::Age), share(Cause::Predation)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_ticks_give_kendalls_formula() {
        for (birth, death) in [(2.4, 1.6), (1.6, 2.4)] {
            let growth = libm::exp(birth - death);
            let continuous = death * (growth - 1.0) / (birth * growth - death);
            let stepped = chance_that_a_line_ends(birth / 1e5, death / 1e5, 100_000);
            assert!((stepped - continuous).abs() < 1e-4, "{stepped} against {continuous}");
        }
    }
}
