//! Moving along the route: gliding at full speed, or stepping from cell to cell. Nobody ends on a blocked cell.

use std::mem::take;

use glam::{IVec2, Vec2, ivec2};

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::claims::Claim;
use crate::ground::Ground;
use crate::ground::habitat::Habitat;
use crate::ground::occupancy::Occupancy;
use crate::ground::route::Route;
use crate::mechanisms::mind::{Activity, Mind};
use crate::random::{Dice, Purpose};
use crate::rounds::Round;
use crate::simulation::Simulation;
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

/// How a species moves.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    /// Freely, or on the lattice of cells.
    pub gait: Gait,
    /// When coasting, the distance from a wall at which it begins to turn.
    pub wall_margin: f32,
    /// Its turn in each tick is then uniform between these, in radians.
    pub wall_turn: [f32; 2],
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
    #[inline]
    pub(crate) fn steps(self) -> &'static [IVec2] {
        if self == Self::StepStraight { &crate::ground::habitat::SIDES } else { &COMPASS }
    }

    /// The step that is closest to a direction.
    #[inline]
    pub(crate) fn nearest_step(self, direction: Vec2) -> IVec2 {
        // The tangent of half the angle between steps.
        let slope = if self == Self::StepStraight { 1.0 } else { 0.414_213_57 };
        let (size, sign) = (direction.abs(), direction.signum().as_ivec2());
        ivec2(sign.x * i32::from(size.x >= slope * size.y), sign.y * i32::from(size.y > slope * size.x))
    }

    /// The centre of the cell that a step leads to, if that is open.
    #[inline]
    pub(crate) fn neighbour(self, habitat: &Habitat, from: Vec2, step: IVec2) -> Option<Vec2> {
        let cell = habitat.cell_of(from) + step;
        let cell = if habitat.space.wraps { cell.rem_euclid(habitat.cells) } else { cell };
        habitat.is_open_cell(cell).then(|| habitat.centre_of(cell)).filter(|&to| habitat.connects(from, to))
    }
}

/// The ground that an animal keeps to: its home if it is cautious and at home, else its whole range.
#[inline]
pub(crate) fn habitat_of<'a>(ground: &'a Ground, me: Individual, kind: usize, position: Vec2) -> &'a Habitat {
    let keeps_home =
        me.species.home.is_some() && me.get(Trait::Caution) >= 0.5 && ground.home(kind).is_open(position);
    if keeps_home { ground.home(kind) } else { ground.range(kind) }
}

