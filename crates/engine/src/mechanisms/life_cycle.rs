//! Age stages and old age.

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::mechanisms::genetics;
use crate::random::Dice;
use crate::simulation::Simulation;
use crate::traits::Individual;

/// How a species ages.
#[derive(Clone, Debug)]
pub struct LifeCycle {
    /// From 1 to 255 stages, in order. The last ends at 1.
    pub stages: Vec<Stage>,
    /// Whether a trait glides from the previous stage's value to reach this one's at its end, or steps.
    pub is_gradual: bool,
    /// The risk of dying before the lifespan is over.
    pub old_age: Option<OldAge>,
}

/// A part of life.
#[derive(Clone, Debug)]
pub struct Stage {
    /// For observers only.
    pub name: String,
    /// The share of the lifespan at which it ends.
    pub end: f32,
    /// Whether animals can conceive or father young in it.
    pub is_fertile: bool,
}

/// A risk of death that rises in a straight line, from nothing at `from` to `final_chance` at the lifespan.
#[derive(Clone, Copy, Debug)]
pub struct OldAge {
    /// A share of the lifespan, under 1.
    pub from: f32,
    /// Ticks between trials, at least 1.
    pub every: u32,
    /// The chance of death in a trial at the very end of life.
    pub final_chance: f32,
}

/// The stage of an animal that has been through those before `stage`.
#[inline]
pub(crate) fn stage_of(me: Individual, mut stage: u8) -> u8 {
    let stages = &me.species.life_cycle.stages;
    while usize::from(stage) + 1 < stages.len()
        && me.age() as f32 >= stages[usize::from(stage)].end * me.lifespan()
    {
        stage += 1;
    }
    stage
}

pub(crate) fn grow(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, .. } = simulation;
    for (kind, _) in
        model.species.iter().enumerate().filter(|(_, species)| species.life_cycle.stages.len() > 1)
    {
        let mut stages = std::mem::take(&mut world.animals[kind].stage);
        let outboxes =
            for_chunks(0..stages.len(), &mut stages[..], &mut scratch.grown, |rows, stages, grown| {
                grown.clear();
                for (row, stage) in rows.zip(stages) {
                    let next = stage_of(world.individual(model, Place::new(kind, row)), *stage);
                    if std::mem::replace(stage, next) != next {
                        grown.push(row);
                    }
                }
            });
        world.animals[kind].stage = stages;
        // Formulas may read traits that change with age.
        for &row in outboxes.iter().flatten().filter(|_| !model.species[kind].formulas.is_empty()) {
            genetics::express(&model.species[kind], &mut world.animals[kind], row);
        }
    }
}

#[inline]
pub(crate) fn dies_of_age(me: Individual, dice: Dice) -> bool {
    let (age, lifespan) = (me.age(), me.lifespan());
    if age as f32 >= lifespan {
        return true;
    }
    me.species.life_cycle.old_age.is_some_and(|old_age| {
        let onset = old_age.from * lifespan;
        age as f32 > onset
            && (age - onset as u32).is_multiple_of(old_age.every)
            && dice.draws(me.id()).chance(old_age.final_chance * (age as f32 - onset) / (lifespan - onset))
    })
}
