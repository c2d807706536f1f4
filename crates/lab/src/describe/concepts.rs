//! The eleven design concepts. Each is answered, if only to say that the model does not have it.

use ecotone_engine::mechanisms::mating::Mating;
use ecotone_engine::{Behaviour, Command, Cycle, Evolution, Form, Trait, Trigger, Turns};
use ecotone_scenario::OddPart;

use super::kind::Kind;
use super::markdown::{Page, list};
use super::subject::Subject;

pub fn write(subject: &Subject, page: &mut Page) {
    let concepts = [
        ("Basic principles", principles(subject)),
        ("Emergence", emergence(subject)),
        ("Adaptation", adaptation(subject)),
        ("Objectives", "No individual computes or maximises a measure of its own success.".to_owned()),
        ("Learning", "There is none: experience does not change an individual's rules.".to_owned()),
        ("Prediction", prediction(subject)),
        ("Sensing", sensing(subject)),
        ("Interaction", interaction(subject)),
        ("Stochasticity", stochasticity(subject)),
        ("Collectives", collectives(subject)),
        ("Observation", observation(subject)),
    ];
    for (name, text) in concepts {
        page.paragraph(format!("**{name}.** {text}"));
    }
}

/// Whether heritable differences can arise, whatever they then do.
fn inherits(subject: &Subject) -> bool {
    subject.evolution() != Evolution::Shuffled
        && subject.any(|kind| kind.varies() && (kind.breeds() || kind.is_renewed()))
}

fn principles(subject: &Subject) -> String {
    let (evolution, varies) = (subject.evolution(), subject.any(|kind| kind.varies()));
    prose![
        true => "The model is individual-based and spatially explicit.",
        subject.any(|kind| kind.eats()) => "Individuals keep a budget of food, which they must find or die.",
        evolution == Evolution::On && inherits(subject) =>
            "Genomes vary, are inherited and act, so natural selection and drift can change them. No fitness \
             function is imposed.",
        evolution == Evolution::Neutral && varies =>
            "Genomes vary and are inherited but have no effect, so this is a control without selection.",
        evolution == Evolution::Shuffled && varies =>
            "Genomes vary and act but are not inherited, so selection has nothing to build on.",
        !varies => "Nothing heritable varies, so there is no evolution.",
        true => "*To be written by the author: the theories and hypotheses that the design rests on.*",
    ]
}

fn emergence(subject: &Subject) -> String {
    let emerging = phrases![
    true => "the size of each population",
    subject.any(|kind| kind.moves()) => "its spread over the map",
    true => "the causes of death",
    ];
    let evolving = phrases![inherits(subject) => "the change of genomes over the generations"];
    let emerging = [emerging, subject.phrases(OddPart::Emergence), evolving].concat();
    let imposed = phrases![
        subject.any(|kind| kind.eats()) => "who eats what",
        subject.resources().next().is_some() => "the supply of resources",
        subject.any(|kind| kind.ages()) => "the greatest age",
        subject.any(|kind| kind.species.crowding.is_some()) => "the local density above which breeding stops",
        subject.has_arrivals() =>
            "arrivals from outside",
        !subject.model.schedule.is_empty() => "the scheduled events",
    ];
    prose![
        true => format!("These emerge from what individuals do: {}.", list(emerging)),
        !imposed.is_empty() => format!("These are imposed: {}.", list(imposed)),
    ]
}

fn adaptation(subject: &Subject) -> String {
    let does = |behaviour| subject.any(|kind| kind.does(behaviour));
    let has_triggers = subject.any(|kind| kind.rules().any(|rule| rule.trigger.is_some()));
    let responses = phrases![
        does(Behaviour::Flee) => "flee from enemies",
        does(Behaviour::Mate) => "seek a mate when ready",
        does(Behaviour::Eat) => "seek food when hungry",
        does(Behaviour::Drink) => "seek water when thirsty",
        subject.any(|kind| kind.uses(Trait::Homing) || kind.uses(Trait::Caution)) =>
            "may keep to their habitat",
        has_triggers => "switch rules when a trigger sets one off",
    ];
    let tapes_evolve = subject.evolution() == Evolution::On
        && subject.any(|kind| kind.plays_tapes() && kind.breeds() && kind.tapes_vary());
    prose![
        responses.is_empty() =>
            "Individuals do not choose between behaviours in response to their situation.",
        !responses.is_empty() => format!(
            "Depending on their species, individuals {}. They choose by fixed rules of priority.",
            list(responses)
        ),
        tapes_evolve => "The moves on a tape are heritable, so behaviour can adapt over the generations.",
    ]
}

fn prediction(subject: &Subject) -> String {
    let chases = |kind: &Kind| kind.hunts() && kind.does(Behaviour::Eat) && !kind.steps();
    if subject.model.turns == Turns::Together && subject.any(chases) {
        "A hunter whose prey moves farther in a tick than the hunter can reach aims one tick ahead of it. \
         Nothing else is predicted."
            .to_owned()
    } else {
        "Individuals make no explicit predictions.".to_owned()
    }
}

