//! Upkeep: the meters drain, health mends or fails, and hunger, thirst, exposure and age kill.

mod metabolism;

use metabolism::{Metabolism, Totals};

use super::shared::{Context, Mechanism};
use crate::core::{Flow, KeyedRng, Purpose, RowSet, Stock, for_blocks};
use crate::model::{Cause, Species, Trait};
use crate::state::{Animals, Flags, Individual, Round, Toll, age_of};

const OLD_AGE: Purpose = Purpose(11);

#[derive(Debug, Default)]
pub(crate) struct Stages {
    /// By chunk.
    findings: Vec<(Totals, Toll)>,
}

impl Mechanism for Stages {
    fn takes_turns(&self, _: &Species) -> bool {
        true
    }
    fn act(&mut self, Context { model, ground, world, .. }: Context, round: &Round) {
        let (rng, tick) = (world.rng(OLD_AGE), world.tick);
        for (kind, rows) in round.parts.iter().cloned() {
            let (species, home, focuses) =
                (&model.species[kind], ground.home(kind), &world.minds[kind].focus);
            let Animals { individuals, flags, position, step, stocks: [food, water], health, .. } =
                &mut world.animals[kind];
            let findings = for_blocks(
                rows,
                ((&mut flags[..], &mut health[..]), (&mut food[..], &mut water[..])),
                &mut self.findings,
                #[inline(always)]
                |row, rows, ((flags, health), (food, water)), (totals, toll)| {
                    let first = individuals.get(species, row, tick);
                    let flags = &mut flags[..rows];
                    let (acting, pregnant) = (round.members(first, flags), Flags::PREGNANT.holders(flags));
                    let metabolism =
                        Metabolism { ground, first, rows, acting, positions: position, steps: step, focuses };
                    let [starved, parched] = metabolism.drain(pregnant, [food, water], totals);

                    let mut living = acting - starved - parched;
                    let exposed = if health.is_empty() {
                        RowSet::NONE
                    } else {
                        living.those(|at| {
                            heal_or_expose(first.at(at), &mut health[at], home.is_open(position[row + at]))
                        })
                    };
                    living -= exposed;
                    living -= dying_of_age(first, rows, living, rng);
                    for at in acting - living {
                        let causes =
                            [(starved, Cause::Hunger), (parched, Cause::Thirst), (exposed, Cause::Exposure)];
                        let cause =
                            causes.into_iter().find(|(set, _)| set.has(at)).map_or(Cause::Age, |own| own.1);
                        toll.kill(first.at(at), cause, &mut flags[at], [food.get_mut(at), water.get_mut(at)]);
                    }
                },
            );
            for (totals, toll) in findings {
                let Totals { burnt, effort, light } = std::mem::take(totals);
                Stock::ALL.into_iter().for_each(|stock| {
                    world.accounts.ledger.post(stock, Flow::Metabolism, -burnt[stock as usize])
                });
                world.accounts.ledger.post(Stock::Food, Flow::Effort, -effort);
                world.accounts.ledger.post(Stock::Food, Flow::Light, light);
                world.food_web(model).bury(kind, toll);
            }
        }
    }
}

/// Heals an animal that is at home, and harms one that is not. Returns whether that kills it.
fn heal_or_expose(me: Individual, health: &mut f32, is_at_home: bool) -> bool {
    let harm = if is_at_home { 0.0 } else { me.get(Trait::Exposure) };
    *health = if harm > 0.0 {
        *health - harm
    } else {
        (*health + me.get(Trait::Healing)).min(me.get(Trait::Health))
    };
    *health < 0.0
}

/// Those of a set who die of age in this tick.
#[inline(always)]
fn dying_of_age(first: Individual, rows: usize, set: RowSet, rng: KeyedRng) -> RowSet {
    let (lifespans, old_age) = (first.block(Trait::Lifespan, rows), first.species.life_cycle.old_age);
    let from = old_age.map_or(1.0, |old_age| old_age.from);
    let lives = first.part_of(&first.all.born, rows).iter().zip(lifespans);
    let old = set
        & RowSet::of_tests(lives.map(|(&born, lifespan)| age_of(born, first.tick) as f32 >= from * lifespan));
    old.those(|at| {
        let (me, lifespan) = (first.at(at), lifespans[at]);
        let risk = old_age.map_or(0.0, |own| own.chance(me.age(), lifespan));
        me.age() as f32 >= lifespan || (risk > 0.0 && rng.draws(me.id()).chance(risk))
    })
}
