//! The lines that name an animal, on the map and in lists.

use ecotone_engine::mechanisms::mating::MatingState;
use ecotone_engine::{AnimalView, Attribute, Reading};
use ecotone_scenario::Scenario;

/// A few short lines, of which the first is its name.
pub(crate) fn label(scenario: &Scenario, kind: usize, animal: AnimalView) -> Vec<String> {
    let species = animal.species();
    let stage = (species.life_cycle.stages.len() > 1)
        .then(|| species.life_cycle.stages[animal.stage()].name.as_str());
    let what =
        [stage, animal.sex().map(|sex| sex.name())].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let age = format!("{} old", scenario.clock().describe(animal.age()));
    let state = [
        Some(animal.activity().name().replace("playing", "following its program")),
        (animal.mating_state() == Some(MatingState::Infertile)).then(|| "infertile".to_owned()),
        animal.pregnancy().map(|_| "pregnant".to_owned()),
    ];
    let groups =
        scenario.attributes(kind, |_| false).into_iter().filter_map(|Attribute { name, reading, .. }| {
            let Reading::Group(read) = reading else { return None };
            Some(read(animal).size).filter(|&size| size > 1).map(|size| format!("{name} of {size}"))
        });
    let lines = [
        format!("{} {}", species.name, animal.id()),
        if what.is_empty() { age } else { format!("{what}, {age}") },
        state.into_iter().flatten().chain(groups).collect::<Vec<_>>().join(", "),
    ];
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}
