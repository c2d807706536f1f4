//! What is worked out once about a map: which cells are open, which are connected, and how far each is from an edge.

use glam::Vec2;

use super::terrain::{Cover, Terrain};

/// The kinds of cell that are open to something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// Whether it includes open land.
    pub has_land: bool,
    /// Whether it includes the sea and fresh water.
    pub has_water: bool,
    /// The steepest land in it, as rise over run.
    pub max_slope: f32,
    /// Bit `n` admits biome `n`. With no bit set, biomes do not matter.
    pub biomes: u64,
    /// Patches of fewer cells, such as gaps between rocks or ledges on cliffs, are left out.
    pub min_cells: u32,
}

/// The region of a blocked cell.
pub(super) const NO_REGION: u32 = 0;

/// The cells of a zone. Land must be no steeper than its limit towards any neighbouring ground.
pub(super) fn walkable(terrain: &Terrain, zone: Zone) -> Vec<bool> {
    let (columns, cells) = (terrain.columns as usize, terrain.cover.len());
    let max_rise = zone.max_slope * terrain.cell;
    let is_walkable = |cell: usize| {
        let rise = |other: Option<usize>| match other.map(|other| (terrain.cover[other], other)) {
            Some((Cover::Land | Cover::Tree | Cover::Rock, other)) => {
                (terrain.heights[other] - terrain.heights[cell]).abs()
            }
            _ => 0.0,
        };
        let [east, south, west, north] = neighbours(cell, columns, cells).map(rise);
        Vec2::new(east.max(west), south.max(north)).length() <= max_rise
    };
    let is_open = |cell: usize| match terrain.cover[cell] {
        Cover::Land => zone.has_land && is_walkable(cell),
        cover => zone.has_water && cover.is_water(),
    };
    let has_biome = |cell: usize| {
        let bit = terrain.biomes.get(cell).and_then(|&biome| 1u64.checked_shl(biome.into()));
        zone.biomes == 0 || bit.is_some_and(|bit| zone.biomes & bit != 0)
    };
    (0..cells).map(|cell| has_biome(cell) && is_open(cell)).collect()
}

#[inline]
pub(crate) fn neighbours(cell: usize, columns: usize, cells: usize) -> [Option<usize>; 4] {
    let column = cell % columns;
    [
        (column + 1 < columns).then_some(cell + 1),
        (cell + columns < cells).then_some(cell + columns),
        (column > 0).then(|| cell - 1),
        cell.checked_sub(columns),
    ]
}

/// Labels the patches that are connected by sides, the largest first. Small ones are dropped, unless there is no larger one.
pub(super) fn label_regions(mut unlabelled: Vec<bool>, columns: usize, min_cells: usize) -> Vec<u32> {
    let mut regions = vec![NO_REGION; unlabelled.len()];
    let mut sizes = vec![0];
    let mut frontier = std::collections::VecDeque::new();
    for seed in 0..regions.len() {
        if !std::mem::take(&mut unlabelled[seed]) {
            continue;
        }
        let mut size = 0;
        frontier.push_back(seed);
        while let Some(cell) = frontier.pop_front() {
            regions[cell] = sizes.len() as u32;
            size += 1;
            let next = neighbours(cell, columns, regions.len()).into_iter().flatten();
            frontier.extend(next.filter(|&next| std::mem::take(&mut unlabelled[next])));
        }
        sizes.push(size);
    }
    let smallest = min_cells.min(sizes.iter().copied().max().unwrap_or(0));
    let mut by_size: Vec<usize> = (1..sizes.len()).filter(|&patch| sizes[patch] >= smallest).collect();
    by_size.sort_by_key(|&patch| std::cmp::Reverse(sizes[patch]));
    let mut labels = vec![NO_REGION; sizes.len()];
    by_size.into_iter().zip(1..).for_each(|(patch, label)| labels[patch] = label);
    regions.iter_mut().for_each(|region| *region = labels[*region as usize]);
    regions
}

/// A two-pass chamfer transform, which is exact for king's moves.
pub(super) fn measure_clearance(is_open: impl Iterator<Item = bool>, columns: usize) -> Vec<i8> {
    let mut clearance: Vec<i8> = is_open.map(|is_open| if is_open { i8::MAX } else { -i8::MAX }).collect();
    // Reversing the cells turns the map half way round, so one sweep serves for both passes.
    for _ in 0..2 {
        for row_start in (0..clearance.len()).step_by(columns) {
            for column in 0..columns {
                let sign = clearance[row_start + column].signum();
                let mut distance = clearance[row_start + column].abs();
                let mut meet = |other: i8| distance = distance.min((other * sign).max(0).saturating_add(1));
                if column > 0 {
                    meet(clearance[row_start + column - 1]);
                }
                if let Some(above) = row_start.checked_sub(columns) {
                    let beside = above + column.saturating_sub(1)..above + (column + 2).min(columns);
                    clearance[beside].iter().copied().for_each(meet);
                }
                clearance[row_start + column] = distance * sign;
            }
        }
        clearance.reverse();
    }
    clearance
}
