//! A few lines on what will happen in a scenario. Nothing is claimed that its settings rule out.

use ecotone_engine::mechanisms::generations::Generations;
use ecotone_engine::{Scheduled, Species, Trait};
use ecotone_scenario::Scenario;
use ecotone_scenario::wording::number;

use super::kind::Kind;
use super::subject::Subject;

/// For each species a line, and one with the times of its life; then a line for each event.
pub fn outlook(scenario: &Scenario) -> Vec<String> {
    let subject = Subject::new(scenario);
    let of_species = subject.model.species.iter().flat_map(|species| {
        match subject.kinds.iter().find(|kind| kind.species.name == species.name) {
            Some(kind) => [habits(&subject, kind)].into_iter().chain(life(&subject, kind)).collect(),
            None => vec![format!("{}, and none are to come", founders(species))],
        }
    });
    of_species.chain(subject.model.schedule.iter().map(|entry| event(&subject, entry))).collect()
}

fn founders(species: &Species) -> String {
    let (count, noun) = (species.founders.count, if species.movement.is_rooted { "plant" } else { "animal" });
    format!("{}: {count} {noun}{}", species.name, if count == 1 { "" } else { "s" })
}

fn habits(subject: &Subject, kind: &Kind) -> String {
    let (model, species) = (subject.model, kind.species);
    let list =
        |verb: &str, names: Vec<&str>| prose![!names.is_empty() => format!("; {verb} {}", names.join(", "))];
    let animals = |kinds: &[usize]| kinds.iter().map(|&kind| model.species[kind].name.as_str()).collect();
    let genes = species.loci.iter().filter(|locus| locus.is_listed);
    let facts = [
        list("hunts", animals(&kind.prey)),
        list("eats", kind.food.iter().map(|&item| model.items[item].name.as_str()).collect()),
        list("flees", animals(&kind.enemies)),
        list("genes", genes.map(|locus| locus.name.as_str()).collect()),
        list("tapes", species.tapes.iter().map(|tape| tape.name.as_str()).collect()),
    ];
    founders(species) + &facts.concat()
}

/// Many of these follow from the lifespan unless they are given, so they are worth a look.
fn life(subject: &Subject, kind: &Kind) -> Option<String> {
    let (species, clock) = (kind.species, subject.scenario.clock());
    let of_adult = |which: Trait| species.typical(which).last().copied().unwrap_or(0.0);
    let span = |ticks: f32| clock.describe(ticks.round() as i64);
    let childhood = species.life_cycle.stages.iter().take_while(|stage| !stage.is_fertile).last();
    let first_breeding =
        childhood.map_or(0.0, |stage| stage.end * of_adult(Trait::Lifespan)).max(of_adult(Trait::Maturity));
    let fast = of_adult(Trait::FoodCapacity) / (of_adult(Trait::FoodDrain) * of_adult(Trait::Metabolism));
    let terms = phrases![
        of_adult(Trait::Lifespan).is_finite() => format!("lives up to {}", span(of_adult(Trait::Lifespan))),
        kind.breeds() && first_breeding > 0.0 && first_breeding < of_adult(Trait::Lifespan) => format!("matures at {}", span(first_breeding)),
        kind.mates() => format!("gestation {}", span(of_adult(Trait::Gestation))),
        species.has::<Generations>() => format!("a generation every {}", span(species.get::<Generations>().map_or(0.0, |own| own.cycle.every as f32))),
        fast.is_finite() => format!("a full hunger meter lasts {}", span(fast)),
    ];
    (!terms.is_empty()).then(|| format!("  {}", terms.join("; ")))
}

fn event(subject: &Subject, entry: &Scheduled) -> String {
    let time = |ticks: f64| number(subject.time(ticks));
    let when = if entry.first_tick() >= subject.scenario.length() {
        ", which only a longer run would reach".to_owned()
    } else {
        prose![entry.times > 1 => format!(", and every {}", time(entry.cycle.every))]
    };
    format!("event {}: {} at {}{when}", entry.name, entry.command.name(), time(entry.cycle.offset))
}
