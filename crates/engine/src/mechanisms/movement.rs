//! Walking: at full speed along the route, never past its goal and never onto a blocked cell.

use std::mem::take;

use glam::Vec2;

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::ground::habitat::Habitat;
use crate::ground::route::Route;
use crate::simulation::Simulation;
use crate::traits::Trait;

pub(crate) fn walk(simulation: &mut Simulation) {
    let Simulation { model, ground, world, scratch, .. } = simulation;
    for (kind, species) in model.species.iter().enumerate() {
        let habitat = ground.habitat(species.max_slope);
        let animals = &mut world.animals[kind];
        let mut taken = (
            take(&mut animals.mind),
            take(&mut animals.position),
            take(&mut animals.heading),
            take(&mut animals.step),
        );
        let columns = ((&mut taken.0[..], &mut taken.1[..]), (&mut taken.2[..], &mut taken.3[..]));
        for_chunks(
            animals.rows(),
            columns,
            &mut scratch.unit,
            |rows, ((minds, positions), (headings, steps)), ()| {
                for (at, row) in rows.enumerate() {
                    let me = world.individual(model, Place::new(kind, row));
                    steps[at] = Vec2::ZERO;
                    if me.animals.is_alive(row) && minds[at].activity.is_moving() {
                        let (route, speed) = (&mut minds[at].route, me.get(Trait::Speed));
                        steps[at] = advance(habitat, route, speed, &mut positions[at], &mut headings[at]);
                    }
                }
            },
        );
        let animals = &mut world.animals[kind];
        (animals.mind, animals.position, animals.heading, animals.step) = taken;
    }
}

/// Moves along a route by up to `distance`. Returns the displacement.
#[inline]
fn advance(
    habitat: &Habitat,
    route: &mut Route,
    mut distance: f32,
    position: &mut Vec2,
    heading: &mut Vec2,
) -> Vec2 {
    let (space, start) = (habitat.space, *position);
    while let Some(point) = route.next_point() {
        let offset = space.offset(*position, point);
        let length = offset.length();
        if length > 1e-6 {
            *heading = offset / length;
        }
        let next = if length <= distance { point } else { space.wrap(*position + *heading * distance) };
        if !habitat.is_open(next) || !habitat.connects(*position, next) {
            // Rounding put a line that grazes a corner inside it. A step towards the cell's centre clears it.
            let to_centre = habitat.centre_of(habitat.cell_of(*position)) - *position;
            *position += to_centre.clamp_length_max(distance);
            route.lose_way();
            break;
        }
        *position = next;
        if length > distance || !route.has_turns() {
            break;
        }
        distance -= length;
        route.pass_turn();
    }
    space.offset(start, *position)
}
