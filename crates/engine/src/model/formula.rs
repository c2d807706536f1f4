//! Arithmetic over an animal's own traits and genes, worked out when its genome or age stage changes.

use super::traits::Trait;

/// One step of a formula, in reverse Polish order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// A constant.
    Number(f64),
    /// A trait, in the engine's units.
    Trait(Trait),
    /// The value with which a locus acts.
    Gene(usize),
    /// Takes two values.
    Add,
    /// Takes two values.
    Subtract,
    /// Takes two values.
    Multiply,
    /// Takes two values.
    Divide,
    /// Takes two values.
    Power,
    /// Takes two values.
    Min,
    /// Takes two values.
    Max,
    /// Takes one value.
    Negate,
    /// Takes one value.
    Floor,
    /// Takes one value.
    Ceil,
    /// Takes one value; halves go away from zero.
    Round,
    /// Takes one value.
    Abs,
    /// Takes one value.
    Sqrt,
    /// Takes one value.
    Exp,
    /// Takes one value: the natural logarithm.
    Ln,
}

/// A formula. One that gives NaN counts as the trait's lower bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula(pub Vec<Term>);

impl Formula {
    pub(crate) fn evaluate(
        &self,
        value_of: impl Fn(Trait) -> f32,
        gene: impl Fn(usize) -> f32,
        stack: &mut Vec<f64>,
    ) -> f64 {
        stack.clear();
        for &term in &self.0 {
            let mut pop = || stack.pop().unwrap_or_default();
            let mut binary = |operation: fn(f64, f64) -> f64| {
                let right = pop();
                operation(pop(), right)
            };
            let value = match term {
                Term::Number(number) => number,
                Term::Trait(which) => value_of(which).into(),
                Term::Gene(locus) => gene(locus).into(),
                Term::Add => binary(|a, b| a + b),
                Term::Subtract => binary(|a, b| a - b),
                Term::Multiply => binary(|a, b| a * b),
                Term::Divide => binary(|a, b| a / b),
                Term::Power => binary(libm::pow),
                Term::Min => binary(libm::fmin),
                Term::Max => binary(libm::fmax),
                Term::Negate => -pop(),
                Term::Floor => pop().floor(),
                Term::Ceil => pop().ceil(),
                Term::Round => pop().round(),
                Term::Abs => pop().abs(),
                Term::Sqrt => pop().sqrt(),
                Term::Exp => libm::exp(pop()),
                Term::Ln => libm::log(pop()),
            };
            stack.push(value);
        }
        stack.pop().unwrap_or_default()
    }
}
