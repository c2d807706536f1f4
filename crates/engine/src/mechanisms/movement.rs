//! Moving along the route: gliding at full speed, or stepping from cell to cell. Nobody ends on a blocked cell.

use std::mem::take;

use glam::{IVec2, Vec2, ivec2};

use crate::animals::Place;
use crate::chunks::for_squads;
use crate::claims::Claim;
use crate::ground::Ground;
use crate::ground::habitat::Habitat;
use crate::ground::occupancy::Occupancy;
use crate::ground::route::Leg;
use crate::mechanisms::actions;
use crate::mechanisms::mind::{Activity, Focus, Memory, Mind};
use crate::random::{Dice, Draws, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
use crate::squad::{PerRow, SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};

/// The steps to the eight neighbours of a cell, clockwise from north.
pub(crate) const COMPASS: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// A goal that is nearer than this gives no heading.
const MIN_LENGTH: f32 = 1e-6;

/// How a species moves.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    /// Freely, or on the lattice of cells.
    pub gait: Gait,
    /// When coasting, the distance from a wall at which it begins to turn.
    pub wall_margin: f32,
    /// Its turn in each tick is then uniform between these, in radians.
    pub wall_turn: [f32; 2],
    /// When it jitters and glides, the ticks for which it keeps to one direction.
    pub jitter_leg: f32,
}

/// A way of moving. One who steps takes at most one step in a tick, and at a speed under one cell a tick takes
/// it with that probability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// In any direction.
    Glide,
    /// To one of the eight neighbouring cells.
    Step,
    /// To one of the four that share a side.
    StepStraight,
}

impl Gait {
    #[inline(always)]
    pub(crate) fn steps(self) -> &'static [IVec2] {
        if self == Self::StepStraight { &crate::ground::habitat::SIDES } else { &COMPASS }
    }

    /// The step that is closest to a direction.
    #[inline(always)]
    pub(crate) fn nearest_step(self, direction: Vec2) -> IVec2 {
        // The tangent of half the angle between steps.
        let slope = if self == Self::StepStraight { 1.0 } else { 0.414_213_57 };
        let sign = |value: f32| if value.is_sign_negative() { -1 } else { 1 };
        let (size, sign) = (direction.abs(), ivec2(sign(direction.x), sign(direction.y)));
        ivec2(sign.x * i32::from(size.x >= slope * size.y), sign.y * i32::from(size.y > slope * size.x))
    }

    /// The centre of the cell that a step leads to, if that is open.
    #[inline(always)]
    pub(crate) fn neighbour(self, habitat: &Habitat, from: Vec2, step: IVec2) -> Option<Vec2> {
        let (start, cells) = (habitat.cell_of(from), habitat.grid.cells);
        let mut cell = start + step;
        if !habitat.grid.contains(cell) {
            cell = habitat.space.wraps.then(|| cell.rem_euclid(cells))?;
        }
        Some(habitat.centre_of(cell)).filter(|&to| habitat.connects(from, to))
    }
}

/// The ground that an animal keeps to: its home if it is cautious and at home, else its whole range.
#[inline(always)]
pub(crate) fn habitat_of<'a>(ground: &'a Ground, me: Individual, kind: usize, position: Vec2) -> &'a Habitat {
    let keeps_home =
        me.species.home.is_some() && me.get(Trait::Caution) >= 0.5 && ground.home(kind).is_open(position);
    if keeps_home { ground.home(kind) } else { ground.range(kind) }
}

