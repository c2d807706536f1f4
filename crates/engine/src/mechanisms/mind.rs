//! Minds: an ordered list of rules for each species, and each animal's place in it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::animals::Place;
use crate::claims::Claim;

use crate::ground::route::{Detour, Leg, Route};
use crate::mechanisms::senses::Senses;
use crate::mechanisms::triggers::Trigger;
use crate::model::Species;

/// The most rules in one mind.
pub const MAX_RULES: usize = u16::BITS as usize;

pub(crate) const NO_RULE: u8 = u8::MAX;

/// What a rule makes an animal do. Each behaviour has its own condition and its own end.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Move in a new random direction, again and again.
    Jitter,
    /// Go straight on, and turn away from walls.
    Coast,
    /// Stay still.
    Rest,
    /// Play a tape in a loop.
    Play {
        /// The tape gene.
        gene: usize,
        /// Ticks for each instruction. Fewer than 1 count as 1.
        pace: f32,
    },
}

/// One line of a mind.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// What it does.
    pub behaviour: Behaviour,
    /// What must hold for it to start, beyond the behaviour's own condition.
    pub trigger: Option<Trigger>,
    /// A locus, and the least value with which an animal has this rule at all: an instinct.
    pub instinct: Option<(usize, f32)>,
    /// The ticks after which it ends, if it has not ended already.
    pub time_limit: Option<f32>,
    /// Bit `n` is set if rule `n` may interrupt this one. Between two rules that both have triggers, that
    /// happens only in the tick in which the trigger comes to hold, so the latest trigger wins.
    pub interrupted_by: u16,
}

impl Rule {
    /// Whether it needs to know for how long it has been in force, and how the animal faced at its start.
    #[inline]
    pub(crate) fn keeps_count(&self) -> bool {
        self.time_limit.is_some() || matches!(self.behaviour, Behaviour::Play { .. })
    }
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
    /// Standing to strike.
    Attacking,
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
    /// Moving at random.
    Jittering,
    /// Going straight on.
    Coasting,
    /// Turning away from a wall.
    Turning,
    /// Moving as its tape says.
    Playing,
    /// Still, as its rule or its tape says, or stopped by a wall.
    Pausing,
}

impl Activity {
    /// Every activity, in the order of their numbers.
    pub const ALL: [Self; 19] = {
        use Activity::*;
        [
            Idle,
            Fleeing,
            Swerving,
            Courting,
            Mating,
            SeekingFood,
            Hunting,
            Attacking,
            Eating,
            SeekingWater,
            Drinking,
            Exploring,
            Following,
            Regrouping,
            Jittering,
            Coasting,
            Turning,
            Playing,
            Pausing,
        ]
    };

    /// The words that observers use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Fleeing => "fleeing",
            Self::Swerving => "swerving",
            Self::Courting => "courting",
            Self::Mating => "mating",
            Self::SeekingFood => "seeking food",
            Self::Hunting => "hunting",
            Self::Attacking => "attacking",
            Self::Eating => "eating",
            Self::SeekingWater => "seeking water",
            Self::Drinking => "drinking",
            Self::Exploring => "exploring",
            Self::Following => "following",
            Self::Regrouping => "regrouping",
            Self::Jittering => "jittering",
            Self::Coasting => "coasting",
            Self::Turning => "turning",
            Self::Playing => "playing",
            Self::Pausing => "pausing",
        }
    }

    /// Whether the animal walks during this activity.
    #[inline]
    pub fn is_moving(self) -> bool {
        !matches!(
            self,
            Self::Idle | Self::Mating | Self::Attacking | Self::Eating | Self::Drinking | Self::Pausing
        )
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

/// The part of an animal's state of mind that is read in every tick. It is kept small for that reason.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Focus {
    pub rule: u8,
    pub activity: Activity,
    pub leg: Leg,
    pub target: Target,
    /// The rules that found no way to their goal, and are left alone for a time. Without this an animal would stand
    /// and search again in every tick.
    pub shelved: u16,
    /// The sides that it has just run into.
    pub bumps: u8,
    /// The ticks left in a smooth turn.
    pub turning: u8,
}

/// The rest, which most animals seldom need.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub detour: Detour,
    /// The direction from which a tape's relative moves are measured; or, at a wall, a coaster's turn.
    pub facing: Vec2,
    /// In a rule that [keeps count](Rule::keeps_count), the present one included.
    pub ticks_in_rule: u32,
    /// The first tick in which it can act again.
    pub busy_until: u32,
    pub shelved_until: u32,
    /// The rules whose triggers held when it last decided.
    pub triggered: u16,
    /// All the ticks of a smooth turn.
    pub turn_length: u8,
}

impl Default for Focus {
    #[inline(always)]
    fn default() -> Self {
        let (activity, leg, target) = Default::default();
        Self { rule: NO_RULE, activity, leg, target, shelved: 0, bumps: 0, turning: 0 }
    }
}

impl Focus {
    /// As it would be on taking up a rule.
    #[inline(always)]
    pub fn starting(&self, rule: u8) -> Self {
        Self { rule, shelved: self.shelved, bumps: self.bumps, ..Self::default() }
    }

    pub fn rule(&self) -> Option<usize> {
        (self.rule != NO_RULE).then_some(self.rule.into())
    }

