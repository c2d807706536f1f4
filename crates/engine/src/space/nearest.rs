//! A short cut to the nearest of a few things, for the many who look for them in every tick.
//!
//! Each thing is listed in its own row of cells and in the rows on either side, so all that an animal might see lies
//! in one slice, which runs from west to east. The answer is exact, or else it leaves the matter to the index.

use std::ops::Range;

use glam::{Vec2, ivec2};
use wide::f32x8;

use super::bins::{Bins, NO_CELL, Points, least_of};
use super::grid::Grid;
use super::plane::Space;
use crate::core::LANES;
use crate::core::{BLOCK_ROWS, PerRow, RowSet};

/// Where things are sparse, cells grow to keep to this many for each.
const MAX_CELLS_PER_POINT: f32 = 8.0;

pub(crate) struct Sightings {
    pub seeing: RowSet,
    /// They have met a tie, or see across a wrapped edge.
    pub unsure: RowSet,
}

#[derive(Debug, Default)]
pub(crate) struct NearestGrid {
    bins: Bins,
    /// The distance up to which it can answer, with a margin for rounding.
    reach: f32,
    /// Where edges wrap, the corners of the part of the world from which nobody sees across one.
    inner: Option<[Vec2; 2]>,
    /// Each point three times.
    copies: Vec<Vec2>,
    /// Working memory.
    crowd: Vec<Vec2>,
}

impl NearestGrid {
    /// Lists points for distances up to `radius`.
    pub fn rebuild(&mut self, space: Space, radius: f32, points: impl Iterator<Item = Vec2>) {
        self.copies.clear();
        points.for_each(|point| self.copies.extend([point; 3]));
        self.reach = radius * 1.000_01 + space.size.max_element() * 1e-6;
        self.inner = space.wraps.then(|| [Vec2::splat(self.reach), space.size - self.reach]);
        let least_area =
            space.size.element_product() / (MAX_CELLS_PER_POINT * (self.copies.len() / 3).max(1) as f32);
        let height = self.reach.max((2.0 * least_area).sqrt());
        let cells = (space.size / Vec2::new(height / 2.0, height)).as_ivec2().max(ivec2(1, 1));
        let (grid, copies) = (Grid::new(cells, cells.as_vec2() / space.size), &self.copies);
        self.bins.sort(
            grid,
            copies,
            #[inline(always)]
            |rows, cells| {
                for (row, number) in rows.zip(cells) {
                    let cell = grid.cell_of(copies[row]) + ivec2(0, (row % 3) as i32 - 1);
                    *number = if grid.contains(cell) { grid.number(cell) as u32 } else { NO_CELL };
                }
            },
        );
        self.bins.order_crowds(LANES, &mut self.crowd);
    }

    /// For each of a set, the offset to the nearest point within its distance, which is no more than the radius.
    #[inline(always)]
    pub fn search(
        &self,
        set: RowSet,
        centres: &[Vec2],
        distances: &[f32],
        offsets: &mut PerRow<Vec2>,
    ) -> Sightings {
        let at_edge = self.inner.map_or(RowSet::NONE, |[least, most]| {
            set & RowSet::of(centres, |centre| (centre.cmplt(least) | centre.cmpgt(most)).any())
        });
        let set = set - at_edge;
        let (grid, aside, [mut firsts, mut lasts]) =
            (self.bins.grid, Vec2::new(self.reach, 0.0), [[0; BLOCK_ROWS]; 2]);
        for ((first, last), &centre) in firsts.iter_mut().zip(&mut lasts).zip(centres) {
            (*first, *last) = (grid.number_at(centre - aside) as u32, grid.number_at(centre + aside) as u32);
        }
        let crowded = set.those(
            #[inline(always)]
            |at| {
                let span = self.bins.span(firsts[at] as usize..lasts[at] as usize + 1);
                (firsts[at], lasts[at]) = (span.start as u32, span.end as u32);
                span.end - span.start > LANES
            },
        );
        let points = self.bins.points();
        // What lies past the end of a slice is another real point or padding, so it does no harm.
        let near = (set - crowded).those(
            #[inline(always)]
            |at| {
                let [x, y] = points.offsets(firsts[at] as usize, centres[at]);
                (x * x + y * y).simd_le(f32x8::splat(distances[at] * distances[at])).to_bitmask() != 0
            },
        );
        let tied = near.those(
            #[inline(always)]
            |at| {
                let [x, y] = points.offsets(firsts[at] as usize, centres[at]);
                let squared = x * x + y * y;
                let nearest = squared.simd_eq(f32x8::splat(least_of(squared))).to_bitmask();
                offsets[at] = points.position((firsts[at] + nearest.trailing_zeros()) as usize) - centres[at];
                nearest & nearest.wrapping_sub(1) != 0
            },
        );
        let mut sightings = Sightings { seeing: near - tied, unsure: tied | at_edge };
        for at in crowded {
            let span = firsts[at] as usize..lasts[at] as usize;
            if let Some((nearest, is_tied)) = sweep(points, span, centres[at], distances[at]) {
                offsets[at] = points.position(nearest) - centres[at];
                sightings.seeing.add_if(at, !is_tied);
                sightings.unsure.add_if(at, is_tied);
            }
        }
        sightings
    }
}

