//! Cells and heights come out in metres, whatever the file's units.

use ecotone_raster::{RasterError, Reading, Sidecars, read};

use crate::support::*;
use crate::tiff_writer::{Field, GDAL_METADATA, Tiff};

/// The lengths of a degree of longitude and of latitude on WGS 84, in metres.
const DEGREE_AT_0: [f64; 2] = [111_319.5, 110_574.3];
const DEGREE_AT_60: [f64; 2] = [55_800.0, 111_412.3];

/// Web Mercator's y at 60 degrees north, and the ground under 100 of its metres there.
const MERCATOR_60: f64 = 8_399_737.9;
const MERCATOR_CELL: [f64; 2] = [50.126, 50.042];

const GEOGCS: &str = r#"GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],
    PRIMEM["Greenwich",0],UNIT["Degree",0.017453292519943295]]"#;

/// One cell, 100 units high.
fn cell(place: &str, projection: Option<&str>) -> Reading {
    try_cell(place, projection).unwrap()
}

fn try_cell(place: &str, projection: Option<&str>) -> Result<Reading, RasterError> {
    read("a.asc", format!("ncols 1\nnrows 1\n{place}\n100").as_bytes(), &beside(projection))
}

fn beside(projection: Option<&str>) -> Sidecars {
    Sidecars { projection: projection.map(Into::into), ..Sidecars::default() }
}

fn tiff_cell(corner: [f64; 2], size: f64, keys: &[(u16, u16)]) -> Reading {
    open(Tiff::new(1, &[100.0]).placed(corner, size).with_geokeys(keys).bytes())
}

#[test]
fn corner_and_centre_origins_find_the_same_middle_latitude() {
    assert_cell(&cell("xllcorner 9.5\nyllcorner 59.5\ncellsize 1", Some(GEOGCS)), DEGREE_AT_60);
    assert_cell(&cell("xllcenter 10\nyllcenter 60\ncellsize 1", Some(GEOGCS)), DEGREE_AT_60);
    assert_cell(&tiff_cell([9.5, -59.5], 1.0, &[(1024, 2)]), DEGREE_AT_60);
    assert_cell(&tiff_cell([10.0, 60.0], 1.0, &[(1024, 2), (1025, 2)]), DEGREE_AT_60);
}

