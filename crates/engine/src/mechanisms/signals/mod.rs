//! Signals: calls that others can hear within a range. An animal gives one for a whole tick, and pays for it in food.

use super::shared::evaluation::{Accept, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{Flow, MAX_POINTS, Stock, amount};
use crate::model::{Expression, Needs, Parameters};
use crate::space::MAX_WORLD_SIDE;

/// One call of a species.
#[derive(Clone, Debug)]
pub struct Signal {
    /// The variable that holds its range while it is being given, and else 0.
    pub variable: usize,
    /// What must hold.
    pub when: Expression,
    /// How far it carries.
    pub range: Expression,
    /// Points of food for a tick of it. One who has less pays what it has.
    pub cost: Expression,
}

/// The signals of a species.
#[derive(Clone, Debug)]
pub struct Signals(pub Vec<Signal>);

impl Parameters for Signals {
    fn expressions(&self) -> Vec<&Expression> {
        self.0.iter().flat_map(Signal::expressions).collect()
    }
}

impl Signal {
    fn expressions(&self) -> [&Expression; 3] {
        [&self.when, &self.range, &self.cost]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// By species: for each signal its range and its cost.
    sheets: Vec<Worksheet>,
}

impl Mechanism for Stages {
    /// All decide from the signals of the last tick, so a call that is passed on goes one step in each.
    fn begin_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        let calling = || {
            model.species.iter().enumerate().filter_map(|(kind, own)| Some((kind, &own.get::<Signals>()?.0)))
        };
        self.sheets.resize_with(model.species.len(), Worksheet::default);
        for (kind, signals) in calling() {
            let shape = (Needs::of(signals.iter().flat_map(Signal::expressions)), 2 * signals.len());
            self.sheets[kind].fill(
                (model, ground, world),
                indexes,
                (kind, 0..world.animals[kind].rows()),
                shape,
                &|block| {
                    for (number, Signal { when, range, cost, .. }) in signals.iter().enumerate() {
                        let living = block.living;
                        let callers = block.evaluator().holds(when, living);
                        for (column, expression, most) in
                            [(0, range, 2.0 * f64::from(MAX_WORLD_SIDE)), (1, cost, MAX_POINTS)]
                        {
                            let values = block.evaluator().values(expression, callers, Accept::Unbounded);
                            let out = &mut block.out[2 * number + column];
                            out.fill(0.0);
                            callers
                                .those(|at| values[at] > 0.0)
                                .for_each(|at| out[at] = values[at].min(most));
                        }
                    }
                },
            );
        }
        for (kind, signals) in calling() {
            let (animals, sheet) = (&mut world.animals[kind], &self.sheets[kind]);
            for (number, signal) in signals.iter().enumerate() {
                let ranges = &mut animals.individuals.variables[signal.variable];
                ranges.fill(0.0);
                sheet.store(2 * number, ranges);
                animals.individuals.note_greatest(signal.variable);
                sheet.read(2 * number + 1, |row, cost| {
                    if let Some(held) =
                        animals.stocks[Stock::Food as usize].get_mut(row).filter(|_| cost > 0.0)
                    {
                        let spent = amount(cost).min(*held);
                        *held -= spent;
                        world.accounts.ledger.post(Stock::Food, Flow::Effort, -spent);
                    }
                });
            }
        }
    }
}
