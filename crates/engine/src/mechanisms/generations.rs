//! Breeding by generations: at set times the adults give way to young, who bring the species to a fixed size.
//!
//! Each child's parents are drawn afresh from all who are able, wherever they are, in proportion to their
//! [`Trait::Fitness`]. So only relative fitness counts, and numbers do not depend on it.

use crate::animals::{Place, Sex};
use crate::events::Cause;

use crate::mechanisms::arrival::Descent;
use crate::mechanisms::birth::{self, Labour};
use crate::mechanisms::carcasses;
use crate::random::{Draws, Purpose};
use crate::simulation::Simulation;
use crate::squad::Set;
use crate::traits::Trait;

/// How a species is renewed as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Generations {
    /// Ticks between renewals, at least 1.
    pub every: u32,
    /// The number alive after a renewal, if any can breed.
    pub size: u32,
    /// Who makes a child.
    pub parents: Parents,
    /// With [`Parents::Two`], the probability that the mother is the father too, without a second draw.
    pub selfing: f32,
    /// The probability that an adult lives through a renewal. At 0, generations are separate.
    pub survival: f32,
}

/// Who makes a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parents {
    /// One animal, of which it is a copy.
    One,
    /// Any two. The same animal may be drawn twice.
    Two,
    /// A female and a male.
    Sexes,
}

/// Rows to draw from, each with the sum of the weights up to and including its own.
#[derive(Debug, Default)]
struct Lottery(Vec<(usize, f64)>);

impl Lottery {
    fn total(&self) -> f64 {
        self.0.last().map_or(0.0, |&(_, sum)| sum)
    }

    fn enter(&mut self, row: usize, weight: f32) {
        if weight > 0.0 {
            self.0.push((row, self.total() + f64::from(weight)));
        }
    }

    fn draw(&self, draws: &mut Draws) -> Option<usize> {
        // 53 bits, since 24 would not tell millions of entrants apart.
        let ticket = (draws.bits() >> 11) as f64 / (1u64 << 53) as f64 * self.total();
        self.0.get(self.0.partition_point(|&(_, sum)| sum < ticket)).map(|&(row, _)| row)
    }
}

/// Working memory for one renewal.
#[derive(Debug, Default)]
pub(crate) struct Adults {
    /// All who are able or, with sexes, the females among them.
    mothers: Lottery,
    /// With sexes, the males.
    fathers: Lottery,
    dying: Vec<usize>,
}

impl Adults {
    fn gather(&mut self, simulation: &Simulation, kind: usize, generations: Generations) {
        let Simulation { model, ground, world, .. } = simulation;
        let dice = world.dice(Purpose::Survival);
        self.mothers.0.clear();
        self.fathers.0.clear();
        self.dying.clear();
        for row in world.animals[kind].living_rows() {
            let me = world.individual(model, Place::new(kind, row));
            let stocks = me.animals.stocks.each_ref().map(|stocks| stocks.get(row..=row).unwrap_or_default());
            if !birth::able(model, ground, me, 1, Set::only(0), stocks).is_empty() {
                let is_male = generations.parents == Parents::Sexes && me.animals.sex(row) == Sex::Male;
                let lottery = if is_male { &mut self.fathers } else { &mut self.mothers };
                lottery.enter(row, me.get(Trait::Fitness));
            }
            if !dice.draws(me.id()).chance(generations.survival) {
                self.dying.push(row);
            }
        }
    }

    /// The mother's row and the descent of one child, unless a parent is lacking.
    fn draw_parents(&self, generations: Generations, draws: &mut Draws) -> Option<(usize, Descent)> {
        let mother = self.mothers.draw(draws)?;
        let father = match generations.parents {
            Parents::One => return Some((mother, Descent::Clone(mother))),
            Parents::Two if draws.chance(generations.selfing) => mother,
            Parents::Two => self.mothers.draw(draws)?,
            Parents::Sexes => self.fathers.draw(draws)?,
        };
        Some((mother, Descent::Couple(mother, father)))
    }
}

pub(crate) fn renew(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        let generations = simulation.model.species[kind].generations;
        if let Some(generations) = generations.filter(|own| simulation.world.tick.is_multiple_of(own.every)) {
            let mut adults = std::mem::take(&mut simulation.scratch.adults);
            adults.gather(simulation, kind, generations);
            replace(simulation, kind, generations, &adults);
            simulation.scratch.adults = adults;
        }
    }
}

/// The young come first, so that their mothers can still pay for them.
fn replace(simulation: &mut Simulation, kind: usize, generations: Generations, adults: &Adults) {
    let survivors = simulation.world.tallies[kind].alive() - adults.dying.len() as u64;
    let dice = simulation.world.dice(Purpose::Parentage).of(kind as u64);
    for child in survivors..generations.size.into() {
        let mut draws = dice.draws(child);
        let Some((mother, descent)) = adults.draw_parents(generations, &mut draws) else { break };
        simulation.scratch.labours.push(Labour {
            mother: Place::new(kind, mother),
            descent,
            young: 1,
            draws,
        });
    }
    birth::bear(simulation);
    if simulation.world.has_overflowed {
        return;
    }
    let Simulation { model, world, events, .. } = simulation;
    for &row in &adults.dying {
        carcasses::kill(model, world, events, Place::new(kind, row), Cause::Age);
    }
}
