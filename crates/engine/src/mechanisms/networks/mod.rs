//! Thinking: once in each tick, an animal's network turns its inputs into outputs, which its rules then read.

use std::ops::Range;

use super::shared::evaluation::{Accept, Block, Evaluator, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{BLOCK_ROWS, with_simd};
use crate::model::{Needs, Network};
use crate::state::Animals;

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
            let (rows, inputs, neurons) = (block.subjects.len, &*block.spare, &mut *block.neurons);
            network.think(rows, first.weights(), |input, at| inputs[input][at % BLOCK_ROWS] as f32, neurons);
            for (output, out) in block.out.iter_mut().enumerate() {
                out.iter_mut().zip(&neurons[0][..rows]).for_each(|(out, group)| *out = group[output].into());
            }
        },
    );
}
