//! What GDAL's XML says of a file's first band: in a GeoTIFF's own tag, or in an `.aux.xml` file.

use super::text;
use crate::error::RasterError;

/// Each is `None` where it is not said.
#[derive(Clone, Debug, Default)]
pub(crate) struct Band {
    /// The value that means no data.
    pub nodata: Option<f32>,
    /// A height, in the unit, is `value * scale + offset`.
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    /// The name of the unit.
    pub unit: Option<String>,
}

impl Band {
    /// From a lookup of the text of `NoDataValue`, `Scale`, `Offset` and `UnitType`. `format` names the file in messages.
    pub(crate) fn read<'a>(
        format: &'static str,
        item: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Self, RasterError> {
        let finite = |name: &str| {
            let number = |text: &str| text::number(text.trim()).filter(|value| value.is_finite());
            let cause = || format!("the {} of its heights is not a number", name.to_lowercase());
            item(name)
                .map(|text| number(text).ok_or_else(|| RasterError::damaged(format, cause())))
                .transpose()
        };
        Ok(Self {
            nodata: item("NoDataValue").and_then(|text| text::number(text.trim())).map(|value| value as f32),
            scale: finite("Scale")?,
            offset: finite("Offset")?,
            unit: item("UnitType").map(str::trim).filter(|unit| !unit.is_empty()).map(str::to_owned),
        })
    }

    /// Fills in the unknown parts from another source.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            nodata: self.nodata.or(other.nodata),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
            unit: self.unit.or(other.unit),
        }
    }
}
