//! The built-in scenarios: ordinary scenario files, embedded as text.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!($name, ".toml")))),*]
    };
}

/// The name and the text of each built-in scenario.
pub const BUILT_IN: &[(&str, &str)] = embed![
    "island",
    "animal-farm",
    "animal-farm-published",
    "gene",
    "blobs",
    "noodles",
    "noodles-original",
    "evosim-islands",
    "evosim-forest",
    "evosim-desert",
    "evosim-arctic",
    "evosim-sea",
    "evosim-predator-prey",
    "evosim-selection",
    "wolf-sheep",
    "brains",
    "flock",
    "traffic",
    "delivery",
    "million",
    "million-rules",
    "million-brains",
];

/// The name and the text of each lesson's scenario.
pub const LESSONS: &[(&str, &str)] = &[
    ("lesson-selection", include_str!("classroom/lesson-selection.toml")),
    ("lesson-drift", include_str!("classroom/lesson-drift.toml")),
    ("lesson-cycles", include_str!("classroom/lesson-cycles.toml")),
    ("lesson-overpopulation", include_str!("classroom/lesson-overpopulation.toml")),
];

/// The world of the species contest, without its entries.
pub const ARENA: &str = include_str!("classroom/contest.toml");
