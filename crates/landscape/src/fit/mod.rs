//! Fits an elevation grid to a world.

mod gaps;
mod ponds;
mod rescale;
mod speckle;
mod survey;

use ecotone_engine::{Cover, MAX_WORLD_SIDE, Terrain};
use ecotone_raster::Grid;

use crate::error::LandscapeError;
use crate::field::range;
use crate::landscape::{CLEARANCE, Landscape};
use crate::lattice::Lattice;
use crate::obstacles;
use crate::settings::{Fit, Ground, lattice_for};
use crate::wording::{counted, extent, figure, sides};
use survey::Survey;

/// On a fitted map with no sea, the height of the lowest point as a share of the relief.
const FLOOR: f32 = 0.01;

/// Makes a terrain from an elevation grid, at the size and relief of `ground` or at true scale.
///
/// # Errors
///
/// If a setting is out of range, the map is too large, or the grid holds no land.
pub fn fit(grid: &Grid, ground: &Ground, fit: &Fit) -> Result<Landscape, LandscapeError> {
    ground.check()?;
    fit.check(grid.is_in_levels)?;
    let mut survey = Survey::new(grid, fit)?;
    if fit.crop {
        survey.crop();
    }

    let pixel = grid.cell_metres.unwrap_or([if fit.true_scale { fit.pixel_metres } else { 1.0 }; 2]);
    let source = survey.heights.lattice;
    let span = [source.columns as f64 * pixel[0], source.rows as f64 * pixel[1]];
    let (map, cell) = if fit.true_scale {
        // Cells finer than the file's would cost memory and add nothing.
        let cell = ground.cell.max(pixel[0].min(pixel[1]));
        (lattice_for(span, cell, "scale")?, cell)
    } else {
        (fitted_lattice(source, pixel[0] / pixel[1], ground)?, ground.cell)
    };

    let has_sea = survey.cover.contains(&Cover::Sea);
    let (lowest, highest) = survey.land_range();
    let datum = if has_sea || fit.true_scale { survey.sea_level } else { lowest.into() };
    let rise = f64::from(highest) - datum;
    let level_metres = if grid.is_in_levels { fit.level_metres } else { 1.0 };
    if fit.true_scale && rise * level_metres > f64::from(MAX_WORLD_SIDE) {
        return Err(LandscapeError::TooHigh { height: rise * level_metres });
    }

    let mut terrain = rescale::to_terrain(&survey, map, cell as f32, datum, rise);
    if fit.true_scale {
        rescale::stretch(&mut terrain, [0.0, 1.0], [0.0, (rise * level_metres) as f32]);
    } else {
        fit_relief(&mut terrain, has_sea, ground.summit());
    }
    rescale::shape_sea_bed(&mut terrain);

    let Survey { mut notes, warnings, .. } = survey;
    notes.push(scale_note(grid, fit, &terrain, span, rise));
    let mut landscape = Landscape { terrain, notes, warnings };
    add_ponds(&mut landscape, fit.ponds as usize);
    obstacles::scatter(&mut landscape, ground);
    Ok(landscape)
}

/// The area of `ground` in the proportions of the source, whose cells are `cell_aspect` times as wide as tall.
fn fitted_lattice(source: Lattice, cell_aspect: f64, ground: &Ground) -> Result<Lattice, LandscapeError> {
    let aspect = source.columns as f64 / source.rows as f64 * cell_aspect;
    let side = ground.size[0].sqrt() * ground.size[1].sqrt();
    lattice_for([side * aspect.sqrt(), side / aspect.sqrt()], ground.cell, "size")
}

/// Puts the highest point at `summit`. This follows resampling, which lowers peaks.
fn fit_relief(terrain: &mut Terrain, has_sea: bool, summit: f32) {
    let cells = terrain.heights.iter().zip(&terrain.cover);
    let inland = cells.filter(|&(_, cover)| matches!(cover, Cover::Land | Cover::Fresh));
    let (lowest, highest) = range(inland.map(|(&height, _)| height));
    if has_sea {
        rescale::stretch(terrain, [0.0, highest], [0.0, summit]);
    } else {
        rescale::stretch(terrain, [lowest, highest], [(FLOOR * summit).max(CLEARANCE), summit]);
    }
}

/// Says how the file's `span` and `rise` became the terrain's size and relief.
fn scale_note(grid: &Grid, fit: &Fit, terrain: &Terrain, span: [f64; 2], rise: f64) -> String {
    let world = extent(terrain);
    let relief = figure(range(terrain.heights.iter().copied()).1.into());
    let real = if span[0].max(span[1]) >= 2000.0 {
        format!("{} km", sides(span.map(|metres| metres / 1000.0)))
    } else {
        format!("{} m", sides(span))
    };
    let (cell, rise) = (figure(terrain.cell.into()), figure(rise));
    match (fit.true_scale, grid.cell_metres) {
        (true, Some(_)) => format!(
            "Kept real metres: {real} is {world} units in cells of {cell}, rising to {relief} above the sea."
        ),
        (true, None) => format!(
            "Took a pixel as {} m and a grey level as {} m: {world} units in cells of {cell}, rising to \
             {relief} above the sea.",
            figure(fit.pixel_metres),
            figure(fit.level_metres)
        ),
        (false, Some(_)) => format!(
            "Fitted {real} to {world} units, and {rise} m of height to {relief} units; set map.scale=true to \
             keep real metres."
        ),
        (false, None) => format!(
            "Fitted {} pixels to {world} units, and {rise} grey levels to {relief} units of height.",
            sides(span)
        ),
    }
}

fn add_ponds(landscape: &mut Landscape, wanted: usize) {
    if wanted == 0 {
        return;
    }
    let made = ponds::fill(&mut landscape.terrain, wanted);
    if made > 0 {
        let hollows = counted(made, "closed hollow");
        landscape
            .notes
            .push(format!("Filled {hollows} with fresh water that is not in the file (map.ponds)."));
    }
    if made < wanted {
        let hollows = counted(made, "closed hollow");
        landscape.warnings.push(format!("map.ponds is {wanted}, but the map has {hollows} to fill."));
    }
}
