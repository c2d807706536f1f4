//! Deciding. One rule is in force until it ends, or a rule that may interrupt it applies. An animal reads the
//! frozen world, and writes only its own mind and intents.

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::indexes::Indexes;
use crate::mechanisms::mind::{Activity, Behaviour, Intents, MAX_RULES, Mind, NO_RULE, Outcome, Rule};
use crate::mechanisms::senses::{Scene, Senses};
use crate::mechanisms::triggers::Trigger;
use crate::mechanisms::{explore, flee, forage, mating, roam};
use crate::model::{MAX_TICKS, Species};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::world::World;

pub(crate) fn decide(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, indexes, scratch, standard_tapes, .. } = simulation;
    for (kind, rows) in round.parts.iter().cloned() {
        let (species, outboxes) = (&model.species[kind], &mut scratch.intents[kind]);
        outboxes.iter_mut().for_each(Intents::clear);
        if species.mind.is_empty() {
            continue;
        }
        refresh_what_it_looks_for(species, kind, world, indexes);
        let mut minds = std::mem::take(&mut world.animals[kind].mind);
        let mut scene = Scene::new(model, ground, world, indexes);
        scene.standard_tapes = &standard_tapes[kind];
        let rules = Rules::of(species);
        let outboxes = for_chunks(rows, &mut minds[..], outboxes, |rows, minds, intents| {
            for (row, mind) in rows.zip(minds) {
                if round.has(&world.animals[kind], row) && world.tick >= mind.busy_until {
                    let thinker = Thinker {
                        senses: &Senses::new(&scene, Place::new(kind, row)),
                        bumps: mind.memory.bumps,
                    };
                    thinker.think(rules, mind, intents);
                    mind.ticks_in_rule += 1;
                }
            }
        });
        world.animals[kind].mind = minds;
        for intents in outboxes {
            scratch.requests[kind].proposals.extend(&intents.proposals);
            scratch.requests[kind].applications.extend(&intents.applications);
        }
    }
}

fn refresh_what_it_looks_for(species: &Species, kind: usize, world: &World, indexes: &mut Indexes) {
    for rule in &species.mind {
        let (animals, items): (&[usize], &[usize]) = match rule.behaviour {
            Behaviour::Flee => (&species.enemies, &[]),
            Behaviour::Eat => (&species.diet.prey, &species.diet.items),
            Behaviour::Mate if species.mating.is_some() => (&[kind], &[]),
            Behaviour::Explore if species.packs.is_some() => (&[kind], &[]),
            _ => (&[], &[]),
        };
        let (seen_animals, seen_items): (&[usize], &[usize]) = match &rule.trigger {
            Some(Trigger::Sees { species, items }) => (species, items),
            _ => (&[], &[]),
        };
        indexes.refresh_animals(world, animals.iter().chain(seen_animals).copied());
        indexes.refresh_items(world, items.iter().chain(seen_items).copied());
    }
}

/// Sets of a species' rules, one bit for each.
#[derive(Clone, Copy)]
struct Rules {
    /// Those that can ever apply.
    all: u16,
    triggered: u16,
    instinctive: u16,
}

impl Rules {
    fn of(species: &Species) -> Self {
        let set = |test: &dyn Fn(&Rule) -> bool| {
            let numbers = species.mind.iter().zip(0..MAX_RULES).filter(|(rule, _)| test(rule));
            numbers.fold(0, |set, (_, number)| set | 1 << number)
        };
        Self {
            all: set(&|rule| rule.behaviour != Behaviour::Flee || !species.enemies.is_empty()),
            triggered: set(&|rule| rule.trigger.is_some()),
            instinctive: set(&|rule| rule.instinct.is_some()),
        }
    }
}

fn members(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let rule = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        rule
    })
}

struct Thinker<'a> {
    senses: &'a Senses<'a>,
    /// The sides that it ran into in the last tick.
    bumps: u8,
}

