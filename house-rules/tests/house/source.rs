//! The repository's files, and the imports between the modules of a crate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const NOT_SOURCE: [&str; 5] = ["target", "node_modules", "tests", "test-results", "__pycache__"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn read(file: &str) -> String {
    std::fs::read_to_string(root().join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

/// The files under a folder that have one of some extensions, by their paths from the root. Tests are left out.
pub fn files(folder: &str, extensions: &[&str]) -> Vec<String> {
    let (mut found, mut waiting): (_, Vec<PathBuf>) = (Vec::new(), vec![root().join(folder)]);
    while let Some(path) = waiting.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
            let is_source = |path: &PathBuf| {
                let name = path.file_name().unwrap().to_string_lossy();
                !name.starts_with('.') && !NOT_SOURCE.contains(&&*name)
            };
            waiting.extend(entries.filter(is_source));
        } else if name != "tests.rs" && extensions.iter().any(|own| name.ends_with(&format!(".{own}"))) {
            found.push(path.strip_prefix(root()).unwrap().to_string_lossy().replace('\\', "/"));
        }
    }
    found.sort();
    found
}

/// A path from the root of its crate, which is empty for the root itself.
pub type Module = Vec<String>;

/// By module: the modules that it names. A path counts for the file that it goes through, so a re-export is an import.
pub type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// Those of the crate whose source is in a folder. Programs that stand beside a library are left out.
pub fn imports(src: &str) -> Imports {
    let has_library = root().join(src).join("lib.rs").exists();
    let sources = files(src, &["rs"]).into_iter().filter_map(|file| {
        let path = file.strip_prefix(src)?.strip_suffix(".rs")?.trim_start_matches('/');
        let is_program = path.starts_with("bin/") || (path == "main" && has_library);
        let names = path.split('/').filter(|name| !["lib", "main", "mod"].contains(name));
        (!is_program).then(|| (names.map(str::to_owned).collect(), read(&file)))
    });
    imports_of(&sources.collect())
}

pub fn imports_of(sources: &BTreeMap<Module, String>) -> Imports {
    let of_module = |(module, text): (&Module, &String)| {
        let mut paths = Vec::new();
        find_paths(text.parse().unwrap(), &[], &mut paths);
        let named = paths.iter().filter_map(|path| resolve(module, path, sources));
        (module.clone(), named.filter(|other| other != module).collect())
    };
    sources.iter().map(of_module).collect()
}

/// Adds each path of two or more names, with `use` trees spelt out. `prefix` is what stands before a tree's braces.
fn find_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Vec<String>>) {
    let (mut path, mut colons, mut is_tests) = (Vec::<String>::new(), 0, false);
    let finish = |path: &mut Vec<String>, paths: &mut Vec<Vec<String>>| {
        let whole = [prefix, &std::mem::take(path)].concat();
        paths.extend((whole.len() > prefix.len().max(1)).then_some(whole));
    };
    for token in tokens {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ':' => {
                colons += 1;
                continue;
            }
            TokenTree::Ident(name) => {
                is_tests = name == "tests" && path.last().is_some_and(|last| last == "mod");
                if colons != 2 {
                    finish(&mut path, paths);
                }
                path.push(name.to_string());
            }
            TokenTree::Group(group) if colons == 2 && group.delimiter() == Delimiter::Brace => {
                find_paths(group.stream(), &[prefix, &std::mem::take(&mut path)].concat(), paths);
            }
            other => {
                path.extend((colons == 2).then(|| "*".to_owned()));
                finish(&mut path, paths);
                if let (TokenTree::Group(group), false) = (other, std::mem::take(&mut is_tests)) {
                    find_paths(group.stream(), &[], paths);
                }
            }
        }
        colons = 0;
    }
    finish(&mut path, paths);
}

/// The deepest module on a path that is written in `module`, unless it leads out of the crate.
fn resolve(module: &Module, path: &[String], sources: &BTreeMap<Module, String>) -> Option<Module> {
    let (mut found, mut is_inside) = (module.clone(), false);
    for name in path {
        match name.as_str() {
            "crate" => found.clear(),
            "super" => _ = found.pop(),
            "self" => {}
            _ if sources.contains_key(&[&found[..], std::slice::from_ref(name)].concat()) => {
                found.push(name.clone())
            }
            _ => break,
        }
        is_inside = true;
    }
    is_inside.then_some(found)
}