/// The nearest point of a long slice within a distance, and whether another is as near. It works outwards from the
/// centre, group by group. Only cells that fit in one group are out of order, so no point after a group lies west of
/// that group's first.
fn sweep(points: Points, span: Range<usize>, centre: Vec2, distance: f32) -> Option<(usize, bool)> {
    let (mut least, mut found) = (distance * distance, None);
    // Returns whether a point this far east of the centre, or west for a negative sign, could still be nearer.
    let mut meet = |first: usize, lane: usize, sign: f32| {
        let [x, y] = points.offsets(first, centre);
        let squared = x * x + y * y;
        if squared.simd_le(f32x8::splat(least)).to_bitmask() != 0 {
            let own = least_of(squared);
            let nearest = squared.simd_eq(f32x8::splat(own)).to_bitmask();
            let is_tied = nearest.count_ones() > 1 || (own == least && found.is_some());
            (least, found) = (own, Some((first + nearest.trailing_zeros() as usize, is_tied)));
        }
        let gap = (sign * x.to_array()[lane]).max(0.0);
        gap * gap <= least
    };
    let groups = span.len().div_ceil(LANES);
    let middle = (points.count_west_of(span.clone(), centre.x) / LANES).min(groups - 1);
    let first_of = |group: usize| span.start + group * LANES;
    (middle..groups).all(|group| meet(first_of(group), 0, 1.0));
    (0..middle).rev().all(|group| meet(first_of(group), LANES - 1, -1.0));
    found
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::core::{KeyedRng, Purpose};

    #[test]
    fn a_sure_answer_equals_brute_force_and_most_are_sure() {
        let (mut grid, mut sure, mut seen) = (NearestGrid::default(), 0, 0);
        for case in 0..400 {
            let mut draws = KeyedRng::new(case, Purpose::TIE, 0).draws(0);
            let size = vec2(draws.between([1.0, 400.0]), draws.between([1.0, 400.0])).ceil();
            let (count, radius) =
                (draws.below([60, 60, 3000][case as usize % 3]), draws.between([0.0, 40.0]));
            let mut point = || {
                let point = vec2(draws.unit(), draws.unit()) * size * 0.999_999;
                if case % 2 == 0 { point.floor() } else { point }
            };
            let points: Vec<Vec2> = (0..count).map(|_| point()).collect();
            let space = Space { size, wraps: case % 5 == 0 };
            grid.rebuild(space, radius, points.iter().copied());
            for distance in [radius, radius / 2.0].repeat(25) {
                let centre = point();
                let mut offsets = [Vec2::ZERO; BLOCK_ROWS];
                let Sightings { seeing, unsure } =
                    grid.search(RowSet::only(0), &[centre], &[distance], &mut offsets);
                if unsure.has(0) {
                    continue;
                }
                let is_within = seeing.has(0);
                let squared = |point: Vec2| space.offset(centre, point).length_squared();
                let least = points.iter().map(|&point| squared(point)).fold(distance * distance, f32::min);
                let nearest: Vec<Vec2> = points
                    .iter()
                    .copied()
                    .filter(|&point| squared(point) == least)
                    .map(|point| point - centre)
                    .collect();
                assert_eq!(nearest, Vec::from_iter(is_within.then_some(offsets[0])), "case {case}");
                (sure, seen) = (sure + 1, seen + usize::from(is_within));
            }
        }
        assert!(sure > 15_000 && seen > 3_000, "{sure} of 20,000 were sure, and {seen} saw something");
    }
}
