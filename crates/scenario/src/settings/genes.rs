//! The `[animals.NAME.genes]` table.

use std::collections::BTreeMap;

use super::{Pair, Share, Signed, Switch, choice, table};

table! {
    struct GeneSettings {
        /// The traits that it acts on, each with the change per unit of expressed value, in the trait's own
        /// unit. By default it adds to the trait that has its name. `{}` makes a neutral marker.
        effects: Option<BTreeMap<String, Signed>> = None,
        /// Which of its two alleles shows.
        dominance: Dominance = Dominance::Additive,
        /// How it changes in each new animal, after the alleles have been ordered.
        mutation: Switch<MutationSettings> = Switch(Some(MutationSettings::default())),
        /// Each allele of a founder is drawn uniformly from this range.
        founder_alleles: Pair<Signed> = Pair::both(Signed(0.0)),
        /// Whether founders then mutate once.
        founders_mutate: bool = true,
    }
}

table! {
    struct MutationSettings {
        /// The alleles to which the one draw is added.
        #[serde(rename = "type")]
        kind: MutationKind = MutationKind::Random,
        /// The draw is uniform in this range.
        range: Pair<Signed> = Pair([Signed(-0.1), Signed(0.1)]),
        /// The probability that a draw is made.
        chance: Share = Share(1.0),
    }
}

choice! {
    enum Dominance for ecotone_engine::Dominance {
        /// The greater allele.
        Bigger,
        /// The lesser allele.
        Lower,
        /// Either, by a coin tossed at birth.
        Random,
        /// The mean of the two.
        Additive,
    }
}

choice! {
    enum MutationKind for ecotone_engine::MutationKind {
        /// The dominant allele.
        Dominant,
        /// The recessive allele.
        Recessive,
        /// Both alleles.
        Both,
        /// Exactly one, by a coin.
        Singleton,
        /// Each by a coin of its own: one, both or neither.
        Random,
    }
}
