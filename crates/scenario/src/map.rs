//! The `[map]` table to terrain, and elevation files to grids.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use ecotone_landscape::{Fit, Ground, Island, Landscape};
use ecotone_raster::{MAX_FILE_BYTES, Reading, Sidecars, wire};

use crate::diagnostic::Diagnostic;
use crate::document::{Files, decode, escaped_path_remedy};
use crate::place::{Place, scale_count};
use crate::settings::Settings;
use crate::tiles;
use crate::tiles::MAX_TILE_BYTES;

/// Of a file beside a map. The largest is a mask, which compresses well.
const MAX_SIDECAR_BYTES: u64 = 300 << 20;

/// The largest landforms of an island, as a share of the map's shorter side.
const FEATURE_SHARE: f64 = 0.4;

/// The bytes of a map file, and of those beside it that say more about it.
pub fn fetch_map(path: &Path, files: &dyn Files) -> Result<(Vec<u8>, Sidecars), Diagnostic> {
    let shown = path.display().to_string();
    let bytes = files.read(path, MAX_FILE_BYTES).map_err(|error| {
        let diagnostic = match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Diagnostic::new(format!("this is over the limit of {MAX_FILE_BYTES} bytes for a map file"))
                    .remedy("crop it, or resample it to coarser cells")
            }
            _ => Diagnostic::new(format!("cannot read this map: {error}"))
                .remedy("check the path")
                .rather(escaped_path_remedy(&shown)),
        };
        diagnostic.in_file(&shown)
    })?;
    let sidecars = Sidecars::gather(&path.file_name().unwrap_or_default().to_string_lossy(), |name| {
        let path = path.with_file_name(name);
        match files.read(&path, MAX_SIDECAR_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error)
                if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) =>
            {
                Ok(None)
            }
            Err(error) => {
                Err(Diagnostic::new(format!("this says more about the map, but cannot be read: {error}"))
                    .in_file(path.display().to_string()))
            }
        }
    })?;
    Ok((bytes, sidecars))
}

/// In WebAssembly, the host's way to the module that reads elevation files.
pub static MAP_READER: OnceLock<wire::Messenger> = OnceLock::new();

/// Reads an elevation file, with those beside it.
pub fn read_map(path: &Path, files: &dyn Files) -> Result<Reading, Diagnostic> {
    let ((bytes, sidecars), shown) = (fetch_map(path, files)?, path.display().to_string());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    #[cfg(target_family = "wasm")]
    let reading = MAP_READER
        .get()
        .ok_or_else(|| "this host has no reader of maps".to_owned())
        .and_then(|&send| wire::ask(send, &name, &bytes, &sidecars));
    #[cfg(not(target_family = "wasm"))]
    let reading = ecotone_raster::read(&name, &bytes, &sidecars).map_err(|error| error.to_string());
    reading.map_err(|cause| Diagnostic::new(cause).in_file(shown))
}

/// `file` is the map file with its folder resolved.
pub(crate) fn build(
    settings: &Settings,
    file: Option<&Path>,
    seed: u64,
    place: &Place,
    files: &dyn Files,
) -> Result<Landscape, Diagnostic> {
    if !settings.map.is_tiled() {
        let mut landscape = shape_ground(settings, file, seed, place, files)?;
        tiles::lay_biomes(&mut landscape.terrain, settings);
        return Ok(landscape);
    }
    let terrain = match file {
        None => tiles::read(settings.map.tiles.as_deref().unwrap_or_default(), settings)
            .map_err(|fault| place.at("tiles").blame(fault)),
        Some(file) => files
            .read(file, MAX_TILE_BYTES)
            .map_err(|error| {
                Diagnostic::new(format!("cannot read this map: {error}"))
                    .remedy(format!("check the path; tiles may take {MAX_TILE_BYTES} bytes"))
            })
            .and_then(|bytes| tiles::read(&decode(&bytes), settings))
            .map_err(|fault| fault.in_file(file.display().to_string())),
    }?;
    Ok(Landscape { terrain, notes: Vec::new(), warnings: Vec::new() })
}

fn shape_ground(
    settings: &Settings,
    file: Option<&Path>,
    seed: u64,
    place: &Place,
    files: &dyn Files,
) -> Result<Landscape, Diagnostic> {
    let (map, scale) = (&settings.map, settings.scale.0);

    let size = map.size.0.map(|side| side.0);
    let ground = Ground {
        size: size.map(|side| side * scale.sqrt()),
        cell: map.cell(),
        relief: map.relief.0,
        trees: map.trees.0,
        rocks: map.rocks.0,
        seed: map.seed.map_or(seed, |seed| seed.0.into()),
    };
    let count = |count: u32| scale_count(count, scale).min(u32::MAX.into()) as u32;

    let Some(file) = file else {
        let island = Island {
            land: map.land.0,
            feature_size: map.feature_size.map_or(size[0].min(size[1]) * FEATURE_SHARE, |size| size.0),
            lakes: count(map.lakes.0),
            lake_size: map.lake_size.0,
            sea_level: map.sea_level.0,
        };
        let made = if map.is_flat() {
            ecotone_landscape::flat(&ground)
        } else {
            ecotone_landscape::island(&ground, &island)
        };
        return made.map_err(|error| place.at(error.setting()).fault(error.to_string(), error.remedy()));
    };

    let reading = read_map(file, files)?;
    let fit = Fit {
        true_scale: map.scale,
        nodata: map.nodata.into(),
        sea_level: map.sea_level.0,
        crop: map.crop,
        ponds: count(map.ponds.0),
        pixel_metres: map.pixel_metres.0,
        level_metres: map.level_metres.0,
    };
    let shown = file.display();
    let mut landscape = ecotone_landscape::fit(&reading.grid, &ground, &fit).map_err(|error| {
        Diagnostic::new(error.to_string())
            .remedy(error.remedy())
            .in_file(shown.to_string())
            .after(&reading.warnings)
    })?;
    landscape.warnings.splice(0..0, reading.warnings);
    for message in landscape.notes.iter_mut().chain(&mut landscape.warnings) {
        *message = format!("{shown}: {message}");
    }
    Ok(landscape)
}
