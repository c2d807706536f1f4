//! Breeding by generations: at set times the adults give way to young, who bring the species to a fixed size.
//!
//! Each child's parents are drawn afresh from all who are able and could get to each other, in proportion to their
//! [`Trait::Fitness`]. So only relative fitness counts, and numbers do not depend on it.

use arrayvec::ArrayVec;

use super::shared::births::{self, Births, Litter};
use super::shared::mate_choice::{self, SUITORS};
use super::shared::{Context, Mechanism, Scene};
use crate::core::{Cycle, Draws, KeyedRng, Purpose, RowRef, RowSet};
use crate::model::{Cause, FitnessComponent, Model, Parameters, Sex, Trait};
use crate::space::Ground;
use crate::state::World;

const PARENTAGE: Purpose = Purpose(27);
const SURVIVAL: Purpose = Purpose(28);

/// The mothers that are tried for one child, where each may turn down every father.
const MAX_REFUSALS: u64 = 20;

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
    /// Whether parents need not be able to get to each other, as where pollen crosses what a plant cannot grow on.
    pub crosses_barriers: bool,
}

impl Parameters for Generations {
    fn can_come_and_go(&self) -> bool {
        false
    }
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

    fn enter(&mut self, row: usize, weight: f64) {
        if weight > 0.0 {
            self.0.push((row, self.total() + weight));
        }
    }

    fn draw(&self, draws: &mut Draws) -> Option<usize> {
        // 53 bits, since 24 would not tell millions of entrants apart.
        let ticket = draws.fine_unit() * self.total();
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

    /// The rows of one child's mother and any father, unless a parent is lacking.
    fn draw_parents(
        &self,
        scene: &Scene,
        kind: usize,
        generations: Generations,
        draws: &mut Draws,
    ) -> Option<(usize, Option<usize>)> {
        for _ in 0..MAX_REFUSALS {
            let mother = self.mothers.draw(draws)?;
            let fathers = match generations.parents {
                Parents::One => return Some((mother, None)),
                Parents::Two if draws.chance(generations.selfing) => return Some((mother, Some(mother))),
                Parents::Two => &self.mothers,
                Parents::Sexes => &self.fathers,
            };
            if scene.model.species[kind].mate_preference.is_none() {
                return Some((mother, Some(fathers.draw(draws)?)));
            }
            let suitors =
                ArrayVec::<usize, SUITORS>::from_iter((0..SUITORS).filter_map(|_| fathers.draw(draws)));
            if let Some((_, father)) = mate_choice::choose(scene, kind, mother, &suitors, draws.bits()) {
                return Some((mother, Some(father)));
            }
        }
        None
    }
}

/// Those who are there at a renewal.
#[derive(Debug, Default)]
struct Adults {
    /// By region.
    demes: Vec<Deme>,
    dying: Vec<usize>,
}

impl Adults {
    fn gather(
        &mut self,
        model: &Model,
        ground: &Ground,
        world: &World,
        kind: usize,
        generations: Generations,
    ) {
        let (rng, range, animals) = (world.rng(SURVIVAL), ground.range(kind), &world.animals[kind]);
        for deme in &mut self.demes {
            deme.mothers.0.clear();
            deme.fathers.0.clear();
            (deme.survivors, deme.area) = (0, 0);
        }
        self.dying.clear();
        for row in animals.living_rows() {
            let me = world.individual(model, RowRef::new(kind, row));
            let region = if generations.crosses_barriers {
                0
            } else {
                range.region_at(animals.position[row]).unwrap_or(0)
            };
            if self.demes.len() <= region {
                self.demes.resize_with(region + 1, Deme::default);
            }
            let deme = &mut self.demes[region];
            if !births::able(model, ground, me, 1, RowSet::only(0), (&animals.position, &animals.stocks))
                .is_empty()
            {
                let is_male = generations.parents == Parents::Sexes && animals.sex(row) == Sex::Male;
                let lottery = if is_male { &mut deme.fathers } else { &mut deme.mothers };
                let is_selected = me.species.is_selected_through(FitnessComponent::Generations);
                lottery.enter(
                    row,
                    f64::from(me.get(Trait::Fitness)) * if is_selected { me.genetic_fitness() } else { 1.0 },
                );
            }
            if rng.draws(me.id()).chance(generations.survival) {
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

#[derive(Debug, Default)]
pub(crate) struct Stages {
    adults: Adults,
    /// By row: its young in this renewal.
    children: Vec<u32>,
    births: Births,
}

impl Mechanism for Stages {
    fn end_tick(&mut self, Context { model, ground, world, indexes, .. }: Context) {
        for (kind, species) in model.species.iter().enumerate() {
            let Some(&generations) =
                species.get::<Generations>().filter(|own| own.cycle.includes(world.tick))
            else {
                continue;
            };
            self.adults.gather(model, ground, world, kind, generations);
            // The young come first, so that their mothers can still pay for them.
            self.choose_parents(
                &Scene::new(model, ground, world.frozen(), indexes).settled(),
                kind,
                generations,
            );
            self.births.deliver(model, ground, world, |_, _| {});
            if !world.accounts.has_overflowed {
                self.adults
                    .dying
                    .iter()
                    .for_each(|&row| _ = world.food_web(model).kill(RowRef::new(kind, row), Cause::Age));
            }
        }
    }
}

impl Stages {
    fn choose_parents(&mut self, scene @ Scene { world, .. }: &Scene, kind: usize, generations: Generations) {
        let (all, rng) = (
            &world.animals[kind].individuals,
            KeyedRng::new(world.seed, PARENTAGE, world.tick).of(kind as u64),
        );
        let survivors = world.tallies[kind].alive() - self.adults.dying.len() as u64;
        let young = u64::from(generations.size).saturating_sub(survivors);
        let demes = self.adults.share_out(generations, young, rng.draws(u64::MAX));
        for (deme, child) in demes.flat_map(|(deme, young)| (0..young).map(move |_| deme)).zip(survivors..) {
            let mut draws = rng.draws(child);
            let Some((mother, father)) = deme.draw_parents(scene, kind, generations, &mut draws) else {
                continue;
            };
            let father = father.map(|row| self.births.fathers().add_living(all, row));
            self.births.litters.push(Litter::of_one(RowRef::new(kind, mother), father, draws));
        }
        self.children.clear();
        self.children.resize(all.id.len(), 0);
        for litter in self.births.litters.iter_mut().rev() {
            litter.later = self.children[litter.mother.row()];
            self.children[litter.mother.row()] += 1;
        }
    }
}
