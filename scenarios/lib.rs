//! The built-in scenarios: ordinary scenario files, embedded as text.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!($name, ".toml")))),*]
    };
}

/// The name and the text of each built-in scenario.
pub const BUILT_IN: &[(&str, &str)] =
    embed!["animal-farm", "wolf-sheep", "gene", "blobs", "noodles-original", "island"];
