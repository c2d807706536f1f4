//! The tags that tie a TIFF to the ground: position, units, and the scaling of heights.

use tiff::tags::Tag;

use super::damaged;
use super::tags::Tags;
use crate::RasterError;
use crate::crs::{self, Crs, Horizontal, epsg};
use crate::placement::Placement;

/// GDAL's own tag, which holds XML.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

// GeoKeys, by their numbers in the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_METRES: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

// Values of the model type and the raster type.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;

/// A shear this small, relative to a cell, is rounding noise.
const NEGLIGIBLE_SHEAR: f64 = 1e-6;

/// The GeoKey directory: a header, then rows of key, the tag holding the value, count, and value or index.
struct GeoKeys {
    directory: Vec<u64>,
    doubles: Vec<f64>,
}

impl GeoKeys {
    fn read(tags: &mut Tags<'_>) -> Result<Self, RasterError> {
        Ok(Self {
            directory: tags.integers(Tag::GeoKeyDirectoryTag)?,
            doubles: tags.floats(Tag::GeoDoubleParamsTag)?,
        })
    }

    fn find(&self, key: u16, holder: u16) -> Option<u16> {
        let mut rows = self.directory.chunks_exact(4).skip(1);
        rows.find(|row| row[0] == key.into() && row[1] == holder.into())?[3].try_into().ok()
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.find(key, 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.find(key, Tag::GeoDoubleParamsTag.to_u16())?)).copied()
    }
}

/// Where the image lies, or `None` for a plain TIFF.
pub(super) fn placement(tags: &mut Tags<'_>) -> Result<Option<Placement>, RasterError> {
    let scale = tags.floats(Tag::ModelPixelScaleTag)?;
    let tiepoints = tags.floats(Tag::ModelTiepointTag)?;
    let matrix = tags.floats(Tag::ModelTransformationTag)?;
    let needs_warping = |feature: &str| RasterError::Unsupported {
        feature: feature.to_owned(),
        command: "gdalwarp -r bilinear -ot Float32 -dstnodata nan INPUT map.tif",
    };
    let mut placement = match (&scale[..], &tiepoints[..], &matrix[..]) {
        // A positive y scale means that rows run southwards.
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) if dx != 0.0 && dy != 0.0 => {
            Placement { corner: [x - column * dx, y + row * dy], step: [dx, -dy] }
        }
        (_, _, &[dx, x_per_row, _, x, y_per_column, dy, _, y, ..]) => {
            if x_per_row.abs() > dx.abs() * NEGLIGIBLE_SHEAR
                || y_per_column.abs() > dy.abs() * NEGLIGIBLE_SHEAR
            {
                return Err(needs_warping("is rotated away from north"));
            }
            Placement { corner: [x, y], step: [dx, dy] }
        }
        (&[dx, dy, ..], [], _) if dx != 0.0 && dy != 0.0 => Placement { corner: [0.0; 2], step: [dx, -dy] },
        _ if tiepoints.len() > 6 => return Err(needs_warping("is placed by control points")),
        _ => return Ok(None),
    };
    if GeoKeys::read(tags)?.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        placement.corner = [0, 1].map(|axis| placement.corner[axis] - placement.step[axis] / 2.0);
    }
    Ok(Some(placement))
}

pub(super) fn crs(tags: &mut Tags<'_>) -> Result<Crs, RasterError> {
    let keys = GeoKeys::read(tags)?;
    let citations = tags.text(Tag::GeoAsciiParamsTag)?.unwrap_or_default();
    let metadata = tags.text(GDAL_METADATA)?.unwrap_or_default();
    let vertical_metres = first_band_item(&metadata, "unittype")
        .and_then(crs::unit_metres)
        .or_else(|| keys.code(VERTICAL_UNIT).and_then(epsg::unit_metres))
        .or_else(|| keys.code(VERTICAL_SYSTEM).and_then(epsg::vertical_metres));
    let own = Crs { horizontal: horizontal_unit(&keys, &citations), vertical_metres };
    // ArcGIS adds well-known text for the systems that GeoKeys cannot express.
    let embedded = citations.split_once("ESRI PE String = ").map(|(_, text)| crs::parse_prj(text));
    Ok(own.or(embedded.unwrap_or_default()))
}

fn horizontal_unit(keys: &GeoKeys, citations: &str) -> Option<Horizontal> {
    let (model, system) = (keys.code(MODEL_TYPE), keys.code(PROJECTED_SYSTEM));
    if model == Some(GEOGRAPHIC) || (model.or(system).is_none() && keys.code(GEOGRAPHIC_SYSTEM).is_some()) {
        let degrees = keys.code(ANGULAR_UNIT).and_then(epsg::unit_degrees).unwrap_or(1.0);
        return Some(Horizontal::Angle { degrees });
    }
    let implied = system.and_then(epsg::projected_unit);
    if implied == Some(Horizontal::WebMercator) || crs::names_web_mercator(citations) {
        return Some(Horizontal::WebMercator);
    }
    let stated =
        keys.code(LINEAR_UNIT).and_then(epsg::unit_metres).or_else(|| keys.double(LINEAR_UNIT_METRES));
    let assumed = (model == Some(PROJECTED) || system.is_some()).then_some(Horizontal::METRES);
    stated.map(|metres| Horizontal::Length { metres }).or(implied).or(assumed)
}

/// What to multiply the stored values by, and then add, to get heights.
pub(super) fn scale_and_offset(tags: &mut Tags<'_>) -> Result<(f64, f64), RasterError> {
    let metadata = tags.text(GDAL_METADATA)?.unwrap_or_default();
    let item = |role| {
        let number = |text| crate::text::number(text).filter(|value| value.is_finite());
        let invalid = || damaged(format!("the {role} of its heights is not a number"));
        first_band_item(&metadata, role).map(|text| number(text).ok_or_else(invalid)).transpose()
    };
    let (scale, offset) = (item("scale")?, item("offset")?);
    // Given a vertical system, GDAL keeps the two in the z of the pixel scale and the tiepoint instead.
    if scale.or(offset).is_none()
        && GeoKeys::read(tags)?.code(VERTICAL_SYSTEM).is_some()
        && let [_, _, z_scale] = tags.floats(Tag::ModelPixelScaleTag)?[..]
        && let [_, _, stored, _, _, z] = tags.floats(Tag::ModelTiepointTag)?[..]
        && z_scale != 0.0
    {
        return Ok((z_scale, z - stored * z_scale));
    }
    Ok((scale.unwrap_or(1.0), offset.unwrap_or(0.0)))
}

/// The text of an item such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn first_band_item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let role = format!("role=\"{role}\"");
    metadata.split("<Item").find_map(|item| {
        let (attributes, rest) = item.split_once('>')?;
        let is_wanted = attributes.contains(&role) && attributes.contains("sample=\"0\"");
        Some(rest.split_once('<').filter(|_| is_wanted)?.0.trim())
    })
}
