//! Fleeing: away from the nearest enemy, with some zigzag, for as long as one is in sight.

use glam::Vec2;

use crate::core::{BLOCK_ROWS, Draws, LANES, PerRow, RowSet, in_discs, unit_or, veer};
use crate::mechanisms::shared::{Attempt, Deciders, Senses, reach};
use crate::model::{Behaviour, Species, Trait};
use crate::space::{NearestGrid, Route, Sightings, Space};
use crate::state::{Activity, Animals, Focus};

/// The share of its sight that a fleeing animal wants clear ahead.
const LOOK_AHEAD: f32 = 0.25;

/// A turn of 30 degrees, as a cosine and a sine.
const SWERVE: Vec2 = Vec2::new(0.866_025_4, 0.5);

/// Puts a species' enemies in the grid, if so many are about to look for them that it is worth the work.
pub(super) fn map_enemies<'a>(
    grid: &'a mut NearestGrid,
    species: &Species,
    kind: usize,
    watchers: usize,
    space: Space,
    animals: &[Animals],
) -> Option<&'a NearestGrid> {
    let enemies = species.enemies.iter().map(|&enemy| &animals[enemy]);
    let is_useful = watchers > enemies.clone().map(Animals::rows).sum::<usize>().max(1)
        && !species.enemies.is_empty()
        && !species.enemies.contains(&kind)
        && !enemies.clone().any(|own| Senses::may_overlook(&animals[kind].individuals, own))
        && species.has_rule_to(Behaviour::Flee);
    is_useful.then(|| {
        let points = enemies.flat_map(|enemies| enemies.living_rows().map(|row| enemies.position[row]));
        grid.rebuild(space, Senses::longest_view(&animals[kind].individuals), points);
        &*grid
    })
}

#[inline(always)]
pub(super) fn flee(
    block: &mut Deciders,
    attempt: Attempt,
    set: RowSet,
    enemies: Option<&NearestGrid>,
) -> RowSet {
    if block.first.species.enemies.is_empty() {
        return RowSet::NONE;
    }
    let mut offsets = [Vec2::X; BLOCK_ROWS];
    let afraid = look_out(block, set, enemies, &mut offsets);
    if !afraid.is_empty() {
        block.take_up(attempt, afraid);
        run(block, afraid, &offsets);
    }
    afraid
}

/// Those of a set who see an enemy, and for each the offset to the nearest.
#[inline(always)]
fn look_out(
    block: &Deciders,
    set: RowSet,
    enemies: Option<&NearestGrid>,
    offsets: &mut PerRow<Vec2>,
) -> RowSet {
    let (mut afraid, mut unsure) = (RowSet::NONE, set);
    if let Some(enemies) = enemies {
        let (mut corners, is_limited) = ([0.0; BLOCK_ROWS], Senses::is_view_limited(block.first.all));
        let radii = if is_limited {
            for at in set {
                corners[at] = block.senses(at).radius();
            }
            &corners[..block.rows()]
        } else {
            block.first.block(Trait::Sight, block.rows())
        };
        Sightings { seeing: afraid, unsure } =
            enemies.search(set, block.part_of(&block.animals.position), radii, offsets);
        if is_limited {
            // Where the nearest is out of view, a farther one may be in it.
            let hidden = afraid.those(
                #[inline(always)]
                |at| !block.senses(at).is_facing(offsets[at]),
            );
            (afraid, unsure) = (afraid - hidden, unsure | hidden);
        }
    }
    for at in unsure {
        if let Some(offset) = nearest_enemy(&block.senses(at)) {
            offsets[at] = offset;
            afraid |= RowSet::only(at);
        }
    }
    afraid
}

