//! What the files beside a map change in it, in the order that GDAL gives them.

use super::band::Band;
use super::decoded::Decoded;
use super::placement::Placement;
use super::{crs, geotiff, text};
use crate::error::RasterError;
use crate::sidecars::{AUXILIARY, Sidecars};

impl Sidecars {
    /// An `.aux.xml` overrules the map. The others fill in what it leaves unsaid.
    pub(crate) fn apply(&self, map: &mut Decoded, warnings: &mut Vec<String>) -> Result<(), RasterError> {
        if let Some(bytes) = &self.auxiliary {
            overrule(map, &text::decode(bytes))?;
        }
        if let (None, Some(bytes)) = (map.placement, &self.world_file) {
            map.placement = Some(world_file(&text::decode(bytes))?);
        }
        if let (Some(_), Some(bytes)) = (map.placement, &self.projection) {
            map.crs = std::mem::take(&mut map.crs).or(crs::parse(&text::decode(bytes)));
            if map.crs.horizontal.is_none() {
                warnings.push(
                    "The .prj file beside the map was not understood, and was ignored. Write it again with \
                     `gdalsrsinfo -o wkt_esri EPSG:CODE`, using the map's EPSG code."
                        .to_owned(),
                );
            }
        }
        self.mask.as_ref().map_or(Ok(()), |bytes| {
            geotiff::apply_mask(bytes, map).map_err(|fault| {
                let cause = format!("The .msk file beside the map cannot be used ({})", fault.cause());
                RasterError::wrong_file(cause, "Export the map again, or take that file away")
            })
        })
    }
}

fn overrule(map: &mut Decoded, xml: &str) -> Result<(), RasterError> {
    let document =
        roxmltree::Document::parse(xml.trim()).map_err(|fault| RasterError::damaged(AUXILIARY, fault))?;
    fn child<'a>(parent: roxmltree::Node<'a, 'a>, name: &str) -> Option<roxmltree::Node<'a, 'a>> {
        parent
            .children()
            .find(|node| node.has_tag_name(name) && node.attribute("band").is_none_or(|own| own == "1"))
    }
    let root = document.root_element();
    if let Some(text) = child(root, "GeoTransform").and_then(|node| node.text()) {
        let terms: Option<Vec<f64>> = text.split(',').map(|term| term.trim().parse().ok()).collect();
        let terms = terms.and_then(|terms| terms.try_into().ok());
        let cause = "its GeoTransform is not six numbers";
        map.placement =
            Some(Placement::of_transform(terms.ok_or_else(|| RasterError::damaged(AUXILIARY, cause))?)?);
    } else if map.placement.is_none() && child(root, "GCPList").is_some() {
        return Err(RasterError::needs_warping("is placed by control points"));
    }
    if let Some(system) = child(root, "SRS").and_then(|node| node.text()) {
        let system = crs::parse(system);
        if system.horizontal.is_none() && system.vertical_metres.is_none() {
            return Err(RasterError::damaged(AUXILIARY, "its SRS is not well-known text"));
        }
        map.crs = system.or(std::mem::take(&mut map.crs));
    }
    let band = child(root, "PAMRasterBand");
    map.band = Band::read(AUXILIARY, |name| child(band?, name)?.text())?.or(std::mem::take(&mut map.band));
    Ok(())
}

/// Six numbers, of which the last two are the centre of the first cell.
fn world_file(text: &str) -> Result<Placement, RasterError> {
    let terms: Option<Vec<f64>> = text::words(text).take(6).map(|word| text::number(word.text)).collect();
    let Some(&[dx, y_per_column, x_per_row, dy, x, y]) = terms.as_deref() else {
        let cause = "The world file beside the map does not hold six numbers";
        return Err(RasterError::wrong_file(cause, "Export the map again, or take that file away"));
    };
    Placement::of_transform([x - dx / 2.0, dx, x_per_row, y - dy / 2.0, y_per_column, dy])
}
