//! Reads a grid as land, sea, lakes and outside, at the file's own resolution.

use ecotone_engine::Cover;
use ecotone_raster::Grid;

use super::{gaps, speckle};
use crate::error::LandscapeError;
use crate::field::{Field, range};
use crate::lattice::Lattice;
use crate::settings::{Fit, NoData};
use crate::wording::{counted, figure, percent};

/// Heights are held within this, so that sums of them cannot overflow.
const HEIGHT_LIMIT: f32 = 1e30;

/// The margin that cropping leaves, as a share of the land's longer side.
const CROP_MARGIN: f64 = 0.08;

/// A shore higher than this share of the land's rise is a cliff.
const CLIFF: f64 = 0.25;

/// Somewhere a real coast comes this near to sea level: in metres, or as a share of the rise if that is more.
const BEACH: (f64, f64) = (10.0, 0.03);

/// A grid with its gaps mended and every cell given a cover. Some of it is land.
pub(super) struct Survey {
    /// In the file's unit, and all finite.
    pub heights: Field,
    pub cover: Vec<Cover>,
    /// The level asked for, or a little more in a noisy image.
    pub sea_level: f64,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Survey {
    pub fn new(grid: &Grid, fit: &Fit) -> Result<Self, LandscapeError> {
        let lattice = checked_lattice(grid)?;
        let heights =
            Field::from_cells(lattice, |cell| grid.heights[cell].clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT));
        let cover = vec![Cover::Land; lattice.cells()];
        let mut survey = Self { heights, cover, sea_level: fit.sea_level, notes: vec![], warnings: vec![] };

        // Levels say nothing of how high the land is above the sea.
        survey.read_margins(if grid.is_in_levels && fit.nodata == NoData::Auto {
            NoData::Sea
        } else {
            fit.nodata
        });
        let sea_is_mapped = survey.cover.contains(&Cover::Sea);
        survey.mend(&grid.spikes)?;
        if grid.is_in_levels
            && let Some(level) = speckle::clean(&mut survey.heights, fit.sea_level)
        {
            survey.sea_level = level;
            survey.notes.push(format!("Took grey levels up to {} as sea, to remove speckle.", figure(level)));
        }
        let highest = survey.land_range().1.into();
        if highest <= survey.sea_level {
            return Err(LandscapeError::Submerged { highest, sea_level: fit.sea_level });
        }
        if sea_is_mapped {
            survey.doubt_high_coast();
        }
        survey.let_water_in(sea_is_mapped);
        Ok(survey)
    }

    /// The lowest and highest points of the land and the beds of its lakes.
    pub fn land_range(&self) -> (f32, f32) {
        range(
            (0..self.cover.len()).filter(|&cell| self.is_inland(cell)).map(|cell| self.heights.values[cell]),
        )
    }

    fn is_inland(&self, cell: usize) -> bool {
        matches!(self.cover[cell], Cover::Land | Cover::Fresh)
    }

    /// Gives a meaning to the no-data that reaches the edge.
    fn read_margins(&mut self, nodata: NoData) {
        if nodata == NoData::Fill {
            return;
        }
        let lattice = self.heights.lattice;
        let highest = self.heights.values.iter().copied().fold(f32::MIN, f32::max);
        for seed in lattice.edge() {
            let shore = self.cover_blank(seed, Cover::Land, Cover::Outside);
            let is_sea = nodata == NoData::Sea || (nodata == NoData::Auto && self.is_coast(&shore, highest));
            if is_sea && !shore.is_empty() {
                self.cover_blank(seed, Cover::Outside, Cover::Sea);
            }
        }
        for (meaning, words, others) in [
            (Cover::Sea, "sea", "\"outside\" or \"fill\" if it is unmapped land"),
            (Cover::Outside, "outside the study area", "\"sea\" if it is water"),
        ] {
            let cells = self.cover.iter().filter(|&&cover| cover == meaning).count();
            if cells > 0 {
                self.notes.push(format!(
                    "Took no-data that reaches the edge ({} of the file) as {words}; set map.nodata to {others}.",
                    percent(cells, lattice.cells())
                ));
            }
        }
    }

    /// Changes the cover of the stretch of no-data at a cell. Returns the heights along its shore.
    fn cover_blank(&mut self, seed: usize, old: Cover, new: Cover) -> Vec<f32> {
        let Self { heights: Field { lattice, values }, cover, .. } = self;
        let mut shore = Vec::new();
        lattice.flood([seed], |cell| {
            let is_taken = values[cell].is_nan() && cover[cell] == old;
            if is_taken {
                cover[cell] = new;
                shore.extend(lattice.beside(cell).map(|next| values[next]).filter(|height| !height.is_nan()));
            }
            is_taken
        });
        shore
    }

    /// A border, or the collar of a reprojected map, cuts through the land at any height.
    fn is_coast(&self, shore: &[f32], highest: f32) -> bool {
        let rise = f64::from(highest) - self.sea_level;
        let within =
            |metres: f64| shore.iter().filter(|&&own| f64::from(own) <= self.sea_level + metres).count();
        let beach = BEACH.0.max(BEACH.1 * rise);
        within(beach) > 0 && 3 * within(beach.max(CLIFF * rise)) >= shore.len()
    }

