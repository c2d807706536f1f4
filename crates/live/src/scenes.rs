//! The hunts, fights, gifts and births of one moment.

use std::collections::BTreeSet;

use ecotone_engine::{AnimalView, Behaviour, Model, Quarry, Simulation, Trait};

use crate::encounters::Contact;
use crate::kinds::{Who, interaction_name, name_of_one};
use crate::protocol::{Part, Plot, Scene};

/// Of each plot.
const MAX_SCENES: usize = 8;
const MAX_CAST: usize = 12;

/// An animal, and the other that it is going for.
struct Pursuit<'a> {
    who: Who,
    animal: AnimalView<'a>,
    target: Who,
}

/// The `pose` of each animal.
pub(crate) fn poses(simulation: &Simulation, animals: &[(usize, AnimalView)]) -> Vec<u8> {
    let (mut fighting, mut sharing) = (BTreeSet::new(), BTreeSet::new());
    for encounter in simulation.events().iter().flat_map(|events| &events.encounters) {
        let [(_, actor), (_, other)] = encounter.between;
        match Contact::of(simulation.model(), encounter) {
            Some(Contact::Strike) => fighting.extend([actor]),
            Some(Contact::Fight) => fighting.extend([actor, other]),
            Some(Contact::Gift) => sharing.extend([actor, other]),
            None => {}
        }
    }
    let pose = |(_, animal): &(usize, AnimalView)| match animal.id() {
        _ if animal.get(Trait::Visibility) <= 0.0 => 1,
        id if fighting.contains(&id) => 2,
        id if sharing.contains(&id) => 3,
        _ => 0,
    };
    animals.iter().map(pose).collect()
}

pub(crate) fn scenes(
    simulation: &Simulation,
    animals: &[(usize, AnimalView)],
    followed: Option<u32>,
) -> Vec<Scene> {
    let model = simulation.model();
    let mut scenes = chases(model, animals, followed);
    let Some(events) = simulation.events() else { return scenes };
    let has_room =
        |scenes: &[Scene], plot: Plot| scenes.iter().filter(|own| own.plot == plot).count() < MAX_SCENES;
    let is_cast = |scenes: &[Scene], (_, id): Who| {
        scenes.iter().any(|scene| scene.cast.iter().any(|part| part.id == id as u32))
    };
    let is_sent = |(_, id): Who| animals.iter().any(|(_, animal)| animal.id() == id);

    // Each costs a search among the animals, so only the first few are looked at.
    for encounter in events.encounters.iter().filter(|own| own.interaction.is_some()).take(8 * MAX_SCENES) {
        let (plot, verb) = match Contact::of(model, encounter) {
            Some(Contact::Fight) if encounter.harm > 0.0 => (Plot::Fight, "wounds"),
            Some(Contact::Fight) => (Plot::Fight, "takes food from"),
            Some(Contact::Gift) => (Plot::Gift, "gives food to"),
            _ => continue,
        };
        let [actor, other] = encounter.between;
        if has_room(&scenes, plot) && !(is_cast(&scenes, actor) && is_cast(&scenes, other)) && is_sent(other)
        {
            let name = interaction_name(model, actor.0, encounter.interaction.unwrap_or_default());
            let caption =
                format!("{} {verb} {} ({name}).", name_of_one(model, actor), name_of_one(model, other));
            let doer = Part { role: name.to_owned(), is_named: true, aim: Some(0), ..part(actor) };
            scenes.push(Scene { plot, caption, cast: vec![part(other), doer] });
        }
    }
    let litters = events.births.chunk_by(|a, b| a.mother == b.mother);
    for litter in litters.filter(|litter| model.is_animal(litter[0].species)).take(MAX_SCENES) {
        let Some(mother) = litter[0].mother.map(|id| (litter[0].species, id)).filter(|&own| is_sent(own))
        else {
            continue;
        };
        let caption = match litter.len() {
            1 => format!("{} gives birth.", name_of_one(model, mother)),
            many => format!("{} gives birth to {many} young.", name_of_one(model, mother)),
        };
        let young = litter.iter().map(|birth| part((birth.species, birth.id)));
        let cast = [part(mother)].into_iter().chain(young).take(MAX_CAST).collect();
        scenes.push(Scene { plot: Plot::Birth, caption, cast });
    }
    scenes
}

