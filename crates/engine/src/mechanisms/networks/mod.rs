//! Thinking: once in each tick, an animal's network turns its inputs into outputs, which its rules then read.

use std::ops::Range;

use super::shared::evaluation::{Accept, Block, Evaluator, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{prefetch_rows, with_simd};
use crate::model::{Activations, MAX_NEURONS, Needs, Network};
use crate::state::Animals;

/// An animal's weights are asked for while those of this many before it are worked on.
const LEAD: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Stages(Worksheet);

impl Mechanism for Stages {
    fn welcome(&mut self, context: Context) {
        self.0.settled(true);
        self.work_out(context, Animals::new_rows);
    }

    fn begin_tick(&mut self, context: Context) {
        self.0.settled(false);
        self.work_out(context, |animals| 0..animals.rows());
    }
}

impl Stages {
    fn work_out(
        &mut self,
        Context { model, ground, world, indexes, .. }: Context,
        rows_of: fn(&Animals) -> Range<usize>,
    ) {
        for (kind, species) in model.species.iter().enumerate() {
            let rows = rows_of(&world.animals[kind]);
            let Some(network) = species.network.as_ref().filter(|_| !rows.is_empty()) else { continue };
            let shape = (Needs::of(&network.inputs), network.outputs.len());
            let sheet = self.0.fill((model, ground, world), indexes, (kind, rows), shape, &|block| {
                think(network, kind, block)
            });
            for (column, variable) in network.outputs.clone().enumerate() {
                sheet.store(column, &mut world.animals[kind].individuals.variables[variable]);
            }
        }
    }
}

fn think(network: &Network, kind: usize, block: &mut Block) {
    let (scene, living) = (block.scene, block.living);
    let first = scene.world.animals[kind].individuals.get(
        &scene.model.species[kind],
        block.subjects.rows[0] as usize,
        scene.world.tick,
    );
    block.spare.resize(network.inputs.len(), [0.0; _]);
    for (input, values) in network.inputs.iter().zip(&mut *block.spare) {
        Evaluator::new(scene, block.subjects, block.seen).write(input, living, Accept::Moderate, values);
    }
    with_simd(
        #[inline(always)]
        || {
            let (mut inputs, mut neurons) = ([0.0; MAX_NEURONS], Activations::default());
            for at in living {
                let coming = first.at(at + LEAD).weights();
                prefetch_rows(coming, 0..coming.len());
                inputs.iter_mut().zip(&*block.spare).for_each(|(input, values)| *input = values[at] as f32);
                network.think(first.at(at).weights(), &inputs[..network.inputs.len()], &mut neurons);
                block.out.iter_mut().zip(neurons[0]).for_each(|(out, output)| out[at] = output.into());
            }
        },
    );
}