    /// Replaces spikes and no-data from their surroundings.
    fn mend(&mut self, spikes: &[usize]) -> Result<(), LandscapeError> {
        let values = &mut self.heights.values;
        let cells = values.iter().zip(&self.cover);
        let holes = cells.filter(|&(height, &cover)| height.is_nan() && cover == Cover::Land).count();
        spikes.iter().for_each(|&spike| values[spike] = f32::NAN);
        if values.iter().all(|height| height.is_nan()) {
            let cause =
                format!("it has no land, as none of its {} has a height", counted(values.len(), "cell"));
            return Err(LandscapeError::UnusableGrid { cause });
        }
        gaps::fill(&mut self.heights);
        if !spikes.is_empty() {
            self.notes.push(format!("Replaced {} from the ground nearby.", counted(spikes.len(), "spike")));
        }
        if holes > 0 {
            self.notes.push(format!("Filled {} of no-data from the ground nearby.", counted(holes, "cell")));
        }
        Ok(())
    }

    /// Warns if no-data taken as sea meets the land far above sea level, as a border or a watershed does.
    fn doubt_high_coast(&mut self) {
        let Field { lattice, values } = &self.heights;
        let cliff = self.sea_level + CLIFF * (f64::from(self.land_range().1) - self.sea_level);
        let (mut coast, mut high) = (0, 0);
        for cell in (0..lattice.cells()).filter(|&cell| self.is_inland(cell)) {
            if lattice.beside(cell).any(|next| self.cover[next] == Cover::Sea) {
                coast += 1;
                high += usize::from(f64::from(values[cell]) > cliff);
            }
        }
        if high * 3 > coast * 2 {
            self.warnings.push(format!(
                "{} of the coast is a cliff over {} high, so the no-data may not be sea; if it is unmapped \
                 land, set map.nodata=\"outside\".",
                percent(high, coast),
                figure(cliff - self.sea_level)
            ));
        }
    }

    /// Floods the ground at or below sea level.
    fn let_water_in(&mut self, sea_is_mapped: bool) {
        let Self { heights: Field { lattice, values }, cover, sea_level, notes, .. } = self;
        let is_low = |cell: usize| f64::from(values[cell]) <= *sea_level;
        let mut reached = vec![false; lattice.cells()];
        lattice.flood(lattice.edge(), |cell| {
            (cover[cell] != Cover::Land || is_low(cell)) && !std::mem::replace(&mut reached[cell], true)
        });

        let (mut flooded, mut enclosed) = (0, 0);
        for cell in 0..lattice.cells() {
            let height = &mut values[cell];
            if cover[cell] == Cover::Sea {
                *height = (*sea_level as f32).clamp(-HEIGHT_LIMIT, HEIGHT_LIMIT);
            } else if cover[cell] == Cover::Land && f64::from(*height) <= *sea_level {
                if reached[cell] {
                    cover[cell] = Cover::Sea;
                    flooded += 1;
                } else {
                    // A file that leaves its sea blank gives heights to dry ground, such as a quarry.
                    cover[cell] = if sea_is_mapped { Cover::Land } else { Cover::Fresh };
                    enclosed += 1;
                }
            }
        }
        let level = figure(*sea_level);
        if flooded > 0 {
            let share = percent(flooded, lattice.cells());
            notes.push(format!(
                "Took ground at or below {level} ({share} of the file) as sea (map.sea_level)."
            ));
        }
        if enclosed > 0 {
            let meaning = if sea_is_mapped { "dry land" } else { "fresh water" };
            notes.push(format!(
                "Took {} at or below {level} as {meaning}.",
                counted(enclosed, "enclosed cell")
            ));
        }
    }

    /// Trims sea and outside to a margin round the land.
    pub fn crop(&mut self) {
        let old = self.heights.lattice;
        let (mut west, mut north, mut east, mut south) = (old.columns, old.rows, 0, 0);
        for cell in (0..old.cells()).filter(|&cell| self.is_inland(cell)) {
            let (x, y) = old.position(cell);
            (west, north, east, south) = (west.min(x), north.min(y), east.max(x + 1), south.max(y + 1));
        }
        let margin = ((CROP_MARGIN * (east - west).max(south - north) as f64).ceil() as usize).max(2);
        let columns = west.saturating_sub(margin)..(east + margin).min(old.columns);
        let rows = north.saturating_sub(margin)..(south + margin).min(old.rows);
        let new = Lattice { columns: columns.len(), rows: rows.len() };
        if new == old {
            return;
        }
        let kept = rows.flat_map(|y| columns.clone().map(move |x| old.index(x, y)));
        let (values, cover) = kept.map(|cell| (self.heights.values[cell], self.cover[cell])).unzip();
        (self.heights, self.cover) = (Field { lattice: new, values }, cover);
        self.notes.push(format!(
            "Cropped {} x {} cells to the {} x {} round the land; set map.crop=false to keep them all.",
            old.columns, old.rows, new.columns, new.rows
        ));
    }
}

fn checked_lattice(grid: &Grid) -> Result<Lattice, LandscapeError> {
    let cells = grid.heights.len();
    let cause = if cells == 0 || grid.width.checked_mul(grid.height) != Some(cells) {
        format!("it has {} for {} x {} cells", counted(cells, "height"), grid.width, grid.height)
    } else if let Some(spike) = grid.spikes.iter().find(|&&spike| spike >= cells) {
        format!("it has a spike at cell {spike}, but only {}", counted(cells, "cell"))
    } else if let Some(size) = grid.cell_metres.filter(|size| !size.iter().all(|&m| m > 0.0 && m.is_finite()))
    {
        format!("its cells measure {} m", crate::wording::sides(size))
    } else {
        return Ok(Lattice { columns: grid.width, rows: grid.height });
    };
    Err(LandscapeError::UnusableGrid { cause })
}
