//! Finding a Chromium for the browser tests, or fetching one. Neither needs root.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::npm::npm;
use crate::programs::{Outcome, find, root, run};

/// Runs the browser that is unpacked beside it, with the libraries and fonts that the system lacked.
const LAUNCHER: &str = r#"#!/bin/sh
files="$(dirname "$0")/files"
for folder in "$files"/lib/*-linux-* "$files"/usr/lib/*-linux-* "$files"/usr/lib/*-linux-*/pulseaudio; do
  export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
[ -d "$files/etc/fonts" ] && export FONTCONFIG_PATH="$files/etc/fonts"
XDG_DATA_HOME="$files/usr/share" exec "$files/usr/lib/chromium/chromium" "$@"
"#;

/// The browser in `CHROMIUM`, or one on the `PATH`, or else Debian's, unpacked under `target`. `None` stands for
/// Playwright's own download, which is the last resort.
pub fn chromium() -> Outcome<Option<PathBuf>> {
    let installed = env::var_os("CHROMIUM").map(PathBuf::from);
    let installed = installed.or_else(|| find(&["chromium", "google-chrome", "chromium-browser"]));
    // Not every system with apt has such a package.
    let found =
        installed.or_else(|| find(&["apt-get"]).and_then(|_| unpack(&root().join("target/chromium")).ok()));
    if found.is_none() {
        run(&mut npm(&["exec", "--", "playwright", "install", "chromium"])?).map_err(|cause| {
            format!("{cause}; install Chromium or Chrome, and if need be give its path in CHROMIUM")
        })?;
    }
    Ok(found)
}

/// Has apt download the packages into a folder, which changes nothing in the system. Returns the launcher.
fn unpack(folder: &Path) -> Outcome<PathBuf> {
    let (launcher, archives, explain) =
        (folder.join("chromium"), folder.join("archives"), |error| format!("{error}"));
    if launcher.exists() {
        return Ok(launcher);
    }
    ["lists/partial", "archives/partial"]
        .iter()
        .try_for_each(|own| fs::create_dir_all(folder.join(own)))
        .map_err(explain)?;
    for task in [
        &["update"][..],
        &[
            "install",
            "--download-only",
            "--reinstall",
            "--no-install-recommends",
            "chromium",
            "fonts-liberation",
        ],
    ] {
        let places = [("Dir::State::Lists", folder.join("lists")), ("Dir::Cache", folder.to_owned())];
        let options = places.map(|(name, path)| format!("-o{name}={}", path.display()));
        run(Command::new("apt-get").args(["-qq", "-y", "-oDebug::NoLocking=1"]).args(options).args(task))?;
    }
    for archive in archives.read_dir().map_err(explain)?.flatten().map(|entry| entry.path()) {
        if archive.extension().is_some_and(|extension| extension == "deb") {
            run(Command::new("dpkg-deb").arg("--extract").arg(archive).arg(folder.join("files")))?;
        }
    }
    fs::write(&launcher, LAUNCHER).map_err(explain)?;
    run(Command::new("chmod").arg("+x").arg(&launcher)).map(|()| launcher)
}
