//! Each animal's state of mind: the rule in force, its target and its route. No other animal can perceive these.

use std::iter::repeat;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::core::{Reader, RowMove, RowRef, SnapshotError, Writer, lengthen};
use crate::model::{Action, Behaviour, Rule, Species, Trait};
use crate::space::{Detour, Leg, Route, SavedRoute};

pub(crate) const NO_RULE: u8 = u8::MAX;

/// What an animal is seen to be doing. Checkpoints hold the positions in this list, so new ones go last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    #[strum(serialize = "seeking food")]
    SeekingFood,
    /// Chasing prey.
    Hunting,
    /// Standing to strike.
    Attacking,
    /// Standing at food.
    Eating,
    /// Walking to a shore.
    #[strum(serialize = "seeking water")]
    SeekingWater,
    /// Standing at a shore.
    Drinking,
    /// Wandering alone, or leading others.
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
    /// Going towards what it senses.
    Approaching,
    /// Going the way that an expression gives.
    Steering,
    /// Asleep.
    Sleeping,
}

impl Activity {
    /// Every activity, in the order of their numbers.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The words that observers use.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the animal walks during this activity.
    #[inline]
    pub fn is_moving(self) -> bool {
        !matches!(
            self,
            Self::Idle
                | Self::Mating
                | Self::Attacking
                | Self::Eating
                | Self::Drinking
                | Self::Pausing
                | Self::Sleeping
        )
    }
}

/// The thing that a rule has locked on to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    #[default]
    None,
    Animal(RowRef),
    Item(RowRef),
}

/// What expressions can read of a mind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conduct {
    pub activity: Activity,
    pub rule: u8,
    pub target: Target,
}

impl From<&Focus> for Conduct {
    fn from(&Focus { activity, rule, target, .. }: &Focus) -> Self {
        Self { activity, rule, target }
    }
}

/// The part of an animal's state of mind that is read in every tick. It is kept small for that reason.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Focus {
    pub rule: u8,
    pub activity: Activity,
    pub leg: Leg,
    pub target: Target,
    /// The rules that found no way to their goal, and are left alone for a time. Without this an animal would stand
    /// and search again in every tick.
    pub suspended: u16,
    /// The sides that it has just run into.
    pub bumps: u8,
    /// The ticks left in a smooth turn.
    pub turning: u8,
}

/// What only those need who look for routes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    pub detour: Detour,
    /// The tick at which its [suspended](Focus::suspended) rules come back.
    pub suspended_until: u32,
}

impl Way {
    fn is_needed_by(species: &Species) -> bool {
        use Behaviour::{Coast, Jitter, Play, Rest, Sleep};
        species.mind.iter().any(|rule| !matches!(rule.behaviour, Jitter | Coast | Rest | Sleep | Play { .. }))
    }

    #[inline(always)]
    pub fn detour_of(way: Option<&Self>) -> &Detour {
        way.map_or(&Detour::NONE, |way| &way.detour)
    }
}

/// The rest, which only some rules and prices need.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// The direction from which a tape's relative moves are measured; or, at a wall, a coaster's turn.
    pub facing: Vec2,
    /// In a rule that [keeps count](Rule::keeps_count), the present one included.
    pub ticks_in_rule: u32,
    /// The first tick in which it can act again.
    pub busy_until: u32,
    /// The rules whose triggers held when it last decided.
    pub triggered: u16,
    /// All the ticks of a smooth turn.
    pub turn_length: u8,
}

impl Memory {
    fn is_needed_by(species: &Species) -> bool {
        let remembers =
            |rule: &Rule| rule.keeps_count() || rule.trigger.is_some() || rule.behaviour == Behaviour::Coast;
        species.mind.iter().any(remembers)
            || species.actions.prices.iter().any(|price| *price != Action::FREE)
            || species.can_vary(Trait::TurnTime)
            || species.traits[Trait::TurnTime].base.in_stage(0) != 0.0
    }
}

