//! Rates of death by cause, over the measured time.

use ecotone_engine::{Simulation, Tally};
use ecotone_scenario::Clock;

use super::measure::{Measure, Numbers};

/// The measure of all causes together. That of one has a dot and its name after this.
pub(crate) const DEATH_RATE: &str = "death_rate";

/// For each species of animal that has lived since `start`, its deaths per animal and unit of time.
pub(super) fn rates(
    simulation: &Simulation,
    start: &[Tally],
    numbers: &[Numbers],
    clock: Clock,
) -> Vec<Measure> {
    let (model, world) = (simulation.model(), simulation.world());
    let mut measures = Vec::new();
    for &kind in &model.animals {
        let (before, now) = (&start[kind], &world.tallies()[kind]);
        // Each tick counts for those who are alive as it begins, so the last count is left out.
        let exposure = (numbers[kind].sum - numbers[kind].now as f64) * clock.time(1);
        let by_cause = model.causes().map(|(cause, name)| (name, now.deaths(cause) - before.deaths(cause)));
        let by_cause = Vec::from_iter(by_cause.filter(|&(_, deaths)| deaths > 0));
        let all = (DEATH_RATE.to_owned(), by_cause.iter().map(|(_, deaths)| deaths).sum());
        let named = by_cause.into_iter().map(|(name, deaths)| (format!("{DEATH_RATE}.{name}"), deaths));
        measures.extend(named.chain([all]).filter(|_| exposure > 0.0).map(|(measure, deaths)| Measure {
            time: clock.time(world.tick()),
            species: model.species[kind].name.clone(),
            gene: None,
            measure,
            value: deaths as f64 / exposure,
        }));
    }
    measures
}
