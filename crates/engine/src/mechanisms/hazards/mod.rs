//! Hazards: rates of death. The chance of living through a tick is exp(-sum of the rates), and a death is put down to
//! each hazard in proportion to its rate.

use super::shared::evaluation::{Accept, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{Purpose, RowRef};
use crate::model::{Cause, Expression, Needs, Parameters};

const HAZARD: Purpose = Purpose(33);

/// Per tick. Death is certain long before this, and the sum of such rates is still a number.
const MAX_RATE: f64 = 1e300;

/// The hazards of a species, each with its rate per tick. A rate under 0 counts as 0.
#[derive(Clone, Debug)]
pub struct Hazards(pub Vec<(Cause, Expression)>);

impl Parameters for Hazards {
    fn expressions(&self) -> Vec<&Expression> {
        self.0.iter().map(|(_, rate)| rate).collect()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    sheet: Worksheet,
    dying: Vec<(RowRef, Cause)>,
}

impl Mechanism for Stages {
    /// All rates are worked out before anybody dies.
    fn begin_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(Hazards(hazards)) = species.get() else { continue };
            let (rng, animals) = (world.rng(HAZARD), &world.animals[kind]);
            let shape = (Needs::of(hazards.iter().map(|(_, rate)| rate)), 1);
            // Each animal's value is 0 if it lives, and else the number of the hazard, counted from 1.
            let fates = self.sheet.fill(
                (model, ground, world),
                indexes,
                (kind, 0..animals.rows()),
                shape,
                &|block| {
                    let living = block.living;
                    block.spare.clear();
                    for (_, rate) in hazards {
                        let rates = block.evaluator().values(rate, living, Accept::Unbounded);
                        block.spare.push(rates.map(|rate| rate.clamp(0.0, MAX_RATE)));
                    }
                    for at in living {
                        let rates = || block.spare.iter().map(|rates| rates[at]);
                        let (total, mut draws) =
                            (rates().sum::<f64>(), rng.draws(animals.id(block.subjects.rows[at] as usize)));
                        // The chance is never more than the total, so most need no exponential.
                        let draw = draws.fine_unit();
                        let dies = draw < total && draw < -libm::expm1(-total);
                        block.out[0][at] =
                            if dies { 1.0 + pick(rates(), draws.fine_unit() * total) as f64 } else { 0.0 };
                    }
                },
            );
            fates.read(0, |row, fate| {
                self.dying.extend(
                    (fate as usize).checked_sub(1).map(|hazard| (RowRef::new(kind, row), hazards[hazard].0)),
                )
            });
        }
        for (animal, cause) in self.dying.drain(..) {
            world.food_web(model).kill(animal, cause);
        }
    }
}

/// The one of some weights within which a ticket falls. Rounding cannot give it to one without weight.
fn pick(weights: impl Iterator<Item = f64>, mut ticket: f64) -> usize {
    let mut picked = 0;
    for (number, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        picked = number;
        ticket -= weight;
        if ticket < 0.0 {
            break;
        }
    }
    picked
}
