//! Builds the page with npm and Vite, in a copy under `OUT_DIR`, and lists its files for `lib.rs`. A published package
//! brings the page built.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use walkdir::WalkDir;

const SOURCES: [&str; 6] =
    ["src", "index.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.ts"];

const REMEDY: &str = "The viewer is built with Node.js 20.19 or later, and its npm: see https://nodejs.org. \
    To build Ecotone without the viewer, pass --no-default-features.";

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match embed() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}\n{REMEDY}");
            ExitCode::FAILURE
        }
    }
}

fn embed() -> Outcome<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let prebuilt = env::current_dir()?.join("prebuilt");
    let page = if prebuilt.is_dir() { prebuilt } else { build(&out.join("page"))? };
    let mut list = String::new();
    for file in files_in(&page)? {
        let name = file.strip_prefix(&page)?.to_string_lossy().replace('\\', "/");
        list += &format!("({name:?}, include_bytes!({:?})),\n", file.to_string_lossy());
    }
    Ok(fs::write(out.join("files.rs"), format!("&[\n{list}]"))?)
}

/// Returns the folder of the built page.
fn build(work: &Path) -> Outcome<PathBuf> {
    let _ = fs::remove_dir_all(work.join("src"));
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        for file in files_in(Path::new(source))? {
            let copy = work.join(&file);
            fs::create_dir_all(copy.parent().unwrap_or(work))?;
            fs::copy(&file, copy)?;
        }
    }
    let (lock, installed) = (fs::read("package-lock.json")?, work.join("node_modules/.installed-from"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(work, &["ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(work, &["run", "build"])?;
    Ok(work.join("dist"))
}

fn files_in(path: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

fn npm(folder: &Path, arguments: &[&str]) -> Outcome<()> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .stdout(std::io::stderr())
        .status()
        .map_err(|error| format!("cannot start npm: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("`npm {}` failed", arguments.join(" ")).into()) }
}
