//! What a format's reader hands over, and the steps that make a [`Grid`] of it.

use crate::crs::{self, Crs, Horizontal};
use crate::placement::Placement;
use crate::{Grid, RasterError, spikes, voids};

/// A file's values as stored, with what the file says about them.
pub(crate) struct Decoded {
    pub width: usize,
    pub height: usize,
    /// In the file's order and unit. Cells that the reader knows to be empty are NaN.
    pub values: Vec<f32>,
    /// Grey levels have no unit and no voids: every one of them is legitimate.
    pub is_image: bool,
    /// The value that the file declares to mean no data.
    pub nodata: Option<f32>,
    /// A height, in the vertical unit, is `value * scale + offset`.
    pub scale: f64,
    pub offset: f64,
    pub placement: Option<Placement>,
    pub crs: Crs,
}

impl Decoded {
    /// Values of which nothing else is known.
    pub(crate) fn new(width: usize, height: usize, values: Vec<f32>) -> Self {
        Self {
            width,
            height,
            values,
            is_image: false,
            nodata: None,
            scale: 1.0,
            offset: 0.0,
            placement: None,
            crs: Crs::default(),
        }
    }

    pub(crate) fn into_grid(
        mut self,
        projection: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Grid, RasterError> {
        // Fill values are recognised as stored, before any scaling.
        if let Some(nodata) = self.nodata {
            voids::clear_declared(&mut self.values, nodata);
        }
        if !self.is_image {
            warnings.extend(voids::clear_undeclared(&mut self.values));
        }

        let mut cell_metres = None;
        if let Some(placement) = self.placement {
            self.consult_projection(projection, warnings);
            let size = [self.width, self.height];
            cell_metres = Some(placement.cell_metres(size, self.crs.horizontal, warnings)?);
            self.turn_north_up(placement);
        }
        self.convert_to_metres(warnings);
        if self.values.iter().all(|value| value.is_nan()) {
            return Err(RasterError::NoData);
        }

        let Self { width, height, values: heights, .. } = self;
        let mut grid = Grid { width, height, cell_metres, heights, spikes: Vec::new() };
        grid.spikes = spikes::find(&grid);
        warnings.extend(spikes::warning(&grid));
        Ok(grid)
    }

    /// The `.prj` only fills in what the file itself leaves unsaid.
    fn consult_projection(&mut self, projection: Option<&str>, warnings: &mut Vec<String>) {
        let Some(projection) = projection else { return };
        self.crs = self.crs.or(crs::parse_prj(projection));
        if self.crs.horizontal.is_none() {
            warnings.push(
                "The .prj file beside the map was not understood, and was ignored. Write it again with \
                 `gdalsrsinfo -o wkt_esri EPSG:CODE`, using the map's EPSG code."
                    .to_owned(),
            );
        }
    }

    fn turn_north_up(&mut self, placement: Placement) {
        let (east_first, south_first) = (placement.step[0] < 0.0, placement.step[1] > 0.0);
        // Reversing everything flips both axes; reversing each row flips east and west alone.
        if south_first {
            self.values.reverse();
        }
        if east_first != south_first {
            self.values.chunks_exact_mut(self.width).for_each(<[f32]>::reverse);
        }
    }

    fn convert_to_metres(&mut self, warnings: &mut Vec<String>) {
        let unit_metres = match (self.crs.vertical_metres, self.crs.horizontal) {
            (Some(metres), _) => metres,
            // Surveys that are laid out in feet nearly always measure heights in feet too.
            (None, Some(Horizontal::Length { metres })) if crs::is_foot(metres) => {
                warnings.push(
                    "The map is laid out in feet and does not give the unit of its heights, so they were \
                     taken as feet and converted to metres. If they are metres already, say so in a GeoTIFF \
                     with `gdal_edit.py -units m map.tif`."
                        .to_owned(),
                );
                metres
            }
            (None, _) => 1.0,
        };
        if (self.scale, self.offset, unit_metres) == (1.0, 0.0, 1.0) {
            return;
        }
        for value in &mut self.values {
            let metres = ((f64::from(*value) * self.scale + self.offset) * unit_metres) as f32;
            *value = if metres.is_finite() { metres } else { f32::NAN };
        }
    }
}
