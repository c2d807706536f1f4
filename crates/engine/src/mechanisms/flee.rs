//! Fleeing: away from the nearest enemy, with some zigzag, for as long as one is in sight.

use glam::Vec2;

use crate::animals::Place;
use crate::ground::Ground;
use crate::ground::lookout::Glances;
use crate::indexes::Indexes;
use crate::mechanisms::mind::{Activity, Behaviour, Focus};
use crate::mechanisms::movement;
use crate::mechanisms::senses::{Scene, Senses, has_full_view};
use crate::model::Species;
use crate::random::{Draws, in_discs, unit_or, veer};
use crate::squad::{PerRow, SQUAD_ROWS, Set};
use crate::traits::{Individual, Trait};
use crate::vector::LANES;
use crate::world::World;

/// The share of its sight that a fleeing animal wants clear ahead.
const LOOK_AHEAD: f32 = 0.25;

/// A turn of 30 degrees, as a cosine and a sine.
const SWERVE: Vec2 = Vec2::new(0.866_025_4, 0.5);

/// Posts the lookout on a species' enemies, if that can serve it and is worth the work. Returns whether it has.
pub(crate) fn post_lookout(
    species: &Species,
    kind: usize,
    watchers: usize,
    ground: &Ground,
    world: &World,
    indexes: &mut Indexes,
) -> bool {
    let enemies = species.enemies.iter().map(|&enemy| &world.animals[enemy]);
    let is_useful = watchers > enemies.clone().map(|enemies| enemies.rows()).sum::<usize>().max(1)
        && !species.enemies.is_empty()
        && !species.enemies.contains(&kind)
        && species.has_rule_to(Behaviour::Flee)
        && has_full_view(&world.animals[kind])
        && !ground.space.wraps;
    if is_useful {
        let points = enemies.flat_map(|enemies| enemies.living_rows().map(|row| enemies.position[row]));
        indexes.lookout.rebuild(ground.space, world.animals[kind].phenotypes[Trait::Sight].ceiling, points);
    }
    is_useful
}

/// Those of a set who see an enemy, and for each the offset to the nearest.
#[inline(always)]
pub(crate) fn look_out(
    scene: &Scene,
    kind: usize,
    first: Individual,
    rows: usize,
    set: Set,
    offsets: &mut PerRow<Vec2>,
) -> Set {
    let (mut afraid, mut unsure) = (Set::NONE, set);
    if let Some(lookout) = scene.lookout {
        let positions = &first.animals.position[first.row..][..rows];
        Glances { seeing: afraid, unsure } =
            lookout.glance(set, positions, first.squad(Trait::Sight, rows), offsets);
    }
    for at in unsure {
        if let Some(offset) = nearest_enemy(scene, Place::new(kind, first.row + at)) {
            offsets[at] = offset;
            afraid |= Set::only(at);
        }
    }
    afraid
}

/// Sets the afraid running, given the offsets to their enemies.
#[inline(always)]
pub(crate) fn flee(
    scene: &Scene,
    kind: usize,
    first: Individual,
    afraid: Set,
    offsets: &PerRow<Vec2>,
    focuses: &mut [Focus],
) {
    let (rows, space) = (focuses.len(), scene.ground.space);
    let (ids, positions) =
        (&first.animals.id[first.row..][..rows], &first.animals.position[first.row..][..rows]);
    let strides = movement::strides(scene.ground, first, rows);

    // A swerve is run to its end. Redrawing it in every tick would leave the animal dithering at the obstacle.
    let swerving = afraid.those(|at| focuses[at].activity == Activity::Swerving);
    let set = afraid
        - swerving.those(|at| {
            focuses[at].leg.is_known() & !space.is_within(positions[at], focuses[at].leg.end(), strides(at))
        });

    // The runners move up to the front of these lists, so that vector instructions waste no work on the rest.
    let (sights, zigzags) = (first.squad(Trait::Sight, rows), first.squad(Trait::Zigzag, rows));
    let [mut starts, mut aways, mut goals] = [[Vec2::X; SQUAD_ROWS]; 3];
    let ([mut fars, mut turns], mut places, mut draws) =
        ([[0.0; SQUAD_ROWS]; 2], [0; SQUAD_ROWS], [Draws::default(); SQUAD_ROWS]);
    for (runner, at) in (0..SQUAD_ROWS).zip(set) {
        (places[runner], starts[runner], aways[runner], turns[runner]) =
            (at as u8, positions[at], offsets[at], zigzags[at]);
        (fars[runner], draws[runner]) =
            ((sights[at] * LOOK_AHEAD).max(strides(at)), scene.steering.draws(ids[at]));
    }
    let (runners, lanes) = (Set::first(set.len()), set.len().next_multiple_of(LANES));
    in_discs(runners, &mut draws, &mut goals);
    // Loops of a fixed length leave no remainder to scalar instructions.
    for group in 0..lanes / LANES {
        let group = group % (SQUAD_ROWS / LANES) * LANES;
        for runner in group..group + LANES {
            aways[runner] = veer(-unit_or(aways[runner], Vec2::ZERO), goals[runner], turns[runner]);
            fars[runner] = space.shorten(fars[runner]);
            goals[runner] = starts[runner] + aways[runner] * fars[runner];
        }
    }

    let clear = if first.species.home.is_none() {
        scene.ground.range(kind).plainly_clear(runners, &starts[..lanes], &goals)
    } else {
        Set::NONE
    };
    clear.for_each(|runner| {
        focuses[usize::from(places[runner])].go_straight(Activity::Fleeing, goals[runner])
    });
    for runner in runners - clear {
        let at = usize::from(places[runner]);
        let senses = Senses::new(scene, Place::new(kind, first.row + at));
        run_or_swerve(&senses, &mut focuses[at], aways[runner], fars[runner]);
    }
}

fn nearest_enemy(scene: &Scene, place: Place) -> Option<Vec2> {
    let senses = Senses::new(scene, place);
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
    let first = if draws.coin() { SWERVE } else { SWERVE * Vec2::new(1.0, -1.0) };
    for distance in [far, senses.stride().min(senses.habitat.cell)] {
        let mut turn = Vec2::X;
        for _ in 0..6 {
            turn = turn.rotate(first);
            for turn in [turn, turn * Vec2::new(1.0, -1.0)] {
                if let Some(route) = senses.dash(turn.rotate(away) * distance) {
                    return focus.go_straight(Activity::Swerving, route.leg.end());
                }
            }
        }
    }
    focus.activity = Activity::Idle;
}
