//! The tags that tie a TIFF to the ground: position, and the unit and scaling of heights.

use tiff::tags::Tag;

use super::faults::damaged;
use super::geokeys::{GeoKeys, RASTER_TYPE, VERTICAL_SYSTEM};
use super::tags::Tags;
use crate::decoding::band::Band;
use crate::decoding::placement::Placement;
use crate::error::RasterError;

/// GDAL's own tag, which holds XML.
const GDAL_METADATA: Tag = Tag::Unknown(42112);

/// A value of the raster type.
const PIXEL_IS_POINT: u16 = 2;

/// Where the image lies, or `None` for a plain TIFF.
pub(super) fn placement(tags: &mut Tags<'_>, keys: &GeoKeys) -> Result<Option<Placement>, RasterError> {
    let scale = tags.floats(Tag::ModelPixelScaleTag)?;
    let tiepoints = tags.floats(Tag::ModelTiepointTag)?;
    let matrix = tags.floats(Tag::ModelTransformationTag)?;
    // Rows run southwards whatever the sign of the y scale. Writers that make it negative mean just that, as GDAL assumes.
    let mut placement = match (&scale[..], &tiepoints[..], &matrix[..]) {
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) if dx != 0.0 && dy != 0.0 => {
            Placement { corner: [x - column * dx, y + row * dy.abs()], step: [dx, -dy.abs()] }
        }
        (_, _, &[dx, x_per_row, _, x, y_per_column, dy, _, y, ..]) => {
            Placement::of_transform([x, dx, x_per_row, y, y_per_column, dy])?
        }
        (&[dx, dy, ..], [], _) if dx != 0.0 && dy != 0.0 => {
            Placement { corner: [0.0; 2], step: [dx, -dy.abs()] }
        }
        _ if tiepoints.len() > 6 => return Err(RasterError::needs_warping("is placed by control points")),
        _ => return Ok(None),
    };
    if keys.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) {
        placement.corner = [0, 1].map(|axis| placement.corner[axis] - placement.step[axis] / 2.0);
    }
    Ok(Some(placement))
}

pub(super) fn band(tags: &mut Tags<'_>, keys: &GeoKeys) -> Result<Band, RasterError> {
    let (nodata, xml) = (tags.text(Tag::GdalNodata)?, tags.text(GDAL_METADATA)?);
    let metadata =
        xml.as_deref().map(str::trim).filter(|xml| !xml.is_empty()).map(roxmltree::Document::parse);
    let metadata =
        metadata.transpose().map_err(|fault| damaged(format!("its metadata is not XML ({fault})")))?;
    // Such as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
    let item = |name: &str| {
        let is_wanted = |node: &roxmltree::Node| {
            node.attribute("sample") == Some("0")
                && node.attribute("role").is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        if name == "NoDataValue" {
            nodata.as_deref()
        } else {
            metadata.as_ref()?.descendants().find(is_wanted)?.text()
        }
    };
    let band = Band::read("TIFF", item)?;
    // Given a vertical system, GDAL keeps the scaling in the z of the pixel scale and the tiepoint instead.
    if band.scale.or(band.offset).is_none()
        && keys.code(VERTICAL_SYSTEM).is_some()
        && let [_, _, z_scale] = tags.floats(Tag::ModelPixelScaleTag)?[..]
        && let [_, _, stored, _, _, z] = tags.floats(Tag::ModelTiepointTag)?[..]
        && z_scale != 0.0
    {
        return Ok(Band { scale: Some(z_scale), offset: Some(z - stored * z_scale), ..band });
    }
    Ok(band)
}
