//! Settings, grids and measurements that the tests share.

use ecotone_engine::{Cover, Terrain};
use ecotone_landscape::{Fit, Ground, Island, NoData};
use ecotone_raster::Grid;

/// A bare square in cells of 2, with 30 units of relief.
pub fn ground(side: f64) -> Ground {
    Ground { size: [side; 2], cell: 2.0, relief: 30.0, trees: 0.0, rocks: 0.0, seed: 1 }
}

pub const ISLAND: Island =
    Island { land: 0.43, feature_size: 400.0, lakes: 13, lake_size: 16.0, sea_level: 0.0 };

pub const FIT: Fit = Fit {
    true_scale: false,
    nodata: NoData::Sea,
    sea_level: 0.0,
    crop: false,
    ponds: 0,
    pixel_metres: 1.0,
    level_metres: 1.0,
};

/// A grid of 10 m cells.
pub fn grid(width: usize, height: usize, at: impl Fn(usize, usize) -> f32) -> Grid {
    let heights = (0..width * height).map(|cell| at(cell % width, cell / width)).collect();
    Grid { width, height, cell_metres: Some([10.0; 2]), is_in_levels: false, heights, spikes: Vec::new() }
}

/// A square grid whose heights depend on the distance, in cells, from its middle.
pub fn round_grid(side: usize, at: impl Fn(f32) -> f32) -> Grid {
    let offset = |along: usize| along as f32 - (side / 2) as f32;
    grid(side, side, |x, y| at((offset(x) * offset(x) + offset(y) * offset(y)).sqrt()))
}

pub fn count(terrain: &Terrain, cover: Cover) -> usize {
    terrain.cover.iter().filter(|&&other| other == cover).count()
}

pub fn highest(terrain: &Terrain) -> f32 {
    terrain.heights.iter().copied().fold(f32::MIN, f32::max)
}

pub fn middle(terrain: &Terrain) -> usize {
    (terrain.rows / 2 * terrain.columns + terrain.columns / 2) as usize
}

pub fn mentions(sentences: &[String], words: &str) -> bool {
    sentences.iter().any(|sentence| sentence.contains(words))
}

pub fn beside(terrain: &Terrain, cell: usize) -> impl Iterator<Item = usize> + use<> {
    let (columns, rows) = (terrain.columns as usize, terrain.rows as usize);
    let (x, y) = (cell % columns, cell / columns);
    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        .into_iter()
        .filter(move |&(x, y)| x < columns && y < rows)
        .map(move |(x, y)| y * columns + x)
}

/// Pairs of neighbouring cells, the first with one cover and the second with the other.
pub fn borders(terrain: &Terrain, one: Cover, other: Cover) -> Vec<(usize, usize)> {
    (0..terrain.cover.len())
        .filter(|&cell| terrain.cover[cell] == one)
        .flat_map(|cell| beside(terrain, cell).map(move |next| (cell, next)))
        .filter(|&(_, next)| terrain.cover[next] == other)
        .collect()
}

/// The connected patches of a cover, largest first.
pub fn patches(terrain: &Terrain, cover: Cover) -> Vec<Vec<usize>> {
    let mut unvisited: Vec<bool> = terrain.cover.iter().map(|&other| other == cover).collect();
    let mut patches = Vec::new();
    for seed in 0..unvisited.len() {
        let (mut patch, mut pending) = (Vec::new(), vec![seed]);
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut unvisited[cell]) {
                patch.push(cell);
                pending.extend(beside(terrain, cell));
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
    patches
}

/// What holds for every terrain.
pub fn assert_sound(terrain: &Terrain) {
    let cells = (terrain.columns * terrain.rows) as usize;
    assert_eq!((terrain.heights.len(), terrain.cover.len()), (cells, cells));
    assert!(count(terrain, Cover::Sea) + count(terrain, Cover::Outside) < cells, "no land");
    for (&height, cover) in terrain.heights.iter().zip(&terrain.cover) {
        assert!(height.is_finite());
        match cover {
            Cover::Sea => assert!(height < 0.0, "sea bed at {height}"),
            Cover::Land | Cover::Tree | Cover::Rock => assert!(height > 0.0, "land at {height}"),
            Cover::Fresh | Cover::Outside => {}
        }
    }
    assert_eq!(borders(terrain, Cover::Fresh, Cover::Sea), [], "fresh water meets the sea");
}

/// A hash (FNV-1a) of every bit of the heights and cover.
pub fn fingerprint(terrain: &Terrain) -> u64 {
    let heights = terrain.heights.iter().flat_map(|height| height.to_le_bytes());
    let bytes = heights.chain(terrain.cover.iter().map(|&cover| cover as u8));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
