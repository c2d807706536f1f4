//! The terrain as one kind of walker meets it: which cells are open, which are connected, what is in the clear.

use glam::{IVec2, Vec2, ivec2};

use super::space::Space;
use super::terrain::{Cover, Terrain};
use crate::random::Draws;

/// The region of a blocked cell.
const NO_REGION: u32 = 0;

pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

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

#[derive(Debug)]
pub(crate) struct Habitat {
    pub space: Space,
    pub cells: IVec2,
    pub cell: f32,
    /// Distance in king's moves to the nearest cell of the other sort: positive from an open cell, negative
    /// from a blocked one.
    clearance: Vec<i8>,
    /// Cells share a label if an animal can walk from one to the other.
    regions: Vec<u32>,
    /// For each unbroken run of open cells: the open cells before it, and its first cell.
    runs: Vec<(u32, u32)>,
    open_cells: u32,
}

impl Habitat {
    pub fn new(terrain: &Terrain, space: Space, zone: Zone) -> Self {
        let cells = ivec2(terrain.columns as i32, terrain.rows as i32);
        let regions = label_regions(walkable(terrain, zone), cells.x as usize, zone.min_cells as usize);
        let (mut runs, mut open_cells) = (Vec::new(), 0);
        for (cell, _) in regions.iter().enumerate().filter(|&(_, &region)| region != NO_REGION) {
            if cell == 0 || regions[cell - 1] == NO_REGION {
                runs.push((open_cells, cell as u32));
            }
            open_cells += 1;
        }
        let clearance = measure_clearance(&regions, cells.x as usize);
        Self { space, cells, cell: terrain.cell, clearance, regions, runs, open_cells }
    }

    pub fn open_cells(&self) -> u32 {
        self.open_cells
    }

    #[inline]
    pub fn has_obstacles(&self) -> bool {
        self.open_cells as usize != self.regions.len()
    }

    /// The cell that holds a point of the world.
    #[inline]
    pub fn cell_of(&self, point: Vec2) -> IVec2 {
        (point / self.cell).as_ivec2().clamp(IVec2::ZERO, self.cells - 1)
    }

    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.cell
    }

    #[inline]
    pub fn number(&self, cell: IVec2) -> Option<usize> {
        let inside = (cell.x as u32) < self.cells.x as u32 && (cell.y as u32) < self.cells.y as u32;
        inside.then(|| (cell.y * self.cells.x + cell.x) as usize)
    }

    #[inline]
    pub fn clearance(&self, cell: IVec2) -> i32 {
        self.number(cell).map_or(-1, |number| self.clearance[number].into())
    }

    #[inline]
    pub fn is_open_cell(&self, cell: IVec2) -> bool {
        self.clearance(cell) > 0
    }

    /// Whether a cell is open and touches a blocked one.
    pub fn is_at_edge(&self, cell: IVec2) -> bool {
        self.clearance(cell) == 1
    }

    #[inline]
    pub fn is_open(&self, point: Vec2) -> bool {
        self.space.contains(point) && self.is_open_cell(self.cell_of(point))
    }

    #[inline]
    fn region(&self, cell: IVec2) -> u32 {
        self.number(cell).map_or(NO_REGION, |number| self.regions[number])
    }

    /// Whether any route joins two points of the world.
    #[inline]
    pub fn connects(&self, from: Vec2, to: Vec2) -> bool {
        !self.has_obstacles() || self.region(self.cell_of(from)) == self.region(self.cell_of(to))
    }

    /// Whether the straight line from an open point to any other crosses only open cells.
    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        if !self.has_obstacles() {
            return self.space.wraps || self.space.contains(to);
        }
        if !self.space.contains(to) {
            return false;
        }
        let (start, line) = (from / self.cell, (to - from) / self.cell);
        let (mut cell, last) = (self.cell_of(from), self.cell_of(to));
        // Each pass crosses the whole open square round a cell, and gains at least a cell along one axis.
        loop {
            let radius = self.clearance(cell) - 1;
            if radius < 0 {
                return false;
            }
            let remaining = last - cell;
            if remaining.abs().max_element() <= radius {
                return true;
            }
            let leaves = remaining.abs().cmpgt(IVec2::splat(radius));
            let sign = remaining.signum();
            let border = cell + sign * radius + sign.max(IVec2::ZERO);
            let share = Vec2::select(leaves, (border.as_vec2() - start) / line, Vec2::INFINITY);
            let (along, across) = if leaves.x && share.x <= share.y { (0, 1) } else { (1, 0) };
            let crossing = (start[across] + line[across] * share[along]) as i32;
            let farthest = cell[across] + remaining[across].clamp(-radius, radius);
            cell[across] = crossing.clamp(cell[across].min(farthest), cell[across].max(farthest));
            cell[along] += sign[along] * (radius + 1);
        }
    }

    /// `goal` itself if it can be reached from `from`; else the nearest ground within `tolerance` that can.
    pub fn snap(&self, from: Vec2, goal: Vec2, tolerance: f32) -> Option<Vec2> {
        let goal = self.space.wrap(goal);
        if self.space.contains(goal) && self.connects(from, goal) {
            return Some(goal);
        }
        let region = self.region(self.cell_of(from));
        self.nearest_open(goal, tolerance, |cell| self.region(cell) == region)
    }

    /// The nearest open ground within `tolerance` of a point, if `accept` allows its cell.
    pub fn nearest_open(&self, goal: Vec2, tolerance: f32, accept: impl Fn(IVec2) -> bool) -> Option<Vec2> {
        let centre = self.cell_of(goal);
        let ring = (-self.clearance(centre)).max(0);
        if (ring - 1) as f32 * self.cell > tolerance {
            return None;
        }
        let inset = Vec2::splat((self.cell / 2.0 - 0.5).max(0.0));
        (-ring..=ring)
            .flat_map(|step| [ivec2(step, -ring), ivec2(step, ring), ivec2(-ring, step), ivec2(ring, step)])
            .filter(|&offset| self.is_open_cell(centre + offset) && accept(centre + offset))
            .map(|offset| self.centre_of(centre + offset))
            .map(|middle| goal.clamp(middle - inset, middle + inset))
            .min_by(|a, b| a.distance_squared(goal).total_cmp(&b.distance_squared(goal)))
            .filter(|point| point.distance(goal) <= tolerance)
    }

    /// A uniform point of the open ground, of which there must be some.
    pub fn random_point(&self, draws: &mut Draws) -> Vec2 {
        let chosen = draws.below(self.open_cells.into()) as u32;
        let (before, first) = self.runs[self.runs.partition_point(|&(before, _)| before <= chosen) - 1];
        let number = (first + chosen - before) as i32;
        let cell = ivec2(number % self.cells.x, number / self.cells.x);
        let point = (cell.as_vec2() + Vec2::new(draws.unit(), draws.unit())) * self.cell;
        // Rounding can push a point over its cell's border.
        if self.is_open(point) { point } else { self.centre_of(cell) }
    }
}

