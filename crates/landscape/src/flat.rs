//! Level ground.

use ecotone_engine::Terrain;

use crate::error::LandscapeError;
use crate::landscape::Landscape;
use crate::obstacles;
use crate::settings::{Ground, lattice_for};
use crate::wording::extent;

/// Makes level ground, with trees and rocks if asked.
///
/// # Errors
///
/// If a setting is out of range or the map is too large.
pub fn flat(ground: &Ground) -> Result<Landscape, LandscapeError> {
    ground.check()?;
    let lattice = lattice_for(ground.size, ground.cell, "size")?;
    let terrain = Terrain::flat(lattice.columns as u32, lattice.rows as u32, ground.cell as f32);
    let notes = vec![format!("Laid out {} units of level ground.", extent(&terrain))];
    let mut landscape = Landscape { terrain, notes, warnings: Vec::new() };
    obstacles::scatter(&mut landscape, ground);
    Ok(landscape)
}
