//! ESRI ASCII grids are accepted as GIS tools and editors write them; a mistake is named with its line.

use ecotone_raster::Summary;

use crate::support::*;

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value -9999\n\
                    1.5 7 -9999\n-3 7 0.25\n";
const HEIGHTS: [f32; 6] = [1.5, 7.0, NAN, -3.0, 7.0, 0.25];

#[test]
fn the_summary_skips_nodata_and_takes_the_first_peak() {
    let expected = Summary { nodata: 1, min: -3.0, max: 7.0, mean: 2.55, peak_row: 0, peak_column: 1 };
    assert_eq!(open(GRID).grid.summary(), expected);
}

#[test]
fn every_spelling_gives_the_same_grid() {
    let spellings = [
        GRID.to_uppercase(),
        GRID.replace("ncols 3\nnrows 2", "nrows 2\nncols 3.0"),
        GRID.replace("corner", "center"),
        GRID.replace("cellsize 2.5", "dy 2.5\ndx 2.5"),
        GRID.replace('\n', "\r\n"),
        GRID.replace('\n', "\r"),
        GRID.replace('\n', " \n\n"),
        GRID.replace(' ', "\t"),
        GRID.replace('.', ","),
        GRID.replace(" 7 ", "\n7\n"),
        GRID.replace("1.5", "1.500000000000000000000000000000000000000001").replace("0.25", "+2.5E-001"),
        GRID.replace("0.25", "2.5D-1"),
        GRID.replace("-9999", "nan"),
        GRID.replace("7 -9999", "7 -1.#IND"),
        GRID.replace("7 -9999", "7 -9999.000"),
        GRID.replace("-9999", "0"),
        format!("\u{FEFF}\n# A hill\n{GRID}\u{1A}"),
    ];
    for text in spellings {
        let reading = open(&text);
        assert_heights(&reading, &HEIGHTS);
        assert_cell(&reading, [2.5, 2.5]);
        assert_eq!(
            (reading.format, reading.grid.width, reading.warnings.len()),
            ("ESRI ASCII", 3, 0),
            "{text}"
        );
    }
}

#[test]
fn utf_16_is_read_by_its_mark_and_named_without_one() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(order));
        assert_heights(&open(saved(&format!("\u{FEFF}{GRID}"))), &HEIGHTS);
        assert_refused("a.asc", saved(GRID), "UTF-16 without a byte-order mark");
    }
}

#[test]
fn cells_can_be_oblong() {
    assert_cell(&open(GRID.replace("cellsize 2.5", "dx 20\ndy 30")), [20.0, 30.0]);
}

#[test]
fn a_mistake_is_named_with_its_line_and_token() {
    let mistakes = [
        ("0.25", "O.25", "Line 8: \"O.25\" is not a number"),
        ("1.5 7", "1.5, 7", "Line 7: \"1.5,\" is not a number"),
        ("nrows 2", "nrows two", "Line 2: \"two\" after \"nrows\" is not a number"),
        ("nrows 2", "nrows 2.5", "Line 2: nrows must be a whole number above zero"),
        ("nrows 2", "nrows", "Line 2: \"nrows\" has no value"),
        ("nrows 2", "ncols 2", "Line 2: \"ncols\" repeats"),
        ("cellsize 2.5", "cellsize 0", "Line 5: cellsize must be a number above zero"),
        ("cellsize", "celsize", "Line 5: the header ends at \"celsize\" without cellsize"),
        (" 0.25", "", "Line 8: the file ends after 5 of its 6 values"),
        ("-3 7", "-3 7 7", "line 8 has 4 instead of 3"),
        ("0.25", "0.25\n9", "Line 9: \"9\" comes after the last of the 6 values"),
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        for (right, wrong, message) in mistakes {
            assert_refused("a.asc", GRID.replace(right, wrong).replace('\n', line_end), message);
        }
    }
}

#[test]
fn a_comma_that_may_group_thousands_is_not_taken_silently() {
    assert_refused("a.asc", GRID.replace("-3", "1,234"), "thousands");
    let reading = open(ascii_grid(2, &[1.125, 900.0]).replace('.', ","));
    assert_heights(&reading, &[1.125, 900.0]);
    assert_warned(&reading, "thousands");
}

#[test]
fn a_short_file_cannot_declare_a_huge_grid() {
    assert_refused("a.asc", GRID.replace("nrows 2", "nrows 1e30"), "too large");
    assert_refused("a.asc", GRID.replace("nrows 2", "nrows 80000000"), "ends after 6 of");
}
