//! Trees in groves and rocks in outcrops.

use std::cmp::Reverse;

use ecotone_engine::{Cover, Terrain};

use crate::field::range;
use crate::landscape::{CLEARANCE, Landscape};
use crate::lattice::{COMPASS, Lattice};
use crate::noise::{Draws, Noise, Purpose};
use crate::resample::{Curve, Resampler};
use crate::settings::Ground;
use crate::wording::counted;

/// Where one kind of obstacle likes to stand. The weights are relative to the patches' noise.
struct Habit {
    cover: Cover,
    purpose: Purpose,
    /// The distance from one patch to the next, in world units.
    spacing: f32,
    /// The weight of chance, which opens gaps in a patch and leaves strays round it.
    looseness: f32,
    /// The weight of a site, from its height and steepness (both 0 to 1).
    liking: fn(f32, f32) -> f32,
}

const ROCKS: Habit = Habit {
    cover: Cover::Rock,
    purpose: Purpose::Rocks,
    spacing: 50.0,
    looseness: 0.7,
    liking: |height, steepness| 0.5 * height + 0.9 * steepness,
};

const TREES: Habit = Habit {
    cover: Cover::Tree,
    purpose: Purpose::Trees,
    spacing: 100.0,
    looseness: 1.2,
    // Off the beach, and below the tops.
    liking: |height, steepness| (25.0 * height).min(0.9) - 0.5 * height - 0.3 * steepness,
};

/// Rounds of placing that keep every way open, before any is closed to reach the share.
const CAREFUL_ROUNDS: u32 = 12;

/// Blocks the shares of the land that `ground` asks for.
pub(crate) fn scatter(landscape: &mut Landscape, ground: &Ground) {
    let terrain = &mut landscape.terrain;
    let land = terrain.cover.iter().filter(|&&cover| cover == Cover::Land).count();
    let [rocks, trees] = [ground.rocks, ground.trees].map(|share| (share * land as f64).round() as usize);
    let trees = trees.min(land - rocks);
    let mut forced = 0;
    for (habit, wanted) in [(ROCKS, rocks), (TREES, trees)] {
        if wanted > 0 {
            let appeal = appeal(terrain, &habit, wanted as f32 / land as f32, ground.seed);
            forced += place(terrain, &appeal, habit.cover, wanted);
        }
    }
    if rocks + trees > 0 {
        landscape.notes.push(format!("Placed {} and {}.", counted(trees, "tree"), counted(rocks, "rock")));
    }
    if ground.trees + ground.rocks > 1.0 {
        landscape.warnings.push(
            "map.trees and map.rocks add up to more than 1, so trees took what the rocks left.".to_owned(),
        );
    } else if forced > 0 {
        landscape.warnings.push(
            "Trees and rocks are so dense that they wall off some land; lower map.trees or map.rocks."
                .to_owned(),
        );
    }
}

/// How much each cell attracts an obstacle: 0 unless it is open land.
fn appeal(terrain: &Terrain, habit: &Habit, share: f32, seed: u64) -> Vec<u16> {
    let lattice = Lattice::of(terrain);
    let draws = Draws::new(seed, habit.purpose);
    let spacing = (habit.spacing / terrain.cell).clamp(24.0, 400.0);
    let patches = Noise::new(draws.branch(0), spacing, 2, 0.6).coarse(lattice);
    let mut patches = Resampler::new(&patches, lattice, Curve::Sharp);
    let chance = draws.branch(1);
    let heights = &terrain.heights;
    let land = heights.iter().zip(&terrain.cover).filter(|&(_, &cover)| cover == Cover::Land);
    let (lowest, highest) = range(land.map(|(&height, _)| height));
    let per_height = 1.0 / (highest - lowest).max(CLEARANCE);

    // A large share spreads out as open woodland, instead of packing the best patches solid.
    let choosiness = 1.0 / (1.0 + 8.0 * share);

    let mut appeal = vec![0; lattice.cells()];
    for y in 0..lattice.rows {
        for (x, &patch) in patches.row(y).iter().enumerate() {
            let cell = lattice.index(x, y);
            if terrain.cover[cell] == Cover::Land {
                let rise = |step| heights[lattice.step((x, y), step).unwrap_or(cell)] - heights[cell];
                let (east, south) = (rise((1, 0)), rise((0, 1)));
                let steepness = ((east * east + south * south).sqrt() / terrain.cell).min(1.0);
                let site = (habit.liking)((heights[cell] - lowest) * per_height, steepness);
                let luck = chance.unit(cell as u64);
                let score = choosiness * (patch + site) + habit.looseness * luck * luck * luck;
                // Scores lie between -3 and 5.
                appeal[cell] = (((score + 3.0) * 8192.0) as u16).max(1);
            }
        }
    }
    appeal
}

/// Covers `wanted` of the most appealing cells. Returns how many of them close a way.
fn place(terrain: &mut Terrain, appeal: &[u16], cover: Cover, wanted: usize) -> usize {
    let lattice = Lattice::of(terrain);
    let mut histogram = vec![0u32; 1 << 16];
    for &appeal in appeal.iter().filter(|&&appeal| appeal > 0) {
        histogram[usize::from(appeal)] += 1;
    }
    let (mut missing, mut forced, mut bar) = (wanted, 0, histogram.len());
    for round in 0..=CAREFUL_ROUNDS {
        // Lower the bar to replace the refused cells, more generously as the rounds go by.
        let last = round == CAREFUL_ROUNDS;
        let mut to_admit = if last { usize::MAX } else { missing.saturating_mul(2 << round) };
        while to_admit > 0 && bar > 1 {
            bar -= 1;
            to_admit = to_admit.saturating_sub(histogram[bar] as usize);
        }
        let mut admitted: Vec<u32> = (0..appeal.len())
            .filter(|&cell| usize::from(appeal[cell]) >= bar && terrain.cover[cell] == Cover::Land)
            .map(|cell| cell as u32)
            .collect();
        // Best first: in the order of the rows, dense stands would come out striped.
        admitted.sort_unstable_by_key(|&cell| (Reverse(appeal[cell as usize]), cell));
        for cell in admitted.into_iter().map(|cell| cell as usize) {
            let closes = closes_a_way(lattice, &terrain.cover, cell);
            if last || !closes {
                terrain.cover[cell] = cover;
                forced += usize::from(closes);
                missing -= 1;
                if missing == 0 {
                    return forced;
                }
            }
        }
    }
    forced
}

/// Whether the open cells beside this one would lose their way to each other round it.
fn closes_a_way(lattice: Lattice, cover: &[Cover], cell: usize) -> bool {
    let position = lattice.position(cell);
    let open = COMPASS.map(|step| lattice.step(position, step).is_some_and(|to| cover[to] == Cover::Land));
    let stretch_ends_at = |side: usize| open[side] && !(open[side + 1] && open[(side + 2) % 8]);
    [0, 2, 4, 6].into_iter().filter(|&side| stretch_ends_at(side)).count() > 1
}
