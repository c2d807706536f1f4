//! A rising sea. It takes only ground that it can flow to, so a hollow behind a ridge stays dry.

use std::sync::Arc;

use glam::Vec2;

use crate::core::RowRef;
use crate::model::{Cause, Form, Model, Trait};
use crate::space::{Cover, Ground, Habitat, NO_BIOME, Terrain, neighbours};
use crate::state::{Indexes, Mind, World};

/// Spreads the sea over all that it reaches at a level. Doing so in steps or at once comes to the same.
pub(super) fn cover(model: &Model, terrain: &mut Terrain, level: f32) {
    let (columns, cells) = (terrain.columns as usize, terrain.cover.len());
    let sea_biome =
        model.biomes.iter().position(|biome| biome.cover == Cover::Sea && biome.current == [0; 2]);
    let mut frontier = Vec::new();
    for seed in 0..cells {
        frontier.extend((terrain.cover[seed] == Cover::Sea).then_some(seed));
        while let Some(cell) = frontier.pop() {
            for next in neighbours(cell, columns, cells).into_iter().flatten() {
                if !matches!(terrain.cover[next], Cover::Sea | Cover::Outside)
                    && terrain.heights[next] <= level
                {
                    terrain.cover[next] = Cover::Sea;
                    terrain
                        .biomes
                        .get_mut(next)
                        .into_iter()
                        .for_each(|biome| *biome = sea_biome.map_or(NO_BIOME, |biome| biome as u8));
                    frontier.push(next);
                }
            }
        }
    }
}

/// An animal that loses its ground escapes to the nearest that it can see, or drowns. Returns how many drowned.
pub(super) fn raise_sea(
    model: &Model,
    ground: &mut Arc<Ground>,
    world: &mut World,
    indexes: &mut Indexes,
    rise: f32,
) -> u64 {
    world.sea_level += rise;
    let mut terrain = ground.terrain.clone();
    cover(model, &mut terrain, world.sea_level);
    if terrain.cover == ground.terrain.cover {
        return 0;
    }
    let before = std::mem::replace(ground, Arc::new(model.survey(terrain)));
    indexes.invalidate_all();
    wash_away_items(model, ground, &before.terrain, world);

    let mut drowned = 0;
    for (kind, species) in model.species.iter().enumerate() {
        let range = ground.range(kind);
        for row in 0..world.animals[kind].rows() {
            let (animal, position) = (RowRef::new(kind, row), world.animals[kind].position[row]);
            let mind = world.minds[kind].get(row);
            if is_way_cut(&mind, position, range) || !range.is_open(position) {
                mind.focus.finish();
            }
            if !world.is_alive(animal) || range.is_open(position) {
                continue;
            }
            let sight = if species.movement.is_rooted {
                0.0
            } else {
                world.individual(model, animal).get(Trait::Sight)
            };
            let refuge = range
                .nearest_open(position, sight, |_| true)
                .map(|spot| species.movement.gait.spot_at(range, spot));
            match refuge.filter(|&spot| world.accounts.occupancy.is_free(spot)) {
                Some(spot) => world.carry(animal, spot),
                None => {
                    world.food_web(model).remove(animal, Cause::Flood);
                    drowned += u64::from(model.is_animal(kind));
                }
            }
        }
    }
    drowned
}

/// Whether an animal's route now leads through water.
fn is_way_cut(mind @ Mind { focus, .. }: &Mind, position: Vec2, range: &Habitat) -> bool {
    let mut legs =
        focus.leg.points(mind.detour()).scan(position, |from, to| Some([std::mem::replace(from, to), to]));
    focus.activity.is_moving() && !legs.all(|[from, to]| range.is_clear(from, to))
}

fn wash_away_items(model: &Model, ground: &Ground, before: &Terrain, world: &mut World) {
    for (kind, item) in model.items.iter().enumerate() {
        for row in 0..world.items[kind].rows() {
            let (position, is_present) = (world.items[kind].position[row], world.items[kind].is_present[row]);
            let is_covered = |cell: usize| ground.terrain.cover[cell] != before.cover[cell];
            let is_lost =
                ground.bed(kind).map_or(is_covered(ground.cell_at(position)), |bed| !bed.is_open(position));
            if is_present && is_lost && item.form == Form::Field {
                world.food_web(model).spoil(RowRef::new(kind, row));
                world.items[kind].remove(row);
            } else if is_present && is_lost {
                world.food_web(model).remove_item(RowRef::new(kind, row));
            }
        }
    }
}
