//! Interactions: what one animal does to another that it perceives. It can hurt it, and give it food or take some.
//!
//! All choose from the same frozen world, and all blows land at once, so two can kill each other.

use super::shared::evaluation::{Accept, Block, Worksheet};
use super::shared::{Context, Mechanism};
use crate::core::{Amount, MAX_POINTS, Purpose, RowRef, Stock, amount, points};
use crate::model::{Cause, Choice, Expression, Model, Needs, Parameters, Trait};
use crate::state::{Encounter, FoodWeb};

const TURN: Purpose = Purpose(35);

/// One thing that the members of a species do to others.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// The variable that holds the id of the one to whom it was last done, and 0 in a tick without.
    pub variable: usize,
    /// What must hold of the one who does it.
    pub when: Expression,
    /// To whom. The sense must perceive only animals.
    pub choice: Choice,
    /// [Of the pair](Choice): the health that it takes in a tick, and what a death from that is put down to. One without
    /// health is not hurt.
    pub harm: Option<(Expression, Cause)>,
    /// Of the pair: the food that it gives in a tick or, under 0, takes. No more passes than the one holds and the other has
    /// room for.
    pub gift: Option<Expression>,
}

/// The interactions of a species.
#[derive(Clone, Debug)]
pub struct Interactions(pub Vec<Interaction>);

impl Parameters for Interactions {
    fn expressions(&self) -> Vec<&Expression> {
        self.0.iter().flat_map(Interaction::expressions).collect()
    }
}

/// A sheet has these for each interaction: the other's species, counted from 1; its row; the harm; the gift.
const COLUMNS: usize = 4;

impl Interaction {
    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let harm = self.harm.as_ref().map(|(harm, _)| harm);
        [Some(&self.when), self.choice.prefer.as_ref(), harm, self.gift.as_ref()].into_iter().flatten()
    }

    fn work_out(&self, block: &mut Block, first_column: usize) {
        let (living, sense) =
            (block.living, &block.scene.model.species[block.subjects.kind()].senses[self.choice.sense]);
        let mut evaluator = block.evaluator();
        let willing = evaluator.holds(&self.when, living);
        let chosen = evaluator.choose_among(&self.choice, willing);
        let [harms, gifts] = [self.harm.as_ref().map(|(harm, _)| harm), self.gift.as_ref()]
            .map(|own| own.map_or([0.0; _], |own| evaluator.of_chosen(own, &chosen, Accept::Unbounded)));
        let out = &mut block.out[first_column..][..COLUMNS];
        out[0].fill(0.0);
        for (at, other) in chosen.each() {
            let kind = sense.targets[other.target].source.species().map_or(0, |kind| kind + 1);
            (out[0][at], out[1][at], out[2][at], out[3][at]) =
                (kind as f64, other.row.into(), harms[at], gifts[at]);
        }
    }
}

/// An interaction that is about to happen.
#[derive(Clone, Copy, Debug)]
struct Act {
    actor: RowRef,
    /// Its position among those of the actor's species.
    interaction: usize,
    other: RowRef,
    harm: f64,
    gift: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Stages {
    sheet: Worksheet,
    acts: Vec<Act>,
    dying: Vec<(RowRef, Cause)>,
}

fn of_species(model: &Model, kind: usize) -> &[Interaction] {
    model.species[kind].get::<Interactions>().map_or(&[], |own| &own.0)
}

impl Mechanism for Stages {
    fn begin_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        let kinds = || (0..model.species.len()).map(|kind| (kind, of_species(model, kind)));
        for (kind, all) in kinds().filter(|(_, all)| !all.is_empty()) {
            let mut needs = Needs::of(all.iter().flat_map(Interaction::expressions));
            all.iter().for_each(|own| needs.senses |= 1 << own.choice.sense);
            let (rows, shape) = ((kind, 0..world.animals[kind].rows()), (needs, COLUMNS * all.len()));
            let sheet = self.sheet.fill((model, ground, world), indexes, rows, shape, &|block| {
                all.iter().enumerate().for_each(|(number, own)| own.work_out(block, COLUMNS * number));
            });
            for interaction in 0..all.len() {
                sheet.read_columns(COLUMNS * interaction, |row, [other_kind, other_row, harm, gift]| {
                    if let Some(other_kind) = (other_kind as usize).checked_sub(1) {
                        let (actor, other) =
                            (RowRef::new(kind, row), RowRef::new(other_kind, other_row as usize));
                        self.acts.push(Act { actor, interaction, other, harm, gift });
                    }
                });
            }
        }
        for (kind, all) in kinds() {
            all.iter().for_each(|own| world.animals[kind].individuals.variables[own.variable].fill(0.0));
        }
        // The order counts only where food or room runs out, and for the cause of a death.
        let rng = world.rng(TURN);
        self.acts.sort_unstable_by_key(|act| (rng.rank(world.id(act.actor)), act.interaction));
        let web = &mut world.food_web(model);
        for act in self.acts.drain(..) {
            self.dying.extend(carry_out(web, act).map(|cause| (act.other, cause)));
        }
        for (animal, cause) in self.dying.drain(..) {
            web.kill(animal, cause);
        }
    }
}

/// Returns the cause, if it is the blow that kills the other.
fn carry_out(web: &mut FoodWeb, Act { actor, interaction, other, harm, gift }: Act) -> Option<Cause> {
    let own = &of_species(web.model, actor.kind())[interaction];
    web.animals[actor.kind()].individuals.variables[own.variable][actor.row()] =
        web.individual(other).id() as f64;
    let pair = if gift < 0.0 { [other, actor] } else { [actor, other] };
    let gift = points(pass_food(web, pair, amount(gift.abs().min(MAX_POINTS)))).copysign(gift);
    let (harm, is_fatal) = match web.animals[other.kind()].health.get_mut(other.row()) {
        Some(health) if *health >= 0.0 => {
            let harm = harm.clamp(0.0, 2.0 * MAX_POINTS) as f32;
            *health -= harm;
            (harm, *health < 0.0)
        }
        _ => (0.0, false),
    };
    web.note_encounter([actor, other], |between| Encounter {
        interaction: Some(own.variable),
        harm,
        gift: gift as f32,
        is_fatal,
        ..between
    });
    own.harm.as_ref().filter(|_| is_fatal).map(|&(_, cause)| cause)
}

/// Returns what passes. It is neither made nor lost, so the ledger needs no entry.
fn pass_food(web: &mut FoodWeb, [from, to]: [RowRef; 2], most: Amount) -> Amount {
    let held = |animal: RowRef| web.animals[animal.kind()].stock(Stock::Food, animal.row());
    let (Some(has), Some(holds)) = (held(from), held(to)) else { return 0 };
    let passed = most.min(has).min(web.individual(to).amount(Trait::FoodCapacity) - holds).max(0);
    for (animal, change) in [(from, -passed), (to, passed)] {
        web.animals[animal.kind()].stocks[Stock::Food as usize][animal.row()] += change;
    }
    passed
}
