//! The exact test of whether something ranks higher or lower than its controls, run after run.

use statrs::distribution::{ContinuousCDF, Normal};

/// With more runs, the normal curve is as good as the exact distribution.
const MOST_EXACT_RUNS: usize = 200;

/// The two-sided p-value of some ranks, each of which counts the `controls` that one run's value exceeds. If the value
/// is just one more control, each rank is uniform, whatever the values' distribution. Ties count a half, which errs on
/// the side of caution.
pub fn rank_sum_p_value(ranks: &[f64], controls: usize) -> f64 {
    let (runs, most) = (ranks.len(), ranks.len() * controls);
    let sum: f64 = ranks.iter().sum();
    let tail = sum.min(most as f64 - sum).ceil();
    let one_sided = if runs > MOST_EXACT_RUNS {
        let sd = ((runs * controls * (controls + 2)) as f64 / 12.0).sqrt();
        Normal::standard().cdf((tail + 0.5 - most as f64 / 2.0) / sd)
    } else {
        // By sum, as far as the tail goes: its chance.
        let mut chances = vec![0.0; tail as usize + 1];
        chances[0] = 1.0;
        for _ in 0..runs {
            for sum in (0..chances.len()).rev() {
                chances[sum] =
                    chances[sum.saturating_sub(controls)..=sum].iter().sum::<f64>() / (controls + 1) as f64;
            }
        }
        chances.iter().sum()
    };
    (2.0 * one_sided).min(1.0)
}
