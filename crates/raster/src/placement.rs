//! Where a grid lies, and from that the size of its cells on the ground.

use crate::RasterError;
use crate::crs::Horizontal;

/// The WGS 84 ellipsoid. Web Mercator's sphere has the same radius.
const EQUATORIAL_RADIUS_METRES: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;

/// A grid's position along x (east) and y (north), in the unit of its coordinate system.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The outer corner of the first stored cell.
    pub corner: [f64; 2],
    /// From one column to the next, and one row to the next. The latter is negative in a north-up file.
    pub step: [f64; 2],
}

impl Placement {
    /// A cell's east-west and north-south size in the middle of a grid of `size` columns and rows.
    pub(crate) fn cell_metres(
        self,
        size: [usize; 2],
        horizontal: Option<Horizontal>,
        warnings: &mut Vec<String>,
    ) -> Result<[f64; 2], RasterError> {
        let cell = self.step.map(f64::abs);
        let middle_y = self.corner[1] + self.step[1] * size[1] as f64 / 2.0;
        let metres = match horizontal.unwrap_or_else(|| self.infer_unit(size, warnings)) {
            Horizontal::Length { metres } => cell.map(|side| side * metres),
            Horizontal::Angle { degrees } if self.stays_within(1, size, 90.0 / degrees) => {
                let radians = degrees.to_radians();
                ground_metres(cell.map(|side| side * radians), middle_y * radians)
            }
            Horizontal::Angle { .. } => {
                warnings.push(
                    "The map's projection says degrees, but its coordinates run beyond the poles, so they \
                     were taken as metres. Check that the projection belongs to this map."
                        .to_owned(),
                );
                cell
            }
            Horizontal::WebMercator => {
                let latitude = libm::atan(libm::sinh(middle_y / EQUATORIAL_RADIUS_METRES));
                let [x, y] = cell.map(|side| side / EQUATORIAL_RADIUS_METRES);
                ground_metres([x, y * libm::cos(latitude)], latitude)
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

/// The lengths of a step in longitude and a step in latitude, at a latitude. All angles are in radians.
fn ground_metres([longitude_step, latitude_step]: [f64; 2], latitude: f64) -> [f64; 2] {
    let eccentricity_squared = FLATTENING * (2.0 - FLATTENING);
    let sine = libm::sin(latitude);
    let shrink = 1.0 - eccentricity_squared * sine * sine;
    let prime_vertical_radius = EQUATORIAL_RADIUS_METRES / libm::sqrt(shrink);
    let meridian_radius = prime_vertical_radius * (1.0 - eccentricity_squared) / shrink;
    [longitude_step * prime_vertical_radius * libm::cos(latitude), latitude_step * meridian_radius]
}
