//! How a species moves and feeds, and what its acts cost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::macros::{choice, table};
use super::quantities::{Degrees, Distance, Points, Rate, Share, Time};
use super::shapes::{Pair, Switch};

table! {
    struct MovementSettings {
        /// Freely, or from cell to cell. One who steps takes at most one step in a tick.
        gait: Gait = Gait::Glide,
        /// The time over which it turns towards new food. It needs the gait "glide".
        turn_time: Time = Time::own(0.0),
        /// When coasting, the distance from a wall at which it begins to turn.
        wall_margin: Distance = Distance(0.0),
        /// Its turn per unit of time is then drawn once from this range.
        wall_turn: Pair<Degrees> = Pair([Degrees(15.0), Degrees(25.0)]),
        /// When it jitters and glides, the time between changes of direction. A default of a second stretches with a
        /// long lifespan.
        jitter_every: Time = Time::own(1.0),
    }
}

choice! {
    enum Gait for ecotone_engine::Gait {
        /// In any direction.
        Glide,
        /// To one of the eight neighbouring cells.
        Step,
        /// To one of the four that share a side.
        StepStraight,
    }
}

table! {
    struct FeedingSettings {
        /// Whether it takes its food whole and at once, instead of killing and then standing to bite.
        swallows: bool = false,
        /// The food that it gains from each thing that it swallows. By default, what that thing held.
        meal: Option<Points> = None,
        /// What it takes, when hungry, of the food that comes within its reach as it moves, without seeking it.
        in_passing: InPassing = InPassing::Nothing,
        /// How long it keeps to the food that it has picked.
        pursuit: Pursuit = Pursuit::UntilGone,
        /// When its food is gone before it is full, it takes other food within this share of its sight.
        second_helping: Share = Share(1.0 / 3.0),
        /// The health that it takes from prey that has health: per unit of time within reach, or with each strike if
        /// `actions.attack` has a `duration`.
        damage: Points = Points(10.0),
    }
}

choice! {
    enum InPassing for ecotone_engine::InPassing {
        /// Nothing.
        Nothing,
        /// The field under it, or else the nearest thing.
        One,
        /// Everything.
        All,
    }
}

choice! {
    enum Pursuit for ecotone_engine::Pursuit {
        /// Until it is gone, however far the chase leads.
        UntilGone,
        /// While any food is in view.
        WhileAnyInView,
        /// Until other food in view is nearer, and it is not in the middle of a turn.
        Nearest,
    }
}

table! {
    struct ActionsSettings {
        /// A step on land, or a unit of time of gliding there. Without it the species cannot enter land.
        walk: Switch<ActionSettings> = Switch(Some(ActionSettings::default())),
        /// The same in water. Without it the species cannot enter water.
        swim: Switch<ActionSettings> = Switch(None),
        /// A strike, as an act of its own for which it stands still. Without it, it strikes on the run.
        attack: Switch<ActionSettings> = Switch(None),
        /// A gulp, or a unit of time of biting.
        eat: ActionSettings = ActionSettings::default(),
        /// Giving birth, or dividing.
        breed: ActionSettings = ActionSettings::default(),
    }
}

table! {
    struct ActionSettings {
        /// The food that it costs each time.
        cost: Points = Points(0.0),
        /// The time from its start until the animal can act again. By default it causes no delay.
        duration: Option<Time> = None,
        /// The least and greatest distance at which it attacks, eats or places its young. By default it attacks
        /// and eats within `hunger.reach`.
        range: Option<Pair<Distance>> = None,
    }
}

table! {
    struct HealthSettings {
        /// Its full health. It dies below 0.
        capacity: Points = Points(100.0),
        /// Health regained per unit of time.
        healing: Rate = Rate::own(0.0),
        /// Health lost per unit of time outside its habitat.
        exposure: Rate = Rate::own(0.0),
    }
}

/// The order is that of the numbers that genes add to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SightShape {
    /// 0: a disc.
    Disc,
    /// 1: a square.
    Square,
    /// 2: a diamond.
    Diamond,
    /// 3: its own row and column of cells, and those beside them.
    Cross,
}
