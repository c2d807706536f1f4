//! Trees and rocks take the shares asked for, in patches, and leave the land connected.

use ecotone_engine::{Cover, Terrain};
use ecotone_landscape::{Ground, flat, island};

use crate::support::*;

#[test]
fn level_ground_is_rounded_to_whole_cells() {
    let landscape = flat(&Ground { size: [101.2, 0.3], ..ground(1.0) }).unwrap();
    assert_eq!(landscape.terrain, Terrain::flat(51, 1, 2.0));
}

#[test]
fn dense_cover_meets_its_shares_and_walls_nothing_off() {
    let landscape = flat(&Ground { trees: 0.3, rocks: 0.1, ..ground(400.0) }).unwrap();
    assert_eq!(count(&landscape.terrain, Cover::Tree), 12_000);
    assert_eq!(count(&landscape.terrain, Cover::Rock), 4_000);
    assert_eq!(patches(&landscape.terrain, Cover::Land).len(), 1);
    assert!(landscape.warnings.is_empty());
}

#[test]
fn shares_above_the_whole_warn() {
    let landscape = flat(&Ground { trees: 0.8, rocks: 0.5, ..ground(40.0) }).unwrap();
    assert_eq!(count(&landscape.terrain, Cover::Tree), 200);
    assert!(mentions(&landscape.warnings, "more than 1"));
}

#[test]
fn trees_stand_in_groves() {
    let terrain = flat(&Ground { trees: 0.01, ..ground(1024.0) }).unwrap().terrain;
    let neighbours = borders(&terrain, Cover::Tree, Cover::Tree).len() as f64;
    let by_chance = 4.0 * 0.01 * count(&terrain, Cover::Tree) as f64;
    assert!(neighbours > 3.0 * by_chance);
}

#[test]
fn rocks_prefer_high_ground() {
    let terrain = island(&Ground { rocks: 0.003, ..ground(1024.0) }, &ISLAND).unwrap().terrain;
    let mean_height = |cover| {
        let cells = patches(&terrain, cover).concat();
        cells.iter().map(|&cell| terrain.heights[cell]).sum::<f32>() / cells.len() as f32
    };
    assert!(mean_height(Cover::Rock) > 1.3 * mean_height(Cover::Land));
}
