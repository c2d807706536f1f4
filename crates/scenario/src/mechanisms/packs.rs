//! The `[animals.NAME.packs]` table.

use ecotone_engine::mechanisms::packs::Packs;
use ecotone_engine::{Species, Trait};

use super::optional::{AddedTrait, Need, OddContext, OddPart, Optional};
use crate::diagnostic::Diagnostic;
use crate::place::Place;
use crate::settings::macros::table;
use crate::settings::quantities::Count;

table! {
    struct PackSettings {
        /// A pack of this size takes in no more.
        limit: Count = Count(8),
        /// Whether a newborn joins its parents' pack even when that is full.
        young_always_join: bool = true,
    }
}

impl Optional for PackSettings {
    fn key(&self) -> &'static str {
        "packs"
    }

    fn traits(&self) -> Vec<AddedTrait> {
        vec![AddedTrait { name: "limit", value: self.limit.0.into(), unit: "individuals" }]
    }

    fn compile(&self, traits: &[Trait], species: &mut Species, _: f64, _: &Place) -> Result<(), Diagnostic> {
        species.options.add(Packs { limit: traits[0], young_always_join: self.young_always_join });
        Ok(())
    }

    fn needs(&self) -> &'static [(&'static str, Need)] {
        &[("packs", Need::Exploring), ("packs.young_always_join", Need::Young)]
    }

    fn describe(&self, species: &Species, has_young: bool, _: &OddContext) -> Vec<(OddPart, String)> {
        use OddPart::*;
        let newborn = format!(
            "Packs: a newborn joins {}, {}.",
            if species.has_sexes {
                "its father's pack, or its mother's if he is dead"
            } else {
                "its parent's pack"
            },
            if self.young_always_join { "even if that is full" } else { "provided that it has room" }
        );
        let phrases = [
            (StateVariable, "pack: the pack that it belongs to"),
            (Meeting, "**Joining.** Packs take in those who have asked."),
            (Settling, "**Leadership.** Each pack is counted, and its oldest member leads."),
            (Emergence, "the make-up of packs"),
            (Seen, "packs"),
            (Known, "A pack member always knows where its leader is."),
            (Interaction, "following a leader"),
            (
                Collective,
                "Packs (of {species}) are explicit: each has members and a leader. They form and dissolve by their \
                 members' own acts, and affect only exploring.",
            ),
            (
                Submodel,
                "Packs: Each starts in a pack of its own, and the oldest member of a pack leads it. While exploring, an \
                 individual moves to the biggest pack in view that is bigger than its own and has fewer members than \
                 `packs.limit`; two that are alone also join up. A follower explores along its leader's heading in \
                 place of its own, and goes back to a leader that is out of sight. Under other rules it acts alone.",
            ),
        ];
        let phrases = phrases.into_iter().map(|(part, text)| (part, text.to_owned()));
        phrases.chain(has_young.then_some((Detail, newborn))).collect()
    }
}
