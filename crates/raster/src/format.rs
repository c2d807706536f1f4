//! The formats that can be read, with the names that users see.

#[derive(Clone, Copy, Debug, strum::IntoStaticStr, strum::VariantNames)]
pub(crate) enum Format {
    #[strum(to_string = "GeoTIFF")]
    GeoTiff,
    #[strum(to_string = "ESRI ASCII")]
    Ascii,
    #[strum(to_string = "SRTM")]
    Srtm,
    #[strum(to_string = "SRTM")]
    ZippedSrtm,
    #[strum(to_string = "PNG")]
    Png,
    #[strum(to_string = "JPEG")]
    Jpeg,
}
