//! Thinking: once in each tick, an animal's network turns its inputs into outputs, which its rules then read.

use super::shared::evaluation::{Accept, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{prefetch_rows, with_simd};
use crate::model::{Activations, MAX_NEURONS, Needs};

/// An animal's weights are asked for while those of this many before it are worked on.
const LEAD: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Stages(Worksheet);

impl Mechanism for Stages {
    fn begin_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(network) = &species.network else { continue };
            let (all, shape) =
                (&world.animals[kind].individuals, (Needs::of(&network.inputs), network.outputs.len()));
            let sheet =
                self.0.fill((model, ground, world), indexes, (kind, 0..all.id.len()), shape, &|block| {
                    let (living, first) =
                        (block.living, all.get(species, block.subjects.rows[0] as usize, world.tick));
                    block.spare.clear();
                    for input in &network.inputs {
                        let values = block.evaluator().values(input, living, Accept::Moderate);
                        block.spare.push(values);
                    }
                    with_simd(
                        #[inline(always)]
                        || {
                            let (mut inputs, mut neurons) = ([0.0; MAX_NEURONS], Activations::default());
                            for at in living {
                                let coming = first.at(at + LEAD).weights();
                                prefetch_rows(coming, 0..coming.len());
                                inputs
                                    .iter_mut()
                                    .zip(&*block.spare)
                                    .for_each(|(input, values)| *input = values[at] as f32);
                                network.think(
                                    first.at(at).weights(),
                                    &inputs[..network.inputs.len()],
                                    &mut neurons,
                                );
                                block
                                    .out
                                    .iter_mut()
                                    .zip(neurons[0])
                                    .for_each(|(out, output)| out[at] = output.into());
                            }
                        },
                    );
                });
            for (column, variable) in network.outputs.clone().enumerate() {
                sheet.store(column, &mut world.animals[kind].individuals.variables[variable]);
            }
        }
    }
}
