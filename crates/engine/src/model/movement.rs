//! Ways of moving: gliding at full speed, or stepping from cell to cell.

use glam::{IVec2, Vec2, ivec2};

use crate::space::{Habitat, SIDES};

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
    /// When it jitters and glides, the ticks for which it keeps to one direction.
    pub jitter_leg: f32,
    /// Whether it stays where it is when a current or a flood comes.
    pub is_rooted: bool,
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
        if self == Self::StepStraight { &SIDES } else { &COMPASS }
    }

    /// Where one who has come to a point stands: there or, if it steps, at the centre of that cell.
    #[inline]
    pub(crate) fn spot_at(self, habitat: &Habitat, point: Vec2) -> Vec2 {
        if self == Self::Glide { point } else { habitat.centred(point) }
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
