//! A rising sea. It takes only ground that it can flow to, so a hollow behind a ridge stays dry.

use glam::Vec2;

use crate::animals::Place;
use crate::events::Cause;
use crate::ground::Ground;
use crate::ground::survey::neighbours;
use crate::ground::terrain::{Cover, NO_BIOME, Terrain};
use crate::ledger::{Flow, Stock};
use crate::mechanisms::carcasses;
use crate::mechanisms::mind::Mind;
use crate::mechanisms::movement::Gait;
use crate::mechanisms::resources::Form;
use crate::model::Model;
use crate::simulation::Simulation;
use crate::traits::Trait;

/// Spreads the sea over all that it reaches at a level. Doing so in steps or at once comes to the same.
pub(crate) fn cover(model: &Model, terrain: &mut Terrain, level: f32) {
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
pub(crate) fn raise_sea(simulation: &mut Simulation, rise: f32) -> u64 {
    let Simulation { model, ground, world, events, indexes, .. } = simulation;
    world.sea_level += rise;
    let mut terrain = ground.terrain.clone();
    cover(model, &mut terrain, world.sea_level);
    if terrain.cover == ground.terrain.cover {
        return 0;
    }
    let before = std::mem::replace(ground, Ground::new(model, terrain));
    indexes.invalidate_all();

    for (kind, item) in model.items.iter().enumerate() {
        for row in 0..world.items[kind].rows() {
            let items = &mut world.items[kind];
            let (position, cell) = (items.position[row], ground.cell_at(items.position[row]));
            let is_lost =
                ground.bed(kind).map_or(ground.terrain.cover[cell] != before.terrain.cover[cell], |bed| {
                    !bed.is_open(position)
                });
            if items.is_present[row] && is_lost && item.form == Form::Field {
                world.ledger.post(Stock::Food, Flow::Decay, -std::mem::take(&mut items.stock[row]));
                items.remove(row);
            } else if items.is_present[row] && is_lost {
                world.remove_item(Place::new(kind, row));
            }
        }
    }

    let mut drowned = 0;
    for (kind, species) in model.species.iter().enumerate() {
        let range = ground.range(kind);
        for row in 0..world.animals[kind].rows() {
            let (place, position) = (Place::new(kind, row), world.animals[kind].position[row]);
            // Only those whose way now leads through water think again.
            let Mind { focus, memory } = world.animals[kind].mind(row);
            let mut legs = focus
                .leg
                .points(&memory.detour)
                .scan(position, |from, to| Some([std::mem::replace(from, to), to]));
            if (focus.activity.is_moving() && !legs.all(|[from, to]| range.is_clear(from, to)))
                || !range.is_open(position)
            {
                focus.finish();
            }
            drop(legs);
            if !world.animals[kind].is_alive(row) || range.is_open(position) {
                continue;
            }
            let sight = if species.is_plant { 0.0 } else { world.individual(model, place).get(Trait::Sight) };
            let centred = |spot: Vec2| {
                if species.movement.gait == Gait::Glide { spot } else { range.centre_of(range.cell_of(spot)) }
            };
            match range
                .nearest_open(position, sight, |_| true)
                .map(centred)
                .filter(|&spot| world.occupancy.is_free(spot))
            {
                Some(spot) => world.carry(place, spot),
                None => {
                    let body = carcasses::end_life(model, world, events, place, Cause::Flood);
                    world.ledger.post(Stock::Food, Flow::Decay, -body);
                    drowned += u64::from(!species.is_plant);
                }
            }
        }
    }
    drowned
}