pub(crate) fn walk(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, scratch, indexes, .. } = simulation;
    let dice = world.dice(Purpose::Step);
    for (kind, rows) in round.parts.iter().filter(|(kind, _)| !model.species[*kind].mind.is_empty()).cloned()
    {
        let (species, animals) = (&model.species[kind], &mut world.animals[kind]);
        let (first, pays_for_moves) = (animals.position[rows.start], species.actions.has_priced_moves());
        let mut taken = (
            (take(&mut animals.focus), take(&mut animals.memory)),
            (take(&mut animals.position), take(&mut animals.heading), take(&mut animals.step)),
        );
        let ((focuses, memories), (positions, headings, steps)) = &mut taken;
        let columns = (
            (&mut focuses[..], &mut memories[..]),
            (&mut positions[..], (&mut headings[..], &mut steps[..])),
        );
        let outboxes = for_squads(
            rows.clone(),
            columns,
            &mut scratch.steps,
            #[inline(always)]
            |row, rows, ((focuses, memories), (positions, (headings, steps))), stepped| {
                let (focuses, memories) = (&mut focuses[..rows], &mut memories[..rows]);
                let (positions, headings, steps) =
                    (&mut positions[..rows], &mut headings[..rows], &mut steps[..rows]);
                let first = world.individual(model, Place::new(kind, row));
                let acting = round.members(first.animals, &first.animals.flags[row..][..rows], row);
                let mut walkers =
                    Walkers { ground, kind, first, focuses, memories, positions, headings, steps };
                let moving = walkers.walk(acting, &world.occupancy, dice);
                if pays_for_moves || model.one_per_cell {
                    for at in moving.those(|at| steps[at] != Vec2::ZERO) {
                        if pays_for_moves {
                            let price = species.actions.of_move(ground, positions[at]);
                            memories[at].busy_until = price.end(first.other(row + at));
                        }
                        stepped.extend(model.one_per_cell.then_some(row + at));
                    }
                }
            },
        );
        let animals = &mut world.animals[kind];
        ((animals.focus, animals.memory), (animals.position, animals.heading, animals.step)) = taken;

        // A step to a cell is only a claim on it so far.
        for row in outboxes.iter_mut().flat_map(|stepped| stepped.drain(..)) {
            let end = animals.position[row];
            let start = ground.cell_at(ground.space.wrap(end - take(&mut animals.step[row])));
            animals.position[row] = ground.centre_of(start);
            let target = Place::new(0, world.occupancy.cell_at(end));
            scratch.claims.add(Claim {
                target,
                rank: dice.rank(animals.id[row]),
                claimant: Place::new(kind, row),
                amount: 1,
            });
        }
        if rows.len() == 1 {
            indexes.relocate(Place::new(kind, rows.start), first, animals.position[rows.start]);
        } else {
            indexes.animals[kind].invalidate();
        }
    }
    for &Claim { target, claimant, .. } in scratch.claims.settle(|_| 1).iter() {
        let (animals, to) = (&mut world.animals[claimant.kind()], ground.centre_of(target.row()));
        let from = std::mem::replace(&mut animals.position[claimant.row()], to);
        animals.step[claimant.row()] = ground.space.offset(from, to);
        world.occupancy.set_taken(from, false);
        world.occupancy.set_taken(to, true);
        indexes.relocate(claimant, from, to);
    }
}

/// The share of a whole move that an animal has just made. One who glides may have got to its goal early in the tick.
#[inline]
pub(crate) fn share_of_move(me: Individual) -> f64 {
    if me.species.movement.gait != Gait::Glide || me.animals.focus[me.row].activity == Activity::Jittering {
        return 1.0;
    }
    let share = me.animals.step[me.row].length() / me.get(Trait::Speed);
    // A step is a difference of positions, and so has their rounding in it.
    if share < 0.99 { share.into() } else { 1.0 }
}

/// The length of one tick's move, for each of a squad.
#[inline(always)]
pub(crate) fn strides<'a>(
    ground: &Ground,
    first: Individual<'a>,
    rows: usize,
) -> impl Fn(usize) -> f32 + use<'a> {
    let cell = (first.species.movement.gait != Gait::Glide).then_some(ground.terrain.cell);
    let speeds = first.squad(Trait::Speed, rows);
    move |at| cell.unwrap_or(speeds[at])
}

/// One squad, while it walks.
struct Walkers<'a> {
    ground: &'a Ground,
    kind: usize,
    first: Individual<'a>,
    focuses: &'a mut [Focus],
    memories: &'a mut [Memory],
    positions: &'a mut [Vec2],
    headings: &'a mut [Vec2],
    steps: &'a mut [Vec2],
}

