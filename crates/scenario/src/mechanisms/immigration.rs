//! The `[animals.NAME.immigration]` table.

use ecotone_engine::mechanisms::immigration::Immigration;
use ecotone_engine::{Cycle, MAX_ANIMALS, Species, Trait};

use super::optional::{OddContext, OddPart, Optional, Usual};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::macros::table;
use crate::settings::quantities::{Count, Share, Time};

table! {
    struct ImmigrationSettings {
        /// The time between chances. The default follows `lifespan`.
        every: Time = Time::own(1000.0),
        /// The chance that any come.
        chance: Share = Share(1.0),
        /// How many come.
        count: Count = Count(1),
    }
}

impl Optional for ImmigrationSettings {
    fn key(&self) -> &'static str {
        "immigration"
    }

    fn defaults(&self) -> Vec<(&'static str, Usual)> {
        vec![("every", Usual::Time(Self::default().every.0))]
    }

    fn compile(
        &self,
        _: &[Trait],
        species: &mut Species,
        scale: f64,
        place: &Place,
    ) -> Result<(), Diagnostic> {
        species.options.add(Immigration {
            cycle: Cycle::of(place.at("every").period(self.every)?),
            chance: self.chance.0 as f32,
            count: (f64::from(self.count.0) * scale).min(MAX_ANIMALS.into()) as f32,
        });
        Ok(())
    }

    fn describe(&self, species: &Species, _: bool, odd: &OddContext) -> Vec<(OddPart, String)> {
        let Some(own) = species.get::<Immigration>() else { return Vec::new() };
        let (count, chance) = ((odd.number)(own.count.into()), (odd.percent)(own.chance.into()));
        let every = (odd.span)(own.cycle.every);
        vec![
            (OddPart::Arrival, "**Immigration,** if it is due.".to_owned()),
            (OddPart::ArrivalDetail, format!("{count} every {every}, with a chance of {chance}.")),
        ]
    }
}

pub(super) fn brings_newcomers(species: &Species) -> bool {
    species.has::<Immigration>()
}
