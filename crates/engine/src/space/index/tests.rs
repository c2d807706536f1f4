use glam::vec2;

use super::*;
use crate::core::{Draws, KeyedRng, Purpose};

/// Half the coordinates are whole numbers, which gives ties, and points on edges and cell borders.
fn point(draws: &mut Draws, size: Vec2) -> Vec2 {
    let point = (vec2(draws.unit(), draws.unit()) * size).min(size * 0.999_999);
    if draws.coin() { point.floor() } else { point }
}

#[test]
fn the_index_equals_brute_force() {
    let mut nested = 0;
    for case in 0..600 {
        let mut draws = KeyedRng::new(case, Purpose::TIE, 0).draws(0);
        let size = vec2(draws.between([1.0, 200.0]), draws.between([1.0, 200.0])).ceil();
        let space = Space { size, wraps: case % 2 == 0 };
        let count = draws.below([4, 30, 400][case as usize % 3]);
        let mut points: Vec<Vec2> = (0..count).map(|_| point(&mut draws, size)).collect();
        // Crowds, crowds within crowds, and crowds on one spot.
        let hub = point(&mut draws, size);
        for (row, point) in points.iter_mut().enumerate().filter(|_| case % 9 == 5) {
            *point = hub.lerp(*point, [1.0, 0.02, 1e-4, 0.0][row % 4]);
        }
        let is_present = |row: usize| row % 7 != 3;
        let mut index = Index::new(space);
        let present: Vec<bool> = (0..=count as usize).map(is_present).collect();
        index.rebuild(&points, &present, |&is_present| is_present);
        nested += usize::from(index.finer.iter().any(|finer| !finer.crowded.is_empty()));
        for _ in 0..case % 5 * count.min(1) {
            let (row, to) = (draws.below(count) as usize, point(&mut draws, size));
            if is_present(row) {
                index.relocate(row, std::mem::replace(&mut points[row], to), to);
            }
        }
        if case % 4 == 0 && is_present(points.len()) {
            points.push(point(&mut draws, size));
            index.refresh(&points, &present, |&is_present| is_present, 10);
        }

        for radius in [0.0, 1.0, 5.0, draws.between([0.0, 60.0]), size.x / 2.0, size.y, 1e4, 1e30] {
            let centre = hub.lerp(point(&mut draws, size), draws.pick(&[1.0, 1.0, 0.02, 1e-4]));
            let squared = |row: usize| space.offset(centre, points[row]).length_squared();
            let expected: Vec<usize> =
                (0..points.len()).filter(|&row| is_present(row) && squared(row) <= radius * radius).collect();

            let mut found = Vec::new();
            index.for_each_within(centre, radius, |entry| found.push(entry.row as usize));
            found.sort_unstable();
            assert_eq!(found, expected, "case {case}, radius {radius}");

            // Over all starts, a sample takes each entry equally often. These strides all divide 2520.
            let mut sampled = vec![0; points.len()];
            for start in 0..if case % 20 < 3 { 2520 } else { 0 } {
                index.for_some_within(
                    centre,
                    radius,
                    start,
                    |_| true,
                    |entry| sampled[entry.row as usize] += 1,
                );
            }
            let counts: Vec<u32> = expected.iter().map(|&row| sampled[row]).collect();
            assert_eq!(counts.iter().sum::<u32>(), sampled.iter().sum::<u32>(), "case {case}");
            assert!(
                counts.iter().all(|&count| (count == counts[0] || !index.strays.is_empty())
                    && (count > 0) == (case % 20 < 3)),
                "case {case}"
            );

            let mut nearest = None;
            index.search(centre, radius * radius, |entry, squared| {
                let candidate = (squared, entry.row as usize);
                nearest = Some(nearest.filter(|&best| best < candidate).unwrap_or(candidate));
                true
            });
            let closest =
                expected.iter().map(|&row| (squared(row), row)).min_by(|a, b| a.partial_cmp(b).unwrap());
            assert_eq!(nearest, closest, "case {case}, radius {radius}");
        }
    }
    assert!(nested > 5, "only {nested} cases had a crowd within a crowd");
}
