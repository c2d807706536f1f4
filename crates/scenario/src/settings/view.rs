//! The `[view]` table, and the shapes of things. None of it changes a run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::expressions::Code;
use super::macros::table;
use super::quantities::{Extent, Positive};
use super::shapes::Name;

table! {
    struct ViewSettings {
        /// How the viewer shows the world at first. By default 2D for flat ground and tiles, and else 3D.
        mode: Option<ViewMode> = None,
        /// What the colour of an animal shows at first: "species", "state", "condition", "dna", a trait that varies, an
        /// [attribute](#attributes) that is an amount or a group, such as "generation", or any expression.
        colour_by: String = "species".to_owned(),
        /// The gene whose histogram and lineages the two charts show at first.
        gene: Option<Name> = None,
        /// The layer that is drawn over the ground at first.
        layer: Option<Name> = None,
        /// With a calendar: how brown the land is drawn, from 0 to 1. It can read the calendar, the time and parameters.
        drought: Option<Code> = None,
        /// Whether every animal's field of view is drawn at first.
        cones: bool = false,
        /// The units of time that pass in a real second at first. By default 2 seconds or years, or 5 steps or days.
        speed: Option<Positive> = None,
        /// The length, in world units, of an animal whose `size` is 1. By default 2.5, or a cell where animals step.
        body_length: Option<Extent> = None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum ViewMode {
    #[serde(rename = "3d")]
    Solid,
    #[serde(rename = "2d")]
    Flat,
}

/// What the viewer draws something as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each is what it is called")]
#[rustfmt::skip]
pub enum Shape {
    Bird, Dog, Hound, Wolf, Fox, Jackal, Hyena, Cat, Lion, Bear, Rabbit, Hare, Mouse, Deer, Zebra, Sheep,
    Camel, Snake, Turtle, Crab, Seal, Fish, Shark, Blob, Microbe, Dart, Grass, Flower, Grain, Bush, Tree,
    Cactus, Mushroom, Coral, Seaweed, Pellet, Rock, Crystal, Burrow,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The word used in scenario files.
    pub fn name(self) -> String {
        self.to_string()
    }
}
