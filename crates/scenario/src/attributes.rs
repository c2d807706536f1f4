//! The attributes of a species' members as users know them: in the scenario's units, and with its traits by their keys.

use ecotone_engine::{AnimalView, Attribute, Reading, Unit};

use crate::compile::NamedTrait;
use crate::scenario::Scenario;

impl Scenario {
    /// All that can be read of each member of a species, with those of its traits that `is_wanted` accepts.
    pub fn attributes(&self, kind: usize, is_wanted: impl Fn(&NamedTrait) -> bool) -> Vec<Attribute> {
        let clock = self.clock();
        let in_own_units = |attribute: Attribute| match attribute.reading {
            Reading::Number(Unit::Time, ticks) => {
                let time = move |animal: AnimalView| {
                    Some(ticks(animal))
                        .filter(|ticks| !ticks.is_nan())
                        .map_or(f64::NAN, |ticks| clock.time(ticks as u32))
                };
                Attribute { reading: Reading::Number(Unit::Time, Box::new(time)), ..attribute }
            }
            _ => attribute,
        };
        let of_trait = |NamedTrait { key, which, unit, .. }| {
            Attribute::number(key, Unit::Plain, "A trait.", move |animal| f64::from(animal.get(which)) / unit)
        };
        let mut attributes =
            Vec::from_iter(Attribute::of(&self.model().species[kind]).into_iter().map(in_own_units));
        // Those of the genome have names such as `genes.speed`, and come last.
        let genome = attributes.iter().position(|own| own.name.contains('.')).unwrap_or(attributes.len());
        attributes.splice(genome..genome, self.traits(kind).into_iter().filter(is_wanted).map(of_trait));
        attributes
    }
}