#[test]
fn degrees_are_known_from_every_kind_of_prj() {
    let wkt2 = r#"GEOGCRS["WGS 84",DATUM["WGS 84 (G1762)",ELLIPSOID["WGS 84",6378137,298.257,LENGTHUNIT["metre",1]]],
        CS[ellipsoidal,2],AXIS["latitude (Lat)",north,ORDER[1],ANGLEUNIT["degree",0.0174532925199433]]]"#;
    let keywords = "Projection    GEOGRAPHIC\r\nDatum WGS84\r\nZunits NO\r\nUnits DD\r\nParameters\r\n";
    for projection in [GEOGCS, wkt2, keywords, &format!("\u{FEFF}{GEOGCS}")] {
        let reading = cell("xllcenter 0\nyllcenter 0\ncellsize 1", Some(projection));
        assert_cell(&reading, DEGREE_AT_0);
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn without_a_prj_degrees_are_inferred_with_a_warning() {
    let degrees = cell("xllcenter 10\nyllcenter 60\ncellsize 0.001", None);
    assert_cell(&degrees, DEGREE_AT_60.map(|metres| metres / 1000.0));
    assert_warned(&degrees, "look like degrees");
    let plot = cell("xllcorner 0\nyllcorner 0\ncellsize 0.25", None);
    assert_cell(&plot, [0.25, 0.25]);
    assert_warned(&plot, "taken as metres");
    let drone_survey = cell("xllcorner 500000\nyllcorner 4000000\ncellsize 0.005", None);
    assert_cell(&drone_survey, [0.005, 0.005]);
    assert!(drone_survey.warnings.is_empty());
}

#[test]
fn a_prj_that_cannot_be_right_is_set_aside_with_a_warning() {
    for (projection, warning) in [(GEOGCS, "beyond the poles"), ("Unknown", "not understood")] {
        let reading = cell("xllcorner 500000\nyllcorner 4000000\ncellsize 30", Some(projection));
        assert_cell(&reading, [30.0, 30.0]);
        assert_warned(&reading, warning);
    }
}

#[test]
fn feet_in_a_prj_are_converted() {
    let place = "xllcorner 0\nyllcorner 0\ncellsize 10";
    let wkt1 = format!(r#"PROJCS["Plane (ft)",{GEOGCS},PARAMETER["False_Easting",9],UNIT["Foot",0.3048]]"#);
    let wkt2 = r#"PROJCRS["Plane",BASEGEOGCRS["NAD83",ANGLEUNIT["degree",0.01745]],
        CONVERSION["x",PARAMETER["False easting",9,LENGTHUNIT["metre",1]]],AXIS["X",east,LENGTHUNIT["foot",0.3048]]]"#;
    for projection in [&wkt1, wkt2, "Projection STATEPLANE\nUnits FEET\nZunits NO"] {
        let reading = cell(place, Some(projection));
        assert_cell(&reading, [3.048, 3.048]);
        assert!((reading.grid.heights[0] - 30.48).abs() < 1e-3);
        assert_warned(&reading, "taken as feet");
    }
    let compound = format!(r#"COMPD_CS["Both",{wkt1},VERT_CS["NAVD88",UNIT["metre",1]]]"#);
    for projection in [&compound, "Projection STATEPLANE\nUnits FEET\nZunits METERS"] {
        let reading = cell(place, Some(projection));
        assert_cell(&reading, [3.048, 3.048]);
        assert_eq!((reading.grid.heights[0], reading.warnings.len()), (100.0, 0));
    }
}

#[test]
fn feet_in_a_geotiff_are_converted() {
    let flat_feet = tiff_cell([0.0; 2], 10.0, &[(1024, 1), (3076, 9002), (4099, 9001)]);
    assert_cell(&flat_feet, [3.048, 3.048]);
    assert_heights(&flat_feet, &[100.0]);
    assert_heights(&tiff_cell([0.0; 2], 10.0, &[(1024, 1), (4099, 9002)]), &[30.48]);
    let unit = Field::Text(r#"<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>"#);
    assert_heights(&open(Tiff::new(1, &[100.0]).with(GDAL_METADATA, unit).bytes()), &[30.48]);
}

#[test]
fn geotiff_1_1_gives_feet_by_code_and_scaling_by_z() {
    let reading = open(include_bytes!("../files/feet_scaled.tif"));
    // It lies far north of its zone, where PROJ 9.5 puts 2.997 m of ground under 10 feet.
    assert_cell(&reading, [2.997, 2.997]);
    let metres = |stored| ((f64::from(stored) * 2.0 + 3.0) * (1200.0 / 3937.0)) as f32;
    assert_heights(&reading, &ramp().into_iter().map(metres).collect::<Vec<_>>());
}

#[test]
fn web_mercator_is_shrunk_to_the_ground() {
    assert_cell(
        &tiff_cell([0.0, MERCATOR_60], 100.0, &[(1024, 1), (3072, 3857), (3076, 9001)]),
        MERCATOR_CELL,
    );
    let projection = format!(
        r#"PROJCS["Web",{GEOGCS},PROJECTION["Mercator_Auxiliary_Sphere"],PARAMETER["Standard_Parallel_1",0],UNIT["Meter",1.0]]"#
    );
    let place = format!("xllcenter 0\nyllcenter {MERCATOR_60}\ncellsize 100");
    assert_cell(&cell(&place, Some(&projection)), MERCATOR_CELL);
}

#[test]
fn geokeys_outrank_a_prj() {
    let bytes =
        Tiff::new(1, &[100.0]).placed([5e5, 0.0], 1.0).with_geokeys(&[(1024, 1), (3072, 32633)]).bytes();
    assert_cell(&read("a.tif", &bytes, &beside(Some(GEOGCS))).unwrap(), [1.0, 1.0]);
}

/// The right sizes are geodesics between the points that PROJ 9.5 gives, and a cell is to be within 1 % of them.
#[test]
fn a_cell_has_its_size_on_the_ground_in_any_projection_and_unit() {
    for (code, centre, expected) in [
        (3395, [1_113_195.0, 9_569_603.0], [4.2379, 4.2379]),
        (4087, [-2_226_390.0, -5_565_975.0], [6.4405, 9.9919]),
        (6933, [2_894_588.0, 6_895_813.0], [3.9577, 25.2671]),
        (3413, [0.0, 0.0], [10.3108, 10.3108]),
        (3035, [3_037_290.0, 5_545_102.0], [9.8807, 10.1280]),
        (2314, [331_703.0, 199_390.0], [3.0480, 3.0480]),
        (30200, [502_580.0, 302_106.0], [2.0117, 2.0117]),
        (24379, [3_353_036.0, 707_097.0], [10.0061, 10.0061]),
        (27291, [252_630.0, 399_870.0], [9.1438, 9.1438]),
        (3167, [22_126.0, 21_995.0], [201.1985, 201.1985]),
    ] {
        let corner = [centre[0] - 5.0, centre[1] + 5.0];
        let cell = tiff_cell(corner, 10.0, &[(1024, 1), (3072, code)]).grid.cell_metres.unwrap();
        assert!((0..2).all(|axis| (cell[axis] / expected[axis] - 1.0_f64).abs() < 0.01), "{code}: {cell:?}");
    }
}

#[test]
fn a_projection_that_is_spelt_out_and_another_planet_count_too() {
    let spelt = |keys: &[[u16; 4]], doubles: &[f64], corner: [f64; 2], size: f64| {
        let directory = [[1, 1, 0, keys.len() as u16]].iter().chain(keys).flatten().copied().collect();
        let tiff = Tiff::new(1, &[100.0]).placed(corner, size).with(34735, Field::Shorts(directory));
        open(tiff.with(34736, Field::Doubles(doubles.to_vec())).bytes())
    };
    let mars = [2057, 34736, 1, 0];
    let degree = 3_396_190.0_f64.to_radians();
    assert_cell(&spelt(&[[1024, 0, 1, 2], mars], &[3_396_190.0], [0.0, 60.5], 1.0), [degree / 2.0, degree]);
    let plate_carree = [[1024, 0, 1, 1], [3072, 0, 1, 32767], [3075, 0, 1, 17], mars];
    assert_cell(&spelt(&plate_carree, &[3_396_190.0], [0.0, 60.0 * degree], 10.0), [5.0, 10.0]);
    let wkt = r#"GEOGCS["Mars",DATUM["Mars",SPHEROID["Mars",3396190,0]],UNIT["Degree",0.0174532925199433]]"#;
    assert_cell(&cell("xllcenter 0\nyllcenter 0\ncellsize 1", Some(wkt)), [degree; 2]);
}

#[test]
fn a_system_whose_scale_is_unknown_is_refused() {
    let unknown = Tiff::new(1, &[100.0]).with_geokeys(&[(1024, 1), (3072, 1234)]);
    assert_refused("a.tif", unknown.bytes(), "is in the coordinate system EPSG:1234");
    let eckert = format!(r#"PROJCS["World",{GEOGCS},PROJECTION["Eckert_IV"],UNIT["Meter",1.0]]"#);
    for (projection, name) in [(&eckert[..], "Eckert_IV"), ("Projection MERCATOR\nUnits METERS", "MERCATOR")]
    {
        let fault =
            try_cell("xllcorner 0\nyllcorner 0\ncellsize 30", Some(projection)).unwrap_err().to_string();
        assert!(fault.contains(name) && fault.contains("gdalwarp"), "{fault}");
    }
    assert_warned(
        &cell("xllcorner 0\nyllcorner 0\ncellsize 30", Some(&"A[".repeat(50_000))),
        "not understood",
    );
}

#[test]
fn depths_count_downwards_and_heights_keep_their_unit() {
    assert_heights(&tiff_cell([0.0; 2], 10.0, &[(1024, 1), (4096, 5715)]), &[-100.0]);
    assert_heights(&tiff_cell([0.0; 2], 10.0, &[(1024, 1), (4096, 8051)]), &[-30.48]);
    let esri = format!(r#"{GEOGCS},VERTCS["Chart",PARAMETER["Direction",-1.0],UNIT["Fathom",1.8288]]"#);
    assert_heights(&cell("xllcorner 0\nyllcorner 0\ncellsize 1", Some(&esri)), &[-182.88]);
    for (unit, metres) in [("US feet", 30.48006), ("fathoms", 182.88), ("metres above sea level", 100.0)] {
        let item = format!(r#"<Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item>"#).leak();
        assert_heights(
            &open(Tiff::new(1, &[100.0]).with(GDAL_METADATA, Field::Text(item)).bytes()),
            &[metres],
        );
    }
    let kelvin = Field::Text(r#"<Item name="UNITTYPE" sample="0" role="unittype">K</Item>"#);
    assert_warned(&open(Tiff::new(1, &[100.0]).with(GDAL_METADATA, kelvin).bytes()), "which is no length");
}