/// The cells of a zone. Land must be no steeper than its limit towards any neighbouring ground.
fn walkable(terrain: &Terrain, zone: Zone) -> Vec<bool> {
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

/// Labels the patches that are connected by sides. Small ones are dropped, unless there is no larger one.
fn label_regions(mut unlabelled: Vec<bool>, columns: usize, min_cells: usize) -> Vec<u32> {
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
    for region in regions.iter_mut().filter(|region| sizes[**region as usize] < smallest) {
        *region = NO_REGION;
    }
    regions
}

/// A two-pass chamfer transform, which is exact for king's moves.
fn measure_clearance(regions: &[u32], columns: usize) -> Vec<i8> {
    let mut clearance: Vec<i8> =
        regions.iter().map(|&region| if region == NO_REGION { -i8::MAX } else { i8::MAX }).collect();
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

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::random::{Dice, Purpose};

    fn habitat(terrain: &Terrain) -> Habitat {
        Habitat::new(
            terrain,
            Space { size: terrain.size().into(), wraps: false },
            Zone { has_land: true, has_water: false, max_slope: 1.0, biomes: 0, min_cells: 16 },
        )
    }

    /// The length of a segment that lies inside a square.
    fn overlap(from: Vec2, to: Vec2, low: Vec2, side: f32) -> f32 {
        let (a, b) = ((low - from) / (to - from), (low + side - from) / (to - from));
        (a.max(b).min_element().min(1.0) - a.min(b).max_element().max(0.0)) * from.distance(to)
    }

    #[test]
    fn a_line_is_clear_exactly_when_it_crosses_no_blocked_cell() {
        let mut draws = Dice::new(1, Purpose::Tie, 0).draws(0);
        let mut terrain = Terrain::flat(60, 40, 1.5);
        (0..40).for_each(|_| terrain.cover[draws.below(2400) as usize] = Cover::Tree);
        let habitat = habitat(&terrain);
        let mut clear = 0;
        for _ in 0..3000 {
            let (from, to) = (habitat.random_point(&mut draws), habitat.random_point(&mut draws));
            let deepest = (0..2400)
                .filter(|&cell| terrain.cover[cell] == Cover::Tree)
                .map(|cell| overlap(from, to, vec2((cell % 60) as f32, (cell / 60) as f32) * 1.5, 1.5))
                .fold(f32::MIN, f32::max);
            if deepest.abs() > 1e-3 {
                assert_eq!(habitat.is_clear(from, to), deepest < 0.0, "{from} to {to}");
            }
            clear += usize::from(deepest < 0.0);
        }
        assert!((500..2500).contains(&clear), "both answers must be common, but {clear} lines are clear");
    }

    #[test]
    fn a_cliff_splits_the_ground_and_a_slope_within_the_limit_does_not() {
        for (rise, connected) in [(1.9, true), (2.1, false)] {
            let mut terrain = Terrain::flat(20, 10, 2.0);
            (0..200).filter(|cell| cell % 20 >= 10).for_each(|cell| terrain.heights[cell] += rise);
            assert_eq!(habitat(&terrain).connects(vec2(3.0, 3.0), vec2(37.0, 3.0)), connected);
        }
    }

    #[test]
    fn a_goal_at_sea_snaps_to_the_coast_only_within_the_tolerance() {
        let mut terrain = Terrain::flat(40, 10, 1.0);
        (0..400).filter(|cell| cell % 40 >= 20).for_each(|cell| terrain.cover[cell] = Cover::Sea);
        let (habitat, from) = (habitat(&terrain), vec2(5.5, 5.5));
        assert_eq!(habitat.snap(from, vec2(24.5, 4.5), 6.0), Some(vec2(19.5, 4.5)));
        assert_eq!(habitat.snap(from, vec2(27.5, 4.5), 6.0), None);
        assert_eq!(habitat.snap(from, vec2(-3.0, 4.5), 6.0), Some(vec2(0.5, 4.5)));
    }
}