impl Thinker<'_> {
    #[inline]
    fn rule(&self, number: u8) -> &Rule {
        &self.senses.me.species.mind[usize::from(number)]
    }

    #[inline]
    fn think(&self, rules: Rules, mind: &mut Mind, intents: &mut Intents) {
        let me = self.senses.me;
        if me.tick >= mind.memory.shelved_until {
            mind.memory.shelved = 0;
        }
        let lacks =
            |&number: &u8| self.rule(number).instinct.is_some_and(|(locus, least)| me.gene(locus) < least);
        let holds = |&number: &u8| self.stimulus(number).is_some();
        let lacking = members(rules.instinctive).filter(lacks).fold(0u16, |set, number| set | 1 << number);
        let holding = members(rules.triggered).filter(holds).fold(0, |set, number| set | 1 << number);
        let stale = std::mem::replace(&mut mind.memory.triggered, holding);
        mind.memory.bumps = 0;
        let mut open = rules.all & !lacking & (holding | !rules.triggered);

        if mind.rule != NO_RULE && mind.ticks_in_rule < self.rule(mind.rule).time_limit {
            let rule = self.rule(mind.rule);
            let interrupters =
                open & rule.interrupted_by & if rule.trigger.is_some() { !stale } else { u16::MAX };
            if self.start_first_of(interrupters, mind, intents) {
                return;
            }
            match self.follow(rule.behaviour, mind, intents) {
                Outcome::Acts => return,
                Outcome::Passes => {}
                Outcome::NoWay => self.shelve(mind.rule, mind),
            }
            open &= !(interrupters | 1 << mind.rule);
        }
        if !self.start_first_of(open, mind, intents) {
            *mind = Mind::starting(NO_RULE, mind.facing, mind.memory);
        }
    }

    #[inline]
    fn stimulus(&self, number: u8) -> Option<glam::Vec2> {
        self.rule(number).trigger.as_ref()?.stimulus(self.senses, self.bumps)
    }

    /// Puts in force the first rule of a set that applies. Returns whether one did.
    #[inline]
    fn start_first_of(&self, set: u16, mind: &mut Mind, intents: &mut Intents) -> bool {
        for number in members(set & !mind.memory.shelved) {
            let facing = self.stimulus(number).unwrap_or(self.senses.heading());
            let mut fresh = Mind::starting(number, facing, mind.memory);
            match self.follow(self.rule(number).behaviour, &mut fresh, intents) {
                Outcome::Acts => {
                    *mind = fresh;
                    return true;
                }
                Outcome::Passes => {}
                Outcome::NoWay => self.shelve(number, mind),
            }
        }
        false
    }

    /// Follows a behaviour for one tick. A mind whose activity is idle has only just taken it up.
    #[inline]
    fn follow(&self, behaviour: Behaviour, mind: &mut Mind, intents: &mut Intents) -> Outcome {
        let senses = self.senses;
        match behaviour {
            Behaviour::Flee => flee::flee(senses, mind),
            Behaviour::Mate => mating::court(senses, mind, intents),
            Behaviour::Eat => forage::seek_food(senses, mind, intents),
            Behaviour::Drink => forage::seek_water(senses, mind, intents),
            Behaviour::Explore => explore::explore(senses, mind, intents),
            Behaviour::Jitter => roam::jitter(senses, mind),
            Behaviour::Coast => roam::coast(senses, mind),
            Behaviour::Rest => mind.stay(Activity::Pausing),
            Behaviour::Play { gene, pace } => roam::play(senses, mind, gene, pace),
        }
    }

    /// Leaves a rule alone for the time it takes to walk out of sight of this spot.
    fn shelve(&self, number: u8, mind: &mut Mind) {
        let ticks = (self.senses.sight / self.senses.stride()) as u32;
        mind.memory.shelved |= 1 << number;
        mind.memory.shelved_until = self.senses.me.tick + ticks.clamp(1, MAX_TICKS);
    }
}
