//! Shortens long series without losing a peak or a crash.

/// At most about `2 * buckets` of the points: both ends, and the lowest and highest of each stretch.
pub fn line(points: &[[f64; 2]], buckets: usize) -> Vec<[f64; 2]> {
    if points.len() <= 2 * buckets {
        return points.to_vec();
    }
    let length = points.len().div_ceil(buckets);
    let by_height = |a: &usize, b: &usize| points[*a][1].total_cmp(&points[*b][1]);
    let mut kept = vec![0, points.len() - 1];
    for start in (0..points.len()).step_by(length) {
        let stretch = start..points.len().min(start + length);
        kept.extend(stretch.clone().min_by(by_height).into_iter().chain(stretch.max_by(by_height)));
    }
    kept.sort_unstable();
    kept.dedup();
    kept.into_iter().map(|position| points[position]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_and_single_extremes_survive() {
        let mut points: Vec<[f64; 2]> = (0..100_000).map(|x| [f64::from(x), f64::from(50 + x % 7)]).collect();
        points[31_337][1] = 900.0;
        points[31_338][1] = 0.0;
        let thinned = line(&points, 100);
        assert!(thinned.len() <= 202 && thinned.is_sorted_by(|a, b| a[0] < b[0]));
        for position in [0, 31_337, 31_338, 99_999] {
            assert!(thinned.contains(&points[position]), "point {position} was lost");
        }
    }
}
