//! Brings up to date what some expressions of a species will look through.

use std::ops::Range;

use glam::Vec2;

use crate::mechanisms::shared::senses::Senses;
use crate::model::{Model, Needs, Sense, Source};
use crate::space::{Ground, MAX_WORLD_SIDE};
use crate::state::{Indexes, World};

/// `rows` are those for whom they are about to be worked out.
pub(crate) fn prepare(
    (model, ground, world): (&Model, &Ground, &World),
    indexes: &mut Indexes,
    (kind, rows): (usize, Range<usize>),
    needs: Needs,
) {
    indexes.gridded = 0;
    prepare_totals(world, indexes, needs);
    if needs.activities {
        note_activities(world, indexes, kind, rows.clone());
    }
    let senses = model.species[kind].senses.iter().enumerate();
    for (number, sense) in senses.filter(|(number, _)| needs.senses >> number & 1 == 1) {
        for target in &sense.targets {
            match target.source {
                Source::Species(kind) | Source::Callers(kind, _) => indexes.refresh_animals(world, [kind]),
                Source::Items(kind) => indexes.refresh_items(model, world, [kind]),
                Source::Shores => {}
            }
        }
        let own_needs = Needs::of(sense.expressions());
        prepare_totals(world, indexes, own_needs);
        if needs.activities || own_needs.activities {
            note_activities(world, indexes, kind, rows.clone());
            for other in sense.targets.iter().filter_map(|target| target.source.species()) {
                note_activities(world, indexes, other, 0..world.animals[other].rows());
            }
        }
        if let Some(radius) = grid_radius(world, kind, sense, rows.len()) {
            let points = sense.targets.iter().flat_map(|target| positions(model, world, target.source));
            indexes.grids.resize_with(indexes.grids.len().max(number + 1), Default::default);
            indexes.grids[number].rebuild(ground.space, radius, points);
            indexes.gridded |= 1 << number;
        }
    }
}

/// The part of that which the expressions of a layer need too.
pub(crate) fn prepare_totals(world: &World, indexes: &mut Indexes, needs: Needs) {
    indexes.totals.forget();
    for (kind, animals) in world.animals.iter().enumerate().filter(|_| needs.all_activities) {
        note_activities(world, indexes, kind, 0..animals.rows());
    }
}

fn positions<'a>(model: &'a Model, world: &'a World, source: Source) -> impl Iterator<Item = Vec2> + 'a {
    let animals = source.species().into_iter().map(|kind| &world.animals[kind]);
    let items =
        if let Source::Items(kind) = source { Some((&world.items[kind], &model.items[kind])) } else { None };
    let noticed = items.into_iter().flat_map(|(own, rules)| {
        (0..own.rows()).filter(|&row| own.is_noticed(rules, row)).map(|row| own.position[row])
    });
    animals.flat_map(|own| own.living_rows().map(|row| own.position[row])).chain(noticed)
}

/// Minds change while animals decide, so expressions read a copy.
fn note_activities(world: &World, indexes: &mut Indexes, kind: usize, rows: Range<usize>) {
    let (copy, focuses) = (&mut indexes.activities[kind], &world.minds[kind].focus);
    copy.resize(focuses.len(), Default::default());
    rows.for_each(|row| copy[row] = focuses[row].activity);
}

/// The reach of a grid for the nearest, if the sense is plain enough for one and it is worth the work.
fn grid_radius(world: &World, kind: usize, sense: &Sense, watchers: usize) -> Option<f32> {
    let mut points = 1;
    for target in &sense.targets {
        points += match target.source {
            _ if target.filter.is_some() => return None,
            Source::Species(other) if other != kind => world.animals[other].rows(),
            Source::Items(items) => world.items[items].rows(),
            _ => return None,
        };
    }
    let all = &world.animals[kind].individuals;
    let radius = match &sense.within {
        Some(within) => within.term().constant().map(|radius| radius as f32),
        None => (!Senses::is_view_limited(all)).then(|| Senses::longest_view(all)),
    };
    radius.filter(|radius| watchers > points && (0.0..MAX_WORLD_SIDE).contains(radius))
}
