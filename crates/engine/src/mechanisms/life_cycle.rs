//! Age stages and old age.

use crate::animals::Place;
use crate::chunks::for_chunks;
use crate::cycle::Cycle;
use crate::phenotypes;
use crate::random::Dice;
use crate::simulation::Simulation;
use crate::squad::{Set, squads};
use crate::traits::{Individual, Trait};

/// How a species ages.
#[derive(Clone, Debug)]
pub struct LifeCycle {
    /// From 1 to 255 stages, in order. The last lasts for life.
    pub stages: Vec<Stage>,
    /// The age of which their ends are shares: [`Trait::Lifespan`] or [`Trait::Maturity`].
    pub yardstick: Trait,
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
    /// The share of the life cycle's yardstick at which it ends.
    pub end: f32,
    /// Whether animals can conceive or father young in it.
    pub is_fertile: bool,
}

/// A risk of death that rises in a straight line, from nothing at `from` to `final_chance` at the lifespan.
#[derive(Clone, Copy, Debug)]
pub struct OldAge {
    /// A share of the lifespan, under 1.
    pub from: f32,
    /// Ticks between trials. Without it the risk is spread evenly over time, as if there were
    /// [`Self::TRIALS_IN_A_LIFE`].
    pub every: Option<f64>,
    /// The chance of death in a trial at the very end of life.
    pub final_chance: f32,
}

impl OldAge {
    /// The trials in a whole lifespan, unless their interval is given.
    pub const TRIALS_IN_A_LIFE: f32 = 75.0;

    /// The chance of dying in the tick that ends at an age.
    fn chance(self, age: u32, lifespan: f32) -> f32 {
        let onset = self.from * lifespan;
        let past_onset = age as f32 - onset;
        let (trials, progress) = match self.every {
            _ if past_onset <= 0.0 => return 0.0,
            Some(every) => (Cycle::of(every).count_in(age - onset as u32) as f32, past_onset),
            None => (
                past_onset.min(1.0) * Self::TRIALS_IN_A_LIFE / lifespan,
                past_onset - past_onset.min(1.0) / 2.0,
            ),
        };
        let each = self.final_chance * progress / (lifespan - onset);
        match trials {
            0.0 | 1.0 => trials * each,
            // With `log1p`, a chance too small to take from 1 keeps its digits.
            _ => -libm::expm1f(trials * libm::log1pf(-each)),
        }
    }
}

/// The stage of an animal that has been through those before `stage`.
#[inline]
pub(crate) fn stage_of(me: Individual, mut stage: u8) -> u8 {
    let stages = &me.species.life_cycle.stages;
    while usize::from(stage) + 1 < stages.len()
        && me.age() as f32 >= stages[usize::from(stage)].end * me.get(me.species.life_cycle.yardstick)
    {
        stage += 1;
    }
    stage
}

pub(crate) fn grow(simulation: &mut Simulation) {
    let Simulation { model, world, scratch, .. } = simulation;
    for (kind, species) in
        model.species.iter().enumerate().filter(|(_, species)| species.life_cycle.stages.len() > 1)
    {
        let (animals, tick, stages) = (&world.animals[kind], world.tick, &species.life_cycle.stages);
        let mut ends = [0.0; 1 << u8::BITS];
        ends.iter_mut().zip(stages).for_each(|(end, stage)| *end = stage.end);
        let outboxes = for_chunks(
            0..animals.rows(),
            (),
            &mut scratch.grown,
            #[inline(always)]
            |rows, (), grown| {
                grown.clear();
                for rows in squads(rows) {
                    let spans =
                        animals.phenotypes[species.life_cycle.yardstick].of_squad(rows.start, rows.len());
                    let lives =
                        animals.born[rows.clone()].iter().zip(&animals.stage[rows.clone()]).zip(spans);
                    let older = Set::of_tests(lives.map(|((&born, &stage), span)| {
                        age_of(born, tick) as f32 >= ends[usize::from(stage)] * span
                    }));
                    older.add_to(grown, |at| rows.start + at);
                }
            },
        );
        for &row in outboxes.iter().flatten() {
            let stage =
                stage_of(world.individual(model, Place::new(kind, row)), world.animals[kind].stage[row]);
            if std::mem::replace(&mut world.animals[kind].stage[row], stage) != stage {
                phenotypes::express(species, &mut world.animals[kind], row, tick);
            }
        }
        if species.life_cycle.is_gradual {
            phenotypes::grow_gradually(species, &mut world.animals[kind], tick, &mut scratch.ceilings);
        }
    }
}

/// Those of a squad, whose first member is `first`, who die of age in this tick.
#[inline(always)]
pub(crate) fn dying_of_age(first: Individual, set: Set, born: &[i32], dice: Dice) -> Set {
    let lifespans = first.squad(Trait::Lifespan, born.len());
    let old_age = first.species.life_cycle.old_age;
    let from = old_age.map_or(1.0, |old_age| old_age.from);
    let lives = born.iter().zip(lifespans);
    let old = set
        & Set::of_tests(lives.map(|(&born, lifespan)| age_of(born, first.tick) as f32 >= from * lifespan));
    old.those(|at| {
        let me = first.other(first.row + at);
        let (age, lifespan) = (me.age(), lifespans[at]);
        age as f32 >= lifespan
            || old_age.is_some_and(|old_age| dice.draws(me.id()).chance(old_age.chance(age, lifespan)))
    })
}

/// Ages are under 2^31, and the signed type is the quicker to convert.
#[inline(always)]
fn age_of(born: i32, tick: u32) -> i32 {
    (tick as i32).wrapping_sub(born)
}
