//! SRTM tiles take their position from their name, plain or zipped.

use ecotone_raster::{Sidecars, read};

use crate::support::*;

/// Three arc-seconds at 60.5 and at 59.5 degrees from the equator, in metres.
const CELL_AT_60_5: [f64; 2] = [45.796, 92.851];
const CELL_AT_59_5: [f64; 2] = [47.200, 92.836];

#[test]
fn the_name_gives_the_south_west_corner() {
    let tile = hgt(1201, &[(5, -32768), (1203, 9)]);
    for (name, cell) in [("N60W110.hgt", CELL_AT_60_5), ("C:\\N01E001\\s60e010.SRTMGL3.HGT", CELL_AT_59_5)] {
        let reading = read(name, &tile, &Sidecars::default()).unwrap();
        assert_cell(&reading, cell);
        let summary = reading.grid.summary();
        assert_eq!((summary.nodata, summary.max, summary.peak_row, summary.peak_column), (1, 9.0, 1, 2));
        assert_eq!((reading.format, reading.warnings.len()), ("SRTM", 0));
    }
}

#[test]
fn one_arc_second_tiles_are_read() {
    let reading = read("N60W110.hgt", &hgt(3601, &[]), &Sidecars::default()).unwrap();
    assert_eq!((reading.grid.width, reading.grid.height), (3601, 3601));
    assert_cell(&reading, CELL_AT_60_5.map(|metres| metres / 3.0));
}

#[test]
fn heights_that_spell_a_signature_are_still_heights() {
    assert_eq!(
        read("N31E035.hgt", &hgt(1201, &[(0, -40), (1, -40)]), &Sidecars::default()).unwrap().grid.heights[0],
        -40.0
    );
}

#[test]
fn a_zipped_tile_is_found_among_folders_and_litter() {
    let tile = hgt(1201, &[]);
    let archive =
        zip(&[("__MACOSX/a/._N60W110.hgt", b"x"), ("a/N60W110.hgt", &tile), ("a/readme.txt", b"x")]);
    assert_cell(&read("download.zip", &archive, &Sidecars::default()).unwrap(), CELL_AT_60_5);
    assert_cell(
        &read("n60w110.SRTMGL3.hgt.zip", &zip(&[("tile.hgt", &tile)]), &Sidecars::default()).unwrap(),
        CELL_AT_60_5,
    );
}

#[test]
fn bad_tiles_are_refused() {
    let tile = hgt(1201, &[]);
    assert_refused("island.hgt", &tile, "original name");
    assert_refused("N60W110.hgt", &tile[..100_000], "it has 100000 bytes");
    assert_refused("a.zip", zip(&[("dem.tif", b"x")]), "no SRTM .hgt tile (it holds \"dem.tif\")");
    assert_refused("a.zip", zip(&[("N01E001.hgt", b"x"), ("N01E002.hgt", b"x")]), "holds 2 tiles");
    assert_refused("a.zip", &zip(&[("N01E001.hgt", &tile)])[..500], "damaged or incomplete");
}

#[test]
fn a_zip_bomb_is_not_unpacked() {
    let mut archive = zip(&[("N01E001.hgt", &vec![0; 4 << 20])]);
    let unpacked_size = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    for (declared, message) in [(4_000_000_000_u32, "too large"), (1201 * 1201 * 2, "damaged")] {
        archive[unpacked_size..][..4].copy_from_slice(&declared.to_le_bytes());
        assert_refused("a.zip", &archive, message);
    }
}
