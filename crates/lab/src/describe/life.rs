//! The submodels of a life: upkeep, ageing, breeding, and arrival from outside.

use ecotone_engine::mechanisms::cloning::Cloning;
use ecotone_engine::mechanisms::generations::{Generations, Parents};
use ecotone_engine::mechanisms::mating::Mating;
use ecotone_engine::{Act, OldAge, Stock, Trait};
use ecotone_scenario::OddPart;

use super::kind::Kind;
use super::markdown::{Page, expression, list, number, percent};
use super::subject::Subject;
use super::{declared, ground, parameters};

pub fn write(subject: &Subject, page: &mut Page) {
    if subject.any(|kind| kind.has_meters() || kind.species.has_health) {
        page.heading(3, "Upkeep");
        page.paragraph(upkeep(subject));
    }
    if subject.any(|kind| kind.ages()) {
        page.heading(3, "Ageing");
        ageing(subject, page);
    }
    declared::hazards(subject, page);
    if subject.any(|kind| kind.breeds()) {
        page.heading(3, "Breeding");
        page.paragraph(readiness(subject));
        page.paragraph(prose![subject.any(|kind| kind.mates()) => mating(subject)]);
        page.paragraph(young(subject));
        page.bullets(subject.by_species(|kind| own_breeding(subject, kind)));
    }
    if subject.any(|kind| kind.is_renewed()) {
        page.heading(3, "Generations");
        page.paragraph(prose![
            true => "At set times the adults die of age, and young bring the species to a fixed size. Each child's \
                     parents are drawn afresh from all who are able to breed and could get to each other, in proportion to \
                     their `generations.fitness`. A child of two parents takes one allele of each gene from each, \
                     and a child of one is its copy. Regions that are cut off from each other share the size by their areas."
        ]);
        page.bullets(subject.by_species(|kind| renewal(subject, kind)));
    }
    if subject.has_arrivals() {
        page.heading(3, "Arrivals");
        arrivals(subject, page);
    }
}

fn upkeep(subject: &Subject) -> String {
    let has_live_drain = |kind: &Kind| {
        [Trait::FoodDrain, Trait::WaterDrain, Trait::Metabolism].into_iter().any(|own| kind.is_live(own))
    };
    let uses = |which| subject.any(|kind| kind.uses(which));
    prose![
        subject.any(|kind| kind.has_meters()) =>
            format!(
                "A meter holds up to its `capacity`, and loses its `drain` times `metabolism`{}. The individual dies \
                 when a meter would fall under its `fatal_below`.",
                if subject.any(has_live_drain) { "" } else { ", whatever the individual does" }
            ),
        uses(Trait::PregnancyMetabolism) =>
            "Pregnancy multiplies metabolism by `breeding.pregnancy_metabolism`.",
        uses(Trait::Photosynthesis) => "Before the drain, the hunger meter gains `photosynthesis`.",
        uses(Trait::Exposure) =>
            "Outside its habitat an individual loses `health.exposure`, and does not heal.",
        uses(Trait::Healing) => "Health is regained at `health.healing`, up to `health.capacity`.",
        subject.any(|kind| kind.species.has_health) => "An individual dies when its health falls below 0.",
    ]
}

fn ageing(subject: &Subject, page: &mut Page) {
    let gradual = subject.names(|kind| kind.has_stages() && kind.species.life_cycle.is_gradual);
    let ageless = subject.names(|kind| !kind.ages());
    let has_old_age = subject.any(|kind| kind.ages() && kind.species.life_cycle.old_age.is_some());
    page.paragraph(prose![
        true => "Death is certain at the age of `lifespan`.",
        !ageless.is_empty() => format!("These have no such limit: {ageless}."),
        has_old_age =>
            "Before then there is a chance of death that rises in a straight line from 0:",
    ]);
    page.bullets(subject.by_species(|kind| {
        let old_age = kind.species.life_cycle.old_age.filter(|_| kind.ages());
        old_age.map_or_else(String::new, |old_age| {
            let interval = old_age.every.map_or_else(
                || format!("within a {}th of the lifespan", OldAge::TRIALS_IN_A_LIFE),
                |every| format!("in a trial every {}", subject.span(every)),
            );
            format!(
                "from {} of the lifespan, rising to {} {interval}.",
                percent(old_age.from),
                percent(old_age.final_chance)
            )
        })
    }));
    page.paragraph(prose![
        subject.any(|kind| kind.has_stages()) => "Each stage lasts until a share of the lifespan.",
        subject.any(|kind| kind.has_stages() && !kind.species.life_cycle.is_gradual) && gradual.is_empty() =>
            "Its values hold throughout it.",
        !gradual.is_empty() => format!(
            "In {gradual}, values change in a straight line through each stage after the first, from those \
             of the stage before to its own."
        ),
    ]);
    parameters::stages(subject, page);
}

