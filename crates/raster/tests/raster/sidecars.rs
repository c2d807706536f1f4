//! The files beside a map count as they do in GDAL.

use ecotone_raster::{RasterError, Reading, Sidecars, read};

use crate::support::*;
use crate::tiff_writer::{Field, GDAL_NODATA, PIXEL_SCALE, TIEPOINT, Tiff};

fn with_files(map: &Tiff, files: &[(&str, &[u8])]) -> Result<Reading, RasterError> {
    let find = |name: &str| Ok::<_, ()>(files.iter().find(|file| file.0 == name).map(|file| file.1.to_vec()));
    assert!(files.iter().all(|file| Sidecars::includes(file.0)));
    read("my.map.tif", &map.bytes(), &Sidecars::gather("my.map.tif", find).unwrap())
}

fn placed() -> Tiff {
    Tiff::new(1, &[1.0, 2.0, 3.0])
}

fn unplaced() -> Tiff {
    placed().with(PIXEL_SCALE, Field::Absent).with(TIEPOINT, Field::Absent)
}

#[test]
fn a_world_file_places_a_map_that_has_no_position() {
    for name in ["my.map.tfw", "my.map.TFW", "my.map.tifw", "my.map.wld"] {
        let files = [(name, &b"25,0\r\n0\r\n0\r\n40\r\n300000\r\n900000\r\n"[..])];
        let south_up = with_files(&unplaced(), &files).unwrap();
        assert_cell(&south_up, [25.0, 40.0]);
        assert_heights(&south_up, &[3.0, 2.0, 1.0]);
        assert_cell(&with_files(&placed(), &files).unwrap(), [10.0; 2]);
    }
}

#[test]
fn an_aux_xml_overrules_the_map() {
    let xml = br#"<PAMDataset><GeoTransform> 9.5, 1, 0, 61.5, 0, -1</GeoTransform>
        <SRS>GEOGCS[&quot;WGS 84&quot;,UNIT["degree",0.0174532925199433]]</SRS>
        <PAMRasterBand band="2"><NoDataValue>3</NoDataValue></PAMRasterBand>
        <PAMRasterBand band="1"><NoDataValue>2.0E+00</NoDataValue><UnitType>dm</UnitType>
        <Offset>5</Offset><Scale>20</Scale></PAMRasterBand></PAMDataset>"#;
    let reading =
        with_files(&placed().with(GDAL_NODATA, Field::Text("1")), &[("my.map.tif.aux.xml", xml)]).unwrap();
    assert_cell(&reading, [55_800.0, 111_412.3]);
    assert_heights(&reading, &[2.5, NAN, 6.5]);
}

#[test]
fn a_mask_hides_cells() {
    let mask = Tiff::new(1, &[0.0, 255.0, 255.0]).bytes();
    assert_heights(&with_files(&placed(), &[("my.map.tif.msk", &mask)]).unwrap(), &[NAN, 2.0, 3.0]);
}

#[test]
fn one_that_cannot_be_used_is_named() {
    let wide_mask = Tiff::new(3, &[1.0; 3]).bytes();
    for (name, bytes, cause) in [
        ("my.map.tfw", &b"10 0 0"[..], "world file beside the map does not hold six numbers"),
        ("my.map.tfw", b"10 2 2 -10 0 0", "is rotated"),
        ("my.map.tif.aux.xml", b"<PAMDataset>", "The .aux.xml file is damaged"),
        ("my.map.tif.aux.xml", b"<PAMDataset><GCPList/></PAMDataset>", "control points"),
        ("my.map.tif.msk", &wide_mask, ".msk file beside the map cannot be used (its mask is not the size"),
    ] {
        let fault = with_files(&unplaced(), &[(name, bytes)]).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_reading_or_its_error_comes_whole_from_another_module() {
    use ecotone_raster::wire::{ask, serve};
    let text = b"ncols 2\nnrows 1\nxllcorner 6\nyllcorner 50\ncellsize 0.001\nnodata_value 0\n0 40\n";
    let sidecars = Sidecars { projection: Some(b"odd".to_vec()), ..Sidecars::default() };
    let direct = ecotone_raster::read("hill.asc", text, &sidecars).unwrap();
    assert_eq!(format!("{:?}", ask(serve, "hill.asc", text, &sidecars).unwrap()), format!("{direct:?}"));
    let fault = ecotone_raster::read("hill.asc", &text[..20], &sidecars).unwrap_err();
    assert_eq!(ask(serve, "hill.asc", &text[..20], &sidecars).unwrap_err(), fault.to_string());
}
