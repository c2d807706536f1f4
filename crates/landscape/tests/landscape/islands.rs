//! A generated map has the land, relief and lakes asked for, and the same bits every time.

use ecotone_engine::{Cover, Terrain};
use ecotone_landscape::{Ground, Island, island};

use crate::support::*;

fn reference(seed: u64, shape: &Island) -> Terrain {
    island(&Ground { seed, ..ground(1024.0) }, shape).unwrap().terrain
}

#[test]
fn the_reference_map_is_one_main_island_in_one_sea() {
    for seed in 1..=4 {
        let terrain = reference(seed, &ISLAND);
        assert_sound(&terrain);
        assert_eq!(count(&terrain, Cover::Sea), 149_422, "57 % of 512 x 512");
        assert_eq!(highest(&terrain), 30.0);
        assert_eq!(patches(&terrain, Cover::Sea).len(), 1);
        assert!(patches(&terrain, Cover::Land)[0].len() * 10 > count(&terrain, Cover::Land) * 9);
        let mut edge = (0..512 * 512).filter(|&cell| beside(&terrain, cell).count() < 4);
        assert!(edge.all(|cell| terrain.cover[cell] == Cover::Sea));
        assert!(terrain.heights[0] < -10.0, "the open sea is deep");
    }
}

#[test]
fn lakes_are_separate_and_varied_with_flat_beds_and_walkable_banks() {
    for seed in 1..=4 {
        let terrain = reference(seed, &ISLAND);
        let lakes = patches(&terrain, Cover::Fresh);
        assert_eq!(lakes.len(), 13);
        assert!(lakes[0].len() > 2 * lakes[12].len());
        assert!((25..100).contains(&lakes[6].len()), "a lake 16 units across has 50 cells");
        for lake in &lakes {
            assert!(lake.iter().all(|&cell| terrain.heights[cell] == terrain.heights[lake[0]]));
        }
        for (bed, bank) in borders(&terrain, Cover::Fresh, Cover::Land) {
            let slope = (terrain.heights[bank] - terrain.heights[bed]) / terrain.cell;
            assert!(slope > 0.0 && slope < 0.5, "a bank slopes by {slope}");
        }
    }
}

#[test]
fn too_many_lakes_fill_the_room_and_warn() {
    let landscape = island(&ground(400.0), &Island { lakes: 5_000_000, ..ISLAND }).unwrap();
    let lakes = patches(&landscape.terrain, Cover::Fresh).len();
    assert!(lakes > 50);
    assert!(mentions(&landscape.warnings, &format!("room for {lakes} of the 5000000 lakes")));
}

#[test]
fn only_high_relief_makes_slopes_too_steep_to_walk() {
    let steep_cells = |relief| {
        let terrain = island(&Ground { relief, ..ground(1024.0) }, &ISLAND).unwrap().terrain;
        terrain.heights.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 0.966 * terrain.cell).count()
    };
    assert!(steep_cells(30.0) < 200);
    assert!(steep_cells(80.0) > 2000);
}

#[test]
fn a_larger_map_has_as_much_shore_for_its_land() {
    let shore_per_land = |side, seed| {
        let terrain = island(&Ground { cell: 4.0, seed, ..ground(side) }, &ISLAND).unwrap().terrain;
        borders(&terrain, Cover::Land, Cover::Sea).len() as f64 / count(&terrain, Cover::Land) as f64
    };
    let small = (0..8).map(|seed| shore_per_land(1024.0, seed)).sum::<f64>() / 8.0;
    let ratio = shore_per_land(5000.0, 0) / small;
    assert!((0.75..1.33).contains(&ratio), "{ratio}");
}

#[test]
fn moving_the_sea_keeps_the_shape_of_the_land() {
    let before = reference(1, &ISLAND);
    for sea_level in [-3.0, 3.0] {
        let after = reference(1, &Island { sea_level, ..ISLAND });
        assert_sound(&after);
        assert_eq!(count(&after, Cover::Sea) > count(&before, Cover::Sea), sea_level > 0.0);
        for cell in (0..after.cover.len()).filter(|&cell| after.heights[cell].abs() > 0.01) {
            assert_eq!(after.heights[cell], before.heights[cell] - sea_level as f32);
        }
    }
}

#[test]
fn all_land_and_no_relief_are_allowed() {
    let terrain = island(&Ground { relief: 0.0, ..ground(300.0) }, &Island { land: 1.0, ..ISLAND });
    let terrain = terrain.unwrap().terrain;
    assert_sound(&terrain);
    assert_eq!(count(&terrain, Cover::Sea), 0);
    assert!(highest(&terrain) < 0.011);
}

#[test]
fn the_seed_fixes_every_bit() {
    let print = |seed| {
        let ground = Ground { trees: 0.01, rocks: 0.003, seed, ..ground(512.0) };
        fingerprint(&island(&ground, &ISLAND).unwrap().terrain)
    };
    // If this changes, so does the result of every run on a generated map.
    assert_eq!(print(1), 663_176_028_938_747_195);
    assert_ne!(print(1), print(1 + (1 << 40)));
}
