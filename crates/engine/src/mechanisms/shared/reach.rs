//! Where an animal can get to, and what it has come near.

use glam::Vec2;

use crate::core::RowSet;
use crate::model::{Gait, Model, Trait, Turns};
use crate::space::{Ground, Habitat, Space, closest_approach};
use crate::state::{Animals, Individual};

#[inline(always)]
fn keeps_home(home: &Habitat, me: Individual, position: Vec2) -> bool {
    me.species.home.is_some() && me.get(Trait::Caution) >= 0.5 && home.is_open(position)
}

/// The ground that an animal keeps to: its home if it is cautious and at home, else its whole range.
#[inline(always)]
pub(crate) fn habitat_of<'a>(ground: &'a Ground, me: Individual, kind: usize, position: Vec2) -> &'a Habitat {
    if keeps_home(ground.home(kind), me, position) { ground.home(kind) } else { ground.range(kind) }
}

/// Those of a set who [keep to their home](habitat_of). `positions` are the block's.
#[inline(always)]
pub(crate) fn keeping_home(
    ground: &Ground,
    first: Individual,
    kind: usize,
    positions: &[Vec2],
    set: RowSet,
) -> RowSet {
    if first.species.home.is_none() {
        return RowSet::NONE;
    }
    set.those(|at| keeps_home(ground.home(kind), first.at(at), positions[at]))
}

/// Those of a set who pass a test of their own habitat, given those who keep to their home.
#[inline(always)]
pub(crate) fn in_own_habitat(
    ground: &Ground,
    kind: usize,
    set: RowSet,
    at_home: RowSet,
    test: impl Fn(&Habitat, RowSet) -> RowSet,
) -> RowSet {
    let mut passed = RowSet::NONE;
    for (habitat, set) in [(ground.range(kind), set - at_home), (ground.home(kind), set & at_home)] {
        if !set.is_empty() {
            passed |= test(habitat, set);
        }
    }
    passed
}

/// The length of one tick's move, for each of a block.
#[inline(always)]
pub(crate) fn strides<'a>(
    ground: &Ground,
    first: Individual<'a>,
    rows: usize,
) -> impl Fn(usize) -> f32 + use<'a> {
    let cell = (first.species.movement.gait != Gait::Glide).then_some(ground.terrain.cell);
    let speeds = first.block(Trait::Speed, rows);
    move |at| cell.unwrap_or(speeds[at])
}

/// Where an animal is, and its latest move if it moves while others do. With other turns it stands still during theirs.
#[inline]
pub(crate) fn as_target(model: &Model, animals: &Animals, row: usize) -> [Vec2; 2] {
    [animals.position[row], if model.turns == Turns::Together { animals.step[row] } else { Vec2::ZERO }]
}

/// The least distance during this round's walk between an animal and a target, given by its position and its move.
#[inline]
pub(crate) fn least_distance(
    space: Space,
    animals: &Animals,
    row: usize,
    [position, step]: [Vec2; 2],
) -> f32 {
    closest_approach(space.offset(animals.position[row], position), step - animals.step[row])
}