impl Walkers<'_> {
    /// Returns those who have tried to move.
    #[inline(always)]
    fn walk(&mut self, acting: Set, occupancy: &Occupancy, dice: Dice) -> Set {
        let (first, gait) = (self.first, self.first.species.movement.gait);
        let (mut moving, mut plain, mut ends) = (Set::NONE, Set::NONE, [Vec2::ZERO; SQUAD_ROWS]);
        for (at, (focus, end)) in self.focuses.iter().zip(&mut ends).enumerate() {
            moving.add_if(at, focus.activity.is_moving());
            plain.add_if(at, focus.leg.is_known() & (focus.turning == 0));
            *end = focus.leg.end();
        }
        let moving = actions::free(first, acting & moving, self.memories);
        (acting - moving).for_each(|at| self.steps[at] = Vec2::ZERO);

        let is_simple = first.species.home.is_none() && !self.ground.space.wraps && !occupancy.is_exclusive();
        let done = if is_simple { self.walk_straight(moving & plain, &mut ends) } else { Set::NONE };
        for at in moving - done {
            let (me, start, heading) =
                (first.other(first.row + at), self.positions[at], &mut self.headings[at]);
            let habitat = habitat_of(self.ground, me, self.kind, start);
            let mind = &mut Mind { focus: &mut self.focuses[at], memory: &mut self.memories[at] };
            let end = match gait {
                Gait::Glide => glide(habitat, mind, me.get(Trait::Speed), start, heading),
                _ => step(habitat, occupancy, me, mind, start, heading, dice),
            };
            (self.positions[at], self.steps[at]) = (end, habitat.space.offset(start, end));
        }
        moving
    }

    /// Moves, with vector instructions, those who take a whole stride straight towards the end of their leg and meet
    /// nothing. Returns them. [`glide`] and [`step`] would move them just the same.
    #[inline(always)]
    fn walk_straight(&mut self, set: Set, ends: &mut PerRow<Vec2>) -> Set {
        let (habitat, gait, starts) =
            (self.ground.range(self.kind), self.first.species.movement.gait, &*self.positions);
        let (speeds, mut headings) = (self.first.squad(Trait::Speed, starts.len()), [Vec2::ZERO; SQUAD_ROWS]);
        let (grid, cell, mut is_whole) = (habitat.grid, habitat.cell, [false; SQUAD_ROWS]);
        let walks = ends.iter_mut().zip(&mut headings).zip(&mut is_whole).zip(starts.iter().zip(speeds));
        if gait == Gait::Glide {
            for (((end, heading), is_whole), (&start, &speed)) in walks {
                let length = (*end - start).length();
                (*heading, *is_whole) = ((*end - start) / length, (length > speed) & (length > MIN_LENGTH));
                *end = start + *heading * speed;
            }
        } else {
            for (((end, heading), is_whole), (&start, &speed)) in walks {
                let from = grid.cell_of(start);
                (*heading, *is_whole) = (
                    (*end - start).normalize(),
                    (speed >= cell) & (grid.number_at(*end) != grid.number(from)),
                );
                *end = ((from + gait.nearest_step(*heading)).as_vec2() + 0.5) * cell;
            }
        }
        let done = habitat.admitting(set & Set::of(&is_whole, |&is_whole| is_whole), starts, ends);
        let rows = starts.len();
        let (positions, own_headings, steps) =
            (&mut self.positions[..rows], &mut self.headings[..rows], &mut self.steps[..rows]);
        for at in done {
            (steps[at], positions[at], own_headings[at]) = (ends[at] - positions[at], ends[at], headings[at]);
        }
        done
    }
}