/// Sets the afraid running, given the offsets to their enemies.
#[inline(always)]
pub(super) fn run(block: &mut Deciders, afraid: RowSet, offsets: &PerRow<Vec2>) {
    let Deciders { scene, kind, first, animals, .. } = *block;
    let rows = block.rows();
    let (ids, positions) = (first.part_of(&first.all.id, rows), first.part_of(&animals.position, rows));
    let (ground, space, strides) =
        (scene.ground, scene.ground.space, reach::strides(scene.ground, first, rows));

    // A swerve is run to its end. Redrawing it in every tick would leave the animal dithering at the obstacle.
    let swerving = afraid.those(|at| block.focuses[at].activity == Activity::Swerving);
    let set = afraid
        - swerving.those(|at| {
            let leg = block.focuses[at].leg;
            leg.is_known() & !space.is_within(positions[at], leg.end(), strides(at))
        });

    // The runners move up to the front of these lists, so that vector instructions waste no work on the rest.
    let (sights, zigzags) = (first.block(Trait::Sight, rows), first.block(Trait::Zigzag, rows));
    let [mut starts, mut aways, mut goals] = [[Vec2::X; BLOCK_ROWS]; 3];
    let ([mut fars, mut turns], mut places, mut draws) =
        ([[0.0; BLOCK_ROWS]; 2], [0; BLOCK_ROWS], [Draws::default(); BLOCK_ROWS]);
    for (runner, at) in (0..BLOCK_ROWS).zip(set) {
        (places[runner], starts[runner], aways[runner], turns[runner]) =
            (at as u8, positions[at], offsets[at], zigzags[at]);
        (fars[runner], draws[runner]) =
            ((sights[at] * LOOK_AHEAD).max(strides(at)), scene.steering.draws(ids[at]));
    }
    let (runners, lanes) = (RowSet::first(set.len()), set.len().next_multiple_of(LANES));
    in_discs(&mut draws[..set.len()], &mut goals);
    // Loops of a fixed length leave no remainder to scalar instructions.
    for group in 0..lanes / LANES {
        let group = group % (BLOCK_ROWS / LANES) * LANES;
        for runner in group..group + LANES {
            aways[runner] = veer(-unit_or(aways[runner], Vec2::ZERO), goals[runner], turns[runner]);
            fars[runner] = space.shorten(fars[runner]);
            goals[runner] = starts[runner] + aways[runner] * fars[runner];
        }
    }

    let at_home = reach::keeping_home(ground, first, kind, positions, set);
    let at_home =
        if at_home.is_empty() { at_home } else { runners.those(|runner| at_home.has(places[runner].into())) };
    let clear = reach::in_own_habitat(
        ground,
        kind,
        runners,
        at_home,
        #[inline(always)]
        |habitat, runners| habitat.plainly_clear(runners, &starts[..lanes], &goals),
    );
    clear.for_each(|runner| {
        block.focuses[usize::from(places[runner])].go_straight(Activity::Fleeing, goals[runner])
    });
    for runner in runners - clear {
        let at = usize::from(places[runner]);
        run_or_swerve(&block.senses(at), &mut block.focuses[at], aways[runner], fars[runner]);
    }
}

fn nearest_enemy(senses: &Senses) -> Option<Vec2> {
    let mut nearest = senses.search(1.0);
    senses.look_for_animals(&senses.me.species.enemies, &mut nearest, |_| true);
    nearest.found.map(|(_, enemy)| senses.offset_to(enemy))
}

fn run_or_swerve(senses: &Senses, focus: &mut Focus, away: Vec2, far: f32) {
    if let Some(route) = senses.dash(away * far) {
        return focus.go_straight(Activity::Fleeing, route.leg.end());
    }
    // The first draws went into the zigzag.
    let mut draws = senses.steering_draws();
    draws.in_disc();
    match swerve(senses, draws.coin(), away, far) {
        Some(route) => focus.go_straight(Activity::Swerving, route.leg.end()),
        None => focus.activity = Activity::Idle,
    }
}

/// The clear way that turns least from a direction: so far if it can be, and else a stride. A coin picks the side to try first.
pub(super) fn swerve(senses: &Senses, coin: bool, direction: Vec2, far: f32) -> Option<Route> {
    let first = if coin { SWERVE } else { SWERVE * Vec2::new(1.0, -1.0) };
    for distance in [far, senses.stride().min(senses.habitat.cell)] {
        let mut turn = Vec2::X;
        for _ in 0..6 {
            turn = turn.rotate(first);
            for turn in [turn, turn * Vec2::new(1.0, -1.0)] {
                if let Some(route) = senses.dash(turn.rotate(direction) * distance) {
                    return Some(route);
                }
            }
        }
    }
    None
}
