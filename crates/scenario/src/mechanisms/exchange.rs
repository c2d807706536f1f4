//! The `[animals.NAME.exchange]` table.

use ecotone_engine::mechanisms::exchange::Exchange;
use ecotone_engine::{Species, Trait};

use super::optional::{OddContext, OddPart, Optional, Usual};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::macros::table;
use crate::settings::quantities::{Distance, Rate, Share};
use crate::settings::shapes::Name;

table! {
    struct ExchangeSettings {
        /// The tape of which two animals swap the second, fourth, ... segments. Required.
        tape: Option<Name> = None,
        /// The distance within which they can. The default follows `sight`, or is in cells for one who steps.
        within: Distance = Distance(1.0),
        /// The chance, per unit of time, that an animal looks for a partner.
        chance: Share = Share(0.01),
    }
}

impl Optional for ExchangeSettings {
    fn key(&self) -> &'static str {
        "exchange"
    }

    fn defaults(&self) -> Vec<(&'static str, Usual)> {
        vec![("within", Usual::Reach(Self::default().within.0))]
    }

    fn compile(&self, _: &[Trait], species: &mut Species, _: f64, place: &Place) -> Result<(), Diagnostic> {
        let (name, tapes) = (place.required(&self.tape, "tape")?, species.tapes.iter().map(|own| &*own.name));
        species.options.add(Exchange {
            gene: place.at("tape").find_tape(&name.0, tapes)?,
            within: self.within.0 as f32,
            chance: place.per_tick(Rate::own(self.chance.0))? as f32,
        });
        Ok(())
    }

    fn clash(&self, is_short: &dyn Fn(f64) -> bool) -> Option<[&'static str; 2]> {
        let cause = "with one thing to a cell, a partner is a cell away, and `within` is shorter";
        is_short(self.within.0).then_some([cause, "raise it to 1.5 cells"])
    }

    fn describe(&self, species: &Species, _: bool, odd: &OddContext) -> Vec<(OddPart, String)> {
        let Some(own) = species.get::<Exchange>().filter(|_| odd.varies) else { return Vec::new() };
        let detail = format!(
            "in each tick, with a chance of {}, an individual picks a random one of its kind within {} u. They \
             swap the second, fourth and further even segments of “{}”, as far as both have them.",
            (odd.percent)(own.chance.into()),
            (odd.number)(own.within.into()),
            (odd.escape)(&species.tapes[own.gene].name)
        );
        vec![
            (OddPart::Transfer, "**Exchange** of tape segments between neighbours.".to_owned()),
            (OddPart::Interaction, "the exchange of tape segments".to_owned()),
            (OddPart::TapeDetail, detail),
        ]
    }
}

pub(super) fn once_a_tick(species: &Species) -> Option<(f64, &'static str)> {
    species.get::<Exchange>().map(|own| (f64::from(own.chance).recip(), "swap segments once"))
}
