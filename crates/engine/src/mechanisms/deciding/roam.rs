//! Moving without a goal: playing a tape, jittering, and coasting.

use glam::{IVec2, Vec2};
use strum::VariantArray;

use crate::core::{BLOCK_ROWS, Cycle, RowSet};
use crate::mechanisms::shared::{Attempt, Deciders, Outcome, Senses, reach};
use crate::model::{COMPASS, Gait, Instruction, Movement, Side};
use crate::space::Route;
use crate::state::{Activity, Mind};

/// Random directions to try before a hemmed-in animal gives up for this tick.
const ATTEMPTS: usize = 64;

/// The way to the end of `ticks` of moving in a direction, if nothing is in the way.
#[inline]
fn advance(senses: &Senses, direction: Vec2, ticks: f32) -> Option<Route> {
    let (gait, habitat) = (senses.me.species.movement.gait, senses.habitat);
    if gait == Gait::Glide {
        return senses.dash(direction * habitat.space.shorten(senses.stride() * ticks));
    }
    let goal = gait.neighbour(habitat, senses.position, gait.nearest_step(direction))?;
    Some(Route::straight(goal))
}

#[inline(never)]
pub(super) fn play_tape(block: &mut Deciders, attempt: Attempt, set: RowSet, gene: usize) -> RowSet {
    let (first, pace) = (block.first, &block.first.species.mind[usize::from(attempt.rule)].pace);
    let paces = pace.as_ref().map_or([1.0; _], |pace| block.spans(pace, set));
    block.one_by_one(attempt, set, |senses, mind, _| {
        play(senses, mind, gene, paces[senses.me.row - first.row])
    })
}

/// Plays a tape in a loop, each instruction for `pace` ticks. Relative moves are measured from the way that the
/// animal faced when the rule began, so that a tape of "back" keeps on retreating.
fn play(senses: &Senses, mind: &mut Mind, gene: usize, pace: f32) -> Outcome {
    let played = mind.memory().ticks_in_rule - 1;
    // Without a shift of its own, the same instructions of a tape would always be the ones rounded up.
    let shift = if pace.fract() == 0.0 {
        0.0
    } else {
        senses.me.rounding(senses.me.tick.wrapping_sub(played)).unit() - 0.5
    };
    let starts = Cycle { every: pace.max(1.0).into(), offset: shift.into() };
    if !starts.includes(played) {
        return Outcome::Acts;
    }
    let number = starts.count_before(played);
    let ticks = ((starts.offset + (number + 1) as f64 * starts.every).round() - f64::from(played)) as f32;
    let me = senses.me;
    let tape = if me.species.evolution.has_effect() {
        &me.all.tapes[gene][me.row]
    } else {
        &me.all.standard_tapes[gene]
    };
    let point = |eighths: u8| COMPASS[usize::from(eighths)].as_vec2().normalize();
    let direction = match tape.get(number as usize % tape.len()) {
        Instruction::Compass(eighths) => point(eighths),
        // North is "ahead", and north is a quarter turn from the x axis.
        Instruction::Relative(eighths) => point(eighths).perp().rotate(mind.memory().facing),
        Instruction::Stay => return mind.stay(Activity::Pausing),
        Instruction::Random => point(senses.steering_draws().below(8) as u8),
    };
    if let Some(route) = advance(senses, direction, ticks) {
        return mind.go(Activity::Playing, Some(route));
    }
    let towards = |side: &Side| side.direction().dot(direction) > 0.3;
    let bits = |bits: u8, side: Side| bits | side.bit();
    let sides = || Side::VARIANTS.iter().copied().filter(towards);
    let barred = sides().filter(|side| advance(senses, side.direction(), ticks).is_none()).fold(0, bits);
    // If neither side alone is barred, it has met a corner.
    mind.focus.bumps = if barred == 0 { sides().fold(0, bits) } else { barred };
    mind.stay(Activity::Pausing)
}

/// Moves in a direction that is drawn evenly from those that are open: for each step, or for each leg of gliding.
#[inline(always)]
pub(super) fn jitter(block: &mut Deciders, attempt: Attempt, set: RowSet) -> RowSet {
    block.take_up(attempt, set);
    let sent = if block.first.species.movement.gait == Gait::Glide {
        RowSet::NONE
    } else {
        step_at_once(block, set)
    };
    sent | block.one_by_one(attempt, set - sent, |senses, mind, _| draw_until_open(senses, mind))
}

