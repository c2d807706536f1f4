//! Models are data: the engine's source names none of them, and none of their species.

use std::path::Path;

const NAMES: [&str; 11] = [
    "animalfarm",
    "evosim",
    "blob",
    "noodle",
    "wolf",
    "sheep",
    "chicken",
    "rabbit",
    "grain",
    "pusztai",
    "grass",
];

fn check(path: &Path) -> usize {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| check(&entry.unwrap().path())).sum();
    }
    let text = std::fs::read_to_string(path).unwrap().to_lowercase().replace([' ', '-', '_'], "");
    for name in NAMES {
        assert!(!text.contains(name), "{} names `{name}`", path.display());
    }
    1
}

#[test]
fn the_engine_names_no_model() {
    assert!(check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) > 20);
}