fn sensing(subject: &Subject) -> String {
    let does = |behaviour| subject.any(|kind| kind.does(behaviour));
    let has_trigger = |test: fn(&Trigger) -> bool| {
        subject.any(|kind| kind.rules().filter_map(|rule| rule.trigger.as_ref()).any(test))
    };
    let seen = phrases![
    does(Behaviour::Flee) => "enemies",
    does(Behaviour::Eat) => "food",
    does(Behaviour::Drink) => "shores",
    does(Behaviour::Mate) => "ready mates",
    ];
    let named = phrases![has_trigger(|trigger| matches!(trigger, Trigger::Sees { .. })) => "the things that its triggers name"];
    let (seen, known) =
        ([seen, subject.phrases(OddPart::Seen), named].concat(), subject.phrases(OddPart::Known));
    let has_outline = subject.any(|kind| kind.uses(Trait::View) || kind.uses(Trait::SightShape));
    let routes =
        [Behaviour::Eat, Behaviour::Drink, Behaviour::Mate, Behaviour::Explore].into_iter().any(does);
    prose![
        subject.any(|kind| kind.has_meters()) => "An individual knows its own meters.",
        seen.is_empty() && !does(Behaviour::Coast) => "Nothing is sensed at a distance.",
        !seen.is_empty() => format!(
            "Within its `sight`{}, and without error, it can notice {}. Nothing blocks the line of sight.",
            if has_outline { " and its field of view" } else { "" },
            list(seen)
        ),
        has_trigger(|trigger| matches!(trigger, Trigger::Bumps(_))) => "It feels a wall that it runs into.",
        does(Behaviour::Coast) => "When coasting, it notices a wall ahead.",
        !known.is_empty() => known.join(" "),
        routes && !subject.map.is_bare() => "It knows the terrain well enough to find a way round obstacles.",
        routes => "It keeps track of its present target, but remembers no other place.",
    ]
}

fn interaction(subject: &Subject) -> String {
    let direct = phrases![
        subject.any(|kind| kind.hunts()) => "predation",
        subject.any(|kind| kind.mates()) => "mating",
    ];
    let direct = [direct, subject.phrases(OddPart::Interaction)].concat();
    let scavenges =
        |kind: &Kind| kind.food.iter().any(|&item| subject.model.items[item].form == Form::Carcass);
    let indirect = phrases![
        subject.any(|kind| kind.eats()) => "competition for food",
        subject.any(scavenges) => "the carcasses that they leave",
        subject.model.one_per_cell => "competition for cells",
        subject.any(|kind| kind.species.crowding.is_some()) => "crowding that stops breeding",
    ];
    prose![
        !direct.is_empty() => format!("Individuals interact directly through {}.", list(direct)),
        !indirect.is_empty() => format!("They affect each other indirectly through {}.", list(indirect)),
        !subject.model.one_per_cell => "Bodies do not obstruct each other.",
    ]
}

fn stochasticity(subject: &Subject) -> String {
    use Behaviour::{Coast, Explore, Flee, Jitter};
    let steers_by_chance = |kind: &Kind| {
        kind.plays_tapes() || [Flee, Explore, Jitter, Coast].into_iter().any(|behaviour| kind.does(behaviour))
    };
    let has_litter_range = |kind: &Kind| {
        kind.mates() && kind.species.get::<Mating>().is_some_and(|own| own.litter[0] != own.litter[1])
    };
    let spawns =
        subject.resources().filter_map(|item| item.supply.as_ref()).any(|own| own.spawning.is_some());
    let strikes_by_lot = subject.model.schedule.iter().any(|event| {
        use Command::*;
        matches!(event.command, Release { .. } | Sow { .. } | Cull { .. } | Catastrophe { .. })
    });
    let random = phrases![
        subject.map.is_random() => "the map",
        true => "the initial state",
        matches!(subject.model.turns, Turns::Batches(_) | Turns::OneByOne) => "the order of turns",
        subject.any(steers_by_chance) => "movement",
        true => "which of several bids wins",
        subject.any(|kind| kind.mates()) => "sex and the choice of mate",
        subject.any(has_litter_range) => "litter size",
        subject.any(|kind| kind.divides() && kind.differs_from(Trait::CloningChance, 1.0)) => "who divides",
        subject.any(|kind| kind.varies()) => "the genomes of the young",
        subject.any(|kind| kind.ages() && kind.species.life_cycle.old_age.is_some()) => "death in old age",
        spawns => "where resources appear",
        subject.has_currents() => "drift in currents",
        subject.has_arrivals() => "arrivals",
        strikes_by_lot => "where and whom events strike",
    ];
    format!(
        "Chance enters into {}. All draws follow from the run's seed, so the same scenario and seed give the \
         same run, with any number of threads.",
        list(random)
    )
}

fn collectives(subject: &Subject) -> String {
    let collectives = subject.phrases(OddPart::Collective);
    if collectives.is_empty() { "There are none.".to_owned() } else { collectives.join(" ") }
}

fn observation(subject: &Subject) -> String {
    let has_genes = subject.any(|kind| kind.species.loci.iter().any(|locus| locus.is_listed));
    prose![
        true => format!(
            "A census {} records the number alive of each species, and the deaths by cause.",
            subject.cycle(Cycle::of(subject.scenario.census_every().into()))
        ),
        has_genes => "It also records the mean and standard deviation of each named gene.",
        true => "A run can also record every individual, with its parents, birth and death.",
        true => "*To be written by the author: the outputs that are analysed, and the number of replicates.*",
    ]
}