/// Sends off those of a set of jitterers whose first draw of a step is open. Returns them.
#[inline(always)]
fn step_at_once(block: &mut Deciders, set: RowSet) -> RowSet {
    let Deciders { scene, kind, first, animals, .. } = *block;
    let (ground, gait, rng) = (scene.ground, first.species.movement.gait, scene.steering);
    let (ids, positions) = (block.part_of(&first.all.id), block.part_of(&animals.position));
    let (mut steps, mut goals) = ([IVec2::ZERO; BLOCK_ROWS], [Vec2::ZERO; BLOCK_ROWS]);
    let (choices, draws) = (gait.steps(), rng.first_draws(set, ids));
    steps.iter_mut().zip(&draws[..ids.len()]).for_each(|(step, draw)| *step = draw.pick(choices));
    let (grid, cell) = (ground.grid, ground.terrain.cell);
    for ((goal, &step), &position) in goals.iter_mut().zip(&steps).zip(positions) {
        *goal = ((grid.cell_of(position) + step).as_vec2() + 0.5) * cell;
    }
    let open = reach::in_own_habitat(
        ground,
        kind,
        set,
        reach::keeping_home(ground, first, kind, positions, set),
        #[inline(always)]
        |habitat, set| habitat.admitting(set, positions, &goals),
    );
    open.for_each(|at| block.focuses[at].go_straight(Activity::Jittering, goals[at]));
    open
}

fn draw_until_open(senses: &Senses, mind: &mut Mind) -> Outcome {
    let (Movement { gait, jitter_leg, .. }, mut draws) =
        (senses.me.species.movement, senses.steering_draws());
    if gait == Gait::Glide
        && mind.focus.activity == Activity::Jittering
        && !Cycle::of(jitter_leg.into()).includes(senses.me.tick - 1)
        && let Some(route) = advance(senses, senses.heading(), 1.0)
    {
        return mind.go(Activity::Jittering, Some(route));
    }
    for _ in 0..ATTEMPTS {
        let route = match gait {
            // Several legs within a tick lead as far as the square root of their number.
            Gait::Glide => advance(senses, draws.direction(), jitter_leg.min(1.0).sqrt()),
            _ => {
                gait.neighbour(senses.habitat, senses.position, draws.pick(gait.steps())).map(Route::straight)
            }
        };
        if route.is_some() {
            return mind.go(Activity::Jittering, route);
        }
    }
    mind.stay(Activity::Idle)
}

/// Goes straight on. Near a wall it turns by a fixed angle in each tick, drawn once, until the way is clear.
pub(super) fn coast(senses: &Senses, mind: &mut Mind) -> Outcome {
    let (movement, heading) = (senses.me.species.movement, senses.heading());
    let is_far_clear = senses
        .habitat
        .is_clear(senses.position, senses.position + heading * (senses.stride() + movement.wall_margin));
    if let Some(route) = advance(senses, heading, 1.0).filter(|_| is_far_clear) {
        return mind.go(Activity::Coasting, Some(route));
    }
    if mind.focus.activity != Activity::Turning {
        let mut draws = senses.steering_draws();
        let (sine, cosine) = libm::sincosf(draws.between(movement.wall_turn));
        mind.memory().facing = Vec2::new(cosine, if draws.coin() { sine } else { -sine });
    }
    // Hard against the wall it turns as far as it must, since it can never stand inside one.
    let turn = mind.memory().facing;
    let headings = std::iter::successors(Some(heading), |heading| Some(turn.rotate(*heading).normalize()));
    let is_new = |heading: &Vec2| {
        movement.gait == Gait::Glide
            || movement.gait.nearest_step(*heading) != movement.gait.nearest_step(senses.heading())
    };
    match headings.skip(1).take(360).filter(is_new).find_map(|heading| advance(senses, heading, 1.0)) {
        Some(route) => mind.go(Activity::Turning, Some(route)),
        None => mind.stay(Activity::Idle),
    }
}
