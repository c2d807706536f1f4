//! A mind is an ordered list of rules. One rule is in force until it ends, or an earlier rule that may
//! interrupt it applies. Deciding reads the frozen world and writes only the animal's own mind and intents.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::ground::route::Route;
use crate::mechanisms::senses::{Scene, Senses};
use crate::mechanisms::{explore, flee, forage, mating};
use crate::model::{MAX_TICKS, Species};
use crate::random::Purpose;
use crate::simulation::Simulation;
use crate::traits::Trait;

/// The most rules in one mind.
pub const MAX_RULES: usize = u16::BITS as usize;

const NO_RULE: u8 = u8::MAX;

/// What a rule makes an animal do. Each behaviour has its own condition and its own end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Run from the nearest enemy, while one is in sight.
    Flee,
    /// Find a partner, walk to it and mate.
    Mate,
    /// When hungry, go to the nearest food, kill it if it lives, and eat until full.
    Eat,
    /// When thirsty, go to the nearest shore and drink until full.
    Drink,
    /// Wander, with the pack if it has one.
    Explore,
}

/// One line of a mind.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// What it does.
    pub behaviour: Behaviour,
    /// Bit `n` is set if the earlier rule `n` may interrupt this one.
    pub interrupted_by: u16,
}

/// What an animal is seen to be doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// No rule applies, or there is nowhere to go.
    #[default]
    Idle,
    /// Running straight away from an enemy.
    Fleeing,
    /// Fleeing round an obstacle.
    Swerving,
    /// Walking to a partner.
    Courting,
    /// Standing with a partner.
    Mating,
    /// Walking to a plant or a carcass.
    SeekingFood,
    /// Chasing prey.
    Hunting,
    /// Standing at food.
    Eating,
    /// Walking to a shore.
    SeekingWater,
    /// Standing at a shore.
    Drinking,
    /// Wandering alone, or leading a pack.
    Exploring,
    /// Wandering along its leader's heading.
    Following,
    /// Going back to a leader who is out of sight.
    Regrouping,
}

impl Activity {
    /// Whether the animal walks during this activity.
    #[inline]
    pub fn is_moving(self) -> bool {
        !matches!(self, Self::Idle | Self::Mating | Self::Eating | Self::Drinking)
    }
}

/// The thing that a rule has locked on to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Target {
    #[default]
    None,
    Animal(Place),
    Item(Place),
}

/// One animal's state of mind.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mind {
    rule: u8,
    pub activity: Activity,
    pub target: Target,
    pub route: Route,
    /// The rules that found no way to their goal, and the tick until which they are left alone. Without this
    /// an animal would stand and search again in every tick.
    shelved: u16,
    shelved_until: u32,
}

impl Default for Mind {
    fn default() -> Self {
        let (activity, target, route) = Default::default();
        Self { rule: NO_RULE, activity, target, route, shelved: 0, shelved_until: 0 }
    }
}

impl Mind {
    /// The behaviour of the rule in force.
    #[inline]
    pub fn behaviour(&self, species: &Species) -> Option<Behaviour> {
        species.mind.get(usize::from(self.rule)).map(|rule| rule.behaviour)
    }

    /// Whether a rule with this behaviour could take over now.
    #[inline]
    pub fn is_open_to(&self, species: &Species, behaviour: Behaviour) -> bool {
        let allowed = species.mind.get(usize::from(self.rule)).map_or(u16::MAX, |rule| rule.interrupted_by);
        let number = species.mind.iter().position(|rule| rule.behaviour == behaviour);
        number.is_some_and(|number| allowed & !self.shelved & 1 << number != 0)
    }

    /// Ends the rule in force.
    pub fn finish(&mut self) {
        self.rule = NO_RULE;
    }

    #[inline]
    pub fn stay(&mut self, activity: Activity) -> Outcome {
        self.activity = activity;
        Outcome::Acts
    }

    #[inline]
    pub fn go(&mut self, activity: Activity, route: Option<Route>) -> Outcome {
        let Some(route) = route else { return Outcome::NoWay };
        self.route = route;
        self.stay(activity)
    }

    /// Walks on to the goal of its route.
    #[inline]
    pub fn keep_going(&mut self, senses: &Senses, activity: Activity) -> Outcome {
        match self.route.next_point() {
            Some(_) => self.stay(activity),
            None => self.go(activity, senses.route_to(self.route.goal)),
        }
    }

    /// Walks towards something that moves. A detour is kept while its goal is still near the target, which
    /// saves a search in most ticks.
    pub fn chase(&mut self, senses: &Senses, activity: Activity, target: Vec2) -> Outcome {
        let is_detour_useful = self.route.has_turns()
            && 4.0 * self.route.goal.distance(target) < senses.position.distance(target)
            && !senses.scene.habitat.is_clear(senses.position, target);
        if is_detour_useful { self.stay(activity) } else { self.go(activity, senses.route_to(target)) }
    }
}

