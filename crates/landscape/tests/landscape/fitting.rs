//! A fitted grid keeps its shape, gives no-data the meaning asked for, and says what was done.

use ecotone_engine::Cover;
use ecotone_landscape::{Fit, Ground, Landscape, NoData, fit};
use ecotone_raster::Grid;

use crate::support::*;

fn fitted(grid: &Grid, how: &Fit) -> Landscape {
    let landscape = fit(grid, &ground(200.0), how).unwrap();
    assert_sound(&landscape.terrain);
    landscape
}

/// A cone 100 m high in a blank sea, with a blank hole at its top.
fn holed_cone() -> Grid {
    round_grid(41, |radius| if (2.0..15.0).contains(&radius) { 105.0 - 7.0 * radius } else { f32::NAN })
}

/// A reef about one cell wide, in a sea at 0.
fn atoll(side: usize, reef: f32) -> Grid {
    round_grid(side, |radius| if (reef..reef + 1.1).contains(&radius) { 5.0 } else { 0.0 })
}

#[test]
fn the_map_gets_the_area_and_relief_asked_for_in_its_own_proportions() {
    let grid = Grid { cell_metres: Some([200.0, 100.0]), ..grid(40, 20, |x, _| 500.0 + 10.0 * x as f32) };
    let Landscape { terrain, notes, .. } = fitted(&grid, &FIT);
    assert_eq!(terrain.size(), [400.0, 100.0]);
    assert_eq!(highest(&terrain), 30.0);
    assert!(terrain.heights[0] < 0.5, "with no sea, the lowest point is just above 0");
    assert!(terrain.heights[5..195].windows(2).all(|pair| pair[0] < pair[1]), "enlarging leaves no steps");
    assert!(mentions(&notes, "Fitted 8 x 2 km to 400 x 100 units, and 390 m of height to 30 units"));
}

#[test]
fn shrinking_averages() {
    let grid = grid(400, 400, |x, y| (100 + x + 50 * ((x + y) % 2)) as f32);
    let terrain = fitted(&grid, &FIT).terrain;
    assert!(terrain.heights[..100].windows(2).all(|pair| (pair[1] - pair[0] - 0.3).abs() < 0.01));
}

#[test]
fn true_scale_keeps_metres_and_the_coarser_cell() {
    let slope = grid(30, 20, |x, _| 500.0 + x as f32);
    let how = Fit { true_scale: true, sea_level: 100.0, ..FIT };
    let terrain = fitted(&slope, &how).terrain;
    assert_eq!((terrain.size(), terrain.cell), ([300.0, 200.0], 10.0));
    assert!((terrain.heights[7] - 407.0).abs() < 0.001);
    let coarse = fit(&slope, &Ground { cell: 20.0, ..ground(1.0) }, &how).unwrap().terrain;
    assert_eq!((coarse.columns, coarse.rows), (15, 10));

    let image = Grid { cell_metres: None, is_in_levels: true, ..slope };
    let terrain = fitted(&image, &Fit { pixel_metres: 5.0, level_metres: 2.0, ..how }).terrain;
    assert_eq!((terrain.size(), highest(&terrain)), ([150.0, 100.0], 858.0));
}

#[test]
fn no_data_at_the_edge_means_what_is_asked_and_holes_are_filled() {
    for (nodata, corner) in
        [(NoData::Sea, Cover::Sea), (NoData::Outside, Cover::Outside), (NoData::Fill, Cover::Land)]
    {
        let Landscape { terrain, notes, warnings } = fitted(&holed_cone(), &Fit { nodata, ..FIT });
        assert_eq!(terrain.cover[0], corner);
        assert!(terrain.heights[middle(&terrain)] > 28.0);
        assert_eq!(mentions(&notes, "map.nodata"), nodata != NoData::Fill);
        assert!(warnings.is_empty());
    }
}

#[test]
fn a_border_taken_for_a_coast_warns() {
    let country = round_grid(41, |radius| if radius < 15.0 { 400.0 - radius } else { f32::NAN });
    assert!(mentions(&fitted(&country, &FIT).warnings, "map.nodata=\"outside\""));
}

#[test]
fn by_default_a_collar_is_outside_and_only_what_the_land_comes_down_to_is_sea() {
    let corners = |lowest: f32| {
        let is_collar = |x: usize, y: usize| x + y < 8 || x + y > 70;
        let tilted =
            grid(40, 40, |x, y| if is_collar(x, y) { f32::NAN } else { lowest + 5.0 * (x + y - 8) as f32 });
        let terrain = fitted(&tilted, &Fit { nodata: NoData::Auto, crop: false, ..FIT }).terrain;
        [terrain.cover[0], *terrain.cover.last().unwrap()]
    };
    assert_eq!(corners(60.0), [Cover::Outside; 2]);
    assert_eq!(corners(2.0), [Cover::Sea, Cover::Outside]);
    assert_eq!(fitted(&holed_cone(), &Fit { nodata: NoData::Auto, ..FIT }).terrain.cover[0], Cover::Sea);
}

