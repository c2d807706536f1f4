//! What cannot be made is refused with figures, the setting to blame and a remedy.

use ecotone_landscape::{Fit, Ground, Island, Landscape, LandscapeError, fit, flat, island};
use ecotone_raster::Grid;

use crate::support::*;

#[track_caller]
fn assert_refused(result: Result<Landscape, LandscapeError>, setting: &str, cause: &str, remedy: &str) {
    let error = result.map(|landscape| landscape.notes).unwrap_err();
    assert_eq!(error.setting(), setting);
    assert!(error.to_string().contains(cause), "{error}");
    assert!(error.remedy().contains(remedy), "{}", error.remedy());
}

#[test]
fn a_map_past_the_limits() {
    assert_refused(flat(&ground(100_000.0)), "size", "50000 x 50000 cells", "map.cell to 9.31");
    assert_refused(island(&ground(1e300), &ISLAND), "size", "1.00e300", "map.size smaller");
    let continent = Grid { cell_metres: Some([1e5; 2]), ..grid(9, 9, |_, _| 1.0) };
    let real = Fit { true_scale: true, ..FIT };
    assert_refused(fit(&continent, &ground(99.0), &real), "scale", "900000 x 900000", "map.scale=false");
    assert_refused(fit(&grid(2, 2, |_, _| 1e9), &ground(99.0), &real), "scale", "rises", "map.scale=false");
}

#[test]
fn a_map_with_no_land() {
    let small = ground(100.0);
    assert_refused(island(&small, &Island { land: 0.0, ..ISLAND }), "land", "no land", "raise map.land");
    assert_refused(island(&small, &Island { sea_level: 31.0, ..ISLAND }), "sea_level", "is 31", "below 30");
    assert_refused(fit(&grid(3, 3, |_, _| -4.0), &small, &FIT), "sea_level", "no land", "below -4");
    assert_refused(fit(&grid(3, 3, |_, _| f32::NAN), &small, &FIT), "file", "no land", "map info");
}

#[test]
fn a_setting_out_of_range() {
    assert_refused(flat(&Ground { cell: 0.0, ..ground(9.0) }), "cell", "map.cell is 0", "between 0.001 and");
    assert_refused(flat(&Ground { trees: 2.0, ..ground(9.0) }), "trees", "is 2", "between 0 and 1");
    assert_refused(flat(&ground(f64::NAN)), "size", "NaN", "above 0");
}

#[test]
fn a_grid_that_contradicts_itself() {
    let sound = grid(3, 3, |_, _| 1.0);
    for (broken, cause) in [
        (Grid { width: 4, ..sound.clone() }, "9 heights for 4 x 3"),
        (Grid { spikes: vec![9], ..sound.clone() }, "spike at cell 9"),
        (Grid { cell_metres: Some([0.0, 1.0]), ..sound }, "0 x 1 m"),
    ] {
        assert_refused(fit(&broken, &ground(9.0), &FIT), "file", cause, "map info");
    }
}
