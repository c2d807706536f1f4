//! Breeding by generations: at set times the adults give way to young, who bring the species to a fixed size.
//!
//! Each child's parents are drawn afresh from all who are able and could get to each other, in proportion to their
//! [`Trait::Fitness`]. So only relative fitness counts, and numbers do not depend on it.

use crate::animals::{Place, Sex};
use crate::cycle::Cycle;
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
    /// When it is renewed, which is at most once in a tick.
    pub cycle: Cycle,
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

/// The adults of one region: ground within which any animal could get to any other.
#[derive(Debug, Default)]
struct Deme {
    /// All who are able or, with sexes, the females among them.
    mothers: Lottery,
    /// With sexes, the males.
    fathers: Lottery,
    survivors: u64,
    /// The cells of the species' home in it.
    area: u32,
}

impl Deme {
    fn can_breed(&self, parents: Parents) -> bool {
        !self.mothers.0.is_empty() && (parents != Parents::Sexes || !self.fathers.0.is_empty())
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

/// Working memory for one renewal.
#[derive(Debug, Default)]
pub(crate) struct Adults {
    /// By region.
    demes: Vec<Deme>,
    dying: Vec<usize>,
    /// By row.
    children: Vec<u32>,
}

impl Adults {
    fn gather(&mut self, simulation: &Simulation, kind: usize, generations: Generations) {
        let Simulation { model, ground, world, .. } = simulation;
        let (dice, range) = (world.dice(Purpose::Survival), ground.range(kind));
        for deme in &mut self.demes {
            deme.mothers.0.clear();
            deme.fathers.0.clear();
            (deme.survivors, deme.area) = (0, 0);
        }
        self.dying.clear();
        for row in world.animals[kind].living_rows() {
            let me = world.individual(model, Place::new(kind, row));
            // Pollen crosses what a plant cannot grow on.
            let region = if me.species.is_plant { 0 } else { range.region_at(me.position()).unwrap_or(0) };
            if self.demes.len() <= region {
                self.demes.resize_with(region + 1, Deme::default);
            }
            let deme = &mut self.demes[region];
            if !birth::able_at_present(model, ground, me, 1, Set::only(0)).is_empty() {
                let is_male = generations.parents == Parents::Sexes && me.animals.sex(row) == Sex::Male;
                let lottery = if is_male { &mut deme.fathers } else { &mut deme.mothers };
                lottery.enter(row, me.get(Trait::Fitness));
            }
            if dice.draws(me.id()).chance(generations.survival) {
                deme.survivors += 1;
            } else {
                self.dying.push(row);
            }
        }
        if self.demes.iter().filter(|deme| deme.can_breed(generations.parents)).count() > 1 {
            for (cell, cells) in ground.home(kind).stretches() {
                let deme =
                    range.region_at(ground.centre_of(cell)).and_then(|region| self.demes.get_mut(region));
                deme.into_iter().for_each(|deme| deme.area += cells);
            }
        }
    }

    /// Each deme that can breed, with its young. Such demes hold the population in proportion to their areas.
    fn share_out(
        &self,
        generations: Generations,
        young: u64,
        mut draws: Draws,
    ) -> impl Iterator<Item = (&Deme, u64)> {
        let breeding = move || self.demes.iter().filter(move |deme| deme.can_breed(generations.parents));
        let area = |deme: &Deme| f64::from(deme.area.max(1));
        let size = young + breeding().map(|deme| deme.survivors).sum::<u64>();
        let density = size as f64 / breeding().map(area).sum::<f64>();
        let room = move |deme: &Deme| (density * area(deme) - deme.survivors as f64).max(0.0);
        let total: f64 = breeding().map(room).sum();
        // One draw rounds all the running sums, so each share is right on average and they add up exactly.
        let nudge = f64::from(draws.unit());
        breeding().scan((0.0, 0), move |(sum, given), deme| {
            *sum += room(deme);
            let so_far = (*sum / total * young as f64 + nudge) as u64;
            Some((deme, so_far - std::mem::replace(given, so_far)))
        })
    }
}

pub(crate) fn renew(simulation: &mut Simulation) {
    for kind in 0..simulation.model.species.len() {
        let generations = simulation.model.species[kind].generations;
        if let Some(generations) = generations.filter(|own| own.cycle.includes(simulation.world.tick)) {
            let mut adults = std::mem::take(&mut simulation.scratch.adults);
            adults.gather(simulation, kind, generations);
            replace(simulation, kind, generations, &mut adults);
            simulation.scratch.adults = adults;
        }
    }
}

/// The young come first, so that their mothers can still pay for them.
fn replace(simulation: &mut Simulation, kind: usize, generations: Generations, adults: &mut Adults) {
    let Simulation { world, scratch, .. } = simulation;
    let survivors = world.tallies[kind].alive() - adults.dying.len() as u64;
    let dice = world.dice(Purpose::Parentage).of(kind as u64);
    let young = u64::from(generations.size).saturating_sub(survivors);
    let demes = adults.share_out(generations, young, dice.draws(u64::MAX));
    for (deme, child) in demes.flat_map(|(deme, young)| (0..young).map(move |_| deme)).zip(survivors..) {
        let mut draws = dice.draws(child);
        let Some((mother, descent)) = deme.draw_parents(generations, &mut draws) else { break };
        scratch.labours.push(Labour { mother: Place::new(kind, mother), descent, young: 1, later: 0, draws });
    }
    adults.children.clear();
    adults.children.resize(world.animals[kind].rows(), 0);
    for labour in scratch.labours.iter_mut().rev() {
        labour.later = adults.children[labour.mother.row()];
        adults.children[labour.mother.row()] += 1;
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
