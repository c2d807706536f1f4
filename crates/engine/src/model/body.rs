//! What a body needs, what it eats, and what it leaves.

use super::traits::Trait;
use crate::core::{Amount, Draws, POINT};

/// A hunger or thirst meter. High means satisfied. Its other numbers are [`Trait`]s.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// What a founder starts with.
    pub start: Start,
    /// The mother's trait that says how much passes from her to each of her young. Without it, what she pays and
    /// what they start with are set apart, so a birth can make or destroy some.
    pub gift: Option<Trait>,
    /// In that case: the share of its own capacity that a newborn starts with, in place of its mother's trait.
    pub newborn_share: Option<f32>,
    /// Whether a mother bears only the young that she can pay for. If not, she bears them even if it kills her.
    pub must_pay: bool,
    /// The animal dies when a tick's drain would take the meter under this.
    pub fatal_below: Amount,
}

/// A founder's level, uniform between two values.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// Any amount between these.
    Amounts([Amount; 2]),
    /// A whole number of points.
    WholePoints([u32; 2]),
    /// A share of its capacity.
    Shares([f32; 2]),
}

impl Start {
    pub(crate) fn draw(self, capacity: Amount, draws: &mut Draws) -> Amount {
        match self {
            Self::Amounts([least, most]) => least + draws.below((most - least) as u64 + 1) as Amount,
            Self::WholePoints(range) => Amount::from(draws.whole_between(range)) * POINT,
            Self::Shares(range) => (capacity as f64 * f64::from(draws.between(range))) as Amount,
        }
    }
}

/// What and how a species eats.
#[derive(Clone, Debug)]
pub struct Diet {
    /// The plants, fields, materials and carcasses.
    pub items: Vec<usize>,
    /// The species that it kills. If it does not swallow them, their carcasses belong in `items`.
    pub prey: Vec<usize>,
    /// Whether it takes its food whole and at once, instead of standing to bite.
    pub swallows: bool,
    /// Whether each thing that it swallows gives it [`Trait::Meal`], whatever that held.
    pub has_fixed_meals: bool,
    /// What it takes after each move without seeking it.
    pub in_passing: InPassing,
    /// How long it keeps to the food that it has picked.
    pub pursuit: Pursuit,
    /// The share of its sight within which it takes other food, hungry or not, when its target has gone.
    pub second_helping: f32,
}

/// What a hungry animal takes of the food within its reach, after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InPassing {
    /// Nothing.
    Nothing,
    /// The field under it, or else the nearest thing.
    One,
    /// Everything.
    All,
}

/// How long an animal keeps to the food that it has picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pursuit {
    /// Until it is gone, however far the chase leads.
    UntilGone,
    /// While any food is in view.
    WhileAnyInView,
    /// Until other food in view is nearer, and it is not in the middle of a turn.
    Nearest,
}

/// A limit on breeding where a species is dense, as territories would set.
#[derive(Clone, Copy, Debug)]
pub struct Crowding {
    /// The radius within which a would-be mother counts her own kind.
    pub within: f32,
    /// She breeds only if there are no more than this, herself included.
    pub at_most: u32,
}

/// What a species leaves when it dies: the food that it held, plus its [`Trait::Flesh`].
#[derive(Clone, Copy, Debug)]
pub struct Carcass {
    /// The kind of item that it becomes.
    pub kind: usize,
}
