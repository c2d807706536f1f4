//! Lakes: where they go, their outlines and their banks.

use std::f32::consts::{PI, TAU};

use ecotone_engine::{Cover, Terrain};

use crate::field::{Field, range, smoothstep};
use crate::landscape::CLEARANCE;
use crate::lattice::{COMPASS, Lattice, LowestFirst};
use crate::noise::{Draws, Noise, Purpose};
use crate::settings::{Ground, Island};

/// The sites compared for each lake. More would crowd the lakes on to the plains.
const SITES_COMPARED: u64 = 6;

/// Searches in a row that may fail before the land counts as crowded.
const PATIENCE: u32 = 60;

/// How far a lake's arms may stretch, in radii of a circle of the same area.
const STRETCH: f32 = 1.8;

/// The gradient at the water's edge: 8 degrees.
const BANK_SLOPE: f32 = 0.14;

/// Digs as many of the lakes as there is room for. Returns a cell in each.
pub(super) fn dig(terrain: &mut Terrain, island: &Island, ground: &Ground) -> Vec<usize> {
    let map = Lattice::of(terrain);
    let wanted = island.lakes as usize;
    let typical =
        ((island.lake_size / ground.cell / 2.0) as f32).clamp(0.5, map.columns.max(map.rows) as f32);
    let depth = (0.015 * ground.summit()).min(0.25 * terrain.cell).max(CLEARANCE);
    let draws = Draws::new(ground.seed, Purpose::Lakes);
    let mut centres = Vec::new();

    let (mut attempt, mut failures) = (0, 0);
    while centres.len() < wanted && failures < PATIENCE {
        let draws = draws.branch(attempt);
        attempt += 1;
        failures += 1;
        // From 0.6 to 1.8 of the typical size, with small lakes the commoner.
        let radius = typical * 0.6 * libm::powf(3.0, libm::powf(draws.unit(0), 1.25));
        let lake = Lake { radius, bank: (2.0 * radius).max(4.0), depth, draws: draws.branch(1) };
        if let Some(centre) = lake.choose_site(terrain, draws.branch(2)) {
            lake.dig(terrain, centre);
            centres.push(centre);
            failures = 0;
        }
    }

    // On crowded land, try every remaining site once for a small lake with narrow banks.
    let radius = 0.6 * typical;
    let stride = (radius / 2.0).ceil() as usize;
    let sites = map.coarsened(stride as f32);
    for turn in 0..sites.cells() as u64 {
        if centres.len() == wanted {
            break;
        }
        // Striding by a prime above the number of sites visits them all, scattered over the map.
        let (x, y) = sites.position((turn * 2_654_435_761 % sites.cells() as u64) as usize);
        let centre = map.index(x * stride, y * stride);
        let lake = Lake { radius, bank: 2.0, depth, draws: draws.branch(attempt + turn) };
        if lake.unevenness(terrain, centre).is_some() && lake.has_room(terrain, centre) {
            lake.dig(terrain, centre);
            centres.push(centre);
        }
    }
    centres
}

struct Lake {
    /// The radius of a circle of the same area, in cells.
    radius: f32,
    /// The width of the ground that is reshaped round the water, in cells.
    bank: f32,
    /// From the foot of the bank to the bed, in world units.
    depth: f32,
    draws: Draws,
}

impl Lake {
    /// How far from the centre the water and its bank can extend, in cells.
    fn reach(&self) -> usize {
        (STRETCH * self.radius + self.bank).ceil() as usize
    }

    /// The most level of a few random sites that has room.
    fn choose_site(&self, terrain: &Terrain, draws: Draws) -> Option<usize> {
        let cells = terrain.cover.len() as u64;
        (0..SITES_COMPARED * 20)
            .map(|number| (draws.bits(number) % cells) as usize)
            .filter_map(|centre| Some((self.unevenness(terrain, centre)?, centre)))
            .take(SITES_COMPARED as usize)
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map(|(_, centre)| centre)
            .filter(|&centre| self.has_room(terrain, centre))
    }

