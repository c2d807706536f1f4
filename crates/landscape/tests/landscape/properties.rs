//! Any finite input gives a sound terrain or an error, and never a panic.

use ecotone_engine::Cover;
use ecotone_landscape::{Fit, Ground, Island, LandscapeError, NoData, fit, island};
use ecotone_raster::Grid;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

fn share() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), Just(1.0), 0.0..1.0, 0.0..1.0]
}

fn length() -> impl Strategy<Value = f64> {
    prop_oneof![4 => 0.1..60.0, 1 => select(vec![f64::MIN_POSITIVE, 1e-9, 1e9, f64::MAX])]
}

fn height() -> impl Strategy<Value = f32> {
    let odd = select(vec![f32::MIN, f32::MAX, 1e-44, f32::INFINITY]);
    prop_oneof![20 => -20.0..255.0f32, 10 => Just(0.0), 10 => Just(f32::NAN), 1 => odd]
}

prop_compose! {
    fn any_ground()(
        cells in [0.1..70.0f64, 0.1..70.0f64], cell in select(vec![0.001, 1.0, 2.0, 300.0]),
        relief in select(vec![0.0, 1.0, 30.0, 250_000.0]), trees in share(), rocks in 0.0..0.1, seed: u64,
    ) -> Ground {
        Ground { size: cells.map(|cells| cells * cell), cell, relief, trees, rocks, seed }
    }
}

prop_compose! {
    fn any_island()(
        land in share(), feature_size in length(), lakes in select(vec![0, 1, 5, u32::MAX]),
        lake_size in length(), sea_level in prop_oneof![Just(0.0), -20.0..20.0],
    ) -> Island {
        Island { land, feature_size, lakes, lake_size, sea_level }
    }
}

prop_compose! {
    fn any_grid()(width in 1..14usize, rows in 1..14usize)(
        heights in vec(height(), width * rows), spikes in vec(0..width * rows, 0..2),
        cell_metres in proptest::option::of([length(), length()]), width in Just(width),
    ) -> Grid {
        Grid { width, height: heights.len() / width, is_in_levels: cell_metres.is_none(), cell_metres, heights, spikes }
    }
}

prop_compose! {
    fn any_fit()(
        true_scale: bool, nodata in select(vec![NoData::Auto, NoData::Sea, NoData::Outside, NoData::Fill]), crop: bool,
        sea_level in select(vec![0.0, 0.0, 0.1, 50.0, -50.0, f64::MIN, f64::MAX]),
        ponds in select(vec![0, 2, u32::MAX]), pixel_metres in length(), level_metres in length(),
    ) -> Fit {
        Fit { true_scale, nodata, sea_level, crop, ponds, pixel_metres, level_metres }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_island_is_sound_and_has_its_land_and_lakes(ground in any_ground(), shape in any_island()) {
        match island(&ground, &shape) {
            Ok(landscape) => {
                let terrain = &landscape.terrain;
                assert_sound(terrain);
                if shape.sea_level == 0.0 {
                    let cells = terrain.cover.len();
                    let land = (shape.land * cells as f64).round() as usize;
                    prop_assert_eq!(cells - count(terrain, Cover::Sea), land);
                    let short = patches(terrain, Cover::Fresh).len() != shape.lakes as usize;
                    prop_assert_eq!(short, mentions(&landscape.warnings, "room for"));
                }
            }
            Err(error) => prop_assert!(["land", "sea_level"].contains(&error.setting()), "{error}"),
        }
    }

    #[test]
    fn any_grid_fits_soundly_or_is_refused(grid in any_grid(), ground in any_ground(), how in any_fit()) {
        match fit(&grid, &ground, &how) {
            Ok(landscape) => {
                assert_sound(&landscape.terrain);
                prop_assert!(how.true_scale || highest(&landscape.terrain) <= ground.relief.max(0.011) as f32);
            }
            Err(error) => {
                let blames_a_valid_setting = matches!(error, LandscapeError::OutOfRange { .. });
                prop_assert!(!blames_a_valid_setting && !error.remedy().is_empty(), "{error}");
            }
        }
    }
}
