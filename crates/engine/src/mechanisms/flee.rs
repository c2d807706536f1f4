//! Fleeing: away from the nearest enemy, with some zigzag, for as long as one is in sight.

use glam::Vec2;

use crate::mechanisms::mind::{Activity, Mind, Outcome};
use crate::mechanisms::senses::Senses;
use crate::traits::Trait;

/// The share of its sight that a fleeing animal wants clear ahead.
const LOOK_AHEAD: f32 = 0.25;

/// A turn of 30 degrees, as a cosine and a sine.
const SWERVE: Vec2 = Vec2::new(0.866_025_4, 0.5);

#[inline]
pub(crate) fn flee(senses: &Senses, mind: &mut Mind) -> Outcome {
    let mut nearest = senses.search(1.0);
    senses.look_for_animals(&senses.me.species.enemies, &mut nearest, |_| true);
    let Some((_, enemy)) = nearest.found else { return Outcome::Passes };

    // A swerve is run to its end. Redrawing it in every tick would leave the animal dithering at the obstacle.
    let speed = senses.stride();
    if mind.activity == Activity::Swerving
        && !senses.is_within(mind.route.goal, speed)
        && mind.route.next_point().is_some()
    {
        return Outcome::Acts;
    }

    let mut draws = senses.steering_draws();
    let away = draws.veer(-senses.offset_to(enemy).normalize_or_zero(), senses.me.get(Trait::Zigzag));
    let habitat = senses.habitat;
    let run = |heading: Vec2, distance: f32| senses.dash(heading * distance);
    let far = habitat.space.shorten((senses.sight * LOOK_AHEAD).max(speed));
    if let Some(route) = run(away, far) {
        return mind.go(Activity::Fleeing, Some(route));
    }

    let first = if draws.coin() { SWERVE } else { SWERVE * Vec2::new(1.0, -1.0) };
    for distance in [far, speed.min(habitat.cell)] {
        let mut turn = Vec2::X;
        for _ in 0..6 {
            turn = turn.rotate(first);
            let mirrored = turn * Vec2::new(1.0, -1.0);
            if let Some(route) =
                run(turn.rotate(away), distance).or_else(|| run(mirrored.rotate(away), distance))
            {
                return mind.go(Activity::Swerving, Some(route));
            }
        }
    }
    mind.stay(Activity::Idle)
}