/// Those who go for one animal of their prey are a hunt, and those who go for one that could eat them are a fight.
fn chases(model: &Model, animals: &[(usize, AnimalView)], followed: Option<u32>) -> Vec<Scene> {
    let mut pursuits: Vec<Pursuit> = Vec::new();
    for &(kind, animal) in animals {
        if let Some(Quarry::Animal(other, id)) = animal.quarry()
            && model.is_animal(other)
        {
            pursuits.push(Pursuit { who: (kind, animal.id()), animal, target: (other, id) });
        }
    }
    let preys_on = |hunter: Who, other: Who| model.species[hunter.0].diet.prey.contains(&other.0);
    let is_hunting = |own: &Pursuit| preys_on(own.who, own.target);
    pursuits.sort_by_key(|own| (!is_hunting(own), own.target));
    let parties: Vec<&[Pursuit]> =
        pursuits.chunk_by(|a, b| a.target == b.target && is_hunting(a) == is_hunting(b)).collect();

    let mut scenes: Vec<Scene> = Vec::new();
    for plot in [Plot::Hunt, Plot::Fight] {
        let fits = |own: &Pursuit| match plot {
            Plot::Hunt => is_hunting(own),
            _ => !is_hunting(own) && preys_on(own.target, own.who),
        };
        let rank = |party: &[Pursuit]| match followed == Some(party[0].target.1 as u32) {
            true => MAX_CAST + 1,
            false => party.len().min(MAX_CAST),
        };
        let best_first = (1..=MAX_CAST + 1)
            .rev()
            .flat_map(|wanted| parties.iter().filter(move |party| rank(party) == wanted && fits(&party[0])));
        for party in best_first.take(MAX_SCENES) {
            let (first, target) = (party[0].who, party[0].target);
            if plot == Plot::Fight
                && scenes.iter().any(|own| own.cast.iter().any(|part| part.id == first.1 as u32))
            {
                continue;
            }
            let mut cast = vec![part(target)];
            cast.extend(party.iter().take(MAX_CAST - 1).map(|own| pursuer(own, 0)));
            let [one, many] = if plot == Plot::Hunt { ["hunts", "hunt"] } else { ["turns on", "turn on"] };
            let mut caption =
                format!("{} {}.", band(model, first, party.len(), [one, many]), name_of_one(model, target));
            let mut helpers = Vec::new();
            for own in pursuits.iter().filter(|own| plot == Plot::Hunt && !is_hunting(own)) {
                let aim = party.iter().take(MAX_CAST - 1).position(|hunter| hunter.who == own.target);
                let Some(aim) = aim.filter(|_| own.who != target && cast.len() < MAX_CAST) else { continue };
                cast.push(pursuer(own, aim as u8 + 1));
                helpers.extend(preys_on(own.target, own.who).then_some(own.who));
            }
            if let Some(&first) = helpers.first() {
                caption.pop();
                caption +=
                    &format!(", and {} to its aid.", band(model, first, helpers.len(), ["comes", "come"]));
            }
            scenes.push(Scene { plot, caption, cast });
        }
    }
    scenes
}

/// Such as "fox 12 and 2 others hunt".
fn band(model: &Model, first: Who, size: usize, [one, many]: [&str; 2]) -> String {
    let name = name_of_one(model, first);
    match size {
        1 => format!("{name} {one}"),
        2 => format!("{name} and another {many}"),
        _ => format!("{name} and {} others {many}", size - 1),
    }
}

fn part((kind, id): Who) -> Part {
    Part { kind: kind as u16, id: id as u32, role: String::new(), is_named: false, aim: None }
}

fn pursuer(&Pursuit { who, animal, .. }: &Pursuit, aim: u8) -> Part {
    let rule = animal.rule().map(|rule| &animal.species().mind[rule]);
    let name = rule.and_then(|rule| rule.name.as_deref());
    // A rule to eat covers the chase and the kill, which the activity tells apart.
    let role = name.filter(|_| rule.is_some_and(|rule| rule.behaviour != Behaviour::Eat));
    Part {
        role: role.unwrap_or(animal.activity().name()).to_owned(),
        is_named: name.is_some(),
        aim: Some(aim),
        ..part(who)
    }
}
