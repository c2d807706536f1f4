//! Where a grid lies, and from that the size of its cells on the ground.

use super::crs::Horizontal;
use crate::error::RasterError;

/// A shear this small, relative to a cell, is rounding noise.
const NEGLIGIBLE_SHEAR: f64 = 1e-6;

/// In degrees from a right angle. Past this, distances on a diagonal are out by more than 5 %.
const NOTABLE_SKEW: f64 = 6.0;

const REPROJECT: &str = "gdalwarp -t_srs EPSG:4326 -r bilinear -ot Float32 -dstnodata nan INPUT map.tif";

/// A grid's position along x (east) and y (north), in the unit of its coordinate system.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The outer corner of the first stored cell.
    pub corner: [f64; 2],
    /// From one column to the next, and one row to the next. The latter is negative in a north-up file.
    pub step: [f64; 2],
}

impl Placement {
    /// From GDAL's six terms: x, its change by column and by row, then the same for y.
    pub(crate) fn of_transform(
        [x, dx, x_per_row, y, y_per_column, dy]: [f64; 6],
    ) -> Result<Self, RasterError> {
        if x_per_row.abs() > dx.abs() * NEGLIGIBLE_SHEAR || y_per_column.abs() > dy.abs() * NEGLIGIBLE_SHEAR {
            return Err(RasterError::needs_warping("is rotated away from north"));
        }
        Ok(Self { corner: [x, y], step: [dx, dy] })
    }
    /// A cell's east-west and north-south size in the middle of a grid of `size` columns and rows.
    pub(crate) fn cell_metres(
        self,
        size: [usize; 2],
        horizontal: Option<&Horizontal>,
        warnings: &mut Vec<String>,
    ) -> Result<[f64; 2], RasterError> {
        let cell = self.step.map(f64::abs);
        let middle = [0, 1].map(|axis| self.corner[axis] + self.step[axis] * size[axis] as f64 / 2.0);
        let metres = match horizontal.cloned().unwrap_or_else(|| self.infer_unit(size, warnings)) {
            Horizontal::Length { metres } => cell.map(|side| side * metres),
            Horizontal::Angle { degrees, body } if self.stays_within(1, size, 90.0 / degrees) => {
                let radians = degrees.to_radians();
                let ([across, along], shrink) =
                    (body.radii(middle[1] * radians), libm::cos(middle[1] * radians));
                [cell[0] * radians * across * shrink, cell[1] * radians * along]
            }
            Horizontal::Angle { .. } => {
                warnings.push(
                    "The map's projection says degrees, but its coordinates run beyond the poles, so they \
                     were taken as metres. Check that the projection belongs to this map."
                        .to_owned(),
                );
                cell
            }
            Horizontal::Projected { metres, projection } => {
                let scale = projection.scale_at(middle.map(|own| own * metres));
                warnings.extend(scale.as_ref().filter(|scale| scale.skew > NOTABLE_SKEW).map(|scale| {
                    format!(
                        "The projection slants this map by {:.0} degrees, so its shapes are not those of the ground. \
                         Reproject it with `{REPROJECT}`.",
                        scale.skew
                    )
                }));
                scale.map_or([f64::NAN; 2], |scale| {
                    [0, 1].map(|axis| cell[axis] * metres * scale.factors[axis])
                })
            }
            Horizontal::Unknown(name) => {
                return Err(RasterError::Unsupported {
                    feature: format!("is in {name}"),
                    command: REPROJECT,
                });
            }
        };
        if metres.iter().all(|side| side.is_finite() && *side > 0.0) {
            return Ok(metres);
        }
        Err(RasterError::wrong_file(
            format!("The file's cell size ({:?} by {:?}) or its position is impossible", cell[0], cell[1]),
            "Export it again, or give its true corners with `gdal_translate -a_ullr WEST \
             NORTH EAST SOUTH INPUT map.tif`",
        ))
    }

    /// Whether the centres of all cells lie within `limit` of zero along an axis.
    fn stays_within(self, axis: usize, size: [usize; 2], limit: f64) -> bool {
        // Global grids have centres on the poles, give or take the rounding of their cell size.
        let limit = limit * 1.001;
        [0.5, size[axis] as f64 - 0.5]
            .iter()
            .all(|at| (self.corner[axis] + self.step[axis] * at).abs() <= limit)
    }

    /// Chooses between degrees and metres for a file that does not say.
    fn infer_unit(self, size: [usize; 2], warnings: &mut Vec<String>) -> Horizontal {
        const REMEDY: &str = "If that is wrong, put a .prj file of the same name beside the map.";
        let cell = self.step[0].abs();
        let fits_globe = self.stays_within(0, size, 360.0) && self.stays_within(1, size, 90.0);
        // Plots and hand-made grids start at zero. No survey has cells under a centimetre.
        let starts_at_zero = self.corner[0].abs() <= cell;
        let starts_at_date_line = (self.corner[0] + 180.0).abs() <= cell;
        if fits_globe && (cell < 0.01 || (cell <= 0.5 && !starts_at_zero) || starts_at_date_line) {
            warnings.push(format!(
                "The file does not give its unit. Its position and its cell size of {cell} look like \
                 degrees, and were converted to metres. {REMEDY}"
            ));
            return Horizontal::DEGREES;
        }
        if fits_globe && cell < 1.0 {
            warnings.push(format!(
                "The file does not give its unit. Its cell size of {cell} could be degrees, but was taken as \
                 metres. {REMEDY}"
            ));
        }
        Horizontal::METRES
    }
}
