//! Every animal's traits, worked out when its genes or its age change, so that reading one is a single load.
//!
//! They follow from the saved state, and are no part of it.

use std::ops::{Index, Range};

use crate::animals::{Animals, ColumnTask};
use crate::chunks::for_chunks;
use crate::ledger::{Amount, amount};
use crate::mechanisms::genetics::Locus;
use crate::model::{Model, Species};
use crate::squad::PerRow;
use crate::traits::{Base, Individual, Trait};
use crate::vector::prefetch_rows;
use crate::world::World;

/// One trait of one species.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Phenotype {
    /// By row, or empty if all have the same.
    values: Vec<f32>,
    constant_amount: Amount,
    /// No value is greater. It remembers the dead until a resume, so it must never decide a result.
    pub ceiling: f32,
    /// That one value, for a whole squad.
    constants: PerRow<f32>,
    /// By row: what genes and a formula add to the base. Empty if the trait has neither.
    effects: Vec<f32>,
}

impl Phenotype {
    fn new(constant: f32, ceiling: f32) -> Self {
        let (values, effects) = Default::default();
        Self { values, constant_amount: amount(constant), ceiling, effects, constants: [constant; _] }
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> f32 {
        *self.values.get(row).unwrap_or(&self.constants[0])
    }

    #[inline(always)]
    pub fn of_squad(&self, first: usize, rows: usize) -> &[f32] {
        &self.values.get(first..).filter(|_| self.varies()).unwrap_or(&self.constants)[..rows]
    }

    #[inline(always)]
    pub fn amount_of(&self, row: usize) -> Amount {
        self.values.get(row).map_or(self.constant_amount, |&value| amount(value))
    }

    #[inline(always)]
    pub fn varies(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline(always)]
    pub fn prefetch(&self, rows: Range<usize>) {
        prefetch_rows(&self.values, rows);
    }

    /// Whether the model gives every animal this value.
    #[inline(always)]
    pub fn is_always(&self, value: f32) -> bool {
        !self.varies() && self.constants[0] == value
    }

    pub fn has_undefined_effect(&self) -> bool {
        self.effects.iter().any(|effect| !effect.is_finite())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Phenotypes {
    by_trait: Box<[Phenotype; Trait::ALL.len()]>,
    /// The traits that genes or a formula act on.
    affected: Vec<Trait>,
    /// Those, and the ones that change with age.
    varying: Vec<Trait>,
    /// Working memory for formulas.
    stack: Vec<f64>,
}

impl Default for Phenotypes {
    fn default() -> Self {
        let (affected, varying, stack) = Default::default();
        Self {
            by_trait: Box::new(std::array::from_fn(|_| Phenotype::new(0.0, 0.0))),
            affected,
            varying,
            stack,
        }
    }
}

impl Index<Trait> for Phenotypes {
    type Output = Phenotype;

    #[inline(always)]
    fn index(&self, which: Trait) -> &Phenotype {
        &self.by_trait[which as usize]
    }
}

impl Phenotypes {
    pub fn new(species: &Species) -> Self {
        let mut phenotypes = Self::default();
        for &which in Trait::ALL {
            let is_affected = acting(species)
                .any(|(_, locus)| locus.effects.iter().any(|effect| effect.0 == which))
                || species.has_formula_for(which);
            let base = &species.traits[which].base;
            phenotypes.affected.extend(is_affected.then_some(which));
            phenotypes.varying.extend((is_affected || matches!(base, Base::ByStage(_))).then_some(which));
            let (constant, ceiling) = match base {
                Base::Constant(value) => (*value, *value),
                Base::ByStage(values) => (values[0], values.iter().copied().fold(0.0, f32::max)),
            };
            phenotypes.by_trait[which as usize] = Phenotype::new(constant, ceiling);
        }
        phenotypes
    }

    pub fn any_varies(&self) -> bool {
        !self.varying.is_empty()
    }

    pub fn for_each_column(&mut self, task: &mut impl ColumnTask) {
        self.varying.iter().for_each(|&which| task.apply(&mut self.by_trait[which as usize].values));
        self.affected.iter().for_each(|&which| task.apply(&mut self.by_trait[which as usize].effects));
    }
}

/// The loci that change some trait, with their numbers.
fn acting(species: &Species) -> impl Iterator<Item = (usize, &Locus)> {
    species
        .loci
        .iter()
        .enumerate()
        .filter(|(_, locus)| species.evolution.has_effect() || locus.control != locus.origin)
}

fn set(column: &mut Vec<f32>, row: usize, value: f32) {
    if column.len() == row { column.push(value) } else { column[row] = value }
}

/// Works out an animal's traits. Earlier rows must have been worked out.
#[inline]
pub(crate) fn express(species: &Species, animals: &mut Animals, row: usize, tick: u32) {
    if animals.phenotypes.any_varies() {
        add_up_effects(species, animals, row);
        for number in 0..animals.phenotypes.varying.len() {
            let which = animals.phenotypes.varying[number];
            let value = at_this_age(Individual { species, animals, row, tick }, which);
            let phenotype = &mut animals.phenotypes.by_trait[which as usize];
            set(&mut phenotype.values, row, value);
            phenotype.ceiling = phenotype.ceiling.max(value);
        }
    }
}

pub(crate) fn express_all(model: &Model, world: &mut World) {
    for (species, animals) in model.species.iter().zip(&mut world.animals) {
        animals.phenotypes = Phenotypes::new(species);
        (0..animals.rows()).for_each(|row| express(species, animals, row, world.tick));
    }
}

fn add_up_effects(species: &Species, animals: &mut Animals, row: usize) {
    let Phenotypes { by_trait, affected, .. } = &mut animals.phenotypes;
    affected.iter().for_each(|&which| set(&mut by_trait[which as usize].effects, row, 0.0));
    for (number, locus) in acting(species) {
        let value = Individual { species, animals, row, tick: 0 }.gene(number) - locus.origin;
        for &(which, per_unit) in &locus.effects {
            animals.phenotypes.by_trait[which as usize].effects[row] += per_unit * value;
        }
    }
    let mut stack = std::mem::take(&mut animals.phenotypes.stack);
    for (which, formula) in &species.formulas {
        let me = Individual { species, animals, row, tick: 0 };
        let value = formula.evaluate(|which| for_this_stage(me, which), |locus| me.gene(locus), &mut stack);
        animals.phenotypes.by_trait[*which as usize].effects[row] += value as f32;
    }
    animals.phenotypes.stack = stack;
}

/// Moves the traits that change with age on by a tick, in a species whose traits glide from stage to stage.
pub(crate) fn grow_gradually(species: &Species, animals: &mut Animals, tick: u32, ceilings: &mut Vec<f32>) {
    for &which in Trait::ALL.iter().filter(|&&which| matches!(species.traits[which].base, Base::ByStage(_))) {
        let mut values = std::mem::take(&mut animals.phenotypes.by_trait[which as usize].values);
        let ceilings = for_chunks(0..values.len(), &mut values[..], ceilings, |rows, values, ceiling| {
            *ceiling = 0.0;
            for (row, value) in rows.zip(values) {
                *value = at_this_age(Individual { species, animals, row, tick }, which);
                *ceiling = ceiling.max(*value);
            }
        });
        let phenotype = &mut animals.phenotypes.by_trait[which as usize];
        (phenotype.values, phenotype.ceiling) = (values, ceilings.iter().copied().fold(0.0, f32::max));
    }
}

/// A trait's value at the end of the animal's present stage, which does not change from tick to tick.
#[inline]
fn for_this_stage(me: Individual, which: Trait) -> f32 {
    with_effects(me, which, me.species.traits[which].base.in_stage(me.animals.stage[me.row].into()))
}

#[inline]
fn at_this_age(me: Individual, which: Trait) -> f32 {
    let (life_cycle, stage) = (&me.species.life_cycle, usize::from(me.animals.stage[me.row]));
    match &me.species.traits[which].base {
        Base::ByStage(values) if life_cycle.is_gradual && stage > 0 => {
            let (start, end) = (life_cycle.stages[stage - 1].end, life_cycle.stages[stage].end);
            let share_of_life = me.age() as f32 / for_this_stage(me, Trait::Lifespan);
            let progress = ((share_of_life - start) / (end - start)).clamp(0.0, 1.0);
            with_effects(me, which, values[stage - 1] + (values[stage] - values[stage - 1]) * progress)
        }
        _ => for_this_stage(me, which),
    }
}

#[inline]
fn with_effects(me: Individual, which: Trait, base: f32) -> f32 {
    let [least, greatest] = me.species.traits[which].bounds;
    me.animals.phenotypes[which]
        .effects
        .get(me.row)
        .map_or(base, |effect| (base + effect).max(least).min(greatest))
}