fn readiness(subject: &Subject) -> String {
    let uses = |which| subject.any(|kind| kind.uses(which));
    let is_forbidden = subject.biomes.iter().any(|(_, biome)| biome.forbids.contains(&Act::Breed));
    let conditions = phrases![
        subject.any(|kind| kind.has_stages()) => "is in a fertile stage",
        uses(Trait::Maturity) => "has reached the age of `maturity`",
        uses(Trait::FoodBreedAbove) || uses(Trait::WaterBreedAbove) =>
            "has at least `breed_above` in each meter",
        is_forbidden => "stands in a biome that allows it",
        subject.any(|kind| kind.breeds() && !subject.breeding_conditions(kind).is_empty()) =>
            "meets the conditions, if any, that are given below for its species",
    ];
    let barren =
        subject.names(|kind| kind.breeds() && !kind.ages() && !kind.species.life_cycle.stages[0].is_fertile);
    prose![
        conditions.is_empty() => "Individuals are able to breed whatever their age and condition.",
        !conditions.is_empty() => format!(
            "An individual is able to breed if it {}.",
            list(conditions)
        ),
        !barren.is_empty() => format!("These never leave their first stage, which is not fertile: {barren}."),
    ]
}

fn mating(subject: &Subject) -> String {
    prose![
        true => "An able individual is ready to mate if it has no partner, is not pregnant or resting, and \
                 follows no rule that mating cannot interrupt. A ready female picks at random among the \
                 ready males in view, other than her sons; in a crowd she weighs up only a random sample. \
                 The two approach to within `breeding.mating_reach`, and stand for `breeding.mating_time`. \
                 Unless either is interrupted, she then conceives, and he rests for `breeding.male_rest`.",
        true => "After `breeding.gestation` she bears a litter whose size is drawn uniformly from \
                 `breeding.litter`. Each of the young is female or male with equal chance.",
        subject.any(|kind| kind.has_gene_for(Trait::ExtraYoung)) =>
            "Her genes add to that size, and a fraction is rounded by chance.",
    ]
}

fn young(subject: &Subject) -> String {
    let is_placed = |kind: &Kind| {
        kind.uses(Trait::CloningDistance) || (kind.breeds() && kind.action(Act::Breed).range.is_some())
    };
    let splits =
        subject.any(|kind| kind.species.get::<Cloning>().is_some_and(|cloning| cloning.split.is_some()));
    prose![
        subject.any(|kind| kind.divides()) => "An able individual that divides makes one copy of itself.",
        subject.any(|kind| kind.pays_for_young() && kind.has_meters()) => format!(
            "{}ach of the young starts with `newborn` in each meter, and costs its mother `birth_cost`.",
            if splits { "Unless the parent shares its meters, e" } else { "E" }
        ),
        subject.model.one_per_cell =>
            "The young take random free cells of their habitat, next to the parent or within the range of \
             its act of breeding. Those for which there is no room are not born.",
        !subject.model.one_per_cell && !subject.any(is_placed) => "The young appear where the parent is.",
        !subject.model.one_per_cell && subject.any(is_placed) =>
            "The young appear in a random direction, at the species' distance (`cloning.distance`, or the \
             range of its act of breeding). If that spot is unfit, they appear where the parent is.",
    ]
}

