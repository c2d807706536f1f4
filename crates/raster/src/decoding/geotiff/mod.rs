//! GeoTIFF. The `tiff` crate reads the tags. The samples are unpacked here, because version 0.11 of that
//! crate refuses palette files, sparse files and some valid LZW tiles.

mod compression;
mod faults;
mod geokeys;
mod georeference;
mod layout;
mod samples;
mod tags;

use tiff::tags::Tag;

use super::decoded::Decoded;
use crate::error::RasterError;
use faults::damaged;
use geokeys::GeoKeys;
use layout::Layout;
use samples::Kind;
use tags::Tags;

/// The photometric interpretation of a file with a colour table.
const PALETTE: u64 = 3;
/// The kinds of extra sample that mean opacity: premultiplied, and not.
const ALPHA: [u64; 2] = [1, 2];
/// The subfile type of a full-size transparency mask.
const MASK: u64 = 4;
/// How many images to look through for the mask. Only overviews come before it, each half the
/// size of the last.
const MAX_IMAGES: usize = 32;

pub(crate) fn decode(bytes: &[u8], warnings: &mut Vec<String>) -> Result<Decoded, RasterError> {
    // The first image is the full-size one, in cloud-optimised files too.
    let mut tags = Tags::open(bytes)?;
    let layout = Layout::read(&mut tags, bytes)?;
    let keys = GeoKeys::read(&mut tags)?;
    let placement = georeference::placement(&mut tags, &keys)?;
    let band = georeference::band(&mut tags, &keys)?;
    let has_alpha =
        layout.bands > 1 && tags.integers(Tag::ExtraSamples)?.last().is_some_and(|kind| ALPHA.contains(kind));

    let data_bands = layout.bands - usize::from(has_alpha);
    if data_bands > 1 {
        warnings.push(format!(
            "The file has {data_bands} bands, and the first was taken as height. If it is a colour picture, \
             use an elevation model instead; to choose another band, run `gdal_translate -b 2 INPUT map.tif`."
        ));
    }
    if tags.integer(Tag::PhotometricInterpretation)? == Some(PALETTE) {
        warnings.push(
            "The file has a colour table, which was ignored: the stored numbers were taken as heights. If it \
             is a scanned or classified map, use an elevation model instead."
                .to_owned(),
        );
    }

    // GDAL leaves out blocks that are all no-data or, in a file with no such value, all zero.
    let mut values = layout.read_band(0, if band.nodata.is_some() { f32::NAN } else { 0.0 })?;
    if has_alpha {
        clear_transparent(&mut values, &layout, layout.bands - 1)?;
    } else if let Some(mask) = find_mask(&mut tags, bytes)? {
        clear_masked(&mut values, [layout.width, layout.height], &mask)?;
    }

    Ok(Decoded {
        is_image: placement.is_none() && layout.encoding.kind == Kind::Unsigned && layout.encoding.bits <= 16,
        band,
        placement,
        crs: keys.crs(),
        ..Decoded::new(layout.width, layout.height, values)
    })
}

/// Clears the cells that a mask in a file of its own hides.
pub(crate) fn apply_mask(bytes: &[u8], map: &mut Decoded) -> Result<(), RasterError> {
    clear_masked(&mut map.values, [map.width, map.height], &Layout::read(&mut Tags::open(bytes)?, bytes)?)
}

fn clear_masked(values: &mut [f32], size: [usize; 2], mask: &Layout<'_>) -> Result<(), RasterError> {
    if [mask.width, mask.height] != size {
        return Err(damaged("its mask is not the size of its map"));
    }
    clear_transparent(values, mask, 0)
}

fn find_mask<'a>(tags: &mut Tags<'_>, bytes: &'a [u8]) -> Result<Option<Layout<'a>>, RasterError> {
    for _ in 0..MAX_IMAGES {
        if !tags.next_image()? {
            break;
        }
        if tags.integer(Tag::NewSubfileType)? == Some(MASK) {
            return Layout::read(tags, bytes).map(Some);
        }
    }
    Ok(None)
}

fn clear_transparent(values: &mut [f32], layout: &Layout<'_>, band: usize) -> Result<(), RasterError> {
    for (value, opacity) in values.iter_mut().zip(layout.read_band(band, 0.0)?) {
        if opacity == 0.0 {
            *value = f32::NAN;
        }
    }
    Ok(())
}
