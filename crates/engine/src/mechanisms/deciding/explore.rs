//! Exploring: a correlated walk from goal to goal, each one sight radius ahead. One who has a leader takes its
//! heading from that, and goes back to a leader who is out of sight.

use glam::Vec2;

use crate::core::{Draws, RowSet};
use crate::mechanisms::shared::{Attempt, Deciders, Intents, Outcome, Senses, reach};
use crate::model::Trait;
use crate::space::{Route, Space};
use crate::state::{Activity, Focus, Mind};

/// Random points in sight to try when the way ahead is barred.
const ATTEMPTS: usize = 30;

/// Random directions among which to look for the way home.
const HOMEWARD_ATTEMPTS: usize = 6;

/// A goal is not worth a route of more than this many times the distance at which it was picked.
const MAX_DETOUR: f32 = 2.0;

/// A follower looks for a way round to a leader within this many sight radii, and takes one up to that long.
const NEAR_LEADER: f32 = 3.0;
const MAX_WAY_BACK: f32 = 8.0;

#[inline(always)]
pub(super) fn explore(block: &mut Deciders, attempt: Attempt, set: RowSet) -> RowSet {
    let settled = if attempt.is_new { RowSet::NONE } else { on_their_way(block, set) };
    settled | block.one_by_one(attempt, set - settled, go_on_or_set_out)
}

/// Those of a set of explorers who have nothing to decide.
#[inline(always)]
fn on_their_way(block: &Deciders, set: RowSet) -> RowSet {
    let (ground, positions) = (block.scene.ground, block.part_of(&block.animals.position));
    let strides = reach::strides(ground, block.first, block.rows());
    set.those(
        #[inline(always)]
        |at| {
            let focus = &block.focuses[at];
            focus.leg.is_known()
                & (focus.activity != Activity::Regrouping)
                & !has_arrived(ground.space, focus, positions[at], strides(at))
        },
    )
}

#[inline(always)]
fn has_arrived(space: Space, focus: &Focus, position: Vec2, stride: f32) -> bool {
    (focus.activity == Activity::Idle)
        | (!focus.leg.has_turns() & space.is_within(position, focus.leg.end(), stride))
}

#[inline(always)]
fn go_on_or_set_out(senses: &Senses, mind: &mut Mind, _: &mut Intents) -> Outcome {
    let leader =
        senses.animals.leader.get(senses.me.row).map(|&row| row as usize).filter(|&row| row != senses.me.row);
    let has_regrouped = mind.focus.activity == Activity::Regrouping
        && leader.is_none_or(|leader| is_in_sight(senses, leader));
    let is_done =
        has_regrouped || has_arrived(senses.habitat.space, mind.focus, senses.position, senses.stride());
    if !is_done && mind.keep_going(senses, mind.focus.activity) == Outcome::Acts {
        return Outcome::Acts;
    }
    set_out(senses, mind, leader)
}

#[inline(always)]
fn is_in_sight(senses: &Senses, row: usize) -> bool {
    senses.is_within(senses.animals.position[row], senses.sight())
}

fn set_out(senses: &Senses, mind: &mut Mind, leader: Option<usize>) -> Outcome {
    // Two ticks' walk at least, so that an animal that sees less far than it steps keeps its speed.
    // But no more than half the world, or one with a long tick would find no goal and stand still.
    let walk = (2.0 * senses.stride()).min(senses.habitat.space.size.max_element() / 2.0);
    let distance = senses.habitat.space.shorten(senses.sight().max(walk));
    let animals = senses.animals;
    let (activity, model) = match leader {
        Some(leader) if is_in_sight(senses, leader) => (Activity::Following, leader),
        Some(leader) => {
            let route = route_back(senses, animals.position[leader], distance);
            if route.is_some() {
                return mind.go(Activity::Regrouping, route);
            }
            (Activity::Exploring, senses.me.row)
        }
        None => (Activity::Exploring, senses.me.row),
    };
    match pick_goal(senses, animals.heading[model], distance) {
        Some(route) => mind.go(activity, Some(route)),
        None => mind.stay(Activity::Idle),
    }
}

/// One stretch straight towards the leader will usually do, and costs far less than the whole route. If that
/// is barred and the leader is far, the follower explores a stretch, which leads it along the obstacle.
fn route_back(senses: &Senses, leader: Vec2, distance: f32) -> Option<Route> {
    let habitat = senses.habitat;
    let stretch = senses.offset_to(leader).clamp_length_max(distance);
    route_near(senses, stretch, habitat.cell, distance).or_else(|| {
        let is_near = senses.is_within(leader, NEAR_LEADER * distance);
        is_near.then(|| Route::plan(habitat, senses.position, leader, MAX_WAY_BACK * distance))?
    })
}

fn pick_goal(senses: &Senses, heading: Vec2, distance: f32) -> Option<Route> {
    let mut draws = senses.steering_draws();
    let ahead = draws.veer(heading, senses.me.get(Trait::Wander)) * distance;
    let ahead = turn_homeward(senses, ahead, distance, &mut draws);
    route_near(senses, ahead, distance / 2.0, distance)
        .or_else(|| (0..ATTEMPTS).find_map(|_| route_near(senses, draws.in_disc() * distance, 0.0, distance)))
}

/// If the point ahead is not at home, may swap it for the most homely of a few others.
fn turn_homeward(senses: &Senses, ahead: Vec2, distance: f32, draws: &mut Draws) -> Vec2 {
    let (me, home) = (senses.me, senses.scene.ground.home(senses.kind));
    let homeliness =
        |offset: Vec2| home.clearance(home.cell_of(home.space.wrap(senses.position + offset))).min(1);
    let is_leaving = me.species.home.is_some() && homeliness(ahead) < 1;
    if !is_leaving || !(me.get(Trait::Caution) >= 0.5 || draws.chance(me.get(Trait::Homing))) {
        return ahead;
    }
    let others = (0..HOMEWARD_ATTEMPTS)
        .map(|_| draws.direction() * distance)
        .filter(|&offset| senses.can_reach(senses.position + offset));
    others.fold(ahead, |best, other| if homeliness(other) > homeliness(best) { other } else { best })
}

/// A route, of a length that suits `distance`, to ground within `tolerance` of the point at `offset`.
fn route_near(senses: &Senses, offset: Vec2, tolerance: f32, distance: f32) -> Option<Route> {
    let (habitat, position) = (senses.habitat, senses.position);
    let goal = habitat.snap(position, position + offset, tolerance)?;
    Route::plan(habitat, position, goal, distance * MAX_DETOUR + 2.0 * habitat.cell)
}