/// Moves along the route by up to `distance`. Returns where it ends.
#[inline]
fn glide(
    habitat: &Habitat,
    mind: &mut Mind,
    mut distance: f32,
    mut position: Vec2,
    heading: &mut Vec2,
) -> Vec2 {
    if mind.focus.turning > 0
        && let Some(end) = curve(habitat, mind, distance, position, heading)
    {
        return end;
    }
    while mind.focus.leg.is_known() {
        let point = mind.focus.leg.end();
        let offset = habitat.space.offset(position, point);
        let length = offset.length();
        if length > MIN_LENGTH {
            *heading = offset / length;
        }
        let next =
            if length <= distance { point } else { habitat.space.wrap(position + *heading * distance) };
        if !habitat.admits(position, next) {
            // Rounding put a line that grazes a corner inside it. A step towards the cell's centre clears it.
            mind.lose_way();
            return position
                + (habitat.centre_of(habitat.cell_of(position)) - position).clamp_length_max(distance);
        }
        position = next;
        if length > distance || !mind.focus.leg.has_turns() {
            break;
        }
        distance -= length;
        mind.pass_turn();
    }
    position
}

/// One tick of a smooth turn: straight on in the first, and then equal shares of the angle.
fn curve(
    habitat: &Habitat,
    mind: &mut Mind,
    distance: f32,
    position: Vec2,
    heading: &mut Vec2,
) -> Option<Vec2> {
    let left = mind.focus.turning;
    mind.focus.turning -= 1;
    let wanted = habitat.space.offset(position, mind.focus.leg.is_known().then(|| mind.focus.leg.end())?);
    let angle = libm::atan2f(heading.perp_dot(wanted), heading.dot(wanted));
    let (sine, cosine) =
        libm::sincosf(if left == mind.memory.turn_length { 0.0 } else { angle / (f32::from(left) + 1.0) });
    let turned = Vec2::new(cosine, sine).rotate(*heading).normalize();
    let end = position + turned * distance;
    habitat
        .is_clear(position, end)
        .then(|| {
            *heading = turned;
            if habitat.has_obstacles() {
                mind.lose_way();
            }
            habitat.space.wrap(end)
        })
        .filter(|&end| habitat.admits(position, end))
}

/// Takes the open, free step that leads most nearly along the route. Returns where it ends.
#[inline]
fn step(
    habitat: &Habitat,
    occupancy: &Occupancy,
    me: Individual,
    mind: &mut Mind,
    from: Vec2,
    heading: &mut Vec2,
    dice: Dice,
) -> Vec2 {
    let gait = me.species.movement.gait;
    let speed = me.get(Trait::Speed);
    if speed < habitat.cell && !dice.draws(me.id()).chance(speed / habitat.cell) {
        return from;
    }
    let is_here = |leg: Leg| habitat.cell_of(leg.end()) == habitat.cell_of(from);
    while mind.focus.leg.has_turns() && is_here(mind.focus.leg) {
        mind.pass_turn();
    }
    if !mind.focus.leg.is_known() || is_here(mind.focus.leg) {
        return from;
    }
    let point = mind.focus.leg.end();
    let wanted = habitat.space.offset(from, point).normalize();
    if let Some(to) =
        gait.neighbour(habitat, from, gait.nearest_step(wanted)).filter(|&to| occupancy.is_free(to))
    {
        *heading = wanted;
        return to;
    }
    if matches!(mind.focus.activity, Activity::Playing | Activity::Jittering) {
        return from;
    }

    sidestep(habitat, occupancy, gait, mind, [from, wanted], heading, dice.draws(me.id()))
}

/// Goes round whatever is in the way.
fn sidestep(
    habitat: &Habitat,
    occupancy: &Occupancy,
    gait: Gait,
    mind: &mut Mind,
    [from, wanted]: [Vec2; 2],
    heading: &mut Vec2,
    mut draws: Draws,
) -> Vec2 {
    mind.lose_way();
    let try_step = |step: IVec2| gait.neighbour(habitat, from, step).filter(|&to| occupancy.is_free(to));
    let alignment = |step: IVec2| step.as_vec2().normalize().dot(wanted);
    let sidesteps = gait.steps().iter().filter(|&&step| alignment(step) > -0.01);
    let best = sidesteps
        .filter_map(|&step| Some((alignment(step) + draws.unit() * 0.5, try_step(step)?)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match best {
        Some((_, to)) => {
            *heading = habitat.space.offset(from, to).normalize_or(wanted);
            to
        }
        None => {
            // Hemmed in, it looks another way and thinks again.
            *heading = draws.direction();
            mind.focus.finish();
            from
        }
    }
}