impl Default for Focus {
    #[inline(always)]
    fn default() -> Self {
        let (activity, leg, target) = Default::default();
        Self { rule: NO_RULE, activity, leg, target, suspended: 0, bumps: 0, turning: 0 }
    }
}

impl Focus {
    /// As it would be on taking up a rule.
    #[inline(always)]
    pub fn starting(&self, rule: u8) -> Self {
        Self { rule, suspended: self.suspended, bumps: self.bumps, ..Self::default() }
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
    way: Option<&'a mut Way>,
    memory: Option<&'a mut Memory>,
}

impl<'a> Mind<'a> {
    /// That at one place of some columns.
    #[inline(always)]
    pub fn of(focuses: &'a mut [Focus], ways: &'a mut [Way], memories: &'a mut [Memory], at: usize) -> Self {
        Self { focus: &mut focuses[at], way: ways.get_mut(at), memory: memories.get_mut(at) }
    }

    #[inline(always)]
    pub fn way(&mut self) -> &mut Way {
        self.way.as_mut().expect("a species that looks for routes has the column")
    }

    #[inline(always)]
    pub fn memory(&mut self) -> &mut Memory {
        self.memory.as_mut().expect("a species that needs the column has it")
    }

    #[inline(always)]
    pub fn detour(&self) -> &Detour {
        Way::detour_of(self.way.as_deref())
    }

    #[inline(always)]
    pub fn goal(&self) -> Vec2 {
        self.focus.leg.goal(self.detour())
    }

    #[inline]
    pub fn pass_turn(&mut self) {
        self.focus.leg.pass_turn(Way::detour_of(self.way.as_deref()));
    }

    pub fn lose_way(&mut self) {
        self.focus.leg.lose_way(Way::detour_of(self.way.as_deref()));
    }

    /// It has to find its way again, and is no longer where it stood.
    pub fn be_carried(&mut self) {
        self.lose_way();
        if matches!(self.focus.activity, Activity::Drinking | Activity::Playing) {
            self.focus.finish();
        }
    }
}

/// The minds of one species.
#[derive(Debug, Default)]
pub(crate) struct Minds {
    pub focus: Vec<Focus>,
    /// These two are empty unless the species' rules need them, or have in this run.
    pub ways: Vec<Way>,
    pub memory: Vec<Memory>,
    has_ways: bool,
    has_memory: bool,
}

impl Minds {
    #[inline(always)]
    pub fn get(&mut self, row: usize) -> Mind<'_> {
        Mind::of(&mut self.focus, &mut self.ways, &mut self.memory, row)
    }

    /// Those of the block that starts at a row.
    #[inline(always)]
    pub fn memories_from(&self, row: usize) -> &[Memory] {
        self.memory.get(row..).unwrap_or_default()
    }

    /// Adds the columns that some rules need.
    pub fn adopt(&mut self, species: &Species) {
        self.has_ways |= Way::is_needed_by(species);
        self.has_memory |= Memory::is_needed_by(species);
        self.resize(self.focus.len());
    }

    /// New minds have no rule in force.
    fn resize(&mut self, rows: usize) {
        self.focus.resize(rows, Focus::default());
        self.ways.resize(if self.has_ways { rows } else { 0 }, Way::default());
        self.memory.resize(if self.has_memory { rows } else { 0 }, Memory::default());
    }

    /// Adds so many, for a job of so many tasks.
    pub fn add_rows(&mut self, tasks: usize, rows: usize) {
        lengthen(tasks, &mut self.focus, rows, Focus::default());
        self.resize(self.focus.len());
    }

    pub fn move_rows(&mut self, moves: RowMove) {
        moves.apply(&mut self.ways);
        moves.apply(&mut self.focus);
        moves.apply(&mut self.memory);
    }