pub(crate) fn walk(simulation: &mut Simulation, round: &Round) {
    let Simulation { model, ground, world, scratch, indexes, .. } = simulation;
    let (dice, tick) = (world.dice(Purpose::Step), world.tick);
    for (kind, rows) in round.parts.iter().filter(|(kind, _)| !model.species[*kind].mind.is_empty()).cloned()
    {
        let (species, animals) = (&model.species[kind], &mut world.animals[kind]);
        let (first, pays_for_moves) = (animals.position[rows.start], species.actions.has_priced_moves());
        let mut taken = (
            take(&mut animals.mind),
            take(&mut animals.position),
            take(&mut animals.heading),
            take(&mut animals.step),
        );
        let columns = ((&mut taken.0[..], &mut taken.1[..]), (&mut taken.2[..], &mut taken.3[..]));
        let outboxes = for_chunks(
            rows.clone(),
            columns,
            &mut scratch.steps,
            |rows, ((minds, positions), (headings, steps)), stepped| {
                stepped.clear();
                for (at, row) in rows.enumerate().filter(|&(_, row)| round.has(&world.animals[kind], row)) {
                    let (me, mind, start) =
                        (world.individual(model, Place::new(kind, row)), &mut minds[at], positions[at]);
                    steps[at] = Vec2::ZERO;
                    if !mind.activity.is_moving() || tick < mind.busy_until {
                        continue;
                    }
                    let (habitat, heading) = (habitat_of(ground, me, kind, start), &mut headings[at]);
                    positions[at] = match species.movement.gait {
                        Gait::Glide => glide(habitat, mind, me.get(Trait::Speed), start, heading),
                        _ => step(habitat, &world.occupancy, me, mind, start, heading, dice),
                    };
                    steps[at] = habitat.space.offset(start, positions[at]);
                    if positions[at] != start && pays_for_moves {
                        mind.busy_until = tick + species.actions.of_move(ground, positions[at]).duration;
                    }
                    if positions[at] != start && model.one_per_cell {
                        stepped.push((row, start));
                    }
                }
            },
        );
        let animals = &mut world.animals[kind];
        (animals.mind, animals.position, animals.heading, animals.step) = taken;

        // A step to a cell is only a claim on it so far.
        for &(row, start) in outboxes.iter().flatten() {
            let target =
                Place::new(0, world.occupancy.cell_at(std::mem::replace(&mut animals.position[row], start)));
            animals.step[row] = Vec2::ZERO;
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
    for &Claim { target, claimant, .. } in scratch.claims.settle(|_| 1) {
        let (animals, to) = (&mut world.animals[claimant.kind()], ground.centre_of(target.row()));
        let from = std::mem::replace(&mut animals.position[claimant.row()], to);
        animals.step[claimant.row()] = ground.space.offset(from, to);
        world.occupancy.set_taken(from, false);
        world.occupancy.set_taken(to, true);
        indexes.relocate(claimant, from, to);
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
    if mind.turning > 0
        && let Some(end) = curve(habitat, mind, distance, position, heading)
    {
        return end;
    }
    let (space, route) = (habitat.space, &mut mind.route);
    while let Some(point) = route.next_point() {
        let offset = space.offset(position, point);
        let length = offset.length();
        if length > 1e-6 {
            *heading = offset / length;
        }
        let next = if length <= distance { point } else { space.wrap(position + *heading * distance) };
        if !habitat.is_open(next) || !habitat.connects(position, next) {
            // Rounding put a line that grazes a corner inside it. A step towards the cell's centre clears it.
            route.lose_way();
            return position
                + (habitat.centre_of(habitat.cell_of(position)) - position).clamp_length_max(distance);
        }
        position = next;
        if length > distance || !route.has_turns() {
            break;
        }
        distance -= length;
        route.pass_turn();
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
    let left = mind.turning;
    mind.turning -= 1;
    let wanted = habitat.space.offset(position, mind.route.next_point()?);
    let angle = libm::atan2f(heading.perp_dot(wanted), heading.dot(wanted));
    let (sine, cosine) =
        libm::sincosf(if left == mind.turn_length { 0.0 } else { angle / (f32::from(left) + 1.0) });
    let turned = Vec2::new(cosine, sine).rotate(*heading).normalize();
    let end = position + turned * distance;
    habitat
        .is_clear(position, end)
        .then(|| {
            *heading = turned;
            if habitat.has_obstacles() {
                mind.route.lose_way();
            }
            habitat.space.wrap(end)
        })
        .filter(|&end| habitat.is_open(end) && habitat.connects(position, end))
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
    let (gait, route): (_, &mut Route) = (me.species.movement.gait, &mut mind.route);
    let speed = me.get(Trait::Speed) / habitat.cell;
    if speed < 1.0 && !dice.draws(me.id()).chance(speed) {
        return from;
    }
    while route.has_turns()
        && route.next_point().is_some_and(|turn| habitat.cell_of(turn) == habitat.cell_of(from))
    {
        route.pass_turn();
    }
    let Some(point) = route.next_point().filter(|&point| habitat.cell_of(point) != habitat.cell_of(from))
    else {
        return from;
    };
    let wanted = habitat.space.offset(from, point).normalize();
    let try_step = |step: IVec2| gait.neighbour(habitat, from, step).filter(|&to| occupancy.is_free(to));
    if let Some(to) = try_step(gait.nearest_step(wanted)) {
        *heading = wanted;
        return to;
    }
    if matches!(mind.activity, Activity::Playing | Activity::Jittering) {
        return from;
    }

    route.lose_way();
    let mut draws = dice.draws(me.id());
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
            mind.finish();
            from
        }
    }
}