    /// The behaviour of the rule in force.
    #[inline]
    pub fn behaviour(&self, species: &Species) -> Option<Behaviour> {
        species.mind.get(usize::from(self.rule)).map(|rule| rule.behaviour)
    }

    /// Ends the rule in force.
    #[inline]
    pub fn finish(&mut self) {
        self.rule = NO_RULE;
    }

    #[inline(always)]
    pub fn go_straight(&mut self, activity: Activity, goal: Vec2) {
        (self.activity, self.leg) = (activity, Leg::straight(goal));
    }
}

/// One animal's whole state of mind.
pub(crate) struct Mind<'a> {
    pub focus: &'a mut Focus,
    pub memory: &'a mut Memory,
}

impl Mind<'_> {
    #[inline(always)]
    pub fn goal(&self) -> Vec2 {
        self.focus.leg.goal(&self.memory.detour)
    }

    #[inline]
    pub fn pass_turn(&mut self) {
        self.focus.leg.pass_turn(&self.memory.detour);
    }

    pub fn lose_way(&mut self) {
        self.focus.leg.lose_way(&self.memory.detour);
    }

    /// It has to find its way again, and is no longer where it stood.
    pub fn be_carried(&mut self) {
        self.lose_way();
        if matches!(self.focus.activity, Activity::Drinking | Activity::Playing) {
            self.focus.finish();
        }
    }

    #[inline(always)]
    pub fn stay(&mut self, activity: Activity) -> Outcome {
        self.focus.activity = activity;
        Outcome::Acts
    }

    #[inline(always)]
    pub fn go(&mut self, activity: Activity, route: Option<Route>) -> Outcome {
        let Some(Route { leg, detour }) = route else { return Outcome::NoWay };
        self.focus.leg = leg;
        if leg.has_turns() {
            self.memory.detour = detour;
        }
        self.stay(activity)
    }

    /// Walks on to the goal of its route.
    #[inline(always)]
    pub fn keep_going(&mut self, senses: &Senses, activity: Activity) -> Outcome {
        if self.focus.leg.is_known() {
            self.stay(activity)
        } else {
            self.go_to(senses, activity, self.goal())
        }
    }

    pub fn go_to(&mut self, senses: &Senses, activity: Activity, goal: Vec2) -> Outcome {
        self.go(activity, Route::plan(senses.habitat, senses.position, goal, f32::INFINITY))
    }

    /// Walks towards something that moves. A detour is kept while its goal is still near the target, which
    /// saves a search in most ticks.
    pub fn chase(&mut self, senses: &Senses, activity: Activity, target: Vec2) -> Outcome {
        let is_detour_useful = self.focus.leg.has_turns()
            && 4.0 * self.goal().distance(target) < senses.position.distance(target)
            && !senses.habitat.is_clear(senses.position, target);
        if is_detour_useful { self.stay(activity) } else { self.go_to(senses, activity, target) }
    }
}

/// Which minds of a species would let one of its rules take over.
#[derive(Clone, Copy)]
pub(crate) struct Openness {
    number: usize,
    /// A bit for each rule that it may interrupt. The highest stands for no rule at all.
    interruptible: u32,
}

impl Openness {
    /// For the first rule with a behaviour, if there is one.
    #[inline]
    pub fn to(species: &Species, behaviour: Behaviour) -> Option<Self> {
        let number = species.mind.iter().position(|rule| rule.behaviour == behaviour)?;
        let bits = species
            .mind
            .iter()
            .enumerate()
            .map(|(other, rule)| u32::from(rule.interrupted_by >> number & 1) << other);
        Some(Self { number, interruptible: bits.sum::<u32>() | 1 << (NO_RULE % 32) })
    }

    #[inline(always)]
    pub fn holds_for(self, focus: &Focus) -> bool {
        self.interruptible >> (focus.rule % 32) & !u32::from(focus.shelved >> self.number) & 1 == 1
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
    /// A hunter, and the prey that it strikes if it comes within reach.
    pub hunters: Vec<(usize, Place)>,
    /// A hunter that runs straight at prey which can leave its reach within a tick.
    pub chasers: Vec<(usize, Place)>,
    pub eaters: Vec<Claim>,
    pub drinkers: Vec<usize>,
    /// A female and the male that she has picked.
    pub proposals: Vec<[usize; 2]>,
    /// Females who have found no male in their sample of a crowd.
    pub unmatched: Vec<usize>,
    /// An animal and a member of the pack that it wants to join.
    pub applications: Vec<[usize; 2]>,
}

impl Intents {
    pub fn clear(&mut self) {
        let Self { hunters, chasers, eaters, drinkers, proposals, unmatched, applications } = self;
        [hunters, chasers].into_iter().for_each(Vec::clear);
        eaters.clear();
        [drinkers, unmatched].into_iter().for_each(Vec::clear);
        [proposals, applications].into_iter().for_each(Vec::clear);
    }
}

/// What the rounds of a tick have left for its end, in one species. These matters take two, so they wait until
/// both have had their turn.
#[derive(Debug, Default)]
pub(crate) struct Requests {
    pub proposals: Vec<[usize; 2]>,
    /// Females who are to look again, among the males that are left.
    pub unmatched: Vec<usize>,
    pub applications: Vec<[usize; 2]>,
    /// Courting or mating.
    pub engaged: Vec<usize>,
}
