//! SRTM tiles: one square degree of big-endian 16-bit heights with no header, plain or in a zip archive.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::band::Band;
use super::crs::{Crs, Horizontal};
use super::decoded::Decoded;
use super::placement::Placement;
use crate::error::RasterError;
use crate::limits;

const VOID: f32 = -32768.0;

/// Columns and rows at 3 and at 1 arc-second, and at 1 with the halved columns used towards the poles.
const SHAPES: [(usize, usize); 3] = [(1201, 1201), (3601, 3601), (1801, 3601)];

pub(crate) fn has_extension(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".hgt")
}

/// Whether a file has both the name and the exact length of a tile.
pub(crate) fn is_whole_tile(name: &str, length: usize) -> bool {
    shape(length as u64).is_ok() && (has_extension(name) || south_west_corner(name).is_some())
}

pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Decoded, RasterError> {
    let (width, height) = shape(bytes.len() as u64)?;
    let [west, south] = south_west_corner(name).ok_or_else(|| {
        RasterError::wrong_file(
            "An SRTM tile keeps its position in its name, and this name has none",
            "Give it back its original name, such as N10W110.hgt",
        )
    })?;
    let values = bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair).into()).collect();
    // The outer samples lie on the whole degrees, so their cells overhang by half.
    let step = [1.0 / (width - 1) as f64, -1.0 / (height - 1) as f64];
    Ok(Decoded {
        band: Band { nodata: Some(VOID), ..Band::default() },
        placement: Some(Placement { corner: [west - step[0] / 2.0, south + 1.0 - step[1] / 2.0], step }),
        crs: Crs { horizontal: Some(Horizontal::DEGREES), vertical_metres: Some(1.0), ..Crs::default() },
        ..Decoded::new(width, height, values)
    })
}

pub(crate) fn decode_zip(archive_name: &str, bytes: &[u8]) -> Result<Decoded, RasterError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(zip_error)?;
    let member_name = only_tile(archive.file_names())?.to_owned();
    let member = archive.by_name(&member_name).map_err(zip_error)?;
    let length = member.size();
    limits::check_unpacked(length)?;
    shape(length)?;
    // One byte more than declared reaches the checksum, and exposes a member that understates its size.
    let mut tile = limits::reserve(length as usize + 1)?;
    member.take(length + 1).read_to_end(&mut tile).map_err(|error| RasterError::damaged("zip", error))?;
    decode(if south_west_corner(&member_name).is_some() { &member_name } else { archive_name }, &tile)
}

fn only_tile<'a>(names: impl Iterator<Item = &'a str>) -> Result<&'a str, RasterError> {
    // macOS adds a hidden twin of each file, with the same extension.
    let is_litter = |name: &str| name.contains("__MACOSX") || base_name(name).starts_with('.');
    let files: Vec<_> = names.filter(|name| !base_name(name).is_empty() && !is_litter(name)).collect();
    let tiles: Vec<_> = files.iter().copied().filter(|name| has_extension(name)).collect();
    match tiles[..] {
        [tile] => Ok(tile),
        [] => Err(RasterError::wrong_file(
            format!("The zip archive holds no SRTM .hgt tile (it holds {})", list(&files)),
            "Unzip it and use the elevation file inside, if there is one",
        )),
        _ => Err(RasterError::wrong_file(
            format!("The zip archive holds {} tiles ({})", tiles.len(), list(&tiles)),
            "Unzip it and choose one, or join them with `gdalwarp *.hgt map.tif`",
        )),
    }
}

fn list(names: &[&str]) -> String {
    match names {
        [] => "nothing".to_owned(),
        [only] => format!("{only:?}"),
        [first, second] => format!("{first:?} and {second:?}"),
        [first, second, rest @ ..] => format!("{first:?}, {second:?} and {} more", rest.len()),
    }
}

fn zip_error(error: ZipError) -> RasterError {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::InvalidPassword => RasterError::wrong_file(
            "The zip archive is encrypted, or packed by an unusual method",
            "Unzip it and use the .hgt file inside",
        ),
        _ => RasterError::damaged("zip", "its list of contents cannot be read"),
    }
}

fn shape(length: u64) -> Result<(usize, usize), RasterError> {
    SHAPES.into_iter().find(|(width, height)| (width * height * 2) as u64 == length).ok_or_else(|| {
        let whole = "2884802 (1201 by 1201 cells) or 25934402 (3601 by 3601)";
        RasterError::damaged("SRTM", format!("it has {length} bytes, where a tile has {whole}"))
    })
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The longitude and latitude in a name such as `N10W110.hgt` or `NASADEM_HGT_n10w110.zip`.
fn south_west_corner(name: &str) -> Option<[f64; 2]> {
    let degrees = |field: &[u8], [positive, negative]: [u8; 2]| {
        let value =
            field[1..].iter().try_fold(0, |sum, &digit| Some(sum * 10 + char::from(digit).to_digit(10)?));
        let sign = [(positive, 1.0), (negative, -1.0)].into_iter().find(|&(letter, _)| letter == field[0]);
        Some(sign?.1 * f64::from(value?))
    };
    base_name(name).to_ascii_uppercase().as_bytes().windows("N10W110".len()).find_map(|code| {
        let (south, west) = (degrees(&code[..3], *b"NS")?, degrees(&code[3..], *b"EW")?);
        ((-90.0..90.0).contains(&south) && west.abs() <= 180.0).then_some([west, south])
    })
}