/// The result of trying a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Acts,
    /// Its condition does not hold, or it has ended.
    Passes,
    /// It applies, but no route was found.
    NoWay,
}

/// The rows of one chunk that need more than a move.
#[derive(Debug, Default)]
pub(crate) struct Intents {
    pub hunters: Vec<usize>,
    pub eaters: Vec<usize>,
    pub drinkers: Vec<usize>,
    /// A female and the male that she has picked.
    pub proposals: Vec<[usize; 2]>,
    /// An animal and a member of the pack that it wants to join.
    pub applications: Vec<[usize; 2]>,
}

impl Intents {
    fn clear(&mut self) {
        let Self { hunters, eaters, drinkers, proposals, applications } = self;
        [hunters, eaters, drinkers].into_iter().for_each(Vec::clear);
        [proposals, applications].into_iter().for_each(Vec::clear);
    }
}

pub(crate) fn decide(simulation: &mut Simulation) {
    let Simulation { model, ground, world, indexes, scratch, .. } = simulation;
    for (kind, species) in model.species.iter().enumerate() {
        let mut minds = std::mem::take(&mut world.animals[kind].mind);
        let scene = Scene {
            model,
            world,
            indexes,
            habitat: ground.habitat(species.max_slope),
            shores: ground.shores(species),
            steering: world.dice(Purpose::Steering),
            ties: world.dice(Purpose::Tie),
        };
        let outboxes = &mut scratch.intents[kind];
        outboxes.iter_mut().for_each(Intents::clear);
        for_chunks(minds.len(), &mut minds[..], outboxes, |rows, minds, intents| {
            for (row, mind) in rows.zip(minds).filter(|&(row, _)| world.animals[kind].is_alive(row)) {
                think(&Senses::new(&scene, Place::new(kind, row)), mind, intents);
                match mind.activity {
                    Activity::Hunting => intents.hunters.push(row),
                    Activity::Eating => intents.eaters.push(row),
                    Activity::Drinking => intents.drinkers.push(row),
                    _ => {}
                }
            }
        });
        world.animals[kind].mind = minds;
    }
}

#[inline]
fn think(senses: &Senses, mind: &mut Mind, intents: &mut Intents) {
    let rules = &senses.me.species.mind;
    if senses.me.tick >= mind.shelved_until {
        mind.shelved = 0;
    }
    let mut untried = (u32::MAX >> (32 - MAX_RULES) >> (MAX_RULES - rules.len())) as u16;
    if let Some(rule) = rules.get(usize::from(mind.rule)) {
        if start_first_of(rule.interrupted_by, senses, mind, intents) {
            return;
        }
        match follow(rule.behaviour, senses, mind, intents) {
            Outcome::Acts => return,
            Outcome::Passes => {}
            Outcome::NoWay => shelve(mind.rule, senses, mind),
        }
        untried &= !(rule.interrupted_by | 1 << mind.rule);
    }
    if !start_first_of(untried, senses, mind, intents) {
        *mind = Mind { shelved: mind.shelved, shelved_until: mind.shelved_until, ..Mind::default() };
    }
}

/// Puts in force the first rule of a set that applies. Returns whether one did.
#[inline]
fn start_first_of(rules: u16, senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> bool {
    let mut left = rules & !mind.shelved;
    while left != 0 {
        let rule = left.trailing_zeros() as u8;
        left &= left - 1;
        let mut fresh =
            Mind { rule, shelved: mind.shelved, shelved_until: mind.shelved_until, ..Mind::default() };
        match follow(senses.me.species.mind[usize::from(rule)].behaviour, senses, &mut fresh, intents) {
            Outcome::Acts => {
                *mind = fresh;
                return true;
            }
            Outcome::Passes => {}
            Outcome::NoWay => shelve(rule, senses, mind),
        }
    }
    false
}

/// Follows a behaviour for one tick. A mind whose activity is idle has only just taken it up.
#[inline]
fn follow(behaviour: Behaviour, senses: &Senses, mind: &mut Mind, intents: &mut Intents) -> Outcome {
    match behaviour {
        Behaviour::Flee => flee::flee(senses, mind),
        Behaviour::Mate => mating::court(senses, mind, intents),
        Behaviour::Eat => forage::seek_food(senses, mind),
        Behaviour::Drink => forage::seek_water(senses, mind),
        Behaviour::Explore => explore::explore(senses, mind, intents),
    }
}

/// Leaves a rule alone for the time it takes to walk out of sight of this spot.
fn shelve(rule: u8, senses: &Senses, mind: &mut Mind) {
    let ticks = (senses.sight / senses.me.get(Trait::Speed)) as u32;
    mind.shelved |= 1 << rule;
    mind.shelved_until = senses.me.tick + ticks.clamp(1, MAX_TICKS);
}
