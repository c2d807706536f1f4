//! The plane, with walls or with edges that wrap. Every distance and direction goes through here.

use glam::Vec2;
use wide::f32x8;

/// The rectangle from the origin up to, but not including, `size`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub size: Vec2,
    pub wraps: bool,
}

impl Space {
    /// The shortest displacement from one point to another.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let offset = to - from;
        if !self.wraps {
            return offset;
        }
        let half = self.size * 0.5;
        offset - Vec2::select(offset.cmpgt(half), self.size, Vec2::ZERO)
            + Vec2::select(offset.cmplt(-half), self.size, Vec2::ZERO)
    }

    /// The same for several plain differences at once, by axis.
    #[inline(always)]
    pub fn wrap_offsets(self, offsets: [f32x8; 2]) -> [f32x8; 2] {
        if !self.wraps {
            return offsets;
        }
        [0, 1].map(|axis| {
            let (offset, size, half) =
                (offsets[axis], f32x8::splat(self.size[axis]), f32x8::splat(self.size[axis] * 0.5));
            offset - (offset.simd_gt(half) & size) + (offset.simd_lt(-half) & size)
        })
    }

    #[inline]
    pub fn is_within(self, from: Vec2, to: Vec2, distance: f32) -> bool {
        self.offset(from, to).length_squared() <= distance * distance
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.x >= 0.0) & (point.y >= 0.0) & (point.x < self.size.x) & (point.y < self.size.y)
    }

    /// Keeps a distance to a goal under half way round a wrapped world, where the short way would lead back.
    #[inline]
    pub fn shorten(self, distance: f32) -> f32 {
        if self.wraps { distance.min(self.size.min_element() * 0.49) } else { distance }
    }

    /// Carries a point across the edges, if they wrap.
    #[inline]
    pub fn wrap(self, point: Vec2) -> Vec2 {
        if !self.wraps || self.contains(point) { point } else { self.carry_across(point) }
    }

    #[cold]
    fn carry_across(self, point: Vec2) -> Vec2 {
        let wrapped = point - (point / self.size).floor() * self.size;
        // Rounding can land a point on either side of an edge.
        Vec2::select(wrapped.cmplt(self.size), wrapped.max(Vec2::ZERO), Vec2::ZERO)
    }
}

/// The least distance between two bodies during a tick, given their offset at its end and how much that
/// offset changed over it. Testing reach this way stops fast animals from passing through their targets.
#[inline]
pub(crate) fn closest_approach(final_offset: Vec2, change: Vec2) -> f32 {
    let travelled = change.length_squared();
    let share = if travelled > 0.0 { (final_offset.dot(change) / travelled).clamp(0.0, 1.0) } else { 0.0 };
    (final_offset - change * share).length()
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const TORUS: Space = Space { size: vec2(100.0, 50.0), wraps: true };

    #[test]
    fn offsets_cross_a_wrapped_edge_but_not_a_wall() {
        let (from, to) = (vec2(99.0, 1.0), vec2(2.0, 48.0));
        assert_eq!(TORUS.offset(from, to), vec2(3.0, -3.0));
        assert_eq!(Space { wraps: false, ..TORUS }.offset(from, to), vec2(-97.0, 47.0));
    }

    #[test]
    fn points_on_and_beside_a_wrapped_edge_land_inside() {
        for point in [vec2(100.0, 50.0), vec2(-1e-9, -0.0), vec2(-100.0, 250.0), vec2(-1e-40, 49.999_998)] {
            assert!(TORUS.contains(TORUS.wrap(point)), "{point}");
        }
        assert_eq!(TORUS.wrap(vec2(101.0, -1.0)), vec2(1.0, 49.0));
    }

    #[test]
    fn bodies_that_pass_each_other_within_a_tick_meet() {
        assert_eq!(closest_approach(vec2(-5.0, 0.5), vec2(-10.0, 0.0)), 0.5);
        assert_eq!(closest_approach(vec2(3.0, 4.0), vec2(-1.0, 0.0)), 5.0);
        assert_eq!(closest_approach(vec2(3.0, 4.0), Vec2::ZERO), 5.0);
    }
}
