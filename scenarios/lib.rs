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
    "million",
];
