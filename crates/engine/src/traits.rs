//! Traits: the numbers that can differ between animals of one species, by age or by genes.

use std::ops::{Index, IndexMut};

use crate::animals::Animals;
use crate::ledger::{Amount, Stock};
use crate::model::Species;
use crate::random::{Dice, Draws, Purpose};
use crate::squad::Set;

macro_rules! traits {
    ($($(#[$help:meta])* $name:ident,)*) => {
        /// A number that belongs to each animal. Times are in ticks, rates per tick, and stocks in points.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Trait {
            $($(#[$help])* $name,)*
        }

        impl Trait {
            /// Every trait.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

traits! {
    /// Distance walked in a tick.
    Speed,
    /// The radius within which it notices things.
    Sight,
    /// The width of its field of view, in degrees.
    View,
    /// The outline of its field of view. The whole part picks a disc, a square, a diamond or a cross.
    SightShape,
    /// Multiplies the drain on both meters.
    Metabolism,
    /// Body size, for observers.
    Size,
    /// The age at which death is certain. It may be infinite, and must not vary by stage.
    Lifespan,
    /// The share of chance in each new heading when exploring.
    Wander,
    /// The share of chance in each new heading when fleeing.
    Zigzag,
    /// The ticks over which it turns towards new food.
    TurnTime,
    /// From a half up, it never leaves its home, and makes for it when outside.
    Caution,
    /// The probability that it turns back when exploring would lead it out of its home.
    Homing,
    /// The age from which it can breed.
    Maturity,
    /// The most food that it holds.
    FoodCapacity,
    /// Food burnt in a tick at a metabolism of 1.
    FoodDrain,
    /// It seeks food when it holds less than this.
    FoodSeekBelow,
    /// It stops eating when it holds more than this.
    FoodStopAbove,
    /// Food gained in a tick of eating.
    FoodIntake,
    /// The distance from which it eats or kills.
    FoodReach,
    /// The food that each of its young starts with.
    FoodNewborn,
    /// The food that it pays for each of its young.
    FoodBirthCost,
    /// The least food with which it mates.
    FoodBreedAbove,
    /// Food that it makes in a tick from light.
    Photosynthesis,
    /// Food gained from each thing that it swallows, if its diet has fixed meals.
    Meal,
    /// The most water that it holds.
    WaterCapacity,
    /// Water burnt in a tick at a metabolism of 1.
    WaterDrain,
    /// It seeks water when it holds less than this.
    WaterSeekBelow,
    /// It stops drinking when it holds more than this.
    WaterStopAbove,
    /// Water gained in a tick of drinking.
    WaterIntake,
    /// The distance from the shore at which it drinks.
    WaterReach,
    /// The water that each of its young starts with.
    WaterNewborn,
    /// The water that it pays for each of its young.
    WaterBirthCost,
    /// The least water with which it mates.
    WaterBreedAbove,
    /// The distance from which a female mates.
    MatingReach,
    /// How long she takes to mate.
    MatingTime,
    /// How long a male waits after fathering a litter.
    MaleRest,
    /// The time from conception to birth.
    Gestation,
    /// Multiplies her metabolism while she is pregnant.
    PregnancyMetabolism,
    /// Young added to, or taken from, the litter that she draws.
    ExtraYoung,
    /// The probability that it divides when it may.
    CloningChance,
    /// How far from it its copy appears.
    CloningDistance,
    /// Its full health.
    Health,
    /// Health regained in a tick.
    Healing,
    /// Health lost in a tick outside its home.
    Exposure,
    /// Health that each of its strikes takes.
    Damage,
    /// The size up to which the pack that it leads takes in others.
    PackLimit,
    /// Food in its carcass beyond what it held.
    Flesh,
    /// Its weight when the parents of a new generation are drawn.
    Fitness,
}

/// The traits that govern one meter.
pub(crate) struct MeterTraits {
    pub capacity: Trait,
    pub drain: Trait,
    pub seek_below: Trait,
    pub stop_above: Trait,
    pub intake: Trait,
    pub reach: Trait,
    pub newborn: Trait,
    pub birth_cost: Trait,
    pub breed_above: Trait,
}

impl Stock {
    #[inline]
    pub(crate) const fn traits(self) -> MeterTraits {
        match self {
            Self::Food => MeterTraits {
                capacity: Trait::FoodCapacity,
                drain: Trait::FoodDrain,
                seek_below: Trait::FoodSeekBelow,
                stop_above: Trait::FoodStopAbove,
                intake: Trait::FoodIntake,
                reach: Trait::FoodReach,
                newborn: Trait::FoodNewborn,
                birth_cost: Trait::FoodBirthCost,
                breed_above: Trait::FoodBreedAbove,
            },
            Self::Water => MeterTraits {
                capacity: Trait::WaterCapacity,
                drain: Trait::WaterDrain,
                seek_below: Trait::WaterSeekBelow,
                stop_above: Trait::WaterStopAbove,
                intake: Trait::WaterIntake,
                reach: Trait::WaterReach,
                newborn: Trait::WaterNewborn,
                birth_cost: Trait::WaterBirthCost,
                breed_above: Trait::WaterBreedAbove,
            },
        }
    }
}

/// A trait's value before genes act.
#[derive(Clone, Debug)]
pub enum Base {
    /// The same at every age.
    Constant(f32),
    /// One value for each age stage.
    ByStage(Vec<f32>),
}

impl Base {
    #[inline]
    pub(crate) fn in_stage(&self, stage: usize) -> f32 {
        match self {
            Self::Constant(value) => *value,
            Self::ByStage(values) => values[stage],
        }
    }
}

/// How one trait is found: its base, plus the effects of genes, held within bounds.
#[derive(Clone, Debug)]
pub struct TraitSpec {
    /// The value before genes act. It must lie within the bounds.
    pub base: Base,
    /// The least and greatest value that genes can give.
    pub bounds: [f32; 2],
}

/// A species' specification of every trait. All are 0 by default.
#[derive(Clone, Debug)]
pub struct Traits(Box<[TraitSpec; Trait::ALL.len()]>);

impl Default for Traits {
    fn default() -> Self {
        Self(Box::new(std::array::from_fn(|_| TraitSpec { base: Base::Constant(0.0), bounds: [0.0; 2] })))
    }
}

impl Index<Trait> for Traits {
    type Output = TraitSpec;

    #[inline]
    fn index(&self, which: Trait) -> &TraitSpec {
        &self.0[which as usize]
    }
}

impl IndexMut<Trait> for Traits {
    fn index_mut(&mut self, which: Trait) -> &mut TraitSpec {
        &mut self.0[which as usize]
    }
}

/// One animal at one moment, for reading its traits.
#[derive(Clone, Copy)]
pub(crate) struct Individual<'a> {
    pub species: &'a Species,
    pub animals: &'a Animals,
    pub row: usize,
    pub tick: u32,
}

impl<'a> Individual<'a> {
    #[inline(always)]
    pub fn get(&self, which: Trait) -> f32 {
        self.animals.phenotypes[which].of(self.row)
    }

    /// The value with which a locus acts: what it expresses or, if genes have no effect, that of the controls.
    pub fn gene(&self, locus: usize) -> f32 {
        let gene = &self.species.loci[locus];
        if self.species.evolution.has_effect() {
            gene.expressed(self.animals.genes[locus][self.row], self.id(), locus)
        } else {
            gene.control
        }
    }

    #[inline]
    pub fn stock(&self, stock: Stock) -> Option<Amount> {
        self.animals.stocks[stock as usize].get(self.row).copied()
    }

    /// Whether a trait can differ within its species.
    #[inline]
    pub fn varies(&self, which: Trait) -> bool {
        self.animals.phenotypes[which].varies()
    }

    /// A trait that is a stock, or a change of stock per tick.
    #[inline(always)]
    pub fn amount(&self, which: Trait) -> Amount {
        self.animals.phenotypes[which].amount_of(self.row)
    }

    /// A trait's values in the squad that starts with this animal.
    #[inline(always)]
    pub fn squad(&self, which: Trait, rows: usize) -> &'a [f32] {
        self.animals.phenotypes[which].of_squad(self.row, rows)
    }

    /// In that squad, those who hold less than a trait.
    #[inline(always)]
    pub fn below(&self, which: Trait, held: &[Amount]) -> Set {
        let levels = &self.animals.phenotypes[which];
        if levels.varies() {
            Set::of_tests(held.iter().enumerate().map(|(at, &held)| held < levels.amount_of(self.row + at)))
        } else {
            let level = levels.amount_of(0);
            Set::of(held, |&held| held < level)
        }
    }

    /// A trait that is a span of time, in [whole ticks](Self::whole_ticks).
    #[inline]
    pub fn ticks(&self, which: Trait) -> u32 {
        self.rounded(self.get(which), which as u64)
    }

    /// A span of time, rounded up or down by chance so that it is right on average.
    #[inline]
    pub fn whole_ticks(&self, span: f32) -> u32 {
        self.rounded(span, span.to_bits().into())
    }

    /// Each matter has a draw of its own. With one for all, a span that follows another in the same tick only when that
    /// was rounded down would be too short on average.
    #[inline]
    fn rounded(&self, span: f32, matter: u64) -> u32 {
        if span.fract() == 0.0 {
            return span as u32;
        }
        Dice::new(self.animals.seed, Purpose::Rounding, self.tick).of(matter).draws(self.id()).round(span)
    }

    /// Its draws for rounding a span of time that began at a tick.
    #[inline]
    pub fn rounding(&self, tick: u32) -> Draws {
        Dice::new(self.animals.seed, Purpose::Rounding, tick).draws(self.id())
    }

    #[inline]
    pub fn age(&self) -> u32 {
        self.tick.wrapping_sub(self.animals.born[self.row] as u32)
    }

    #[inline]
    pub fn id(&self) -> u64 {
        self.animals.id[self.row]
    }

    #[inline]
    pub fn position(&self) -> glam::Vec2 {
        self.animals.position[self.row]
    }

    /// Another animal of the same species.
    #[inline]
    pub fn other(&self, row: usize) -> Self {
        Self { row, ..*self }
    }
}