    /// `id_of` gives the id of a target that is still there.
    pub fn save(&self, writer: &mut Writer, id_of: impl Fn(Target) -> Option<u64>) {
        let ways = || self.focus.iter().zip(self.ways.iter().copied().chain(repeat(Way::default())));
        let minds = || self.focus.iter().zip(self.memory.iter().copied().chain(repeat(Memory::default())));
        let targets = || self.focus.iter().map(|own| own.target);
        writer.column("rule", self.focus.iter().map(|focus| focus.rule().map(|rule| rule as u8)));
        writer.column("activity", self.focus.iter().map(|focus| focus.activity));
        writer
            .column("route", ways().map(|(focus, way)| Route { leg: focus.leg, detour: way.detour }.save()));
        let prey = targets().map(|target| if let Target::Animal(prey) = target { Some(prey) } else { None });
        writer.references("prey", prey, |prey| id_of(Target::Animal(prey)));
        let items = targets().map(|target| if let Target::Item(item) = target { Some(item) } else { None });
        writer.references("item", items, |item| id_of(Target::Item(item)));
        writer.column("suspended", ways().map(|(focus, way)| (focus.suspended, way.suspended_until)));
        writer.column("turn", minds().map(|(focus, memory)| (focus.turning, memory.turn_length)));
        writer.column("triggers", minds().map(|(focus, memory)| (focus.bumps, memory.triggered)));
        writer.column("in_rule", minds().map(|(_, memory)| (memory.ticks_in_rule, memory.facing)));
        writer.column("busy_until", minds().map(|(_, memory)| memory.busy_until));
    }

    /// The caller checks the targets.
    pub fn load(&mut self, species: &Species, rows: usize, reader: &mut Reader) -> Result<(), SnapshotError> {
        (self.has_ways, self.has_memory) = (true, true);
        self.resize(rows);
        let rules = reader.checked("rule", |rule: &Option<u8>| {
            rule.is_none_or(|rule| usize::from(rule) < species.mind.len())
        })?;
        self.fill(rules, |mind, rule| mind.focus.rule = rule.unwrap_or(NO_RULE));
        self.fill(reader.column("activity")?, |mind, activity| mind.focus.activity = activity);
        self.fill(reader.column("route")?, |mind, route: SavedRoute| {
            Route { leg: mind.focus.leg, detour: mind.way().detour } = Route::load(route)
        });
        self.fill(reader.column("prey")?, |mind, prey: Option<RowRef>| {
            mind.focus.target = prey.map_or(Target::None, Target::Animal)
        });
        self.fill(reader.column("item")?, |mind, item: Option<RowRef>| {
            mind.focus.target = item.map_or(mind.focus.target, Target::Item)
        });
        self.fill(reader.column("suspended")?, |mind, own| {
            (mind.focus.suspended, mind.way().suspended_until) = own
        });
        self.fill(reader.column("turn")?, |mind, own| (mind.focus.turning, mind.memory().turn_length) = own);
        self.fill(reader.column("triggers")?, |mind, own| (mind.focus.bumps, mind.memory().triggered) = own);
        self.fill(reader.column("in_rule")?, |mind, own| {
            (mind.memory().ticks_in_rule, mind.memory().facing) = own
        });
        self.fill(reader.column("busy_until")?, |mind, tick| mind.memory().busy_until = tick);

        self.has_ways = self.focus.iter().any(|own| own.suspended != 0)
            || self.ways.iter().any(|own| *own != Way::default());
        self.has_memory = self.focus.iter().any(|own| own.turning != 0)
            || self.memory.iter().any(|own| *own != Memory::default());
        self.adopt(species);
        self.ways.shrink_to_fit();
        self.memory.shrink_to_fit();
        Ok(())
    }

    fn fill<T>(&mut self, values: Vec<T>, put: impl Fn(&mut Mind, T)) {
        values.into_iter().enumerate().for_each(|(row, value)| put(&mut self.get(row), value));
    }
}
