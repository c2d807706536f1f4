//! One animal's life so far.

use ecotone_engine::{AnimalView, Encounter};
use ecotone_scenario::wording::figure;

use super::Inspector;
use crate::encounters::Contact;
use crate::feed::fate;
use crate::kinds::{Who, interaction_name, name_of_one};
use crate::protocol::{Chapter, Story, Subject};

const MAX_CHAPTERS: usize = 40;

/// Encounters of one sort between the same two are one bout, while no more ticks than this lie between them.
const LULL: u32 = 15;

/// Encounters that belong together, with their harm and their gifts summed.
struct Bout {
    ticks: [u32; 2],
    contact: Contact,
    sum: Encounter,
}

/// Chapters in order of their ticks.
#[derive(Default)]
struct Book(Vec<(u32, String, Option<Who>)>);

impl Book {
    fn write(&mut self, tick: u32, text: String, other: Option<Who>) {
        self.0.insert(self.0.partition_point(|&(earlier, ..)| earlier <= tick), (tick, text, other));
    }
}

impl Inspector<'_> {
    /// `living` is the animal, unless it is dead. `None` for a plant, and for one of whom nothing is remembered.
    pub(super) fn story(self, (kind, id): Who, living: Option<AnimalView>) -> Option<Story> {
        let (model, now) = (self.simulation.model(), self.simulation.world().tick());
        let (life, name) = (self.family.life(id), |who: Who| name_of_one(model, who));
        let parents = living.map(|own| own.parents()).or(life.map(|life| life.parents))?;
        model.is_animal(kind).then_some(())?;
        let born = match living {
            Some(animal) => Some(i64::from(now) - i64::from(animal.age())),
            None => life.filter(|_| parents[0].is_some()).map(|life| life.entered.into()),
        };
        let entered = life.map_or(born.unwrap_or(0).max(0) as u32, |life| life.entered);
        let death = life.and_then(|life| life.death).filter(|_| living.is_none());
        let end = death.map_or(now, |(tick, _)| tick);

        let mut book = Book::default();
        let [mother, father] = parents.map(|parent| parent.map(|id| (kind, id)));
        let origin = match (mother, father) {
            (Some(mother), Some(father)) => format!("Born to {} and {}.", name(mother), name(father)),
            (Some(mother), None) => format!("Born to {}.", name(mother)),
            _ => if entered == 0 { "Was here at the start." } else { "Came from outside." }.to_owned(),
        };
        book.write(entered, origin, mother);
        self.grow_up(&mut book, kind, living, born, [entered, end]);

        let mut young = Vec::new();
        for (child, _) in self.family.juniors_of(id, now).filter(|(_, own)| own.contains(&Some(id))) {
            young.extend(self.family.life(child).map(|life| (life.entered, life.parents, child)));
        }
        for litter in young.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (tick, parents, child) = litter[0];
            let mate = parents.into_iter().flatten().find(|&own| own != id);
            let with = mate.map(|mate| format!(" with {}", name((kind, mate)))).unwrap_or_default();
            book.write(tick, format!("Had {} young{with}.", litter.len()), Some((kind, child)));
        }

        let [mut kills, mut fights, mut wounds, mut given, mut received] = [0; 5];
        let mut last_foe = None;
        for Bout { ticks: [first, last], contact, sum } in self.bouts(id, now) {
            let is_actor = sum.between[0].1 == id;
            let other = sum.between[usize::from(is_actor)];
            let (who, harm, food) = (name(other), figure(sum.harm.into()), figure(sum.gift.abs().into()));
            let text = match (contact, is_actor) {
                (_, true) if sum.is_fatal => format!("Killed {who}"),
                (_, false) if sum.is_fatal => format!("Brought down by {who}"),
                (Contact::Gift, true) => format!("Gave {food} food to {who}"),
                (Contact::Gift, false) => format!("Was given {food} food by {who}"),
                (_, true) if sum.harm > 0.0 => format!("Wounded {who}"),
                (_, false) if sum.harm > 0.0 => format!("Lost {harm} health to {who}"),
                (Contact::Strike, _) => continue,
                (_, true) => format!("Took {food} food from {who}"),
                (_, false) => format!("Lost {food} food to {who}"),
            };
            kills += u32::from(is_actor && sum.is_fatal);
            wounds += u32::from(!is_actor && sum.harm > 0.0 && !sum.is_fatal);
            given += u32::from(is_actor && contact == Contact::Gift);
            received += u32::from(!is_actor && contact == Contact::Gift);
            // Blows both ways are one fight.
            if contact == Contact::Fight {
                let earlier = last_foe.replace((other, last));
                fights += u32::from(earlier.is_none_or(|(foe, ended)| foe != other || first > ended + LULL));
            }
            let how =
                sum.interaction.map(|own| format!(" ({})", interaction_name(model, sum.between[0].0, own)));
            book.write(
                if sum.is_fatal { last } else { first },
                text + &how.unwrap_or_default() + ".",
                Some(other),
            );
        }
        if let Some((tick, cause)) = death {
            book.write(tick, format!("Died {}.", fate(model, cause)), None);
        }

        let skipped = book.0.len().saturating_sub(MAX_CHAPTERS);
        book.0.drain(1..1 + skipped);
        let totals = [
            ("young", young.len() as u32),
            ("kills", kills),
            ("fights", fights),
            ("wounds", wounds),
            ("gifts given", given),
            ("gifts received", received),
        ];
        let chapter = |(tick, text, other): (u32, String, Option<Who>)| Chapter {
            time: self.scenario.clock().time(tick),
            text,
            other: other.map(|(kind, id)| Subject::Thing { kind: kind as u16, id: id as u32 }),
        };
        Some(Story {
            totals: totals
                .iter()
                .filter(|(_, total)| *total > 0)
                .map(|&(what, total)| (what.into(), total))
                .collect(),
            chapters: book.0.into_iter().map(chapter).collect(),
            skipped: skipped as u32,
            is_whole: life.is_some() && self.family.encounters.covers(entered, end),
        })
    }

    /// Stages end at shares of a trait, which is known of the dead only if it is the same for all.
    fn grow_up(
        self,
        book: &mut Book,
        kind: usize,
        living: Option<AnimalView>,
        born: Option<i64>,
        [from, to]: [u32; 2],
    ) {
        let species = &self.simulation.model().species[kind];
        let which = species.life_cycle.yardstick;
        let is_fixed = !species.varies_by_age_or_genes(which) && !species.has_formula_for(which);
        let yardstick =
            living.map(|own| own.get(which)).or_else(|| is_fixed.then(|| species.typical(which)[0]));
        let Some((born, yardstick)) = born.zip(yardstick) else { return };
        for pair in species.life_cycle.stages.windows(2) {
            let tick = born as f64 + f64::from((pair[0].end * yardstick).ceil());
            if f64::from(from) < tick && tick <= f64::from(to) {
                book.write(tick as u32, format!("Reached the stage “{}”.", pair[1].name), None);
            }
        }
    }

    fn bouts(self, id: u64, now: u32) -> Vec<Bout> {
        let mut bouts: Vec<Bout> = Vec::new();
        for &(tick, contact, own) in self.family.encounters.of(id, now) {
            let goes_on = |bout: &&mut Bout| {
                (bout.contact, bout.sum.between, bout.sum.interaction)
                    == (contact, own.between, own.interaction)
            };
            match bouts.iter_mut().rev().find(goes_on).filter(|bout| tick <= bout.ticks[1] + LULL) {
                Some(Bout { ticks, sum, .. }) => {
                    (ticks[1], sum.harm, sum.gift) = (tick, sum.harm + own.harm, sum.gift + own.gift);
                    sum.is_fatal |= own.is_fatal;
                }
                None => bouts.push(Bout { ticks: [tick; 2], contact, sum: own }),
            }
        }
        bouts
    }
}