#[test]
fn where_the_sea_is_blank_enclosed_low_ground_stays_dry() {
    let mut grid = holed_cone();
    grid.heights[20 * 41 + 28] = -6.0;
    let landscape = fitted(&grid, &FIT);
    assert_eq!(count(&landscape.terrain, Cover::Fresh), 0);
    assert!(mentions(&landscape.notes, "1 enclosed cell at or below 0 as dry land"));
}

#[test]
fn a_void_at_sea_raises_no_land() {
    let mut grid = round_grid(41, |radius| (1000.0 - 100.0 * radius).max(0.0));
    (18..23).for_each(|y| grid.heights[y * 41 + 32..y * 41 + 38].fill(f32::NAN));
    assert_eq!(patches(&fitted(&grid, &FIT).terrain, Cover::Land).len(), 1);
}

#[test]
fn spikes_are_replaced_before_the_relief_is_fitted() {
    let smooth = grid(30, 30, |x, _| 10.0 + x as f32);
    let mut spiked = Grid { spikes: vec![465], ..smooth.clone() };
    spiked.heights[465] = 9000.0;
    let (smooth, spiked) = (fitted(&smooth, &FIT).terrain, fitted(&spiked, &FIT).terrain);
    assert!(smooth.heights.iter().zip(&spiked.heights).all(|(a, b)| (a - b).abs() < 0.01));
}

#[test]
fn cropping_makes_a_tiny_atoll_fill_the_map() {
    let Landscape { terrain, notes, .. } = fitted(&atoll(301, 8.0), &Fit { crop: true, ..FIT });
    assert!(count(&terrain, Cover::Land) > 700);
    assert_eq!(patches(&terrain, Cover::Land).len(), 1);
    assert_eq!((terrain.cover[0], terrain.cover[middle(&terrain)]), (Cover::Sea, Cover::Fresh));
    assert!(mentions(&notes, "Cropped 301 x 301 cells to the 23 x 23"));
}

#[test]
fn thin_land_survives_shrinking() {
    let terrain = fitted(&atoll(601, 200.0), &FIT).terrain;
    assert_eq!(terrain.cover[middle(&terrain)], Cover::Fresh);
    let spit = fitted(&grid(600, 600, |x, y| f32::from(y == 301 && (60..540).contains(&x))), &FIT).terrain;
    assert_eq!(patches(&spit, Cover::Land)[0].len(), 80);
}

#[test]
fn noise_in_the_sea_of_an_image_makes_no_specks() {
    let clean = Grid {
        cell_metres: None,
        is_in_levels: true,
        ..round_grid(101, |radius| (250.0 - 8.0 * radius).max(0.0))
    };
    assert!(!mentions(&fitted(&clean, &FIT).notes, "speckle"));
    let mut noisy = clean;
    for (pixel, grey) in noisy.heights.iter_mut().enumerate() {
        *grey = grey.max(((pixel as u64).pow(3) % 1009 % 9).saturating_sub(4) as f32);
    }
    let Landscape { terrain, notes, .. } = fitted(&noisy, &FIT);
    assert_eq!((patches(&terrain, Cover::Land).len(), count(&terrain, Cover::Fresh)), (1, 0));
    assert!(mentions(&notes, "speckle"));
}

#[test]
fn ponds_fill_the_largest_hollows_and_only_on_request() {
    let pitted = grid(100, 100, |x, y| match (x, y) {
        (45..55, 45..55) | (10..13, 10..13) => 40.0,
        _ => 50.0,
    });
    let with = |ponds| fitted(&pitted, &Fit { ponds, ..FIT });
    assert_eq!([0, 1, 2, 3].map(|ponds| count(&with(ponds).terrain, Cover::Fresh)), [0, 100, 109, 109]);
    assert!(mentions(&with(3).warnings, "2 closed hollows"));
}

#[test]
fn the_smallest_and_the_most_level_grids_fit() {
    for (width, height) in [(1, 1), (1, 9), (9, 1), (5, 5)] {
        let terrain = fitted(&grid(width, height, |_, _| 7.0), &Fit { ponds: 2, crop: true, ..FIT }).terrain;
        assert_eq!(count(&terrain, Cover::Land), terrain.cover.len());
        assert!(highest(&terrain) < 0.5);
    }
}