fn condition(subject: &Subject, kind: &Kind) -> String {
    let conditions = list(subject.breeding_conditions(kind).iter().map(|text| expression(text)));
    prose![!conditions.is_empty() => format!("it is able to breed only while {conditions}")]
}

fn own_breeding(subject: &Subject, kind: &Kind) -> String {
    let species = kind.species;
    let mating = species.get::<Mating>().filter(|_| kind.mates());
    let partners = mating.map(|mating| match mating.partners {
        1 => "a male accepts one female at a time".to_owned(),
        u32::MAX => "a male accepts any number of females at a time".to_owned(),
        most => format!("a male accepts up to {} females at a time", number(most)),
    });
    let infertility = mating.map_or(0.0, |mating| mating.infertility_if_interrupted);
    let division = species.get::<Cloning>().map(|cloning| {
        let who = if cloning.is_quota {
            "the share `cloning.chance` of the able divide, chosen by lot"
        } else {
            "each that is able divides with the probability `cloning.chance`"
        };
        let clock = if cloning.is_by_age { " of its own age" } else { "" };
        format!("{}{clock}, {who}", subject.cycle(cloning.cycle))
    });
    let split = species.get::<Cloning>().and_then(|cloning| cloning.split).filter(|_| kind.has_meters());
    let split = split.map(|share| format!("the copy takes {} of its parent's meters", percent(share)));
    let must_pay = |stock: Stock| species.meters[stock as usize].is_some_and(|meter| meter.must_pay);
    let pays = kind.pays_for_young()
        && (kind.differs_from(Trait::FoodBirthCost, 0.0) || kind.differs_from(Trait::WaterBirthCost, 0.0));
    let is_thrifty = must_pay(Stock::Food) || must_pay(Stock::Water);
    let crowding = species.crowding.filter(|_| kind.breeds()).map(|crowding| {
        format!(
            "{} only with at most {} of its kind, itself included, within {} u",
            list(phrases![kind.mates() => "a female seeks a mate", kind.divides() => "one divides"]),
            number(crowding.at_most),
            number(crowding.within)
        )
    });
    let terms = phrases![
            kind.breeds() => condition(subject, kind),
            true => partners.unwrap_or_default(),
            infertility > 0.0 && !kind.enemies.is_empty() => format!(
                "one that flees during the act becomes infertile for life, with a chance of {}",
                percent(infertility)
            ),
            true => division.unwrap_or_default(),
            true => split.unwrap_or_default(),
            pays && is_thrifty => "only the young that can be paid for are born",
            pays && !is_thrifty => "the young are born even if their cost is fatal",
    pays && !is_thrifty && species.meters.iter().flatten().any(|meter| meter.gift.is_some()) =>
    "a mother who has too little shares out what she has",
            true => crowding.unwrap_or_default(),
        ];
    prose![!terms.is_empty() => format!("{}.", terms.join("; "))]
}

fn renewal(subject: &Subject, kind: &Kind) -> String {
    let Some(own) = kind.species.get::<Generations>() else { return String::new() };
    let terms = phrases![
        true => format!("{}, to a size of {}", subject.cycle(own.cycle), number(own.size)),
        true => match own.parents {
            Parents::One => "a child has one parent",
            Parents::Two => "a child has any two parents",
            Parents::Sexes => "a child has a mother and a father",
        },
        true => condition(subject, kind),
        own.selfing > 0.0 => format!("{} of the young are selfed", percent(own.selfing)),
        own.survival > 0.0 => format!("an adult lives on with a chance of {}", percent(own.survival)),
    ];
    format!("{}.", terms.join("; "))
}

fn arrivals(subject: &Subject, page: &mut Page) {
    let immigration = subject.by_species(|kind| kind.phrases(OddPart::ArrivalDetail).collect());
    page.paragraph(prose![
        true => "Individuals that arrive from outside get their age and meters as founders do.",
        !immigration.is_empty() => "Immigrants come to random points of their habitat:",
    ]);
    page.bullets(immigration);
    if subject.has_natives() {
        page.paragraph(
            "In each tick, natives spring up on random cells of their biome. One that cannot stand on its \
             cell is lost.",
        );
        ground::natives(subject, page);
    }
}
