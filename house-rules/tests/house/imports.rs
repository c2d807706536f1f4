//! No crate has a circle of imports.

use std::collections::BTreeSet;

use crate::source::{Imports, Module, files, imports, imports_of};

/// Each group of modules that lead to one another, as its imports within the group.
fn circles(imports: &Imports) -> Vec<String> {
    let reached = |start: &Module| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(imports[module].iter().filter(|&next| seen.insert(next.clone())));
        }
        seen
    };
    let reach: Imports = imports.keys().map(|module| (module.clone(), reached(module))).collect();
    let group =
        |module: &Module| Vec::from_iter(reach[module].iter().filter(|other| reach[*other].contains(module)));
    let name = |module: &Module| if module.is_empty() { "crate".to_owned() } else { module.join("::") };
    let describe = |group: Vec<&Module>| {
        let line = |module: &&Module| {
            let within = imports[*module].iter().filter(|other| group.contains(other));
            format!("  {} -> {}\n", name(module), Vec::from_iter(within.map(name)).join(", "))
        };
        group.iter().map(line).collect()
    };
    BTreeSet::from_iter(imports.keys().map(group))
        .into_iter()
        .filter(|group| !group.is_empty())
        .map(describe)
        .collect()
}

#[test]
fn no_crate_has_an_import_circle() {
    let manifests = files("", &["toml"]);
    let crates = manifests
        .iter()
        .filter_map(|file| file.strip_suffix("/Cargo.toml"))
        .map(|folder| format!("{folder}/src"));
    let crates = Vec::from_iter(crates.filter(|src| !files(src, &["rs"]).is_empty()));
    assert!(crates.len() > 12, "{crates:?}");
    let of_crate = |src: &String| {
        circles(&imports(src)).into_iter().map(|circle| format!("{src}\n{circle}")).collect::<String>()
    };
    let found: String = crates.iter().map(of_crate).collect();
    assert!(found.is_empty(), "\n{found}");
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let has_circle = |back: &str| {
        let sources =
            [("", "mod a; pub use a::Thing;"), ("a", "mod b; fn f() { b::g() }"), ("a/b", back), ("c", "")];
        let sources = sources.map(|(path, text)| {
            (Vec::from_iter(path.split_terminator('/').map(str::to_owned)), text.to_owned())
        });
        !circles(&imports_of(&sources.into())).is_empty()
    };
    for back in [
        "use super::*;",
        "use crate::{c::X, a::{self, f}};",
        "use crate::Thing;",
        "fn g() { m!(super::f()) }",
    ] {
        assert!(has_circle(back), "{back}");
    }
    for back in [
        "use crate::c::{X, Y};",
        "/// [`super::f`]\npub(super) fn g() {}",
        "mod tests { use super::*; use crate::a::f; }",
    ] {
        assert!(!has_circle(back), "{back}");
    }
}
