//! Dispersal in three phases: leaving, travelling and settling. It follows the births, and is over within the tick.
//!
//! One who has left counts in no patch, and one who has settled counts at once in its new one. One who does not settle dies.
//! All species finish a phase before the next begins, and see only their own settlers, so their order does not matter.

mod parameters;
mod settling;
mod walking;

pub use parameters::{ByCell, Dispersal, MAX_MEMORY, MAX_STEPS, Travel, Walk};
use settling::{Settling, Traveller};

use super::shared::evaluation::{Worksheet, note_minds, prepare_totals};
use super::shared::{Context, Mechanism, Scene};
use crate::core::{Purpose, RowRef};
use crate::model::{Model, Needs};
use crate::space::Ground;
use crate::state::{Flags, Indexes, Journey, World};

const LEAVING: Purpose = Purpose(39);
const TRAVEL: Purpose = Purpose(40);

#[derive(Debug, Default)]
pub(crate) struct Stages {
    sheet: Worksheet,
    /// By species.
    travellers: Vec<Vec<Traveller>>,
    walkers: Vec<walking::Walker>,
    /// The cells that have been stepped on, if anybody is observing.
    trodden: Vec<u32>,
}

impl Mechanism for Stages {
    fn disperse(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        let users = || {
            model.species.iter().enumerate().filter_map(|(kind, own)| Some((kind, own.get::<Dispersal>()?)))
        };
        users().for_each(|(kind, own)| self.leave((model, ground, world), indexes, kind, own));
        if self.travellers.iter().all(Vec::is_empty) {
            return;
        }
        for (animals, travellers) in world.animals.iter_mut().zip(&self.travellers) {
            travellers.iter().for_each(|one| animals.flags[one.row].insert(Flags::AWAY));
        }
        for (kind, own) in users() {
            if !self.travellers[kind].is_empty() {
                self.travel((model, ground, world), indexes, kind, own);
            }
        }
        users().for_each(|(kind, own)| self.arrive(model, world, kind, own));
        indexes.invalidate_all();
    }
}

impl Stages {
    /// Lines up those who leave.
    fn leave(
        &mut self,
        whole @ (model, ground, world): (&Model, &Ground, &World),
        indexes: &mut Indexes,
        kind: usize,
        own: &Dispersal,
    ) {
        let (rng, animals) = (world.rng(LEAVING), &world.animals[kind]);
        let needs = Needs::of(own.plan().into_iter().chain([&own.leaves]));
        let ranges = match own.travel {
            Travel::Kernel { .. } => [[0.0, 1e30], [0.0, f64::INFINITY]],
            Travel::Walk(_) => [[0.0, MAX_STEPS], [1e-6, 1e6]],
        };
        self.sheet.settled(true).fill(whole, indexes, (kind, 0..animals.rows()), (needs, 3), &|block| {
            let (living, rows) = (block.living, block.subjects.rows);
            let chances = block.evaluator().chances(&own.leaves, living, &[1.0; _]);
            let leaving =
                living.those(|at| rng.draws(animals.id(rows[at] as usize)).fine_unit() < chances[at]);
            living.for_each(|at| block.out[0][at] = leaving.has(at).into());
            for (column, expression) in own.plan().into_iter().enumerate() {
                block.out[column + 1] = block.evaluator().within(expression, leaving, ranges[column]);
            }
        });

        let (rng, atlas) = (world.rng(TRAVEL), world.atlas(model, ground, indexes));
        self.travellers.resize_with(model.species.len(), Vec::new);
        self.sheet.read_columns(0, |row, [leaves, first, second]| {
            self.travellers[kind].extend((leaves > 0.0).then(|| {
                let origin = model.species[kind]
                    .patches
                    .map_or(0, |layer| atlas.patch_at(layer, animals.position[row]));
                Traveller::new(
                    (row, rng.of(0).rank(animals.id(row))),
                    origin,
                    [first, second],
                    rng.draws(animals.id(row)),
                )
            }));
        });
        // The order counts only where one's settling can bear on another's. That of the rows is the quicker.
        if [&own.settles, &own.waits_for].iter().any(|own| own.term().constant().is_none()) {
            self.travellers[kind].sort_unstable_by_key(|one| one.rank);
        }
    }

    fn travel(
        &mut self,
        (model, ground, world): (&Model, &Ground, &mut World),
        indexes: &mut Indexes,
        kind: usize,
        own: &Dispersal,
    ) {
        let needs = Needs::of([&own.settles, &own.waits_for]);
        note_minds(model, world, indexes, (kind, 0..world.animals[kind].rows()), needs);
        prepare_totals(world, indexes, needs);
        let scene = &Scene::new(model, ground, world.frozen(), indexes).settled();
        let (mut settling, travellers) = (Settling::new(scene, kind, own), &mut self.travellers[kind]);
        match &own.travel {
            Travel::Kernel { .. } => {
                travellers.iter_mut().for_each(|one| leap(scene, kind, &mut settling, one))
            }
            Travel::Walk(walk) => {
                let trodden = world.accounts.events.is_some().then_some(&mut self.trodden);
                walking::walk((scene, kind), walk, &mut settling, (travellers, &mut self.walkers), trodden);
            }
        }
        if let Some(events) = &mut world.accounts.events {
            events.trodden.extend(self.trodden.drain(..).map(|cell| (kind as u32, cell)));
        }
    }

    fn arrive(&mut self, model: &Model, world: &mut World, kind: usize, own: &Dispersal) {
        for Traveller { row, origin, home, .. } in self.travellers[kind].drain(..) {
            let (animal, animals) = (RowRef::new(kind, row), &mut world.animals[kind]);
            animals.flags[row].remove(Flags::AWAY);
            if let Some(events) = &mut world.accounts.events {
                events.journeys.push(Journey {
                    id: animals.id(row),
                    species: kind,
                    from: origin,
                    to: home.map(|(_, patch)| patch),
                });
            }
            match home {
                Some((spot, _)) => world.carry(animal, spot),
                None => world.food_web(model).remove(animal, own.cause),
            }
        }
    }
}

/// One who lands beyond a wall, or where it cannot stand, is lost.
fn leap(scene: &Scene, kind: usize, settling: &mut Settling, one: &mut Traveller) {
    let ([distance, risk], ground) = (one.plan, scene.ground);
    let spot = ground
        .space
        .wrap(scene.world.animals[kind].position[one.row] + one.draws.direction() * distance as f32);
    let survives = |draw: f64| risk == 0.0 || draw < libm::exp(-risk * distance);
    if ground.range(kind).is_open(spot) && (distance == 0.0 || survives(one.draws.fine_unit())) {
        settling.consider(one, spot, settling.patch_in(ground.cell_at(spot)), true);
    }
}