    /// How badly a site suits a lake, judged from a few points, or `None` if one of them is not land.
    fn unevenness(&self, terrain: &Terrain, centre: usize) -> Option<f32> {
        let map = Lattice::of(terrain);
        let height = |cell: usize| (terrain.cover[cell] == Cover::Land).then(|| terrain.heights[cell]);
        let middle = height(centre)?;
        // The bed must stay above the sea.
        let mut unevenness = 8.0 * (3.0 * self.depth - middle).max(0.0);
        for (east, south) in COMPASS {
            let reach = self.reach() as isize * if east == 0 || south == 0 { 10 } else { 7 } / 10;
            let rise = height(map.step(map.position(centre), (east * reach, south * reach))?)? - middle;
            // Ground that rises all round holds a lake; ground that falls away needs a dam.
            unevenness += if rise > 0.0 { 0.3 * rise } else { -2.0 * rise };
        }
        Some(unevenness)
    }

    /// Whether everything within reach is land.
    fn has_room(&self, terrain: &Terrain, centre: usize) -> bool {
        let map = Lattice::of(terrain);
        let (position, reach) = (map.position(centre), self.reach() as i64);
        (-reach..=reach).all(|south| {
            let half = (reach * reach - south * south).isqrt() as isize;
            (-half..=half).all(|east| {
                map.step(position, (east, south as isize))
                    .is_some_and(|cell| terrain.cover[cell] == Cover::Land)
            })
        })
    }

    /// Digs at a site that has room.
    fn dig(&self, terrain: &mut Terrain, centre: usize) {
        let map = Lattice::of(terrain);
        let reach = self.reach();
        let window = Lattice { columns: 2 * reach + 1, rows: 2 * reach + 1 };
        let corner = centre - map.index(reach, reach);
        let on_map = |cell: usize| corner + map.index(cell % window.columns, cell / window.columns);

        let water = self.outline(window);
        let wet = (0..window.cells()).filter(|&cell| water[cell]);
        let (lowest, highest) = range(wet.map(|cell| terrain.heights[on_map(cell)]));
        let level = (lowest + 0.15 * (highest - lowest)).max(self.depth + 2.0 * CLEARANCE);
        let mut distance = Field::distance(window, |cell| water[cell]);
        let unblurred = distance.values.clone();
        distance.blur();

        for (cell, &from_water) in unblurred.iter().enumerate() {
            let site = on_map(cell);
            if water[cell] {
                (terrain.cover[site], terrain.heights[site]) = (Cover::Fresh, level - self.depth);
            } else if from_water < self.bank
                && map.around(site).all(|next| self.may_reshape(terrain, next, level))
            {
                let ground = terrain.heights[site];
                let bank = ground.clamp(level, level + BANK_SLOPE * distance.values[cell] * terrain.cell);
                // The first ring of cells is all bank, so the water can be reached whatever lies behind.
                let kept =
                    if from_water < 1.5 { 0.0 } else { smoothstep(1.0, self.bank, distance.values[cell]) };
                terrain.heights[site] = bank + kept * (ground - bank);
            }
        }
    }

    /// Whether ground next to this cell may be reshaped: not if it holds back another lake.
    fn may_reshape(&self, terrain: &Terrain, cell: usize, level: f32) -> bool {
        terrain.cover[cell] != Cover::Fresh || terrain.heights[cell] == level - self.depth
    }

    /// Which cells of a square round the centre are water. Grown from the middle, so they are connected.
    fn outline(&self, window: Lattice) -> Vec<bool> {
        let middle = (window.columns / 2) as f32;
        let (sin, cos) = libm::sincosf(TAU * self.draws.unit(0));
        let length = 1.05 + 0.45 * self.draws.unit(1);
        let bays = Noise::new(self.draws.branch(2), 2.4 * self.radius, 2, 0.45);
        let remoteness = |cell: usize| {
            let (x, y) = window.position(cell);
            let (x, y) = (x as f32 - middle, y as f32 - middle);
            let (along, across) = ((x * cos + y * sin) / length, (y * cos - x * sin) * length);
            ((x * x + y * y).sqrt() <= STRETCH * self.radius)
                .then(|| (along * along + across * across).sqrt() * (1.0 + 0.55 * bays.at(x, y)))
        };

        let (mut water, mut queued) = (vec![false; window.cells()], vec![false; window.cells()]);
        let mut queue = LowestFirst::default();
        queue.push(0.0, window.cells() / 2);
        queued[window.cells() / 2] = true;
        for _ in 0..(PI * self.radius * self.radius).ceil() as usize {
            let Some(cell) = queue.pop() else { break };
            water[cell] = true;
            for next in window.beside(cell) {
                if !std::mem::replace(&mut queued[next], true)
                    && let Some(remoteness) = remoteness(next)
                {
                    queue.push(remoteness, next);
                }
            }
        }
        water
    }
}
