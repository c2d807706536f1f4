//! How animals come from outside: as founders, as immigrants, or by release.

use glam::Vec2;

use super::new_rows::Nursery;
use crate::core::{Draws, Purpose, RowMove, blocks};
use crate::model::{Cohort, Founders, Gait, Model, Newcomer, Species};
use crate::space::{Area, Ground, Patch, find_spot};
use crate::state::{Arrival, Atlas, Descent, Indexes, Population, World};

/// Working memory for bringing animals in.
#[derive(Debug, Default)]
pub(crate) struct Arrivals(Nursery);

impl Arrivals {
    /// Places the founders of a species. Returns whether all found room. If it has patches, or cohorts, the layers must have
    /// been worked out.
    pub fn found(
        &mut self,
        (model, ground): (&Model, &Ground),
        world: &mut World,
        indexes: &Indexes,
        kind: usize,
    ) -> bool {
        let Species { founders: Founders { count, area, .. }, ref cohorts, .. } = model.species[kind];
        let others = Cohort {
            count: count - cohorts.iter().map(|own| own.count).sum::<u32>(),
            patch: None,
            newcomer: Newcomer::default(),
        };
        let mut draws = world.rng(Purpose::PLACEMENT).draws(kind as u64);
        // Only when a species has some rows is it known which columns it uses.
        let mut is_first = true;
        for cohort in cohorts.iter().chain([&others]) {
            for block in blocks(0..cohort.count as usize) {
                for _ in block {
                    let spot = find_arrival_spot(
                        (model, ground, world),
                        indexes,
                        (kind, cohort.patch, area),
                        &mut draws,
                    );
                    let Some(spot) = spot else { return false };
                    world.accounts.occupancy.set_taken(spot, true);
                    self.0.waiting.push(Arrival { spot, descent: Descent::Founder, stocks: [None; 2] });
                }
                self.0.add_rows(&mut world.population(model, ground, kind), &cohort.newcomer);
                if std::mem::take(&mut is_first) {
                    world.move_rows(kind, RowMove::Reserve((count + count / 8) as usize));
                }
            }
        }
        world.accounts.tallies[kind].founders = count.into();
        true
    }

    /// Adds an animal at a point, unless it cannot stand there or the world is full. Returns its id.
    pub fn admit(
        &mut self,
        population: &mut Population,
        point: Vec2,
        (descent, newcomer): (Descent, &Newcomer),
    ) -> Option<u64> {
        let Population { model, ground, kind, species, ref mut accounts, .. } = *population;
        let spot = species.movement.gait.spot_at(ground.range(kind), point);
        if !ground.range(kind).is_open(point) || !accounts.occupancy.is_free(spot) {
            return None;
        }
        if accounts.alive() >= model.max_animals.into() {
            accounts.has_overflowed = true;
            return None;
        }
        accounts.tallies[kind].arrived += 1;
        accounts.occupancy.set_taken(spot, true);
        self.0.waiting.push(Arrival { spot, descent, stocks: newcomer.stocks });
        self.0.add_rows(population, newcomer);
        population.animals.individuals.id.last().copied()
    }
}

/// A random free point of the patch or the area that is given. Without either, it is in any of the species' patches or, if
/// it has none, in its home.
pub(crate) fn find_arrival_spot(
    (model, ground, world): (&Model, &Ground, &World),
    indexes: &Indexes,
    (kind, patch, area): (usize, Option<Patch>, Option<Area>),
    draws: &mut Draws,
) -> Option<Vec2> {
    if patch.is_some() || (area.is_none() && model.species[kind].patches.is_some()) {
        find_patch_spot(model, world, world.atlas(model, ground, indexes), (kind, patch), draws)
    } else {
        find_home_spot(model, ground, world, kind, area, draws)
    }
}

/// A random free point of a patch or, for `None`, of any of the species' own.
pub(crate) fn find_patch_spot(
    model: &Model,
    world: &World,
    atlas: Atlas,
    (kind, patch): (usize, Option<Patch>),
    draws: &mut Draws,
) -> Option<Vec2> {
    const ATTEMPTS: usize = 100;
    let species = &model.species[kind];
    let cells = match patch {
        Some(Patch { layer, number }) => atlas.patches(layer).cells_of(number),
        None => atlas.patches(species.patches?).all_cells(),
    };
    let spots = (0..ATTEMPTS).map_while(|_| atlas.spot_in(cells, kind, draws));
    spots
        .map(|point| species.movement.gait.spot_at(atlas.ground.range(kind), point))
        .find(|&spot| world.accounts.occupancy.is_free(spot))
}

/// A random free point of a species' home.
pub(crate) fn find_home_spot(
    model: &Model,
    ground: &Ground,
    world: &World,
    kind: usize,
    area: Option<Area>,
    draws: &mut Draws,
) -> Option<Vec2> {
    find_spot(
        ground.home(kind),
        &world.accounts.occupancy,
        area,
        model.species[kind].movement.gait != Gait::Glide,
        draws,
    )
}
