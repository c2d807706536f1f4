//! The files of a release: crates, a wheel and a source distribution, all with the viewer's page built.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io, process};

use crate::programs::{Outcome, cargo, messages, output, root, run};
use crate::python;

/// The members of the workspace that are not published.
const PRIVATE: &[&str] = &[
    "house-rules",
    "benchmarks",
    "claims",
    "ecotone-python",
    "ecotone-wasm",
    "ecotone-wasm-maps",
    "wolf-sheep-reference",
    "xtask",
];

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

pub fn package() -> Outcome {
    // Outside the checkout, whose Git would count the built page as an uncommitted change.
    let staged = env::temp_dir().join(format!("ecotone-package-{}", process::id()));
    let built = stage(&staged).and_then(|()| build_packages(&staged, &root().join("target/dist")));
    let _ = fs::remove_dir_all(staged);
    built
}

/// Copies the tracked files to a new folder, and adds what only packages carry.
pub fn stage(folder: &Path) -> Outcome {
    fs::create_dir(folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    let tracked = output(Command::new("git").args(["ls-files", "-z"]).current_dir(root()))?;
    for file in tracked.split_terminator('\0') {
        copy(&root().join(file), &folder.join(file))?;
        if let Some(package) = file.strip_suffix("/Cargo.toml") {
            LICENCES
                .iter()
                .try_for_each(|name| copy(&root().join(name), &folder.join(package).join(name)))?;
        }
    }
    copy(&built_page()?, &folder.join("viewer/prebuilt"))
}

fn built_page() -> Outcome<PathBuf> {
    let built = messages(&mut cargo(&["build", "--locked", "--package", "ecotone-viewer"]))?;
    let is_viewer = |id: &str| id.contains("ecotone-viewer@");
    let own = built.iter().filter(|message| message["package_id"].as_str().is_some_and(is_viewer));
    let folder = own.filter_map(|message| message["out_dir"].as_str()).next();
    Ok(Path::new(folder.ok_or("cargo built no viewer")?).join("page/dist"))
}

fn build_packages(staged: &Path, out: &Path) -> Outcome {
    let _ = fs::remove_dir_all(out);
    let target = root().join("target");
    let mut package = cargo(&["package", "--workspace", "--locked"]);
    package.args(PRIVATE.iter().flat_map(|name| ["--exclude", name]));
    run(package.current_dir(staged).env("CARGO_TARGET_DIR", &target))?;
    let made = fs::read_dir(target.join("package")).map_err(|error| error.to_string())?;
    for file in made.flatten().filter(|file| file.path().extension().is_some_and(|kind| kind == "crate")) {
        copy(&file.path(), &out.join(file.file_name()))?;
    }
    for task in [&["sdist"][..], &["build", "--release"]] {
        let mut maturin = python::module("maturin")?;
        run(maturin.args(task).arg("--out").arg(out).current_dir(staged).env("CARGO_TARGET_DIR", &target))?;
    }
    println!("the packages are in {}", out.display());
    Ok(())
}

/// Copies a file or a folder.
fn copy(from: &Path, to: &Path) -> Outcome {
    let explain = |error: io::Error| format!("cannot copy {} to {}: {error}", from.display(), to.display());
    if from.is_dir() {
        let mut entries = fs::read_dir(from).map_err(explain)?.flatten();
        return entries.try_for_each(|entry| copy(&entry.path(), &to.join(entry.file_name())));
    }
    fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::copy(from, to)).map(drop).map_err(explain)
}
