//! Age stages and old age.

use super::traits::Trait;
use crate::core::Cycle;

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
    pub(crate) fn chance(self, age: u32, lifespan: f32) -> f32 {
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
